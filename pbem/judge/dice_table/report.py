"""A dice table's report, in words and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.judge.dice_table.cards.card_lists import written_cards
from pbem.judge.dice_table.log import Told, count_rolls, log_of, rolls_in
from pbem.judge.dice_table.proof import proof_sections
from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.table import state_of
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, Section
from pbem.report.sections.proof import about_the_dice, dice_warnings
from pbem.store.database import Database
from pbem.text import counted, listed
from pbem.trust.roll_proof import MOST_PROVED

LOG_TITLES = _ONLY_ROLLS, _HAPPENED = "Rolls", "What happened"
TITLES_BELOW_LOG = _HAND, _DECKS, _HOW, _DICE = "Your hand", "The decks now", "To ask for a roll", "The dice"
"""`pbem verify` finds a report's log between these titles."""

_ROLLS = (
    '"roll 2d6+1 for the attack on Minsk"',
    '"say" and then a message, which everyone gets',
)
_CARDS = (
    '"draw 2 from {deck}" (face up), or "take 2 from {deck}" (into your hidden hand)',
    '"show" and a card of yours plays it face up; "discard" and "return" are face down',
    '"shuffle {deck}" puts back all that is not in a hand',
)
_NO_DECK = '"deck events 1-110", or "deck cup 4 x German, End of turn", for cards or chits'


def entries_of_roll(game: Game, number: int) -> range:
    """Return the one entry that holds the table's roll with this number."""
    rolls = rolls_in([entry.record for entry in game.entries])
    if not 1 <= number <= len(rolls):
        raise InputError(f"{game.name} has no roll {number}. It has {counted(len(rolls), 'roll')}.")
    return range(rolls[number - 1].seq, rolls[number - 1].seq + 1)


def told_of(game: Game, entries: range) -> list[Told]:
    """Return the part of a stored table's log that these entries hold."""
    return log_of([entry.record for entry in game.entries[: entries.stop]], entries.start)


def headline(log: Sequence[Told]) -> str:
    """Sum up a part of the log in a few words, for a mail's subject. It quotes no purpose and no card."""
    rolls = [told.roll for told in log if told.roll]
    if any(told.verb == "end" for told in log):
        return "the table is closed"
    if len(rolls) > 1:
        return f"rolls {rolls[0].number} to {rolls[-1].number}"
    for roll in rolls:
        outcome = ", ".join(throw.outcome for throw in roll.throws)
        dice = "its dice" if "{" in str(roll.line.dice) else roll.line.dice
        return f"{roll.side} gets {outcome} on {dice} (roll {roll.number})"
    if not (sides := dict.fromkeys(told.side for told in log if told.side)):
        return "a dice table"
    return f"{'a message' if all(told.verb == 'say' for told in log) else 'news'} from {listed(sides)}"


def table_document(
    db: Database,
    game: Game,
    entries: range,
    side: str | None = None,
    code: str | None = None,
    link: str | None = None,
    most_proved: int = MOST_PROVED,
) -> Document:
    """Return the report of these entries. With `side` it has that side's hand, and is for that side alone.

    Give the reply `code` and the seat's `link` only for mail to the side's own address.
    """
    log, state, end = told_of(game, entries), state_of(db, game), len(game.entries)
    briefing = brief(game, None, range(end - 1, end))
    has_rolled = game.has_sheet_from(side)
    decks: list[Block] = [Item(deck.summary().words) for deck in state.decks.values()]
    sections = [
        Section(_ONLY_ROLLS if all(told.roll for told in log) else _HAPPENED, list(log_blocks(log))),
        Section(f"{_HAND}, which nobody else is sent", list(_hand(state, side, entries)) if side else []),
        Section(_DECKS, decks),
        _how(game, state, side, code, has_rolled),
        Section(_DICE, [] if has_rolled else about_the_dice(briefing)),
        *proof_sections(game, entries, most_proved),
    ]
    made = count_rolls(entry.record for entry in game.entries)
    so_far = f"{counted(made, 'roll')} so far." if made or state.decks else "Nobody has rolled yet."
    return Document(
        title=f"{game.name}: a dice table for {listed(game.players)}",
        headline="The table is closed." if game.state.result else so_far,
        link=link or "",
        lead=[
            *dice_warnings(replace(briefing, has_played=has_rolled)),
            *[Paragraph(game.halt or "")] * bool(game.halt),
        ],
        sections=[section for section in sections if section.blocks],
    )


def table_json(db: Database, game: Game, entries: range, side: str | None = None) -> dict[str, Any]:
    """Return the facts of these entries and the table's present state. With `side` they have its hand."""
    log, state = told_of(game, entries), state_of(db, game)
    opened = {name: state.hand(name) for name in game.players} if game.state.result else None
    return {
        "game": game.name,
        "sides": list(game.players),
        "rolls": [told.roll.as_json() for told in log if told.roll],
        "log": [told.as_json() for told in log],
        "decks": {name: msgspec.to_builtins(deck.summary()) for name, deck in state.decks.items()},
        "result_tables": list(state.result_tables),
        "hand": state.hand(side) if side else {},
        "closed": bool(game.state.result),
        **({"hands": opened} if opened else {}),
        "dice_source": game.dice_source,
        "host_plays": game.host_plays,
        "head": game.head,
    }


def played_json(db: Database, game: Game, entries: range, side: str) -> dict[str, Any]:
    """Return the answer to a side whose lines were accepted, and became these entries."""
    answer = {"accepted": True, "problems": [], "cards": state_of(db, game).dealt_in(entries)}
    return answer | table_json(db, game, entries, side) | waiting_json(game)


def waiting_json(game: Game) -> dict[str, int]:
    return {"waits_for_round": game.notice.round} if game.notice else {}


def log_blocks(log: list[Told]) -> Iterator[Block]:
    """Yield a log as a report sets it out."""
    for told in log:
        if told.verb != "salt" and (told.verb != "notice" or told is log[-1]):
            yield told.item
    if any("(" in throw.working for told in log if told.roll for throw in told.roll.throws):
        yield Paragraph("A die in brackets was not kept.")
    for told in log:
        if told.verb == "salt":
            yield Paragraph(f"The salt from {told.side}, exactly as hashed, is between the quotes:")
            yield CodeBlock([f'"{told.item.quote}"'], exact=True)


def _hand(state: TableState, side: str, entries: range) -> Iterator[Block]:
    if news := state.hidden_in(side, entries):
        yield from map(Item, news)
    held = {deck: cards for deck, cards in state.hand(side).items() if cards}
    for deck, cards in held.items():
        yield Item(f"You hold {counted(len(cards), 'card')} of {deck}:", quote=written_cards(cards))
    if news and not held:
        yield Item("You hold no card.")


def _how(game: Game, state: TableState, side: str | None, code: str | None, has_rolled: bool) -> Section:
    """Return the section that tells a player what to write; it is empty without a reply code.

    No line of it may read as a request, since a reply can carry this text back unquoted.
    """
    if not code or game.state.result:
        return Section("")
    examples = [*_ROLLS]
    for name, table in list(state.result_tables.items())[:1]:
        examples.append(f'"roll {" ".join([name, *table.columns[:1]])} for Sedan" looks the result up')
    if deck := next(iter(state.decks), None):
        examples += [line.format(deck=deck) for line in _CARDS]
    elif not has_rolled:
        examples.append(_NO_DECK)
    blocks: list[Block] = [
        Paragraph(f"You are {side}. Reply to your newest mail from this table, with lines like these:"),
        *map(Item, examples),
    ]
    if not has_rolled and not game.notice_time:
        why = "With your first roll or draw only, add words of your own, so that nobody can pick the dice:"
        blocks += [Paragraph(why), Item('"salt any words you like"')]
    blocks += [
        Paragraph("Leave out the quotes. If you write a new mail instead, begin it with this line:"),
        CodeBlock([f"orders {game.name} code {code}"], exact=True),
    ]
    return Section(_HOW, blocks)
