"""Limits on the size of a sheet, far above real use, so that no text can stall the judge."""

TEXT_CHARACTERS = 1_000_000  # the whole text, including quoted lines
TEXT_LINES = 20_000
SHEET_CHARACTERS = 100_000  # only the lines that are read as the sheet
SHEET_LINES = 2_000
ORDER_CHARACTERS = 2_000
GROUP_UNITS = 5_000  # the units that a sheet's groups stand for, added up
PROBLEMS = 100  # lines that break a rule, after which the rest of a sheet is not checked
LAUNCHES = 50  # cruise missile launches in one turn
BLANK_SHEET_COLUMNS = 68  # the width of its comments, so that few mail programs wrap them
NESTING = 20  # levels of `not`, `and` and `or` in a condition
