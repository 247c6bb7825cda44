"""The luck report: how each side's dice compare with the odds, as text, JSON or a chart."""
