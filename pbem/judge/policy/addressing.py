"""Checking that a sheet is for this game and this turn, by its `orders` line, headings and mail subject."""

import re
from collections.abc import Iterable, Iterator

from pbem.game.state import State
from pbem.orders.model import Heading, Problem, Resign, Say, Sheet, Standing


def misdirection(
    view: State, side: str, sheet: Sheet, game: str, players: Iterable[str] = ()
) -> tuple[Problem, ...]:
    """Return a problem for each line of the sheet that names the wrong game or turn.

    `players` are the players' names, which may appear in a heading without being taken for a game's name.
    """
    if not sheet.header and not sheet.headings:
        return ()
    return tuple(
        Problem(line, message, "illegal", text=text)
        for line, text, named, turn in _claims(view, sheet, game, players)
        if (message := _wrong_game(named, game) or _wrong_turn(view, side, sheet, turn))
    )


def _claims(
    view: State, sheet: Sheet, game: str, players: Iterable[str]
) -> Iterator[tuple[int | None, str, str | None, int | None]]:
    """Yield the number, text, game and turn of each line that names a game or a turn."""
    if header := sheet.header:
        words = ["orders", header.game, "" if header.turn is None else f"turn {header.turn}"]
        yield header.line, " ".join(filter(None, words)), header.game, header.turn
    scenario = view.scenario
    familiar = " ".join([game, scenario.id, scenario.title, *scenario.side_names, *players]).lower()
    known = {
        *re.findall(r"[\w-]+", familiar),
        *re.findall(r"[^\W_]+", familiar),
        "defence",
        "attacker",
        "defender",
    }
    for heading in sheet.headings:
        if not heading.side or heading.side in known or re.search("[-_]", heading.side):
            text = heading.text if heading.line else f"Subject: {heading.text}"
            yield heading.line, text, _other_game(heading, game, known), heading.turn


def _other_game(heading: Heading, game: str, known: set[str]) -> str | None:
    """Return the game that a heading seems to name, or None. A single unknown word is taken for a game."""
    names = [*heading.names, *filter(None, [heading.side])]
    strange = [name for name in names if name not in known]
    # The judge's own subjects begin with the game, which could be named after this one's scenario.
    if heading.line is None and (own := re.match(r"([\w-]+) turn \d+ (?:code \S+ )?- ", heading.text)):
        return own[1].lower()
    return strange[0] if len(strange) == 1 and game not in names else None


def _wrong_game(named: str | None, game: str) -> str | None:
    if named in (None, game):
        return None
    return f"This sheet is for the game {named}, but it was sent to {game}."


def _wrong_turn(view: State, side: str, sheet: Sheet, turn: int | None) -> str | None:
    if turn is None or view.result or _is_timeless(sheet):
        return None
    from pbem.report.sections.blank_sheet import next_turn

    if turn == (expected := next_turn(view, side)):
        return None
    wanted = f"turn {expected}" if expected else "turn 0, the set-up,"
    waiting = "" if side in view.awaiting else f", after {view.to_move} has played"
    return (
        f"This sheet is for turn {turn}, but {wanted} is expected from {side}{waiting}. "
        "Use the blank sheet in the newest report."
    )


def _is_timeless(sheet: Sheet) -> bool:
    """Return whether the sheet has only messages, standing orders or a resignation, which fit any turn."""
    return bool(sheet.orders) and all(isinstance(order, Say | Standing | Resign) for order in sheet.orders)


def misdirection_on_position(view: State, side: str, sheet: Sheet) -> tuple[Problem, ...]:
    """Return the problems of `misdirection` for a sheet tried on a position, outside any stored game.

    A sheet that names some real game is only being tried out, so it passes whatever turn it names.
    """
    name = view.scenario.id
    if any(named not in (None, name) for _, _, named, _ in _claims(view, sheet, name, ())):
        return ()
    return misdirection(view, side, sheet, name)


def resignation_problems(game: str, sheet: Sheet) -> Iterator[Problem]:
    """Yield a problem for each `resign` order that names another game."""
    for order in sheet.orders:
        if isinstance(order, Resign) and order.game.lower() != game:
            message = f"This game is {game}, not {order.game}. To give it up, write `resign {game}`."
            yield Problem(order.line, message, "illegal", text=order.text)
