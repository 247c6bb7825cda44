"""Hints at the table. The server notes the wish in the home, and the second process does the thinking."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.judge.drafts.hints import NONE_FOUND, hint_for, why_no_hint
from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.judge.play.acts import NotAllowed
from pbem.store.club import note_hinted
from pbem.store.database import Database
from pbem.store.home import Home
from pbem.store.memory import recall, remember

_WANTED = "hints wanted"  # the names of the games, in the order of asking


class TableHint(Struct, frozen=True):
    """The newest hint that a game's person has asked for."""

    head: str
    begun: tuple[str, ...]  # the lines that were not yet sent
    lines: tuple[str, ...] | None = None  # None until it is thought out


def hint_at_hand(db: Database, game: Game, side: str, begun: tuple[str, ...]) -> TableHint | None:
    """Return the hint, ready or not, if this very one was asked for. Raises `NotAllowed` if there is none."""
    if why := why_no_hint(db, game, side):
        raise NotAllowed(why)
    hint = _stored(db, game.name)
    if not hint or (hint.head, hint.begun) != (game.head, begun):
        return None
    if hint.lines == ():
        raise NotAllowed(NONE_FOUND)
    return hint


def ask_for_hint(db: Database, game: Game, begun: tuple[str, ...]) -> None:
    """Note that a hint is wanted. It takes the place of any earlier one in the game."""
    _store(db, game.name, TableHint(game.head, begun))
    remember(db, _WANTED, " ".join(dict.fromkeys([*hints_wanted(db), game.name])))


def hints_wanted(db: Database) -> list[str]:
    """Return the names of the games that wait for a hint."""
    return (recall(db, _WANTED) or "").split()


def think_out_hint(home: Home, games: OpenGames, name: str) -> None:
    """Think out a game's hint with nothing locked, and store it unless another has been asked for since."""
    with home.transaction() as db:
        game, hint = games.open(db, name), _stored(db, name)
    assert hint
    side = game.lone_person
    lines = hint_for(game, side, hint.begun) if side and hint.head == game.head else ()
    with home.transaction(write=True) as db:
        if lines:
            note_hinted(db, name)
        if _stored(db, name) == hint:
            _store(db, name, replace(hint, lines=lines))
            remember(db, _WANTED, " ".join(other for other in hints_wanted(db) if other != name))


def _stored(db: Database, name: str) -> TableHint | None:
    return msgspec.json.decode(recall(db, f"hint in {name}") or "null", type=TableHint | None)


def _store(db: Database, name: str, hint: TableHint) -> None:
    remember(db, f"hint in {name}", msgspec.json.encode(hint).decode())
