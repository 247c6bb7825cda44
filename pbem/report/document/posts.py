"""Laying out a document as forum posts.

Text is divided before it is marked up, so no post ends inside any markup.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, TypeGuard, get_args

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.report.document import markup
from pbem.report.document.blocks import (
    Block,
    CodeBlock,
    Document,
    Item,
    Paragraph,
    RecordSheet,
    Section,
    sanitized,
)
from pbem.report.document.templating import template

Markup: TypeAlias = Literal["markdown", "bbcode", "bgg"]

LEAST_LIMIT = 1_000
"""The smallest limit on a post's length. It leaves room for the signed head, which is never divided."""

_LABEL = "(Part {} of {})\n\n"
_LONGEST_HEADING = 100
_ABOVE_LINK = "Open the table in a browser. This link is your seat, so keep it private:"


class _Piece(NamedTuple):
    """Marked-up text that must stay within one post."""

    text: str
    is_item: bool = False


def is_markup(format: str) -> TypeGuard[Markup]:
    """Return whether a report's format is a forum's."""
    return format in get_args(Markup)


def posts(document: Document, format: Markup, limit: int | None = None) -> list[str]:
    """Return the document as one post, or as many as it takes to keep each within `limit` characters."""
    if limit is not None and limit < LEAST_LIMIT:
        raise InputError(f"A post's limit must be at least {LEAST_LIMIT:,} characters.")
    document = sanitized(document)
    whole = _packed(_Writer(format, None).pieces(document), None)
    if limit is None or _size(whole[0]) <= limit:
        return whole
    room = limit - _size(_LABEL.format(9999, 9999))
    parts = _packed(_Writer(format, room).pieces(document), room)
    return [_LABEL.format(number, len(parts)) + part for number, part in enumerate(parts, 1)]


def _size(text: str) -> int:
    """Return the text's length as the strictest forum counts it: a line end or an emoji counts as two."""
    return len(text.encode("utf-16-le")) // 2 + text.count("\n")


def _packed(pieces: Iterator[_Piece], room: int | None) -> list[str]:
    """Join the pieces, in order, into posts of at most `room` characters."""
    parts: list[str] = []
    used, in_list = 0, False
    for text, is_item in pieces:
        more = "\n" * (not (is_item and in_list)) + text + "\n"
        if not parts or (room and used + _size(more) > room):
            parts.append("")
            used, more = 0, more.lstrip("\n")
        parts[-1] += more
        used, in_list = used + _size(more), is_item
    return parts


class _Writer:
    """Marks up a document in pieces that each fit in `room` characters."""

    def __init__(self, format: Markup, room: int | None) -> None:
        self._room = room and room - _size("\n")
        name, escape = (
            ("md", markup.markdown_text) if format == "markdown" else ("bbcode", markup.bbcode_text)
        )
        helpers = {
            "escape": lambda text: markup.with_whole_names(escape(text)),
            "code": escape,
            "code_tag": "c" if format == "bgg" else "code",
            "literal": lambda text: markup.code_span(markup.without_smileys(text)),
            "fenced": markup.code_fence,
        }
        self._macros: Any = template(f"document.{name}.j2").make_module(helpers)

    def pieces(self, document: Document) -> Iterator[_Piece]:
        if document.title:
            yield _Piece(self._heading(document.title, 2))
        for macro, text in (("names", document.subtitle), ("strong", document.headline)):
            yield from self._line(macro, text)
        if document.link:  # bare, since every forum makes a link of that
            yield _Piece(f"{_ABOVE_LINK}\n{document.link}")
        for section in (Section("", document.lead), *document.sections):
            yield from self._section(section)

    def _heading(self, text: str, level: int) -> str:
        short = text if len(text) <= _LONGEST_HEADING else f"{text[:_LONGEST_HEADING]}…"
        return str(self._macros.heading(short, level))

    def _line(self, macro: str, text: str) -> Iterator[_Piece]:
        if not self._fits(marked := str(getattr(self._macros, macro)(text))):
            yield from (piece for half in _halves(text) for piece in self._line(macro, half))
        elif text:
            yield _Piece(marked)

    def _section(self, section: Section) -> Iterator[_Piece]:
        """Return a section as one piece if it fits, or else with its heading joined to its first block."""
        pieces = [piece for block in section.blocks for piece in self._block(block)]
        if section.title:
            pieces.insert(0, _Piece(self._heading(section.title, 3)))
        for together in (len(pieces), 2) if pieces else ():
            if self._fits(start := _packed(iter(pieces[:together]), None)[0].rstrip("\n")):
                pieces[:together] = [_Piece(start)]
                break
        return iter(pieces)

    def _block(self, block: Block) -> Iterator[_Piece]:
        if self._fits(text := str(self._macros.lay_out(block)).strip("\n")):
            yield _Piece(text, isinstance(block, Item))
        else:
            yield from (piece for part in _divided(block) for piece in self._block(part))

    def _fits(self, text: str) -> bool:
        return not self._room or _size(text) <= self._room


def _divided(block: Block) -> list[Block]:
    """Split a block into smaller blocks that say the same. What a player wrote stays in a quote."""
    match block:
        case Item(details=[_, _, *_]):
            middle = len(block.details) // 2
            return [replace(block, details=block.details[:middle]), Item("…", block.details[middle:])]
        case Item(details=[only]):
            return [replace(block, details=[]), Item(only)]
        case Item() if len(block.quote) > len(block.text):
            first, rest = _halves(block.quote)
            return [replace(block, quote=first), Item("…", quote=rest)]
        case Item():
            first, rest = _halves(block.text)
            return [Item(first), replace(block, text=rest)]
        case CodeBlock(lines=[only]):
            return [replace(block, lines=[half]) for half in _cut(only)]
        case CodeBlock():
            middle = len(block.lines) // 2
            return [replace(block, lines=lines) for lines in (block.lines[:middle], block.lines[middle:])]
        case RecordSheet():
            rows = (Item(f"{row.name}: {row.left} of {row.full}", [row.figures]) for row in block.tracks)
            return [Paragraph(block.title), *rows]
        case Paragraph():
            return [Paragraph(half) for half in _halves(block.text)]


def _halves(text: str) -> tuple[str, str]:
    first, rest = _cut(text)
    return first.strip(), rest.strip()


def _cut(text: str) -> tuple[str, str]:
    """Divide the text at the space that is nearest to its middle, or with no space at the middle itself."""
    middle = len(text) // 2
    spaces = (at for at in range(1, len(text) - 1) if text[at] in " \u00a0")
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    return text[:cut], text[cut:]
