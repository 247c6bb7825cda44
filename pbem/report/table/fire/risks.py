"""What a player is asked about before a shot: units that it may cost, and a game that it may lose."""

from collections.abc import Iterable

from pbem.game.events import Abandoned, Attacked, Derailed, Destroyed, Event, StructureLost, Withdrew
from pbem.game.state import State
from pbem.orders.sheet import read_sheet
from pbem.report.checks.advice import defeat_warning, named
from pbem.report.table.fire.battery import Battery
from pbem.rules.adjudicate import findings
from pbem.rules.advice.defeat import defeat
from pbem.rules.engine.play import Play


def friends_hit(battery: Battery, trial: Play, firers: set[str]) -> set[str]:
    """Return the side's and its allies' units that the lines checked in `trial` could harm."""
    state = battery.state
    harmed = {event.target for event in trial.events if isinstance(event, Attacked)}
    harmed |= {event.unit for event in trial.events if isinstance(event, Destroyed | StructureLost)}
    friends = {id for id, unit in state.units.items() if state.scenario.allied(unit.side, battery.side)}
    # A firer is in doubt when it may spend a missile, which is no harm.
    doubted = {id for id in friends - firers if trial.in_doubt(id, "health")}
    return (harmed & friends) | {id for id in doubted if not battery.play.in_doubt(id, "health")}


def losses(view: State, events: Iterable[Event]) -> dict[str, str]:
    """Return, by unit, a sentence on what the end of a movement phase does to it in these events."""
    found = {}
    for event in events:
        if isinstance(event, Abandoned):
            squads = (
                event.unit not in view.units or view.units[event.unit].squads
            )  # a new counter is infantry
            found[event.unit] = (
                f"{event.hex} is too full, so {event.unit} {'loses a squad' if squads else 'is lost'}."
            )
        elif isinstance(event, Withdrew):
            found[event.unit] = f"{event.unit} cannot stay in {event.origin}, and steps back."
        elif isinstance(event, Derailed):
            found[event.unit] = f"{event.unit} is wrecked in {event.hex}."
    return found


def warnings_for(battery: Battery, trial: Play, lines: tuple[str, ...], friends: set[str]) -> tuple[str, ...]:
    """Return the warnings for lines that `trial` has accepted, and that could harm these friends."""
    warnings = [*losses(battery.play.start, battery.play.events).values()]
    warnings += [f"This may also hit your own {named(friends)}."] * bool(friends)
    sheet = read_sheet("\n".join((*lines, "pause")))
    if lost := defeat(battery.state, battery.side, sheet, findings(trial)):
        warnings.append(defeat_warning(lost).text)
    return tuple(warnings)
