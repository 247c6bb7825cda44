"""The target of one attack, and its defense strength (7.03, 7.121, 7.13, 7.14)."""

from msgspec import Struct

from pbem.game.figures import printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.infantry import group_of
from pbem.rules.engine.hooks import hook

_INFANTRY_COVER = {"forest": 2, "swamp": 2, "rubble": 2, "town": 3}  # 7.141, 7.142


class Defender(Struct, frozen=True):
    """The target of one attack: a vehicle, a building, a group of infantry or one part of an Ogre."""

    unit: Unit
    defense: float  # 0 for treads, which are always attacked at 1-1
    part: str | None = None  # an Ogre's weapon, or "treads"
    squads: tuple[str, ...] = ()  # for an infantry group, the id of each squad's counter
    soft: bool = False  # AP guns can hurt it (7.051)
    sheltered: bool = False  # treads in a town (7.142)
    riders: "Defender | None" = None  # infantry that it carries, hit by the same roll (5.112)
    why: str = ""  # the explanation, if an option has changed the defense against this one attack
    cover: int = 1  # the factor by which the terrain has multiplied `defense`

    @property
    def name(self) -> str:
        return f"{self.unit.id} {self.part}" if self.part else self.unit.id

    @property
    def members(self) -> tuple["Defender", ...]:
        """The defenders that one roll applies to: this one and any riders."""
        return (self, self.riders) if self.riders else (self,)

    @property
    def counters(self) -> tuple[str, ...]:
        """The ids of all the counters that the result can affect, starting with `unit`."""
        if not (self.riders or self.squads):
            return (self.unit.id,)
        riding = (self.riders.unit.id, *self.riders.squads) if self.riders else ()
        return tuple(dict.fromkeys((self.unit.id, *self.squads, *riding)))


def cover_of(state: State, unit: Unit) -> int:
    """Return the factor by which the terrain multiplies the unit's defense (3.05, 7.14)."""
    terrain = state.terrain_at(unit.hex) if unit.hex else "clear"
    if unit.squads:
        return _INFANTRY_COVER.get(terrain, 1)
    return 2 if terrain == "town" or (terrain, state.type_of(unit).kind) == ("forest", "cp") else 1


@hook
def defender(state: State, unit: Unit, part: str | None = None, cover: bool = True) -> Defender:
    """Return the target of an attack on this unit or part. An attack on a rider is one on its carrier.

    Without `cover` the terrain does not count, as for the attacker in an overrun (8.03). Some rules get
    infantry straight from `squad_defender`, so an option that wraps this hook does not reach them.
    """
    if unit.riding:
        unit = state.units[unit.riding]
    kind = state.type_of(unit)
    terrain = state.terrain_at(unit.hex) if cover and unit.hex else "clear"
    if part == "treads":
        return Defender(unit, 0, part, sheltered=terrain == "town")
    times = cover_of(state, unit) if cover else 1
    if part:
        return Defender(unit, state.scenario.tables.weapons[part].defense * times, part, cover=times)
    if unit.squads:
        return squad_defender(state, unit, group_of(state, unit), cover)
    printed = printed_defense(state, unit)
    riders = state.riders(unit) if kind.carries and kind.kind != "train" else []
    squads = tuple(rider.id for rider in riders for _ in range(rider.squads)) if riders else ()
    return Defender(
        unit,
        printed * times or int(terrain == "town"),
        soft=not printed and kind.kind != "building",
        riders=squad_defender(state, riders[0], squads, cover) if riders else None,
        cover=times,
    )


def squad_defender(state: State, unit: Unit, squads: tuple[str, ...], cover: bool = True) -> Defender:
    """Return a group of infantry as one target. `squads` holds the id of each squad's counter."""
    times = cover_of(state, unit) if cover else 1
    defense = sum(state.type_of(state.units[id]).defense for id in squads)
    return Defender(unit, defense * times, squads=squads, soft=True, cover=times)


def defense_of(view: State, unit: Unit, part: str | None = None) -> float:
    """Return the defense strength of a unit or an Ogre's part, terrain included."""
    return defender(view, unit, part).defense
