"""The lines that a dice table plays, and the one spelling in which an entry stores each."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, cast

from msgspec import Struct

from pbem.errors import InputError
from pbem.judge.dice_table.cards.card_lists import read_cards, written_cards
from pbem.judge.dice_table.dice.notation import Notation
from pbem.judge.dice_table.dice.typed_dice import read_dice, read_faces
from pbem.judge.dice_table.results.result_tables import ResultTable, from_stored
from pbem.text import counted

CountVerb: TypeAlias = Literal["draw", "take", "discard", "return"]
CardsVerb: TypeAlias = Literal["deck", "add", "remove", "put back", "show", "discard", "return"]

FACE_DOWN = ("discard", "return")
DECK_NAME = r"\w[\w-]{0,29}"
_PREPOSITIONS = {"add": "to", "return": "to", "put back": "in"}

_PURPOSE = r"(?: for (.+))?"
_ROLL = r'roll ((?:[^{]|\{[^}]*\})+?)(?: on (\S+) "(.*?)")? for (.+)'
_COUNT = rf"(draw|take|discard|return) ([1-9][0-9]{{0,3}}) cards? \w+ ({DECK_NAME}){_PURPOSE}"
_CARDS = rf'(add|remove|put back|show) ((?:"[^"]*"|[-0-9x, ])+) \w+ ({DECK_NAME}){_PURPOSE}'


class RollLine(Struct, frozen=True):
    """A roll, with what it is for. On a result table, the column is fixed here, before the die."""

    dice: Notation
    purpose: str
    table: str = ""
    column: str = ""

    def __str__(self) -> str:
        where = f' on {self.table} "{self.column}"' * bool(self.table)
        return f"roll {self.dice}{where} for {self.purpose}"


class CountLine(Struct, frozen=True):
    """A line that moves some number of cards, and does not name them."""

    verb: CountVerb
    count: int
    deck: str
    purpose: str = ""

    def __str__(self) -> str:
        return _on_deck(self.verb, counted(self.count, "card"), self.deck, self.purpose)


class CardsLine(Struct, frozen=True):
    """A line that names its cards. One that moves them face down is stored as a `CountLine`."""

    verb: CardsVerb
    cards: tuple[str, ...]
    deck: str
    purpose: str = ""

    def __str__(self) -> str:
        if self.verb in FACE_DOWN:
            return str(CountLine(cast(CountVerb, self.verb), len(self.cards), self.deck, self.purpose))
        if self.verb == "deck":
            return f"deck {self.deck} {written_cards(self.cards)}"
        return _on_deck(self.verb, written_cards(self.cards), self.deck, self.purpose)


class ShuffleLine(Struct, frozen=True):
    deck: str

    def __str__(self) -> str:
        return f"shuffle {self.deck}"


class WordsLine(Struct, frozen=True):
    verb: Literal["say", "salt"]
    words: str

    def __str__(self) -> str:
        return f"{self.verb} {self.words}"


class FacesLine(Struct, frozen=True):
    """A line that gives a name to a die with these faces."""

    name: str
    faces: tuple[str, ...]

    def __str__(self) -> str:
        return f"faces {self.name} {', '.join(self.faces)}"


class ResultTableLine(Struct, frozen=True):
    table: ResultTable

    def __str__(self) -> str:
        return f"table {self.table.name} {self.table.stored}"


TableLine: TypeAlias = (
    RollLine | CountLine | CardsLine | ShuffleLine | WordsLine | FacesLine | ResultTableLine
)


def preposition(verb: str) -> str:
    """Return the word that joins this verb's cards to their deck."""
    return _PREPOSITIONS.get(verb, "from")


def _on_deck(verb: str, what: str, deck: str, purpose: str) -> str:
    return f"{verb} {what} {preposition(verb)} {deck}" + f" for {purpose}" * bool(purpose)


def is_salt(line: TableLine) -> bool:
    return isinstance(line, WordsLine) and line.verb == "salt"


def salt_in(lines: Sequence[TableLine]) -> str | None:
    return next((line.words for line in lines if isinstance(line, WordsLine) and is_salt(line)), None)


def takes_link(line: TableLine) -> bool:
    """Return whether the line's entry must reveal a link, and so is a sheet."""
    deals = isinstance(line, CountLine) and line.verb not in FACE_DOWN
    return deals or isinstance(line, RollLine) or is_salt(line)


def orders_of(lines: Sequence[TableLine]) -> str:
    """Return the lines as an entry's `orders`, which name no hidden card."""
    return "\n".join(map(str, lines))


def stored_lines(orders: str | None, revision: int) -> list[TableLine]:
    """Return the lines of an entry's `orders`. Raises `InputError` unless a table would write them so."""
    lines = [_stored_line(text, revision) for text in (orders or "").split("\n")]
    if orders_of(lines) != orders or any(map(is_salt, lines[1:])):
        raise InputError("Its lines are not spelled as a table writes them.")
    return lines


def _stored_line(text: str, revision: int) -> TableLine:
    if found := re.fullmatch(_ROLL, text):
        return RollLine(read_dice(found[1], revision), found[4], found[2] or "", found[3] or "")
    if found := re.fullmatch("(say|salt) (.+)", text):
        return WordsLine("say" if found[1] == "say" else "salt", found[2])
    if found := re.fullmatch(_COUNT, text):
        return CountLine(cast(CountVerb, found[1]), int(found[2]), found[3], found[4] or "")
    if found := re.fullmatch(_CARDS, text):
        return CardsLine(cast(CardsVerb, found[1]), read_cards(found[2]), found[3], found[4] or "")
    if found := re.fullmatch(f"deck ({DECK_NAME}) (.+)", text):
        return CardsLine("deck", read_cards(found[2]), found[1])
    if found := re.fullmatch(f"shuffle ({DECK_NAME})", text):
        return ShuffleLine(found[1])
    if found := re.fullmatch(r"faces (\S+) (.+)", text):
        return FacesLine(found[1], read_faces(found[2]))
    if found := re.fullmatch(r"table (\S+) (.+)", text):
        return ResultTableLine(from_stored(found[1], found[2]))
    raise InputError("It is neither a roll with its purpose, nor any other line of a table.")
