"""Scenario events at the start of a side's turn, such as reinforcements, and the removal of camouflage."""

from msgspec.structs import replace

from pbem.game.entry_exit import entry_in_words
from pbem.game.events import (
    AlertRolled,
    Placed,
    Recovered,
    ReinforcementRolled,
    Scheduled,
    Uncovered,
    Unsealed,
)
from pbem.game.scenario.forces import Alert, Reinforcements
from pbem.game.state import State
from pbem.game.units import id_order, new_unit
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.ids import make_way, next_id
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.train import trains_of

ALERTED_ON = 1


def start_of_turn(play: Play, name: str) -> None:
    """Announce the side's scheduled units that are due, and roll for its alerts and reinforcements."""
    state, side = play.state, play.scenario.side(name)
    for spec in side.units:
        if spec.latest and state.units[spec.id].due == state.turn:
            if play.scenario.has_secrets:
                play.emit(Unsealed(spec.id))
            play.emit(Scheduled(spec.id, state.turn))
    if side.alert and state.turn >= side.alert.turn:
        _roll_alerts(play, name, side.alert)
    if side.reinforcements and state.turn >= side.reinforcements.turn:
        table = side.reinforcements
        for _ in range(table.rolls[(state.turn - 1) % len(table.rolls)]):
            _reinforce(play, name, table)


def _roll_alerts(play: Play, side: str, alert: Alert) -> None:
    """Roll to alert sleeping units: first those that a standing order names, then the rest in order of id."""
    wanted = play.state.standing.get((side, "alert"), ())
    asleep = sorted(
        (unit for unit in play.state.force(side) if unit.asleep), key=lambda unit: id_order(unit.id)
    )
    asleep.sort(key=lambda unit: wanted.index(unit.id) if unit.id in wanted else len(wanted))
    for unit in asleep[: alert.rolls]:
        if roll := play.roll():
            reveal(play, [unit])
            play.emit(AlertRolled(unit.id, roll))
            if roll.total == ALERTED_ON:
                play.emit(Recovered(unit.id))


def _reinforce(play: Play, side: str, table: Reinforcements) -> None:
    if roll := play.roll(2):
        arrival, gate = table.units[roll.dice[0] - 1], table.gates[roll.dice[1] - 1]
        play.emit(ReinforcementRolled(side, roll, gate))
        for _ in range(arrival.count):
            make_way(play, id := next_id(play, arrival.type))
            unit = new_unit(play.scenario.tables.units[arrival.type], id, side, arrival.type, None)
            play.emit(Placed(replace(unit.with_figures(squads=arrival.squads), gate=gate)))


def check_trains_enter(play: Play) -> None:
    """In a check, refuse the sheet if a train that is due has not entered the map (9.02)."""
    for train in trains_of(play.state, play.side) if play.checking else ():
        late = train.hex is None and 0 < train.due <= play.state.turn
        if late and not play.in_doubt(train.id, "place"):
            where = entry_in_words(play.state, train)
            advice = f"Give it a speed, and a path that begins on the railroad {where}."
            play.fail(Illegal("9.02", f"{train.id} is due, and must enter this turn. {advice}"), None)


def sides_to_uncover(state: State, mover: str) -> list[str]:
    """Return the enemy sides whose camouflage comes off when this movement phase ends."""
    if state.turn != 1 or state.phase != "movement":
        return []
    sides = (side for side in state.scenario.sides if side.setup and side.setup.uncovered)
    return [
        side.name
        for side in sides
        if not state.scenario.allied(side.name, mover)
        if any(unit.hidden or state.type_of(unit).kind == "unknown" for unit in state.force(side.name))
    ]


def uncover(play: Play, sides: list[str]) -> None:
    """Turn all the units of these sides face up."""
    for side in sides:
        play.emit(Uncovered(side))
        reveal(play, list(play.state.force(side)))
