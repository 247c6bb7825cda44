"""The order pad's table of what a unit may do at an enemy's hex: ram, overrun or pass through."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Moved, Rammed, Reduced
from pbem.game.state import State
from pbem.game.units import Activity, Unit
from pbem.report.legality import tried, with_unit
from pbem.rules.engine.play import Play
from pbem.rules.movement.ramming import RAMS_PER_TURN
from pbem.rules.movement.terrain import step_terrain
from pbem.text import counted, listed

_MOST_STAYS = 3


class EnemyHexTables:
    """The legal ways for a side's units to enter the hexes that the enemy holds.

    Each way is tried against the rules once for a type of unit, from a hex next to the enemy. The two levels
    of a bridge are tried separately.
    """

    def __init__(self, view: State, side: str) -> None:
        self._view, self._side = view.copy(), side
        self._view.phase = "movement"
        self.held = sorted({enemy.hex for enemy in view.enemies(side) if enemy.hex})
        self.by_type: dict[str, dict[Hex, list[dict[str, Any]]]] = {}

    def add(self, unit: Unit, hexes: Iterable[Hex]) -> str:
        """Work out the unit's ways into those `hexes` that the enemy holds. Return their `by_type` key."""
        key = unit.id if unit.treads else unit.type  # a record sheet makes a unit unlike its type
        known = self.by_type.setdefault(key, {})
        for hex in sorted(set(hexes).intersection(self.held).difference(known)):
            known[hex] = self._ways(unit, hex)
        return key

    def _ways(self, unit: Unit, hex: Hex) -> list[dict[str, Any]]:
        view, unit = self._view, replace(unit, activity=Activity(), under=False)
        origins: dict[bool, Hex] = {}
        for near in sorted(view.board.neighbours(hex), key=lambda near: len(view.at(near))):
            if view.terrain_at(near) != "crater" and not (step := step_terrain(view, unit, near, hex)).barred:
                origins.setdefault(step.under, near)
        levels = ((under, self._ways_from(unit, origin, hex)) for under, origin in origins.items())
        return [way | {"under": under} for under, ways in levels for way in ways]

    def _ways_from(self, unit: Unit, origin: Hex, hex: Hex) -> list[dict[str, Any]]:
        view, ogre = self._view, self._view.type_of(unit).kind == "ogre"
        hows = ("overrun", "ram", "through") if view.scenario.uses_overruns else ("ram", "through")
        ways = [self._way(replace(unit, hex=origin), hex, how) for how in hows]
        found = [way for way in ways if way]
        if ogre and not view.scenario.uses_overruns and found and found[0]["how"] == "ram":
            found[0] |= {"word": hex, "stays": self._stays(replace(unit, hex=origin), hex)}
        return found

    def _try(self, unit: Unit, hex: Hex, how: str, rams: int = 0) -> Play | None:
        line = f"overrun {hex} with {unit.id}" if how == "overrun" else f"move {unit.id} {how} {hex}"
        return tried(with_unit(self._view, replace(unit, activity=Activity(rams=rams))), self._side, line)

    def _way(self, unit: Unit, hex: Hex, how: str) -> dict[str, Any] | None:
        """Return the pad's data for entering the hex by `how`, with its cost, or None if it is illegal."""
        if not (play := self._try(unit, hex, how)):
            return None
        after, enemies = play.unit(unit.id), self._view.enemies_at(hex, self._side)
        lost = any(isinstance(e, Rammed) for e in play.events) and not unit.treads and bool(after.fate)
        treads = 0 if how == "overrun" else unit.treads - after.treads
        names = listed(enemy.id for enemy in enemies)
        label = {"overrun": "Overrun", "ram": "Ram", "through": "Pass"}[how]
        label = "Drive over" if any(isinstance(event, Reduced) for event in play.events) else label
        price = f" (lose {unit.id})" if lost else f" (lose {counted(treads, 'tread')})" * bool(treads)
        counts = any(isinstance(event, Rammed) and event.counts for event in play.events)
        rams = range(1, RAMS_PER_TURN + 1) if how == "ram" and unit.treads else ()
        return {
            "how": how,
            "word": f"{how} {hex}",
            "label": f"{label} {names}{price}",
            "enters": any(isinstance(event, Moved) for event in play.events),
            "ends": bool(after.fate or after.activity.halted),
            "gone": [one.id for one in (unit, *enemies) if play.unit(one.id).fate],
            "treads": treads,
            "rams": int(counts),
            # The number of earlier rams in the turn that makes this one illegal.
            "after": next((n for n in rams if not self._try(unit, hex, how, n)), None),
            "stays": 0,
        }

    def _stays(self, unit: Unit, hex: Hex) -> int:
        """Return how many times an Ogre that has entered the hex can stay and attack again (6.02, 6.06)."""
        view = with_unit(self._view, unit)
        lines = (f"move {unit.id} {' '.join([hex] * (count + 2))}" for count in range(_MOST_STAYS))
        return next((n for n, line in enumerate(lines) if not tried(view, self._side, line)), _MOST_STAYS)
