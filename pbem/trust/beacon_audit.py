"""The checks for a game with beacon dice: each sheet and its round must be those that a notice announced."""

from pbem.trust import beacon
from pbem.trust.commitments import Commitments
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import GameRecord, NoticeRecord, OpeningRecord, Record, SheetRecord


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
        if isinstance(record, SheetRecord):
            self._play(seq, record, notice)
        elif notice:
            raise Fault("beacon", "It is not the sheet that the notice before it announced.")
        elif isinstance(record, GameRecord):
            if (record.dice == "beacon") != (record.notice is not None):
                raise Fault("form", "It must give a time of `notice` for beacon dice, and only for those.")
            self._notice_time = record.notice
        elif isinstance(record, NoticeRecord):
            self._announce(seq, record)
        elif isinstance(record, OpeningRecord):
            for announced in self.notices:
                if played := self._commitments.opened.get((announced + 1, "")):
                    self._check_orders(announced, played.get("orders"))

    def _announce(self, seq: int, notice: NoticeRecord) -> None:
        if not self._notice_time:
            raise Fault("beacon", "It is a notice, but this game does not use the beacon.")
        if notice.at < self._newest_due:
            raise Fault("beacon", "It is dated before a round that the game has already used.")
        if notice.round != (true := beacon.first_round_from(notice.at + self._notice_time)):
            raise Fault("beacon", f"It picks round {notice.round}, but its time calls for round {true}.")
        self.notices[seq], self._newest_due = notice, beacon.due_at(notice.round)

    def _play(self, seq: int, sheet: SheetRecord, notice: NoticeRecord | None) -> None:
        if not notice:
            if self._notice_time or (sheet.round, sheet.beacon) != (None, None):
                raise Fault("beacon", "No notice comes before it to announce its round.")
            return
        if sheet.side != notice.side:
            raise Fault("beacon", f"Its notice announced a sheet from {quoted(notice.side)}.")
        if sheet.round != notice.round:
            raise Fault("beacon", f"It uses round {quoted(sheet.round)}, but its notice has {notice.round}.")
        if not beacon.is_genuine(notice.round, sheet.beacon or ""):
            raise Fault("beacon", f"Its `beacon` is not drand's signature of round {notice.round}.")
        if sheet.orders is not None:
            self._check_orders(seq - 1, sheet.orders)

    def _check_orders(self, notice: int, orders: object) -> None:
        """Check that `orders` are what the entry numbered `notice` committed to."""
        if self._commitments.opened.get((notice, "")) != {"orders": orders}:
            reason = f"The orders of entry {notice + 1} are not those that its notice committed to."
            raise Fault("commitment", reason)
