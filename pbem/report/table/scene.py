"""The board as a draft leaves it: the counters, and the lines of what is not yet sent."""

from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.maps.captions import stacks
from pbem.report.pages.board_drawing import Faces
from pbem.report.table.answers import Path, ShownCounter
from pbem.report.table.draft import Draft

_FRONT = 4  # hexes
_IN_SIGHT = 9  # the furthest enemy that fits a phone's screen with them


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
    reach = min(max(_FRONT, min(distance(here, other) for other in others)), _IN_SIGHT)
    return sorted(hex for hex in own | others if distance(here, hex) <= (_FRONT if hex in own else reach))


def move_paths(events: Iterable[ev.Event], second: bool = False) -> list[Path]:
    """Return the way that each unit goes in each phase of these events, which may begin in the `second`."""
    trails: dict[tuple[str, bool], list[Hex]] = {}
    for event in events:
        if isinstance(event, ev.PhaseBegan):
            second = event.phase == "second movement"
        elif isinstance(event, ev.Moved) and event.origin != event.hex:
            trails.setdefault((event.unit, second), [event.origin] if event.origin else []).append(event.hex)
    return [Path(tuple(hexes), "second" if late else "move") for (_, late), hexes in trails.items()]


def paths_of(draft: Draft) -> list[Path]:
    """Return the way that each unit has gone in its latest move, and the shots and missiles that it plans."""
    planned, places = [], {unit.id: unit.hex for unit in draft.view.units.values()}
    for event in draft.checked.events:
        if isinstance(event, ev.Moved):
            places[event.unit] = event.hex
        elif isinstance(event, ev.Attacked) and event.hex:
            origins = {hex for shot in event.shots if (hex := places.get(shot.unit))}
            planned += [Path((origin, event.hex), "shot") for origin in sorted(origins)]
        elif isinstance(event, ev.Flew):
            planned.append(Path(tuple(event.path), "missile"))
    moves = move_paths(draft.checked.events, draft.view.phase == "second movement")
    shown = (path for path in moves if path.kind == "second" or draft.phase != "second movement")
    return list(dict.fromkeys((*shown, *planned)))
