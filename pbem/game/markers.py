"""The markers that players see: those whose key is NAME@PLACE, where the place is a hex or a unit's id.

The value is 1 for a plain marker, a larger count, or words that go with the name. Any other marker is a
rule's private note. Reports, the JSON and maps show these without knowing which option set them.
"""

from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.state import State

ROAD_DAMAGE = "road damage"
"""The marker for rubble that blocks a road without cutting it. An option sets it, or a moderator."""


class ShownMarker(NamedTuple):
    """A marker that players see, on a hex or on a unit."""

    name: str
    hex: Hex
    unit: str | None  # the unit that it is on, if it is not on the ground
    details: tuple[str, ...]

    @property
    def text(self) -> str:
        return f"{self.name} ({', '.join(self.details)})" if self.details else self.name


def marker_key(name: str, place: str) -> str:
    return f"{name}@{place}"


def words_at(state: State, name: str, place: str) -> tuple[str, ...]:
    """Return the words of the marker `name` at this place, or () if it is absent or has none."""
    value = state.markers.get(marker_key(name, place))
    return value if isinstance(value, tuple) else ()


def shown_markers(view: State) -> list[ShownMarker]:
    """Return the visible markers that are on the map, sorted by hex. A unit's marker is in the unit's hex."""
    found = []
    for key, value in view.markers.items():
        name, at, place = key.rpartition("@")
        unit = view.units.get(place)
        hex = unit.hex if unit else place
        if at and hex and hex in view.board.spots:
            details = value if isinstance(value, tuple) else () if value == 1 else (str(value),)
            found.append(ShownMarker(name, hex, unit.id if unit else None, details))
    return sorted(found, key=lambda marker: (marker.hex, marker.unit or "", marker.name))
