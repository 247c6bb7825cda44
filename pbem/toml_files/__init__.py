"""The one reader of TOML files: scenarios, maps, campaigns and the host's settings."""
