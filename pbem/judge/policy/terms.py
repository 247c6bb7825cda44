"""A game's terms: its deadline, grace, vacation days, and policy for a missed deadline."""

import re
from typing import cast, get_args

from pbem.errors import InputError
from pbem.text import listed
from pbem.times import read_duration, time_in_words
from pbem.trust.records import Policy, Terms

POLICIES: tuple[str, ...] = get_args(Policy)

_VACATION_DAYS = 14
_POLICIES_IN_WORDS = {
    "wait": "the game waits",
    "pass": "the turn is passed",
    "bot": "the computer plays the turn",
    "forfeit": "the game is forfeited",
}


def read_terms(
    deadline: str | None, policy: str | None = None, grace: str | None = None, vacation: str | None = None
) -> Terms | None:
    """Read a game's terms from what its host typed. Returns None if there is no deadline."""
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
    seconds = 0 if re.fullmatch("0+ *[a-z]*|none", grace) else read_duration(grace, "grace")
    return Terms(read_duration(deadline), seconds, int(days[1]), cast(Policy, policy))


def deadline_in_words(seconds: int) -> str:
    return f"{time_in_words(seconds)} for each turn"


def terms_in_words(terms: Terms) -> str:
    """Describe the terms, as in "3 days for each turn, then 1 day of grace, then the game waits"."""
    grace = f", then {time_in_words(terms.grace)} of grace" if terms.grace else ""
    return f"{deadline_in_words(terms.deadline)}{grace}, then {_POLICIES_IN_WORDS[terms.policy]}"
