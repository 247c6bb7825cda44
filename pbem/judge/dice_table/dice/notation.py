"""The dice of a roll: their one standard spelling, and what they come to. `typed_dice` reads them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from pbem.errors import InputError
from pbem.text import counted

REVISION = 3
"""The revision of the dice notation. In revision 1, `d66` and `d666` were single dice of that many sides.

Revision 3 added hits, dice read from 0, Fate dice, exploding dice and dice with their own faces.
"""

MOST_DICE = 200  # in one roll, before any explodes
MOST_THROWS = 20  # in one roll
LONGEST = 200  # characters in one roll's notation, apart from its lists of faces
LONGEST_WITH_FACES = 2_000
MOST_SIDES = 10_000
MOST_MODIFIER = 1_000_000
MOST_EXTRA_DICE = 20  # that one exploding die can add


class Target(NamedTuple):
    """What a die must show to be a hit."""

    test: str  # ">=", "<=" or "="
    number: int

    def __str__(self) -> str:
        return f"{self.test}{self.number}"

    def is_met(self, value: int) -> bool:
        return value == self.number or self.test == (">=" if value > self.number else "<=")


class Term(NamedTuple):
    """One term of a sum: `number` dice of one kind or, if `sides` is 0, a constant modifier of `number`."""

    sign: int
    number: int
    sides: int = 0
    keep: int = 0  # how many of the highest dice count, or if negative of the lowest; 0 is all
    digits: int = 1  # d66 is two six-sided dice, read as tens and units
    from_zero: bool = False  # the top face reads 0
    fate: bool = False  # three sides, which read -1, 0 and 1
    explodes: bool = False
    target: Target | None = None
    faces: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '-'}{self.number}" + (self._die() if self.sides else "")

    def _die(self) -> str:
        kind = f"{{{', '.join(self.faces)}}}" if self.faces else "F" if self.fate else str(self.sides)
        zero = f"(0-{self.sides - 1})" * self.from_zero
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"d{kind}{zero}{'!' * self.explodes}{keep}{self.target or ''}"

    @property
    def has_names(self) -> bool:
        """Whether some face is not a number, so that the faces are counted and not added."""
        return not all(re.fullmatch(r"[+-]?[0-9]{1,6}", face) for face in self.faces)

    @property
    def values(self) -> Sequence[int]:
        """What one of these dice is worth, for a roll of 1, of 2 and so on. Named faces have no values."""
        if self.digits > 1:
            return [int("".join(digits)) for digits in product("123456", repeat=self.digits)]
        if self.faces:
            return [int(face) for face in self.faces]
        if self.from_zero:
            return [*range(1, self.sides), 0]
        return range(-1, 2) if self.fate else range(1, self.sides + 1)


class Throw(NamedTuple):
    """The result of rolling one sum, such as `2d6+1`, once."""

    dice: str
    rolls: tuple[int, ...]  # as they are signed: each from 1 to its die's number of sides
    kept: tuple[int, ...]  # those of `rolls` that were not dropped
    total: int  # the sum, or the number of hits; 0 for named faces
    working: str  # "5 + 3 + (1) + 2", with a dropped die in brackets; "5, 3, 1" where nothing is added
    sides: tuple[int, ...]  # for each of `rolls`
    read: tuple[int | str, ...]  # for each of `rolls`, what the die shows
    outcome: str  # "7", "4 hits" or "2 flag, 1 star"


class Notation(NamedTuple):
    """The dice of one roll, parsed: one or more sums, each thrown one or more times."""

    sums: tuple[tuple[int, tuple[Term, ...]], ...]  # each with how many times it is thrown

    def __str__(self) -> str:
        """Return the notation in the standard form that a transcript stores."""
        return ", ".join(f"{times}x" * (times > 1) + written(terms) for times, terms in self.sums)

    def roll(self, die: Callable[[int], int]) -> list[Throw]:
        """Make each throw. `die(sides)` is called for each die, from left to right."""
        return [_throw(terms, die) for times, terms in self.sums for _ in range(times)]

    def plus(self, modifier: int) -> "Notation":
        """Return these dice with a modifier on each throw. Raises `InputError` if they can take none."""
        if not modifier:
            return self
        if any(term.target or term.has_names for _, terms in self.sums for term in terms):
            raise InputError(f"`{self}` is counted and not added up, so it cannot take a modifier.")
        added = Term(1 if modifier > 0 else -1, abs(modifier))
        return Notation(tuple((times, (*terms, added)) for times, terms in self.sums)).within_limits()

    def within_limits(self) -> "Notation":
        """Return these dice, or raise `InputError` if they are past a limit."""
        every = [(times, term) for times, terms in self.sums for term in terms]
        if sum(times for times, _ in self.sums) > MOST_THROWS:
            raise InputError(f"One roll can have at most {MOST_THROWS} separate throws.")
        if sum(times * term.number * term.digits for times, term in every if term.sides) > MOST_DICE:
            raise InputError(f"One roll can have at most {MOST_DICE} dice.")
        if any(term.number > MOST_MODIFIER for _, term in every):
            raise InputError(f"A modifier can be at most {MOST_MODIFIER:,}.")
        check_length(str(self), "record")
        return self


def check_length(dice: str, action: str) -> None:
    """Raise `InputError` if the text of some dice is too long to read or to record."""
    if len(dice) > LONGEST_WITH_FACES or len(re.sub(r"[{\[(][^{}\[\]()]*[}\])]", "", dice)) > LONGEST:
        limits = f"{LONGEST} characters, or {LONGEST_WITH_FACES:,} with their lists of faces"
        raise InputError(f"Those dice are too long to {action}: the limit is {limits}.")


def written(terms: Sequence[Term]) -> str:
    """Return one sum in its standard spelling."""
    return "".join(map(str, terms)).removeprefix("+")


class _Fallen(NamedTuple):
    """One die as it fell. The two or three dice of a `d66` or `d666` are one here."""

    rolls: tuple[int, ...]
    value: int
    name: str = ""
    exploded: bool = False
    dropped: bool = False


def _fall(term: Term, die: Callable[[int], int]) -> list[_Fallen]:
    if term.digits > 1:
        each = [tuple(die(6) for _ in range(term.digits)) for _ in range(term.number)]
        return [_Fallen(rolls, int("".join(map(str, rolls)))) for rolls in each]
    if term.has_names:
        return [_Fallen((roll := die(term.sides),), 0, term.faces[roll - 1]) for _ in range(term.number)]
    values, fallen = term.values, []
    for _ in range(term.number):
        extra = MOST_EXTRA_DICE * term.explodes
        while (roll := die(term.sides)) == term.sides and extra:
            fallen.append(_Fallen((roll,), roll, exploded=True))
            extra -= 1
        fallen.append(_Fallen((roll,), values[roll - 1]))
    return fallen


def _after_dropping(term: Term, fallen: list[_Fallen]) -> list[_Fallen]:
    ranked = sorted(range(len(fallen)), key=lambda place: fallen[place].value, reverse=term.keep > 0)
    kept = set(ranked[: abs(term.keep) or None])
    return [one._replace(dropped=place not in kept) for place, one in enumerate(fallen)]


def _throw(terms: tuple[Term, ...], die: Callable[[int], int]) -> Throw:
    parts = [
        (term, one)
        for term in terms
        for one in (_after_dropping(term, _fall(term, die)) if term.sides else [_Fallen((), term.number)])
    ]
    if terms[0].has_names:
        names = [one.name for _, one in parts]
        total, working, outcome = 0, ", ".join(names), _tally(names)
    elif terms[0].target:
        total = sum(term.target.is_met(one.value) for term, one in parts if term.target)
        working, outcome = ", ".join(str(one.value) for _, one in parts), counted(total, "hit")
    else:
        total = sum(term.sign * one.value for term, one in parts if not one.dropped)
        working, outcome = " ".join(_step(*part) for part in parts).removeprefix("+ "), str(total)
    dice = [(term, one, roll) for term, one in parts for roll in one.rolls]
    return Throw(
        dice=written(terms),
        rolls=tuple(roll for _, _, roll in dice),
        kept=tuple(roll for _, one, roll in dice if not one.dropped),
        total=total,
        working=working,
        sides=tuple(6 if term.digits > 1 else term.sides for term, _, _ in dice),
        read=tuple(roll if term.digits > 1 else one.name or one.value for term, one, roll in dice),
        outcome=outcome,
    )


def _step(term: Term, one: _Fallen) -> str:
    if one.dropped:
        return f"{'+' if term.sign > 0 else '-'} ({one.value})"
    return f"{'+' if (term.sign > 0) == (one.value >= 0) else '-'} {abs(one.value)}{'!' * one.exploded}"


def _tally(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    counts = Counter(names).most_common()
    # "2 1 hit" would be unreadable.
    return ", ".join(f"{count} {'x ' * (not name[0].isalpha())}{name}" for name, count in counts)
