"""The entries of a dice table, as the judge writes them and as `verify` expects them."""

from collections.abc import Iterable, Sequence
from typing import Any

from pbem.errors import InputError
from pbem.judge.dice_table.cards.dealer import Dealer
from pbem.judge.dice_table.dice.notation import REVISION
from pbem.judge.dice_table.lines import TableLine, orders_of, salt_in, stored_lines, takes_link
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import FORMAT, GameRecord, MessageRecord, SheetRecord, faces_field

HOST = ""
"""Stands for the side in an entry by which the host adds a result table."""


def table_record(
    name: str,
    sides: Iterable[str],
    key: str,
    anchor: str,
    commitment: str,
    host_plays: bool,
    notice: int | None,
) -> GameRecord:
    """Return the record of a dice table's first entry."""
    scenario: dict[str, Any] = {"id": "dice", "rules": "none", "sides": [{"name": side} for side in sides]}
    return GameRecord(
        format=FORMAT,
        game=name,
        key=key,
        dice="beacon" if notice else "referee",
        anchor=anchor,
        commitment=commitment,
        options=(),
        scenario=scenario,
        revision=REVISION,
        events=[],
        notice=notice,
        host_plays=host_plays,
    )


def signed_lines(record: SheetRecord | MessageRecord) -> list[TableLine]:
    """Return an entry's lines. Raises `Fault` if they cannot be read, or do not fit its link or its salt."""
    try:
        lines = stored_lines(record.orders, record.revision)
    except InputError as error:
        raise wrongly_played(error) from None
    if any(map(takes_link, lines)) != isinstance(record, SheetRecord):
        raise Fault("link", "An entry must reveal a link if it rolls, deals or salts, and only then.")
    if isinstance(record, SheetRecord) and record.salt != salt_in(lines):
        raise Fault("salt", "Its salt is not the one in its orders.")
    return lines


def wrongly_played(refusal: InputError) -> Fault:
    return Fault("ruling", f"Its orders should have been refused: {quoted(str(refusal))}.")


def lines_record(
    side: str, lines: Sequence[TableLine], dealer: Dealer, link: str | None
) -> SheetRecord | MessageRecord:
    """Return the record of lines that `dealer` has played, as yet without its commitments or a round."""
    if not (link and dealer.dice):
        return MessageRecord(side, orders_of(lines), REVISION, events=[])
    return SheetRecord(
        side=side,
        orders=orders_of(lines),
        salt=salt_in(lines),
        link=link,
        rolls=tuple(dealer.dice.rolls),
        faces=faces_field(dealer.dice.faces),
        revision=REVISION,
        results=tuple(dealer.results),
        events=[],
    )
