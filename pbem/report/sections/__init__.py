"""A report's sections besides the narrative: objectives, forces, help for a newcomer and the blank sheet."""
