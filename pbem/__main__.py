"""Runs the `pbem` command when the package is started with `python -m pbem`."""

from pbem.cli import main

main()
