"""Finding one of the judge's own mails inside a reply, and the blank sheet in it.

Lines are as `attributions.plain` returns them. A test checks the patterns here against real reports.
"""

import re
from typing import NamedTuple

from pbem.lazy_regex import lazy_regex
from pbem.orders.classify import verb_of

_HEADLINE = lazy_regex(
    r"(?:turn \d+|set-up): (?:your move as .+|waiting for .+|the game is on hold)\.|your set-up as .+\."
    r"|waiting for .+ to set up\.|game over: .+|refused \(.+\)(?:: \d+ problems?)?\."
    r"|these orders (?:are legal|(?:may )?lose the game) \(.+\)\.|\d+ rolls? so far\.|nobody has rolled yet\."
    r"|the table is closed\.|history: .+, as it ended\.|help for [\w-]+\."
)
# A section's title, and how its first line begins. "Checking the dice" ends a report of unsigned dice, and
# every report of version 0.1, to which players may still reply.
_SHEET = "your blank sheet|the blank sheet for .+", lazy_regex(r"copy this, and write|orders \S+ turn \d")
_PROOF = "checking the dice", lazy_regex(r"the (?:dice|fingerprint|head) ")
_SIGNED = lazy_regex(
    r"proof:\sentry\s\d+\sof\s[\w\n-]+,[a-z,\s]+\nkey\s[\w\s.-]{0,400}?\shead\s+[0-9a-f]{64}"
)
_PROOF_LINES = 30  # the most that it takes, wrapped and with blank lines between
_LONGEST_TITLE = 70
_IN_AN_ANSWER = lazy_regex("nothing was played and no die was rolled|here are the rules of this game")
_INSTRUCTION = "copy this, and write your orders above its last line. lines that start with # are not read."
_MARKUP = lazy_regex(r"\[/?\w+(?:(?: \w+)?=[^\]]*)?\]|^[#= ]+|[= ]+$|[\\`]")
_SIGNATURE = lazy_regex(r"[0-9a-f]{40,64}|the (?:signature on that head|head of the transcript).*")
_TITLE = lazy_regex(r"[\w-]+: .*|\| .*")
_TITLE_LINES = 3


class QuotedReport(NamedTuple):
    """The line numbers at which a report from the judge stands in a reply."""

    lines: range
    sheet: range  # the lines of its blank sheet; empty if it has none
    is_text: bool  # plain text, not HTML or forum markup, so its example orders cannot pass for typed ones


def find_report(lines: list[str]) -> QuotedReport | None:
    """Return the first report, or answer to a sheet or to `help`, in these lines, if there is one."""
    bare = [_MARKUP.sub("", line) for line in lines]
    headline = next((at for at, line in enumerate(bare) if _HEADLINE.fullmatch(line)), None)
    if headline is None:
        return None
    below = range(headline, len(bare))
    title, proof = (_section(lines, below, *words) for words in (_SHEET, _PROOF))
    signed = _signed_proof(bare, below[: proof - headline] if proof else below)
    proof = signed.start if signed else proof
    if title is None and proof is None and not any(_IN_AN_ANSWER.search(bare[at]) for at in below[:4]):
        return None
    if title is not None and proof is not None and proof < title:  # that is an older report's
        title = None
    sheet = range(0) if title is None else _sheet(bare, title + 1, proof or len(bare))
    stop = signed.stop or (_after_signature(bare, proof) if proof else sheet.stop or len(bare))
    is_text = any(line.startswith("== ") for line in lines[headline:stop])
    return QuotedReport(range(_first_line(lines, bare, headline), stop), sheet, is_text)


def _section(lines: list[str], below: range, title: str, first: re.Pattern[str]) -> int | None:
    """Return the number of the line that holds a section's title, or None if the section is absent.

    The section's first line must match too. A report also shows the enemy's messages, which cannot imitate
    both lines.
    """
    for at in below:
        is_title = len(lines[at]) <= _LONGEST_TITLE and re.fullmatch(title, _MARKUP.sub("", lines[at]))
        if is_title and first.match(next(filter(None, map(_uncoded, lines[at + 1 : at + 5])), "")):
            return at
    return None


def _uncoded(line: str) -> str:
    """Return a line without the mark that opens a forum's block of code."""
    return re.sub(r"^(?:```text|\[c(?:ode[^\]]*)?\])", "", line)


def _signed_proof(bare: list[str], below: range) -> range:
    """Return the lines of the proof that ends a signed report, however they are wrapped, or no lines."""
    for start in (at for at in below if bare[at].startswith("proof:")):
        if found := _SIGNED.match("\n".join(bare[start : start + _PROOF_LINES])):
            return range(start, start + found[0].count("\n") + 1)
    return range(0)


def _first_line(lines: list[str], bare: list[str], headline: int) -> int:
    """Return the number of the report's first line, where its title begins above the headline.

    The title gives the game's name and scenario, and then perhaps the players' names.
    """
    first = headline
    for at in [at for at in reversed(range(headline)) if bare[at]][:_TITLE_LINES]:
        apart = first != headline and at + 1 < first and bare[at] == lines[at]
        if apart or not _TITLE.fullmatch(bare[at]) or verb_of(bare[at]):
            break
        first = at
    return first


def _sheet(bare: list[str], start: int, stop: int) -> range:
    """Return the lines of the blank sheet, from below its instruction to its `end`."""
    while (
        start < stop and bare[start] in _INSTRUCTION and (len(bare[start]) > 4 or bare[start] in ("", "read"))
    ):
        start += 1
    return range(start, next((at + 1 for at in range(start, stop) if bare[at] == "end"), stop))


def _after_signature(bare: list[str], proof: int) -> int:
    """Return the number of the line after the section on checking the dice, and any signature in it."""
    foot = range(proof, min(proof + 40, len(bare)))
    return max((at for at in foot if _SIGNATURE.fullmatch(bare[at])), default=proof) + 1
