"""Letting work that holds the home's lock use a sheet of the computer's, without thinking under that lock.

The work asks a `Thinker` for the sheet. If that is not ready, the work's transaction is rolled back, the
computer thinks with nothing locked, and the work is run again.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from pbem.errors import InputError
from pbem.judge.games.game import Game

_Result = TypeVar("_Result")
_MOST_THOUGHTS = 3  # for one piece of work; each after the first means that the game moved meanwhile


class _NotReady(Exception):
    def __init__(self, key: object, think: Callable[[], object]) -> None:
        self.key, self.think = key, think


class Thinker:
    """What the computer has thought out for one piece of work."""

    def __init__(self) -> None:
        self._ready: dict[object, Any] = {}

    def thought(self, think: Callable[[Game, str], _Result], game: Game, side: str) -> _Result:
        """Return `think(game, side)` for the game's present head. Ask before appending any entry."""
        if (key := (think, game.head, side)) not in self._ready:
            raise _NotReady(key, lambda: think(game, side))
        return cast(_Result, self._ready[key])

    def run(self, work: Callable[[], _Result]) -> _Result:
        """Return the result of `work`, which must open and close its own transaction."""
        while True:
            try:
                return work()
            except _NotReady as wanted:
                if len(self._ready) >= _MOST_THOUGHTS:
                    raise InputError("The game kept changing while the computer thought.") from None
                self._ready[wanted.key] = wanted.think()
