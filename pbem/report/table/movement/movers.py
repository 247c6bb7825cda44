"""Asking the rules what the reader's units can do in the draft's movement phase."""

from collections.abc import Iterator
from functools import cache
from itertools import tee

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.entry_exit import entry_hexes
from pbem.game.state import State
from pbem.game.trains import train_id
from pbem.game.units import Unit
from pbem.report.legality import checked_on, tried
from pbem.report.table.draft import Draft
from pbem.report.table.wording import why_refused
from pbem.rules.advice.reaching import payable_routes
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.ramming import check_way_through
from pbem.rules.movement.routes import Route, affordable, allowance
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import mobile_unit


def has_moved(unit: Unit) -> bool:
    return bool(unit.activity.trail or unit.activity.entered)


class Movers:
    """The position in which the reader moves, and the routes found in it so far."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.side = draft, draft.side
        self.state = draft.state if draft.live else _with_every_step(draft)
        self.second = draft.phase == "second movement"
        self.open = draft.playing and draft.phase not in ("setup", "fire") and not self.state.result
        self.play = Play(self.state, self.side, None)  # to ask the rules with, never to change
        self._routes: dict[tuple[object, ...], Iterator[Route]] = {}

    def own(self, *ids: str) -> list[Unit]:
        """Return the reader's units that a pick names, without those that are gone."""
        units = (self.state.units.get(id) for id in dict.fromkeys(ids))
        return [unit for unit in units if unit and unit.side == self.side and not unit.fate]

    def is_train(self, unit: Unit) -> bool:
        return self.state.type_of(unit).kind == "train"

    def hindrance(self, unit: Unit) -> str:
        """Return why the unit may not move at all in this phase, or "" if it may."""
        try:
            mobile_unit(self.play, unit.id)
        except Illegal as fault:
            return why_refused(fault.message)
        return ""

    def points(self, unit: Unit) -> int:
        return allowance(self.state, unit, self.second)

    def goes_on(self, unit: Unit, route: Route | None = None) -> bool:
        """Return whether the unit could pay for the cheapest of steps, now or at the end of this route."""
        route = route or Route(0, (), not unit.activity.off_road)
        further = Route(route.cost + 1, (*route.path, ""), route.bonus and not self.state.board.plain)
        return not route.halts and affordable(self.points(unit), unit, further)

    def is_free(self, unit: Unit) -> bool:
        """Return whether the unit, which is not a train, may move and has not spent all its movement."""
        return self.open and not self.is_train(unit) and self.goes_on(unit) and not self.hindrance(unit)

    def routes(
        self, unit: Unit, goal: Hex | None = None, shun: frozenset[Hex] = frozenset()
    ) -> Iterator[Route]:
        """Yield the routes that the unit can pay for, cheapest first: all of them, or those into `goal`.

        Like units in one place share a search, which goes only as far as someone has asked.
        """
        done = unit.activity
        apart = unit.id if self.state.markers else ""  # an option's marker may single a unit out
        place = (unit.hex, unit.gate, unit.under)
        key = (unit.type, self.points(unit), place, done.spent, done.off_road, apart, goal, shun)
        self._routes[key], found = tee(self._routes.get(key) or self._search(unit, goal, shun))
        return found

    def _most_steps(self, unit: Unit) -> int:
        return self.points(unit) - unit.activity.spent + (not self.state.board.plain)

    def _search(self, unit: Unit, goal: Hex | None, shun: frozenset[Hex]) -> Iterator[Route]:
        board, points, start = self.state.board, self.points(unit), unit.hex
        left = self._most_steps(unit)

        @cache
        def passes(hex: Hex) -> bool:
            enemies = self.state.enemies_at(hex, unit.side)
            if any(is_unknown(self.play, enemy) for enemy in enemies):
                return False
            try:
                check_way_through(self.play, unit, OrderedStep(hex, "through"), enemies)
            except Illegal:
                return False
            return True

        @cache
        def on_the_way(hex: Hex) -> bool:
            behind = board.distance(start, hex) if start else 1
            return hex not in shun and behind + board.distance(hex, goal or hex) <= left

        if goal and not start and not any(map(on_the_way, entry_hexes(self.state, unit))):
            return
        for route in payable_routes(self.state, unit, points, goal, passes, on_the_way if goal else None):
            if route.path[-1] != start and goal in (None, route.path[-1]):
                yield route

    def approach(self, unit: Unit, hex: Hex, shun: frozenset[Hex] = frozenset()) -> Route | None:
        """Return the unit's safest route into a hex, whatever is there. In its own hex it stays."""
        if unit.hex == hex:
            return Route(1, (hex,))
        if unit.hex and self.state.board.distance(unit.hex, hex) > self._most_steps(unit):
            return None
        found = None
        for route in self.routes(unit, hex, shun):
            if not (route.risky or route.halts):
                return route
            found = found or route
        return found

    def fit(self, units: list[Unit], hex: Hex) -> bool:
        """Return whether these units, with their riders, can all stop in the hex."""
        state = self.state.copy() if units[1:] else self.state
        for unit in units[1:]:
            apply(state, ev.Moved(unit.id, unit.hex, hex, 0))
        return has_room(state, units[0], hex)

    def line(self, unit: Unit, path: tuple[Hex, ...], *last: str) -> str:
        """Return the order that takes the unit along the path, past any enemy on it, and then does `last`."""
        steps = (f"through {hex}" if self.state.enemies_at(hex, self.side) else hex for hex in path)
        return self.order("move", train_id(unit), *steps, *last)

    def order(self, *words: str) -> str:
        return " ".join(("second",) * self.second + words)

    def trial(self, *lines: str) -> Play:
        """Check these lines from where the draft leaves off. The result has any problems."""
        return checked_on(Play(self.state, self.side, None), *lines)


def movers_of(draft: Draft) -> Movers:
    return draft.once(Movers)


def _with_every_step(draft: Draft) -> State:
    """Return the draft's position, with the movement and rams spent that a check leaves to the dice.

    A check takes back, or never takes, a step that an earlier die may prevent. Here each line is checked
    with no doubt left from the lines above it.
    """
    force = list(draft.state.force(draft.side))
    if not any(draft.rehearsal.in_doubt(unit.id, "place", "health") for unit in force):
        return draft.state
    walked, state = draft.view.copy(), draft.state.copy()
    for line in draft.lines:
        play = tried(walked, draft.side, line)
        for event in play.events if play else ():
            apply(walked, event)
    for unit in force if walked.phase == state.phase else ():
        done = walked.units.get(unit.id, unit).activity
        if done.spent > unit.activity.spent or (done.halted and not unit.activity.halted):
            state.put(replace(unit, activity=done))
    return state
