"""`verify` for the transcripts in which no referee rules: a peer game's, and a dice table's."""

from pbem.judge.verify.dice_table import TableHistory
from pbem.judge.verify.not_proved import head_gaps
from pbem.judge.verify.peer_game import PeerHistory
from pbem.judge.verify.refereed import missing_head
from pbem.judge.verify.results import Failure, Verification
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.peer_audit import is_peer_game
from pbem.trust.records import GameRecord, SheetRecord


def first_failure(history: PeerHistory | TableHistory, entries: list[Entry]) -> Failure | None:
    """Give each entry to `history` in order, and return the first failure, or None."""
    for seq, entry in enumerate(entries):
        try:
            history.admit(entry)
        except Fault as fault:
            return Failure(seq, fault.test, fault.reason)
        except Exception as error:  # Anything can be signed, so an entry that crashes the rules fails.
            return Failure(seq, "ruling", f"The rules cannot play it: {quoted(repr(error))}.")
    return None


def verify_unrefereed(entries: list[Entry], damage: Failure | None, key: str, head: str) -> Verification:
    """Verify a peer game or a dice table. `damage` is the failure that stopped the reading, if any."""
    history = PeerHistory(key) if is_peer_game(entries) else TableHistory(key)
    failure = first_failure(history, entries) or damage
    table = history if isinstance(history, TableHistory) else None
    if table and (hidden := table.hidden_failure()) and (not failure or hidden.entry < failure.entry):
        failure = hidden
    records = history.records[: failure.entry if failure else None]
    hashes = history.audit.hashes[: len(records)]
    if not failure and len(records) == 1 and not history.audit.key.startswith(key):
        failure = Failure(0, "key", "Its key is not the one that you gave, and nobody has joined it.")
    failure = failure or missing_head(hashes, head)
    first = records[0] if records else None
    peers = history if isinstance(history, PeerHistory) and first else None
    rolls = [record.rolls for record in records if isinstance(record, SheetRecord)]
    return Verification(
        ok=not failure,
        failure=failure,
        closed=table.closed if table else (),
        not_proved=() if failure else (*head_gaps(hashes, head), *history.gaps()),
        game=first.game if isinstance(first, GameRecord) else None,
        key=history.audit.key if first else None,
        peers=peers.audit.keys if peers else {},
        head=hashes[-1] if hashes else None,
        entries=len(records),
        sheets=len(rolls),
        dice=sum(map(len, rolls)),
        result=peers.result if peers and not failure else None,
        revisions=history.revisions.before(len(records)) if first else (),
    )
