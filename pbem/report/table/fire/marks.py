"""The things in a hex that can be fired at: units, an Ogre's parts, and the ground."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.ground import has_way
from pbem.game.state import State
from pbem.game.trains import REAR, train_id
from pbem.game.units import Unit
from pbem.orders.model import GroundTarget, UnitTarget
from pbem.report.document.phrases import in_sheet_order, weapon_name
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground, bridges_at
from pbem.rules.combat.targets import find_target
from pbem.rules.engine.hiding import seen_at
from pbem.rules.engine.play import Illegal, Play


class Mark(Struct, frozen=True):
    """One target that a fire order could name."""

    name: str  # as a pick and a forecast have it: "GEV1", "O1 main", "terrain 0611"
    words: str  # as the player reads it: "O1's main battery", "the town in 0611"
    hex: Hex
    typed: UnitTarget | GroundTarget
    found: Defender | Ground

    @property
    def unit(self) -> Unit | None:
        return self.found.unit if isinstance(self.found, Defender) else None

    @property
    def hexes(self) -> tuple[Hex, ...]:
        """The hexes at which it can be attacked."""
        return self.found.hexes if isinstance(self.found, Ground) else (self.hex,)

    @property
    def part(self) -> str | None:
        return self.found.part if isinstance(self.found, Defender) else None


def enemy_marks(play: Play, hex: Hex) -> list[Mark]:
    """Return the enemies in a hex as targets. An attack on a rider is one on its carrier (5.112)."""
    return [mark for unit in seen_at(play, hex) if not unit.riding for mark in _parts(play, unit, hex)]


def _parts(play: Play, unit: Unit, hex: Hex) -> Iterator[Mark]:
    state, kind = play.state, play.state.type_of(unit).kind
    if kind == "ogre":
        weapons = [weapon for weapon, _ in in_sheet_order(unit.weapons) if weapon != "ap"]
        for part in (*weapons, "treads", "ap"):
            words = part if part == "treads" else weapon_name(state, part)
            yield from _mark(
                play, f"{unit.id} {part}", f"{unit.id}'s {words}", hex, UnitTarget(unit.id, part)
            )
    else:
        half = ("rear" if unit.id.endswith(REAR) else "front") if kind == "train" else None
        yield from _mark(play, unit.id, unit.id, hex, UnitTarget(train_id(unit), half))


def ground_marks(play: Play, hex: Hex) -> list[Mark]:
    """Return what else the game's options let a side fire at in a hex."""
    state, marks = play.state, list[Mark]()
    if not state.scenario.options:
        return []
    marks += _mark(play, f"hulk {hex}", f"the hulk in {hex}", hex, GroundTarget("hulk", (hex,)))
    for unit in state.friends_at(hex, play.side):
        if unit.disabled:  # an option lets its owner clear it off a road
            marks += _mark(play, unit.id, f"your own {unit.id}", hex, UnitTarget(unit.id))
    for bridge in bridges_at(state, hex):
        hexes = (bridge.place,) if bridge.place in state.board.spots else bridge.hexes
        marks += _mark(play, f"bridge {bridge.place}", bridge.name, hex, GroundTarget("bridge", hexes))
    terrain = state.terrain_at(hex)
    if terrain == "water":  # there, every feature means the bridge
        return marks
    if is_built_up(state, hex) or not has_way(state, hex):
        words = f"the {terrain if is_built_up(state, hex) else 'ground'} in {hex}"
        marks += _mark(play, f"terrain {hex}", words, hex, GroundTarget("terrain", (hex,)))
    way = "road" if hex in state.board.road_hexes else "railroad"
    return [*marks, *_mark(play, f"road {hex}", f"the {way} in {hex}", hex, GroundTarget("road", (hex,)))]


def is_built_up(state: State, hex: Hex) -> bool:
    return state.terrain_at(hex) in ("town", "forest")


def _mark(play: Play, name: str, words: str, hex: Hex, typed: UnitTarget | GroundTarget) -> list[Mark]:
    """Return the mark in a list, which is empty if the rules know no such target."""
    with suppress(Illegal):
        return [Mark(name, words, hex, typed, find_target(play, typed))]
    return []
