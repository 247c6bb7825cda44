"""Damage to terrain, roads and bridges (13.01, 13.02)."""

from typing import Literal, NamedTuple

from pbem.board.hexes import Hex
from pbem.board.map import hexside_name
from pbem.game import ground
from pbem.game.events import AttackKind, DamageRolled, Fired, GroundAttacked, MarkerSet, Shot, TerrainChanged
from pbem.game.scenario.tables import Outcome
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import GroundTarget
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, spend_missiles, strike_weapons
from pbem.rules.combat.firers import force_of
from pbem.rules.combat.spillover import bystanders, spill, spillover_of
from pbem.rules.engine.hiding import reveal, reveal_enemies
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import hex_named, on_map
from pbem.rules.engine.odds import AUTOMATIC, column, odds_of
from pbem.rules.engine.play import Ambiguous, Gone, Illegal, Play
from pbem.text import listed

HEX_DEFENSE, STREAM_BRIDGE_DEFENSE, RIVER_BRIDGE_DEFENSE = 4, 6, 8
_BUILT_UP = ("town", "forest")


class Ground(NamedTuple):
    """A target that is not a unit: a hex's terrain, a road or a bridge."""

    feature: str  # terrain, road or bridge; or something that an option leaves in a hex
    place: str  # a hex, or a stream bridge's hexside
    hexes: tuple[Hex, ...]  # the hexes at which it can be attacked
    defense: int = HEX_DEFENSE

    @property
    def name(self) -> str:
        return f"the {self.feature} at {self.place}"


def bridges_at(state: State, hex: Hex) -> list[Ground]:
    """Return the standing bridges that lie in this hex or have an end in it."""
    board, found = state.board, []
    for other in (hex, *board.neighbours(hex)):
        if ground.river_bridge(state, other) and (other == hex or ground.has_printed_link(state, hex, other)):
            banks = (bank for bank in board.neighbours(other) if ground.has_printed_link(state, other, bank))
            found.append(Ground("bridge", other, (other, *banks), RIVER_BRIDGE_DEFENSE))
        elif ground.stream_bridge(state, hex, other):
            found.append(Ground("bridge", hexside_name((hex, other)), (hex, other), STREAM_BRIDGE_DEFENSE))
    return found


@hook
def bridges_shaken(state: State, hex: Hex) -> list[Ground]:
    """Return the bridges that an explosion in this hex reaches. A river bridge's end hexes count (13.021)."""
    return bridges_at(state, hex)


def can_be_harmed(state: State, hex: Hex) -> bool:
    """Return whether the hex has a town, forest, road or railroad left to damage. Bridges do not count."""
    terrain = state.terrain_at(hex)
    return terrain in _BUILT_UP or (terrain != "water" and ground.has_way(state, hex))


@hook
def scarred_by_fire(state: State, hex: Hex) -> bool:
    """Return whether combat in this hex can damage its terrain (13.012)."""
    return "terrain-damage" in state.scenario.options and can_be_harmed(state, hex)


def find_ground(play: Play, target: GroundTarget) -> Ground:
    """Return the terrain, road or bridge that a fire order names. Raise Illegal if it cannot be attacked."""
    state, hexes = play.state, [hex_named(play.state, hex) for hex in target.hexes]
    if target.feature == "hulk":
        raise Illegal(
            None, "Fire at a hulk needs the option peters-clear-by-fire, which is off in this game."
        )
    bridge = target.feature == "bridge" or state.board.terrain[hexes[0]] == "water"
    option, rule = ("bridge-damage", "13.02") if bridge else ("terrain-damage", "13.01")
    if option not in state.scenario.options:
        raise Illegal(rule, f"This needs the option {option}, which is off in this game.")
    if bridge:
        found = [one for one in bridges_at(state, hexes[0]) if set(hexes) <= set(one.hexes)]
        found = [one for one in found if one.place == hexes[0]] or found
        if len(found) > 1:
            raise Ambiguous(rule, f"This could be {listed((f'bridge {one.place}' for one in found), 'or')}.")
        if not found:
            raise Gone(rule, f"No bridge stands at {'-'.join(hexes)}.")
        return found[0]
    if len(hexes) > 1:
        raise Illegal("7.07", "An attack has one target. Name one hex.")
    if target.feature == "road" and not ground.has_way(state, hexes[0]):
        raise Gone(rule, f"{hexes[0]} has no road or railroad left to cut.")
    bare = state.terrain_at(hexes[0]) in ("clear", "swamp") and not state.damage_at(hexes[0])
    if not (bare or can_be_harmed(state, hexes[0])):
        raise Gone(rule, f"{hexes[0]} has no town, forest, road or railroad left to damage.")
    return Ground(target.feature, hexes[0], (hexes[0],))


def point_blank(state: State, shots: tuple[Shot, ...], target: Ground) -> bool:
    """Return whether a firer stands on the road or bridge, and so destroys it (13.013, 13.02, 13.021)."""
    only_road = target.feature != "terrain" or state.terrain_at(target.place) not in _BUILT_UP
    only_road &= target.feature == "bridge" or can_be_harmed(state, target.place)
    return only_road and any(state.units[shot.unit].hex in target.hexes for shot in shots)


def _weak(play: Play, shots: tuple[Shot, ...], target: Ground) -> str | None:
    """If this is a lone attack of strength 1 on a hex, return the key of its marker; otherwise None.

    Such an attack gets a roll only every second turn, and the marker holds the turn of the first (13.011).
    """
    weak = target.feature != "bridge" and force_of(play.state, shots, None).hard == 1
    return f"weak attack by {shots[0].unit} on {target.place}" if weak else None


@hook
def ground_odds(play: Play, shots: tuple[Shot, ...], target: Ground) -> str | None:
    """Return the odds of these shots against terrain, a road or a bridge, or None if they get no roll."""
    state = play.state
    if point_blank(state, shots, target):
        return AUTOMATIC
    if marker := _weak(play, shots, target):
        return "1-2" if state.markers.get(marker) == state.turn - 1 else None
    return odds_of(force_of(state, shots, None).hard, target.defense)


@hook
def ground_fault(play: Play, shots: tuple[Shot, ...], target: Ground) -> Illegal | None:
    """Return the error if these shots are too weak to affect the terrain, road or bridge; otherwise None."""
    if ground_odds(play, shots, target) or _weak(play, shots, target):
        return None
    if [shot for shot in shots if play.unsure(shot.unit, "place")]:
        return None
    odds = f"{force_of(play.state, shots, None).hard:g} against {target.defense} is worse than 1-2"
    return Illegal("7.10", f"{odds}, and has no effect on {target.name}. Combine more fire.")


@hook
def attack_ground(play: Play, shots: tuple[Shot, ...], target: Ground) -> None:
    """Fire these shots at terrain, a road or a bridge, with any spillover onto the units in the hex."""
    state, hex = play.state, target.hexes[0]
    force, odds = force_of(state, shots, None), ground_odds(play, shots, target)
    reveal_enemies(play, hex, play.side)
    if target.feature == "terrain" and not can_be_harmed(state, hex):
        play.note(f"{hex} has no town, forest, road or railroad, so no result will change it (13.01).")
    if point_blank(state, shots, target):
        play.emit(Fired(shots, hex, "13.02" if target.feature == "bridge" else "13.013"))
        cut(play, target.place)
    else:
        if marker := _weak(play, shots, target):
            play.emit(MarkerSet(marker, None if odds else state.turn))
        if odds:
            others = bystanders(play, hex, shots, None) if target.feature != "bridge" else []
            strike_ground(play, target, odds, force)
            spill(play, force, others)
        else:
            play.emit(Fired(shots, hex, "13.011" if marker else "7.10"))
            play.note("A lone attack of strength 1 gets its roll on the second turn running (13.011).")
    spend_missiles(play, shots)


def strike_ground(play: Play, target: Ground, odds: str, force: AttackStrength) -> None:
    """Roll an attack on terrain, a road or a bridge at these odds, and apply the result."""
    roll = None if odds == AUTOMATIC else play.roll()
    outcome = column(play.state, odds)[roll.total - 1 if roll else 0]
    feature: Literal["bridge", "terrain"] = "bridge" if target.feature == "bridge" else "terrain"
    defense = 0 if force.odds else target.defense
    play.emit(
        GroundAttacked(
            force.shots, feature, target.place, force.hard, defense, odds, outcome, roll, force.kind
        )
    )
    if not roll and odds != AUTOMATIC:
        play.doubt(target.place, "health")
        for unit in play.state.at(target.place) if feature == "bridge" else ():
            play.doubt(unit.id, "health")
    elif feature == "terrain":
        _suffer(play, target.place, outcome, force.kind)
    elif outcome == "X":
        cut(play, target.place)


def _suffer(play: Play, hex: Hex, outcome: Outcome, kind: AttackKind) -> None:
    """Apply an attack's result to a hex (13.01). For spillover an X is a D, and a D is nothing (13.012)."""
    state = play.state
    if kind == "spillover":
        outcome = "D" if outcome == "X" else "NE"
    if outcome != "NE" and state.terrain_at(hex) in _BUILT_UP:
        play.emit(
            TerrainChanged(
                hex, "rubble" if outcome == "X" or state.damage_at(hex) == "damaged" else "damaged"
            )
        )
    elif outcome != "NE" and ground.has_way(state, hex):
        cut(play, hex)


def cut(play: Play, place: str) -> None:
    """Cut a road or railroad, or bring down a bridge with whatever is on its span (13.021)."""
    state = play.state
    if state.damage_at(place):
        return
    span = place in state.board.spots and ground.river_bridge(state, place)
    falling = [unit for unit in state.at(place) if not unit.under] if span else []
    play.emit(TerrainChanged(place, "cut"))
    reveal(play, falling)
    fall(play, falling)


@hook
def fall(play: Play, falling: list[Unit]) -> None:
    """Drop these units from a bridge into the river: Ogres are damaged, and the rest destroyed (13.021)."""
    damage.destroy_all(play, [unit for unit in falling if play.state.type_of(unit).kind != "ogre"])
    for unit in [unit for unit in falling if not play.unit(unit.id).fate]:
        play.doubt(unit.id, "health")
        if roll := play.roll(4):
            play.emit(DamageRolled(unit.id, "13.021", roll))
            damage.lose_treads(play, unit.id, roll.total)
        strike_weapons(play, unit, "1-1", "crash")


def attack_ground_under(play: Play, force: AttackStrength, target: Unit) -> None:
    """Apply an attack on a unit to its hex as well (13.012), or to the bridge that it stands on (13.021)."""
    state, hex, options = play.state, on_map(target), play.scenario.options
    if scarred_by_fire(state, hex):
        half = spillover_of(state, force)
        if odds := odds_of(half.hard, HEX_DEFENSE):
            strike_ground(play, Ground("terrain", hex, (hex,)), odds, half)
    on_span = "bridge-damage" in options and ground.river_bridge(state, hex) and not target.under
    if on_span and (odds := odds_of(force.hard, RIVER_BRIDGE_DEFENSE)):
        strike_ground(
            play, Ground("bridge", hex, (hex,), RIVER_BRIDGE_DEFENSE), odds, AttackStrength((), force.hard)
        )


def scar_overrun_hexes(play: Play) -> None:
    """Damage each hex that had an overrun this turn. An overrun never makes rubble (13.012)."""
    state = play.state
    for hex in state.overruns if "terrain-damage" in state.scenario.options else ():
        if state.terrain_at(hex) in _BUILT_UP and state.damage_at(hex) != "damaged":
            play.emit(TerrainChanged(hex, "damaged"))
        elif scarred_by_fire(state, hex):
            cut(play, hex)
