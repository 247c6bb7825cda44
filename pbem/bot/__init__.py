"""The computer player, which reads a side's view and writes a sheet, like any other player.

In this package, `plan` is a copy of the view to which each order is applied as it is written.
"""
