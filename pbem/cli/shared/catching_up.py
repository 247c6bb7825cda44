"""What the commands that open a home share."""

import shlex

import click

from pbem.cli.shared.console import show
from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge


def caught_up(judge: Judge, name: str, bots: bool = True) -> Game:
    """The game, once any sheet whose round is out is played; with `bots`, also any turn of the computer's."""
    game = judge.open(name)
    if (bots or game.notice) and (trouble := judge.catch_up(game)):
        show(trouble, err=True)
    return game


def play_on(judge: Judge, game: Game) -> None:
    """The computer's turns after a change. Raising would say that nothing was changed."""
    try:
        judge.play_bots(game)
    except InputError as error:
        show(f"The computer has not played yet. {error}", err=True)


def catch_up_all(judge: Judge) -> None:
    """A game that cannot be played does not keep the host from seeing how the others stand."""
    for name in judge.announced():
        try:
            if trouble := judge.catch_up(judge.open(name)):
                show(trouble, err=True)
                return
        except InputError as error:
            show(f"{name} is stuck: {error}", err=True)


def program(ctx: click.Context) -> str:
    """How the user's next command is to begin."""
    home = ctx.find_root().obj
    return f"pbem --home {shlex.quote(str(home))}" if home else "pbem"
