"""Sheets in a game with beacon dice: each is announced with a future round, and played once that is out."""

import time
from textwrap import fill

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.play.resolve import resolve
from pbem.orders.stored import read_stored
from pbem.store import outbox
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.store.notices import add_notice, take_notice
from pbem.store.outbox import Note, Remarks
from pbem.text import listed
from pbem.times import read_duration
from pbem.trust import beacon
from pbem.trust.keys import fingerprint
from pbem.trust.records import NoticeRecord

_SOURCES = ("referee", "beacon")
_NOTICE = "5m"


def read_notice_time(dice: str | None, notice: str | None) -> int | None:
    """Read the source of dice and the time of notice that a host typed.

    Returns the seconds between a notice and its round, or None for the referee's dice.
    """
    if (dice := (dice or "referee").strip().lower()) not in _SOURCES:
        peers = " For a game with no referee, see `pbem peer --help`." * dice.startswith("peer")
        raise InputError(f"`{dice}` is not a source of dice here. Choose {listed(_SOURCES, 'or')}.{peers}")
    if dice == "referee" and notice is not None:
        raise InputError("A time of notice is only for a game with beacon dice.")
    return read_duration(notice or _NOTICE, "time of notice") if dice == "beacon" else None


def announce(
    db: Database,
    ledger: Ledger,
    game: Game,
    side: str,
    orders: str,
    now: float,
    remarks: Remarks | None = None,
    because: str = "",
) -> None:
    """Commit to a sheet's stored `orders` in a notice, and tell everyone. Nothing else can happen meanwhile.

    `remarks` are kept for the sender's report. `because` is a paragraph to put before the notice.
    """
    assert game.notice_time
    earlier = [entry.record.round for entry in game.entries if isinstance(entry.record, NoticeRecord)]
    at = max([round(now), *map(beacon.due_at, earlier[-1:])])  # even if this machine's clock is put back
    commitment = ledger.commit({"orders": orders})
    notice = NoticeRecord(side, commitment, at, beacon.first_round_from(at + game.notice_time))
    ledger.append(notice)
    ledger.replace_code(side, "played")
    ledger.halt(now)
    add_notice(db, game.id, beacon.due_at(notice.round), ledger.first, remarks)
    game.refresh(db)
    text = f"{because}\n\n{notice_in_words(game)}".lstrip()
    for reader in ledger.readers():
        outbox.queue_note(db, reader, f"dice notice for {side}", Note(text, game.state.turn), now)


def play_announced(db: Database, game: Game, signature: str) -> None:
    """Play the sheet that is waiting, given the beacon's signature of its round."""
    assert game.notice
    side, ledger = game.notice.side, Ledger(db, game.id, game.name)
    sheet = read_stored(ledger.committed(len(game.entries) - 1)["orders"])
    resolve(ledger, game, side, sheet, game.act_rules.stand_in, signature)
    report_played(ledger, game, side)


def report_played(ledger: Ledger, game: Game, side: str) -> None:
    """Queue the reports that have waited for a side's announced sheet, which has just been appended."""
    ledger.first, remarks = take_notice(ledger.db, game.id)
    ledger.queue_reports({side: remarks} if remarks else {})
    game.refresh(ledger.db)


def notice_in_words(game: Game) -> str:
    """Return the text that announces the waiting sheet, its round and its commitment."""
    notice = game.notice
    assert notice
    when = time.strftime("%a %d %b %Y, %H:%M:%S UTC", time.gmtime(beacon.due_at(notice.round)))
    paragraphs = (
        f"The sheet from {notice.side} in {game.name} is accepted and sealed. Its dice will draw on round "
        f"{notice.round} of the drand beacon, which nobody can know before {when}. The reports follow then; "
        "there is nothing to send meanwhile.",
        "Keep this notice. If it reached you before that time, the host cannot have seen the dice before the "
        "orders were fixed.",
    )
    proof = (
        f"The commitment to the sheet:\n  {notice.commitment}",
        f"The fingerprint of the referee's key:\n  {fingerprint(game.key)}",
        f"The head of the transcript, which pbem verify can check:\n  {game.head}",
    )
    return "\n\n".join([*(fill(text, 72, break_on_hyphens=False) for text in paragraphs), *proof])
