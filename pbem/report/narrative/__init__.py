"""The part of a report that tells what happened. Most modules word one family of events."""
