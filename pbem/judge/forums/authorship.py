"""Telling whose orders a file holds, when the host names no side. In any doubt, the host is asked."""

import re
from collections.abc import Collection
from hashlib import sha256
from typing import NoReturn

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.lazy_regex import lazy_regex
from pbem.orders.model import Pass, Resign, SampleSetup, Sheet
from pbem.players import mailbox
from pbem.rules.adjudicate import plays
from pbem.rules.turn.victory import sides_in_play
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.seats import find_code
from pbem.text import listed

_IN_A_TITLE = r"orders?|moves?|turn|set-? ?up|sheet|side|player|for|of|from|by|as|the|my|is|here|are|t?\d+"
_MARKS = lazy_regex(r"@[\w.-]+|\[[^\]]{0,200}\]|<[^>]{0,200}>|['’]s\b")  # mentions, tags and possessives
_GREETING = lazy_regex(r"\b(?:hi|hello|hey|dear|thanks|sorry|vs|against)\W+\w+")
_MOST_LINES = 20


def side_to_check(db: Database, game: Game, sheet: Sheet) -> str:
    """Return the one awaited side. Raises `InputError` if there is none, or if the sheet names another."""
    side = _awaited(game)
    if others := sorted((proven := _proven(db, game, sheet)) - {side}):
        _ask(game, f"The game waits for {side}, but this has the reply code or address of {listed(others)}.")
    if not proven and (others := _others_named(game, sheet, side)):
        _ask(game, f"The game waits for {side}, but this seems to be from {listed(others, 'or')}.")
    return side


def side_to_play(db: Database, game: Game, sheet: Sheet, requests: Collection[str], saved: str) -> str:
    """Return the side that wrote a post. Raises `InputError` if it could as well be another's.

    `requests` are its commands, such as "offer draw". `saved` differs each time that its file is saved.
    """
    is_turn = plays(sheet) and not any(isinstance(order, Resign) for order in sheet.orders)
    if not is_turn and (sole := _only_one_to_accept(game, requests)):
        _awaited(game)
        if _proven(db, game, sheet) <= {sole} and not _others_named(game, sheet, sole):
            return sole
    side = side_to_check(db, game, sheet)
    if len(_people(game)) == 1 or _proven(db, game, sheet):
        return side
    if (earlier := recall(db, _key(game, sheet, saved))) not in (None, side):
        _ask(game, f"The game waits for {side}, but this very post was already played for {earlier}.")
    # A title is no proof here, since the waiting player may have copied the thread's only blank sheet.
    if not is_turn and (requests or not sheet.problems):
        _ask(game, f"Any player may send this at any time, and nothing shows that it is from {side}.")
    return side


def note_author(db: Database, game: Game, side: str, sheet: Sheet, saved: str) -> None:
    """Remember whose turn a post was played as, so that it is not taken for the next player's as well."""
    remember(db, _key(game, sheet, saved), side)


def _key(game: Game, sheet: Sheet, saved: str) -> str:
    """Return a key for the post's words. Anyone may write a bare `pass`, so for that the file counts too."""
    is_bare = not sheet.ignored and all(isinstance(order, Pass | SampleSetup) for order in sheet.orders)
    words = "\n".join([sheet.text, *sheet.ignored, saved * is_bare])
    return f"post {sha256(words.encode(errors='replace')).hexdigest()[:32]} in {game.name}"


def _awaited(game: Game) -> str:
    awaited = game.state.awaiting
    if result := game.state.result:
        _ask(game, f"The game is over ({result.level}), so no side is awaited.")
    if game.halt:
        _ask(game, f"{game.halt} So no side is awaited.")
    if len(awaited) != 1:
        _ask(game, f"The game waits for {listed(awaited) or 'no side'}.")
    if game.players[awaited[0]].kind == "bot":
        _ask(game, f"The game waits for {awaited[0]}, which the computer plays.")
    return awaited[0]


def _ask(game: Game, why: str) -> NoReturn:
    flags = listed((f"--side {side}" for side in game.players), "or")
    raise InputError(f"{why} Say whose it is: {flags}.")


def _people(game: Game) -> set[str]:
    return {side for side, player in game.players.items() if player.kind != "bot"}


def _only_one_to_accept(game: Game, requests: Collection[str]) -> str | None:
    """Return the side that a lone acceptance must be from, because every other has agreed already."""
    agreed = {"accept draw": game.act_rules.for_draw, "accept undo": game.moderation.for_undo}
    if len(requests) != 1 or not (sides := agreed.get(next(iter(requests)))):
        return None
    left = _people(game).intersection(sides_in_play(game.state)) - sides
    return left.pop() if len(left) == 1 else None


def _proven(db: Database, game: Game, sheet: Sheet) -> set[str]:
    """Return the sides whose reply codes, old or new, or whose own address the sheet came with."""
    byline = sheet.byline
    codes = {*byline.codes, sheet.header and sheet.header.code}
    found = (find_code(db, code) for code in codes if code)
    sides = {one.seat.side for one in found if one and one.seat.game == game.id}
    senders = {
        side
        for side, player in game.players.items()
        if player.address and mailbox(player.address) == mailbox(byline.sender)
    }
    return sides | senders if len(senders) == 1 else sides


def _others_named(game: Game, sheet: Sheet, side: str) -> list[str]:
    """Return the sides that a title, a comment or a sign-off names in place of this one.

    Such a line is "Ann's turn 3", "# Side: red" or "Blue orders". A greeting or a taunt is not.
    """
    names = [
        (one, name.lower()) for one, player in game.players.items() for name in (one, player.name) if name
    ]
    names += [("defense", "defence")] * ("defense" in game.players)
    known = sorted({game.name, *(name for _, name in names)}, key=len, reverse=True)
    word = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, known))}|{_IN_A_TITLE})(?![^\W_])")
    titles = [one.text for one in sheet.headings[:_MOST_LINES]]
    for line in (*titles, *sheet.byline.comments[:_MOST_LINES], *sheet.ignored[:_MOST_LINES]):
        words = _MARKS.sub(" ", line.lower()).strip(" *_")
        is_label = not words.endswith((",", "!", "?")) and not re.search(r"[^\W_]", word.sub("", words))
        found = word.findall(_GREETING.sub("", words)) if is_label or line in titles else []
        if (sides := {one for one, name in names if name in found}) and side not in sides:
            return sorted(sides)
    return []
