"""How many units may share a hex (5.02)."""

from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.game.events import Abandoned, Withdrew
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.units import COUNTER_SQUADS, Unit
from pbem.orders.model import Order
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Illegal, Play
from pbem.text import listed


def stacking_limit(state: State) -> tuple[int, str, str]:
    """Return the stacking limit in squads, its rule number, and the limit in words."""
    if state.scenario.rules == "ogre":
        return COUNTER_SQUADS, "5.021", "A hex holds one unit, or three squads"
    return 5 * COUNTER_SQUADS, "5.022", "A hex holds five units, and three squads count as one"


def _bulk(state: State, units: Iterable[Unit]) -> int:
    """Return the room that units take, in squads. Trains, cargo and buildings take none (9.023, 11.05)."""
    bulk, trains = 0, state.scenario.types["train"]
    for unit in units:
        if not (unit.sp or unit.type in trains or (unit.riding and is_cargo(state, unit))):
            bulk += unit.squads or COUNTER_SQUADS
    return bulk


def has_room(state: State, unit: Unit, hex: Hex) -> bool:
    """Return whether the unit and its riders fit in the hex with the friendly units already there."""
    party = [unit, *(state.riders(unit) if state.type_of(unit).carries else ())]
    ids = {member.id for member in party}
    others = [friend for friend in state.friends_at(hex, unit.side) if friend.id not in ids]
    return _bulk(state, party + others) <= stacking_limit(state)[0]


@hook
def takes_room(state: State, unit: Unit) -> bool:
    """Return whether the unit counts against the stacking limit when this movement phase ends."""
    return True


def enforce_stacking(play: Play) -> None:
    """Enforce the stacking limit at the end of a movement phase.

    A check refuses a move that is certain to overfill a hex. In play, the last unit to arrive steps back.
    """
    state = play.state
    while fault := _next_fault(play):
        unit, illegal = fault
        assert unit.hex
        order = play.moved_by.get(unit.id)
        if unit.hex in state.overruns or unit.stuck or not (unit.activity.trail or unit.activity.entered):
            _abandon(play, unit.hex, refusal=illegal, order=order if unit.hex not in state.overruns else None)
            continue
        if order or not play.checking:
            play.fail(illegal, order)
        if play.checking and order:
            play.doubt(unit.id, "place")
        else:
            play.emit(Withdrew(unit.id, unit.hex, unit.activity.trail[-1] if unit.activity.trail else None))


def _abandon(play: Play, hex: Hex, refusal: Illegal, order: Order | None) -> None:
    """Destroy the cheapest unit or squad in a hex overfilled by an overrun, or that none can leave (8.06)."""
    state = play.state
    units = [unit for unit in state.friends_at(hex, play.side) if _bulk(state, [unit])]
    unit = min(units, key=lambda u: (u.side != play.side, damage.worth(state, u) / (u.squads or 1)))
    if play.checking and order:
        play.fail(refusal, order)
    play.note(f"{hex} will be too full, so {unit.id} {'loses a squad' if unit.squads else 'is lost'} (8.06).")
    reveal(play, [unit])
    play.emit(Abandoned(unit.id, hex))
    if unit.squads:
        damage.lose_squads(play, unit.id, 1)
    else:
        damage.destroy(play, unit.id)


def _next_fault(play: Play) -> tuple[Unit, Illegal] | None:
    """Return the last unit to arrive in a hex where it may not stop, with the error; or None."""
    state = play.state
    for unit in reversed(_arrivals(play)):
        assert unit.hex
        here, (room, rule, limit) = state.at(unit.hex), stacking_limit(state)
        if _bulk(state, here) <= room and not state.enemies_at(unit.hex, unit.side):
            continue
        here = [u for u in here if not play.in_doubt(u.id, "place", "health")]
        here = [other for other in here if takes_room(state, other)]
        if unit not in here:
            continue
        friends = [other for other in here if state.scenario.allied(unit.side, other.side)]
        if _bulk(state, friends) > room:
            others = listed(friend.id for friend in friends if friend.id != unit.id)
            return unit, Illegal(rule, f"{unit.id} cannot stop in {unit.hex} with {others}. {limit}.")
        shares = state.scenario.uses_overruns or state.type_of(unit).kind == "ogre"
        steps_back = bool(unit.activity.trail or unit.activity.entered) and not unit.stuck
        if len(here) > len(friends) and steps_back and not shares:
            return unit, Illegal(
                "5.03", f"{unit.id} may pass through the enemy in {unit.hex}, but not stop there."
            )
    return None


def _arrivals(play: Play) -> list[Unit]:
    """Return the units that have come into a hex that may be too full, in the order of their lines."""
    state = play.state
    if not (crowded := state.crowded()):
        return []
    moved = [
        unit
        for unit in state.units.values()
        if unit.hex in crowded and (unit.activity.trail or unit.activity.entered or unit.activity.handled)
        if unit.side == play.side and not (unit.fate or unit.riding or state.type_of(unit).kind == "train")
    ]
    return sorted(moved, key=lambda unit: play.moved_when(unit.id))
