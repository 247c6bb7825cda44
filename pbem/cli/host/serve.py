"""The `serve` command, which runs the judge's mail service and serves the table."""

from contextlib import suppress
from pathlib import Path

import click

from pbem.cli.shared.console import home_path, show
from pbem.settings import Settings, Web, load_settings
from pbem.text import counted


@click.command()
@click.option("--once", is_flag=True, help="Make one round, trying every queued mail, and exit.")
@click.pass_context
def serve(ctx: click.Context, once: bool) -> None:
    """Play what comes by mail or on Discourse, enforce deadlines, answer, and serve the table.

    `pbem setup` says where the mailbox is. [web], [discourse] and [discord] in judge.toml give the rest. With
    --once there is no table, and the exit status is 1 if a server could not be used or something did not go.
    """
    from pbem.judge.judge import Judge
    from pbem.service.loop import Service
    from pbem.service.running import stopped_by_signals, timed_log

    home = home_path(ctx)
    settings = load_settings(home)
    with Judge(home) as judge:
        # Made in any case, since that checks the home and the passwords.
        service = Service(judge, settings, _plain_log if once else timed_log)
        if settings.web and not once:
            _serve_table(home, settings, settings.web)
        else:
            with stopped_by_signals(service.stop, status=int(once)):
                if once:
                    done = service.once()
                    _plain_log(f"Took {counted(service.taken, 'mail')} and sent {service.sent}.")
                    ctx.exit(0 if done else 1)
                timed_log(f"Serving {home}. {_routes(settings)} Ctrl-C stops it.")
                service.run()
        timed_log("Stopped.")


def _serve_table(home: Path, settings: Settings, web: Web) -> None:
    from pbem.service.running import timed_log
    from pbem.service.table_host import TableHost
    from pbem.web.server import listen_on

    def ready() -> None:
        table = f"The table listens on {web.listen}, for {web.url}."
        timed_log(f"Serving {home}. {table} {_routes(settings)} Ctrl-C stops it.")
        if web.is_unencrypted:
            timed_log("Warning: `url` is not https, so others on the network can read a player's link.", True)

    TableHost(home, listen_on(*web.socket_address), local=False).run(ready)


def _plain_log(line: str, trouble: bool = False) -> None:
    with suppress(OSError):  # A full or closed log must not stop the games.
        show(line, err=trouble)


def _routes(settings: Settings) -> str:
    forum = settings.discourse
    forums = [f"Playing on {forum.url} as {forum.user}."] if forum else []
    forums += ["Telling Discord of public games."] * bool(settings.discord)
    return " ".join([*forums, _mail_routes(settings)])


def _mail_routes(settings: Settings) -> str:
    if settings.folder:
        return f"Reading {settings.folder / 'in'} and writing to {settings.folder / 'out'}."
    imap, smtp = settings.imap, settings.smtp
    reading = (
        f"Watching {imap.folder} on {imap}." if imap else "With no [imap], mail comes only by `deliver`."
    )
    return f"{reading} {f'Sending through {smtp}.' if smtp else 'With no [smtp], mail waits in the queue.'}"
