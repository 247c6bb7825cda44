"""Writes a command's output files safely."""

import os
import secrets
from pathlib import Path

import click

from pbem.cli.shared.console import home_path, show
from pbem.errors import InputError

page_output_flag = click.option(
    "-o", "--output", required=True, type=Path, metavar="FILE", help="An .html file; - prints it."
)


_SQLITE = b"SQLite format 3\0"


def write_output(path: Path, data: bytes, private: bool = False) -> None:
    """Write a command's output to a file, or to standard output for `-`. A home's own files are refused.

    A `private` file holds one side's view, so only its owner may read it.
    """
    from pbem.store.home import is_homes_own

    if str(path) == "-":
        click.echo(data, nl=False)
    elif is_homes_own(path, home_path(click.get_current_context())):
        raise InputError(f"{path} is one of a home's own files. Choose another name.")
    else:
        write_whole(path, data, private)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Write a file atomically, leaving either the whole new file or what was there before."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(path.resolve(), data, 0o600 if private else 0o666)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(path: Path, data: bytes, mode: int) -> None:
    if path.exists():
        with path.open("rb") as old:
            if old.read(len(_SQLITE)) == _SQLITE:
                raise InputError(f"{path} is a database, perhaps a home's. Choose another name.")
    draft = path.with_name(f".pbem-{secrets.token_hex(6)}.tmp")
    try:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_page(output: Path, page: str, remark: str, private: bool = False) -> None:
    """Write a web page, and tell the user to open it, adding `remark`."""
    if output.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(f"The page's file must end in .html, and {output} does not.")
    write_output(output, page.encode("ascii"), private)
    if str(output) != "-":
        show(f"Wrote {output}. Open it in a browser. {remark}")
