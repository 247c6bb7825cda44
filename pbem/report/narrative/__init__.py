"""The part of a report that tells what happened. Most modules hold the words for one family of events."""
