"""The checks of a roll's proof that need no knowledge of a table's lines: links, dice and commitments."""

from collections.abc import Iterator

from pbem.trust import beacon
from pbem.trust.audit import FALSE_LINK, check_dice, known_record
from pbem.trust.beacon_audit import check_announced, check_committed
from pbem.trust.chain import follows
from pbem.trust.commitments import Commitments
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.hashing import canonical, digest
from pbem.trust.records import (
    AnchorRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    Ruled,
    SheetRecord,
)
from pbem.trust.roll_proof import RollProof


class ProofAudit:
    """Checks the entries of a proof's `chain`, one at a time and in order."""

    def __init__(self, proof: RollProof) -> None:
        self.seq: int = proof.entries[0]["seq"]  # of the entry to come
        self.salts = list(proof.salts)  # as hashes
        self.seed = ""  # the seed of the newest sheet's dice
        self.records: dict[int, Record] = {}  # the earlier entries too
        self.link: str | None = None  # the newest link or anchor
        self._proof = proof
        self._commitments = Commitments()
        self._have_played: set[str] = set()
        for fields in proof.earlier:
            if fields["seq"] >= self.seq or fields["seq"] in self.records:
                raise Fault("form", "Its proof is signed, but gives an entry twice or out of its place.")
            self._keep(fields["seq"], _record(Entry(canonical(fields), "")))

    def admit(self, entry: Entry) -> Record:
        """Check the next entry and return its record, or raise `Fault`."""
        record = _record(entry)
        if isinstance(record, Ruled):
            self._commitments.open(record.unsealed)
        before = self.records.get(self.seq - 1)
        notice = before if isinstance(before, NoticeRecord) else None
        check_announced(record, notice, bool(self._proof.beacon))
        if isinstance(record, SheetRecord):
            if notice:
                if beacon.due_at(notice.round) <= notice.at:
                    raise Fault("beacon", f"Its notice is dated after round {notice.round} was out.")
                check_committed(self._commitments, self.seq - 1, record.orders)
            self._play(record)
        elif isinstance(record, AnchorRecord):
            self.link = record.anchor
        self._keep(self.seq, record)
        self.seq += 1
        return record

    def _keep(self, seq: int, record: Record) -> None:
        self.records[seq] = record
        if isinstance(record, NoticeRecord):
            self._commitments.closed[seq, ""] = record.commitment
        elif isinstance(record, Ruled):
            self._commitments.closed |= {(seq, name): value for name, value in record.seals.items()}

    def _play(self, sheet: SheetRecord) -> None:
        if self.link and not follows(sheet.link, self.link):
            raise Fault("link", FALSE_LINK)
        if sheet.salt is not None:
            if sheet.side in self._have_played:
                raise Fault("salt", f"It has a salt, but it is not the first sheet of {quoted(sheet.side)}.")
            self.salts.append(digest(sheet.salt))
        self._have_played.add(sheet.side)
        self.link = sheet.link
        self.seed = " ".join(filter(None, [sheet.link, *self.salts, sheet.beacon]))
        check_dice(sheet, self.seed)


def hashes_in(proof: RollProof) -> Iterator[tuple[int, str]]:
    """Yield the number and hash of each entry that the proof holds, or names as the one before."""
    for entry in [*(Entry(canonical(fields), "") for fields in proof.earlier), *proof.chain()]:
        fields = entry.fields()
        yield fields["seq"] - 1, str(fields.get("prev"))
        yield fields["seq"], entry.hash


def _record(entry: Entry) -> Record:
    record = known_record(entry.fields())
    if not isinstance(record, SheetRecord | MessageRecord | NoticeRecord | AnchorRecord | ModerationRecord):
        raise Fault("form", "A proof holds no entry of this kind.")
    return record
