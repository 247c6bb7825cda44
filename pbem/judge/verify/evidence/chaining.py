"""Holding the proofs of several reports against each other."""

from collections.abc import Iterator

from pbem.errors import InputError
from pbem.judge.dice_table.log import Told
from pbem.judge.verify.evidence.feet import Mismatch
from pbem.judge.verify.evidence.forks import accusation
from pbem.judge.verify.evidence.proofs import FalseEntry, Proved
from pbem.judge.verify.evidence.signed import Signed
from pbem.judge.verify.results import Failure
from pbem.trust.audit import FALSE_LINK
from pbem.trust.chain import follows
from pbem.trust.fault import Fault
from pbem.trust.keys import fingerprint
from pbem.trust.proof_audit import hashes_in
from pbem.trust.records import AnchorRecord, NoticeRecord, SheetRecord


class KnownEntries:
    """What the reports that have been read prove of one table. Its key must begin with `pinned`."""

    def __init__(self, pinned: str = "") -> None:
        self.game: str | None = None
        self.key: str | None = None
        self.proofs: list[Proved] = []
        self._pinned = pinned
        self._hashes: dict[int, str] = {}

    @property
    def head(self) -> str | None:
        return self._hashes[max(self._hashes)] if self._hashes else None

    def add(self, proved: Proved) -> None:
        """Keep a proof. Raises `Fault` if it has another key, or forks from one that was added before."""
        game, key = proved.proof.game, proved.proof.key
        if self.game not in (None, game):
            raise InputError(f"It is from {game}, and another is from {self.game}. Give one table at a time.")
        if not key.startswith(self.key or self._pinned):
            other = "that of the other reports" if self.key else "the one that you gave"
            raise FalseEntry(proved.seqs[0], Fault("key", f"Its key is {fingerprint(key)}, not {other}."))
        self.game, self.key = game, key
        for seq, hash in hashes_in(proved.proof):
            self.add_head(seq, hash)
        if proved not in self.proofs:
            self.proofs.append(proved)

    def add_head(self, seq: int, hash: str) -> None:
        """Keep an entry's hash, which the table's key has signed."""
        if (other := self._hashes.setdefault(seq, hash)) != hash:
            raise Mismatch(seq, accusation("the referee", self.key or "", seq, other, hash), proof=True)

    def notice(self, hash: str) -> tuple[int, NoticeRecord] | None:
        """Return the number and record of the beacon's notice with this hash, if a proof holds it."""
        found = ((seq, record) for proved in self.proofs for seq, record in proved.notices.items())
        return next((one for one in found if self._hashes[one[0]] == hash), None)

    def entries(self) -> list[Signed]:
        return [signed for _, signed in sorted(self._by_seq().items())]

    def told(self) -> list[Told]:
        """Return what happened in the entries, each told once although reports may overlap."""
        tellers = {seq: proved for proved in self.proofs for seq in proved.seqs}
        told = (one for proved in self.proofs for one in proved.told if tellers[one.seq] is proved)
        return sorted(told, key=lambda one: one.seq)

    def breaks(self, head: str) -> Iterator[Failure]:
        """Yield each way in which the proofs do not follow from each other, or lack the given head."""
        yield from self._false_links()
        in_order = sorted(self.proofs, key=lambda proved: proved.seqs[0])
        for at, proved in enumerate(in_order[1:], 1):
            before = max(in_order[:at], key=lambda one: one.seqs[-1])
            yield from _false_start(before, proved)
        if head and not any(hash.startswith(head) for hash in self._hashes.values()):
            reason = "The head that you gave is not among these entries. An older one needs the transcript."
            yield Failure(max(self._hashes), "head", reason)

    def _by_seq(self) -> dict[int, Signed]:
        return {
            seq: one for proved in self.proofs for seq, one in zip(proved.seqs, proved.entries, strict=True)
        }

    def _false_links(self) -> Iterator[Failure]:
        entries, link = self._by_seq(), None
        for seq in sorted(entries):
            record, link = entries[seq].record, link if seq - 1 in entries else None
            if isinstance(record, AnchorRecord):
                link = record.anchor
            elif isinstance(record, SheetRecord):
                if link and not follows(record.link, link):
                    yield Failure(seq, "link", FALSE_LINK)
                link = record.link


def _false_start(before: Proved, proved: Proved) -> Iterator[Failure]:
    """Yield a failure if a proof's salts or roll numbers do not go on from those of an earlier one."""
    start, given = proved.seqs[0], list(proved.proof.salts)
    records = [signed.record for signed in before.entries[: start - before.seqs[0]]]
    count = len(before.proof.salts) + sum(getattr(record, "salt", None) is not None for record in records)
    has_gap = start > before.seqs.stop
    if (given[:count] if has_gap else given) != before.salts[:count]:
        yield Failure(start, "salt", "Its salts are not those of the report before it: they pick other dice.")
    number = before.proof.roll + sum(bool(one.roll) for one in before.told if one.seq < start)
    if not has_gap and proved.proof.roll != number:
        yield Failure(
            start, "chain", f"It goes on from roll {proved.proof.roll}, but roll {number} was next."
        )
