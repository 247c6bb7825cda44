"""Writing a shell script that works out one entry's dice, for a player who would rather not trust pbem.

The script is meant to be run, and a transcript may be hostile. So nothing of the transcript goes into it but
hex digits, numbers, and salts and faces with every unusual byte spelt in octal.
"""

import re
from collections.abc import Iterable, Iterator

from pbem.errors import InputError
from pbem.judge.dice_table.log import told_in
from pbem.judge.verify.evidence.signed import Signed
from pbem.report.document.templating import template
from pbem.text import counted
from pbem.trust.hashing import digest
from pbem.trust.records import GameRecord, JoinRecord, OrdersRecord, Record, SheetRecord, StartRecord


def explain(entries: Iterable[Signed], wanted: str, is_table: bool) -> str:
    """Return a shell script that works out an entry's dice from its seed.

    `wanted` is `ENTRY` or `ENTRY:DIE`, numbered as a report numbers them.
    """
    if not (asked := re.fullmatch(r"(\d{1,9})(?: ?: ?#?(\d{1,9}))?", wanted.strip())):
        raise InputError("Write --explain ENTRY or --explain ENTRY:DIE, as 4 or 4:2.")
    seq, history = int(asked[1]), {signed.entry.fields()["seq"]: signed for signed in entries}
    record = history[seq].record if seq in history else None
    if not isinstance(record, GameRecord | StartRecord | SheetRecord) or not record.rolls:
        with_dice = [str(at) for at, signed in history.items() if getattr(signed.record, "rolls", ())]
        newest = f"The newest with dice are: {', '.join(with_dice[-8:])}." if with_dice else "None has any."
        raise InputError(f"There is no entry {seq} with dice here. {newest}")
    last = int(asked[2] or len(record.rolls))
    if not 1 <= last <= len(record.rolls):
        raise InputError(f"Entry {seq} has {counted(len(record.rolls), 'die', 'dice')}, so no die {last}.")
    faces = (record.faces or (6,) * last)[:last]
    dice = [(sides, *_reading(sides)) for sides in faces]
    links, salts = _links(history, seq), _salts(history, seq)
    names = {value: f"${name}" for name, value, _, _ in links} | {
        digest(salt): f"${name}" for name, salt in salts
    }
    if beacon := isinstance(record, SheetRecord) and record.beacon:
        names[beacon] = "$beacon"
    return template("explain.sh.j2").render(
        seq=seq,
        links=links,
        beacon=beacon and _hex(beacon),
        round=getattr(record, "round", None),
        salts=[(name, _spelt(salt)) for name, salt in salts],
        seed=" ".join(names.get(word) or _hex(word) for word in history[seq].seed.split()),
        blocks=_blocks(history[seq].seed, dice),
        dice=dice,
        expected=record.rolls[last - 1 : last] if asked[2] else record.rolls,
        notes=[*map(_spelt, _table_notes(seq, record, last))] if is_table else [],
        only=asked[2] and last,
    )


def _table_notes(seq: int, record: Record, last: int) -> Iterator[str]:
    """Yield what a dice table makes of the dice up to number `last`, where that is not just their number."""
    throws = [throw for told in told_in(seq, record) if told.roll for throw in told.roll.throws]
    dice = [die for throw in throws for die in zip(throw.rolls, throw.read, strict=True)]
    for number, (roll, read) in enumerate(dice[:last], 1):
        if roll != read:
            yield f"Face {roll} of die {number} reads {read}."
    if last > len(dice):
        yield f"From die {len(dice) + 1} on, each counts to a card among those left in the deck."


def _hex(text: str) -> str:
    return re.sub("[^0-9a-f]", "", text)


def _links(history: dict[int, Signed], seq: int) -> list[tuple[str, str, str, int | None]]:
    """Return the values revealed for this entry's seed.

    Each comes as its name in the script, the value, its hash, and the entry that published that hash, if it
    is at hand.
    """
    record, before = history[seq].record, history[seq - 1].record if seq - 1 in history else None
    revealed = {"link": record.link} if isinstance(record, SheetRecord) else {}
    if isinstance(before, OrdersRecord):
        revealed = {"movers_link": before.link, "opponents_link": revealed["link"]}
    elif isinstance(record, StartRecord) and isinstance(before, JoinRecord):
        revealed = {"secret": record.secret}
    earlier = [signed.entry.fields() for at, signed in history.items() if at < seq]
    where = {
        fields.get(name): fields["seq"] for fields in earlier for name in ("link", "anchor", "commitment")
    }
    return [(name, value, digest(value), where.get(digest(value))) for name, value in revealed.items()]


def _salts(history: dict[int, Signed], seq: int) -> list[tuple[str, str]]:
    sheets = ((at, signed.record) for at, signed in history.items() if at <= seq)
    return [
        (f"salt{at}", one.salt) for at, one in sheets if isinstance(one, SheetRecord) and one.salt is not None
    ]


def _spelt(salt: str) -> str:
    """Escape a salt so that it is safe as a printf format between single quotes."""
    return "".join(
        chr(byte) if re.match(rb"[\w ,.?:]", bytes([byte])) else f"\\{byte:03o}" for byte in salt.encode()
    )


def _reading(sides: int) -> tuple[int, int]:
    """Return how many hex digits a die reads, and the lowest value that is skipped to keep the die fair."""
    digits = 2 * max(1, ((sides - 1).bit_length() + 7) // 8)
    return digits, 16**digits // sides * sides


def _blocks(seed: str, dice: list[tuple[int, int, int]]) -> int:
    """Return how many hashes of the seed are needed to supply the hex digits for these dice."""
    blocks, unread = 0, ""
    for _, digits, limit in dice:
        value = limit
        while value >= limit:
            if len(unread) < digits:
                blocks, unread = blocks + 1, unread + digest(f"{seed} {blocks}")
            value, unread = int(unread[:digits], 16), unread[digits:]
    return blocks
