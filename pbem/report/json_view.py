"""A view as the JSON object that `try`, `check`, `submit` and `report` print."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from pbem.game.events import Event, Skipped
from pbem.game.figures import movement_points
from pbem.game.map_corrections import corrected_terrain, map_corrections
from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.game.trains import REAR, all_halves, speed_name
from pbem.game.units import Unit
from pbem.report.briefing import Briefing
from pbem.rules.engine.ruling import Check

_OGRE_WEAPONS = ("main", "secondary", "ap", "missile", "rack", "internal")


def summary(
    view: State, check: Check | None = None, dice_used: int = 0, events: Iterable[Event] = ()
) -> dict[str, Any]:
    """Return the view, and the outcome of a check, as plain JSON values.

    `events` must be only those that the reader may see.
    """
    check = check or Check(problems=())
    return {
        "accepted": check.accepted,
        "problems": [asdict(problem) for problem in check.problems],
        "dice_used": dice_used,
        "turn": view.turn,
        "phase": view.phase,
        "to_move": view.to_move,
        "result": asdict(view.result) if view.result else None,
        "points": dict(view.points),
        "terrain": {**corrected_terrain(view), **view.terrain},
        **({"map_corrections": corrected} if (corrected := map_corrections(view)) else {}),
        "markers": _markers(view),
        "units": {unit.id: _unit(view, unit) for unit in view.units.values() if not unit.id.endswith(REAR)},
        "attacks": [asdict(forecast) for forecast in check.forecasts],
        "notes": [*(f"Line {line}: {text}" for line, text in check.came_to), *check.notes],
        "skipped": [asdict(event) for event in events if isinstance(event, Skipped)],
    }


def report_facts(briefing: Briefing) -> dict[str, Any]:
    """Return a report as plain JSON values."""
    events = [event for chapter in briefing.chapters for event in chapter.events]
    dice_used = sum(chapter.dice for chapter in briefing.chapters)
    halt = {"halt": briefing.halt} if briefing.halt else {}
    past = {} if briefing.past_turn is None else {"past_turn": briefing.past_turn}
    return summary(briefing.view, dice_used=dice_used, events=events) | dice_facts(briefing) | halt | past


def dice_facts(briefing: Briefing) -> dict[str, Any]:
    """Return the JSON fields that say where the dice come from and whether the host plays."""
    return {"dice_source": briefing.dice_source, "host_plays": briefing.host_plays}


def _markers(view: State) -> dict[str, dict[str, list[str]]]:
    """Return each marker's name and details, grouped by the hex or unit that it is on."""
    found: dict[str, dict[str, list[str]]] = {}
    for marker in shown_markers(view):
        found.setdefault(marker.unit or marker.hex, {})[marker.name] = list(marker.details)
    return found


def _unit(view: State, unit: Unit) -> dict[str, Any]:
    kind = view.type_of(unit)
    if kind.kind == "train":
        return _train(view, unit)
    figures: dict[str, Any] = {"side": unit.side, "type": unit.type, "hex": unit.hex, "status": unit.status}
    if kind.treads:
        figures |= {"move": movement_points(view, unit), "treads": unit.treads}
    if kind.kind == "ogre":
        figures |= dict.fromkeys(_OGRE_WEAPONS, 0)
    elif kind.kind == "infantry":
        figures["squads"] = unit.squads
    elif kind.kind == "building":
        figures["sp"] = unit.sp if not unit.fate else 0
    if unit.defense is not None:
        figures["defense"] = unit.defense
    flags = {
        "riding": unit.riding,
        "camouflaged": unit.hidden,
        "under": unit.under,
        "captured": unit.captured,
    }
    flags |= {"alias": unit.alias, "stuck": unit.stuck}
    return figures | unit.weapons | {name: value for name, value in flags.items() if value}


def _train(view: State, front: Unit) -> dict[str, Any]:
    """Return one JSON object for both halves of a train.

    The train is in its leading half's hex, and survives while either half does.
    """
    both = all_halves(view, front)
    lead = min(both, key=lambda half: (None, "escaped", "destroyed").index(half.fate))
    return {
        "side": lead.side,
        "type": lead.type,
        "hex": lead.hex,
        "status": lead.status,
        "rear": both[-1].hex if both[-1] is not lead else None,
        "speed": speed_name(lead.speed),
        "halves": [half.status for half in both],
        **lead.weapons,
    }
