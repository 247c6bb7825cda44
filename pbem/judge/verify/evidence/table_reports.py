"""Checking a dice table's mail or post against the table's transcript."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.errors import InputError
from pbem.judge.dice_table.log import Told, log_of
from pbem.judge.verify.evidence.exact_words import Wording
from pbem.judge.verify.evidence.reports import ReportMatch, check_foot
from pbem.judge.verify.evidence.signed import Signed
from pbem.judge.verify.evidence.table_words import (
    check_log,
    check_notice,
    check_rest,
    check_subject,
    own_endings,
)
from pbem.trust.fault import Fault
from pbem.trust.records import NoticeRecord
from pbem.trust.roll_proof import unpacked

_SOURCE = "the transcript"


class TableReports:
    """Checks the texts of one file against a table's history, and then the file's subjects."""

    def __init__(self, history: list[Signed], game: str) -> None:
        self._history, self._game = history, game
        self._log = log_of([signed.record for signed in history])
        self._runs: list[list[Told]] = []  # the logs that whole proofs say the texts have
        self._is_known = True  # whether those are all the logs

    def check(self, text: str) -> ReportMatch | None:
        """Raise `Mismatch` if the text does not fit. Return None if it has no report, and nothing false."""
        wording, logs, heads, is_signed = Wording(text), [], [], True
        for letters, foot in own_endings(text, self._log):
            if not foot:
                continue
            heads.append(head := check_foot(self._history, self._game, foot))
            is_signed = is_signed and bool(foot.signature)
            if not foot.signature and isinstance(notice := self._history[head].record, NoticeRecord):
                check_notice(text, self._game, head, notice)
            first = _first_entry(letters)
            run = [told for told in self._log if (first or head) <= told.seq <= head]
            if letters is not None:  # an older report, or a long log, need not end with its head
                logs += check_log(wording, run, _SOURCE, is_whole=bool(first))
            self._runs += [run] * bool(first)
            self._is_known = self._is_known and bool(first)
        dice = check_rest(wording, logs, self._log, max(heads, default=len(self._history) - 1), _SOURCE)
        return ReportMatch(heads, is_signed, dice) if heads else None

    def check_subjects(self, subjects: Sequence[str], head: int) -> None:
        for subject in subjects:
            if self._is_known:
                check_subject(subject, self._game, self._runs, head)
            else:
                check_rest(Wording(subject), [], self._log, head, _SOURCE)


def _first_entry(letters: str | None) -> int | None:
    """Return the number of a proof's first entry, or None if there is no whole proof."""
    with suppress(InputError, Fault):
        return int(unpacked(letters or "").entries[0]["seq"])
    return None
