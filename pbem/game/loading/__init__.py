"""Reading a scenario and its maps from TOML files, and checking that they make sense."""
