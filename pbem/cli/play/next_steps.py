"""The hints that tell a host what to do next in a game."""

from typing import TYPE_CHECKING

import click

from pbem.cli.shared.catching_up import command_prefix
from pbem.cli.shared.console import home_path
from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.judge import waiting_bot

if TYPE_CHECKING:
    from pbem.settings import Settings


def next_steps(ctx: click.Context, game: Game) -> str:
    """Return the commands with which a new game goes on."""
    pbem, side = command_prefix(ctx), game.state.to_move
    settings, does = _settings(ctx), f"plays turn {game.state.turn}" if game.state.turn else "sets up"
    closing: list[str] = []
    if game.halt:
        opening, steps = game.halt, [f"report {game.name}"]
    elif side and game.players[side].address and (settings.smtp or settings.folder):
        opening, steps = f"Next, {side} {does}, by mail. If the judge is not running yet:", ["serve"]
    elif side and not waiting_bot(game):
        opening = f"Next, {side} {does}:"
        flag = f" --side {side}" * (len(game.state.awaiting) > 1)
        steps = [
            f"report {game.name} --side {side}",
            f"map {game.name} --side {side} -o map.png",
            f"check {game.name} orders.txt{flag}",
            f"submit {game.name} orders.txt{flag}",
        ]
        closing = ["You write orders.txt, starting from the blank sheet in the report."]
    else:
        result = game.state.result
        opening = f"The game is over: {result.level}." if result else bot_stopped(game)
        steps = [f"report {game.name}", f"export {game.name} -o {game.name}.jsonl"]
    if any(player.kind == "forum" for player in game.players.values()):
        closing.append(f"For the forum's first post: {pbem} post {game.name}")
        if settings.discourse:
            closing.append(f"Or, to have the judge run it on Discourse: {pbem} topic {game.name}")
    return "\n".join([opening, *(f"  {pbem} {step}" for step in steps), *closing])


def _settings(ctx: click.Context) -> "Settings":
    from pbem.settings import Settings, load_settings

    try:
        return load_settings(home_path(ctx))
    except InputError:  # the game has started, whatever faults the settings have
        return Settings()


def bot_stopped(game: Game) -> str:
    return (
        f"The computer can take {waiting_bot(game)} no further. `pbem submit` still takes that side's sheets."
    )
