"""One entry of a stored game. Its events are most of its bytes, so they are decoded only when needed."""

from functools import cached_property
from typing import Any

import msgspec
from msgspec import Raw, Struct

from pbem.game.events import Event, decode_events
from pbem.trust.entries import Entry
from pbem.trust.records import Record

_FIELDS, _RECORD = msgspec.json.Decoder(dict[str, Raw]), msgspec.json.Decoder(Record)


class StoredEntry(Struct, frozen=True, dict=True):
    """One entry of a stored game, with its secrets filled in."""

    seq: int
    turn: int  # the turn it was written in, or the turn that an undo has since gone back to; 0 is set-up
    signed: Entry
    record: Record  # with its `events` left empty
    hidden: bytes  # the JSON of the secret fields that it commits to, if any
    written: int  # the turn it was written in, whatever was undone later
    room: int  # the most bytes that the entry and its secrets can take up in the transcript

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What happened, including the secret events."""
        return tuple(decode_events(self.field("events") or ()))

    @property
    def orders(self) -> str | None:
        """The text of a sheet or a correction, even if the signed entry hides it."""
        orders: str | None = self.field("orders")
        return orders

    def field(self, name: str) -> Any:
        """Return a field as plain JSON, in its secret form if it has one. None if it is missing."""
        for source in filter(None, (self.hidden, self.signed.body)):
            if found := _FIELDS.decode(source).get(name):
                return msgspec.json.decode(found)
        return None


def outline_of(signed: Entry) -> tuple[object, Record]:
    """Return the hash that an entry follows, and its record with no events.

    Raises `msgspec.ValidationError` on an unknown kind, or an unknown, missing or malformed field.
    """
    fields = _FIELDS.decode(signed.body)
    previous, _ = fields.pop("prev"), fields.pop("seq")
    if "events" in fields:
        fields["events"] = Raw(b"[]")
    return msgspec.json.decode(previous), _RECORD.decode(msgspec.json.encode(fields))
