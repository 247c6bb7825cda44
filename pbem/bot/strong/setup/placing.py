"""Where the strong player sets up: what it must guard far back, and its guards across the enemy's way."""

import random
from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.bot.distances import costs_to_goals, distances, hexes_within
from pbem.bot.goals import Goals
from pbem.bot.setup import early_turn
from pbem.bot.strong.going import ranges
from pbem.bot.strong.missions.pickets import faces_missiles, off_the_ring, picketed
from pbem.bot.strong.setup.lanes import Lanes
from pbem.bot.strong.setup.purchases import Shopper
from pbem.bot.strong.trains import own_track
from pbem.game.scenario.tables import UNKNOWN, UnitType
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.setup.placement import zone_hexes
from pbem.rules.setup.setup_choices import SetupChoices, enemy_front

_MOST_HEXES = 1200  # of a larger zone, only a sample is weighed

# Every worth here is in hexes: how far out of its way a unit goes for the thing.
_VEHICLES_LIKE = {"town": 1.5, "swamp": -4, "rubble": -3, "water": -20}
_INFANTRY_LIKES = {"town": 3, "forest": 1.5, "swamp": 1, "rubble": 1.5, "water": -20}
_STACKED = 2.2  # for each counter already in the hex
_CHANCE = 0.8  # so that no two set-ups are alike
_FULL_FIRE = 8  # a turn of fire at every lane
_TOO_NEAR = 5  # a guard nearer to the enemy than this is shot before it can fire
_MASSED = 1.3  # each hex from the first guards, when every lane leads to one prize
_FORWARD = 5  # a force with a post and no runners to stop forms up this far in front of it
_STAND_OFF = 9  # and one with nothing to attack, this far from the enemy


class StrongChoices(SetupChoices):
    """The strong player's choices in a set-up."""

    def __init__(self, view: State, side: str, rng: random.Random) -> None:
        super().__init__(view)
        self.side, self.rng = side, rng
        self.goals, self.shopper = Goals(view, side), Shopper(view, side, rng)
        self.depth = distances(view.board, enemy_front(view, side))
        self.track = own_track(view, side)
        self._luck = {hex: _CHANCE * rng.random() for hex in view.board.spots}
        self._lanes: Lanes | None = None
        self._rally: Hex | None = None

    def pick(self, codes: list[str]) -> str:
        return self.shopper.pick(codes)

    def entry_turn(self, first: int, last: int) -> int:
        return early_turn(self.rng, first, last)

    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterable[Hex]:
        kind, stride = plan.scenario.tables.units.get(what), len(hexes) // _MOST_HEXES + 1
        hexes, others = hexes[::stride], [hex for number, hex in enumerate(hexes) if number % stride]
        if kind and _needs_guarding(kind):
            worths = self._in_the_rear(hexes, plan)
        elif kind and kind.kind == "infantry" and (prize := picketed(Goals(plan, self.side))):
            worths = self._picketing(prize, hexes, plan)
        else:
            self._lanes = self._lanes or Lanes(plan, self.side)  # by now the prizes have been placed
            worths = self._guarding(self._lanes, what, hexes, plan) or self._massed(hexes, plan)
        hexes.sort(key=lambda hex: -worths[hex] - self._ground(kind, hex, plan) - self._luck[hex])
        return hexes + others

    def _ground(self, kind: UnitType | None, hex: Hex, plan: State) -> float:
        """Return what the hex's terrain and the counters in it are worth to a unit, a mine or a crater."""
        worth, here = -50.0 * (hex in self.track), plan.at(hex)
        if kind is None:
            return worth + 3 * (hex in plan.board.road_hexes) - 9 * any(hex == at for _, at, _ in plan.mines)
        if kind.kind != "infantry":
            return worth + _VEHICLES_LIKE.get(plan.board.terrain[hex], 0) - _STACKED * len(here)
        lift = self.goals.attacks and sum(plan.type_of(unit).carries - unit.squads for unit in here) > 0
        return (
            worth + _INFANTRY_LIKES.get(plan.board.terrain[hex], 0) - _STACKED * (-1 if lift else len(here))
        )

    def _in_the_rear(self, hexes: list[Hex], plan: State) -> dict[Hex, float]:
        """Value depth and cover. Also a corner, which is easiest to screen, unless only Ogres threaten."""
        worths = {hex: self.depth[hex] + 2.0 * (plan.terrain_at(hex) == "town") for hex in hexes}
        foes = list(plan.enemies(self.side))
        if faces_missiles(plan, self.side) or not (
            self.goals.by_points or (foes and all(foe.treads for foe in foes))
        ):
            return {hex: worth - len(hexes_within(plan.board, hex, 3)) / 3 for hex, worth in worths.items()}
        return worths

    def _picketing(self, prize: Hex, hexes: list[Hex], plan: State) -> dict[Hex, float]:
        away = ranges(plan.board, prize)
        apart = distances(plan.board, (unit.hex for unit in plan.force(self.side) if unit.squads))
        return {hex: min(apart.get(hex, 0), 3) - 4 * off_the_ring(away[hex]) - away[hex] / 2 for hex in hexes}

    def _guarding(self, lanes: Lanes, what: str, hexes: list[Hex], plan: State) -> dict[Hex, float]:
        """Value each hex by its shots at the enemy's runners. The result is empty if there will be none."""
        guards = [unit for unit in plan.force(self.side) if unit.hex and plan.type_of(unit).attack]
        first = [unit.hex for unit in guards if unit.hex and lanes.converge and plan.type_of(unit).move][:3]
        mass = [ranges(plan.board, hex) for hex in first]
        return {
            hex: _FULL_FIRE * shots
            - 2 * max(_TOO_NEAR - self.depth[hex], 0)
            - _MASSED * sum(away[hex] for away in mass) / max(len(mass), 1)
            for hex, shots in lanes.fire_from(hexes, what, guards).items()
        }

    def _massed(self, hexes: list[Hex], plan: State) -> dict[Hex, float]:
        """Value nearness to one rallying point, and for an attacker nearness to the enemy.

        If its enemy may hold cruise missiles, an attacker forms a thin line, since a mass is one target.
        """
        if self.goals.attacks and _may_hold_missiles(plan, self.side):
            apart = distances(plan.board, (unit.hex for unit in plan.force(self.side)))
            return {hex: min(apart.get(hex, 0), 3) - self.depth[hex] for hex in hexes}
        self._rally = self._rally or self._rallying_point(plan)
        away = ranges(plan.board, self._rally)
        return {hex: -away[hex] - self.depth[hex] * self.goals.attacks / 2 for hex in hexes}

    def _rallying_point(self, plan: State) -> Hex:
        """Return a hex in front of the side's best post, or else the one that faces most of the enemy."""
        board, depth = plan.board, self.depth
        zone = sorted(zone_hexes(plan, self.side) or board.spots)
        posts = [u for u in plan.force(self.side) if u.hex and plan.type_of(u).kind in ("cp", "building")]
        if posts and not self.goals.has_quarry:
            post = max(posts, key=lambda unit: unit.points or 0).hex or zone[0]
            return min(
                zone, key=lambda hex: 2 * abs(depth[hex] - depth[post] + _FORWARD) + board.distance(hex, post)
            )
        front = enemy_front(plan, self.side)
        types = plan.scenario.tables.units
        tank = Unit(
            "", self.side, max(types, key=lambda code: (types[code].mobility == "light", types[code].move))
        )
        sample = [costs_to_goals(plan, tank, {hex: 0}, ()).cost for hex in front[:: len(front) // 8 + 1]]
        stand_off = 0 if self.goals.attacks else _STAND_OFF
        return min(
            zone,
            key=lambda h: (
                sum(far.get(h, len(board.spots)) for far in sample) / len(sample)
                + 3 * max(stand_off - depth[h], 0)
            ),
        )


def _may_hold_missiles(plan: State, side: str) -> bool:
    """Whether an enemy has a crawler, or could have bought one and laid it face down."""
    types = plan.scenario.tables.units
    for foe in plan.enemies(side):
        setup = plan.scenario.side(foe.side).setup
        could_be = (*setup.types, *setup.also) if setup and foe.type == UNKNOWN else (foe.type,)
        if any(types[code].launched for code in could_be if code in types):
            return True
    return False


def _needs_guarding(kind: UnitType) -> bool:
    return bool(kind.launched) or (kind.kind in ("cp", "building", "transport") and kind.laser != "ground")
