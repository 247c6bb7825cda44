"""The revisions of the rules that a transcript's entries name, which never fall."""

from msgspec import Struct

from pbem.rules.adjudicate import REVISION
from pbem.trust.fault import Fault
from pbem.trust.records import Record


class Revision(Struct, frozen=True, omit_defaults=True):
    """The entries from `entry` on are played under this revision of the rules."""

    entry: int
    revision: int
    battle: int | None = None  # of a campaign, from 1


class Revisions:
    """Give `admit` each record in order. `least` is the revision that an earlier battle had reached.

    A dice table gives its notation's revision as the `present` one.
    """

    def __init__(self, least: int = 1, present: int = REVISION) -> None:
        self.newest, self._present = least, present
        self.changes: list[Revision] = []  # the first entry's, and each rise

    def admit(self, seq: int, record: Record) -> None:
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
