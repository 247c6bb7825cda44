"""Hints: the sheet that the strong player would write in a person's place. Nothing here plays or stores."""

import random
from collections.abc import Sequence
from contextlib import suppress

from pbem.game.state import State
from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import accept
from pbem.judge.play.computer import for_a_person
from pbem.judge.play.undos import in_tournament
from pbem.orders.model import Resign
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import plays
from pbem.store.database import Database
from pbem.text import listed

NONE_FOUND = "There is no hint: the computer found no legal orders for you in this position."


def why_no_hint(db: Database, game: Game, side: str) -> str | None:
    """Return why a side can have no hint now, in words for its player, or None if it can."""
    if game.is_dice_table:
        return f"{game.name} is a dice table, which has no computer player to give a hint."
    if game.players[side].kind == "bot":
        return f"Hints are for a person, and the computer plays {side}."
    if people := [name for name, player in game.players.items() if name != side and player.kind != "bot"]:
        who = "are played by people" if people[1:] else "is played by a person"
        return f"Hints are only for games against the computer, and in {game.name} {listed(people)} {who}."
    if in_tournament(db, game):
        return f"{game.name} counts in a tournament, where other people play for the standings without hints."
    if game.state.result:
        return f"{game.name} is over, so there is no turn to give a hint for."
    if game.halt:
        return f"There is no hint for now. {game.halt}"
    if side not in game.state.awaiting:
        return f"It is the turn of {listed(game.state.awaiting)}. Ask for a hint when it is yours."
    return None


def hint_for(game: Game, side: str, begun: Sequence[str] = ()) -> tuple[str, ...]:
    """Return the lines of a legal sheet, or none. It takes seconds, so hold no lock.

    The sheet starts with the lines that the player has `begun`, if it can go on from them.
    """
    if begun and game.state.turn:
        so_far = accept(game, side, read_sheet("\n".join([*begun, "pause"]))).check
        goes_on = so_far.accepted and not so_far.forecasts and so_far.state and side in so_far.state.awaiting
        if so_far.state and goes_on and (lines := _going_on(game, side, so_far.state, begun)):
            return lines
    return _going_on(game, side, game.view(side), ())


def _going_on(game: Game, side: str, view: State, begun: Sequence[str]) -> tuple[str, ...]:
    from pbem.bot.strong import player as strong

    rng = random.Random(f"{game.entries[0].signed.hash} {view.turn}")  # so that asking again changes nothing
    with suppress(Exception):  # a fault of the computer's must not cost the player's mail its answer
        more = for_a_person(view, strong.write_sheet(view, side, rng).splitlines())
        lines = (*begun, *(line for line in more if line and line != "pass"))
        lines += ("pass",) * (not plays(read_sheet("\n".join(lines))))
        sheet = read_sheet("\n".join(lines))
        whole = not sheet.unplayed and not any(isinstance(order, Resign) for order in sheet.orders)
        if whole and accept(game, side, sheet).check.accepted:
            return lines
    return ()
