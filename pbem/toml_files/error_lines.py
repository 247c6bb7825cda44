"""Finding the line of a TOML file that a message is about, from the words that it quotes.

tomllib keeps no positions, so this reads the lines again, loosely.
"""

import re

from pbem.lazy_regex import lazy_regex

_HEADER = lazy_regex(r"\s*\[\[?\s*([A-Za-z_][\w. -]*?)\s*\]\]?\s*$")
_KEY = lazy_regex(r"\s*([A-Za-z_][\w -]*?)\s*=")
_PLACE = lazy_regex(r" in `([a-z_]+(?:\[\d+\]|\.[\w-]+|\[\.\.\.\])*)`")
_STEP = lazy_regex(r"([\w-]+)(?:\[(\d+)\])?")
_READ, _WORDS = 1_000, 8  # how many characters and quoted words of a message to use; it may be huge
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def line_of(message: str, lines: list[str]) -> int | None:
    """Return the number, from 1, of the line that an error message is about, or None if that is unclear."""
    lines = [line.partition("#")[0].translate(_DASHES) for line in lines]
    words = re.findall("`(.+?)`", message[:_READ].translate(_DASHES))[:_WORDS]
    if (place := _PLACE.search(message)) and (found := _follow(place[1], lines)) is not None:
        return found + 1
    if message.startswith("A key is missing"):
        return None
    starts = [n for n, line in enumerate(lines) if words and _key(line) == words[0]]
    if len(starts) == 1:
        span = _value(starts[0], lines)
        best = max(span, key=lambda n: _score(words[1:], lines[n]))
        if len(words) == 1 or any(_score(words[1:], lines[best])):
            return best + 1
    scores = [_score(words, line)[1] for line in lines]
    most = max(scores, default=0)
    return scores.index(most) + 1 if most and scores.count(most) == 1 else None


def _score(words: list[str], line: str) -> tuple[bool, int]:
    """Whether the line holds the words one after another, and how many of them it holds at all."""
    patterns = [rf"0?{re.escape(word.removeprefix('0'))}(?!\w)" for word in words]
    together = len(words) > 1 and re.search(r"\W+".join(patterns), line, re.I)
    return bool(together), sum(bool(re.search(rf"(?<!\w)(?<![a-z]-){p}", line, re.I)) for p in patterns)


def _name(typed: str) -> str:
    return re.sub("[ -]", "_", typed.lower())


def _key(line: str) -> str | None:
    return _name(match[1]) if (match := _KEY.match(line)) else None


def _header(line: str) -> str | None:
    return _name(match[1]) if (match := _HEADER.match(line)) else None


def _value(start: int, lines: list[str]) -> range:
    """Return the range of lines taken up by the key at line `start` and its value."""
    later = (n for n in range(start + 1, len(lines)) if _key(lines[n]) or _header(lines[n]))
    return range(start, next(later, len(lines)))


def _follow(place: str, lines: list[str]) -> int | None:
    """The line of a place such as `sides[2].units[1]`, or of the nearest table or key that holds it."""
    span, found, path = range(len(lines)), None, ""
    for name, number in _STEP.findall(place):
        path = f"{path}.{name}".lstrip(".")
        nth = int(number or 1) - 1
        if headers := [n for n in span if _header(lines[n]) == path][nth:]:
            found = headers[0]
            outside = (
                n for n in span if n > found and not (_header(lines[n]) or f"{path}.").startswith(f"{path}.")
            )
            span = range(found + 1, next(outside, span.stop))
        elif keys := [n for n in span if _key(lines[n]) == name]:
            items = [n for n in _value(keys[0], lines) for _ in re.findall(r"(?:^|[\[,])\s*\{", lines[n])]
            return items[nth] if number and nth < len(items) else keys[0]
    return found
