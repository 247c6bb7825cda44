"""Plans ordinary moves: each unit closes to the limit of its own range, and a GEV backs off after firing."""

import random
from collections import Counter
from collections.abc import Collection
from functools import cached_property

from pbem.board.hexes import Hex
from pbem.bot.destinations import UNREACHABLE, Destination, Navigator
from pbem.bot.distances import RISK, distances, hexes_within, walk
from pbem.bot.targets import guns_of
from pbem.game.apply import apply
from pbem.game.events import Escaped
from pbem.game.figures import movement_points
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.routes import Route, allowance, reach, risky_reach
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.terrain import step_terrain
from pbem.rules.movement.train import trains_of

_WARY_TURNS = 15  # from this turn on, units press on, or two wary sides would never meet
_CROWDED = 0.7  # the extra cost accepted to avoid a crowd; less than a step, so no unit stops for it
_COVER = {"town": 2, "forest": 1, "swamp": 1, "rubble": 1}
_FARTHEST_THREAT = 8


def can_move(plan: State, unit: Unit, second: bool = False) -> bool:
    """Whether the unit is free to move, in the first movement phase or the `second`."""
    held = unit.disabled or unit.stuck or unit.riding or unit.activity.halted or unit.due > plan.turn
    return not held and bool(allowance(plan, unit, second))


def move_orders(
    navigator: Navigator, rng: random.Random, done: Collection[str], fired: set[str] | None = None
) -> list[str]:
    """Return the move orders for the units whose ids are not in `done`, and apply them to the plan.

    These are first moves, or second moves if `fired`, the ids of the units that have fired, is given.
    """
    plan, second = navigator.view, fired is not None
    movers = [
        unit
        for unit in plan.force(navigator.goals.side)
        if unit.id not in done and can_move(plan, unit, second) and (unit.hex or not second)
    ]
    # Those in front go first, and make room for the rest.
    movers.sort(
        key=lambda u: (h.field.left if (h := navigator.heading(u)) else {}).get(u.hex or "", UNREACHABLE)
    )
    driver = _Driver(navigator, rng, fired)
    return [order for unit in movers if (order := driver.move(unit))]


class _Driver:
    """Chooses each unit's move in one movement phase."""

    def __init__(self, navigator: Navigator, rng: random.Random, fired: set[str] | None) -> None:
        self.plan, self.navigator, self.goals, self.rng = navigator.view, navigator, navigator.goals, rng
        self.second, self.fired = fired is not None, fired or set()
        self.stacks = self.plan.scenario.rules == "gev"
        self.to_foes = distances(self.plan.board, (foe.hex for foe in self.goals.foes()))
        self.to_wards = distances(self.plan.board, (ward.hex for ward in self.goals.wards))
        self.track = self.plan.board.rail_hexes if trains_of(self.plan, self.goals.side) else frozenset()
        self.towns = {site.ground.place for site in navigator.sites if not site.posts}
        self._routes: dict[tuple[object, ...], dict[Hex, Route]] = {}

    def move(self, unit: Unit) -> str | None:
        """Return the unit's move order and apply it to the plan, or return None if the unit stays."""
        plan, heading = self.plan, self.navigator.heading(unit)
        if unit.hex and (heading is None or self._lies_in_wait(unit, heading)):
            return None
        routes = self._reach(unit, heading)
        verb = f"{'second move' if self.second else 'move'} {unit.id}"
        left = allowance(plan, unit, self.second) - unit.activity.spent
        for hex, route in routes.items() if heading and heading.exits else ():
            if heading and hex in heading.exits and route.cost < left and not route.halts:
                apply(plan, Escaped(unit.id, hex, heading.exits[hex]))
                return " ".join((verb, *route.path, "off", heading.exits[hex]))
        if (end := self._choose(unit, routes, heading)) is None:
            return None
        walk(plan, unit.id, routes[end].path)
        if not self.second and guns_of(plan, plan.units[unit.id]):
            self.navigator.claim(end)
        return " ".join((verb, *routes[end].path)) if routes[end].path else None

    def _lies_in_wait(self, unit: Unit, heading: Destination) -> bool:
        """Whether the unit is defending infantry that should stay in cover until it can get a shot."""
        plan, hex = self.plan, unit.hex or ""
        waits = unit.squads and not (self.goals.attacks or heading.exits) and plan.turn < _WARY_TURNS
        return bool(waits) and plan.terrain_at(hex) in _COVER and heading.field.left[hex] > 2

    def _reach(self, unit: Unit, heading: Destination | None) -> dict[Hex, Route]:
        """Return the unit's safe routes, with the risky ones too if no safe route gains ground.

        The safe routes are cached, and shared by identical units in one hex.
        """
        plan, done = self.plan, unit.activity
        key = (unit.type, unit.hex, unit.gate, unit.under, unit.treads, done.spent, done.off_road)
        if key not in self._routes:
            self._routes[key] = reach(plan, unit, self.second)
        routes = self._routes[key]
        on_its_way = heading and not plan.board.plain and heading.field.left.get(unit.hex or "")
        blocked = heading and on_its_way and min(map(heading.cost, routes)) >= heading.cost(unit.hex)
        return risky_reach(plan, unit, self.second) | routes if blocked or not routes else routes

    def _choose(self, unit: Unit, routes: dict[Hex, Route], heading: Destination | None) -> Hex | None:
        slack = self._slack(unit, heading)
        costs = {hex: self._cost(unit, hex, route, heading, slack) for hex, route in routes.items()}
        ends: list[Hex] = []
        for hex in sorted(costs, key=costs.__getitem__):
            if ends and costs[hex] > costs[ends[0]] + _CROWDED * self.stacks:
                break
            if hex == unit.hex or has_room(self.plan, unit, hex):
                ends.append(hex)
        return min(ends, key=lambda hex: self._discomfort(unit, hex, heading, slack), default=None)

    def _slack(self, unit: Unit, heading: Destination | None) -> int:
        """Return how many movement points short of its destination the unit may stop.

        After its second move, a GEV need only be close enough to get a shot with next turn's first move.
        """
        if not self.second or not heading or heading.exits:
            return 0
        move = self.plan.type_of(unit).move
        if unit.id in self.fired:
            return move
        return move - 1 if self.stacks and self.plan.turn < _WARY_TURNS else 0

    def _cost(self, unit: Unit, hex: Hex, route: Route, heading: Destination | None, slack: int) -> float:
        cost = heading.cost(hex) - min(slack, heading.field.left.get(hex, 0)) if heading else 0
        if route.risky:
            cost += RISK[step_terrain(self.plan, unit, (unit.hex, *route.path)[-2], hex).hazard]
        # Avoid blocking the side's own train (9.06), or standing in a town that the side will fire at.
        return cost + (hex in self.track and not unit.squads) + 2 * (hex in self.towns)

    def _discomfort(self, unit: Unit, hex: Hex, heading: Destination | None, slack: int) -> tuple[float, ...]:
        """Return a sort key, lowest best, for choosing among hexes about equally near the destination."""
        plan = self.plan
        arrived = not heading or heading.field.left.get(hex, UNREACHABLE) <= slack
        first: tuple[float, ...] = ()
        if self.stacks:
            # A crowded hex suffers spillover fire (7.12).
            crowd = sum(other.id != unit.id and not other.riding for other in plan.at(hex))
            cover = _COVER.get(plan.terrain_at(hex), 0) if unit.squads else plan.terrain_at(hex) == "town"
            wary = self.second or (heading and heading.exits)
            first = (not arrived, crowd + (self._danger[hex] / 4 if wary else 0) - cover / 2)
            if heading and self.second and not self._danger[hex]:
                return *first, -UNREACHABLE, heading.cost(hex), self.rng.random()
        return (
            *first,
            -self.to_foes.get(hex, 0) if arrived else 0,
            self.to_wards.get(hex, 0),  # keep between the enemy and what it has come for
            hex != unit.hex,
            self.rng.random(),
        )

    @cached_property
    def _danger(self) -> Counter[Hex]:
        """Roughly how many enemies could fire at each hex in their next turn."""
        plan, danger = self.plan, Counter[Hex]()
        for foe in self.goals.foes():
            if foe.hex and (guns := guns_of(plan, foe)):
                radius = movement_points(plan, foe) + max(gun.range for gun in guns)
                danger.update(
                    hexes_within(plan.board, foe.hex, min(radius, _FARTHEST_THREAT)) * min(len(guns), 4)
                )
        return danger
