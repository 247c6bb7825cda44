"""Dice as players write them: `2d6+1`, `d%`, `d66`, `4d6kh3`, `6x 3d6`, `d20+5, 2d8`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pbem.errors import InputError

REVISION = 2
"""The revision of the dice notation. In revision 1, `d66` and `d666` were single dice of that many sides."""

MOST_DICE = 200  # in one roll
MOST_THROWS = 20  # in one roll
LONGEST = 200  # characters in one roll's notation
MOST_SIDES = 10_000
MOST_MODIFIER = 1_000_000

_EXAMPLES = "Write dice as 2d6, d20+5, d%, 4d6kh3 (keep the highest 3), 2d20kl1, 6x3d6 or 2d6, d8."
_WORDS = {"keep": "k", "drop": "d", "highest": "h", "high": "h", "lowest": "l", "low": "l", "the": ""}
_TIMES = re.compile(r"(\d+) ?[x#*] ?")
_TERM = re.compile(r" ?([+-]?) ?(?:(\d*) ?d ?(\d+|%)(?: ?(k ?[hl]?|d ?[hl]) ?(\d*))?|(\d+))")


class Term(NamedTuple):
    """One term of a sum: `number` dice of one size or, if `sides` is 0, a constant modifier of `number`."""

    sign: int
    number: int
    sides: int = 0
    keep: int = 0  # how many of the highest dice count, or if negative of the lowest; 0 is all
    digits: int = 1  # d66 is two six-sided dice, read as tens and units

    @property
    def faces(self) -> list[int]:
        return [self.sides if self.digits == 1 else 6] * (self.number * self.digits) if self.sides else []

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{'+' if self.sign > 0 else '-'}{self.number}" + (
            f"d{self.sides}{keep}" if self.sides else ""
        )


class Throw(NamedTuple):
    """The result of rolling one sum, such as `2d6+1`, once."""

    dice: str
    rolls: tuple[int, ...]
    kept: tuple[int, ...]
    total: int
    working: str  # "5 + 3 + (1) + 2", with a dropped die in brackets


class Notation(NamedTuple):
    """The dice of one roll, parsed: one or more sums, each thrown one or more times."""

    sums: tuple[tuple[int, tuple[Term, ...]], ...]  # each with how many times it is thrown

    def __str__(self) -> str:
        """Return the notation in the standard form that a transcript stores."""
        return ", ".join(f"{times}x" * (times > 1) + _written(terms) for times, terms in self.sums)

    @property
    def faces(self) -> list[int]:
        """The number of sides of each die, in the order rolled: from left to right."""
        return [face for times, terms in self.sums for term in terms * times for face in term.faces]

    def throws(self, rolls: Iterable[int]) -> list[Throw]:
        """Work out each throw from the values rolled, which are in the order of `faces`."""
        dice = iter(rolls)
        return [_throw(terms, dice) for times, terms in self.sums for _ in range(times)]


def read_dice(typed: str, revision: int = REVISION) -> Notation:
    """Parse dice as a player typed them. Raises `InputError` with what is wrong."""
    if len(typed) > LONGEST:
        raise InputError(f"Those dice are too long to read: the limit is {LONGEST} characters.")
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    text = re.sub("[‐-―−]", "-", text).replace("×", "x")
    text = re.sub(r"[a-z]{3,}", lambda word: _WORDS.get(word[0], word[0]), text)
    # A space before more dice separates two sums, unless it follows a sign or a count such as `6x`.
    parts = re.split(r"[,;]| and |(?<=[\d%]) (?=(?:\d+ ?[x#*] ?)?\d*d[\d%])", " ".join(text.split()))
    sums = tuple(_sum(part.strip(), typed, revision) for part in parts if part.strip())
    if not sums:
        raise InputError(f"No dice are given. {_EXAMPLES}")
    if sum(times for times, _ in sums) > MOST_THROWS:
        raise InputError(f"One roll can have at most {MOST_THROWS} separate throws.")
    count = sum(times * term.number * term.digits for times, terms in sums for term in terms if term.sides)
    if count > MOST_DICE:
        raise InputError(f"One roll can have at most {MOST_DICE} dice, and `{typed}` has more.")
    if len(str(notation := Notation(sums))) > LONGEST:
        raise InputError(f"Those dice are too long to record: the limit is {LONGEST} characters.")
    return notation


def _sum(text: str, typed: str, revision: int) -> tuple[int, tuple[Term, ...]]:
    times, at = (int(found[1]), found.end()) if (found := _TIMES.match(text)) else (1, 0)
    terms: list[Term] = []
    while at < len(text):
        if not (found := _TERM.match(text, at)) or (terms and not found[1]):
            raise InputError(f"`{typed}` cannot be read as dice, from `{text[at:].strip()}` on. {_EXAMPLES}")
        term = _term(found)
        read_by_digits = revision > 1 and term.sides in (66, 666)
        terms.append(term._replace(digits=len(str(term.sides))) if read_by_digits else term)
        at = found.end()
    if not times or not any(term.sides for term in terms):
        raise InputError(f"`{text}` rolls no dice. {_EXAMPLES}")
    return times, tuple(terms)


def _term(found: re.Match[str]) -> Term:
    sign, written = -1 if found[1] == "-" else 1, found[0].strip(" +-")
    if found[6]:
        if int(found[6]) > MOST_MODIFIER:
            raise InputError(f"A modifier can be at most {MOST_MODIFIER:,}.")
        return Term(sign, int(found[6]))
    number, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
    if not number:
        raise InputError(f"`{written}` rolls no dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise InputError(f"A die has 2 to {MOST_SIDES:,} sides, so `{written}` cannot be rolled.")
    if not found[4]:
        return Term(sign, number, sides)
    how, some = found[4].replace(" ", ""), int(found[5] or 1)
    kept = number - some if how[0] == "d" else some
    if not 1 <= kept <= number:
        raise InputError(f"`{written}` must keep at least one die, and no more than it rolls.")
    return Term(sign, number, sides, -kept if how in ("kl", "dh") else kept)


def _written(terms: tuple[Term, ...]) -> str:
    return "".join(map(str, terms)).removeprefix("+")


def _throw(terms: tuple[Term, ...], dice: Iterator[int]) -> Throw:
    rolls: list[int] = []
    kept: list[int] = []
    total, working = 0, []
    for term in terms:
        rolled = list(islice(dice, len(term.faces)))
        each = [rolled[at : at + term.digits] for at in range(0, len(rolled), term.digits)]
        values = [int("".join(map(str, digits))) for digits in each] or [term.number]
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=term.keep > 0)
        counting = set(ranked[: abs(term.keep) or None])
        for place, value in enumerate(values):
            working += ["+" if term.sign > 0 else "-", str(value) if place in counting else f"({value})"]
        counted = [values[place] for place in sorted(counting)]
        total += term.sign * sum(counted)
        if term.sides:
            rolls += rolled
            kept += [die for place in sorted(counting) for die in each[place]]
    return Throw(_written(terms), tuple(rolls), tuple(kept), total, " ".join(working).removeprefix("+ "))
