"""Giving a moderator's command the name of a campaign or a tournament in place of a game's."""

from collections.abc import Callable

import click

from pbem.cli.shared.catching_up import catch_up_all, command_prefix, play_on
from pbem.cli.shared.console import home_path, show
from pbem.errors import InputError
from pbem.judge.judge import Judge
from pbem.judge.organizer.orders_to_games import waiting_games
from pbem.judge.play.acts import NotAllowed
from pbem.judge.series.overview import games_in_play
from pbem.store.database import Database
from pbem.store.forums.topics import is_run_on_discourse
from pbem.store.series import Series, series_meant
from pbem.text import listed


def require_game(ctx: click.Context, name: str, what: str = "") -> None:
    """Raise `InputError` if the name is a series', for a command or a flag `what` that needs one game."""
    with Judge(home_path(ctx)) as judge, judge.home.transaction() as db:
        if series := series_meant(db, name):
            games = games_in_play(db, series)
            playing = f"Its games in play: {', '.join(games)}." if games else "It has no game in play."
            what = what or f"`{ctx.info_name}`"
            raise InputError(f"{series.name} is a {series.kind}, and {what} is for one game. {playing}")


def change_series(
    ctx: click.Context, name: str, change: Callable[[Database, Series], list[str]], outcome: str, games: str
) -> bool:
    """If the name is a series', make the change, print the result and return True. Exits with 1 if refused.

    `change` returns the names of the games that it changed. `outcome` says what has become of the series, and
    `games` introduces those names.
    """
    with Judge(home_path(ctx)) as judge:
        with judge.home.transaction() as db:
            if not (series := series_meant(db, name)):
                return False
        catch_up_all(judge)
        try:
            with judge.home.transaction(write=True) as db:
                names = change(db, series)
                later = waiting_games(db, series)
        except NotAllowed as why:
            show(f"Nothing was done. {why}")
            ctx.exit(1)
        kinds: set[str] = set()
        for game in map(judge.open, names):
            play_on(judge, game)
            kinds.update(player.kind for player in game.players.values())
    show(f"The {series.kind} {series.name} {outcome}." + f" {games}: {listed(names)}." * bool(names))
    if ctx.info_name != "observe":
        if later:
            show(f"This reaches {listed(later)} once the beacon, or the hold after a restore, lets it.")
        tell_how_it_is_sent(ctx, series.name, kinds)
    return True


def tell_how_it_is_sent(ctx: click.Context, name: str, kinds: set[str]) -> None:
    """Print how the news of an act reaches players of these kinds."""
    if "mail" in kinds:
        show("The reports are queued, for `pbem serve` to mail.")
    if "forum" in kinds:
        with Judge(home_path(ctx)) as judge, judge.home.transaction() as db:
            by_judge = is_run_on_discourse(db, name)
        show(
            "`pbem serve` tells the forum."
            if by_judge
            else f"Tell the forum: {command_prefix(ctx)} post {name}"
        )
