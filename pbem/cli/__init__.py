"""The `pbem` command. Its subcommands are listed in `commands.py`."""

import atexit
import gc
import io
import os
import sys
from typing import NoReturn


def main(args: list[str] | None = None) -> None:
    """Run the `pbem` command and exit. An error is printed without a traceback, and gives exit status 2.

    With no `args` it reads the command line, and takes the process for its own.
    """
    if args is not None:
        _run(args)
    stops: list[SystemExit] = []
    atexit.register(_exit_quickly, stops)  # first, so that it runs after every other handler
    start_quickly()
    try:
        _run(None)
    except SystemExit as stop:
        stops.append(stop)
        raise


def _run(args: list[str] | None) -> NoReturn:
    from pbem.cli.commands import pbem
    from pbem.cli.shared.console import show
    from pbem.errors import InputError

    for stream in (sys.stdout, sys.stderr):  # Windows would write a file or a pipe in its own code page
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        pbem(args, prog_name="pbem")
    except InputError as error:
        show(f"pbem: {error}", err=True)
    except OSError as error:
        show(f"pbem: {error.filename + ': ' if error.filename else ''}{error.strerror or error}.", err=True)
    except Exception as error:
        if os.environ.get("PBEM_DEBUG"):
            raise
        show(f"pbem: a fault in pbem itself: {error!r}. Set PBEM_DEBUG=1 to see where.", err=True)
    sys.exit(2)


def start_quickly() -> None:
    """Make garbage collection rare, skip it at exit, and reuse what earlier commands compiled.

    Collections during the imports and at exit free nothing, and would take a fifth of a command's time.
    """
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    from pbem.warm_start.start import warm_start

    warm_start()


def _exit_quickly(stops: list[SystemExit]) -> None:
    """End the process without freeing its objects one by one, which takes a thirtieth of a cold turn."""
    if stops and isinstance(status := stops[0].code, int):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status)
