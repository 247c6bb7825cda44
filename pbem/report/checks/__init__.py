"""The parts of the reply to a checked sheet: its lines with their odds, the advice, and its picture."""
