"""Checking a dice table's transcript: each entry rolls just the dice that it asks for."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.judge.dice_table.notation import REVISION
from pbem.judge.dice_table.records import roll_record, table_record
from pbem.judge.dice_table.rolls import stored_request
from pbem.judge.verify.not_proved import HOST_PLAYS, restore_gaps
from pbem.judge.verify.revisions import Revisions
from pbem.text import listed
from pbem.trust.audit import Audit
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import AnchorRecord, GameRecord, Record, SheetRecord


class TableHistory:
    """Checks a dice table's entries. Give `admit` each entry in order."""

    def __init__(self, key: str = "") -> None:
        self.audit = Audit(key)
        self.records: list[Record] = []
        self.revisions = Revisions(present=REVISION)
        self._key = key
        self._sides: list[str] = []

    def admit(self, entry: Entry) -> None:
        """Check the next entry, and raise `Fault` if it is wrong."""
        record = self.audit.admit(entry)
        self.revisions.admit(len(self.records), record)
        if isinstance(record, GameRecord):
            self._sides = [str(side["name"]) for side in record.scenario["sides"]]
            true = table_record(
                record.game, self._sides, record.key, record.anchor, record.commitment, record.host_plays
            )
            if record != replace(true, revision=record.revision):
                raise Fault("form", "It is not the first entry of a dice table as the judge writes one.")
        elif isinstance(record, SheetRecord):
            self._check_roll(record)
        elif not isinstance(record, AnchorRecord):
            raise Fault("form", "A dice table has no entry of this kind.")
        self.records.append(record)

    def gaps(self) -> Iterator[str]:
        """Yield what a transcript with no fault still does not prove."""
        if not self._key:
            yield "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
        if unsalted := [side for side in self._sides if self.audit.salts.get(side) is None]:
            yield f"That the dice were not picked to suit someone: no salt from {listed(unsalted, 'or')}."
        yield from restore_gaps(self.audit)
        if getattr(self.records[0], "host_plays", False):
            yield HOST_PLAYS
        yield "That the host, who can foresee the dice, told nobody; or that each side asked for its rolls."

    def _check_roll(self, record: SheetRecord) -> None:
        if record.side not in self._sides:
            raise Fault("form", f"This table has no side {quoted(record.side)}.")
        try:
            request = stored_request(record)
        except InputError as error:
            raise Fault("ruling", f"Its orders should have been refused: {quoted(str(error))}.") from None
        true = roll_record(record.side, request, record.link, record.rolls)
        if record.salt != request.salt:
            raise Fault("salt", "Its salt is not the one in its orders.")
        if len(record.rolls) != len(request.dice.faces) or record.faces != true.faces:
            raise Fault("dice", f"Its dice are not the {request.dice} that its orders ask for.")
        if record != replace(true, revision=record.revision):
            raise Fault("form", "It has a field that no roll has.")
