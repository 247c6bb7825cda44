"""The entries of a dice table, as the judge writes them and as `verify` expects them."""

from collections.abc import Iterable
from typing import Any

from pbem.judge.dice_table.notation import REVISION
from pbem.judge.dice_table.rolls import Request
from pbem.trust.records import FORMAT, GameRecord, SheetRecord, faces_field


def table_record(
    name: str, sides: Iterable[str], key: str, anchor: str, commitment: str, host_plays: bool
) -> GameRecord:
    """Return the record of a dice table's first entry."""
    scenario: dict[str, Any] = {"id": "dice", "rules": "none", "sides": [{"name": side} for side in sides]}
    return GameRecord(
        format=FORMAT,
        game=name,
        key=key,
        dice="referee",
        anchor=anchor,
        commitment=commitment,
        options=(),
        scenario=scenario,
        revision=REVISION,
        events=[],
        host_plays=host_plays,
    )


def roll_record(side: str, request: Request, link: str, rolls: Iterable[int]) -> SheetRecord:
    """Return the record of one roll, which is stored as a sheet."""
    faces = faces_field(request.dice.faces)
    return SheetRecord(side, request.orders, request.salt, link, tuple(rolls), REVISION, faces, events=[])
