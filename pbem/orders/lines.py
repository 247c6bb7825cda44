"""Splits a text into numbered lines, each cleaned and marked as quoted or not."""

import re
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from pbem.lazy_regex import lazy_regex
from pbem.orders import limits
from pbem.orders.classify import is_verb_with_name, verb_of, words_of
from pbem.orders.clean import clean, is_message, unnumbered, visible
from pbem.orders.forum_marks import MarkupTracker, without_html_comments
from pbem.orders.forum_tags import MENTIONS
from pbem.orders.model import Header, Order
from pbem.orders.parser import parse_line

_QUOTE_MARKS = lazy_regex(r"(?!(?:>|&gt;)!)(?:(?:>|&gt;|＞) ?)+")
_SPOILER = lazy_regex(r"(?:>|&gt;)!|!(?:<|&lt;)")  # Reddit's spoiler marks
_QUOTE_TAG = lazy_regex(
    r"[\[<](/?)(?:(?:quote|q)(?:[=: ][^\]]{0,200})?\]|blockquote(?: [^>]{0,200})?>)", re.IGNORECASE
)
_SAMPLE = 100
_NO_LIST_NUMBER = lazy_regex(r"(?:and|or|st|nd|x|b)\b", re.I)  # "30) and", "2nd move", "4x GEV", "2B"
_PHASE = lazy_regex(
    r"(?:gevs? |ogre |defense |my )?(?:first |1st |(second|2nd) )?(?:gev )?"
    r"(?:moves?|movement|(fire|firing|combat|attacks?|shooting|shots|set-?up|deployment))"
    r"(?: phase| orders)?:?|(gev) phase:?",
    re.IGNORECASE,
)
_WROTE = lazy_regex(r"\b(?:wrote|writes|schrieb|écrit|escribió|scritto|schreef|skrev|escreveu)\b.{0,120}:$")
_DATED = lazy_regex(r"(?:On|Am|Le|El|Il|Op|Den|Em) .*\d:\d\d")


class Line(Struct):
    """One line of a text, both as typed and as cleaned, with what its markup says about it."""

    number: int
    typed: str  # as typed, without invisible characters
    text: str  # cleaned for the grammar; empty for a blank line, a horizontal rule or a comment
    comment: str | None = None
    quoted: bool = False
    attribution: bool = False  # the line introduces a quote: "On Tuesday, the judge wrote:"
    width: int = 0  # the raw line's length, as a mail program would count it for wrapping
    indent: int = 0
    signature: bool = False  # the line is exactly "-- ", the signature mark, though it may be bold
    struck: bool = False  # struck out, in whole or in part
    in_code: bool = False  # inside a code block
    heads: Literal["second", "other"] | None = None  # a heading: of the second moves, or of another phase


def split_lines(text: str) -> list[str]:
    # CR CR LF is one line end that was converted twice.
    return text.replace("\r\r\n", "\n").splitlines()


def read_lines(raw_lines: list[str]) -> tuple[list[Line], Line | None]:
    """Return the cleaned lines, and the line that opens a forum quote which is never closed, or None."""
    lines: list[Line] = []
    spans = MarkupTracker(raw_lines)
    depth, opened = 0, None
    for number, (raw, shown) in enumerate(zip(raw_lines, without_html_comments(raw_lines), strict=True), 1):
        typed = own = visible(shown)
        if shown != raw and not typed:  # like a quote, a comment is no part of what the post says
            lines.append(Line(number, visible(raw), "", quoted=True))
            continue
        outside = not depth
        quoted = struck = in_code = False
        if marks := _QUOTE_MARKS.match(typed):
            own, quoted = typed[marks.end() :], True
            depth += not depth and _quotes_the_rest(typed, raw_lines, number)
        elif depth or (
            _may_quote(typed) and (not is_message(typed) or _opens_quote(typed, raw_lines, number))
        ):
            own, quoted, depth = _own_words(typed, depth)
        if not quoted:
            if "!" in own and not is_message(own):
                own = _SPOILER.sub(" ", own).strip()
            own, struck, in_code = spans.read(own)
        text, comment = _clean(own)
        line = Line(number, typed, text, comment, quoted, width=len(raw.rstrip()))
        line.indent = len(raw) - len(raw.lstrip())
        line.signature = raw.replace("\xa0", " ").strip("*_") == "-- "
        line.struck, line.in_code = struck, in_code
        lines.append(line)
        if outside and depth:
            opened = line
    _drop_numbering(lines)
    _mark_attributions([line for line in lines if line.typed])
    _mark_phase_headings(
        [line for line in lines if (line.text or line.typed[:2] == "##") and not line.quoted]
    )
    return lines, opened if depth else None


def _mark_phase_headings(lines: list[Line]) -> None:
    """Mark each heading of a phase that has orders or another such heading below it.

    One that stands alone, such as "**Fire**", is blanked.
    """
    for line in lines:
        if ": " in line.typed and (inline := _PHASE.fullmatch(line.typed.partition(": ")[0].strip("*_"))):
            line.heads = _phase_of(inline)  # "Second move: GEV1 to..."
    for below, line in pairwise(reversed(lines)):
        phase = not line.struck and _PHASE.fullmatch(line.text or (line.comment or "").strip("# "))
        if phase and (below.heads or verb_of(below.text) or is_bare_path(below.text)):
            line.heads = _phase_of(phase)
            # A plain "fire" may be the wrapped start of the order below it.
            if not (line.typed.isalpha() and isinstance(parse_line(f"{line.text} {below.text}"), Order)):
                line.text = ""


def _phase_of(heading: re.Match[str]) -> Literal["second", "other"]:
    return "second" if heading[3] or (heading[1] and not heading[2]) else "other"


def is_bare_path(text: str) -> bool:
    """Whether a line is a path with no verb or unit, as the player of a lone Ogre may write it."""
    return text[:3].isdigit() and isinstance(parse_line(f"move {text}".rstrip(",; ")), Order)


def whole_orders(lines: list[Line]) -> list[Line]:
    """Return the lines that parse as whole orders, trying only the last `_SAMPLE` that have a verb."""
    candidates = [line for line in lines[-limits.SHEET_LINES :] if verb_of(line.text)][-_SAMPLE:]
    return [line for line in candidates if isinstance(parse_line(line.text), Order)]


def _quotes_the_rest(typed: str, raw_lines: list[str], number: int) -> bool:
    """Whether a line begins with Discord's `>>>`, which quotes everything after it.

    In a mail, `>>>` is a third-level quote, and a neighbouring line has quote marks too.
    """
    if not re.fullmatch(">>>(?: .*(?<!>>>))?", typed):  # GroupWise ends its "wrote" line with ">>>" too
        return False
    neighbours = raw_lines[max(number - 2, 0) : number - 1] + raw_lines[number : number + 1]
    return not any(line.lstrip().startswith(">") for line in neighbours)


def _may_quote(typed: str) -> bool:
    return "[" in typed or "<" in typed


def _opens_quote(message: str, raw_lines: list[str], number: int) -> bool:
    """Whether a quote tag in a `say` or `salt` line really opens a quote.

    The tag is only text, unless it is closed by a later line that is not such a message.
    """
    if _QUOTE_TAG.findall(message)[-1:] != [""]:
        return False
    below = (raw_lines[at] for at in range(number, len(raw_lines)))
    tagged = next((line for line in below if _QUOTE_TAG.search(line)), "")
    return _QUOTE_TAG.findall(tagged)[:1] == ["/"] and not is_message(visible(tagged))


def _clean(own: str) -> tuple[str, str | None]:
    longest = limits.ORDER_CHARACTERS
    if len(own) > longest and (is_message(own) or "#" not in own[:longest]):
        return own[: longest + 1], None  # too long for an order, and it must not shrink into one
    text, comment = clean(own[:longest])
    if MENTIONS.match(own) and not _is_meant(text):  # it speaks to a player, or its "@" stands for "at"
        text, comment = clean(own[:longest], keep_mentions=True)
    if not text and comment and comment[0].isdigit() and _begins_order(unnumbered(comment)):
        return own, None  # "#1 move..." may be numbering or a comment, so it is left to be refused
    return text, comment


def _is_meant(text: str) -> bool:
    """Whether the words after a mention are a line of a sheet, even a mistyped one."""
    if not _begins_order(text):
        return False
    return is_verb_with_name(words_of(text)[:3]) or isinstance(parse_line(text), Order | Header)


def _drop_numbering(lines: list[Line]) -> None:
    """Take the list numbers off the lines that begin orders."""
    last, was_bare = 0, True
    for line in lines:
        rest = unnumbered(line.text)
        # Before anything but an order, "822." may be a hex and "2." a count.
        if rest == line.text or not _begins_order(rest) or _NO_LIST_NUMBER.match(rest):
            continue
        mark = line.text.removesuffix(rest).strip()
        number = int(digits) if (digits := mark.strip("().:- ")).isdigit() else 0
        # In "2 secondary at HVY1" it is a count, unless it goes on with a list.
        in_list = was_bare and number == last + 1 if mark.isdigit() else bool(last) or number <= 1
        if not verb_of(line.text) or (in_list and mark != "1"):
            line.text, last, was_bare = rest, number, mark.isdigit()


def _begins_order(text: str) -> bool:
    return bool(verb_of(text)) or is_verb_with_name(words_of(text)[:3])


def _own_words(text: str, depth: int) -> tuple[str, bool, int]:
    """Split a line at forum quote tags, and return its text, whether it is quoted, and the new depth.

    The text is the part outside the quotes, or the quoted part if there is nothing else.
    """
    own, quoted = "", ""
    was_quoted = bool(depth)
    pieces = _QUOTE_TAG.split(text)
    for piece, slash in zip(pieces[::2], [*pieces[1::2], None], strict=True):
        if depth:
            quoted += f" {piece}"
        else:
            own += f" {piece}"
        if slash is not None:
            depth = max(0, depth + (-1 if slash else 1))
    if own.strip() or not (was_quoted or len(pieces) > 1):
        return visible(own), False, depth
    return visible(quoted), True, depth


def _mark_attributions(lines: list[Line]) -> None:
    """Flag the lines that introduce a quote, such as "On Tuesday, the judge wrote:"."""
    for index, line in enumerate(lines[:-1]):
        if line.quoted or not lines[index + 1].quoted or not line.typed.endswith(":"):
            continue
        before = lines[index - 1] if index else line
        if _WROTE.search(line.typed) or "@" in line.typed:
            line.attribution = True
            if not _DATED.match(line.typed) and _DATED.match(before.typed):
                before.attribution = True
