"""Getting an acceptable sheet from the computer player."""

import random
from collections.abc import Iterable
from contextlib import suppress

from pbem.game.state import State
from pbem.judge.games.game import Game
from pbem.judge.play import size_limits
from pbem.judge.play.acceptance import accept
from pbem.orders.model import Sheet
from pbem.rules.turn.victory import one_team, sides_in_play
from pbem.store.database import Database
from pbem.store.seats import plays_at_table


def goes_die_by_die(db: Database, game: Game, side: str) -> bool:
    """Return whether the computer may see each roll before its next order, as the people in the game do."""
    if game.players[side].plays_plainly or not game.state.turn or not size_limits.has_room_to_spare(game):
        return False
    people = [name for name in sides_in_play(game.state) if game.players[name].kind != "bot"]
    return bool(people) and not game.notice_time and all(plays_at_table(db, game.id, name) for name in people)


def computer_step(game: Game, side: str) -> Sheet:
    """Return the strong player's orders up to its next roll or, if it fails at that, the rest of its turn."""
    from pbem.bot.strong import player as strong
    from pbem.orders.sheet import read_sheet

    with suppress(Exception):
        sheet = read_sheet(strong.write_step(game.view(side), side, random.Random(), game.name))
        if accept(game, side, sheet).check.accepted:
            return sheet
    return computer_sheet(game, side)


def for_a_person(view: State, lines: Iterable[str]) -> list[str]:
    """Return the computer's lines without those that are for a person to decide.

    A standing order outlasts the turn, and a ceasefire with an enemy may end the game in defeat.
    """
    alone = one_team(view, sides_in_play(view))  # then a ceasefire only ends a game that is decided
    return [line for line in lines if not line.startswith("standing ") and (alone or line != "ceasefire")]


def computer_sheet(game: Game, side: str) -> Sheet:
    """Return the computer's sheet for a side.

    If the computer fails, the sheet does the least that is allowed and says why, so that the game can go on.
    """
    from pbem.bot import plain
    from pbem.bot.strong import player as strong
    from pbem.judge.play.required_orders import with_required_orders
    from pbem.orders.sheet import read_sheet

    view = game.view(side)
    try:
        own = game.players[side].kind == "bot"  # when it stands in for a person, it never resigns
        write_sheet = plain.write_sheet if game.players[side].plays_plainly else strong.write_sheet
        text = write_sheet(view.copy(), side, random.Random(), game.name if own else None)
        if not own:
            text = "\n".join(for_a_person(view, text.splitlines())) or "pass"
    except Exception as error:
        why = f"met a fault of its own ({type(error).__name__})"
    else:
        if accept(game, side, sheet := read_sheet(text)).check.accepted:
            return sheet
        lines = with_required_orders(view, side, [line for line in text.splitlines() if line != "pass"])
        if accept(game, side, sheet := read_sheet("\n".join(lines))).check.accepted:
            return sheet
        why = "found no legal orders"
    lines = with_required_orders(view, side, [])
    does = "passes" if lines == ["pass"] else "does only what it must"
    return read_sheet("\n".join([f"say The computer {why}, and {does}.", *lines]))
