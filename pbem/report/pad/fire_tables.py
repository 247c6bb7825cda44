"""The order pad's tables for fire: a side's weapons, their targets, and the odds at each attack strength."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from msgspec.structs import replace

from pbem.board.hexes import Edge, Hex
from pbem.game.events import Shot
from pbem.game.figures import armament, weapon_of
from pbem.game.ground import in_water
from pbem.game.state import State
from pbem.game.units import RESTED, Unit
from pbem.orders.model import UnitTarget
from pbem.report.document.phrases import in_sheet_order, units_of
from pbem.report.legality import name_in_fire, tried, with_unit
from pbem.rules.combat.attack import AttackStrength, results
from pbem.rules.combat.blast import REACH
from pbem.rules.combat.buildings import harm_to
from pbem.rules.combat.defense import Defender, squad_defender
from pbem.rules.combat.firers import cannot_fire, force_of, strength_of, unfired
from pbem.rules.combat.infantry import groups_of
from pbem.rules.combat.targets import cannot_hit, find_target
from pbem.rules.engine.names import able_to
from pbem.rules.engine.odds import AUTOMATIC
from pbem.rules.engine.play import Illegal, Play

_STRONGEST = 400


class FireTables:
    """Builds one side's tables of weapons, targets and odds. The tables refer to each other by index."""

    def __init__(self, view: State, side: str) -> None:
        self._view, self._side = view, side
        self._play = Play(view, side, None)
        self._targets = dict(self._find_targets())
        self._weapons: dict[tuple[str, str], dict[str, Any]] = {}
        self._columns: list[list[Any]] = []
        self._sample: Shot | None = None

    def arms(self, unit: Unit, hexes: set[Hex]) -> list[dict[str, Any]]:
        """Return the weapons that the unit has yet to fire. `hexes` are those that it may fire from."""
        view = self._view
        try:
            able_to(self._play, unit, "fire")
        except Illegal:
            return []
        if unit.drained == view.turn:
            return []
        afoot = replace(unit, riding=None, under=False)
        silent = [hex for hex in sorted(hexes) if cannot_fire(view, replace(afoot, hex=hex))]
        return [
            {
                "weapon": self._weapon(unit, weapon),
                "label": unit.id if weapon in ("gun", "squad") else f"{unit.id} {weapon}",
                "words": [self._words(unit, weapon, n) for n in range(1, count + 1)],
                "together": weapon in ("squad", "gun", "ap"),  # a first tap takes them all
                "once": weapon == "ap",  # at any one target (7.051)
                "strafed": unit.activity.ap_targets if weapon == "ap" else {},
                "dry": self._dry(unit, weapon, hexes),
                "silent": sorted(
                    {*silent, *[unit.hex] * bool(cannot_fire(view, replace(unit, riding=None)))}
                ),
            }
            for weapon, count in in_sheet_order(unfired(view, unit))
        ]

    def data(self) -> dict[str, Any]:
        """Return the tables of weapons, targets and odds. Call `arms` for every unit first."""
        targets = [self._target(name, target) for name, target in self._targets.items()]
        return {"weapons": list(self._weapons.values()), "targets": targets, "columns": self._columns}

    def _find_targets(self) -> Iterator[tuple[str, Defender]]:
        view = self._view
        for side in view.scenario.side_names:
            for unit in units_of(view, side) if not view.scenario.allied(side, self._side) else ():
                ogre, name = view.type_of(unit).kind == "ogre", name_in_fire(view, unit)
                parts = [*dict(in_sheet_order(unit.weapons)), "treads"] if ogre else [None]
                for part in parts if unit.hex and not unit.riding else ():
                    typed = UnitTarget(unit.id, part) if ogre else UnitTarget(*name.rsplit(" ", 1))
                    with suppress(Illegal):
                        if isinstance(found := find_target(self._play, typed), Defender):
                            yield f"{name} {part}" if part else name, found

    def _words(self, unit: Unit, weapon: str, count: int) -> str:
        """Return how a fire order names `count` of the unit's weapons of this kind."""
        name = name_in_fire(self._view, unit)
        if weapon in ("gun", "squad") and count == armament(self._view, unit)[weapon]:
            return name
        return (
            f"{name} {weapon}" if count == 1 and weapon not in ("ap", "squad") else f"{name} {count} {weapon}"
        )

    def _dry(self, unit: Unit, weapon: str, hexes: set[Hex]) -> dict[int, list[Hex]]:
        """Return, by index of each target in water, the hexes in range from which infantry cannot hit it."""
        view, shot, reach = self._view, Shot(unit.id, weapon, 1), weapon_of(self._view, unit, weapon).range
        found = {}
        for index, target in enumerate(self._targets.values()):
            if (there := target.unit.hex) and unit.squads and in_water(view, target.unit):
                near = (hex for hex in sorted(hexes) if view.board.distance(hex, there) <= reach)
                # A unit's level at a bridge depends on its path, so it is under one only if it is already.
                places = (replace(unit, hex=hex, under=unit.under and hex == unit.hex) for hex in near)
                found[index] = [one.hex for one in places if one.hex and self._misses(one, shot, target)]
        return found

    def _misses(self, unit: Unit, shot: Shot, target: Defender) -> bool:
        return bool(cannot_hit(Play(with_unit(self._view, unit), self._side, None), shot, target))

    def _weapon(self, unit: Unit, weapon: str) -> int:
        """Return the weapon's index in the table, adding its figures and the targets it can never hurt."""
        view, shot = self._view, Shot(unit.id, weapon, 1)
        fixed = bool(view.type_of(unit).laser and unit.hex)  # its line of fire can be worked out now
        if (key := (unit.id if fixed else unit.type, weapon)) not in self._weapons:
            self._sample, cannot, harm = shot, [], {}
            for index, target in enumerate(self._targets.values()):
                place = unit if fixed else target.unit
                near = replace(unit, hex=place.hex, under=place.under, riding=None, activity=RESTED)
                if self._misses(near, shot, target):
                    cannot.append(index)
                elif target.unit.sp:
                    harm[index] = harm_to(view, (shot,), target.unit)
            self._weapons[key] = {
                "attack": strength_of(view, shot),
                "range": weapon_of(view, unit, weapon).range,
                "soft": weapon == "ap",
                "cannot": cannot,
                "harm": harm,
            }
        return list(self._weapons).index(key)

    def _target(self, name: str, target: Defender) -> dict[str, Any]:
        unit = target.unit
        blind = self._view.type_of(unit).kind == "unknown"
        each = (
            [squad_defender(self._view, unit, squads) for squads in groups_of(self._view, unit)]
            if unit.squads
            else [target]
        )
        groups = [self._group(group, rolled=not (blind or unit.sp)) for group in each]
        return {"name": name, "unit": unit.id, "part": target.part, "blind": blind, "groups": groups}

    def _group(self, target: Defender, rolled: bool) -> dict[str, Any]:
        """Return the pad's data for one group that an attack on a target may hit (7.121).

        `takes` gives, for each counter, [its squads in the group, all its squads].
        """
        members = [
            {"name": member.name, "defense": member.defense, "soft": member.soft, "odds": self._odds(member)}
            for member in (target.members if rolled else ())
        ]
        squads = [id for member in target.members for id in member.squads]
        takes = {id: [squads.count(id) or 1, self._view.units[id].squads or 1] for id in target.counters}
        return {"members": members, "takes": takes}

    def _odds(self, target: Defender) -> int:
        """Return the index of the target's table of odds, adding the table if it is new.

        Each row is the least attack strength for some odds, those odds, and the result of each face of the
        die.
        """
        view, share = self._view, 1.0
        if shot := self._sample:  # under water a target takes only a share (7.144)
            share = force_of(view, [shot], target.unit).against(target) / strength_of(view, shot) or 1
        rows: list[Any] = []
        for strength in range(1, 3 if target.part == "treads" else _STRONGEST):
            odds = AttackStrength((), strength * share).odds_against(target)
            if odds and (not rows or rows[-1][1] != odds):
                rows.append([strength, odds, results(view, odds, target)])
            if odds == AUTOMATIC:
                break
        if rows not in self._columns:
            self._columns.append(rows)
        return self._columns.index(rows)


def launchers(view: State, side: str) -> dict[str, Any]:
    """Return the pad's data on the cruise missiles that the side can launch in this turn."""
    own = view.scenario.side(side)
    edges = own.missiles_enter or own.enter or get_args(Edge)
    left = 0 if view.launched else view.offboard[side]
    crawlers = [
        unit.id
        for unit in view.force(side)
        if view.type_of(unit).launched and not view.launched
        if not unit.hex or tried(view, side, f"launch {unit.id} at {view.board.neighbours(unit.hex)[0]}")
    ]
    gates = sorted({hex for edge in edges for hex in view.board.along(edge)}) if left else []
    return {"crawlers": crawlers, "offboard": left, "gates": gates, "blast": REACH}
