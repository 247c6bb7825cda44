"""Bounds on a scenario and its files, far above real use, so that none can stall the judge."""

MAP_FILES = 8  # in a chain of files, each based on the next
SHEETS = 36
RUINS = 50
SIDES = 20
UNITS = 5_000
BOUGHT = 1_000  # counters bought in one set-up; the same limit applies to `given` units
STACK = 30  # units that start in one hex; an overrun's time grows with the cube of this
TYPES = 200
ZONES = 100
WAYPOINTS = 200  # hexes in the `road` and `line` of all the zones
VICTORY_TESTS = 500
SETUP_PARTS = 100  # a side's `given` entries and `allowances`
