"""Moving a unit along a path (section 5)."""

from collections.abc import Callable, Container, Iterator
from itertools import islice

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.entry_exit import entry_hexes
from pbem.game.events import Moved
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import DIRECTIONS, Move, Order, Step
from pbem.rules.engine.hiding import reveal, reveal_enemies, seen_at
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import hex_named, on_map, unit_named
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement import overrun, ramming
from pbem.rules.movement.exits import leave_map
from pbem.rules.movement.routes import Route, affordable, allowance, armed, routes
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.steps import close_in, enter, mobile_unit, plan_step
from pbem.rules.movement.terrain import StepTerrain, step_terrain
from pbem.rules.movement.toward import home_of, route_off, route_toward
from pbem.rules.movement.train import move_train
from pbem.text import counted

_DETOUR = 12  # movement points beyond a unit's own, after which the search for a path gives up


def move(play: Play, order: Move) -> None:
    """Carry out a `move` or `second move` line."""
    unit = mobile_unit(play, order.unit)
    before, play.moved_by[unit.id] = play.moved_by.get(unit.id), order
    if play.state.type_of(unit).kind == "train":
        move_train(play, unit, order)
        return
    # After a doubtful move the unit may be anywhere, until this line's first step says where.
    adrift = play.unsure(unit.id, "place")
    steps = _with_rams(play, order, before)
    if not order.steps and not order.exit:
        steps = [Step("toward", home_of(play, unit))]
    elif not order.steps and order.exit and order.exit.edge and not adrift:
        _take_route(play, unit.id, route_off(play, unit, order.exit.edge), 1)
    elif steps and _names_own_hex(play, unit, order):
        del steps[0]
        adrift = False
    hexes = _destinations(play, steps)
    last = len(steps) if order.exit else len(steps) - 1
    undisturbed: Unit | None = unit
    for index, step in enumerate(steps):
        hex, how, ahead = hexes[index], step.how, last - index
        mover, undisturbed = undisturbed, None
        if how in DIRECTIONS:
            _head_toward(play, unit.id, step, ahead)
            continue  # a unit that was adrift still is
        if adrift and (how == "to" or (how == "enter" and _may_be_in(play, unit, hex))):
            play.emit(Moved(unit.id, None, hex, 0))
        elif how == "to":
            _follow_route(play, unit.id, hex, ahead)
        else:
            dive = hex in play.state.board.water and _dives(play, unit, hexes[index : index + 2])
            ordered_step = OrderedStep(hex, how, step.target, ahead, adrift, dive)
            undisturbed = _step(play, mover or mobile_unit(play, unit.id), ordered_step)
        adrift = False
    if order.exit:
        leave_map(play, mobile_unit(play, unit.id), order.exit, adrift)


def _with_rams(play: Play, order: Move, before: Order | None) -> list[Step]:
    """Return a move's steps. A `ramming` is left out if it only says what entering the hex has just done."""
    last = before.steps[-1] if type(before) is Move and before.steps else None
    steps = []
    for step in order.steps:
        if step.how != "ramming":
            steps.append(step)
        elif (
            not last
            or last.how not in ("enter", "to")
            or _destination(play, last) != _destination(play, step)
        ):
            steps.append(replace(step, how="ram"))
        last = last if step.how in DIRECTIONS else step
    return steps


def take_step(play: Play, unit_id: str, ordered_step: OrderedStep) -> None:
    """Move a unit by one step, with any ram or overrun that results. Raise Illegal if it may not."""
    _step(play, mobile_unit(play, unit_id), ordered_step)


def _step(play: Play, unit: Unit, ordered_step: OrderedStep) -> Unit | None:
    """Take one step. Return the unit if nothing else has happened, so that it is still free to move."""
    hex, told = ordered_step.hex, len(play.events)
    if hex == unit.hex and not ordered_step.adrift:
        _stay(play, unit, ordered_step)
        return None
    advance = plan_step(play, unit, ordered_step)
    if play.scenario.has_secrets:
        reveal(play, [unit])
        reveal_enemies(play, hex, unit.side)
    if ordered_step.how == "ram" or play.state.enemies_at(hex, unit.side):
        meet_enemy(play, play.unit(unit.id), ordered_step, advance)
        return None
    enter(play, advance)
    if not ordered_step.ahead or play.events[told:] != [advance] or advance.halts or unit.riding:
        return None
    return None if play.in_doubt(unit.id, "health") else play.state.units[unit.id]


@hook
def meet_enemy(play: Play, unit: Unit, ordered_step: OrderedStep, advance: Moved) -> None:
    """Resolve a step into an enemy's hex, or a point spent to stay in one, as a ram or an overrun (5.04)."""
    rules = overrun if play.scenario.uses_overruns else ramming
    rules.enter_enemy_hex(play, unit, ordered_step, lambda: close_in(play, advance))


def _stay(play: Play, unit: Unit, ordered_step: OrderedStep) -> None:
    """Spend a movement point to ram, reduce or overrun again (6.02, 6.06, 11.042)."""
    state, hex = play.state, ordered_step.hex
    enemies = state.enemies_at(hex, unit.side)
    fights = play.scenario.uses_overruns and play.start.enemies_at(hex, unit.side)
    if not (fights or state.type_of(unit).kind == "ogre" or ordered_step.how == "ram"):
        raise Illegal("5.01", f"The path of {unit.id} has {hex} twice running. List each hex once.")
    if not enemies and (play.checking or not play.start.enemies_at(hex, unit.side)):
        raise Illegal("6.02", f"There is nothing left in {hex} to attack. List the hex once less.")
    if not enemies:  # the dice have emptied it
        play.fail(Illegal("6.02", f"Nothing was left in {hex} to attack again."), play.order)
    elif [enemy for enemy in enemies if play.unsure(enemy.id, "health")]:
        play.doubt(unit.id, "health")  # at best the step is dropped, and costs nothing
    else:
        check_step_cost(play, unit, StepTerrain(rule="6.02"), ordered_step)
        meet_enemy(play, unit, ordered_step, Moved(unit.id, hex, hex, 1, under=unit.under))


def _names_own_hex(play: Play, unit: Unit, order: Move) -> bool:
    """Return whether the path's first hex only says where the unit starts, and so is not a step.

    It is a step if it could mean attacking the enemy in that hex again.
    """
    state, step = play.state, order.steps[0]
    if step.how != "enter" or unit.hex is None or state.board.find(step.hex or "") != unit.hex:
        return False
    if not state.enemies_at(unit.hex, unit.side):
        return True
    if play.scenario.uses_overruns:
        return len(order.steps) > 1 or bool(order.exit)
    return state.type_of(unit).kind != "ogre"


def _may_be_in(play: Play, unit: Unit, hex: Hex) -> bool:
    """In a check, return whether an uncertain move may have left the unit in this enemy-free hex."""
    moves = (event for event in play.events if isinstance(event, Moved) and event.unit == unit.id)
    return any(hex in (move.origin, move.hex) for move in moves) and not play.state.enemies_at(hex, unit.side)


def _dives(play: Play, unit: Unit, hexes: list[Hex]) -> bool:
    """Return whether a path goes on along the river from a bridge's hex, and so under the bridge (5.072)."""
    state = play.state
    if not ground.river_bridge(state, hexes[0]):
        return False
    swims = state.type_of(unit).mobility in ("gev", "ogre")
    return (
        swims
        and len(hexes) == 2
        and hexes[1] not in ("", hexes[0])
        and not ground.has_printed_link(state, *hexes)
    )


def _destinations(play: Play, steps: list[Step]) -> list[Hex]:
    """Return the hex that each step is to, or "" for one that leaves it to the judge."""
    hexes, spots = [], play.state.board.spots
    for step in steps:
        if step.how in DIRECTIONS:
            hexes.append("")
        else:
            hexes.append(step.hex if step.hex and step.hex in spots else _destination(play, step))
    return hexes


def _destination(play: Play, step: Step) -> Hex:
    if step.hex:
        return hex_named(play.state, step.hex)
    target = unit_named(play, step.target or "", own=False)
    # A target that this sheet has destroyed was last seen where it started.
    return on_map(play.start.units.get(target.id, target) if target.fate else target)


def _follow_route(play: Play, unit_id: str, goal: Hex, ahead: int) -> None:
    """Carry out `move ... to` by the cheapest path that avoids enemies and needless risk.

    Where ramming is used, an Ogre with no other way drives over enemy infantry (6.06).
    """
    state, unit = play.state, mobile_unit(play, unit_id)
    if unit.hex == goal:
        return
    points = allowance(state, unit, state.phase == "second movement")
    found = _routes_to(state, unit, goal, points, lambda hex: _is_open(play, unit, hex))
    tramples = not play.scenario.uses_overruns and state.type_of(unit).kind == "ogre"
    if tramples := tramples and not any(affordable(points, unit, route) for route in found):
        found = _routes_to(
            state, unit, goal, points, lambda hex: _is_open(play, unit, hex) or _only_infantry(play, hex)
        )
    if not found:
        direct = step_terrain(state, unit, None, goal)
        if not direct.barred and (distance := _distance(state, unit, goal)) > points + 1:
            has = f"{unit.id}, which has {counted(points, 'movement point')}"
            raise Illegal("5.01", f"{goal} is {distance} hexes from {has}. Choose a nearer hex.")
        reason = direct.barred or (
            f"{unit.id} has no path to {goal} in one phase: enemies, or ground that it cannot cross or must "
            "stop at, bar the way"
        )
        raise Illegal(direct.rule if direct.barred else "5.03", f"{reason}. Choose another hex.")
    route = min(found, key=lambda route: (not affordable(points, unit, route), route.risky, route.halts))
    trampled = {hex for hex in route.path if tramples and _only_infantry(play, hex)}
    _take_route(play, unit_id, route, ahead, trampled)


def _head_toward(play: Play, unit_id: str, step: Step, ahead: int) -> None:
    unit = mobile_unit(play, unit_id)
    route = route_toward(play, unit, step)
    if not route.path:
        play.spell_out(
            f"{unit_id} can do no better than to stay {f'in {unit.hex}' if unit.hex else 'off the map'}."
        )
    _take_route(play, unit_id, route, ahead)


def _take_route(play: Play, unit_id: str, route: Route, ahead: int, trampled: Container[Hex] = ()) -> None:
    """Move a unit along a route that the judge has found. It passes any enemy but those in `trampled`."""
    if route.path:
        play.spell_out(f"{unit_id} goes by {' '.join(route.path)} ({counted(route.cost, 'movement point')}).")
    mover = None
    for index, hex in enumerate(route.path, 1):
        rest = len(route.path) - index
        step = OrderedStep(hex, "through" if rest and hex not in trampled else "enter", ahead=ahead + rest)
        mover = _step(play, mover or mobile_unit(play, unit_id), step)


def _distance(state: State, unit: Unit, goal: Hex) -> int:
    if unit.hex:
        return state.board.distance(unit.hex, goal)
    return 1 + min((state.board.distance(hex, goal) for hex in entry_hexes(state, unit)), default=0)


def _routes_to(state: State, unit: Unit, goal: Hex, points: int, open: Callable[[Hex], bool]) -> list[Route]:
    """Return the cheapest route to the goal, and any costlier ones that the unit might afford."""
    distance = state.board.distance

    def on_the_way(hex: Hex) -> bool:
        return (distance(unit.hex, hex) if unit.hex else 1) + distance(hex, goal) <= points + 1

    def ending_there(found: Iterator[Route]) -> Iterator[Route]:
        return (route for route in found if route.path[-1:] == (goal,))

    near = ending_there(routes(state, unit, points + 1, goal, open, on_the_way))
    if found := [route for route in near if route.cost <= points + 1]:
        return found
    return list(islice(ending_there(routes(state, unit, points + _DETOUR, goal, open)), 1))


def _only_infantry(play: Play, hex: Hex) -> bool:
    """Return whether the hex has enemies and all are infantry, which an Ogre may drive through (6.06)."""
    enemies = seen_at(play, hex)
    return bool(enemies) and all(enemy.squads for enemy in enemies)


def _is_open(play: Play, unit: Unit, hex: Hex) -> bool:
    """Return whether the unit may pass the enemies in this hex, or in a check may turn out able to."""
    state = play.state
    passes = not unit.squads or play.scenario.uses_overruns

    def yields(enemy: Unit) -> bool:
        known = state.type_of(enemy).kind != "unknown"
        return known and (play.in_doubt(enemy.id, "health") or (passes and not armed(state, enemy)))

    return all(map(yields, seen_at(play, hex)))
