"""Reads typed text into a sheet of orders. Nothing is guessed silently: a doubtful line is a problem."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pbem.orders import limits, talk
from pbem.orders.building.builder import End
from pbem.orders.forum_tags import PICTURE
from pbem.orders.headings import heading_in
from pbem.orders.lines import Line, read_lines, split_lines, whole_orders
from pbem.orders.model import Byline, Header, Heading, Problem, Sheet, Talk
from pbem.orders.plain_sheet import read_plain
from pbem.orders.reply_codes import CodeHider
from pbem.orders.sections import Sections
from pbem.orders.signatures import SignatureSplit, cut_signature
from pbem.orders.unwrapping.unwrap import unwrap_lines
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine

NO_ORDERS = (
    'No orders were found. Write one on each line, such as "move HVY1 0612", or "pass" for an empty turn.'
)
_OPEN_QUOTE = "This quote is never closed, so the orders below it count as quoted. Add [/quote]."
_DISCORDS_QUOTE = 'After ">>>" the rest of a post is quoted, and so are the orders below this line. Use ">".'


def read_sheet(text: str, codes: Iterable[str] = ()) -> Sheet:
    """Read a sheet from typed text. Never raises: every fault is in `Sheet.problems`.

    Reply codes in the text's headers, and any given in `codes`, are hidden everywhere but in `Sheet.header`.
    """
    codes = tuple(codes)
    if not any(code.lower() in text.lower() for code in codes) and (plain := read_plain(text)):
        return plain
    raw_lines = split_lines(text) if len(text) <= limits.TEXT_CHARACTERS else None
    if raw_lines is None or len(raw_lines) > limits.TEXT_LINES:
        return _too_big("text", limits.TEXT_LINES, limits.TEXT_CHARACTERS)
    all_lines, open_quote = read_lines(raw_lines)
    cut = cut_signature(all_lines)
    if _is_too_long(cut.lines):
        return _too_big("sheet", limits.SHEET_LINES, limits.SHEET_CHARACTERS)
    unwrapped_lines = unwrap_lines(cut.lines)
    layout = Sections(CodeHider(codes, all_lines, unwrapped_lines), cut.lines)
    layout.read(unwrapped_lines)
    _read_signature(layout, cut)
    layout.ignored += [line.typed for line in all_lines if _is_picture(line)]
    if open_quote and whole_orders(cut.lines[open_quote.number :]):
        message = _DISCORDS_QUOTE if open_quote.typed.startswith(">>>") else _OPEN_QUOTE
        layout.problems.append(Problem(open_quote.number, message, "ambiguous", text=open_quote.typed))
    if not layout.orders and not layout.problems:
        layout.problems.append(Problem(None, _why_empty(all_lines), "unreadable"))
    sheet = layout.sheet()
    if len(sheet.text) > limits.SHEET_CHARACTERS or len(sheet.orders) > limits.SHEET_LINES:
        return _too_big("sheet", limits.SHEET_LINES, limits.SHEET_CHARACTERS)
    headings = filter(None, _headings(cut.lines, unwrapped_lines, sheet))
    comments = (line.comment for line in cut.lines if line.comment and not line.text and not line.quoted)
    return replace(
        sheet,
        headings=tuple(replace(one, text=layout.codes.hide(one.text)) for one in headings),
        byline=Byline(tuple(map(layout.codes.hide, comments))),
    )


def looks_like_orders(text: str) -> bool:
    """Whether some unquoted line is an order or a mistyped one. A header or `end` alone is neither."""
    lines, _ = read_lines(split_lines(text[: limits.TEXT_CHARACTERS])[: limits.TEXT_LINES])
    if _is_too_long(lines):
        return bool(whole_orders([line for line in lines if not line.quoted]))
    unwrapped_lines = unwrap_lines(cut_signature(lines).lines)
    return any(
        unwrapped.kind == "order" and not isinstance(unwrapped.parsed, Header | End)
        for unwrapped in unwrapped_lines
    )


def _is_picture(line: Line) -> bool:
    return not line.text and not line.quoted and not line.comment and bool(PICTURE.search(line.typed))


def _is_too_long(lines: list[Line]) -> bool:
    own = [line.text for line in lines if line.text and not line.quoted]
    return len(own) > limits.SHEET_LINES or sum(map(len, own)) > limits.SHEET_CHARACTERS


def _too_big(what: str, lines: int, characters: int) -> Sheet:
    message = (
        f"This {what} is too long: the limit is {lines:,} lines and {characters:,} characters. "
        "Send only the orders."
    )
    return Sheet(problems=(Problem(None, message, "unreadable"),))


def _read_signature(layout: Sections, cut: SignatureSplit) -> None:
    """Ignore the signature's lines, but record a problem for any that is surely an order."""
    own = [line for line in cut.signature if line.text and not line.quoted]
    for line in own[: limits.SHEET_LINES]:
        if not line.struck and talk.is_surely_an_order(line.text):
            message = "This order stands below the mark that begins a signature. Move it above, or delete it."
            layout.problems.append(Problem(line.number, message, "ambiguous", text=line.typed))
        else:
            layout.ignored.append(line.typed)
    layout.talk += [Talk(line.number, line.typed) for line in cut.unsure]


def _headings(
    lines: list[Line], unwrapped_lines: list[UnwrappedLine], sheet: Sheet
) -> Iterator[Heading | None]:
    """Yield the heading, or None, of each line above the last order that might be a title.

    Below the `orders` line, a line that begins with # is only a comment.
    """
    last = max((order.line for order in sheet.orders), default=0)
    talking = [unwrapped.lines[0] for unwrapped in unwrapped_lines if unwrapped.kind != "order"]
    for line in talking:
        if line.number < last and not line.struck and not line.attribution:
            yield heading_in(line.typed, line.text, line.number)
    first = sheet.header.line if sheet.header else min((order.line for order in sheet.orders), default=0)
    for line in lines[:first]:
        if line.comment and not line.text and not line.quoted:
            yield heading_in(line.comment.lstrip("# "), line.comment.lstrip("# "), line.number)


def _why_empty(lines: list[Line]) -> str:
    if whole_orders([line for line in lines if line.quoted]):
        return (
            "All the orders here are quoted, and quoted text is never played. "
            'Write them on lines of their own, with no ">" in front.'
        )
    return NO_ORDERS
