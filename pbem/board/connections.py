"""Which hexes of a board connect, and the summary and warnings that help an owner to check a typed map."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from pbem.board.hexes import Hex
from pbem.board.map import Board, Hexside
from pbem.board.paths import spread
from pbem.text import counted, listed


def reached(board: Board, start: Hex, can_step: Callable[[Hex, Hex], bool]) -> set[Hex]:
    """Return the hexes that can be reached from `start` by steps that `can_step` allows."""

    def steps(here: Hex) -> Iterable[tuple[Hex, int]]:
        return ((there, 1) for there in board.neighbours(here) if can_step(here, there))

    return {path[-1] for _, path in spread(start, steps)}


def linked_to(board: Board, start: Hex, links: frozenset[Hexside]) -> set[Hex]:
    """The hexes that these roads or rails lead to from `start`, cut or not."""
    return reached(board, start, lambda a, b: frozenset((a, b)) in links)


def land_around(board: Board, start: Hex) -> set[Hex]:
    """The hexes that can be reached from `start` without entering water, even by a bridge."""
    return reached(board, start, lambda _, there: board.terrain[there] != "water")


def feature_counts(board: Board) -> str:
    """Return counts of the board's hexes, hexsides and bridges, to compare with the printed board."""
    terrain = Counter(board.terrain.values())
    counts = [f"{number} {kind}" for kind, number in sorted(terrain.items()) if kind != "clear"]
    features = {
        "ridge hexside": len(board.ridges),
        "stream hexside": len(board.streams),
        "stream bridge": len(board.stream_bridges()),
        "river bridge": len(board.river_bridges()),
    }
    others = listed(counted(number, noun) for noun, number in features.items() if number)
    hexes = f"{counted(len(board.spots), 'hex', 'hexes')}: {listed(counts) or 'all clear'}."
    return f"{hexes}\n{others}." if others else hexes


def likely_typos(board: Board) -> Iterator[str]:
    """Yield a warning for each bridge end or gap in a road or railroad that is allowed, but likely a typo."""
    for hex in board.river_bridges():
        ends = [there for there in board.neighbours(hex) if {hex, there} in board.roads | board.rails]
        if sum(board.terrain[there] != "water" for there in ends) < 2:
            yield f"The bridge at {hex} does not have land at both ends."
    for key, links in (("road", board.roads), ("railroad", board.rails)):
        ends = sorted(hex for hex, n in Counter(hex for link in links for hex in link).items() if n == 1)
        for hex in ends:
            near = [there for there in board.neighbours(hex) if there in ends and there > hex]
            for there in near:
                if {hex, there} not in links:
                    yield f"One {key} ends at {hex} and another at {there}, and they are not joined."
