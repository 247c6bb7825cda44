"""Fire at a unit as it moves (section 3). The firers' choices are in `reaction_orders`."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Dismounted, Halted, MarkerSet, Moved, Shot
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, id_order
from pbem.rules.combat.attack import AttackStrength, attack, die_modifier
from pbem.rules.combat.defense import Defender, cover_of, defender, squad_defender
from pbem.rules.combat.firers import cannot_fire, describe, force_of
from pbem.rules.combat.infantry import groups
from pbem.rules.combat.sight import obstacle
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.hiding import is_unknown, reveal
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.stacking import takes_room
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import HALTS, enter, plan_step
from pbem.rules.movement.terrain import roll_for_hazard, step_terrain
from pbem.rules.variants.getgen.reaction_orders import ODDS, OPTION, ReactionOrders, bailing, orders_of

_HIT = "Getgen 3.07"
# This marker holds the current side and turn, and then a unit's id for each gun or squad that has reacted.
_FIRED = "getgen reacted"
_FIRERS = ("armor", "infantry", "train")  # 3.04

HALTS[_HIT] = "has been hit by reaction fire, which ends its move"


@enter.modify(OPTION)
def _enter(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    """After each step in the first movement phase, let enemy units fire at the mover until one hits."""
    rule(play, advance)
    if play.state.phase != "movement" or not advance.cost:  # 3.054; a free step is no part of a move
        return
    if not play.checking:  # a check allows for the terrain roll when the phase ends
        roll_for_hazard(play, advance.unit)  # 3.08
    if not _exposed(play, play.unit(advance.unit), advance):
        return
    if play.checking:
        _foresee(play, advance)
        return
    for firer in _enemies(play.state, play.side, advance.hex):
        if (force := _reaction(play, firer, advance)) and _fire(play, force, advance):
            return


def _enemies(state: State, side: str, hex: Hex) -> list[Unit]:
    """Return the enemy units within the longest range of any type that can react, in order of id."""
    reach = max(kind.range for kind in state.scenario.tables.units.values() if kind.kind in _FIRERS)
    near = (unit for unit in state.near(hex, reach) if not state.scenario.allied(side, unit.side))
    return sorted(near, key=lambda unit: id_order(unit.id))


def _exposed(play: Play, unit: Unit, advance: Moved) -> bool:
    """Whether this step lets the enemy fire at the unit (3.052, 3.055, 3.056).

    A D does nothing to an Ogre or the train, so nobody fires at them.
    """
    state = play.state
    if unit.hex != advance.hex or unit.disabled or state.type_of(unit).kind in ("ogre", "train"):
        return False
    if state.enemies_at(advance.hex, unit.side):
        return False
    if not unit.squads or cover_of(state, unit) == 1:
        return True
    done = unit.activity
    return not done.off_road and done.spent + play.steps_ahead > allowance(state, unit, False)


@plan_step.modify(OPTION)
def _road_march(
    rule: Callable[[Play, Unit, OrderedStep], Moved], play: Play, unit: Unit, ordered_step: OrderedStep
) -> Moved:
    """Make infantry choose between its cover and the road bonus: it cannot have both (3.055)."""
    if not unit.squads:
        return rule(play, unit, ordered_step)
    state, done = play.state, unit.activity
    points = allowance(state, unit, False)
    if done.off_road and done.spent == points and _all_by_road(state, unit, ordered_step.hex):
        if not state.enemies_at(ordered_step.hex, unit.side):
            advice = "To take the bonus, write its whole move in one line."
            raise Illegal("Getgen 3.055", f"{unit.id} has kept its cover, and so has no road bonus. {advice}")
        unit = replace(unit, activity=replace(done, off_road=False))  # a joint overrun needs its own line
    advance = rule(play, unit, ordered_step)
    marches = done.spent + advance.cost + ordered_step.ahead > points
    covered = cover_of(state, replace(unit, hex=ordered_step.hex)) > 1
    return replace(advance, bonus=False) if covered and not marches else advance


def _all_by_road(state: State, unit: Unit, hex: Hex) -> bool:
    path = (*unit.activity.trail, on_map(unit), hex)
    return all(step_terrain(state, unit, origin, onward).bonus for origin, onward in pairwise(path))


def _target(state: State, unit: Unit) -> Defender:
    """Return the mover as a target. Infantry defends apart from the squads that it passes (3.055)."""
    return squad_defender(state, unit, groups(state, [unit])[0]) if unit.squads else defender(state, unit)


def _sees(state: State, firer: Unit, advance: Moved) -> bool:
    """Whether the firer sees both the hex entered and the hex left, or needs no line of sight (3.053)."""
    if "getgen-reaction-no-los" in state.scenario.options:
        return True
    return all(hex and not obstacle(state, firer, hex) for hex in (advance.hex, advance.origin))


def _has_fired(state: State) -> tuple[str, ...]:
    """Return a unit's id for each gun or squad that has reacted in this turn."""
    marker = state.markers.get(_FIRED)
    return marker[1:] if isinstance(marker, tuple) and marker[0] == _this_turn(state) else ()


def _this_turn(state: State) -> str:
    return f"{state.to_move} {state.turn}"


def _ready(play: Play, firer: Unit, advance: Moved) -> tuple[Shot, ReactionOrders] | None:
    """Return the firer's shot at this step and its orders, or None if it cannot or will not fire."""
    state = play.state
    kind, hex = state.type_of(firer), on_map(firer)
    distance = state.board.distance(hex, advance.hex)
    if kind.kind not in _FIRERS or distance > kind.range or firer.disabled or hex in state.overruns:
        return None
    weapon, fired = "squad" if firer.squads else "gun", _has_fired(state).count(firer.id)
    count = armament(state, firer).get(weapon, 0) - fired
    orders = orders_of(state, firer)
    if count <= 0 or not orders or distance > orders.range or cannot_fire(state, firer):
        return None
    mover = state.units[advance.unit]
    if orders.targets and not {mover.id, mover.alias, mover.type} & set(orders.targets):
        return None
    shot = Shot(firer.id, weapon, count)
    able = _sees(state, firer, advance) and not cannot_hit(play, shot, _target(state, mover))
    return (shot, orders) if able else None


def _reaction(play: Play, firer: Unit, advance: Moved) -> AttackStrength | None:
    """Return the firer's attack on the mover, or None if it makes none (3.041, 3.07).

    A vehicle fires at half strength. Infantry fires at full strength, and up to three stacked squads combine.
    """
    if not (ready := _ready(play, firer, advance)):
        return None
    state = play.state
    target = _target(state, state.units[advance.unit])
    party = [ready, *_fellows(play, firer, advance)] if firer.squads else [ready]
    while ready in party:
        shots = _up_to_three([shot for shot, _ in party]) if firer.squads else (ready[0],)
        strength = force_of(state, shots, target.unit).hard
        force = AttackStrength(shots, strength if firer.squads else strength / 2, kind="reaction")
        best = max(ODDS.index(odds) if (odds := force.odds_against(one)) else -1 for one in target.members)
        if (willing := [one for one in party if ODDS.index(one[1].odds) <= best]) == party:
            return force
        party = willing
    return None


def _fellows(play: Play, firer: Unit, advance: Moved) -> Iterator[tuple[Shot, ReactionOrders]]:
    """Yield the shot and orders of each other infantry counter in the hex that can join the attack."""
    for unit in play.state.at(on_map(firer)):
        stacked = unit.squads and unit.side == firer.side and unit.id != firer.id
        if stacked and (ready := _ready(play, unit, advance)):
            yield ready


def _up_to_three(shots: list[Shot]) -> tuple[Shot, ...]:
    squads = [shot.unit for shot in shots for _ in range(shot.count)][:COUNTER_SQUADS]
    return tuple(Shot(unit, "squad", count) for unit, count in Counter(squads).items())


def _fire(play: Play, force: AttackStrength, advance: Moved) -> bool:
    """Make the attack, and say whether it stopped the unit."""
    state, before = play.state, play.unit(advance.unit)
    reveal(play, [play.unit(shot.unit) for shot in force.shots])
    for rider in bailing(state, before):
        play.emit(Dismounted(rider.id, before.id))
    fired = (shot.unit for shot in force.shots for _ in range(shot.count))
    play.emit(MarkerSet(_FIRED, (_this_turn(state), *_has_fired(state), *fired)))
    attack(play, force, _target(state, before))
    after = play.unit(before.id)
    hit = bool(after.fate) or after.disabled or after.squads < before.squads
    if hit and not after.fate:
        play.emit(Halted(after.id, _HIT))
    return hit


def _foresee(play: Play, advance: Moved) -> None:
    """In a check, warn of possible reaction fire, and put the mover and its riders in doubt.

    A check knows who could fire, but not who will have fired already, nor what a face-down counter is.
    """
    state, unit = play.state, play.unit(advance.unit)
    for firer in _enemies(state, play.side, advance.hex):
        if is_unknown(play, firer):
            if not _sees(state, firer, advance):
                continue
        elif force := _reaction(play, firer, advance):
            _warn(play, unit, force, advance)
        else:
            continue
        riders = state.riders(unit)
        for member in (unit, *riders):
            play.doubt(member.id, "health")
        for rider in riders:  # it may be left behind
            play.doubt(rider.id, "place")


def _warn(play: Play, unit: Unit, force: AttackStrength, advance: Moved) -> None:
    """Warn that the unit may draw this fire: once for each firer, at the first hex where it has a shot."""
    keys = [(unit.id, f"reaction from {shot.unit}") for shot in force.shots]
    if not all(play.claimed[key] for key in keys):
        for key in keys:
            play.claimed[key] += 1
        odds = force.odds_against(_target(play.state, unit))
        chance = f"at {odds}" if odds else "on its riders"
        firers = describe(play.state, force.shots)
        play.note(f"{unit.id} may draw reaction fire in {advance.hex} from {firers}, {chance}.")


@die_modifier.modify("getgen-fast-target")
def _fast_target(rule: Callable[..., int], state: State, force: AttackStrength, target: Defender) -> int:
    fast = force.kind == "reaction" and state.type_of(target.unit).mobility == "gev"
    return rule(state, force, target) - fast


@takes_room.modify(OPTION)
def _takes_room(rule: Callable[[State, Unit], bool], state: State, unit: Unit) -> bool:
    """Exempt a unit that was stopped in this phase from the stacking limit, so that it stays in its hex."""
    done = unit.activity
    stopped = done.halted == _HIT or (done.spent and (unit.bogged or unit.stuck))
    return not stopped and rule(state, unit)
