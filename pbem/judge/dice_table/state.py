"""What stands on a dice table, and how a line changes it. The judge and `verify` share these rules."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from pbem.errors import InputError, suggestion
from pbem.judge.dice_table.cards.card_lists import written_cards
from pbem.judge.dice_table.cards.dealer import Dealer
from pbem.judge.dice_table.cards.decks import UNKNOWN, Deck
from pbem.judge.dice_table.dice.typed_dice import is_free_name
from pbem.judge.dice_table.lines import (
    CardsLine,
    CountLine,
    FacesLine,
    ResultTableLine,
    RollLine,
    ShuffleLine,
    TableLine,
    preposition,
)
from pbem.judge.dice_table.results.result_tables import ResultTable
from pbem.text import listed

MOST_DECKS = 50
MOST_NAMES = 100  # of result tables and dice together
MOST_TAKEN = 10_000  # cards into hands, in a table's whole life: the last entry must open them all

_PAST = {"take": "took", "discard": "discarded", "return": "returned"}


class TableState:
    """A table's decks, result tables and named dice, with whatever secrets its dealers have known."""

    def __init__(self) -> None:
        self.decks: dict[str, Deck] = {}
        self.result_tables: dict[str, ResultTable] = {}
        self.named_dice: dict[str, tuple[str, ...]] = {}
        self._taken = 0
        self._dealt: list[tuple[int, str]] = []  # each card drawn or taken, with its `seq`
        self._hidden: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)  # by side, with each `seq`

    def deck(self, name: str) -> Deck:
        if name in self.decks:
            return self.decks[name]
        if not self.decks:
            raise InputError("This table has no deck yet. Make one with a line such as `deck events 1-110`.")
        hint = suggestion(name, self.decks) or f" It has {listed(self.decks)}."
        raise InputError(f"This table has no deck called {name[:40]}.{hint}")

    def hand(self, side: str) -> dict[str, list[str]]:
        """Return a side's cards from each deck. They are that side's secret until the table ends."""
        return {name: deck.hand(side) for name, deck in self.decks.items()}

    def hidden_in(self, side: str, entries: range) -> list[str]:
        """Return a sentence, for that side alone, on each move of its hidden cards in these entries."""
        return [words for seq, words in self._hidden[side] if seq in entries]

    def dealt_in(self, entries: range) -> list[str]:
        """Return the cards that these entries drew or took. They are for the entries' sender alone."""
        return [card for seq, card in self._dealt if seq in entries]

    def play(self, side: str, lines: Sequence[TableLine], dealer: Dealer) -> None:
        """Play one entry's lines. Raises `InputError` at one that is not allowed, which may be half played.

        The rolls come first, so that they can be read from the entry without knowing the decks.
        """
        for line in sorted(lines, key=lambda line: not isinstance(line, RollLine)):
            match line:
                case RollLine():
                    self._roll(line, dealer)
                case CountLine(verb="draw" | "take"):
                    self._deal(side, line, dealer)
                case CountLine():
                    self._put_down(side, line, [UNKNOWN] * line.count, dealer)
                case CardsLine(verb="discard" | "return"):
                    self._put_down(side, line, line.cards, dealer)
                case CardsLine():
                    self._move(side, line, dealer)
                case ShuffleLine():
                    self.deck(line.deck).shuffle()
                case FacesLine():
                    self.named_dice[self._new_name(line.name)] = line.faces
                case ResultTableLine(table):
                    self.result_tables[self._new_name(table.name)] = table

    def _roll(self, line: RollLine, dealer: Dealer) -> None:
        table = self.result_tables.get(line.table)
        if line.table and not (table and table.allows(line.dice, line.column)):
            raise InputError(f"This table has no result table {line.table} with those dice and that column.")
        throws = line.dice.roll(dealer.dice.roll) if dealer.dice else []
        if table:
            dealer.results.append(table.result(line.column, throws[0].total) if throws else UNKNOWN)

    def _deal(self, side: str, line: CountLine, dealer: Dealer) -> None:
        deck = self.deck(line.deck)
        deck.check_deal(line.count, side if line.verb == "take" else None)
        if line.verb == "draw":
            for _ in range(line.count):
                deck.turn_up(card := dealer.draw(deck))
                self._dealt.append((dealer.seq, card))
            return
        if self._taken + line.count > MOST_TAKEN:
            raise InputError(f"One table can deal at most {MOST_TAKEN:,} cards into hands. Start a new one.")
        self._taken += line.count
        cards = []
        for _ in range(line.count):
            place, card = dealer.take(deck)
            deck.take(side, place, card)
            cards.append(card)
        self._dealt += [(dealer.seq, card) for card in cards]
        self._note(side, line, cards, dealer)

    def _put_down(self, side: str, line: CountLine | CardsLine, named: Sequence[str], dealer: Dealer) -> None:
        deck = self.deck(line.deck)
        cards = [deck.release(side, dealer.face_down(deck, side, card)) for card in named]
        for card in cards if line.verb == "discard" else ():
            deck.discard(card)
        self._note(side, line, cards, dealer)

    def _note(self, side: str, line: CountLine | CardsLine, cards: list[str], dealer: Dealer) -> None:
        named = written_cards(self.decks[line.deck].sorted(Counter(cards)))
        words = f"You {_PAST[line.verb]} {named} {preposition(line.verb)} {line.deck}."
        self._hidden[side].append((dealer.seq, words))

    def _move(self, side: str, line: CardsLine, dealer: Dealer) -> None:
        if line.verb == "deck":
            if line.deck in self.decks:
                raise InputError(
                    f"This table has a deck called {line.deck} already. Choose another name, or `add` to it."
                )
            if len(self.decks) >= MOST_DECKS:
                raise InputError(f"A table can have at most {MOST_DECKS} decks.")
            self.decks[line.deck] = Deck(line.deck)
        deck = self.deck(line.deck)
        if line.verb in ("deck", "add"):
            deck.add(line.cards)
            return
        for card in line.cards:
            if line.verb == "remove":
                deck.remove(card)
            elif line.verb == "put back":
                deck.put_back(card)
            elif deck.release(side, dealer.show(deck, side, card)) in (card, UNKNOWN):
                deck.turn_up(card)
            else:
                raise InputError("It shows another card than the one that was taken.")

    def _new_name(self, name: str) -> str:
        named: Mapping[str, object] = self.result_tables | self.named_dice
        if not is_free_name(name):
            raise InputError(f"`{name[:40]}` cannot be the name. Use one short word that is not dice.")
        if name in named:
            raise InputError(f"The name {name} is taken, and what was signed stays. Choose another name.")
        if len(named) >= MOST_NAMES:
            raise InputError(f"A table can have at most {MOST_NAMES} result tables and named dice.")
        return name
