"""Brings games up to date for a command, by playing due beacon sheets and the computer's turns."""

import shlex

import click

from pbem.cli.shared.console import show
from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge


def caught_up(judge: Judge, name: str, bots: bool = True) -> Game:
    """Open the game, first playing any sheet whose beacon round has been published.

    The computer's turns are played too, if `bots` is true or a sheet was waiting for the beacon.
    """
    game = judge.open(name)
    if (bots or game.notice) and (trouble := judge.catch_up(game)):
        show(trouble, err=True)
    return game


def play_on(judge: Judge, game: Game) -> None:
    """Play the computer's turns after a change to the game.

    A failure is printed and not raised, since an error would suggest that nothing was changed.
    """
    try:
        judge.play_bots(game)
    except InputError as error:
        show(f"The computer has not played yet. {error}", err=True)


def catch_up_all(judge: Judge) -> None:
    """Play every sheet in the home whose beacon round has been published.

    A game that cannot be played is reported and skipped, so that the host still sees the others.
    """
    for name in judge.announced():
        try:
            if trouble := judge.catch_up(judge.open(name)):
                show(trouble, err=True)
                return
        except InputError as error:
            show(f"{name} is stuck: {error}", err=True)


def command_prefix(ctx: click.Context) -> str:
    """Return how a suggested command should begin: `pbem`, with any --home that the user gave."""
    home = ctx.find_root().obj
    return f"pbem --home {shlex.quote(str(home))}" if home else "pbem"
