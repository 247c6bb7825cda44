"""Finding the proofs in a dice table's report, and checking the entries that they carry."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.cards.dealer import card_seal
from pbem.judge.dice_table.dice.notation import REVISION
from pbem.judge.dice_table.lines import CardsLine, CountLine, RollLine, TableLine
from pbem.judge.dice_table.log import Told, told_in
from pbem.judge.dice_table.proof import ABOVE_PROOF
from pbem.judge.dice_table.records import signed_lines
from pbem.judge.verify.evidence.feet import FOOT, Foot, foot_of, is_report, squeezed
from pbem.judge.verify.evidence.signed import Signed
from pbem.trust.fault import Fault
from pbem.trust.proof_audit import ProofAudit
from pbem.trust.records import MessageRecord, NoticeRecord, Record, SheetRecord
from pbem.trust.roll_proof import RollProof

_MARK = squeezed(ABOVE_PROOF)
_LABEL = re.compile(r"\(part\d{1,4}of\d{1,4}\)")


class Ending(NamedTuple):
    """The last lines of a report."""

    letters: str | None  # its proof, if it has one
    foot: Foot | None  # None if it was cut off or cannot be read


class Proved(NamedTuple):
    """A proof that has been checked, and what it shows."""

    proof: RollProof
    entries: list[Signed]
    told: list[Told]
    salts: list[str]  # the hashes of the salts, with those of these entries
    notices: dict[int, NoticeRecord]  # by `seq`, with any that comes just before these entries

    @property
    def seqs(self) -> range:
        return range(first := self.proof.entries[0]["seq"], first + len(self.entries))


class FalseEntry(Fault):
    """An entry that a proof carries is signed, but is not as an honest judge writes it."""

    def __init__(self, seq: int, fault: Fault) -> None:
        super().__init__(fault.test, fault.reason)
        self.seq = seq


def seems_a_report(text: str) -> bool:
    """Return whether the text has a report's foot, or at least the start of a proof."""
    return is_report(text) or _MARK in squeezed(text)


def endings_in(text: str) -> Iterator[Ending]:
    """Yield the ending of each report in a text that is already `squeezed`."""
    at = 0
    for found in [*FOOT.finditer(text := _LABEL.sub("", text)), None]:
        _, *proofs = text[at : found.start() if found else None].split(_MARK)
        yield from (Ending(letters, None) for letters in (proofs[:-1] if found else proofs))
        if found:
            yield Ending(re.sub(r"[\W_]", "", proofs[-1]) if proofs else None, foot_of(found))
            at = found.end()


def proved_by(proof: RollProof) -> Proved:
    """Check a proof's entries, and raise `FalseEntry` at the first that is wrong."""
    seq, number = proof.entries[0]["seq"], proof.roll
    entries: list[Signed] = []
    told: list[Told] = []
    try:
        audit = ProofAudit(proof)
        for entry in proof.chain():
            seq, record = audit.seq, audit.admit(entry)
            entries.append(Signed(entry, record, audit.seed))
            if isinstance(record, SheetRecord | MessageRecord):
                _check_lines(record, audit.records)
            told += (lines := told_in(seq, record, number))
            number += sum(bool(line.roll) for line in lines)
    except Fault as fault:
        raise FalseEntry(seq, fault) from None
    notices = {seq: one for seq, one in audit.records.items() if isinstance(one, NoticeRecord)}
    return Proved(proof, entries, told, audit.salts, notices)


def _check_lines(record: SheetRecord | MessageRecord, records: dict[int, Record]) -> None:
    """Check that an entry has the dice, results and openings that its lines ask for."""
    lines = _lines_in(record)
    _check_shown(record, lines, records)
    if isinstance(record, MessageRecord):
        return
    rolls = [line for line in lines if isinstance(line, RollLine)]
    drawn = sum(line.count for line in lines if isinstance(line, CountLine) and line.verb == "draw")
    faces, dice = record.faces or (6,) * len(record.rolls), iter(record.rolls)
    asked: list[int] = []

    def next_die(sides: int) -> int:
        asked.append(sides)
        return next(dice, 1)

    for line in rolls:
        line.dice.roll(next_die)
    if faces[: len(asked)] != tuple(asked) or len(faces) > len(asked) + drawn:
        raise Fault("dice", "Its dice are not those that its orders ask for.")
    if len(record.results) != drawn + sum(bool(line.table) for line in rolls):
        raise Fault("form", "It does not list one result for each card drawn and each roll on a table.")


def _lines_in(record: SheetRecord | MessageRecord) -> list[TableLine]:
    if record.revision > REVISION:
        raise InputError("A newer pbem wrote it. Upgrade to check it.")
    return signed_lines(record)


def _check_shown(
    record: SheetRecord | MessageRecord, lines: list[TableLine], records: dict[int, Record]
) -> None:
    """Check each shown card against its opened commitment, which its side made on taking from that deck."""
    shows = (line for line in lines if isinstance(line, CardsLine) and line.verb == "show")
    shown = [(record.side, line.deck, {"card": card}) for line in shows for card in line.cards]
    taken = [(*_taker(records[one.seq], one.seal), one.value) for one in record.unsealed if one.seal]
    if shown != taken:
        raise Fault("commitment", "It shows another card than the one that was committed when it was taken.")


def _taker(record: Record, seal: str) -> tuple[str, str | None]:
    """Return the side that took the card with this seal in an entry, and the card's deck."""
    if not isinstance(record, SheetRecord):
        return "", None
    takes = [line for line in _lines_in(record) if isinstance(line, CountLine) and line.verb == "take"]
    decks = islice((line.deck for line in takes for _ in range(line.count)), len(record.seals))
    return record.side, {card_seal(number): deck for number, deck in enumerate(decks, 1)}.get(seal)
