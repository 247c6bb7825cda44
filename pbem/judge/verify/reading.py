"""Reading the entries of a transcript that may be damaged."""

from pbem.errors import InputError
from pbem.judge.verify.results import Failure
from pbem.text import decode
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault
from pbem.trust.transcript import ALTERED_PASTE, is_pasted, read_transcript


def refuse_damaged_paste(data: bytes, failure: Failure | None) -> None:
    """Raise `InputError` if the failure may only mean that a pasted transcript was damaged.

    A paste may lose a line or have a character changed, and that must not be reported as a forgery.
    """
    if failure and failure.test in ("signature", "form", "chain") and is_pasted(decode(data)):
        raise InputError(ALTERED_PASTE)


def series_kind(entries: list[Entry]) -> str | None:
    """Return "campaign" or "tournament" if the entries are a whole one's, and otherwise None."""
    kind = entries[0].fields().get("kind") if entries else None
    return kind if kind in ("campaign", "tournament") else None


def begins_dice_table(first: Entry) -> bool:
    scenario = first.fields().get("scenario")
    return isinstance(scenario, dict) and scenario.get("rules") == "none"


def read_entries(data: bytes) -> tuple[list[Entry], Failure | None]:
    """Return the entries that can be read, and the failure that stopped the reading, if any."""
    entries: list[Entry] = []
    try:
        entries.extend(read_transcript(data))
    except Fault as fault:
        return entries, Failure(len(entries), fault.test, fault.reason)
    return entries, None
