"""The speed benchmark. `make bench` runs it, and docs/developing/speed.md gives its method."""
