"""The order pad's table of what a unit may do at an enemy's hex: ram, overrun or pass through."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Destroyed, Moved, Rammed, Reduced
from pbem.game.state import State
from pbem.game.units import Activity, Unit
from pbem.orders.model import Move, Order, Overrun, Step
from pbem.report.legality import tried_order, with_unit
from pbem.rules.engine.play import Play
from pbem.rules.movement.overrun_rounds import gets_off
from pbem.rules.movement.ramming import RAMS_PER_TURN
from pbem.rules.movement.routes import armed
from pbem.rules.movement.terrain import step_terrain

_LARGE = {"train", "building"}  # rammed even where overruns are used (9.05, 11.043)


class EnemyHexTables:
    """The legal ways for a side's units to enter the hexes that the enemy holds.

    Each way is tried against the rules once for like units, so none may name the unit that was tried. The two
    levels of a bridge are tried separately, and so is staying in the hex.
    """

    def __init__(self, view: State, side: str) -> None:
        self._view, self._side = view.copy(), side
        self._view.phase = "movement"
        self._held = {enemy.hex for enemy in view.enemies(side) if enemy.hex}
        self._rider = next((unit for unit in view.force(side) if unit.squads), None)
        self.by_kind: dict[str, dict[Hex, list[dict[str, Any]]]] = {}
        # For each hex that an Ogre can drive over: the position after once, after twice, and so on.
        self.driven_over: dict[Hex, list[State]] = {}

    def add(self, unit: Unit, hexes: Iterable[Hex]) -> str:
        """Work out the unit's ways into those `hexes` that the enemy holds. Return their `by_kind` key."""
        apart = unit.treads or unit.worn or unit.hex in self._held
        known = self.by_kind.setdefault(key := unit.id if apart else unit.type, {})
        for hex in sorted(self._held.intersection(hexes).difference(known)):
            known[hex] = self._ways(unit, hex)
        return key

    def _ways(self, unit: Unit, hex: Hex) -> list[dict[str, Any]]:
        view, rested = self._view, replace(unit, activity=Activity(), under=False)
        origins: dict[bool, Hex] = {}
        for near in sorted(view.board.neighbours(hex), key=lambda near: len(view.at(near))):
            step = step_terrain(view, rested, near, hex)
            if view.terrain_at(near) != "crater" and not step.barred:
                origins.setdefault(step.under, near)
        starts = [(replace(rested, hex=origin), under) for under, origin in origins.items()]
        if unit.hex == hex or self._rams_by_entering(unit):
            levels = {*origins, *[unit.under] * (unit.hex == hex)}
            starts += [(replace(rested, hex=hex, under=under), under) for under in sorted(levels)]
        ways = ((self._way(one, hex, how), under) for one, under in starts for how in self._hows(one, hex))
        return [way | {"under": under} for way, under in ways if way]

    def _rams_by_entering(self, unit: Unit) -> bool:
        return self._view.type_of(unit).kind == "ogre" and not self._view.scenario.uses_overruns

    def _hows(self, unit: Unit, hex: Hex) -> list[str]:
        """Return the ways that are worth trying. A check lets a unit try anything on a face-down counter."""
        view, enemies = self._view, self._view.enemies_at(hex, self._side)
        kinds, overruns = {view.type_of(enemy).kind for enemy in enemies}, view.scenario.uses_overruns
        may_ram = kinds & _LARGE or (view.type_of(unit).kind == "ogre" and "unknown" not in kinds)
        may_pass = unit.hex != hex and not any(armed(view, enemy) for enemy in enemies)
        return ["overrun"] * overruns + ["ram"] * bool(may_ram or not overruns) + ["through"] * may_pass

    def _try(self, view: State, unit: Unit, hex: Hex, how: str, rams: int = 0) -> Play | None:
        order: Order = Overrun(hex, (unit.id,), line=1, text="")
        if how != "overrun":
            order = Move(unit.id, (Step("ram" if how == "ram" else "through", hex),), line=1, text="")
        return tried_order(with_unit(view, replace(unit, activity=Activity(rams=rams))), self._side, order)

    def _way(self, unit: Unit, hex: Hex, how: str) -> dict[str, Any] | None:
        """Return the pad's data for entering the hex by `how`, with its cost, or None if it is illegal."""
        view = self._view
        if not (play := self._try(view, unit, hex, how)):
            return None
        enemies = view.enemies_at(hex, self._side)
        way = {"how": how, "stays": unit.hex == hex}
        large = any(view.type_of(enemy).kind in _LARGE for enemy in enemies)
        # Others may join an overrun, so its result is never taken as known.
        if how == "overrun" or (how == "ram" and view.scenario.uses_overruns and not large):
            rider = self._rider and replace(self._rider, hex=hex, riding=unit.id)
            sheds = bool(rider and view.type_of(unit).carries and gets_off(view, rider, unit))
            verb = "Overrun" if how == "overrun" else "Overrun and ram"
            return way | {"verb": verb, "enters": True, "risky": True, "open": True, "sheds": sheds}
        after, rams = play.unit(unit.id), [event for event in play.events if isinstance(event, Rammed)]
        reduces = any(isinstance(event, Reduced) for event in play.events)
        hurt = [one for one in enemies if play.unit(one.id) != one]
        open = any(play.in_doubt(one.id, "health", "place") for one in enemies)
        if wears := reduces and not (rams or open):
            self._drive_over(unit, hex)
        treads, earlier = (
            unit.treads - after.treads,
            range(1, RAMS_PER_TURN + 1) if rams and unit.treads else (),
        )
        way |= {
            "verb": "Pass" if how == "through" else "Ram" if rams or open else "Drive over",
            "bare": how == "ram" and self._rams_by_entering(unit),
            "enters": any(isinstance(event, Moved) for event in play.events),
            "ends": bool(after.activity.halted),
            "lost": any(isinstance(event, Destroyed) and event.unit == unit.id for event in play.events),
            "risky": play.in_doubt(unit.id, "health", "place"),
            "wears": wears,
            "kills": [one.id for one in hurt if play.unit(one.id).fate and not wears],
            "knocks": {one.id: one.treads - play.unit(one.id).treads for one in hurt if one.treads},
            "open": open or (reduces and not wears),
            "treads": treads,
            "rams": int(any(ram.counts for ram in rams)),
            "after": next((n for n in earlier if not self._try(view, unit, hex, how, n)), None),
        }
        return {name: value for name, value in way.items() if value}

    def _drive_over(self, ogre: Unit, hex: Hex) -> None:
        """Note what is left of the infantry in the hex after each time that an Ogre drives over it (6.06)."""
        if hex in self.driven_over:
            return
        states = self.driven_over[hex] = []
        view = self._view
        while view.enemies_at(hex, self._side) and (play := self._try(view, ogre, hex, "ram")):
            if play.state.enemies_at(hex, self._side) == view.enemies_at(hex, self._side):
                break
            states.append(view := play.state)
