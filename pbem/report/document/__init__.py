"""The blocks and phrases that a report is built from, and laying them out in a format."""
