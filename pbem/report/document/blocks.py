"""The structure of a report in any format: sections of plain-text blocks, for a template to lay out."""

from typing import Any, Literal, TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from pbem.lazy_regex import lazy_regex

Tone: TypeAlias = Literal["plain", "harm", "warning"]
T = TypeVar("T")

_BREAKS = lazy_regex(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
# Terminal escapes, bidi controls, and the lone surrogates that no encoding can write.
_CONTROLS = lazy_regex(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Paragraph(Struct):
    """A paragraph of plain text."""

    text: str


class Item(Struct):
    """One item of a list.

    Whatever a player wrote goes in `quote`, where it cannot pass for the judge's words.

    Each of the `details` has a line of its own. With a `joint`, plain text fits as many on a line as it can,
    and puts the joint after each but the last.
    """

    text: str
    details: list[str] = []
    quote: str = ""
    tone: Tone = "plain"
    joint: str | None = None

    @property
    def lines(self) -> list[str]:
        """The details as HTML and forum posts set them. Those that commas join make one line."""
        return [", ".join(self.details)] if self.joint == "," and self.details else self.details


class CodeBlock(Struct):
    """Lines for the reader to copy. If `exact`, they are neither indented nor wrapped."""

    lines: list[str]
    exact: bool = False


class Track(Struct):
    """One row of a record sheet: how many of a weapon, or of treads, are left out of the full number."""

    name: str
    left: int
    full: int
    figures: str


class RecordSheet(Struct):
    """The record sheet of an Ogre, or of another unit with treads."""

    title: str
    tracks: list[Track]


Block: TypeAlias = Paragraph | Item | CodeBlock | RecordSheet


class Section(Struct):
    """A run of blocks under a title, which may be empty."""

    title: str
    blocks: list[Block] = []


class Document(Struct, kw_only=True):
    """A whole report or reply. The `lead` blocks come between the headline and the sections."""

    title: str = ""
    subtitle: str = ""
    headline: str
    link: str = ""  # to the reader's seat at the table
    lead: list[Block] = []
    sections: list[Section] = []


def sanitized(value: T) -> T:
    """Return a copy of a document, or any part of one, without line breaks or control characters."""
    return cast(T, _inert(value))


def _inert(value: Any) -> Any:
    if isinstance(value, str):
        return (
            value
            if type(value) is str and value.isprintable()
            else _CONTROLS.sub("", _BREAKS.sub(" ", value))
        )
    if isinstance(value, list):
        return [_inert(item) for item in value]
    if isinstance(value, Struct):
        return type(value)(**dict(zip(value.__struct_fields__, map(_inert, astuple(value)), strict=True)))
    return value


def spelled_out(text: str) -> str:
    """Return the text with each control character as <U+XXXX>, for text that must be shown whole."""
    return _CONTROLS.sub(lambda match: f"<U+{ord(match[0]):04X}>", text)


def unbroken(text: str) -> str:
    """Return the text with no-break spaces, so that wrapping keeps it on one line."""
    return text.replace(" ", "\u00a0")
