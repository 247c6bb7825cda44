"""The commands that change a game: draws, undos and vacations. They may come by mail, or in a pasted post."""

import re
from typing import cast

from pbem.judge.games.game import Game
from pbem.judge.play import acts, undos
from pbem.messages.commands import OWN, Command
from pbem.orders.model import Say, Sheet
from pbem.store.database import Database
from pbem.text import counted
from pbem.trust.records import Act


def game_commands_among(commands: list[Command]) -> list[Command]:
    """Return the commands that change a game: those about a draw, an undo or a vacation."""
    return [command for command in commands if _topic(command) in ("draw", "undo", "vacation")]


def contradiction_in(game_commands: list[Command], sheet: Sheet, what: str = "mail") -> str | None:
    """Return a refusal if the commands contradict each other or the sheet's orders, or else None."""
    if len(set(map(_topic, game_commands))) < len(game_commands):
        return f"Nothing was played: this {what} has two commands about the same thing. Send only one."
    agreeing = {
        "accept draw": "accepts a draw",
        "accept undo": "accepts an undo",
        "offer undo": "asks for an undo",
    }
    said = [agreeing[command.word] for command in game_commands if command.word in agreeing]
    if said and not all(isinstance(order, Say) for order in sheet.orders):
        return f"Nothing was played: this {what} has orders and also {said[0]}. Send one or the other."
    return None


def run_game_command(db: Database, game: Game, side: str, command: Command, now: float, played: bool) -> None:
    """Carry out a draw, undo or vacation command for a side. Raises `NotAllowed` if it cannot be done.

    `played` is whether a sheet was played with the command. Playing a sheet declines an offer by itself.
    """
    topic, act = _topic(command), cast(Act, command.word)
    on_offer = game.act_rules.for_draw if topic == "draw" else game.moderation.for_undo
    if topic == "vacation":
        acts.take_vacation(db, game, side, _days(command.argument, game, side), now)
    elif played and not on_offer and act.startswith("decline"):
        return
    elif topic == "draw":
        acts.answer_draw(db, game, side, act, now)
    else:
        turn = int(command.argument) if command.argument.isdigit() else None
        undos.answer_undo(db, game, side, act, now, turn, own=command.argument == OWN)


def _topic(command: Command) -> str:
    return command.word.split()[-1]


def _days(typed: str, game: Game, side: str) -> int:
    if not game.act_rules.terms:
        raise acts.NotAllowed("This game has no deadline, so take the time that you need.")
    if not (match := re.fullmatch(r"(\d+) ?(?:d|days?|(w|weeks?))?", typed)) or not int(match[1]):
        left = counted(game.act_rules.days_left(side), "vacation day")
        raise acts.NotAllowed(f'Say how many days, as in "vacation 5". You have {left} left.')
    return int(match[1]) * (7 if match[2] else 1)
