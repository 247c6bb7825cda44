"""Reading and decoding the files that people save, and small helpers for writing sentences."""

import re
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.errors import InputError

FILE_BYTES = 32_000_000  # the limit for the largest kind of file, a transcript

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}

_WIDE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Character set labels that can be trusted. Western ones are often wrong, and windows-1252 covers them all.
_NATIONAL = re.compile(r"iso.?8859.(?!1$)|(?:windows|cp).?\d|koi8|gb|big5|shift|euc|iso.?2022|ks_c|tis", re.I)


def decode(data: bytes, label: str = "") -> str:
    """Decode a file or a mail's part, dropping byte-order marks. `label` is the charset that a mail names."""
    # Valid UTF-8 is never left to a guess: the library takes "0612→0611" in it for windows-1252.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data and "2022" not in label:  # UTF-16 and ISO 2022 can be valid UTF-8 too
            return data.decode().replace("\ufeff", "")
    from charset_normalizer import from_bytes

    candidates = _WIDE if b"\0" in data else ["utf_16", label if _NATIONAL.match(label) else "cp1252"]
    best = from_bytes(data, cp_isolation=candidates, threshold=1.0, preemptive_behaviour=False).best()
    if best is None:
        raise InputError("The file is not text in any usual character set. Save it as UTF-8.")
    return str(best).replace("\ufeff", "")


def expanded(path: str | Path) -> Path:
    """Return a typed path, with `~` or `~user` as that home folder."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise InputError(f"The path `{path}` names a user that this machine does not have.") from None


def read_file(path: Path, most: int = FILE_BYTES) -> bytes:
    """Return a file's bytes. Raises `InputError` if it cannot be read or has more than `most` bytes."""
    return within_limit(read_start(path, most + 1), most, str(path))


def read_start(path: Path, size: int) -> bytes:
    """Return at most the first `size` bytes of a file, since a file may be huge and a device endless."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def within_limit(data: bytes, most: int, name: str) -> bytes:
    """Return `data` unchanged, or raise `InputError` if it is longer than `most` bytes."""
    if len(data) > most:
        raise InputError(f"{name} is too large: the limit is {most:,} bytes.")
    return data


def counted(number: float, noun: str, plural: str = "") -> str:
    """Return a number with its noun: '1 squad', '3 squads'."""
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as in a sentence: 'A', 'A and B', 'A, B and C'."""
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def capital(text: str) -> str:
    """Return the text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    """Return a noun with its indefinite article: 'a Howitzer', 'an Admin Building'."""
    article = "an" if noun.lower().startswith(tuple("aeiou")) else "a"
    return f"{article} {noun}"


def fill(text: str, first: str = "") -> str:
    """Wrap a paragraph at 72 columns. `first` begins the first line, and the others are indented to match."""
    return textwrap.fill(
        text,
        72,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_on_hyphens=False,
        break_long_words=False,
    )
