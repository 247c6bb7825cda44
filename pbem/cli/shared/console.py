"""Input and output for the commands: reading files, printing, and finding the home."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from pbem.errors import InputError
from pbem.lazy_regex import lazy_regex
from pbem.text import FILE_BYTES, expanded, read_start, within_limit

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
json_object_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


if TYPE_CHECKING:
    from pbem.orders.model import Sheet

T = TypeVar("T")

_CONTROLS = lazy_regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def read_orders(file: str) -> "Sheet":
    """Read the sheet in a text file or an `.eml`. The name `-` means standard input."""
    from pbem.mail.reading.files import sheet_from_file
    from pbem.mail.reading.formats import document_kind

    sheet = sheet_from_file(data := read_mail(file), file)
    if not sheet.orders and (kind := document_kind(data)):
        raise InputError(f"{_named(file)} is {kind}. Save the orders as plain text or as an .eml file.")
    return sheet


def read_mail(file: str) -> bytes:
    """Read a file of orders, up to one byte past the limit on mail: enough to refuse it as too big."""
    from pbem.messages.limits import MAIL_BYTES

    if file != "-" and not os.path.lexists(file):
        how = "Write the orders in a text file and give its name, or give - and type them."
        raise InputError(f"Cannot read {file}: there is no such file. {how}")
    return _start(file, MAIL_BYTES + 1)


def read_input(file: str) -> bytes:
    """Read a whole file, or standard input for `-`. Raises `InputError` if it is too big."""
    return within_limit(_start(file, FILE_BYTES + 1), FILE_BYTES, _named(file))


def read_transcript_file(file: str) -> bytes:
    """Read a transcript's file, with a helpful error if it is a game's name or a replay page instead."""
    if file != "-" and not os.path.lexists(file) and re.fullmatch(r"[A-Za-z0-9-]+", file):
        how = f"If that is a game, write its transcript first: pbem export {file} -o {file}.jsonl"
        raise InputError(f"Cannot read {file}: there is no such file. {how}")
    data = read_input(file)
    if data.startswith(b"<!doctype html>") and b'<script id="transcript"' in data:
        how = 'Open it in a browser, tap its badge, and choose "Save the transcript".'
        raise InputError(f"{_named(file)} is a replay page, and not a transcript. {how}")
    return data


def _named(file: str) -> str:
    return "The input" if file == "-" else file


def _start(file: str, size: int) -> bytes:
    return sys.stdin.buffer.read(size) if file == "-" else read_start(Path(file), size)


def show(text: str, err: bool = False) -> None:
    """Print text, replacing terminal control characters and any character that cannot be encoded."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    safe = _CONTROLS.sub("\ufffd", text.rstrip("\n")).encode(encoding, "replace").decode(encoding)
    click.echo(safe, err=err)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=1))


def home_path(ctx: click.Context) -> Path:
    """Return the home's folder: from --home, or else PBEM_HOME, or else the user's data directory."""
    if chosen := ctx.find_root().obj or os.environ.get("PBEM_HOME"):
        return expanded(chosen)
    import platformdirs

    return platformdirs.user_data_path("pbem", appauthor=False)


def progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    """Yield the items, with a progress bar if standard error is a terminal."""
    with click.progressbar(items, length, label, hidden=not sys.stderr.isatty(), file=sys.stderr) as bar:
        yield from bar
