"""Adding the orders that a side must give: a bare `pass` is refused if a train or a set-up needs orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes
from pbem.game.scenario.forces import Setup
from pbem.game.state import State
from pbem.game.trains import train_id
from pbem.game.units import Unit
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check
from pbem.rules.engine.ruling import Check
from pbem.rules.movement.train import ahead, trains_of
from pbem.rules.setup.placement import zone_hexes


def with_required_orders(view: State, side: str, lines: list[str]) -> list[str]:
    """Return the lines, plus any set-up orders or train moves that make the sheet more nearly legal."""

    def checked(lines: list[str]) -> Check:
        return check(view, side, read_sheet("\n".join(lines or ["pass"])))

    def faults(lines: list[str]) -> tuple[int, int]:
        found = checked(lines)
        return len(found.problems), len(found.notes)  # a path that wrecks the train has a note

    def ends_well(lines: list[str]) -> bool:
        return all(problem.line != len(lines) for problem in checked(lines).problems)

    for choices in _placings(view, side) if view.phase == "setup" else _runs(view, side):
        if checked(lines).accepted:
            break
        tries = ([*lines, line] for line in choices)
        if view.phase == "setup":
            lines = next(filter(ends_well, tries), lines)
        else:
            lines = min([lines, *tries], key=faults)
    return lines or ["pass"]


def _placings(view: State, side: str) -> Iterator[list[str]]:
    """Yield the possible orders for each thing that a set-up must settle."""
    own = view.scenario.side(side)
    for given in (own.setup or Setup()).given:
        zones = [view.scenario.zone(name) for name in given.zones] or [zone_hexes(view, side)]
        for _ in range(given.count):
            yield [f"place {given.type} at {hex}" for zone in zones for hex in sorted(zone)]
    yield from ([f"schedule {unit.id} turn {unit.latest}"] for unit in own.units if unit.latest)


def _runs(view: State, side: str) -> Iterator[list[str]]:
    """Yield the possible move orders for each of the side's trains."""
    for train in trains_of(view, side) if view.phase == "movement" else ():
        move = f"move {train_id(train)}"
        if train.hex is None:
            entries = sorted(hex for hex in entry_hexes(view, train) if hex in view.board.rail_hexes)
            entered = (replace(train, hex=hex) for hex in entries)
            paths = [path for each in entered for path in _paths(view, each, (each.hex or "",))]
        else:
            paths = list(_paths(view, train, ()))
        moves = [" ".join([move, *path]) for path in paths]
        yield [line for line in moves if line != move] + [f"{line} off lost" for line in moves]


def _paths(view: State, train: Unit, path: tuple[Hex, ...]) -> Iterator[tuple[Hex, ...]]:
    """Yield `path`, and each continuation of it along the track within the train's speed."""
    yield path
    for hex in ahead(view, train) if len(path) < train.speed else ():
        yield from _paths(view, replace(train, hex=hex, behind=train.hex), (*path, hex))
