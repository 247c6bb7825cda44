"""Which of a body's two versions to read: the plain one, unless its HTML shows that it was spoiled."""

from pbem.messages.texts import Text
from pbem.orders.classify import verb_of

_NARROWEST_WRAP = 50
_TELLING = 20  # a line with this many letters is unlikely to match a quoted line by chance


def is_spoiled(plain: Text, html: Text) -> bool:
    """Return whether the plain version left its quote unmarked, ran lines together or wrapped them."""
    if plain.rival and html.quoted.strip() and not html.rival:
        return True
    lines = [line.strip() for line in plain.unquoted.splitlines() if line.strip()]
    typed = [_letters(line) for line in html.unquoted.splitlines()]
    only_quoted = set(map(_letters, html.quoted.splitlines())).difference(typed)
    for line in lines:
        if (letters := _letters(line)) in only_quoted and (len(letters) >= _TELLING or verb_of(line)):
            return True
    if _letters(plain.unquoted) != "".join(typed):
        return False
    return len(plain.unquoted.split()) < len(html.unquoted.split()) or _is_wrapped(lines, typed)


def _is_wrapped(lines: list[str], typed: list[str]) -> bool:
    """Return whether the plain version has more line breaks than were typed, each after a long line."""
    ends, length = set(), 0
    for letters in typed:
        ends.add(length := length + len(letters))
    added, length = [], 0
    for line in lines:
        if (length := length + len(_letters(line))) and length not in ends:
            added.append(len(line) >= _NARROWEST_WRAP)
    return bool(added) and all(added)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
