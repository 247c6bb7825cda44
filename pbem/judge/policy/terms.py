"""The time allowed for a turn."""

import re
import time
from typing import cast, get_args

from pbem.errors import InputError
from pbem.text import counted, listed
from pbem.trust.records import Policy, Terms

DAY = 86_400
POLICIES: tuple[str, ...] = get_args(Policy)

_VACATION_DAYS = 14
_UNITS = {"week": 604_800, "day": DAY, "hour": 3_600, "minute": 60, "second": 1}
_SPELLINGS = {
    spelling: seconds
    for unit, seconds in _UNITS.items()
    for spelling in (unit[0], unit[:3], unit[:3] + "s", unit, unit + "s")
} | {"hr": 3_600, "hrs": 3_600}
_PART = r"([0-9]{1,8}(?:\.[0-9]{1,3})?) *([a-z]+) *"
_LONGEST = 366 * DAY
_POLICIES_IN_WORDS = {
    "wait": "the game waits",
    "pass": "the turn is passed",
    "bot": "the computer plays the turn",
    "forfeit": "the game is forfeited",
}


def read_terms(
    deadline: str | None, policy: str | None = None, grace: str | None = None, vacation: str | None = None
) -> Terms | None:
    """A game's terms, from what its host typed."""
    if deadline is None:
        if (policy, grace, vacation) != (None, None, None):
            raise InputError("A policy, a grace or vacation days need a deadline too, as 3d.")
        return None
    if (policy := (policy or "wait").strip().lower()) not in POLICIES:
        raise InputError(f"`{policy}` is not a deadline's policy. Choose {listed(POLICIES, 'or')}.")
    days = re.fullmatch(r"([0-9]{1,3}) *(?:d|days?)?", (vacation or str(_VACATION_DAYS)).strip().lower())
    if not days:
        raise InputError(f"`{vacation}` is not a number of vacation days, from 0 to 999.")
    grace = (grace or "1d").strip().lower()
    seconds = 0 if re.fullmatch("0+ *[a-z]*|none", grace) else read_deadline(grace, "grace")
    return Terms(read_deadline(deadline), seconds, int(days[1]), cast(Policy, policy))


def read_deadline(text: str, what: str = "deadline") -> int:
    """Seconds, from `3d`, `36h`, `1d12h` or `2 weeks`."""
    typed = text.strip().lower()
    parts = re.findall(_PART, typed) if re.fullmatch(f"(?:{_PART})+", typed) else []
    if not parts or any(unit not in _SPELLINGS for _, unit in parts):
        raise InputError(f"`{text}` is not a {what}. Give a number and a unit, as 3d, 36h or 1w.")
    seconds = round(sum(float(number) * _SPELLINGS[unit] for number, unit in parts))
    if not 0 < seconds <= _LONGEST:
        raise InputError(f"The {what} `{text}` must be more than nothing and at most a year.")
    return seconds


def time_in_words(seconds: int) -> str:
    parts = []
    for unit, length in _UNITS.items():
        if unit != "week":
            number, seconds = divmod(seconds, length)
            parts += [counted(number, unit)] if number else []
    return listed(parts)


def deadline_in_words(seconds: int) -> str:
    return f"{time_in_words(seconds)} for each turn"


def date_in_words(at: float) -> str:
    return time.strftime("%a %d %b %Y, %H:%M UTC", time.gmtime(at))


def terms_in_words(terms: Terms) -> str:
    """'3 days for each turn, then 1 day of grace, then the game waits'."""
    grace = f", then {time_in_words(terms.grace)} of grace" if terms.grace else ""
    return f"{deadline_in_words(terms.deadline)}{grace}, then {_POLICIES_IN_WORDS[terms.policy]}"
