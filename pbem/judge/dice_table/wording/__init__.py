"""The parts of a roll or a result table as people word them, for `typed_dice` and `result_tables`."""
