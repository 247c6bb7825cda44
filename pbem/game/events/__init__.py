"""Everything that can happen in a game.

Events are signed into transcripts, so a name or field here keeps its meaning for good, and a new field
needs a default. An event that says what was done (`Attacked`) comes before those that say what came of it.
"""

# ruff: noqa: F403

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Union

import msgspec

from pbem.game.events.amendments import *
from pbem.game.events.base import *
from pbem.game.events.base import Event as Event
from pbem.game.events.combat import *
from pbem.game.events.course import *
from pbem.game.events.missiles import *
from pbem.game.events.movement import *
from pbem.game.events.script import *
from pbem.game.events.secrets import *
from pbem.game.events.secrets import Secret as Secret


def encode_events(events: Iterable[Event]) -> list[Any]:
    """Events as plain JSON values."""
    plain: list[Any] = msgspec.json.decode(msgspec.json.encode(list(events)))
    return plain


def decode_events(plain: Sequence[Any]) -> list[Event]:
    """The reverse of `encode_events`. Raises `msgspec.ValidationError` on anything else."""
    return [_decode(item) for item in plain]


def _decode(item: Any) -> Event:
    if isinstance(item, dict) and item.get("event") == "Secret":
        sides = msgspec.convert(item.get("sides"), tuple[str, ...])
        cover = _open(item["cover"]) if "cover" in item else None
        return Secret(sides, _open(item.get("inner")), cover, msgspec.convert(item.get("seal", ""), str))
    return _open(item)


def _open(item: Any) -> Event:
    """Decode one event that is not a `Secret`."""
    # msgspec analyses a union afresh on each call, so the union serves only to word the error for bad input.
    name = item.get("event") if isinstance(item, dict) else None
    kind = _open_types().get(name) if isinstance(name, str) else None
    event: Event = msgspec.convert(item, kind or Union[tuple(_open_types().values())])  # noqa: UP007
    return event


@cache
def _open_types() -> dict[object, Any]:
    return {kind.__struct_config__.tag: kind for kind in Event.__subclasses__() if kind is not Secret}
