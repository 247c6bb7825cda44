"""What checking a campaign's file and checking a tournament's have in common."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from pbem.game.state import Result
from pbem.judge.series.standings import Placing, leaders
from pbem.judge.verify.not_proved import head_gaps, scenario_gaps
from pbem.judge.verify.readjudicate import Readjudication
from pbem.judge.verify.results import Failure, Verification
from pbem.orders.clean import visible
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.keys import signed_by

_Line = TypeVar("_Line")

NO_KEY = "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
NOTHING = Verification(
    ok=False,
    failure=None,
    closed=(),
    not_proved=(),
    game=None,
    key=None,
    head=None,
    entries=0,
    sheets=0,
    dice=0,
    result=None,
)


def signed_statement(entry: Entry, kind: type[_Line], key: str, what: str) -> _Line:
    """Return a line that is in no game, or raise `Fault` if it is malformed or not the referee's.

    A charter names its own key, which must begin with `key`. `what` names the line in a fault.
    """
    try:
        line = msgspec.convert(entry.fields(), kind)
    except msgspec.ValidationError as error:
        reason = f"It is not one that this version of pbem knows: {quoted(str(error))}."
        raise Fault("form", f"{what}: {reason}") from None
    if not (signer := getattr(line, "key", key)).startswith(key):
        raise Fault("key", f"{what}: The referee's key is {quoted(signer)}, not the one that you gave.")
    if not signed_by(signer, entry.sig, entry.body):
        raise Fault("signature", f"{what}: Its signature is not the referee's: it was changed after signing.")
    return line


def split_games(entries: list[Entry]) -> list[list[Entry]]:
    """Divide entries into games, each of which begins with a first entry."""
    starts = [at for at, entry in enumerate(entries) if not at or entry.fields().get("kind") == "game"]
    return [entries[start:stop] for start, stop in pairwise([*starts, len(entries)])]


def own_gaps(found: Verification, replay: Readjudication) -> Iterator[str]:
    """Yield what a game leaves unproved, apart from what is said once for its whole series."""
    shared = {*head_gaps([], ""), *scenario_gaps(replay.state.scenario, replay.blind)}
    return (gap for gap in found.not_proved if gap not in shared)


def ending_gap(reason: str) -> str:
    return f'That the moderator was fair to end it early. The reason given: "{visible(reason)}"'


def summed(
    name: str,
    key: str,
    games: list[Verification],
    failure: Failure | None,
    rows: list[Placing],
    end: str | None,
) -> Verification:
    """Return the verification of a series from those of its games. `end` is its result, if it is over."""
    first = leaders(rows)
    return replace(
        NOTHING,
        ok=not failure,
        failure=failure,
        game=name,
        key=key,
        head=games[-1].head if games else None,
        entries=1 + sum(game.entries for game in games),
        sheets=sum(game.sheets for game in games),
        dice=sum(game.dice for game in games),
        result=Result(first[0] if len(first) == 1 else None, end) if end else None,
        standings=tuple(rows),
    )
