"""Result tables, such as a combat table: reading their files, and looking a roll up."""
