"""Simple plans that a person might try against the computer. Each fires as the plain player does."""

import random
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple, TypeAlias

from pbem.board.hexes import Edge, Hex
from pbem.bot.distances import costs_to_goals, distances, walk
from pbem.bot.ending import should_resign
from pbem.bot.fire import FirePlan
from pbem.bot.goals import Goals
from pbem.bot.movement import can_move
from pbem.bot.plain import CheckedSheet, checked_sheet
from pbem.bot.setup import PlainChoices
from pbem.bot.train import train_orders
from pbem.game.apply import apply
from pbem.game.entry_exit import escape_edges
from pbem.game.events import Escaped, PhaseBegan
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.routes import allowance, reach
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.train import trains_of
from pbem.rules.setup.sample_setup import draft_setup
from pbem.rules.turn.arrivals import sides_to_uncover

_LANE = 4  # the columns beside an edge that a dash keeps to


class Course(NamedTuple):
    """The hexes that a plan sends its units to, the hexes that they keep to, and any edge to leave by."""

    goals: list[Hex]
    walls: Container[Hex] = ()
    edge: Edge | None = None


_Steering: TypeAlias = Callable[[Goals], Course | None]


class Plan(NamedTuple):
    """A player that steers every unit one way. It buys only `buys`, if that is given and on sale."""

    steer: _Steering
    buys: str = ""

    def compose(self, view: State, side: str, rng: random.Random, game: str) -> CheckedSheet:
        if view.phase == "setup":
            choices = _Choices(view, side, rng, self.buys, digs_in=self.steer is stay)
            return checked_sheet(view, side, draft_setup(view, side, choices))
        plan = view.copy()
        goals, orders = Goals(plan, side), []
        if plan.phase == "movement":
            orders += _moves(goals, self.steer(goals), second=False)
            orders += [order for train in trains_of(plan, side) for order in train_orders(plan, train)]
        if not (orders and sides_to_uncover(plan, side)):
            orders += FirePlan(plan, goals, set(), set()).orders()
            apply(plan, PhaseBegan("second movement"))
            orders += _moves(goals, self.steer(goals), second=True)
        return checked_sheet(view, side, [f"resign {game}"] if should_resign(view, side, orders) else orders)


def dash(edge: Edge) -> _Steering:
    """Everything runs north along the east or the west edge, and off the map."""

    def steer(goals: Goals) -> Course:
        board = goals.view.board
        inland = {hex for hex, far in distances(board, board.along(edge)).items() if far >= _LANE}
        return Course([hex for hex in board.along("north") if hex not in inland], inland, "north")

    return steer


def rush(goals: Goals) -> Course:
    """Everything makes straight for the enemy's command post or train, or failing that for the enemy."""
    view, foes = goals.view, goals.foes()
    posts = [foe for foe in foes if goals.is_quarry(foe) or view.type_of(foe).kind in ("cp", "building")]
    return Course([foe.hex for foe in posts or foes if foe.hex])


def stay(goals: Goals) -> None:
    """Everything waits where it was set up: in towns if there are any, and otherwise round the post."""


def _moves(goals: Goals, course: Course | None, second: bool) -> list[str]:
    plan, orders = goals.view, []
    for unit in [unit for unit in plan.force(goals.side) if can_move(plan, unit, second)]:
        if (
            course
            and course.goals
            and (unit.hex or not second)
            and (words := _move(plan, unit, course, second))
        ):
            orders.append(" ".join(("second move" if second else "move", unit.id, *words)))
    return orders


def _move(plan: State, unit: Unit, course: Course, second: bool) -> tuple[str, ...]:
    routes = reach(plan, unit, second)
    for hex, route in routes.items():
        spare = route.cost < allowance(plan, unit, second) and not route.halts
        if course.edge and spare and course.edge in escape_edges(plan, unit, hex):
            apply(plan, Escaped(unit.id, hex, course.edge))
            return (*route.path, "off", course.edge)
    to_go = costs_to_goals(plan, unit, dict.fromkeys(course.goals, 0), course.walls).cost
    ends = [hex for hex in routes if hex in to_go and (hex == unit.hex or has_room(plan, unit, hex))]
    if not ends:
        return ()
    path = routes[min(ends, key=lambda hex: to_go[hex] + len(plan.at(hex)) / 4)].path
    walk(plan, unit.id, path)
    return path


class _Choices(PlainChoices):
    def __init__(self, view: State, side: str, rng: random.Random, buys: str, digs_in: bool) -> None:
        super().__init__(view, side, rng)
        self.buys, self.digs_in = buys, digs_in

    def pick(self, codes: list[str]) -> str:
        return self.buys if self.buys in codes else super().pick(codes)

    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterable[Hex]:
        ranked = super().rank(what, hexes, plan)
        if not self.digs_in or self._is_ward(what):
            return ranked
        to_posts = distances(plan.board, (u.hex for u in plan.force(self.side) if self._is_ward(u.type)))
        return sorted(
            ranked, key=lambda h: (plan.terrain_at(h) != "town", len(plan.at(h)), to_posts.get(h, 0))
        )


PLANS = {
    "dash up the west edge": Plan(dash("west")),
    "dash up the east edge": Plan(dash("east")),
    "all rush the post": Plan(rush),
    "GEVs rush the post": Plan(rush, "GEV"),
    "all wait": Plan(stay),
    "howitzers wait": Plan(stay, "HWZ"),
}
