"""Bringing a restored game back into play: its head is confirmed, then it gets a fresh chain and new codes.

Each function runs inside the caller's writing transaction, and leaves the game refreshed.
"""

from collections.abc import Iterable, Sequence

from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.games.peer_seats import own_side
from pbem.judge.peers import entries as peer_entries
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.owed_acts import give_owed_act
from pbem.judge.play.resolve import advance_series, finish
from pbem.store import clocks, outbox
from pbem.store.database import Database
from pbem.store.holds import confirm_sides, hold_side, lift_hold
from pbem.store.ledger import Ledger
from pbem.store.notices import drop_notice
from pbem.store.outbox import Note
from pbem.text import fill
from pbem.times import DAY
from pbem.trust.audit import Audit
from pbem.trust.chain import new_chain
from pbem.trust.keys import typed_hex
from pbem.trust.peer_audit import PeerAudit
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    Confirmation,
    ModerationRecord,
    OpeningRecord,
    Ruled,
    SheetRecord,
)
from pbem.trust.transcript import read_transcript

_ASKING = (
    "The judge was restored from a backup, and may have lost the newest turns of {game}. It holds the game "
    "until every side has confirmed where it stands.",
    "Find the head at the foot of the newest report or notice that you have: a line of 64 letters and "
    'digits. Reply to this mail with the word "confirm", and that head after it.',
    "The game then goes on with fresh dice, so that none which you have seen can come again.",
)


class UnknownHead(NotAllowed):
    """A player's head is not in the restored game: it is mistyped, or newer than the backup."""


def hold(db: Database, game: Game, now: float) -> None:
    """Stop a restored game, and ask each player to confirm its head.

    Reply codes are replaced and unsent mail is dropped, since both may belong to turns that the backup lacks.
    """
    ledger = Ledger(db, game.id, game.name)
    outbox.give_up_unsent(db, game.id)
    ledger.halt(now)
    own = own_side(game) if game.is_peer_game else None  # only the opponent knows what was sent since
    for side, player in game.players.items():
        ledger.replace_code(side, "restored")
        hold_side(db, game.id, side, "computer" if player.kind == "bot" else "host" if side == own else None)
    game.refresh(db)
    text = "\n\n".join(fill(each.format(game=game.name)) for each in _ASKING)
    for reader in ledger.readers():
        if reader.side:
            note = Note(text, game.state.turn, game.players[reader.side].code, takes_orders=False)
            outbox.queue_note(db, reader, "please confirm the head", note, now)
    release(db, game, now)


def confirm(db: Database, game: Game, sides: Iterable[str], head: str, how: Confirmation, now: float) -> None:
    """Confirm a held game for these sides, given the head from the newest report that they have.

    The head may be that of any entry, since some entries are not reported. Raises `UnknownHead` if it is the
    head of none.
    """
    _require_held(game)
    digits = typed_hex(head, "head")
    if not any(entry.signed.hash.startswith(digits) for entry in game.entries):
        raise UnknownHead(
            f"That head is not in {game.name} as it was restored. Unless it is mistyped, the game went on "
            "after the backup, and the host needs a newer transcript."
        )
    _settle(db, game, sides, how, now)


def rewind(db: Database, game: Game, now: float) -> None:
    """Resume a held game from the backup, giving up any later turns. The entry says that nobody confirmed."""
    _require_held(game)
    _settle(db, game, game.unconfirmed, "nobody", now)


def adopt(db: Database, game: Game, transcript: bytes, now: float) -> None:
    """Resume a held game from a newer transcript, by storing the entries that the backup lacks.

    Raises `NotAllowed` if the transcript fails to verify, or commits to secrets that only the lost home knew.
    """
    from pbem.judge.verify.transcript import verify

    _require_held(game)
    found = verify(transcript, game.key, game.head)
    if fault := found.failure:
        raise NotAllowed(
            f"That is not a newer transcript of {game.name}. Entry {fault.entry}: {fault.reason}"
        )
    audit, entries, known = (
        PeerAudit() if game.is_peer_game else Audit(),
        list(read_transcript(transcript)),
        len(game.entries),
    )
    newer = [audit.admit(entry) for entry in entries][known:]
    if lost := [seq for seq, _ in audit.commitments.closed if seq >= known]:
        raise NotAllowed(
            f"Entry {lost[0]} of that transcript commits to orders or secrets that only the lost home knew, "
            "so the game cannot go on from it."
        )
    ledger = Ledger(db, game.id, game.name)
    for entry, record in zip(entries[known:], newer, strict=True):
        ledger.keep(entry)
        opened = record.opened if isinstance(record, OpeningRecord) else ()
        for sealed in record.unsealed if isinstance(record, Ruled) else opened:
            ledger.keep_sealed(sealed, opened=True)
    if newer:
        drop_notice(db, game.id)
    game.refresh(db)
    _give_back_time(db, game, newer)
    _settle(db, game, game.unconfirmed, "transcript", now)


def _give_back_time(db: Database, game: Game, newer: Sequence[object]) -> None:
    """Grant again the vacations and extensions that the backup lacks, unless the side has played since."""
    granted: list[tuple[str, int, int]] = []
    for record in newer:
        if isinstance(record, ActRecord) and record.days:
            granted.append((record.side, record.days * DAY, record.at))
        elif isinstance(record, ModerationRecord) and record.seconds:
            sides = [record.side] if record.side else game.state.awaiting
            granted += [(side, record.seconds, record.at) for side in sides]
        elif isinstance(record, SheetRecord):
            granted = [grant for grant in granted if grant[0] != record.side]
    for side, seconds, at in granted:
        clocks.add_time(db, game.id, side, seconds, at)


def release(db: Database, game: Game, now: float) -> None:
    """End a game's hold, if every side has confirmed.

    A sheet that waits for the beacon must be played first, since its dice are already fixed.
    """
    if not game.holds or game.unconfirmed or game.notice:
        return
    lift_hold(db, game.id)
    if game.is_peer_game:  # no fresh chain: its dice need both players, so they cannot be rolled again
        game.refresh(db)
        peer_entries.answer(db, game)
        peer_entries.settle(db, game)
        return
    ledger = Ledger(db, game.id, game.name)
    if not game.state.result:
        ledger.keep_chain(chain := new_chain())
        confirmed = {side: how for side, how in game.holds.items() if how}
        ledger.append(AnchorRecord(chain.anchor, round(now), confirmed))
        for side in game.players:
            ledger.replace_code(side, "restored")
    if isinstance(game.entries[-1].record, OpeningRecord):
        ledger.settle(game.state, None)
        advance_series(ledger, game.state)
    else:
        finish(ledger, game.state)
    if game.moderation.paused:
        ledger.halt(now)
    game.refresh(db)
    for reader in ledger.readers():
        first = briefings.latest(game, reader.side or None).start
        outbox.queue_report(db, reader, first, heading="restored")
    give_owed_act(db, game, now)


def _require_held(game: Game) -> None:
    if not game.unconfirmed:
        raise NotAllowed(f"{game.name} is not held after a restore, so there is nothing to confirm.")


def _settle(db: Database, game: Game, sides: Iterable[str], how: Confirmation, now: float) -> None:
    confirm_sides(db, game.id, sides, how)
    game.refresh(db)
    release(db, game, now)
