"""The one way that the rules get dice."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from pbem.errors import InputError
from pbem.text import counted

SHUFFLE = 256
"""The sides of the secret die that shuffles hidden counters. It is no roll, so given dice go unused."""


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int:
        """The next public die, from 1."""

    def secret(self, sides: int = 6) -> int:
        """The next die of those whose very existence is secret."""


class GivenDice:
    """Dice chosen beforehand. Secret dice come from the same list."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = list(rolls)
        self.used = 0

    def roll(self, sides: int = 6) -> int:
        if self.used == len(self._rolls):
            need = f"more than {counted(self.used, 'die', 'dice')}" if self.used else "at least one"
            raise InputError(f"Too few dice: these orders need {need}.")
        self.used += 1
        return self._rolls[self.used - 1]

    def secret(self, sides: int = 6) -> int:
        return 1 if sides == SHUFFLE else self.roll(sides)


class RandomDice:
    """Unsigned dice, for practice and self-play."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.used = 0

    def roll(self, sides: int = 6) -> int:
        self.used += 1
        return self._rng.randint(1, sides)

    def secret(self, sides: int = 6) -> int:
        return self._rng.randint(1, sides) if sides == SHUFFLE else self.roll(sides)
