"""Fire at a road, and at a hulk or a disabled vehicle of one's own."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Fired, OptionApplied, Shot
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Fire, GroundTarget, HexTarget, Target, UnitTarget
from pbem.rules.combat import damage
from pbem.rules.combat.attack import spend_missiles
from pbem.rules.combat.defense import Defender, defender
from pbem.rules.combat.demolition import Ground, attack_ground, ground_fault, ground_odds, scarred_by_fire
from pbem.rules.combat.firers import force_of
from pbem.rules.combat.forecasts import forecast
from pbem.rules.combat.spillover import bystanders, spill
from pbem.rules.combat.targets import find_target
from pbem.rules.engine.hiding import reveal_enemies
from pbem.rules.engine.names import hex_named
from pbem.rules.engine.odds import AUTOMATIC, column, odds_of
from pbem.rules.engine.play import Gone, Illegal, Play
from pbem.rules.variants.peters.hulks import doubt_obstacles, hulk_hex, hulks_at, remove_hulk
from pbem.rules.variants.peters.roads import has_road, is_stalled, name_of, shell_road

CLEARING, DAMAGING, CRATERS = "peters-clear-by-fire", "peters-road-damage", "peters-craters"
_Shots = tuple[Shot, ...]
_Found = Defender | Ground
_Finder = Callable[[Play, Target], _Found]
_Attack = Callable[[Play, _Shots, Ground], None]
_Odds = Callable[[Play, _Shots, Ground], str | None]


class _Obstacle(Ground):
    """A hulk or a disabled vehicle as a target. `feature` is its name, which ends with the unit's id."""

    @property
    def unit_id(self) -> str:
        return self.feature.split()[-1]


class _Road(Ground):
    """A road as a target. It makes a saving roll, so an attack on it has no odds."""


@find_target.modify(CLEARING)
def _find_obstacle(rule: _Finder, play: Play, target: Target) -> _Found:
    if not (meant := _meant(play, target)):
        return rule(play, target)
    was, hex = meant
    unit = play.unit(was.id)
    if unit.fate and hulk_hex(play.state, unit.id) != hex:
        raise Gone("7.08", f"Nothing is left of {unit.id}.")
    return _Obstacle(name_of(unit).removeprefix("the "), hex, (hex,), 1)


def _meant(play: Play, target: Target) -> tuple[Unit, Hex] | None:
    """Return the obstacle that a target names and its hex, or None if it names no obstacle.

    Only what was an obstacle when the sheet was written counts, so that `else` still passes over a unit that
    has just been destroyed.
    """
    start = play.start
    if isinstance(target, GroundTarget) and target.feature == "hulk":
        hex = hex_named(start, target.hexes[0])
        if not (hulks := hulks_at(start, hex)):
            raise Illegal(CLEARING, f"There is no hulk in {hex}.")
        return next((hulk for hulk in hulks if hulk in hulks_at(play.state, hex)), hulks[0]), hex
    if isinstance(target, HexTarget):
        hex = hex_named(start, target.hex)
        hulks = [] if start.enemies_at(hex, play.side) else hulks_at(start, hex)
        left = [hulk for hulk in hulks if hulk in hulks_at(play.state, hex)] or hulks
        return (left[0], hex) if left else None
    unit = start.units.get(target.unit) if isinstance(target, UnitTarget) else None
    if unit and unit.hex and unit.side == play.side and is_stalled(start, unit):
        return unit, unit.hex
    return (unit, place) if unit and (place := hulk_hex(start, unit.id)) else None


@ground_odds.modify(CLEARING)
def _obstacle_odds(rule: _Odds, play: Play, shots: _Shots, target: Ground) -> str | None:
    if isinstance(target, _Obstacle):
        return odds_of(force_of(play.state, shots, None).hard, target.defense)
    return rule(play, shots, target)


@forecast.modify(CLEARING)
def _forecast(
    rule: Callable[..., None], play: Play, order: Fire, shots: _Shots, target: _Found, fallback: bool
) -> None:
    rule(play, order, shots, target, fallback)
    if isinstance(target, _Obstacle):
        made = play.forecasts.pop()
        play.forecasts.append(replace(made, kill=made.kill + made.harm, harm=0))


@attack_ground.modify(CLEARING)
def _attack_obstacle(rule: _Attack, play: Play, shots: _Shots, target: Ground) -> None:
    if not isinstance(target, _Obstacle):
        rule(play, shots, target)
        return
    state, hex, unit = play.state, target.place, play.unit(target.unit_id)
    force, odds = force_of(state, shots, None), ground_odds(play, shots, target)
    assert odds  # the least strength is 1
    reveal_enemies(play, hex, play.side)
    others = bystanders(play, hex, shots, None if unit.fate else defender(state, unit))
    play.emit(Fired(shots, hex, CLEARING))
    roll = None if odds == AUTOMATIC else play.roll()
    if roll or odds == AUTOMATIC:
        hit = column(state, odds)[roll.total - 1 if roll else 0] != "NE"
        outcome = f"{name_of(unit)} {'is gone' if hit else 'stays'}"
        text = f"Strength {force.hard:g} against 1, odds {odds}: {outcome}."
        play.emit(OptionApplied(CLEARING, text, roll, hex))
        if hit:
            damage.destroy(play, unit.id)
            remove_hulk(play, hex, unit.id)
    else:
        play.doubt(hex, "health")
        play.doubt(unit.id, "health")
    if play.wavering or odds != AUTOMATIC:
        doubt_obstacles(play, hex)
    spill(play, force, others)
    spend_missiles(play, shots)


def _road_meant(play: Play, target: Target) -> Hex | None:
    """Return the hex whose road a target names, or None if it names no road."""
    if not isinstance(target, GroundTarget) or target.feature in ("bridge", "hulk"):
        return None
    hex = hex_named(play.state, target.hexes[0])
    bare = play.state.terrain_at(hex) not in ("town", "forest", "water")
    return hex if has_road(play.state, hex) and (target.feature == "road" or bare) else None


@find_target.modify(CRATERS)
def _find_no_road(rule: _Finder, play: Play, target: Target) -> _Found:
    if _road_meant(play, target):
        raise Illegal(
            CRATERS, f"With craters, fire cuts no road. Shooting at one needs the option {DAMAGING}."
        )
    return rule(play, target)


@find_target.modify(DAMAGING)
def _find_road(rule: _Finder, play: Play, target: Target) -> _Found:
    if hex := _road_meant(play, target):
        return _Road("road", hex, (hex,))
    if isinstance(target, GroundTarget) and target.feature == "road":
        hex = hex_named(play.state, target.hexes[0])
        if hex not in play.state.board.rail_hexes:
            raise Gone(DAMAGING, f"{hex} has no road left to damage.")
    return rule(play, target)


@ground_odds.modify(DAMAGING)
def _road_odds(rule: _Odds, play: Play, shots: _Shots, target: Ground) -> str | None:
    return None if isinstance(target, _Road) else rule(play, shots, target)


@ground_fault.modify(DAMAGING)
def _road_fault(
    rule: Callable[..., Illegal | None], play: Play, shots: _Shots, target: Ground
) -> Illegal | None:
    return None if isinstance(target, _Road) else rule(play, shots, target)


@attack_ground.modify(DAMAGING)
def _attack_road(rule: _Attack, play: Play, shots: _Shots, target: Ground) -> None:
    if not isinstance(target, _Road):
        rule(play, shots, target)
        return
    hex, force = target.place, force_of(play.state, shots, None)
    reveal_enemies(play, hex, play.side)
    others = bystanders(play, hex, shots, None)
    play.emit(Fired(shots, hex, DAMAGING))
    shell_road(play, hex)
    spill(play, force, others)
    spend_missiles(play, shots)


def _spares_roads(rule: Callable[[State, Hex], bool], state: State, hex: Hex) -> bool:
    """Keep fire from cutting a road directly. Towns and forests are still damaged under 13.012."""
    return rule(state, hex) and (state.terrain_at(hex) in ("town", "forest") or not has_road(state, hex))


for _option in (DAMAGING, CRATERS):
    scarred_by_fire.modify(_option)(_spares_roads)
