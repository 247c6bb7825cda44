"""Cheapest paths over any graph of positions."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from math import inf
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def spread(
    start: Node, steps: Callable[[Node], Iterable[tuple[Node, int]]], most: int | None = None
) -> Iterator[tuple[int, tuple[Node, ...]]]:
    """Yield the cost and path (start included) to every reachable node, cheapest first.

    Of equal paths the one found first wins, so the order of `steps` settles ties. With `most`, no
    dearer path is tried, and every step must cost something.
    """
    order = count()
    frontier: list[tuple[int, int, tuple[Node, ...]]] = [(0, next(order), (start,))]
    best, dearest = {start: 0}, inf if most is None else most
    while frontier:
        cost, _, path = heapq.heappop(frontier)
        if cost > best[path[-1]]:
            continue
        yield cost, path
        for node, price in steps(path[-1]) if cost < dearest else ():
            if (total := cost + price) <= dearest and total < best.get(node, inf):
                best[node] = total
                heapq.heappush(frontier, (total, next(order), (*path, node)))
