"""Tracking the revision of the rules that each entry of a transcript names. It may rise but never fall."""

from msgspec import Struct

from pbem.rules.adjudicate import REVISION
from pbem.trust.fault import Fault
from pbem.trust.records import Record


class Revision(Struct, frozen=True, omit_defaults=True):
    """A revision of the rules, and the entry from which it applies."""

    entry: int
    revision: int
    battle: int | None = None  # in a campaign, the battle's number, counted from 1


class Revisions:
    """Checks and lists the revisions that a game's records name. Give `admit` each record in order.

    `least` is the revision that an earlier battle had reached, and `present` is the newest that this pbem
    knows. For a dice table these are revisions of the dice notation.
    """

    def __init__(self, least: int = 1, present: int = REVISION) -> None:
        self.newest, self._present = least, present
        self.changes: list[Revision] = []  # the first entry's revision, and each increase

    def admit(self, seq: int, record: Record) -> None:
        """Note the record's revision. Raises `Fault` if it is unknown, or lower than the one before."""
        if (revision := getattr(record, "revision", None)) is None:
            return
        if not 1 <= revision <= self._present:
            advice = " If a newer pbem made it, upgrade to check it." * (revision > self._present)
            known = f"this pbem knows revisions 1 to {self._present}"
            raise Fault("ruling", f"It claims revision {revision} of the rules, and {known}.{advice}")
        if revision < self.newest:
            reason = f"It goes back to revision {revision} of the rules, after revision {self.newest}."
            raise Fault("ruling", f"{reason} Revisions never fall.")
        if revision > self.newest or not self.changes:
            self.changes.append(Revision(seq, revision))
        self.newest = revision

    def before(self, seq: int) -> tuple[Revision, ...]:
        return tuple(change for change in self.changes if change.entry < seq)
