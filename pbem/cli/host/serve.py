"""The `serve` command, which runs the judge's mail service."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from pbem.cli.shared.console import home_path, show
from pbem.settings import Settings, load_settings
from pbem.text import counted

_GRACE = 5  # seconds allowed to finish the current mail, after a signal to stop


@click.command()
@click.option("--once", is_flag=True, help="Make one round, trying every queued mail, and exit.")
@click.pass_context
def serve(ctx: click.Context, once: bool) -> None:
    """Fetch mail, play it, enforce deadlines and send the queue.

    `pbem setup` says where the mailbox is. With --once, the exit status is 1 if a server could not be used
    or a mail did not go.
    """
    from pbem.judge.judge import Judge
    from pbem.service.loop import Service

    def log(line: str, trouble: bool = False) -> None:
        with suppress(OSError):  # A full or closed log must not stop the games.
            show(line if once else f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}", err=trouble)

    home = home_path(ctx)
    settings = load_settings(home)
    with Judge(home) as judge:
        service = Service(judge, settings, log)
        with _stopped_by_signals(service.stop, status=int(once)):
            if once:
                done = service.once()
                log(f"Took {counted(service.taken, 'mail')} and sent {service.sent}.")
                ctx.exit(0 if done else 1)
            log(f"Serving {home}. {_routes(settings)} Ctrl-C stops it.")
            service.run()
            log("Stopped.")


def _routes(settings: Settings) -> str:
    if settings.folder:
        return f"Reading {settings.folder / 'in'} and writing to {settings.folder / 'out'}."
    imap, smtp = settings.imap, settings.smtp
    reading = (
        f"Watching {imap.folder} on {imap}." if imap else "With no [imap], mail comes only by `deliver`."
    )
    return f"{reading} {f'Sending through {smtp}.' if smtp else 'With no [smtp], mail waits in the queue.'}"


@contextmanager
def _stopped_by_signals(stop: Callable[[], None], status: int) -> Iterator[None]:
    """Call `stop` on SIGINT or SIGTERM, and exit by force after `_GRACE` seconds or a second signal.

    A silent server therefore cannot delay the stop for long. The home is sound wherever the process ends.
    """
    timer = threading.Timer(_GRACE, os._exit, [status])
    timer.daemon = True

    def handle(*_: object) -> None:
        if timer.is_alive():
            os._exit(status)
        stop()
        timer.start()

    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        timer.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
