"""Checking reports and other transcripts against the transcript that is being verified."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.judge.policy.stored_scenario import is_dice_table
from pbem.judge.verify.evidence.feet import Mismatch, is_report
from pbem.judge.verify.evidence.forks import first_difference, fork_between
from pbem.judge.verify.evidence.reports import ReportMatch, check_report
from pbem.judge.verify.evidence.signed import Signed, signed_entries
from pbem.judge.verify.evidence.table_reports import TableReports
from pbem.judge.verify.evidence.table_words import check_versions
from pbem.judge.verify.evidence.unproved import UNCHECKED_AT_TABLE
from pbem.judge.verify.reading import read_entries
from pbem.judge.verify.results import Failure, Finding, Verification
from pbem.judge.verify.transcript import verify
from pbem.trust.fault import Test
from pbem.trust.records import GameRecord

NO_REPORT = "It is not a transcript, nor a report with its last lines, which give the head."

_UNCHECKED_TEXT = (
    "The rest of a report's text. Only its head, the signature on that and the dice that it quotes are "
    "checked; not its moves, odds, results, forces or map, nor that it leaves nothing out."
)


class Exhibit(NamedTuple):
    """A file to compare with the transcript: either a second transcript, or the text of a report."""

    name: str
    transcript: bytes = b""
    texts: Sequence[str] = ()  # the report in each of its forms: a mail has plain text and HTML
    subjects: Sequence[str] = ()  # of a mail, and of each mail that it forwards
    versions: Sequence[Sequence[str]] = ()  # each set of texts of which a mail program shows only one


def verify_with(
    data: bytes, exhibits: Iterable[Exhibit], key: str | None = None, head: str | None = None
) -> Verification:
    """Verify a transcript as `verify` does, and add a finding for each exhibit.

    If the transcript passes but an exhibit does not fit it, that is the failure. Proof of a fork comes first.
    """
    history, exhibits = signed_entries(data), list(exhibits)
    if history and _is_table(history) and (failure := verify(data).failure):
        history = history[: failure.entry]  # a log can be made only of lines that are a table's
    findings = tuple(_finding(data, history, exhibit) for exhibit in exhibits) if history else ()
    heads = [finding.entry for finding in findings if finding.ok and finding.kind == "report"]
    found = verify(data, key, head or (history[max(heads)].entry.hash if heads else None))
    misfits = sorted((one for one in findings if not one.ok), key=lambda one: not one.proof)
    if misfits and not found.failure:
        test: Test = "fork" if misfits[0].proof else "report"
        failure = Failure(misfits[0].entry, test, f"{misfits[0].file}: {misfits[0].finding}")
        return replace(found, ok=False, failure=failure, not_proved=(), result=None, beside=findings)
    gaps = found.not_proved
    if heads and gaps:
        gaps += (UNCHECKED_AT_TABLE if _is_table(history) else _UNCHECKED_TEXT,)
    return replace(found, beside=findings, not_proved=gaps)


def _finding(data: bytes, history: list[Signed], exhibit: Exhibit) -> Finding:
    kind = "transcript" if exhibit.transcript else "report"
    try:
        seq, words = (
            _transcript(data, exhibit.transcript) if exhibit.transcript else _report(history, exhibit)
        )
    except Mismatch as misfit:
        return Finding(exhibit.name, kind, False, misfit.test == "fork", misfit.seq, misfit.reason)
    except InputError as error:
        raise InputError(f"{exhibit.name}: {error}") from None
    return Finding(exhibit.name, kind, True, False, seq, words)


def _report(history: list[Signed], exhibit: Exhibit) -> tuple[int, str]:
    if _is_table(history):
        found = _table_report(history, exhibit)
    else:
        found = [check_report(history, text) for text in exhibit.texts if is_report(text)]
    if not found:
        raise InputError(NO_REPORT)
    return max(found[0].entries), str(found[0])


def _is_table(history: list[Signed]) -> bool:
    return isinstance(first := history[0].record, GameRecord) and is_dice_table(first)


def _table_report(history: list[Signed], exhibit: Exhibit) -> list[ReportMatch]:
    if not any(map(is_report, exhibit.texts)):
        return []
    reports = TableReports(history, history[0].entry.fields()["game"])
    if found := [match for text in exhibit.texts if (match := reports.check(text))]:
        check_versions(exhibit.versions, head := max(found[0].entries))
        reports.check_subjects(exhibit.subjects, head)
    return found


def _transcript(data: bytes, other_data: bytes) -> tuple[int, str]:
    (one, _), (other, damage) = read_entries(data), read_entries(other_data)
    if (seq := first_difference(one, other)) is not None:
        if proof := fork_between(one, other):
            raise Mismatch(seq, proof, proof=True)
        what = f"Its entry {seq} is another, but no one key signed both" if seq else "It is another game"
        raise Mismatch(seq, f"{what}. Verify each transcript alone.")
    if damage:
        raise Mismatch(damage.entry, damage.reason)
    if len(other) > len(one):
        reason = f"It is the same history, but goes on to entry {len(other) - 1}. Verify that one."
        raise Mismatch(len(one), f"{reason} The first transcript is older, or was cut short.")
    return len(other) - 1, f"It is the same history, up to entry {len(other) - 1}."
