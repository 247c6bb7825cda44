"""Playing a side's lines at a dice table: all are checked with no dice, and then all are signed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from pbem.errors import InputError
from pbem.judge.dice_table.cards.dealer import Dealer, face_down_value
from pbem.judge.dice_table.dice.notation import REVISION
from pbem.judge.dice_table.lines import (
    FACE_DOWN,
    CardsLine,
    ResultTableLine,
    TableLine,
    is_salt,
    orders_of,
    salt_in,
    stored_lines,
    takes_link,
)
from pbem.judge.dice_table.records import HOST, lines_record
from pbem.judge.dice_table.results.result_tables import ResultTable
from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.table import state_of
from pbem.judge.dice_table.typed_lines import LONGEST_LINE, TypedLine, read_line
from pbem.judge.games.game import Game
from pbem.judge.play import beacon_notices
from pbem.judge.play.resolve import sheet_dice
from pbem.judge.play.size_limits import is_full
from pbem.orders.clean import visible
from pbem.orders.model import Problem
from pbem.orders.reply_codes import HIDDEN
from pbem.players import secrets_of
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.trust.chain import LINKS
from pbem.trust.records import SheetRecord

MOST_LINES = 20  # in one mail or sheet

_NOTHING = "This asks for no roll and no card, outside what it quotes."


class LinesRefused(InputError):
    """A table has refused some lines, and played none of them. Only their sender may see the problems."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems[:MOST_LINES]

    def as_json(self) -> dict[str, Any]:
        return {"accepted": False, "problems": list(map(asdict, self.problems)), "cards": []}

    @property
    def sentences(self) -> list[str]:
        """The refusal in paragraphs, of which none would read as an order if it came back in a reply."""
        faults = (f'In "{one.text}": {one.message}' if one.text else one.message for one in self.problems)
        return ["Nothing was rolled or played.", *faults]


def refusal(message: str) -> LinesRefused:
    """Return the refusal of a whole mail or sheet."""
    return LinesRefused(Problem(None, message, "illegal"))


def play_lines(
    db: Database,
    game: Game,
    side: str | None,
    typed: Sequence[TypedLine],
    now: float,
    tables: Sequence[ResultTable] = (),
    at_table: bool = False,
) -> range:
    """Add the result tables, play all the lines or none, queue the mail, and return the new entries.

    This runs inside the caller's writing transaction. With no `side`, it is the host who adds the tables.
    At a table with beacon dice, the last entry may be a notice.
    """
    _require_table(game)
    side = HOST if side is None else seat_named(game, side)
    entries = _in_entries(checked_lines(db, game, side, typed, tables), bool(game.notice_time))
    state, ledger = state_of(db, game), Ledger(db, game.id, game.name)
    for lines in entries:
        if game.notice_time and takes_link(lines[0]):
            beacon_notices.announce(db, ledger, game, side, orders_of(lines), now)
            return range(ledger.first, len(game.entries))
        _sign(ledger, game, state, side, lines)
    if side != HOST:
        ledger.replace_code(side, "table" if at_table else "played")
    ledger.queue_reports({})
    game.refresh(db)
    return range(ledger.first, len(game.entries))


def play_announced(db: Database, game: Game, signature: str) -> None:
    """Play the lines that are waiting, given the beacon's signature of their round."""
    assert game.notice
    ledger = Ledger(db, game.id, game.name)
    side, lines = game.notice.side, stored_lines(ledger.committed(len(game.entries) - 1)["orders"], REVISION)
    _sign(ledger, game, state_of(db, game), side, lines, signature)
    beacon_notices.report_played(ledger, game, side)


def seat_named(game: Game, typed: str) -> str:
    """Return the side of a dice table that was typed. Raises `InputError` if there is none."""
    _require_table(game)
    return game.side_named(typed)


def _require_table(game: Game) -> None:
    if not game.is_dice_table:
        raise InputError(f"{game.name} is not a dice table: its dice are rolled by its orders.")


def checked_lines(
    db: Database, game: Game, side: str, typed: Sequence[TypedLine], tables: Sequence[ResultTable] = ()
) -> list[TableLine]:
    """Return the typed lines, or raise `LinesRefused`. No die is seen, so a refusal tells of none."""
    if why := _objection(game, len(typed) + len(tables)):
        raise refusal(why)
    codes, state, dealer = secrets_of(game.players.values()), state_of(db, game), Dealer(len(game.entries))
    lines: list[TableLine] = []
    problems: list[Problem] = []
    asked: list[TypedLine | ResultTable] = [*tables, *typed]
    for one in asked:
        number, text = (one.number, one.text) if isinstance(one, TypedLine) else (None, "")
        text = codes.sub(HIDDEN, visible(text[: 2 * LONGEST_LINE]))
        try:
            if isinstance(one, TypedLine):
                line = read_line(text, state, one.purpose and codes.sub(HIDDEN, visible(one.purpose)))
            elif codes.search(str(line := ResultTableLine(one))):
                raise InputError(f"The result table {one.name} holds a reply code or a link. Take that out.")
            _check_place(game, side, line, lines)
            state.play(side, [line], dealer)
            lines.append(line)
        except InputError as error:
            problems.append(Problem(number, str(error), "illegal", text=text[:200]))
    if problems:
        raise LinesRefused(*problems)
    return lines


def _objection(game: Game, lines: int) -> str | None:
    if game.state.result:
        return f"{game.name} is closed, and takes nothing more."
    if is_full(game) or sum(1 for _ in game.sheets()) + min(lines, MOST_LINES) > LINKS:
        return f"The transcript of {game.name} is as long as one may be. Start a new table."
    if lines > MOST_LINES:
        return f"One mail or sheet can have at most {MOST_LINES} rolls and other lines."
    return game.halt or (None if lines else _NOTHING)


def _check_place(game: Game, side: str, line: TableLine, above: list[TableLine]) -> None:
    """Raise `InputError` if the line may not come below those `above`, or could not be read once stored."""
    if is_salt(line) and any(map(is_salt, above)):
        raise InputError("Give only one salt.")
    if is_salt(line) and game.has_sheet_from(side):
        raise InputError(
            f"A salt counts only with a first roll or draw, and {side} has made that. Leave it out."
        )
    is_face_down = isinstance(line, CardsLine) and line.verb in FACE_DOWN
    if game.notice_time and is_face_down and any(takes_link(one) and not is_salt(one) for one in above):
        raise InputError(
            "With beacon dice, a card that goes face down is fixed before the wait. Move this line above the "
            "first roll, draw or take."
        )
    if stored_lines(str(line), REVISION) != [line] and not is_face_down:
        raise InputError("This line would read differently once stored. Write it more plainly.")


def _in_entries(lines: list[TableLine], with_beacon: bool) -> list[list[TableLine]]:
    """Give each line its own entry, but for a salt. All that needs the beacon waits for a single round."""
    salt, rest = [line for line in lines if is_salt(line)], [line for line in lines if not is_salt(line)]
    first = next((at for at, line in enumerate(rest) if takes_link(line)), len(rest))
    after = len(rest) if with_beacon else first + 1
    entries = [
        *([line] for line in rest[:first]),
        salt + rest[first:after],
        *([line] for line in rest[after:]),
    ]
    return [entry for entry in entries if entry]


def _sign(
    ledger: Ledger,
    game: Game,
    state: TableState,
    side: str,
    lines: list[TableLine],
    beacon: str | None = None,
) -> None:
    """Roll and deal for the lines of one entry, and append it."""
    link, dice = sheet_dice(ledger, game, salt_in(lines), beacon) if takes_link(lines[0]) else (None, None)
    state.play(side, lines, dealer := Dealer(len(game.entries), dice))
    shown = [sealed for place, _ in dealer.shown for sealed in ledger.open_seal(place)]
    record = replace(
        lines_record(side, lines, dealer, link),
        unsealed=(*(ledger.open_newest() if game.notice else ()), *shown),
        seals={seal: ledger.commit({"card": card}, seal) for seal, card in dealer.taken.items()},
        commitment=ledger.commit(face_down_value(dealer.put_down)) if dealer.put_down else None,
    )
    if game.notice and isinstance(record, SheetRecord):
        record = replace(record, round=game.notice.round, beacon=beacon)
    ledger.append(record)
    game.refresh(ledger.db)
