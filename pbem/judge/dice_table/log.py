"""A dice table's log: each line that was played, with what came of it. It is made from the entries alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from pbem.judge.dice_table.cards.card_lists import written_cards
from pbem.judge.dice_table.cards.dealer import RecordedDealer
from pbem.judge.dice_table.dice.notation import Throw
from pbem.judge.dice_table.lines import (
    CardsLine,
    CountLine,
    FacesLine,
    ResultTableLine,
    RollLine,
    ShuffleLine,
    TableLine,
    WordsLine,
    preposition,
    stored_lines,
)
from pbem.judge.dice_table.state import TableState
from pbem.judge.policy.act_rules import anchor_in_words
from pbem.report.document.blocks import Item
from pbem.text import counted
from pbem.trust.records import (
    AnchorRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    OpeningRecord,
    Record,
    SheetRecord,
)

_DOES = {"add": "adds", "remove": "removes", "put back": "puts back", "show": "shows"}


class TableRoll(Struct, frozen=True):
    """A roll that was made at a dice table: who asked for what, and how the dice fell."""

    number: int  # 1, 2, 3... among the table's rolls
    seq: int  # the number of its entry
    side: str
    line: RollLine
    throws: list[Throw]
    result: str | None = None  # what its result table gives
    salt: str | None = None

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(die for throw in self.throws for die in throw.rolls)

    @property
    def total(self) -> int:
        return sum(throw.total for throw in self.throws)

    def as_json(self) -> dict[str, Any]:
        looked_up = {"table": self.line.table, "column": self.line.column, "result": self.result}
        return {
            "number": self.number,
            "entry": self.seq,
            "side": self.side,
            "dice": str(self.line.dice),
            "purpose": self.line.purpose,
            "salt": self.salt,
            "rolls": self.rolls,
            "total": self.total,
            "throws": [throw._asdict() for throw in self.throws],
            **(looked_up if self.line.table else {}),
        }


class Told(Struct, frozen=True):
    """One thing that happened at a table, as anyone may be told it."""

    seq: int
    side: str  # empty if no side did it
    verb: str  # the line's, or the kind of an entry that has no lines; "end" for the table's end
    item: Item  # its words in a report
    roll: TableRoll | None = None
    cards: tuple[str, ...] = ()  # those that it shows face up

    def as_json(self) -> dict[str, Any]:
        words = {"text": self.item.text, "quote": self.item.quote, "details": self.item.details}
        return {"entry": self.seq, "side": self.side, "verb": self.verb, **words, "cards": self.cards}


def log_of(records: Sequence[Record], start: int = 0) -> list[Told]:
    """Return what the entries from number `start` on tell. `records` begins with the table's first."""
    number, log = 1 + count_rolls(records[:start]), []
    for seq, record in enumerate(records[start:], start):
        log += told_in(seq, record, number)
        number += count_rolls([record])
        if isinstance(record, OpeningRecord):
            log += _opened(seq, records, record)
    return log


def rolls_in(records: Sequence[Record]) -> list[TableRoll]:
    return [told.roll for told in log_of(records) if told.roll]


def count_rolls(records: Iterable[Record]) -> int:
    return sum(f"\n{record.orders}".count("\nroll ") for record in records if isinstance(record, SheetRecord))


def told_in(seq: int, record: Record, first_number: int = 1) -> list[Told]:
    """Return what one entry tells by itself. Raises `InputError` if its lines are not a table's."""
    if isinstance(record, SheetRecord | MessageRecord):
        return list(_lines_told(seq, record, first_number))
    if isinstance(record, NoticeRecord):
        words = f"Lines from {record.side} are sealed, for round {record.round} of the beacon."
        return [Told(seq, record.side, "notice", Item(words))]
    if isinstance(record, AnchorRecord):
        return [Told(seq, "", "anchor", Item(anchor_in_words(record)))]
    if isinstance(record, ModerationRecord):
        result = (
            "" if record.no_result else f", with {f'a win for {record.side}' if record.side else 'a draw'}"
        )
        return [Told(seq, "", "end", Item(f"The host closes the table{result}:", quote=record.reason))]
    return []


def _lines_told(seq: int, record: SheetRecord | MessageRecord, number: int) -> Iterator[Told]:
    lines, side = stored_lines(record.orders, record.revision), record.side
    sheet = record if isinstance(record, SheetRecord) else None
    dice, results = iter(sheet.rolls if sheet else ()), list(sheet.results if sheet else ())
    on_tables = sum(isinstance(line, RollLine) and bool(line.table) for line in lines)
    looked_up, drawn, salt = iter(results[:on_tables]), results[on_tables:], sheet.salt if sheet else None
    for line in lines:
        if isinstance(line, RollLine):
            throws = line.dice.roll(lambda _: next(dice, 1))
            roll = TableRoll(
                number, seq, side, line, throws, next(looked_up, "") if line.table else None, salt
            )
            number, salt = number + 1, None
            yield Told(seq, side, "roll", _roll_item(roll), roll)
        elif isinstance(line, CountLine) and line.verb == "draw":
            cards, drawn = tuple(drawn[: line.count]), drawn[line.count :]
            words = f"{side} draws {written_cards(cards)} from {line.deck}"
            yield Told(seq, side, "draw", _with_purpose(words, line.purpose), cards=cards)
        else:
            verb, item = _in_words(side or "The host", line)
            yield Told(seq, side, verb, item, cards=line.cards if isinstance(line, CardsLine) else ())


def _roll_item(roll: TableRoll) -> Item:
    line = roll.line
    details = [
        f"{throw.dice}: {throw.working}" + f" = {throw.outcome}" * (throw.working != throw.outcome)
        for throw in roll.throws
    ]
    if len(details) > 1 and all(throw.outcome.split()[0] == str(throw.total) for throw in roll.throws):
        details.append(f"In all: {roll.total}")
    details += [f'Result: "{roll.result}"'] * bool(line.table)
    details.append(f"This is entry {roll.seq} of the transcript.")
    where = f' on {line.table}, column "{line.column}",' if line.column else f" on {line.table}"
    return Item(
        f"#{roll.number}: {roll.side} rolls {line.dice}{where * bool(line.table)} for", details, line.purpose
    )


def _in_words(who: str, line: TableLine) -> tuple[str, Item]:
    """Return the verb and the words of any line but a roll or a draw."""
    match line:
        case CountLine(verb, count, deck, purpose):
            words = f"{who} {verb}s {counted(count, 'hidden card')} {preposition(verb)} {deck}"
            return verb, _with_purpose(words, purpose)
        case CardsLine("deck", cards, deck):
            words = f"{who} makes the deck {deck}, of {counted(len(cards), 'card')}:"
            return "deck", Item(words, quote=written_cards(cards))
        case CardsLine(verb, cards, deck, purpose):
            words = f"{who} {_DOES[verb]} {written_cards(cards)} {preposition(verb)} {deck}"
            return verb, _with_purpose(words, purpose)
        case ShuffleLine(deck):
            return "shuffle", Item(f"{who} shuffles {deck}. All its cards go back, except those in hands.")
        case WordsLine("salt", words):
            return "salt", Item(f"{who} gives a salt:", quote=words)
        case WordsLine(_, words):
            return "say", Item(f"{who} says:", quote=words)
        case FacesLine(name, faces):
            return "faces", Item(f"{who} makes the die {name}, with the faces:", quote=", ".join(faces))
    assert isinstance(line, ResultTableLine)
    return "table", Item(f"{who} adds the result table {line.table.name}:", line.table.lines())


def _with_purpose(words: str, purpose: str) -> Item:
    return Item(f"{words} for" if purpose else f"{words}.", quote=purpose)


def _opened(seq: int, records: Sequence[Record], opening: OpeningRecord) -> Iterator[Told]:
    """Yield each hand that the table's last entry opens."""
    openings = [*opening.opened, *(one for record in records for one in getattr(record, "unsealed", ()))]
    state, known = TableState(), {sealed.place: sealed.value for sealed in openings}
    for at, record in enumerate(records):
        if isinstance(record, SheetRecord | MessageRecord):
            lines = stored_lines(record.orders, record.revision)
            state.play(record.side, lines, RecordedDealer(at, record, known))
    for deck in state.decks.values():
        for side in deck.summary().hands:
            words = f"At the end, {side} holds {written_cards(hand := deck.hand(side))} from {deck.name}."
            yield Told(seq, side, "opening", Item(words), cards=tuple(hand))
