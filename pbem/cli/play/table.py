"""The `play` and `link` commands, which lead to the table in a browser."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.console import home_path, show
from pbem.errors import InputError

if TYPE_CHECKING:
    import socket

    from pbem.judge.games.game import Game
    from pbem.judge.judge import Judge
    from pbem.store.database import Database

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8642  # a browser keeps a draft for one address, so the port should be the same each time


@click.command()
@click.argument("what", metavar="[SCENARIO|GAME]", required=False)
@click.option("--side", metavar="SIDE", help="The side to play. In a new game, otherwise the first.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Otherwise 8642, or any that is free."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.pass_context
def play(ctx: click.Context, what: str | None, side: str | None, port: int | None, no_browser: bool) -> None:
    """Play in a browser on this machine, against the computer or at one screen.

    With no argument, choose a scenario or a game to resume in the browser. A SCENARIO, which is an id or a
    TOML file, starts a game against the computer. A GAME, or a dice table, is opened as it stands.
    """
    import webbrowser

    from pbem.judge.judge import Judge
    from pbem.service.table_host import TableHost
    from pbem.settings import Web

    if side and not what:
        raise InputError("--side goes with a scenario or a game, as: pbem play basic --side defense")
    listener = _listener(port)
    web = Web(f"http://{_LOOPBACK}:{listener.getsockname()[1]}")
    with Judge(home_path(ctx)) as judge:
        if what:
            name = _chosen_game(ctx, judge, what, side)
            with judge.home.transaction() as db:
                address = web.link(name, *_tokens(db, judge.games.open(db, name), side))
        else:
            with judge.home.transaction(create=judge.home.may_be_made_to_serve()):
                address = f"{web.url}/"

    def ready() -> None:
        show(address)
        show("Play at that address. Ctrl-C stops the server, and the games are kept.", err=True)
        if not no_browser:  # on a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    TableHost(judge.home.folder, listener, local=True).run(ready)


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--side", required=True, metavar="SIDE", help="The side whose seat the link opens.")
@click.option("--new", "anew", is_flag=True, help="Replace the link, and mail the new one to its player.")
@click.pass_context
def link(ctx: click.Context, name: str, side: str, anew: bool) -> None:
    """Print a side's link to the table. Whoever has it can play that side."""
    from pbem.judge.judge import Judge
    from pbem.judge.play.acts import replace_link
    from pbem.settings import load_settings

    if not (web := load_settings(home := home_path(ctx)).web):
        raise InputError(
            f"{home / 'judge.toml'} has no [web] table, so this judge has no links. See "
            f"docs/hosting/table.md, or play on this machine with: pbem play {name}"
        )
    with Judge(home) as judge, judge.home.transaction(write=anew) as db:
        game = judge.games.open(db, name)
        if anew:
            replace_link(db, game, game.side_named(side), "The host has replaced your link.")
        address = web.link(game.name, *_tokens(db, game, side))
    show(address)


def _listener(port: int | None) -> "socket.socket":
    from pbem.web.server import listen_on

    if port is None:
        with suppress(InputError):
            return listen_on(_LOOPBACK, _USUAL_PORT)
    return listen_on(_LOOPBACK, port or 0)


def _chosen_game(ctx: click.Context, judge: "Judge", what: str, side: str | None) -> str:
    """Return the name of the game that was typed, or else start one of that scenario."""
    from pbem.cli.shared.game_flags import chosen_scenario
    from pbem.store.games import has_game
    from pbem.web.local_games import start_local_game

    if judge.home.file.exists() and what.isascii():
        with judge.home.transaction() as db:
            if has_game(db, name := what.strip().lower()):
                return name
    try:
        scenario = chosen_scenario(ctx, what, ())
    except InputError as error:
        no_game = f" Nor is there a game `{what}`: `pbem games` lists those."
        raise InputError(f"{error}{no_game * str(error).startswith('There is no scenario')}") from None
    own = scenario.side((side or scenario.side_names[0]).strip()).name
    with judge.home.transaction(write=True, create=True) as db:
        return start_local_game(db, scenario, own)


def _tokens(db: "Database", game: "Game", side: str | None) -> list[str]:
    """Return the token of one side, or with None of every side that a person plays."""
    from pbem.store.tokens import tokens_of

    if game.is_peer_game:
        raise InputError(f"{game.name} has no referee, and cannot be played in a browser.")
    wanted = side and game.side_named(side)
    if tokens := [token for name, token in tokens_of(db, game.name).items() if wanted in (None, name)]:
        return tokens
    raise InputError(f"The computer plays {wanted or 'every side'} in {game.name}, and needs no link.")
