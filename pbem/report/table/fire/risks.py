"""What a player is asked about before a shot: units that it may cost, and a game that it may lose."""

from pbem.game.events import Attacked, Destroyed, StructureLost
from pbem.report.checks.advice import named
from pbem.report.table.fire.battery import Battery
from pbem.report.table.stakes import defeat_by_lines, losses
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


def warnings_for(battery: Battery, trial: Play, lines: tuple[str, ...], friends: set[str]) -> tuple[str, ...]:
    """Return the warnings for lines that `trial` has accepted, and that could harm these friends."""
    warnings = [*losses(battery.play.start, battery.play.events).values()]
    warnings += [f"This may also hit your own {named(friends)}."] * bool(friends)
    return (*warnings, *defeat_by_lines(battery.state, lines, trial))
