"""A scenario's own victory points: for escapes, objectives and damage to the land."""

from collections.abc import Iterator, Sequence

from pbem.board.map import hexside_name
from pbem.game import ground
from pbem.game.entry_exit import rails_open_to
from pbem.game.events import Awarded, Destroyed, Escaped, Event
from pbem.game.scenario.objectives import Award
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.play import Play
from pbem.rules.turn.criteria import mark_goals

_ON_THE_LAND = ("damaged town", "rubbled town", "river bridge", "stream bridge", "rail")


def tally(play: Play) -> None:
    """Give the awards that have been earned since the last call, and record any goal hexes reached."""
    state, (before, told) = play.state, play.tallied
    events = play.events[told:]
    if play.checking or not events:
        return
    for award in play.scenario.awards:
        if award.own_turn and award.side != play.side:
            continue
        if award.feat not in _ON_THE_LAND:
            _give(play, award, [unit.id for unit in _units_for(state, award, events)])
        elif before.terrain != state.terrain:
            was, now = _places(before, award), _places(state, award)
            if award.all:
                _give(play, award, [award.zone] * (was != now == _places(state, award, whole=True)))
            else:
                _give(play, award, sorted(now - was))
                _give(play, award, sorted(was - now), -1)  # a damaged town that is now rubble
    mark_goals(play, events)
    play.tallied = (state.copy() if before.terrain != state.terrain else before, len(play.events))


def final_awards(play: Play, left: Sequence[str]) -> None:
    """Give the awards that are judged at the end of the game. `left` lists the sides still in it."""
    state = play.state
    for award in play.scenario.awards:
        if (
            award.feat == "holding"
            and award.side in left
            and all(state.scenario.allied(award.side, s) for s in left)
        ):
            _give(play, award, [""])
        elif award.feat == "stranded":
            _give(
                play,
                award,
                [u.id for u in state.units.values() if _is_for(state, award, u) and _stranded(state, u)],
            )


def _give(play: Play, award: Award, subjects: list[str], sign: int = 1) -> None:
    for subject in subjects if award.worth(play.state.turn) else ():
        play.emit(Awarded(award.side, sign * award.worth(play.state.turn), award.feat, subject))


def _is_for(state: State, award: Award, unit: Unit) -> bool:
    """Return whether the unit is of the side and type that the award counts."""
    whose = (
        unit.side == award.of
        if award.of
        else state.scenario.allied(award.side, unit.side) == (award.feat == "escape")
    )
    return whose and award.type in ("", unit.type)


def _units_for(state: State, award: Award, events: list[Event]) -> Iterator[Unit]:
    """Yield the units whose escape or destruction in these events earns the award."""
    for event in events:
        escaped = isinstance(event, Escaped) and award.feat == "escape" and award.edge in (None, event.edge)
        lost = isinstance(event, Destroyed) and award.feat == "destroyed"
        if isinstance(event, (Escaped, Destroyed)) and (escaped or lost):
            unit = state.units[event.unit]
            if _is_for(state, award, unit):
                yield unit


def _stranded(state: State, unit: Unit) -> bool:
    """Return whether the unit is a train that was captured, or whose track is cut on both sides."""
    cut_off = unit.hex and not any(map(state.board.edges, rails_open_to(state, unit)))
    return state.type_of(unit).kind == "train" and bool(unit.captured or cut_off)


def _places(state: State, award: Award, whole: bool = False) -> set[str]:
    """Return the hexes or bridges that have the damage that the award is for.

    With `whole`, return all those that could have it.
    """
    board = state.board
    zone = state.scenario.zone(award.zone) if award.zone else board.spots
    if award.feat == "stream bridge":
        bridges = {
            hexside_name(link) for link in board.streams & (board.roads | board.rails) if link & set(zone)
        }
        return {bridge for bridge in bridges if whole or state.damage_at(bridge)}
    if award.feat == "rail":
        return {hex for hex in board.rail_hexes if hex in zone and (whole or ground.is_cut(state, hex))}
    if award.feat == "river bridge":
        spans = (hex for hex in board.road_hexes | board.rail_hexes if board.terrain[hex] == "water")
        return {hex for hex in spans if hex in zone and (whole or state.damage_at(hex))}
    done = ("damaged",) if award.feat == "damaged town" else ("rubble", "crater")
    return {hex for hex in zone if board.terrain[hex] == "town" and (whole or state.damage_at(hex) in done)}
