"""Writing and reading transcript files, which are JSON Lines.

Reading also accepts a file that was re-encoded, reformatted or pasted into a forum post.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from pbem.errors import InputError
from pbem.lazy_regex import lazy_regex
from pbem.text import FILE_BYTES, decode
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.hashing import canonical

MOST_BYTES = FILE_BYTES
MOST_ENTRIES = 100_000
MOST_VALUES = 3_000_000  # JSON values, each of which may take 30 times its bytes in memory
DEEPEST = 40  # levels of nesting in an entry
_LEADING = ("seq", "kind", "side", "orders", "salt", "link", "rolls")
_SPACE = lazy_regex(r"\s*")
# The opening of a code block or quote, in BBCode, HTML or Markdown.
_TAG = (
    r"\[\w{1,12}(?:[= :][^\][\n]{0,200}+)?\]|<(?:pre|code)(?: [^>\n]{0,200})?>|\{code\}"
    r"|(?:`{1,3}|~~~)\w{0,10}+"
)
_FIRST_ENTRY = lazy_regex(r'\s*+\{\s*+"')
_PASTED = lazy_regex(rf'(?:{_TAG})\s*+\{{|\n[ \t]*+\{{\s*+"seq"\s*+:\s*+0,', re.I)
_MARKS = r"(?:\W|&#?\w{2,6};){1,14}"  # after a field's name, where a forum may have rewritten the quotes
_SIGNATURE = lazy_regex(rf"\bsig{_MARKS}[0-9a-f]{{32}}")
# Any web page may have a tag before a brace, but only a transcript has a `seq` or `sig` field.
_ENTRY_FIELD = lazy_regex(rf"\bseq(?=\S{{1,8}}\s*+:){_MARKS}\d|{_SIGNATURE.pattern}")
_CLOSED = lazy_regex(r"\}\s*+(?:\[/\w+\]|</\w+>|`{1,3}|~~~)\s*+\Z")
_ENTRY_START = lazy_regex(rf'(?:^|{_TAG})[ \t]*+(?=\{{\s*+")', re.I | re.M)

ALTERED_PASTE = (
    "This transcript was pasted from a post, and cannot be read as it was signed: a forum may have cut or "
    "changed it. That says nothing about the game. Ask for the file itself."
)


def write_transcript(entries: Iterable[Entry]) -> bytes:
    """Return the entries as a transcript file, with the fields that people read first on each line.

    The file is ASCII, which no editor or mail program can re-encode wrongly.
    """
    lines = []
    for entry in entries:
        fields = entry.fields()
        ordered = {name: fields[name] for name in _LEADING if name in fields} | fields | {"sig": entry.sig}
        lines.append(json.dumps(ordered, separators=(",", ":")) + "\n")
    return "".join(lines).encode("ascii")


def size_in_transcript(signed: bytes) -> int:
    """Return an upper bound, in bytes, on how much of a transcript's capacity this JSON uses.

    The limits on values and on entries are converted to bytes, so that one figure covers all three limits.
    """
    written = len(signed) * (1 if signed.isascii() else 3)  # an escape is up to thrice its UTF-8
    values = _values_in(signed) * (MOST_BYTES // MOST_VALUES + 1)
    return max(written, values) + MOST_BYTES // MOST_ENTRIES if signed else 0


def is_too_large(data: bytes) -> bool:
    """Return whether `read_transcript` would refuse a file that pbem wrote, for its size."""
    return len(data) > MOST_BYTES or _values_in(data) > MOST_VALUES or data.count(b'"sig"') > MOST_ENTRIES


def _values_in(data: bytes) -> int:
    """Estimate the number of JSON values without parsing, by counting commas and opening brackets."""
    return sum(map(data.count, (b",", b"[", b"{")))


def read_transcript(data: bytes) -> Iterator[Entry]:
    """Return a transcript file's entries, without checking their signatures or order.

    Raises `InputError` if the file is not a transcript, and `Fault` on reaching a malformed entry.
    """
    if len(data) > MOST_BYTES:
        raise _too_large(MOST_BYTES, "bytes")
    if _values_in(data) > MOST_VALUES:
        raise _too_large(MOST_VALUES, "commas and opening brackets")
    text = decode(data).strip()
    if not text:
        raise InputError("This file is empty, so it is not a transcript.")
    if text.count('"sig"') > MOST_ENTRIES:
        raise _too_large(MOST_ENTRIES, "entries")
    if is_pasted(text):
        return iter(_pasted_entries(text))
    if not re.search(r'"(?:seq|sig)"\s*:', text) or not re.search(r"(?:^|[\r\n])[ \t]*+\{", text):
        raise InputError("This file is not a transcript. `pbem export GAME -o FILE` writes one.")
    return _entries(text)


def is_transcript(text: str) -> bool:
    """Return whether the text looks like a transcript, pasted or not."""
    return (text.lstrip().startswith("{") or is_pasted(text)) and bool(re.search(r'"sig"\s*:', text))


def is_pasted(text: str) -> bool:
    """Return whether the text is a transcript pasted into a post: below other text, or inside forum tags."""
    if _FIRST_ENTRY.match(text):
        return bool(_CLOSED.search(text[-200:]))
    return bool(_PASTED.search(text) and _ENTRY_FIELD.search(text))


def _pasted_entries(text: str) -> list[Entry]:
    """Return the entries in a post, skipping the tags and other text around and between them.

    Damage raises `InputError` and not `Fault`, because the forum may have caused it.
    """
    entries, at = [], 0
    while True:
        start = _ENTRY_START.search(text, at)
        if _SIGNATURE.search(text[at : start.start() if start else None]):
            raise InputError(ALTERED_PASTE)
        if not start:
            break
        try:
            entry, at = _read_entry(text, start.end())
        except Fault:
            raise InputError(ALTERED_PASTE) from None
        entries.append(entry)
    if not entries:
        raise InputError(ALTERED_PASTE)
    return entries


def _too_large(limit: int, what: str) -> InputError:
    return InputError(f"This file is too large for a transcript: the limit is {limit:,} {what}.")


def _entries(text: str) -> Iterator[Entry]:
    at = 0
    while at < len(text):
        entry, at = _read_entry(text, at)
        yield entry
        if space := _SPACE.match(text, at):
            at = space.end()


def _read_entry(text: str, at: int) -> tuple[Entry, int]:
    """Return the entry that starts at index `at`, and the index at which it ends."""
    try:
        fields, end = _DECODER.raw_decode(text, at)
        return _entry(fields), end
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Fault("form", f"It is not valid JSON ({where}): the file is cut or damaged.") from None
    except RecursionError:
        raise Fault("form", "It is nested too deeply.") from None
    except ValueError:
        raise Fault("form", "It holds a number or a character that RFC 8785 does not allow.") from None


def _entry(fields: Any) -> Entry:
    if not isinstance(fields, dict):
        raise Fault("form", "It is not a JSON object.")
    if not isinstance(sig := fields.pop("sig", None), str):
        raise Fault("signature", "It has no signature.")
    level: list[Any] = [fields]
    for _ in range(DEEPEST):
        inside = (value.values() if type(value) is dict else value for value in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
        if not level:
            return Entry(canonical(fields), sig)
    raise RecursionError


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON readers disagree on which copy of a repeated field counts, so one file could show two histories.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Fault("form", f"It gives the field {quoted(name)} twice.")
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    return int(digits) if len(digits) < 20 else _no_number(digits)


def _no_number(text: str) -> NoReturn:
    raise ValueError(text)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=_no_number, parse_int=_integer)
