"""Making a page's parts smaller for the mail, without changing what they do."""

import re
from functools import lru_cache

_COMMENT = re.compile(r"/\*.*?\*/ ?", re.S)
_REMARK = re.compile(r"// .*")
_LONG_PATH = re.compile(r' d="(M[MLQTZ\d. -]{200,})"')
_COMMAND = re.compile(r"([MLQTZ])([^MLQTZ]*)")


def squeezed_source(source: str) -> str:
    """Return a script or a style sheet on one line, with no comments.

    This relies on the formatter's semicolons, and on no string holding a line break or a comment's mark.
    """
    lines = map(str.strip, _REMARK.sub("", _COMMENT.sub("", source)).splitlines())
    return "".join(line if line[-1] in ";{},([" else f"{line} " for line in lines if line)


def with_relative_paths(markup: str) -> str:
    """Return the markup with each long SVG path in relative steps, which repeat, and so compress well."""
    return _LONG_PATH.sub(lambda path: f' d="{_relative(path[1])}"', markup)


@lru_cache(maxsize=64)
def _relative(path: str) -> str:
    x = y = first_x = first_y = 0.0
    steps = []
    for command, words in _COMMAND.findall(path):
        if command == "Z":
            x, y = first_x, first_y
            steps.append("z")
            continue
        *bend, to_x, to_y = map(float, words.split())
        control = f"{bend[0] - x:g} {bend[1] - y:g} " if bend else ""
        steps.append(f"{command.lower()}{control}{to_x - x:g} {to_y - y:g}")
        x, y = to_x, to_y
        if command == "M":
            first_x, first_y = x, y
    return "".join(steps)
