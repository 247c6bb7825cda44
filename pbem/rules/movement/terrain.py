"""What the ground does to one step of a move (section 2, 5.07 and 5.08)."""

from msgspec import Struct
from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import hexside_name
from pbem.game import ground
from pbem.game.events import Bogged, Recovered, Stuck, TerrainRolled
from pbem.game.state import State
from pbem.game.units import Hazard, Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.text import with_article


class StepTerrain(Struct, frozen=True):
    """The terrain's effect on one step: its cost, and whether it bars, delays, halts or endangers a unit."""

    cost: int = 1
    rule: str = "5.01"
    barred: str = ""  # why the step cannot be made at all
    delay: str = ""  # "stream" or "shore", if that allows the step only as the first of a phase
    halts: bool = False
    hazard: Hazard | None = None
    road: bool = False
    bonus: bool = False  # it counts towards the road bonus
    under: bool = False  # it ends in the water below a bridge
    why: str = ""  # a description of the hex, if something other than its terrain raises the cost


BY_RAIL = StepTerrain(rule="2.03", road=True)
_CLEAR = StepTerrain()
_RULES = {"infantry": "5.081", "gev": "5.082", "heavy": "5.083", "light": "5.084", "wheeled": "5.085"}
_RULES |= {"marine": "3.021", "ogre": "5.083"}
_SLOW, _NEVER = StepTerrain(2), StepTerrain(0)
_BOGS, _STICKS = StepTerrain(2, halts=True, hazard="disabled"), StepTerrain(2, halts=True, hazard="stuck")
_GROUND: dict[str, dict[str, StepTerrain]] = {  # any terrain that is not listed costs 1
    "infantry": {"water": _SLOW},
    "marine": {},
    "gev": {"town": StepTerrain(2, halts=True), "forest": _BOGS, "swamp": _BOGS, "rubble": _BOGS},
    "ogre": {"town": _SLOW, "swamp": _STICKS, "water": _SLOW},
    "heavy": {"town": _SLOW, "swamp": _STICKS, "rubble": _STICKS, "water": _NEVER},
    "light": {"town": _SLOW, "forest": _SLOW, "swamp": _BOGS, "rubble": _BOGS, "water": _NEVER},
    "wheeled": {"clear": StepTerrain(4), "beach": StepTerrain(4), "town": _SLOW}
    | dict.fromkeys(("forest", "swamp", "rubble", "water"), _NEVER),
}
_ON_FOOT = ("infantry", "marine")
_AFLOAT = ("water", "beach")
_ALIKE: dict[StepTerrain, StepTerrain] = {}  # so that a board's known steps share a few objects


@hook
def step_terrain(state: State, unit: Unit, origin: Hex | None, hex: Hex, dive: bool = False) -> StepTerrain:
    """Return the terrain's effect on a step into `hex` from `origin`, which is None for off the map.

    `unit.under` says whether the unit starts below a bridge, and `dive` whether it means to go below one.
    The board remembers each step over ground that play has not changed, for all units of that mobility.
    """
    if state.terrain and _is_changed(state, origin, hex):
        return _work_out(state, unit, origin, hex, dive)
    known, key = state.board.known_steps, (state.type_of(unit).mobility, unit.under, origin, hex, dive)
    step: StepTerrain | None = known.get(key)
    if step:
        return step
    step = _work_out(state, unit, origin, hex, dive)
    if not step.barred:  # the reason may name the unit
        known[key] = _ALIKE.setdefault(step, step)
    return step


def _is_changed(state: State, origin: Hex | None, hex: Hex) -> bool:
    """Return whether play has damaged either hex of a step, or a bridge between them."""
    places = (hex, origin, hexside_name((origin, hex))) if origin else (hex,)
    return not state.terrain.keys().isdisjoint(places)


def _work_out(state: State, unit: Unit, origin: Hex | None, hex: Hex, dive: bool) -> StepTerrain:
    mobility, terrain = state.type_of(unit).mobility, state.terrain_at(hex)
    if terrain == "crater":
        return StepTerrain(rule="2.012", barred=f"{hex} is a crater, which no unit may enter")
    if ridge := _ridge(state, mobility, origin, hex):  # a road is no way over one
        return ridge
    if state.board.plain and mobility != "wheeled":
        return _CLEAR
    if not (dive and terrain == "water") and (by_road := _by_road(state, unit, origin, hex)):
        return by_road
    return off_road(state, unit, origin, hex, paved=True)


def off_road(state: State, unit: Unit, origin: Hex | None, hex: Hex, paved: bool) -> StepTerrain:
    """Return the terrain's effect on a step that follows no road.

    With `paved`, a wheeled vehicle may join a road in the hex that it enters (5.085).
    """
    step = _off_bridge(state, unit, origin, hex) or _cross(state, unit, hex, paved)
    if step.barred or origin is None:
        return replace(step, bonus=state.type_of(unit).mobility == "gev" and state.terrain_at(hex) == "water")
    return _at_waters_edge(state, unit, origin, hex, step)


def passable(state: State, unit: Unit, origin: Hex | None, hex: Hex) -> bool:
    return not step_terrain(state, unit, origin, hex).barred


def _by_road(state: State, unit: Unit, origin: Hex | None, hex: Hex) -> StepTerrain | None:
    """Return the effect of a step along a road, railroad or bridge, or None if it follows none (5.07).

    Any unit may follow a railroad, but only GEVs and infantry get the road bonus there (2.03, 5.071).
    """
    mobility, board = state.type_of(unit).mobility, state.board
    if origin is None:  # a unit that enters on a road has come along it
        road, rail = (
            hex in way and not ground.is_cut(state, hex) for way in (board.road_hexes, board.rail_hexes)
        )
    elif unit.under and mobility not in _ON_FOOT:
        return None
    else:
        road, rail = ground.road_between(state, origin, hex), ground.rail_between(state, origin, hex)
    if road or (rail and mobility in ("gev", *_ON_FOOT)):
        return StepTerrain(rule="5.07", road=True, bonus=mobility != "wheeled")
    if rail:
        return BY_RAIL
    return onto_bridge(state, origin, hex)


def onto_bridge(state: State, origin: Hex | None, hex: Hex) -> StepTerrain | None:
    """Return the effect of a step onto a river bridge from one of its ends, or None for any other step.

    A unit can drive onto the bridge even if the road up to it is cut (5.072).
    """
    if origin and ground.river_bridge(state, hex) and ground.has_printed_link(state, origin, hex):
        return StepTerrain(rule="5.072", road=True)
    return None


def _ridge(state: State, mobility: str, origin: Hex | None, hex: Hex) -> StepTerrain | None:
    """Return a barred step if a ridge that this unit cannot cross lies between the hexes; otherwise None."""
    if mobility == "ogre" or mobility in _ON_FOOT or frozenset((origin, hex)) not in state.board.ridges:
        return None
    reason = f"A ridge lies between {origin} and {hex}, and only Ogres, Superheavies and infantry cross one"
    return StepTerrain(rule="2.021", barred=reason)


def _on_bridge(state: State, unit: Unit, hex: Hex) -> bool:
    return not unit.under and ground.river_bridge(state, hex)


def _off_bridge(state: State, unit: Unit, origin: Hex | None, hex: Hex) -> StepTerrain | None:
    """Return a barred step if a vehicle would leave a river bridge other than by an end; otherwise None."""
    if origin is None or state.type_of(unit).mobility in _ON_FOOT or not _on_bridge(state, unit, origin):
        return None
    if ground.has_printed_link(state, origin, hex):
        return None
    return StepTerrain(
        rule="5.072", barred=f"{unit.id} is on the bridge in {origin}, and can leave only by its ends"
    )


def _cross(state: State, unit: Unit, hex: Hex, paved: bool) -> StepTerrain:
    """Return the effect of the hex's own terrain on a unit that enters it off the road."""
    kind, terrain = state.type_of(unit), state.terrain_at(hex)
    if ground.fallen_bridge(state, hex) and kind.mobility not in ("ogre", *_ON_FOOT):  # 3.01
        reason = f"The bridge in {hex} is down, and only Ogres, Superheavies and infantry can enter"
        return StepTerrain(rule="13.021", barred=reason)
    step, rule = _GROUND[kind.mobility].get(terrain, _CLEAR), _RULES[kind.mobility]
    if step is _NEVER:
        return StepTerrain(
            rule=rule, barred=f"{hex} is {terrain}, which {with_article(kind.name)} cannot enter off the road"
        )
    paved &= kind.mobility == "wheeled" and hex in state.board.road_hexes and not ground.is_cut(state, hex)
    under = ground.river_bridge(state, hex)
    return replace(step, cost=1 if paved else step.cost, rule=rule, under=under)


def _at_waters_edge(state: State, unit: Unit, origin: Hex, hex: Hex, step: StepTerrain) -> StepTerrain:
    """Adjust a step for a stream, and for a GEV's shore delay or water bonus (5.082, 5.084, 5.085, 2.019)."""
    mobility = state.type_of(unit).mobility
    if frozenset((origin, hex)) in state.board.streams and not ground.stream_bridge(state, origin, hex):
        if mobility == "wheeled":
            return StepTerrain(
                rule=step.rule, barred=f"A stream lies between {origin} and {hex}, with no bridge"
            )
        if mobility in ("gev", "light"):
            step = replace(step, delay="stream")
    if mobility != "gev":
        return step
    here = "clear" if _on_bridge(state, unit, origin) else state.terrain_at(origin)
    there = state.terrain_at(hex)
    if here in _AFLOAT and there in _AFLOAT:
        return replace(step, bonus=True)
    return replace(step, delay="shore") if "water" in (here, there) else step


def roll_for_hazard(play: Play, unit_id: str) -> None:
    """Roll for the forest, swamp or rubble that the unit has entered, if it still owes that roll (4.02)."""
    unit = play.unit(unit_id)
    if not unit.activity.hazard or not unit.hex:
        return
    if (roll := play.roll()) is None:
        play.doubt(unit.id, "health")
        return
    play.emit(TerrainRolled(unit.id, unit.hex, roll))
    if roll.total <= 2:
        play.emit(Stuck(unit.id) if unit.activity.hazard == "stuck" else Bogged(unit.id))


def roll_to_recover(play: Play, unit: Unit) -> None:
    """Roll for a unit that terrain has disabled. It recovers on a 3 or more."""
    if unit.hex and (roll := play.roll()):
        play.emit(TerrainRolled(unit.id, unit.hex, roll))
        if roll.total > 2:
            play.emit(Recovered(unit.id))
