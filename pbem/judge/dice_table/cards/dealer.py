"""Where the dice and cards of one entry come from, and the list of what they turned out to be."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec

from pbem.errors import InputError, suggestion
from pbem.judge.dice_table.cards.card_lists import written_cards
from pbem.judge.dice_table.cards.decks import UNKNOWN, Deck
from pbem.trust.commitments import Place
from pbem.trust.dice import ClosedSecret, SeededDice
from pbem.trust.records import MessageRecord, SheetRecord

Secrets: TypeAlias = Mapping[Place, dict[str, Any]]
"""The values behind those of a table's commitments that the reader can open."""


class Dealer:
    """Deals the cards of a new entry. With no `dice` it is a check, and every card dealt is `UNKNOWN`."""

    def __init__(self, seq: int, dice: SeededDice | None = None) -> None:
        self.seq, self.dice = seq, dice
        self.results: list[str] = []  # those looked up in result tables, and then the cards drawn
        self.taken: dict[str, str] = {}  # each card, by the name of its seal
        self.shown: list[tuple[Place, str]] = []
        self.put_down: list[Place | None] = []  # discarded or returned
        self.used_secrets = False

    def draw(self, deck: Deck) -> str:
        self.results.append(card := self._pick(deck, deck.is_open) or self._drawn_unseen())
        return card

    def take(self, deck: Deck) -> tuple[Place, str]:
        place = self.seq, card_seal(len(self.taken) + 1)
        self.taken[place[1]] = card = self._pick(deck, False) or self._taken_unseen(place)
        return place, card

    def show(self, deck: Deck, side: str, card: str) -> Place:
        self.shown.append((place := self._find(deck, side, card), card))
        return place

    def face_down(self, deck: Deck, side: str, card: str) -> Place | None:
        self.used_secrets = True
        self.put_down.append(place := self._find_face_down(deck, side, card))
        return place

    def _pick(self, deck: Deck, in_public: bool) -> str:
        """Pick a card by a die. A public die and its card would give away what a closed pile lacks."""
        self.used_secrets |= not in_public
        if self.dice:
            with suppress(ClosedSecret):
                face = self.dice.roll(deck.left) if in_public else self.dice.secret(deck.left)
                return deck.pile()[face - 1]
        return UNKNOWN

    def _drawn_unseen(self) -> str:
        return UNKNOWN

    def _taken_unseen(self, place: Place) -> str:
        return UNKNOWN

    def _find_face_down(self, deck: Deck, side: str, card: str) -> Place | None:
        return self._find(deck, side, card)

    def _find(self, deck: Deck, side: str, card: str) -> Place:
        copies = [place for place, held in deck.held.items() if held == (side, card) and place[0] < self.seq]
        if not copies:
            hint = suggestion(card, deck.hand(side)) if card not in deck.names else ""
            face_up = " It is face up: `put back` returns it to the deck." * deck.is_face_up(card)
            raise InputError(f"{written_cards([card])} is not in your hand of {deck.name}.{hint}{face_up}")
        return secrets.choice(copies)  # always the oldest copy would show that older cards are not copies


class RecordedDealer(Dealer):
    """Deals a signed entry's cards again: by the `dice` where it can, and otherwise as the entry says."""

    def __init__(
        self, seq: int, record: SheetRecord | MessageRecord, known: Secrets, dice: SeededDice | None = None
    ) -> None:
        super().__init__(seq, dice)
        self._known, self._results = known, record.results if isinstance(record, SheetRecord) else ()
        self._opened = (sealed.place for sealed in record.unsealed if sealed.seal)
        self._put_down = None if (value := known.get((seq, ""))) is None else iter(places_in(value))

    def _drawn_unseen(self) -> str:
        if len(self.results) >= len(self._results) or not self._results[len(self.results)]:
            raise InputError("It lists too few of the cards that it draws.")
        return self._results[len(self.results)]

    def _taken_unseen(self, place: Place) -> str:
        return str(self._known.get(place, {}).get("card", UNKNOWN))

    def _find(self, deck: Deck, side: str, card: str) -> Place:
        return _next(self._opened)

    def _find_face_down(self, deck: Deck, side: str, card: str) -> Place | None:
        return None if self._put_down is None else _next(self._put_down)


def card_seal(number: int) -> str:
    """Return the name of the seal on an entry's first, second or later taken card."""
    return f"card {number}"


def face_down_value(places: Iterable[Place | None]) -> dict[str, Any]:
    """Return what an entry commits to when it discards or returns the cards that these places sealed."""
    return {"cards": [list(place) for place in places if place]}


def places_in(value: dict[str, Any]) -> list[Place]:
    """Return the places in a `face_down_value`."""
    try:
        return msgspec.convert(value.get("cards"), list[Place])
    except msgspec.ValidationError:
        raise InputError("It commits to no list of the cards that it moves face down.") from None


def _next(places: Iterator[Place]) -> Place:
    if (place := next(places, None)) is None:
        raise InputError("It does not say when each of its cards was taken.")
    return place
