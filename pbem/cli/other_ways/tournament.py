"""The `tournament` command: making one, its entrants, those who leave it, and its results."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from pbem.cli.moderate.whole_series import tell_how_it_is_sent
from pbem.cli.shared.catching_up import catch_up_all, command_prefix, play_on
from pbem.cli.shared.console import home_path, json_object_flag, show
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, host_flag, host_of, option_flag
from pbem.cli.shared.series_flags import series_flags, terms_from, typed_pairs
from pbem.cli.shared.series_output import show_standings, show_start, write_series
from pbem.judge.judge import Judge
from pbem.judge.organizer import departures, sign_up
from pbem.judge.organizer.orders_to_games import waiting_games
from pbem.judge.play.acts import NotAllowed
from pbem.judge.series.overview import games_in_play
from pbem.judge.series.tournaments.running import start_tournament
from pbem.store.database import Database
from pbem.store.series import Series, find_series

_NAME = click.argument("name")
_PLAYER = click.argument("player")
_WHY = click.option("--reason", required=True, metavar="TEXT", help="Why. It is signed, and it is public.")


@click.group()
def tournament() -> None:
    """Run a round robin or a Swiss, with two games to each pairing (rule 1.04)."""


@tournament.command("new")
@click.argument("scenario")
@click.option("--player", "players", multiple=True, metavar="NAME=ADDRESS", help="For each entrant.")
@click.option("--sign-up", is_flag=True, help="Let players join by mail, until `pbem tournament start`.")
@click.option("--swiss", is_flag=True, help="Pair by score, in place of everyone meeting everyone.")
@click.option("--rounds", type=int, metavar="N", help="Of a Swiss. By default 3 for 8 players, 4 for 16.")
@option_flag
@handicap_flag
@series_flags
@click.pass_context
def new_tournament(
    ctx: click.Context, /, scenario: str, name: str, players: tuple[str, ...], **flags: Any
) -> None:
    """Start a tournament of a scenario with two sides, or open it for sign-up."""
    loaded = chosen_scenario(ctx, scenario, flags["options"], flags["handicaps"])
    entrants, terms = typed_pairs(players, "NAME"), terms_from(ctx, flags)
    kind = {flag: flags[flag] for flag in ("swiss", "rounds", "public", "sign_up")}
    with Judge(home_path(ctx)) as judge:
        for game in start_tournament(judge.home, name, loaded, entrants, *terms, **kind):
            judge.play_bots(game)
        if not flags["sign_up"]:
            show_start(ctx, judge, name, "tournament")
            return
        show_standings(judge, name := name.strip().lower(), "tournament")
    show(f'Players mail "join {name}" to the judge. To enter one yourself, and to begin:')
    show(f"  {command_prefix(ctx)} tournament enter {name} NAME=ADDRESS")
    show(f"  {command_prefix(ctx)} tournament start {name}")


@tournament.command()
@_NAME
@click.argument("players", metavar="PLAYER=ADDRESS...", nargs=-1, required=True)
@host_flag
@click.pass_context
def enter(ctx: click.Context, name: str, players: tuple[str, ...], host_plays: bool) -> None:
    """Enter players in a tournament that is open for sign-up."""
    entrants, host = typed_pairs(players, "NAME", ""), host_of(ctx, host_plays)
    with Judge(home_path(ctx)) as judge:
        with _changing(ctx, judge, name) as (db, series):
            for player, address in entrants:
                sign_up.join(db, series, player, address, host)
        show_standings(judge, name, "tournament")


@tournament.command()
@_NAME
@_PLAYER
@click.pass_context
def drop(ctx: click.Context, name: str, player: str) -> None:
    """Take a player out of a tournament that has not started."""
    with Judge(home_path(ctx)) as judge:
        with _changing(ctx, judge, name) as (db, series):
            sign_up.leave(db, series, player)
        show_standings(judge, name, "tournament")


@tournament.command()
@_NAME
@host_flag
@click.pass_context
def start(ctx: click.Context, name: str, host_plays: bool) -> None:
    """Close the sign-up, and start the first round."""
    with Judge(home_path(ctx)) as judge:
        with _changing(ctx, judge, name) as (db, series):
            games = sign_up.start(db, series, host_of(ctx, host_plays))
        for game in games:
            play_on(judge, game)
        show_start(ctx, judge, name, "tournament")


@tournament.command()
@_NAME
@_PLAYER
@_WHY
@click.pass_context
def withdraw(ctx: click.Context, name: str, player: str, reason: str) -> None:
    """Take a player out, who forfeits the games in play and to come. This cannot be undone."""
    _depart(ctx, name, lambda db, one: departures.withdraw(db, one, player, reason, time.time()))


@tournament.command()
@_NAME
@_PLAYER
@click.argument("new", metavar="NEW=ADDRESS")
@_WHY
@host_flag
@click.pass_context
def substitute(ctx: click.Context, name: str, player: str, new: str, reason: str, host_plays: bool) -> None:
    """Give a player's games in play and to come to a substitute, who gets a new row in the standings.

    To change a player's address, give the player's own name as NEW.
    """
    (pair,), host = typed_pairs((new,), "NAME", ""), host_of(ctx, host_plays)
    _depart(
        ctx, name, lambda db, one: departures.substitute(db, one, player, pair, reason, time.time(), host)
    )


@tournament.command("standings")
@_NAME
@json_object_flag
@click.pass_context
def tournament_standings(ctx: click.Context, name: str, as_json: bool) -> None:
    """Show the pairings, the results and the table."""
    with Judge(home_path(ctx)) as judge:
        show_standings(judge, name, "tournament", as_json)


@tournament.command("export")
@_NAME
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="As cup.jsonl; - prints it.")
@click.pass_context
def export_tournament(ctx: click.Context, name: str, output: Path) -> None:
    """Write the whole tournament as one signed file, for `pbem verify`."""
    with Judge(home_path(ctx)) as judge:
        write_series(judge, name, "tournament", output)


@contextmanager
def _changing(ctx: click.Context, judge: Judge, name: str) -> Iterator[tuple[Database, Series]]:
    """Open a transaction in which to change the named tournament. Exits with 1 if the change is refused."""
    try:
        with judge.home.transaction(write=True) as db:
            yield db, find_series(db, name, "tournament")
    except NotAllowed as why:
        show(f"Nothing was done. {why}")
        ctx.exit(1)


def _depart(ctx: click.Context, name: str, change: Callable[[Database, Series], list[str]]) -> None:
    """Carry out a player's departure, play the computer's turns that follow, and print the standings."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
        with _changing(ctx, judge, name) as (db, series):
            changed = change(db, series)
            playing, waiting = games_in_play(db, series), waiting_games(db, series)
        for game in playing:
            play_on(judge, judge.open(game))
        show_standings(judge, name, "tournament")
        for game in waiting:
            show(f"\n{game} cannot be changed just yet, and will be when it is free. {judge.open(game).halt}")
        # A forfeit may start the next round, whose players have news too.
        told = map(judge.open, changed and [*changed, *playing])
        kinds: set[str] = {player.kind for game in told for player in game.players.values()}
    tell_how_it_is_sent(ctx, series.name, kinds)
