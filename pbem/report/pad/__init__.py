"""The order pad that is mailed: one page, with tables that stand in for the judge."""
