"""Which enemies each unit of a side can hit in its turn, as the rules answer on that side's view."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.figures import weapon_of
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.orders.model import UnitTarget
from pbem.report.legality import name_in_fire
from pbem.rules.advice.aiming import shots_left
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.combat.targets import cannot_hit, find_target
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import allowance, reach


class Reach(NamedTuple):
    """The enemies that a unit can hit, nearest first, by their names in a fire order."""

    now: list[str]  # from where it stands
    after_move: list[str]  # only from some hex that it can safely move to


class Gunner:
    """Tries a side's units, in the hexes that they can reach, against the rules for fire."""

    def __init__(self, view: State, side: str) -> None:
        self._view, self._side = view, side
        self._play = Play(view, side, None)  # its state is a copy, in which units can be tried elsewhere
        self._targets: dict[str, Defender | None] = {}

    def reach_of(self, unit: Unit) -> Reach:
        """Return what the unit can hit in this turn."""
        view, shots = self._view, shots_left(self._play, unit)
        if not shots or view.phase == "second movement":
            return Reach([], [])
        mover = view.units[unit.riding] if unit.riding else unit
        moves = view.phase == "movement" and view.type_of(mover).kind != "train"
        steps = allowance(view, mover, False) + 1 if moves else 0  # one more on a road (5.071)
        targets = self._near(unit, steps + max(weapon_of(view, unit, shot.weapon).range for shot in shots))
        now = [one for one in targets if unit.hex and self._hits(unit, shots, one, [unit.hex])]
        others = [one for one in targets if one not in now]
        hexes = reach(view, mover) if moves and others else {}
        later = [one for one in others if self._hits(unit, shots, one, hexes)]
        return Reach(*([name_in_fire(view, one.unit) for one in found] for found in (now, later)))

    def _near(self, unit: Unit, distance: int) -> list[Defender]:
        """Return the targets within this distance, nearest first; for a unit off the map, all of them."""
        view, here = self._view, unit.hex
        around = view.near(here, distance) if here else view.enemies(self._side)
        ranked = sorted(
            (view.board.distance(here, enemy.hex) if here else 0, id_order(enemy.id), enemy.id)
            for enemy in around
            if enemy.hex and not enemy.riding and not view.scenario.allied(self._side, enemy.side)
        )
        return [target for *_, name in ranked if (target := self._target(view.units[name]))]

    def _target(self, enemy: Unit) -> Defender | None:
        if enemy.id not in self._targets:
            self._targets[enemy.id] = None
            typed = UnitTarget(*name_in_fire(self._view, enemy).rsplit(" ", 1))
            if self._view.type_of(enemy).kind == "ogre":  # whatever reaches one part reaches them all
                left = (part for part, count in enemy.weapons.items() if count and part != "internal")
                typed = UnitTarget(enemy.id, next(left, "treads"))
            with suppress(Illegal):
                if isinstance(found := find_target(self._play, typed), Defender):
                    self._targets[enemy.id] = found
        return self._targets[enemy.id]

    def _hits(self, unit: Unit, shots: list[Shot], target: Defender, hexes: Iterable[Hex]) -> bool:
        """Return whether any of the shots can hit the target from any of these hexes."""
        view, state, there = self._view, self._play.state, target.unit.hex
        assert there
        try:
            for shot in shots:
                farthest = weapon_of(view, unit, shot.weapon).range
                for hex in (hex for hex in hexes if view.board.distance(hex, there) <= farthest):
                    state.put(moved := replace(unit, hex=hex, under=unit.under and hex == unit.hex))
                    if not cannot_fire(state, moved) and not cannot_hit(self._play, shot, target):
                        return True
            return False
        finally:
            state.put(unit)
