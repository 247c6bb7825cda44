"""The other parts of a report: objectives, forces, help for a newcomer and the blank sheet."""
