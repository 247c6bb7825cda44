"""The home's SQLite file. All of pbem's SQL is in this folder."""
