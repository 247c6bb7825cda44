"""The error that users are shown in place of a traceback, and helpers for its messages."""

from collections.abc import Iterable


class InputError(Exception):
    """An error caused by wrong use or an unreadable file.

    The message names the cause, and nothing was changed.
    """


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return " Did you mean X?" for the choice nearest to a mistyped word, or "" if none is near."""
    import difflib

    by_lower = {choice.lower(): choice for choice in choices}
    by_start = {name.partition("-")[0]: choice for name, choice in reversed(by_lower.items())}
    by_lower = by_start | by_lower  # "terain" is nearer to the start of terrain-damage than to all of it
    near = difflib.get_close_matches(word.lower(), by_lower, n=1)
    return f" Did you mean {by_lower[near[0]]}?" if near else ""


def at_most(count: int, limit: int, what: str) -> None:
    """Raise `InputError` if `count` is over `limit`. `what` is the plural name of the things counted."""
    if count > limit:
        raise InputError(f"There are too many {what}: {count:,}, and the limit is {limit:,}.")
