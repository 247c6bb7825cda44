"""All that a dice table's page shows a player. `types/dice.js` mirrors it.

Only `hand` and the rows' `secrets` are not public, and both are the side's own.
"""

from msgspec import Struct
from msgspec.structs import replace

from pbem.judge.dice_table.cards.card_lists import written_cards
from pbem.judge.dice_table.cards.decks import Deck
from pbem.judge.dice_table.lines import FACE_DOWN
from pbem.judge.dice_table.log import log_of
from pbem.judge.dice_table.log_rows import first_row, log_row
from pbem.judge.dice_table.results.result_tables import ResultTable
from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.table import state_of
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.report.pages.dice_log import LogRow
from pbem.report.sections.proof import dice_in_words
from pbem.store.database import Database
from pbem.trust.beacon import due_at
from pbem.trust.keys import fingerprint


class SeenDeck(Struct):
    """A deck. Each card is its name, and its spelling in a line."""

    name: str
    words: str  # where its cards are, apart from those that are face up
    left: int
    face_up: list[tuple[str, str]]
    hand: list[tuple[str, str]]


class SeenResultTable(Struct):
    """A result table, as a grid."""

    name: str
    dice: str
    columns: tuple[str, ...]
    rows: list[list[str]]  # each row's totals, and then its results


class DiceSeat(Struct, kw_only=True):
    """A dice table as one side finds it, with what has happened since the page last looked."""

    game: str
    side: str
    sides: list[str]
    head: str
    entries: int
    key: str
    dice: list[str]  # where they come from
    over: bool
    halt: str | None
    waiting: tuple[str, int] | None  # whose lines wait for the beacon, and until when
    wants_salt: bool
    decks: list[SeenDeck]
    result_tables: list[SeenResultTable]
    named_dice: dict[str, tuple[str, ...]]
    log: list[LogRow]


def dice_seat_of(db: Database, game: Game, side: str, since: int) -> DiceSeat:
    """Return the side's seat, with the log of the entries from `since` on."""
    state, end, notice = state_of(db, game), len(game.entries), game.notice
    rows = [log_row(told) for told in log_of([entry.record for entry in game.entries], since)]
    return DiceSeat(
        game=game.name,
        side=side,
        sides=list(game.players),
        head=game.head,
        entries=end,
        key=fingerprint(game.key),
        dice=dice_in_words(brief(game, None, range(end - 1, end))),
        over=bool(game.state.result),
        halt=game.halt,
        waiting=(notice.side, due_at(notice.round)) if notice and not game.unconfirmed else None,
        wants_salt=not game.has_sheet_from(side),
        decks=[_seen_deck(deck, side) for deck in state.decks.values()],
        result_tables=list(map(_seen_table, state.result_tables.values())),
        named_dice=state.named_dice,
        log=[first_row(game.players)] * (not since) + _with_secrets(rows, state, side),
    )


def _with_secrets(rows: list[LogRow], state: TableState, side: str) -> list[LogRow]:
    """Tell the side which cards it took or put away, at the last such row of each entry."""
    own = {row.seq: row for row in rows if row.side == side and row.verb in ("take", *FACE_DOWN)}
    for seq, row in own.items():
        row.secrets = state.hidden_in(side, range(seq, seq + 1))
    return rows


def _seen_deck(deck: Deck, side: str) -> SeenDeck:
    def spelled(cards: list[str]) -> list[tuple[str, str]]:
        return [(card, written_cards([card])) for card in cards]

    summary = deck.summary()
    words = replace(summary, face_up=[]).words.removeprefix(f"{deck.name}: ")
    return SeenDeck(deck.name, words, summary.left, spelled(summary.face_up), spelled(deck.hand(side)))


def _seen_table(table: ResultTable) -> SeenResultTable:
    rows = [[str(row.totals), *row.results] for row in table.rows]
    return SeenResultTable(table.name, str(table.dice), table.columns, rows)
