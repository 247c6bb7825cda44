"""Checking the transcript of a game that has a referee."""

import msgspec

from pbem.judge.verify.not_proved import not_proved
from pbem.judge.verify.readjudicate import Readjudication
from pbem.judge.verify.results import Failure, Verification
from pbem.trust.audit import Audit
from pbem.trust.dice import SeededDice
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    SheetRecord,
    UndoRecord,
)


def verify_entries(
    entries: list[Entry], damage: Failure | None, key: str, head: str, least: int = 1
) -> tuple[Verification, Readjudication | None]:
    """Verify a refereed game, and return the result with the replay as far as it got.

    `damage` is the failure that stopped the reading of the file, if any. `least` is the lowest revision of
    the rules that the game may name.
    """
    # Two passes, because the last entry opens the secret that earlier rulings may rest on.
    audit = Audit(key)
    admitted, broken = _audit(audit, entries)
    replay, false = _replay(admitted, audit, least)
    failure = false or broken or damage
    good = failure.entry if failure else len(admitted)
    failure = failure or missing_head(audit.hashes, head)
    if not failure and replay and replay.blind and replay.state.result:
        failure = Failure(good, "commitment", "The game is over, but the opening of its secrets is missing.")
    rolls = [record.rolls for record, _ in admitted[:good] if isinstance(record, SheetRecord)]
    found = Verification(
        ok=not failure,
        failure=failure,
        closed=tuple(replay.closed if replay else ()),
        not_proved=tuple(not_proved(audit, replay, key, head)) if replay and not failure else (),
        game=replay.game if replay else None,
        key=audit.key if good else None,
        head=audit.hashes[good - 1] if good else None,
        entries=good,
        sheets=len(rolls),
        dice=sum(map(len, rolls)),
        result=replay.state.result if replay and not failure else None,
        revisions=replay.revisions.before(good) if replay else (),
    )
    return found, replay


def missing_head(hashes: list[str], head: str) -> Failure | None:
    """Return a failure if a head was given and none of the entries' hashes begins with it."""
    if not head or any(hash.startswith(head) for hash in hashes):
        return None
    reason = (
        f"The head that you gave is none of entries 0 to {len(hashes) - 1}. "
        "This history was cut short, or it is not the one that you were sent."
    )
    return Failure(len(hashes), "head", reason)


def _audit(audit: Audit, entries: list[Entry]) -> tuple[list[tuple[Record, str]], Failure | None]:
    """Check signatures, order and dice. Return each record that passes with its seed, and any failure."""
    admitted: list[tuple[Record, str]] = []
    for seq, entry in enumerate(entries):
        try:
            admitted.append((audit.admit(entry), audit.seed))
        except Fault as fault:
            return admitted, Failure(seq, fault.test, fault.reason)
    return admitted, None


def _replay(
    admitted: list[tuple[Record, str]], audit: Audit, least: int
) -> tuple[Readjudication | None, Failure | None]:
    """Check the rulings of the audited records. Return the replay, and the first failure if there is one."""
    replay = None
    for seq, (record, seed) in enumerate(admitted):
        dice = SeededDice(seed, audit.secret)
        try:
            if isinstance(record, GameRecord):
                replay = Readjudication(record, dice, audit.commitments.opened if audit.opened else {}, least)
            elif replay and isinstance(record, NoticeRecord | AnchorRecord):
                replay.note(seq, record)
            elif replay and isinstance(record, UndoRecord | ModerationRecord):
                replay.moderate(seq, record)
            elif replay and isinstance(record, SheetRecord | MessageRecord | ActRecord):
                replay.play(seq, record, dice)
            elif replay and not replay.state.result:
                raise Fault("commitment", "It opens the game's secret before the game is over.")
        except Fault as fault:
            return replay, Failure(seq, fault.test, fault.reason)
        except msgspec.ValidationError as error:
            reason = f"It holds what this version of pbem does not know: {quoted(str(error))}."
            return replay, Failure(seq, "form", reason)
        except Exception as error:  # A referee can sign anything, so an entry that crashes the rules fails.
            return replay, Failure(seq, "ruling", f"The rules cannot play it: {quoted(repr(error))}.")
    return replay, None
