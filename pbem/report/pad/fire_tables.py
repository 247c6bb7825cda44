"""The order pad's tables for fire: a side's weapons, their targets, and the odds at each attack strength."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.figures import armament, weapon_of
from pbem.game.ground import in_water
from pbem.game.state import State
from pbem.game.units import RESTED, Unit
from pbem.orders.limits import LAUNCHES
from pbem.report.document.phrases import in_sheet_order
from pbem.report.document.vocabulary import own_words
from pbem.report.legality import name_in_fire, tried
from pbem.report.pad.move_tables import Place, place_name
from pbem.report.table.fire.marks import Mark, enemy_marks
from pbem.rules.advice.aiming import shots_left
from pbem.rules.combat.attack import MISSILES, AttackStrength, results
from pbem.rules.combat.blast import REACH
from pbem.rules.combat.buildings import harm_to
from pbem.rules.combat.defense import Defender, squad_defender
from pbem.rules.combat.demolition import bridges_shaken, scarred_by_fire
from pbem.rules.combat.firers import cannot_fire, force_of, strength_of
from pbem.rules.combat.forecasts import finishes
from pbem.rules.combat.infantry import groups_of
from pbem.rules.combat.missiles import missile_edges
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.odds import AUTOMATIC
from pbem.rules.engine.play import Play
from pbem.text import capital

_STRONGEST = 400


class FireTables:
    """Builds one side's tables of weapons, targets and odds. The tables refer to each other by index."""

    def __init__(self, view: State, side: str) -> None:
        self._view, self._play, self._say = view, Play(view, side, None), own_words(view)
        held = sorted({enemy.hex for enemy in view.enemies(side) if enemy.hex})
        marks = (mark for hex in held for mark in enemy_marks(self._play, hex))
        self._targets = [(mark, mark.found) for mark in marks if isinstance(mark.found, Defender)]
        self._lasers = any(view.type_of(enemy).laser for enemy in view.enemies(side))
        self._weapons: dict[tuple[str, str], dict[str, Any]] = {}
        self._silences: dict[tuple[str, Place], bool] = {}
        self._shores: dict[str, dict[int, list[Place]]] = {}
        self._columns: dict[tuple[Any, ...], int] = {}
        self._alike: dict[object, int] = {}
        self._sample: Shot | None = None

    def arms(self, unit: Unit, places: set[Place]) -> list[dict[str, Any]]:
        """Return the weapons that the unit has yet to fire. `places` are those that it may fire from."""
        counts, found = {shot.weapon: shot.count for shot in shots_left(self._play, unit)}, []
        for weapon, count in in_sheet_order(counts):
            name = self._say("AP" if weapon == "ap" else capital(weapon))
            arm = {
                "weapon": self._weapon(unit, weapon),
                "name": "" if weapon in ("gun", "squad") else name,
                "words": [self._words(unit, weapon, n) for n in range(1, count + 1)],
                "strafed": weapon == "ap" and unit.activity.ap_targets,
                "dry": self._dry(unit, weapon, places),
            }
            found.append({key: value for key, value in arm.items() if value or key == "weapon"})
        return found

    def silent(self, unit: Unit, places: set[Place]) -> list[str]:
        """Return those of these places from which the unit cannot fire, unless it rides there."""
        view, known = self._view, self._silences
        kind = unit.id if unit.sp else unit.type
        for hex, under in (place for place in places if (kind, place) not in known):
            known[kind, (hex, under)] = bool(
                cannot_fire(view, replace(unit, hex=hex, under=under, riding=None))
            )
        return sorted(place_name(place) for place in places if known[kind, place])

    def data(self, driven_over: Mapping[Hex, list[State]]) -> dict[str, Any]:
        """Return the tables of weapons, targets and odds. Call `arms` for every unit first."""
        targets = [self._target(*target, driven_over.get(target[0].hex, [])) for target in self._targets]
        return {"weapons": list(self._weapons.values()), "targets": targets, "columns": list(self._columns)}

    def _words(self, unit: Unit, weapon: str, count: int) -> str:
        """Return how a fire order names `count` of the unit's weapons of this kind."""
        name = name_in_fire(self._view, unit)
        if weapon in ("gun", "squad") and count == armament(self._view, unit)[weapon]:
            return name
        return (
            f"{name} {weapon}" if count == 1 and weapon not in ("ap", "squad") else f"{name} {count} {weapon}"
        )

    def _dry(self, unit: Unit, weapon: str, places: set[Place]) -> dict[int, list[str]]:
        """Return, by index of each target in water, the places in range from which infantry cannot hit it."""
        if not unit.squads:
            return {}
        if (known := self._shores.get(unit.type)) is None:
            view, reach = self._view, weapon_of(self._view, unit, weapon).range
            self._shores[unit.type] = known = {
                index: [
                    (hex, under)
                    for hex in sorted(view.board.within([mark.hex], reach))
                    for under in (False, True)
                    if self._misses(unit, (hex, under), weapon, target)
                ]
                for index, (mark, target) in enumerate(self._targets)
                if in_water(view, target.unit)
            }
        found = {index: [place_name(one) for one in shore if one in places] for index, shore in known.items()}
        return {index: names for index, names in found.items() if names}

    def _misses(self, unit: Unit, place: tuple[Hex | None, bool], weapon: str, target: Defender) -> bool:
        state = self._play.state
        state.put(replace(unit, hex=place[0], under=place[1], riding=None, activity=RESTED))
        fault = cannot_hit(self._play, Shot(unit.id, weapon, 1), target)
        state.put(unit)
        return bool(fault)

    def _weapon(self, unit: Unit, weapon: str) -> int:
        """Return the weapon's index in the table, adding its figures and the targets it can never hurt."""
        view, shot = self._view, Shot(unit.id, weapon, 1)
        fixed = bool(view.type_of(unit).laser and unit.hex)  # its line of fire can be worked out now
        if (key := (unit.id if fixed else unit.type, weapon)) not in self._weapons:
            self._sample, cannot, harm = shot, [], {}
            for index, (_, target) in enumerate(self._targets):
                near = unit if fixed else target.unit
                if self._misses(unit, (near.hex, near.under), weapon, target):
                    cannot.append(index)
                elif target.unit.sp:
                    harm[index] = harm_to(view, (shot,), target.unit)
            self._weapons[key] = {
                "attack": strength_of(view, shot),
                "range": weapon_of(view, unit, weapon).range,
                "soft": weapon == "ap",
                "scarce": weapon in MISSILES,
                "risky": weapon in MISSILES and self._lasers,
                "cannot": cannot,
                "harm": harm,
            }
        return list(self._weapons).index(key)

    def _target(self, mark: Mark, target: Defender, later: list[State]) -> dict[str, Any]:
        unit, part, kind = target.unit, target.part, self._view.type_of(target.unit)
        left = unit.treads if part == "treads" else unit.weapons[part] if part else unit.sp or 1
        label = self._say("AP" if part == "ap" else capital(part or ""))
        data = {
            "name": f"{unit.id} {part}" if part else name_in_fire(self._view, unit),
            "words": self._say(mark.words) if part else "",
            "unit": unit.id,
            "part": label,
            "treads": part == "treads",
            "left": left,
            "blind": kind.kind == "unknown",
            "tough": not part and bool(unit.treads or kind.kind == "train"),  # a hit does more, or less
            "scars": scarred_by_fire(self._view, mark.hex) or bool(bridges_shaken(self._view, mark.hex)),
            "stages": [self._groups(state, state.units[unit.id], target) for state in (self._view, *later)],
        }
        return {name: value for name, value in data.items() if value}

    def _groups(self, state: State, unit: Unit, target: Defender) -> list[dict[str, Any]]:
        """Return the groups that an attack on a target may hit (7.121), which are none once it is gone.

        `takes` gives, for each counter, [its squads in the group, all its squads].
        """
        if unit.fate:
            return []
        found, rolled = [], state.type_of(unit).kind != "unknown" and not unit.sp
        groups = groups_of(state, unit) if unit.squads else []
        for group in [squad_defender(state, unit, squads) for squads in groups] or [target]:
            members = [[one.defense, int(one.soft), self._odds(one)] for one in group.members if rolled]
            squads = [id for member in group.members for id in member.squads]
            takes = {id: [squads.count(id) or 1, state.units[id].squads or 1] for id in group.counters}
            found.append({"members": members, "takes": takes})
        return found

    def _odds(self, target: Defender) -> int:
        """Return the index of the target's table of odds, adding the table if it is new.

        Each row is the least attack strength for some odds, those odds, and a letter for each face of the
        die: "-" for a miss, "X" for a kill, "D" for disabled, and "S" for a squad lost.
        """
        view, unit, share = self._view, target.unit, 1.0
        if shot := self._sample:  # under water a target takes only a share (7.144)
            share = force_of(view, [shot], unit).against(target) / strength_of(view, shot) or 1
        lesser = "X" if finishes(view, target) else "S" if target.squads else "D"
        if (key := (unit.type, target.part, target.defense, target.sheltered, share, lesser)) in self._alike:
            return self._alike[key]
        rows: list[tuple[int, str, str]] = []
        for strength in range(1, 3 if target.part == "treads" else _STRONGEST):
            odds = AttackStrength((), strength * share).odds_against(target)
            if odds and (not rows or rows[-1][1] != odds):
                faces = ({"NE": "-", "D": lesser, "X": "X"}[face] for face in results(view, odds, target))
                rows.append((strength, odds, "".join(faces)))
            if odds == AUTOMATIC:
                break
        return self._alike.setdefault(key, self._columns.setdefault(tuple(rows), len(self._columns)))


def launchers(view: State, side: str) -> dict[str, Any]:
    """Return the pad's data on the cruise missiles that the side can launch in this turn."""
    left = 0 if view.launched else view.offboard[side]
    crawlers = [
        unit.id
        for unit in view.force(side)
        if view.type_of(unit).launched and not view.launched
        if not unit.hex or tried(view, side, f"launch {unit.id} at {view.board.neighbours(unit.hex)[0]}")
    ]
    edges = missile_edges(view, side) if left else ()
    gates = sorted({hex for edge in edges for hex in view.board.along(edge)})
    return {"crawlers": crawlers, "offboard": left, "most": LAUNCHES, "gates": gates, "blast": REACH}
