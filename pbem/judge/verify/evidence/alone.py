"""Checking a dice table's mails and posts with no transcript, by the proofs that they carry."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.log import Told
from pbem.judge.verify.evidence.chaining import KnownEntries
from pbem.judge.verify.evidence.exact_words import Wording
from pbem.judge.verify.evidence.exhibits import NO_REPORT, Exhibit
from pbem.judge.verify.evidence.feet import Foot, Mismatch, squeezed
from pbem.judge.verify.evidence.proofs import FalseEntry, Proved, endings_in, proved_by
from pbem.judge.verify.evidence.signed import Signed
from pbem.judge.verify.evidence.table_words import (
    check_log,
    check_notice,
    check_rest,
    check_subject,
    check_versions,
    own_endings,
)
from pbem.judge.verify.evidence.unproved import unproved
from pbem.judge.verify.results import Failure, Finding, Verification
from pbem.report.document.blocks import sanitized
from pbem.text import counted
from pbem.trust.fault import Fault
from pbem.trust.keys import fingerprint, typed_hex
from pbem.trust.records import MessageRecord, SheetRecord
from pbem.trust.report_signature import Stamp
from pbem.trust.roll_proof import DAMAGED, unpacked

NEEDS_TRANSCRIPT = (
    "It carries no proof of its own, so it needs the transcript too: pbem verify GAME.jsonl FILE. To get "
    "that, mail `transcript` to the judge, or ask the host for `pbem export`."
)
_SOURCE = "its proof"


class Alone(NamedTuple):
    """The result of checking reports with no transcript."""

    found: Verification
    entries: list[Signed]  # those that the reports prove, in order
    proved: list[str]  # what happened in them, in words


class _Report(NamedTuple):
    """One of the reports in a file."""

    proved: Proved | None  # None if it has only a foot, as a table's first mail has
    foot: Foot


def verify_alone(exhibits: Sequence[Exhibit], key: str | None = None, head: str | None = None) -> Alone:
    """Check each report by its own proof, and the reports against each other.

    Raises `InputError` if a proof is damaged, or if a report needs the transcript.
    """
    key, head = (
        "" if typed is None else typed_hex(typed, what) for typed, what in ((key, "key"), (head, "head"))
    )
    known, failures, findings = KnownEntries(key), [], []
    # A file with only a foot comes last, since it is checked with the key that another gives.
    for exhibit in sorted(exhibits, key=_has_no_proof):
        try:
            findings.append(_finding(exhibit, known))
        except InputError as error:
            raise InputError(f"{exhibit.name}: {error}") from None
        except Fault as fault:
            seq = fault.seq if isinstance(fault, Mismatch | FalseEntry) else 0
            failures.append(Failure(seq, fault.test, f"{exhibit.name}: {fault.reason}"))
            findings.append(Finding(exhibit.name, "report", False, fault.test == "fork", seq, fault.reason))
    if not failures:
        failures += known.breaks(head)
    failure = min(failures, key=lambda one: one.test != "fork", default=None)
    entries = known.entries()
    sheets = [one.record for one in entries if isinstance(one.record, SheetRecord)]
    found = Verification(
        ok=not failure,
        failure=failure,
        closed=tuple(one.entry.fields()["seq"] for one in entries if _hides_cards(one)),
        not_proved=() if failure else tuple(unproved(known.proofs, bool(key))),
        game=known.game,
        key=known.key,
        head=known.head,
        entries=len(entries),
        sheets=len(sheets),
        dice=sum(len(sheet.rolls) for sheet in sheets),
        result=None,
        beside=tuple(findings),
    )
    return Alone(found, entries, [] if failure else [*map(_in_words, known.told())])


def _in_words(told: Told) -> str:
    item = told.item
    heading = f'{item.text} "{item.quote}"' if item.quote else item.text
    return "\n  ".join(map(sanitized, [heading, *item.details]))


def _hides_cards(signed: Signed) -> bool:
    record = signed.record
    return isinstance(record, SheetRecord | MessageRecord) and bool(record.seals or record.commitment)


def _has_no_proof(exhibit: Exhibit) -> bool:
    return not any(ending.letters for text in exhibit.texts for ending in endings_in(squeezed(text)))


def _finding(exhibit: Exhibit, known: KnownEntries) -> Finding:
    """Check one file, and add what it proves to what is `known`."""
    parts = [(text, list(_reports_in(text))) for text in exhibit.texts]
    if not (reports := [report for _, found in parts for report in found]):
        raise InputError(NO_REPORT)
    proofs = [report.proved for report in reports if report.proved]
    for proved in proofs:
        known.add(proved)
    if not known.key:
        raise InputError(NEEDS_TRANSCRIPT)
    last = max(_check_foot(text, report, known) for text, found in parts for report in found)
    told = [one for proved in proofs for one in proved.told]
    for text, found in parts:
        wording = Wording(text)
        runs = [report.proved.told for report in found if report.proved]
        logs = [place for run in runs for place in check_log(wording, run, _SOURCE)]
        try:
            check_rest(wording, logs, told, last, _SOURCE)
        except Mismatch:
            if len(runs) < len(found):  # those words may be true, and belong to the report that has no proof
                raise InputError(NEEDS_TRANSCRIPT) from None
            raise
    check_versions(exhibit.versions, last)
    for subject in exhibit.subjects if proofs else ():
        check_subject(subject, known.game or "", [proved.told for proved in proofs], last)
    count = len({seq for proved in proofs for seq in proved.seqs})
    what = f"It tells {counted(count, 'entry', 'entries')} as signed" if count else "It tells of no roll"
    return Finding(exhibit.name, "report", True, False, last, f"{what}, and its head is entry {last}.")


def _reports_in(text: str) -> Iterator[_Report]:
    """Yield each report in a text, with its proof checked. A proof that a player has quoted is none."""
    told: list[Told] = []
    for ending in endings_in(squeezed(text)):
        with suppress(InputError, Fault):
            told += proved_by(unpacked(ending.letters or "")).told
    for letters, foot in own_endings(text, told):
        if not foot:
            raise InputError(DAMAGED)
        try:
            proof = None if letters is None else unpacked(letters)
        except Fault as fault:
            raise FalseEntry(foot.seq, fault) from None
        yield _Report(proved_by(proof) if proof else None, foot)


def _check_foot(text: str, report: _Report, known: KnownEntries) -> int:
    """Check the foot of a report in this text, and return the number of its head."""
    proved, foot = report
    assert known.game and known.key
    if not (proved or foot.signature) and (notice := known.notice(foot.head)):
        check_notice(text, known.game, *notice)
        return notice[0]
    is_signed = Stamp(known.game, foot.seq, foot.head).is_by(known.key, foot.signature)
    if not (is_signed and foot.game == known.game and foot.keys == f"key{fingerprint(known.key)}"):
        raise InputError(DAMAGED if proved else NEEDS_TRANSCRIPT)
    known.add_head(foot.seq, foot.head)
    if not proved:
        return foot.seq
    # A proof stops short of the opening, which follows the end of a table.
    if foot.seq != proved.seqs[-1] + (foot.seq > proved.seqs[-1] and proved.told[-1].verb == "end"):
        raise Mismatch(foot.seq, f"Its proof ends at entry {proved.seqs[-1]}, so it is another report's.")
    source = (
        f"{'beacon' if proved.proof.beacon else 'referee'} dice"
        + ", the host plays" * proved.proof.host_plays
    )
    if foot.source != squeezed(source):
        raise Mismatch(foot.seq, f'Its foot should say "{source}": the text was changed.')
    return foot.seq
