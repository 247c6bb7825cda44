"""The board as a draft leaves it: the counters, and the lines of what is not yet sent."""

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.maps.captions import stacks
from pbem.report.pages.board_drawing import Faces
from pbem.report.table.answers import Path, ShownCounter
from pbem.report.table.draft import Draft

_FRONT = 4  # hexes


def counters_of(state: State, faces: Faces, spent: frozenset[str] = frozenset()) -> list[ShownCounter]:
    return [
        ShownCounter(unit.id, hex, faces.of(state, unit), unit.id in spent)
        for hex, stack in stacks(state).items()
        for unit in stack
    ]


def front_of(view: State, side: str) -> list[Hex]:
    """Return the hexes to show first: the units around the place where the side is nearest to an enemy."""
    own, others = (
        {unit.hex for unit in units if unit.hex} for units in (view.force(side), view.enemies(side))
    )
    distance = view.board.distance
    if not (own and others):
        return []
    here = min(sorted(own), key=lambda hex: min(distance(hex, other) for other in others))
    return sorted(hex for hex in own | others if distance(here, hex) <= _FRONT)


def paths_of(draft: Draft) -> list[Path]:
    """Return the way that each unit has gone in its latest move, and the shots and missiles that it plans."""
    trails: dict[tuple[str, bool], list[Hex]] = {}
    planned, second = [], draft.view.phase == "second movement"
    places = {unit.id: unit.hex for unit in draft.view.units.values()}
    for event in draft.checked.events:
        if isinstance(event, ev.PhaseBegan):
            second = event.phase == "second movement"
        elif isinstance(event, ev.Moved):
            trails.setdefault((event.unit, second), [event.origin] if event.origin else []).append(event.hex)
            places[event.unit] = event.hex
        elif isinstance(event, ev.Attacked) and event.hex:
            origins = {hex for shot in event.shots if (hex := places.get(shot.unit))}
            planned += [Path((origin, event.hex), "shot") for origin in sorted(origins)]
        elif isinstance(event, ev.Flew):
            planned.append(Path(tuple(event.path), "missile"))
    shown = (item for item in trails.items() if item[0][1] or draft.phase != "second movement")
    moves = (Path(tuple(hexes), "second" if late else "move") for (_, late), hexes in shown)
    return list(dict.fromkeys((*moves, *planned)))
