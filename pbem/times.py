"""Lengths of time and dates, as people type and read them."""

import re
import time

from pbem.errors import InputError
from pbem.text import counted, listed

HOUR = 3_600


DAY = 86_400
_UNITS = {"week": 604_800, "day": DAY, "hour": 3_600, "minute": 60, "second": 1}
_SPELLINGS = {
    spelling: seconds
    for unit, seconds in _UNITS.items()
    for spelling in (unit[0], unit[:3], unit[:3] + "s", unit, unit + "s")
} | {"hr": 3_600, "hrs": 3_600}
_PART = r"([0-9]{1,8}(?:\.[0-9]{1,3})?) *([a-z]+) *"
_LONGEST = 366 * DAY


def read_duration(text: str, what: str = "deadline") -> int:
    """Return the seconds in a length of time such as `3d`, `36h`, `1d12h` or `2 weeks`.

    `what` names the value in error messages.
    """
    typed = text.strip().lower()
    parts = re.findall(_PART, typed) if re.fullmatch(f"(?:{_PART})+", typed) else []
    if not parts or any(unit not in _SPELLINGS for _, unit in parts):
        raise InputError(f"`{text}` is not a {what}. Give a number and a unit, as 3d, 36h or 1w.")
    seconds = round(sum(float(number) * _SPELLINGS[unit] for number, unit in parts))
    if not 0 < seconds <= _LONGEST:
        raise InputError(f"The {what} `{text}` must be more than nothing and at most a year.")
    return seconds


def time_in_words(seconds: int) -> str:
    """Return a length of time in words, such as '1 day and 12 hours'."""
    parts = []
    for unit, length in _UNITS.items():
        if unit != "week":
            number, seconds = divmod(seconds, length)
            parts += [counted(number, unit)] if number else []
    return listed(parts)


def date_in_words(at: float) -> str:
    """Return a Unix time in words, such as 'Mon 01 Jan 2024, 18:30 UTC'."""
    return time.strftime("%a %d %b %Y, %H:%M UTC", time.gmtime(at))
