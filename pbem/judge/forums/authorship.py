"""Telling whose orders a file holds, when the host names no side. In any doubt, the host is asked."""

import re
from collections.abc import Collection
from hashlib import sha256
from typing import NoReturn

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.orders.model import Pass, Resign, SampleSetup, Sheet
from pbem.players import mailbox
from pbem.rules.adjudicate import plays
from pbem.rules.turn.victory import sides_in_play
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.seats import find_code
from pbem.text import listed

_IN_A_TITLE = r"orders?|moves?|turn|set-? ?up|sheet|side|player|for|of|from|by|as|the|my|is|here|are|t?\d+"
_TAG = re.compile(r"\[[^\]]{0,200}\]|<[^>]{0,200}>|['’]s\b")


def side_to_check(db: Database, game: Game, sheet: Sheet) -> str:
    """Return the one awaited side. Raises `InputError` if there is none, or if the sheet names another."""
    side = _awaited(game)
    if others := _proven(db, game, sheet) - {side}:
        _ask(
            game, f"The game waits for {side}, but this has the code or address of {listed(sorted(others))}."
        )
    if (named := _named(game, sheet)) and side not in named:
        _ask(game, f"The game waits for {side}, but this seems to be from {listed(sorted(named), 'or')}.")
    return side


def side_to_play(db: Database, game: Game, sheet: Sheet, requests: Collection[str], saved: str) -> str:
    """Return the side that wrote a post. Raises `InputError` if it could as well be another's.

    `requests` are its commands, such as "offer draw". `saved` differs each time that its file is saved.
    """
    is_turn = plays(sheet) and not any(isinstance(order, Resign) for order in sheet.orders)
    if not is_turn and (sole := _only_one_to_accept(game, requests)):
        _awaited(game)
        if _proven(db, game, sheet) <= {sole} and sole in (_named(game, sheet) or {sole}):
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
    if game.is_dice_table:
        _ask(game, f"{game.name} is a dice table, at which no side is awaited.")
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


def _named(game: Game, sheet: Sheet) -> set[str]:
    """Return the sides that a title, a comment or a sign-off names, as in "Ann's turn 3" or "# Side: red"."""
    lines = [*(one.text for one in sheet.headings), *sheet.byline.comments[:20], *sheet.ignored[:20]]
    names = [
        (side, name.lower()) for side, player in game.players.items() for name in (side, player.name) if name
    ]
    names += [(side, "defence") for side in game.players if side == "defense"]
    known = {game.name, *(name for _, name in names)}
    usual = "|".join([*map(re.escape, sorted(known, key=len, reverse=True)), _IN_A_TITLE])
    sides = set()
    for line in lines:
        words = _TAG.sub(" ", line.lower()).strip(" *_")
        if words.startswith("@") or words.endswith((",", "!", "?")):  # it speaks to that player
            continue
        word = rf"(?<![^\W_])(?:{usual})(?![^\W_])"
        if not re.search(r"[^\W_]", re.sub(word, "", words)):
            found = set(re.findall(word, words))
            sides |= {side for side, name in names if name in found}
    return sides
