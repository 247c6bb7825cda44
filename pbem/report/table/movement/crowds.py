"""Moving many units at one tap: toward a hex, or back to where they began the turn."""

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.units import Unit
from pbem.orders.model import Step
from pbem.report.document.phrases import units_of
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.rules.movement.toward import route_toward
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
    play, board, lines = movers.play.trial(), movers.state.board, []
    for unit in sorted(
        units, key=lambda unit: board.distance(unit.hex, hex) if unit.hex else len(board.spots)
    ):
        if path := route_toward(play, unit, Step("toward", hex)).path:
            lines.append(movers.line(unit, path))
            apply(play.state, ev.Moved(unit.id, unit.hex, path[-1], 0))
    return lines


def _can_go_back(movers: Movers, unit: Unit) -> bool:
    """Return whether the unit has a second move that takes it nearer to where it began the turn."""
    home, distance = movers.state.began.get(unit.id), movers.state.board.distance
    if not (movers.second and home and unit.hex and movers.is_free(unit)) or unit.activity.spent:
        return False
    away = distance(unit.hex, home)
    ends = (route.path[-1] for route in movers.routes(unit) if not route.risky) if away else ()
    return any(
        distance(end, home) < away and not movers.state.enemies_at(end, unit.side) and movers.fit([unit], end)
        for end in ends
    )


def back_button(movers: Movers, units: list[Unit], label: str) -> list[Choice]:
    """Return the button that sends those of these units that have advanced back again."""
    lines = tuple(f"second move {unit.id} back" for unit in units if _can_go_back(movers, unit))
    return [Choice(label, add=lines)] if lines else []
