"""Marking the earlier mail that a reply carries along without `>` marks, so that it is never played."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pbem.lazy_regex import lazy_regex
from pbem.messages.attributions import (
    attribution_length,
    begins_header_block,
    is_labelled,
    names_sender,
    plain,
)
from pbem.messages.limits import TEXT_LINES, at_most
from pbem.messages.returned_reports import QuotedReport, find_report
from pbem.messages.texts import Text, is_quoted
from pbem.orders.classify import stated_verb
from pbem.orders.lines import read_lines
from pbem.orders.sheet import looks_like_orders
from pbem.orders.talk import is_surely_an_order
from pbem.players import MAILBOX
from pbem.report.document.wrapping import COLUMNS

_FORUM_QUOTE = lazy_regex(r"\[(?:quote|q)\b|<blockquote")
_JUDGE = lazy_regex(r"\bjudge\b")  # as its From line has it
_FIGURES = lazy_regex(r"(?:(?:attack|range|move|defense)(?: \d\d?(?:\+\d)?\b)?,? ?)++")
_WRAP = 58  # mail programs wrap no earlier than this column, less the quote mark
_ONE_MARK = lazy_regex(r"\s*> ?(?!\s*>)")


class _Introduction(NamedTuple):
    """The attribution, header block or title that introduces an earlier mail."""

    lines: range
    sender: str  # the words that say who wrote, if there are any
    is_block: bool  # a From/Sent block or a title, below which nobody writes a reply


class Parties(NamedTuple):
    """The addresses in the mail's own From and To lines, in lower case."""

    writer: tuple[str, ...] = ()
    judge: tuple[str, ...] = ()


def with_earlier_mail_marked(text: Text, parties: Parties | None = None) -> Text:
    """Put `>` before earlier mail and the lines that introduce it. Every line keeps its number.

    Orders typed into the blank sheet of a report from the judge are the player's own, and are left unmarked.
    """
    lines = text.marked.replace("\r\r\n", "\n").splitlines()
    at_most(len(lines), TEXT_LINES, "lines of text")
    plains = [plain(line) for line in lines]
    introductions = list(_introductions(plains))
    earlier = {number for one in introductions for number in one.lines}
    opening = next((one for one in introductions if _is_unmarked(one, lines, plains)), None)
    if opening:
        earlier.update(range(opening.lines.start, len(lines)))
    unsure = range(opening.lines.stop, len(lines)) if opening and not opening.is_block else range(0)
    rival = lines[opening.lines[-1]] if opening else ""
    rivals = looks_like_orders(_joined(lines, unsure))
    report = find_report(plains)
    if report and _is_in_forum_quote(report, lines, plains):
        report = None  # the quote's own tags say where it ends, and nothing inside them is played
    if report and _is_from_judge(report, introductions, lines, parties or Parties()):
        report = _up_to_older_mail(report, introductions)
        earlier.update(report.lines)
        has_own = looks_like_orders(_joined(lines, (n for n in range(len(lines)) if n not in earlier)))
        sheet = [_ONE_MARK.sub("", lines[n], 1) if is_quoted(lines[n]) else lines[n] for n in report.sheet]
        if filled := _is_filled_in(sheet, has_own):
            lines[report.sheet.start : report.sheet.stop] = sheet
            earlier.difference_update(report.sheet)
        older = min(
            (one.lines.start for one in introductions if one.lines.start >= report.lines.stop),
            default=len(lines),
        )
        is_marked = is_quoted(lines[report.lines.start])
        if is_marked and not filled:  # quoting may have shifted the report's examples to look like orders
            report = report._replace(is_text=False)
        rivals = _has_stray_order(report, lines, older if opening or is_marked else report.lines.stop)
        rival = rival or lines[report.lines.start]
    marked = (f"> {line}" if n in earlier and not is_quoted(line) else line for n, line in enumerate(lines))
    return replace(text, marked="\n".join(marked), rival=rival.strip() if rivals else "")


def _joined(lines: list[str], numbers: Iterable[int]) -> str:
    return "\n".join(lines[number] for number in numbers)


def _introductions(plains: list[str]) -> Iterator[_Introduction]:
    """Yield each introduction of an earlier mail. `plains` are the lines as `plain` returns them."""
    numbers = [number for number, line in enumerate(plains) if line]
    written = [plains[number] for number in numbers]
    for at, number in enumerate(numbers):
        if begins_header_block(written[at : at + 7]):
            # In a language that is not listed, the sender is the first of the labelled lines.
            is_first = is_labelled(written[at]) and not (at and is_labelled(written[at - 1]))
            sender = next(filter(names_sender, written[at : at + 3]), written[at] if is_first else "")
            yield _Introduction(range(number, number + 1), sender, is_block=True)
        elif length := attribution_length(written[max(at - 2, 0) : at + 1]):
            sender = " ".join(written[at + 1 - length : at + 1])
            yield _Introduction(range(numbers[at + 1 - length], number + 1), sender, is_block=False)


def _is_unmarked(introduction: _Introduction, lines: list[str], plains: list[str]) -> bool:
    """Return whether the introduced mail has no quote marks, and so must be taken to run to the end."""
    last = lines[introduction.lines[-1]]
    written = (n for n in range(introduction.lines.stop, len(lines)) if lines[n].strip())
    if is_quoted(last) and not last.rstrip().endswith(" >>>"):  # GroupWise's >>> is no quote mark
        # Some programs mark the From/Sent block, and not the mail below it.
        body = next((n for n in written if not (is_quoted(lines[n]) and is_labelled(plains[n]))), None)
        return introduction.is_block and body is not None and not is_quoted(lines[body])
    below = next(written, None)
    if introduction.is_block or below is None:
        return True
    return not (is_quoted(lines[below]) or _FORUM_QUOTE.match(plains[below]))


def _is_in_forum_quote(report: QuotedReport, lines: list[str], plains: list[str]) -> bool:
    inside = report.sheet.start or report.lines.start
    if (
        not any(map(_FORUM_QUOTE.search, plains[: inside + 1]))
        or inside >= len(lines)
        or is_quoted(lines[inside])
    ):
        return False
    return read_lines(lines)[0][inside].quoted


def _is_from_judge(
    report: QuotedReport, introductions: list[_Introduction], lines: list[str], parties: Parties
) -> bool:
    """Return whether the report is quoted straight from the judge's mail.

    If not, it may be part of an earlier mail of the player's, who could have filled in its sheet then.
    """
    senders = [
        one.sender for one in introductions if one.lines.start <= report.lines.start + 2 and one.sender
    ]
    if senders:
        return all(_names_judge(sender, parties) for sender in senders)
    return not is_quoted(lines[report.lines.start]) and not any(
        one.lines.start <= report.lines.start for one in introductions
    )


def _names_judge(sender: str, parties: Parties) -> bool:
    """Return whether the sender in an introduction is the judge.

    Addresses count before names: a player may know the judge by another name, or be called Judge.
    """
    addresses = set(re.findall(MAILBOX, sender))
    if addresses.intersection(parties.judge):
        return True
    return bool(_JUDGE.search(sender)) and not addresses.intersection(parties.writer)


def _up_to_older_mail(report: QuotedReport, introductions: list[_Introduction]) -> QuotedReport:
    """Return the report cut short at the first introduction of an older mail inside it."""
    inside = (one.lines.start for one in introductions if one.lines.start in report.lines[3:])
    stop = min(inside, default=report.lines.stop)
    sheet = report.sheet if report.sheet.stop <= stop else range(0)
    return report._replace(lines=range(report.lines.start, stop), sheet=sheet)


def _is_filled_in(sheet: list[str], has_own: bool) -> bool:
    """Return whether the player has typed orders into a report's blank sheet.

    If the mail has no orders elsewhere (`has_own` is false), a command or a mistyped order counts too.
    """
    if looks_like_orders(
        "\n".join(line for above, line in pairwise(["", *sheet]) if not _is_tail(above, line))
    ):
        return True
    written = (plain(line) for line in sheet if not is_quoted(line))
    return not has_own and any(re.match(r"(?!orders |end$)\w", line) for line in written)


def _is_tail(above: str, line: str) -> bool:
    """Return whether a line, such as "move 4+3", is only the wrapped end of a comment in the blank sheet."""
    is_full = above.startswith("#") and len(above) + len(line) >= _WRAP
    return is_full and bool(_FIGURES.fullmatch(line.strip()))


def _has_stray_order(report: QuotedReport, lines: list[str], stop: int) -> bool:
    """Return whether an order was typed into the report, or below it, outside its blank sheet."""
    first = report.lines.start if report.is_text else report.sheet.stop or report.lines.stop
    own = (lines[number] for number in range(first, stop) if number not in report.sheet)
    if is_quoted(lines[report.lines.start]):  # what is typed there gets the report's own mark
        own = (_ONE_MARK.sub("", line, 1) for line in own if is_quoted(line))
    typed = (
        line for above, line in pairwise(["", *own]) if line[:1].isalpha() and not _is_cut_off(above, line)
    )
    return any(is_surely_an_order(line.strip()) for line in typed)


def _is_cut_off(above: str, line: str) -> bool:
    """Return whether a line such as "INF5 at 0809" may be only the wrapped end of a line of the report."""
    is_full = len(above) + 1 + len(line.split()[0]) > _WRAP
    echoed = above.lstrip().startswith("|")  # the report repeats a skipped order
    return is_full and len(above) + 1 + len(line) <= COLUMNS and (echoed or not stated_verb(line))
