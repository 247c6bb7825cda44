"""The checks for a game with beacon dice: each sheet and its round must be those that a notice announced."""

from pbem.trust import beacon
from pbem.trust.commitments import Commitments
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import GameRecord, NoticeRecord, OpeningRecord, Record, SheetRecord


def check_announced(record: Record, notice: NoticeRecord | None, has_beacon: bool) -> None:
    """Raise `Fault` unless a record is what `notice`, the entry before it, announced.

    `has_beacon` is whether the game has beacon dice, in which every sheet needs a notice.
    """
    if not isinstance(record, SheetRecord):
        if notice:
            raise Fault("beacon", "It is not the sheet that the notice before it announced.")
    elif not notice:
        if has_beacon or (record.round, record.beacon) != (None, None):
            raise Fault("beacon", "No notice comes before it to announce its round.")
    elif record.side != notice.side:
        raise Fault("beacon", f"Its notice announced a sheet from {quoted(notice.side)}.")
    elif record.round != notice.round:
        raise Fault("beacon", f"It uses round {quoted(record.round)}, but its notice has {notice.round}.")
    elif not beacon.is_genuine(notice.round, record.beacon or ""):
        raise Fault("beacon", f"Its `beacon` is not drand's signature of round {notice.round}.")


def check_committed(commitments: Commitments, notice: int, orders: object) -> None:
    """Raise `Fault` unless `orders` are what the entry numbered `notice` committed to."""
    if commitments.opened.get((notice, "")) != {"orders": orders}:
        reason = f"The orders of entry {notice + 1} are not those that its notice committed to."
        raise Fault("commitment", reason)


class BeaconAudit:
    """Checks a transcript's notices, and the beacon rounds that its sheets use."""

    def __init__(self, commitments: Commitments) -> None:
        self.notices: dict[int, NoticeRecord] = {}
        self._commitments = commitments
        self._notice_time: int | None = None
        self._newest_due = 0

    def admit(self, seq: int, record: Record) -> None:
        """Check the next record, or raise `Fault`. Call this after opening the record's commitments."""
        notice = self.notices.get(seq - 1)
        check_announced(record, notice, bool(self._notice_time))
        if notice and isinstance(record, SheetRecord) and record.orders is not None:
            check_committed(self._commitments, seq - 1, record.orders)
        elif isinstance(record, GameRecord):
            if (record.dice == "beacon") != (record.notice is not None):
                raise Fault("form", "It must give a time of `notice` for beacon dice, and only for those.")
            self._notice_time = record.notice
        elif isinstance(record, NoticeRecord):
            self._announce(seq, record)
        elif isinstance(record, OpeningRecord):
            for announced in self.notices:
                if played := self._commitments.opened.get((announced + 1, "")):
                    check_committed(self._commitments, announced, played.get("orders"))

    def _announce(self, seq: int, notice: NoticeRecord) -> None:
        if not self._notice_time:
            raise Fault("beacon", "It is a notice, but this game does not use the beacon.")
        if notice.at < self._newest_due:
            raise Fault("beacon", "It is dated before a round that the game has already used.")
        if notice.round != (true := beacon.first_round_from(notice.at + self._notice_time)):
            raise Fault("beacon", f"It picks round {notice.round}, but its time calls for round {true}.")
        self.notices[seq], self._newest_due = notice, beacon.due_at(notice.round)
