"""Builds the smallest things in an order: names, numbers, hexes and an Ogre's parts."""

import re
from typing import Any, NamedTuple

from lark.lexer import Token
from lark.visitors import Transformer

from pbem.board.hexes import Hex, hex_name
from pbem.orders import model as m
from pbem.orders.model import OrderError

Items = list[Any]


_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


class Part(NamedTuple):
    name: str
    plural: bool = False
    owner: m.UnitTarget | None = None


def _part(name: str) -> Any:
    """Make the builder's method for a weapon's rule. It gives the name, and whether the word was plural."""
    return lambda _, words: Part(name, words[-1][-1] in "sS" and words[-1].lower() != "flamethrowers")


def lower(_: object, items: Items) -> str:
    return str(items[0].lower())


def present(_: object, items: Items) -> bool:
    return True


def without_marks(_: object, items: Items) -> tuple[Any, ...]:
    return tuple([item for item in items if not isinstance(item, Token)])


class WordBuilder(Transformer[Token, Any]):
    """The methods for the grammar's single words, and one for the HEX terminal."""

    main, secondary, ap, missile = _part("main"), _part("secondary"), _part("ap"), _part("missile")
    rack, gun, squad = _part("rack"), _part("gun"), _part("squad")
    hexes = without_marks

    def numbered(self, items: Items) -> str:
        name = str(items[0].upper())
        if items[0].type != "SPACED_ID":
            return name.rstrip("_")
        stem, number = re.split("[ -]", name)
        return stem + (number if number.isdigit() else str(_COUNTS.index(number.lower()) + 1))

    def name(self, items: Items) -> str:
        return "-".join(self.numbered([word]) for word in items).replace(" ", "-")

    def HEX(self, token: Token) -> Hex | None:
        return hex_name(token)

    def count(self, items: Items) -> int:
        word = items[0].lower()
        number = int(word) if word.isdigit() else _COUNTS.index(word) + 1 if word in _COUNTS else 1
        if not number:
            raise OrderError("A count must be 1 or more. Leave out what you do not want to use.")
        return number

    def amount(self, items: Items) -> int:
        if not items[0].isdigit():
            raise OrderError(f'Expected a number in place of "{items[0]}", as in: turn 3, O1 treads <= 30')
        return int(items[0])

    def treads(self, items: Items) -> Part:
        return Part("treads")

    def counter(self, items: Items) -> str:
        unit, half = items
        return f"{unit} {half.name}"

    def half(self, items: Items) -> Part:
        return Part(items[0].lower())
