"""The blocks and phrases that a report is built from, and the code that lays them out in a format."""
