"""A report before it has a format: sections of plain-text blocks, for a template to lay out."""

import re
from typing import Any, Literal, TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

Tone: TypeAlias = Literal["plain", "harm", "warning"]
T = TypeVar("T")

_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
# Terminal escapes, bidi controls, and the lone surrogates that no encoding can write.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Paragraph(Struct):
    text: str


class Item(Struct):
    """One entry of a list. Whatever a player wrote goes in `quote`, where it cannot pass for the judge."""

    text: str
    details: list[str] = []
    quote: str = ""
    tone: Tone = "plain"


class CodeBlock(Struct):
    """Lines to copy. `exact` ones are neither indented nor wrapped."""

    lines: list[str]
    exact: bool = False


class Track(Struct):
    """One row of a record sheet."""

    name: str
    left: int
    full: int
    figures: str


class RecordSheet(Struct):
    title: str
    tracks: list[Track]


Block: TypeAlias = Paragraph | Item | CodeBlock | RecordSheet


class Section(Struct):
    title: str
    blocks: list[Block] = []


class Document(Struct, kw_only=True):
    title: str = ""
    subtitle: str = ""
    headline: str
    lead: list[Block] = []
    sections: list[Section] = []


def inert(value: T) -> T:
    """A page, or any part of one, with each string on one line and free of control characters."""
    return cast(T, _inert(value))


def _inert(value: Any) -> Any:
    if isinstance(value, str):
        return _CONTROLS.sub("", _BREAKS.sub(" ", value))
    if isinstance(value, list):
        return [_inert(item) for item in value]
    if isinstance(value, Struct):
        return type(value)(**dict(zip(value.__struct_fields__, map(_inert, astuple(value)), strict=True)))
    return value


def spelled_out(text: str) -> str:
    """For text that must be shown whole: what `inert` would drop is written as its code point."""
    return _CONTROLS.sub(lambda match: f"<U+{ord(match[0]):04X}>", text)


def unbroken(text: str) -> str:
    """A phrase to be kept on one line."""
    return text.replace(" ", "\u00a0")
