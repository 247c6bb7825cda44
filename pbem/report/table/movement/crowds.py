"""Moving many units at one tap: toward a hex, or back to where they began the turn."""

from collections.abc import Callable
from functools import cache, partial

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.rules.advice.reaching import payable_routes
from pbem.rules.movement.routes import Route
from pbem.rules.movement.stacking import has_room
from pbem.text import counted

_CROWD = 3  # fewer units are as quickly moved one by one


def _unmoved(movers: Movers) -> list[Unit]:
    force = (unit for unit in units_of(movers.state, movers.side) if not (unit.fate or unit.activity.spent))
    return [unit for unit in force if movers.is_free(unit)]


def toward_button(movers: Movers, hex: Hex) -> list[Choice]:
    ids = [unit.id for unit in _unmoved(movers) if unit.hex != hex]
    return [Choice("Move all toward here", pick=("toward", hex, *ids))] if len(ids) >= _CROWD else []


def toward(draft: Draft, pick: Pick) -> Offer:
    """Answer ("toward", HEX, ID...): show where these units would go, with a switch for each type."""
    movers, hex, ids = movers_of(draft), draft.hex(pick[1]), set(pick[2:])
    if not (unmoved := _unmoved(movers)):
        return Offer()
    lines = _lines_toward(movers, [unit for unit in unmoved if unit.id in ids], hex)
    venture = Venture(movers, *lines) if lines else None
    chips = []
    for type in dict.fromkeys(unit.type for unit in unmoved):
        alike = [unit for unit in unmoved if unit.type == type]
        chosen = [unit.id for unit in alike if unit.id in ids]
        others = ids.difference(chosen) if chosen else ids.union(unit.id for unit in alike)
        detail, face = f"{len(chosen)} of {len(alike)}", draft.face(alike[0])
        chips.append(Choice(type, detail, face, ("toward", hex, *sorted(others)), on=bool(chosen)))
    blocks: list[Block] = [Choices(tuple(chips), layout="strip"), *(venture.notes() if venture else ())]
    return Offer(
        title=f"Move toward {hex}",
        subtitle="Each goes as near as it safely can." if lines else "None of these can get any nearer.",
        blocks=blocks,
        shades={hex: "chosen"},
        paths=venture.paths() if venture else [],
        main=venture.button(f"Move {counted(len(lines), 'unit')}") if venture else Choice("Move", off=True),
    )


def _lines_toward(movers: Movers, units: list[Unit], hex: Hex) -> list[str]:
    """Return the paths in full, since the judge would search for each `toward` again after every tap.

    The nearest go first, to make room for the others.
    """
    state, lines = movers.state.copy(), []
    distance = cache(partial(state.board.distance, hex))
    for unit in sorted(units, key=lambda unit: distance(unit.hex) if unit.hex else len(state.board.spots)):
        if path := _way_toward(movers, state, unit, hex, distance):
            lines.append(movers.line(unit, path))
            apply(state, ev.Moved(unit.id, unit.hex, path[-1], 0))
    return lines


def _way_toward(
    movers: Movers, state: State, unit: Unit, goal: Hex, distance: Callable[[Hex], int]
) -> tuple[Hex, ...]:
    """Return the safe path to the hex nearest the goal that has room in `state`, or () if none is nearer."""
    spots = state.board.spots
    now = distance(unit.hex) if unit.hex else len(spots)

    def badness(route: Route) -> tuple[int, int, int]:
        here, there = spots[route.path[-1]], spots[goal]
        return distance(route.path[-1]), route.cost, 3 * (here.x - there.x) ** 2 + (here.y - there.y) ** 2

    if unit.hex:  # a way that first leads further off is seldom better, and is most of the search
        found = payable_routes(state, unit, movers.points(unit), within=lambda hex: distance(hex) <= now)
    else:
        found = movers.routes(unit)
    nearer = (route for route in found if not route.risky and distance(route.path[-1]) < now)
    free = (route.path for route in sorted(nearer, key=badness))
    return next((way for way in free if _can_stop(state, unit, way[-1])), ())


def _can_stop(state: State, unit: Unit, hex: Hex) -> bool:
    return not state.enemies_at(hex, unit.side) and has_room(state, unit, hex)


def _can_go_back(movers: Movers, unit: Unit) -> bool:
    """Return whether the unit has a second move that takes it nearer to where it began the turn."""
    home, distance = movers.state.began.get(unit.id), movers.state.board.distance
    if not (movers.second and home and unit.hex and movers.is_free(unit)) or unit.activity.spent:
        return False
    away = distance(unit.hex, home)
    ends = (route.path[-1] for route in movers.routes(unit) if not route.risky) if away else ()
    return any(distance(end, home) < away and _can_stop(movers.state, unit, end) for end in ends)


def back_button(movers: Movers, units: list[Unit], label: str) -> list[Choice]:
    """Return the button that sends those of these units that have advanced back again."""
    lines = tuple(f"second move {unit.id} back" for unit in units if _can_go_back(movers, unit))
    return [Choice(label, add=lines)] if lines else []
