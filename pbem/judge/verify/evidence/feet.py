"""Reading the foot of a report, which gives its head and the signature on that.

Mail programs and forums wrap, quote and mark up text, so all of that is removed before the text is read.
"""

import html
import re
from typing import NamedTuple

from pbem.report.sections.proof import SIGNATURE_DIGITS
from pbem.trust.fault import Fault

_MARKUP = re.compile(r"\[/?(?:[a-z]{1,7}|\*)(?:=[^\]\n]{0,200})?\]|(?:```|~~~)[a-z]*$", re.M)
_PROOF = (
    r"proof:entry(\d{1,9})of([\w-]{1,40}),([a-z,=]{1,40}?)((?:key[\w.-]{0,60}?[0-9a-f]{32}){0,2})"
    rf"(?:sig([0-9a-z]{{{SIGNATURE_DIGITS}}}))?head([0-9a-f]{{64}})"
)
# The longer wording is that of a beacon's notice, and of the reports that players hold from version 0.1.
_LONG_PROOF = (
    r"verifycancheck:([0-9a-f]{64})"
    r"(?:thesignatureonthathead,asentry(\d{1,9})of([\w-]{1,40}):([0-9a-f]{128}))?"
)
FOOT = re.compile(f"{_PROOF}|{_LONG_PROOF}")


class Foot(NamedTuple):
    """What the last lines of a report claim."""

    head: str
    seq: int
    game: str
    signature: str  # in hex; empty if the report has none
    source: str = ""  # of the dice, and whether the host plays; squeezed
    keys: str = ""  # squeezed


class Mismatch(Fault):
    """A report, or a second transcript, does not fit the history."""

    def __init__(self, seq: int, reason: str, proof: bool = False) -> None:
        super().__init__("fork" if proof else "report", reason)
        self.seq = seq


def unescaped(text: str) -> str:
    """Return the text with HTML's entities read. Eight digits name no character, so more need not be read."""
    return html.unescape(re.sub(r"&#0*([0-9]{1,8})[0-9]*", r"&#\1", text))


def squeezed(text: str) -> str:
    """Return the text in lower case, without markup, white space or quoting marks."""
    return re.sub(r"[^\w#:=+,.()-]", "", _MARKUP.sub("", unescaped(text).lower().replace("\r", "\n")))


def is_report(text: str) -> bool:
    """Return whether the text has the last lines of a report, which give the head."""
    return bool(FOOT.search(squeezed(text)))


def foot_of(found: re.Match[str]) -> Foot:
    """Return what a match of `FOOT` claims."""
    seq, game, source, keys, digits, head, *long = found.groups("")
    if not head:
        return Foot(long[0], int(long[1] or 0), long[2], long[3])
    return Foot(head, int(seq), game, digits and f"{int(digits, 36):0128x}", source.strip("="), keys)
