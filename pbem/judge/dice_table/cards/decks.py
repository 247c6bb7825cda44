"""A deck of cards or a cup of chits, and where each of its cards is.

A deck has no order. Each card is picked from the pile by a die at the moment it is drawn or taken.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from pbem.errors import InputError
from pbem.judge.dice_table.cards.card_lists import MOST_CARDS, written_cards
from pbem.text import counted
from pbem.trust.commitments import Place

MOST_IN_HAND = 100  # for one side, from one deck
MOST_DRAWN = 100  # by one line

UNKNOWN = ""
"""Stands for a card whose die is not yet rolled, or whose commitment is closed to the reader."""


class DeckSummary(Struct, frozen=True):
    """All that is public about a deck."""

    name: str
    left: int
    face_up: list[str]
    face_down: int
    hands: dict[str, int]

    @property
    def words(self) -> str:
        held = ", ".join(f"{side} {count}" for side, count in self.hands.items())
        parts = [
            f"{self.name}: {counted(self.left, 'card')} left",
            f"in hands: {held}" * bool(held),
            f"{self.face_down} discarded face down" * bool(self.face_down),
            f"face up: {written_cards(self.face_up)}" * bool(self.face_up),
        ]
        return "; ".join(filter(None, parts)) + "."


class Held(NamedTuple):
    side: str
    card: str


class Deck:
    """One deck. Its methods raise `InputError` for what the deck does not allow, and name no hidden card."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._unseen: Counter[str] = Counter()  # in the pile or hidden, in the order first given
        self._face_up: Counter[str] = Counter()
        self._hands: Counter[str] = Counter()
        self._face_down = 0
        # These two are secret. Without the secrets, `held` also keeps the cards that have left face down.
        self.held: dict[Place, Held] = {}  # by the commitment that was made to each
        self._discarded: Counter[str] = Counter()

    @property
    def names(self) -> list[str]:
        """Each name that a card of this deck has had."""
        return [name for name in self._unseen if name != UNKNOWN]

    @property
    def left(self) -> int:
        return self._unseen.total() - self._hands.total() - self._face_down

    @property
    def is_open(self) -> bool:
        """Whether no card is hidden, so that anyone can work out what the pile holds."""
        return not (self._hands.total() or self._face_down)

    def summary(self) -> DeckSummary:
        return DeckSummary(self.name, self.left, self.sorted(self._face_up), self._face_down, +self._hands)

    def sorted(self, cards: Counter[str]) -> list[str]:
        """Return the cards in the order in which their names were first given."""
        return [name for name in self._unseen for _ in range(cards[name])]

    def hand(self, side: str) -> list[str]:
        return self.sorted(Counter(held.card for held in self.held.values() if held.side == side))

    def pile(self) -> list[str]:
        """Return the cards that are left. Unless the deck is open, this needs the secrets, and is one."""
        return self.sorted(self._unseen - self._discarded - Counter(card for _, card in self.held.values()))

    def add(self, cards: Sequence[str]) -> None:
        if self._unseen.total() + self._face_up.total() + len(cards) > MOST_CARDS:
            raise InputError(f"A deck can have at most {MOST_CARDS:,} cards.")
        self._unseen.update(cards)

    def check_deal(self, count: int, taker: str | None) -> None:
        """Check that so many cards can be drawn face up, or go into the hand of `taker`."""
        if taker is not None and self._hands[taker] + count > MOST_IN_HAND:
            raise InputError(f"A hand can hold at most {MOST_IN_HAND} cards from one deck.")
        if count > MOST_DRAWN:
            raise InputError(f"One line can draw at most {MOST_DRAWN} cards.")
        if count > self.left:
            has = f"only {counted(self.left, 'card')}" if self.left else "no card"
            again = f" `shuffle {self.name}` puts back what was drawn, shown or discarded."
            raise InputError(f"{self.name} has {has} left.{again * bool(self._face_down or +self._face_up)}")

    def turn_up(self, card: str) -> None:
        if card != UNKNOWN and self._unseen[card] < 1:
            raise InputError(f"{written_cards([card])} is not left in {self.name}.")
        self._unseen[card] -= 1
        self._face_up[card] += 1

    def take(self, side: str, place: Place, card: str) -> None:
        self._hands[side] += 1
        self.held[place] = Held(side, card)

    def release(self, side: str, place: Place | None) -> str:
        """Take a card out of a hand and return it. `place` is None if the reader may not know which."""
        if not self._hands[side] or (place and self.held.get(place, Held("", "")).side != side):
            raise InputError(f"{side} does not hold that card of {self.name}.")
        self._hands[side] -= 1
        return self.held.pop(place).card if place else UNKNOWN

    def discard(self, card: str) -> None:
        self._face_down += 1
        self._discarded[card] += 1

    def is_face_up(self, card: str) -> bool:
        return self._face_up[card] > 0

    def put_back(self, card: str) -> None:
        if not self.is_face_up(card):
            raise InputError(
                f"{written_cards([card])} is not face up. To put back a card from your hand, write `return`."
            )
        self._face_up[card] -= 1
        self._unseen[card] += 1

    def remove(self, card: str) -> None:
        """Take a card out of play: one that is face up, or else one from a pile that everyone knows."""
        if not self.is_face_up(card):
            # Otherwise a refusal would show that the card is in a hand, or is about to be drawn.
            if not self.is_open or self._face_up[UNKNOWN]:
                raise InputError(
                    f"{written_cards([card])} is not face up, and nobody knows just now whether it is left "
                    f"in {self.name}. Remove it once it is drawn or shown."
                )
            self.turn_up(card)
        self._face_up[card] -= 1

    def shuffle(self) -> None:
        self._unseen.update(self._face_up)
        self._face_up, self._discarded, self._face_down = Counter(), Counter(), 0
