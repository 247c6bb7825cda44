"""What can still come between a live draft's moves and its first shot, and how to get that over with.

A paused sheet of moves plays the mines and the reaction fire. It leaves the movement phase open, though, so
the rolls for terrain, a train's run and the uncovering wait for a line of the fire phase.
"""

from collections.abc import Iterable

from pbem.game.scenario.option_catalogue import role_of
from pbem.game.scenario.tables import UNKNOWN
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import And, Condition, Is, Not
from pbem.report.legality import name_in_fire
from pbem.report.stop_line import stop_line
from pbem.report.table.answers import Choice, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.fire.battery import Battery
from pbem.rules.combat.firers import unfired
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.play import Play
from pbem.rules.movement.train import trains_of
from pbem.text import listed


def step_before(draft: Draft, battery: Battery, pick: Pick, exposed: Iterable[str] = ()) -> Choice | None:
    """Return what must be played before the odds of a shot are certain, with the reason as its detail.

    `exposed` names any units whose roll for terrain must come first too.
    """
    if not draft.live or battery.play.problems:
        return None
    hidden = _may_surprise(draft.view, draft.side)
    if draft.plays and (_in_doubt(draft.rehearsal) or (hidden and _moved(draft.view, draft.state))):
        why = "Your moves are played first, as something may happen on the way."
        return Choice("Play moves", why, pick=pick, sends="part", tone="go")
    wary = set(exposed)
    doubtful = [unit for unit in _in_doubt(battery.play) if unit.id in wary or not unit.activity.hazard]
    if doubtful or (hidden and _moved(draft.state, battery.state)):
        return end_of_moves(draft, battery, pick)
    return None


def end_of_moves(draft: Draft, battery: Battery, pick: Pick) -> Choice | None:
    """Return the choice that plays the movement phase to its end and stops, or None if no sheet can."""
    state = battery.state
    empty = next((hex for hex in sorted(state.board.spots) if not state.at(hex)), None)
    sure = (
        unit for unit in state.units.values() if not (unit.fate or battery.play.in_doubt(unit.id, "health"))
    )
    guns = ((unit, weapon) for unit in state.force(draft.side) for weapon in unfired(state, unit))
    witness, gun = next(sure, None), next(guns, None)
    if not (witness and gun and empty):
        return None
    line = stop_line(witness.id, f"{name_in_fire(state, gun[0])} 1 {gun[1]}", empty)
    if battery.tried(line).problems:
        return None
    why = "The movement phase ends first, as its dice may change things."
    return Choice("End moves", why, pick=pick, add=(line,), sends="part", tone="go")


def runs_first(draft: Draft, battery: Battery) -> str:
    """Say where a train with no order goes before the first shot, since the board does not show it (9.02)."""
    runs = (
        f"{unit.id} first runs on to {hex}."
        for unit in trains_of(draft.state, draft.side)
        if (hex := battery.state.units[unit.id].hex) and hex != unit.hex
    )
    return " ".join(runs)


def may_bog(battery: Battery, ids: Iterable[str]) -> list[str]:
    """Return those of these units that a roll for terrain may yet disable (4.02)."""
    units = (battery.state.units[id] for id in dict.fromkeys(ids))
    return [u.id for u in units if u.activity.hazard == "disabled" and battery.play.in_doubt(u.id, "health")]


def unless_bogged(ids: list[str]) -> tuple[Condition | None, str]:
    """Return the condition that calls an attack off if terrain disables any of these, and its words."""
    if not ids:
        return None, ""
    tests = tuple(Not(Is(id, "disabled")) for id in ids)
    who = "one" if ids[1:] else "it"
    words = f"First {listed(ids)} must roll for terrain. If {who} is disabled, no shot is spent."
    return And(tests) if tests[1:] else tests[0], words


def _in_doubt(play: Play) -> list[Unit]:
    units = (unit for unit in play.state.units.values() if not is_unknown(play, unit))
    return [unit for unit in units if play.in_doubt(unit.id, "place", "health", "fired")]


def _moved(before: State, after: State) -> bool:
    return any(unit.hex != before.units.get(id, unit).hex for id, unit in after.units.items())


def _may_surprise(view: State, side: str) -> bool:
    """Return whether the enemy may have mines or units that a check knows nothing of."""
    mines = "mines" in map(role_of, view.scenario.options)
    return view.scenario.has_secrets and (mines or any(unit.type == UNKNOWN for unit in view.enemies(side)))
