"""All that a pad for a turn knows of what each of the reader's units can do."""

from typing import Any

from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.blocks import sanitized
from pbem.report.document.vocabulary import own_words
from pbem.report.pad.enemy_hexes import EnemyHexTables
from pbem.report.pad.fire_tables import FireTables, launchers
from pbem.report.pad.move_tables import MoveTables, Place
from pbem.report.pad.order_buttons import order_buttons, unordered_run
from pbem.report.table.scene import front_of
from pbem.report.table.wording import in_plain_words
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.turn.arrivals import sides_to_uncover


def turn_tables(view: State, side: str, shown: list[dict[str, Any]]) -> dict[str, Any]:
    """Add what it can do to each of the side's units in `shown`, and return the tables that they share."""
    moves, meetings, fire = MoveTables(view), EnemyHexTables(view, side), FireTables(view, side)
    play, say = Play(view, side, None), own_words(view)
    own = [(counter, view.units[counter["id"]]) for counter in shown if counter["own"]]
    places: dict[str, set[Place]] = {}
    for counter, unit in own:
        places[unit.id] = {(unit.hex, unit.under)} if unit.hex else set()
        if still := _why_still(play, unit):
            counter["still"] = say(sanitized(still))
        else:
            counter["walk"], places[unit.id] = moves.of(unit)
            counter["contacts"] = meetings.add(unit, {hex for hex, _ in places[unit.id]})
    # Infantry fires from wherever a carrier takes it.
    carried = {place for _, unit in own if view.type_of(unit).carries for place in places[unit.id]}
    for counter, unit in own:
        kind, anywhere = view.type_of(unit), places[unit.id] | (carried if unit.squads else set())
        arms = fire.arms(unit, anywhere)
        abilities = {
            "errands": order_buttons(view, unit),
            "drift": unordered_run(view, unit),
            "arms": arms,
            "silent": fire.silent(unit, anywhere) if arms else None,
            "under": unit.under,
            "afoot": bool(unit.squads),
            "shelters": kind.inside,
            "hauls": kind.kind == "train",
            "shares": kind.kind == "ogre" or view.scenario.uses_overruns,
            "moved": "walk" in counter and bool(unit.activity.trail or unit.activity.entered),
            "risky": bool(unit.activity.hazard),
        }
        counter |= {name: value for name, value in abilities.items() if value}
    return {
        "walks": moves.data(),
        "contacts": meetings.by_kind,
        "gunnery": fire.data(meetings.driven_over),
        "missiles": launchers(view, side),
        "spills": view.scenario.rules == "gev",
        "uncovers": bool(sides_to_uncover(view, side)),
        "front": front_of(view, side),
        "tread": say("tread"),
    }


def _why_still(play: Play, unit: Unit) -> str:
    if play.state.type_of(unit).kind == "train":
        return "With no order, the train goes its shorter distance."
    try:
        mobile_unit(play, unit.id)
    except Illegal as fault:
        return "It moves with its carrier." if unit.riding else in_plain_words(fault.message)
    return ""
