"""What a train has still to do, apart from escaping, before a game can be called over."""

from pbem.board.hexes import Hex
from pbem.game.entry_exit import cut_ahead, escape_edges, rails_open_to
from pbem.game.state import State
from pbem.game.trains import NOTCH, halves, rails_from, stopping_distance
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.movement.train import hexes_run, trains_of
from pbem.rules.turn.criteria import goals_left


@hook
def can_reach_goal(state: State, half: Unit) -> bool:
    """Return whether uncut track leads this half to a hex that a victory level still asks it to reach."""
    goals = [test.reached for test in goals_left(state, half)]
    return bool(goals) and not rails_open_to(state, half).isdisjoint(goals)


@hook
def runaways(state: State) -> list[Unit]:
    """Return the leading half of each train that must run off its track, however hard it brakes (9.024)."""
    trains = (train for side in state.order for train in trains_of(state, side))
    return [train for train in trains if not _can_stop(state, train)]


def _can_stop(state: State, lead: Unit) -> bool:
    if lead.hex is None or not (hexes := _braking_distance(state, lead)):
        return True
    _, *rear = halves(state, lead)
    if rear and cut_ahead(state, rear[0].hex, lead.hex) and not escape_edges(state, lead, lead.hex):
        return False
    return _has_room(state, lead, lead.hex, lead.behind, hexes)


def _braking_distance(state: State, lead: Unit) -> int:
    """Return the fewest hexes that the train must still run (9.02). It slows at the end of its own turn."""
    later = stopping_distance(lead.speed - NOTCH)
    if state.to_move != lead.side or state.phase == "second movement":
        return lead.speed + later
    return later + (max(lead.speed - hexes_run(state, lead), 0) if state.phase == "movement" else 0)


def _has_room(state: State, lead: Unit, here: Hex, behind: Hex | None, hexes: int) -> bool:
    """Return whether the train can run this many hexes on from `here`, or escape on the way."""
    if not hexes or escape_edges(state, lead, here):
        return True
    onward = (hex for hex in rails_from(state.board, here, behind) if not cut_ahead(state, here, hex))
    return any(_has_room(state, lead, hex, here, hexes - 1) for hex in onward)
