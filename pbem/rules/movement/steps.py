"""One step into the next hex: whether a unit may take it, and taking it (5.01, 5.08)."""

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes, entry_in_words
from pbem.game.events import Moved
from pbem.game.units import Unit
from pbem.rules.engine.hiding import identify_buildings
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import able_to, own_unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import affordable, allowance, routes
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.terrain import roll_for_hazard, step_terrain
from pbem.text import with_article

HALTS = {
    "5.113": "has dismounted, and cannot move by itself this turn",
    "6.05": "has rammed an Ogre, which ends its move",
    "9.05": "has rammed the train, which ends its move",
    "9.07": "has unloaded a vehicle, and must stand for this turn",
    "11.043": "has rammed a building, which ends its move",
}


def mobile_unit(play: Play, name: str) -> Unit:
    """Return the named unit of the sender's. Raise Illegal if it cannot move in this phase."""
    state, unit = play.state, able_to(play, own_unit(play, name), "move")
    kind, second = state.type_of(unit), state.phase == "second movement"
    if second and not kind.second_move:
        raise Illegal(
            "5.05", f"Only GEVs move a second time, and {unit.id} is {with_article(kind.name)}. Write move."
        )
    if unit.riding and not (play.unsure(unit.id, "health") or play.unsure(unit.riding, "health")):
        raise Illegal("5.113", f"{unit.id} is riding {unit.riding}. Move that, or write: dismount {unit.id}")
    if unit.due:
        check_due(play, unit)
    if unit.stuck:
        raise Illegal("5.083", f"{unit.id} is stuck, and cannot move for the rest of the game.")
    if kind.kind != "train" and not allowance(state, unit, second):
        reason = "has no treads left" if kind.treads else f"is {with_article(kind.name)}"
        raise Illegal("5.06" if kind.treads else "5.01", f"{unit.id} {reason}, and cannot move.")
    if rule := unit.activity.halted:
        terrain = unit.hex and state.terrain_at(unit.hex)
        stopped = f"has entered {terrain} in {unit.hex}, which ends its move for the turn"
        raise Illegal(rule, f"{unit.id} {HALTS.get(rule, stopped)}.")
    return unit


def check_due(play: Play, unit: Unit) -> None:
    """Raise Illegal if the scenario holds the unit back until a later turn."""
    if unit.due > play.state.turn:
        raise Illegal("1.02", f"{unit.id} may not {'move' if unit.hex else 'enter'} before turn {unit.due}.")


@hook
def plan_step(play: Play, unit: Unit, ordered_step: OrderedStep) -> Moved:
    """Return the event for a step, not yet emitted. Raise Illegal if terrain or movement points forbid it."""
    hex, adrift = ordered_step.hex, ordered_step.adrift
    if not (adrift or (unit.hex and hex in play.state.board.neighbours(unit.hex))):
        check_adjacent(play, unit, hex)
    step = step_terrain(play.state, unit, None if adrift else unit.hex, hex, ordered_step.dive)
    if step.barred:
        if not adrift or step.rule == "2.012":
            raise Illegal(step.rule, f"{step.barred}.{_way_round(play, unit, hex)}")
        step = replace(step, barred="")  # it may come by a road
    check_step_cost(play, unit, step, ordered_step)
    play.steps_ahead = ordered_step.ahead
    if step.hazard:
        terrain = play.state.terrain_at(hex)
        play.note(f"{unit.id} enters {terrain}, and is {step.hazard} on a 1 or 2.")
    halts = step.rule if step.halts else ""
    return Moved(unit.id, unit.hex, hex, step.cost, step.road, step.bonus, step.under, halts, step.hazard)


@hook
def enter(play: Play, advance: Moved) -> None:
    """Move a unit into a hex. Options that interrupt movement, such as mines, wrap this hook."""
    play.emit(advance)
    if play.has_secret_buildings:
        identify_buildings(play, advance.unit)


def close_in(play: Play, advance: Moved) -> None:
    """Move a unit into an enemy's hex, or keep it in one. On entry it rolls for terrain at once (4.02)."""
    if advance.origin == advance.hex:
        play.emit(advance)
    else:
        enter(play, advance)
        roll_for_hazard(play, advance.unit)


def check_entry(play: Play, unit: Unit, hex: Hex) -> None:
    """Raise Illegal unless the unit may enter the map at this hex."""
    if hex not in (entries := entry_hexes(play.state, unit)):
        nearest = min(entries, key=lambda entry: play.state.board.distance(entry, hex))
        enters = f"{unit.id} enters the map {entry_in_words(play.state, unit)}, and {hex} is not there."
        raise Illegal("1.01", f"{enters} Begin its path with a hex that is, such as {nearest}.")


def check_adjacent(play: Play, unit: Unit, hex: Hex) -> None:
    """Raise Illegal unless the hex is next to the unit, or is one at which it may enter the map."""
    if unit.hex is None:
        check_entry(play, unit, hex)
    elif hex not in (around := play.state.board.neighbours(unit.hex)):
        touches = f"{unit.id} is in {unit.hex}, which does not touch {hex}, only {' '.join(around)}."
        raise Illegal("5.01", f"{touches} List every hex entered, or write: move {unit.id} to {hex}")


def _way_round(play: Play, unit: Unit, hex: Hex) -> str:
    """Return a sentence of advice for a barred step, with another path to the hex if there is one."""
    points = allowance(play.state, unit, play.state.phase == "second movement")
    for route in routes(play.state, unit, points + 1):
        if route.path[-1:] == (hex,) and affordable(points, unit, route):
            return f" {unit.id} could go round by {' '.join(route.path)}."
    return " Choose another path."
