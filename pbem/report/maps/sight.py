"""What one unit sees, for a map to show."""

from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import InputError, suggestion
from pbem.game.figures import armament, weapon_of
from pbem.report.briefing import Briefing
from pbem.rules.combat.sight import obstacle


class Sight(NamedTuple):
    """One unit's range, and the hexes and enemies that it cannot see."""

    unit: str
    hex: Hex
    range: int  # the longest range of its weapons
    in_range: list[Hex]
    unseen: list[Hex]
    enemies: dict[str, str]  # the id of each enemy out of sight, and what hides it


def watched_by(briefing: Briefing, name: str | None) -> Briefing:
    """Return the briefing, set to map what the named unit sees.

    Raises `InputError` if that unit is not on the reader's map.
    """
    if name is None:
        return briefing
    on_map = [unit.id for unit in briefing.view.units.values() if unit.hex]
    if (id := name.strip().upper()) not in on_map:
        raise InputError(f"There is no unit {id} on the map to take a sight from.{suggestion(id, on_map)}")
    return replace(briefing, watcher=id)


def sight_of(briefing: Briefing) -> Sight | None:
    """Return what the briefing's `watcher` sees, or None if there is no such unit on the map."""
    view, unit = briefing.view, briefing.view.units.get(briefing.watcher or "")
    if not (unit and unit.hex):
        return None
    reach = max((weapon_of(view, unit, weapon).range for weapon in armament(view, unit)), default=0)
    hexes = sorted(view.board.spots)
    enemies = {one.id: obstacle(view, unit, one.hex, one) for one in view.enemies(unit.side) if one.hex}

    def unseen(hex: Hex) -> bool:
        """Return whether the hex is out of sight, or if it holds enemies, whether they all are.

        The two can differ: an Ogre shows over trees, and infantry may lie low.
        """
        there = view.enemies_at(hex, unit.side)
        return all(enemies[one.id] for one in there) if there else bool(obstacle(view, unit, hex))

    in_range = [hex for hex in hexes if view.board.distance(unit.hex, hex) <= reach]
    hidden = {id: why for id, why in enemies.items() if why}
    return Sight(unit.id, unit.hex, reach, in_range, list(filter(unseen, hexes)), hidden)
