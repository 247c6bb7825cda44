"""Reading TOML within limits, and saying on which line of a file a fault lies."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pbem.errors import InputError, at_most
from pbem.lazy_regex import lazy_regex
from pbem.text import decode, read_file
from pbem.toml_files.error_lines import line_of

FILE_BYTES = 1_000_000
DEPTH = 50  # most levels of tables, lists and dotted keys; a map's grid row can look like a key of 49 dots


_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a key's parts.
_LONG_KEY = lazy_regex(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEPTH}}}", re.M)
_CONTROL = lazy_regex("[\x00-\x08\x0b\x0c\x0e-\x1f]")  # no path, mail or SVG can hold these characters
_TYPOGRAPHIC = lazy_regex("[“”„‘’\u00a0\u200b]")
_TOO_DEEP = f"This TOML is nested too deeply: the limit is {DEPTH} levels."
_TOO_LONG = "This TOML has a number with far too many digits."


class FileError(InputError):
    """A fault whose message already names its file."""


def parse(text: str) -> dict[str, Any]:
    """Parse TOML text. Raises `InputError` if it is invalid, too large or too deeply nested."""
    at_most(len(text), FILE_BYTES, "characters")
    lines = _lines(text)
    if _LONG_KEY.search(text := "\n".join(lines)):
        raise InputError(_TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not valid TOML: {error}.{_advice(str(error), lines)}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(_TOO_LONG) from None
    _check_values(table, 0)
    return table


def _advice(error: str, lines: list[str]) -> str:
    """Return advice on a common typing mistake in the line that the error names, or "" if there is none."""
    found = re.search(r"at line (\d+)", error)
    line = lines[int(found[1]) - 1] if found else "".join(lines[-1:])
    if _TYPOGRAPHIC.search(line):
        return ' That line has a curly quote or a special space. Type a straight " and plain spaces.'
    if line.startswith("```"):
        return " Take out the ``` lines around it."
    if re.search(r"\b(?:True|False|TRUE|FALSE)\b", line):
        return " Write true and false in lower case."
    return ' Put a hex in quotes, as "0808".' if re.search(r"[=,\[] *0\d{3}\b", line) else ""


def _check_values(value: Any, depth: int) -> None:
    if depth > DEPTH:
        raise InputError(_TOO_DEEP)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_values(item, depth + 1)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise InputError(_TOO_LONG)
    elif isinstance(value, str) and (control := _CONTROL.search(value)):
        raise InputError(f"This TOML has the control character U+{ord(control[0]):04X} in a string.")


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Yield a file's text, and add the file's name and line to any `InputError` raised in the block."""
    data, text = read_file(path, FILE_BYTES), ""
    try:
        yield (text := decode(data))
    except FileError:
        raise
    except InputError as error:
        line = line_of(str(error), _lines(text))
        raise FileError(f"{path}{f', line {line}' if line else ''}: {error}") from None


@cache
def shipped(name: str) -> dict[str, Any]:
    """Return a parsed TOML file from pbem's `scenarios` folder. It is cached, so do not change it."""
    return parse(shipped_text(name))


def shipped_text(name: str) -> str:
    from importlib.resources import files

    return files("pbem.scenarios").joinpath(f"{name}.toml").read_text(encoding="utf-8")


def shipped_names(folder: str) -> list[str]:
    """Return the names, without ".toml", of the files in a subfolder of pbem's own `scenarios` folder."""
    from importlib.resources import files

    names = (entry.name for entry in files("pbem.scenarios").joinpath(folder).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def _lines(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").splitlines()
