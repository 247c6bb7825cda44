"""The plain computer player's choices in a set-up: what to buy, and where to put it."""

import random
from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.bot.distances import distances
from pbem.bot.goals import Goals
from pbem.game.scenario.forces import Setup
from pbem.game.state import State
from pbem.rules.movement.train import trains_of
from pbem.rules.setup.setup_choices import SetupChoices, enemy_front

_FORWARD = 5  # hexes between a guarded unit and its slowest guards
_CRUISE_PUNCH = 30  # the firepower that a cruise missile counts for
_INFANTRY_LIKES = {"town": -4, "forest": -2, "swamp": -1, "rubble": -2, "water": 20}
_VEHICLES_LIKE = {"swamp": 6, "rubble": 4, "water": 20}


def early_turn(rng: random.Random, first: int, last: int) -> int:
    """Choose a train's turn of entry: usually early, before the track can be cut, but not predictably."""
    return min(rng.randint(first, last) for _ in range(3))


class PlainChoices(SetupChoices):
    """Set-up choices that put non-combat units far from the enemy, and fighting units in between."""

    def __init__(self, view: State, side: str, rng: random.Random) -> None:
        super().__init__(view)
        self.side, self.rng = side, rng
        self.setup = view.scenario.side(side).setup or Setup()
        self.depth = distances(view.board, enemy_front(view, side))
        goals = Goals(view, side)
        self.attacks = goals.attacks and not any(self._is_ward(given.type) for given in self.setup.given)
        self.races = any(
            goals.is_quarry(foe) and view.type_of(foe).kind == "train" for foe in view.enemies(side)
        )
        self.hurries = self.attacks and view.scenario.rules == "gev"  # its maps are large
        self.track = view.board.rail_hexes if trains_of(view, side) else frozenset()

    def pick(self, codes: list[str]) -> str:
        return self.rng.choices(codes, list(map(self._appeal, codes)))[0]

    def entry_turn(self, first: int, last: int) -> int:
        return early_turn(self.rng, first, last)

    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterable[Hex]:
        rng, depth, board = self.rng, self.depth, plan.board
        if self._is_ward(what):
            return sorted(
                hexes, key=lambda hex: rng.uniform(0, 2) - depth[hex] + self._ground(what, hex, plan)
            )
        kind = plan.scenario.tables.units.get(what)
        wards = [unit.hex for unit in plan.force(self.side) if unit.hex and self._is_ward(unit.type)]
        guarded = rng.choice(wards) if wards and not (self.attacks or self.track) else None
        if guarded:  # well forward, to get the most shots in, and the faster the further
            line = (
                depth[guarded] - _FORWARD - (kind.move + kind.second_move if kind else 0) - rng.uniform(0, 3)
            )
        else:
            line = min(map(depth.__getitem__, hexes)) + (0 if self.attacks else rng.uniform(2, 10))

        def badness(hex: Hex) -> float:
            astray = board.distance(hex, guarded) / 3 if guarded else 0
            return abs(line - depth[hex]) + astray + self._ground(what, hex, plan) + rng.uniform(0, 3)

        return sorted(hexes, key=badness)

    def _ground(self, what: str, hex: Hex, plan: State) -> float:
        """Return the penalty for placing `what` in this hex, from its terrain, crowding and rails."""
        kind = plan.scenario.tables.units.get(what)
        if kind is None:  # a mine or a crater
            return 20 * (hex in self.track) - 3 * (hex in plan.board.road_hexes)
        likes = _INFANTRY_LIKES if kind.kind == "infantry" else _VEHICLES_LIKE
        return likes.get(plan.board.terrain[hex], 0) + 3 * len(plan.at(hex)) + 20 * (hex in self.track)

    def _is_ward(self, code: str) -> bool:
        """Whether units of this type need to be guarded."""
        kind = self.view.scenario.tables.units.get(code)
        return bool(kind and (kind.kind in ("cp", "building", "transport", "train") or kind.launched))

    def _appeal(self, code: str) -> float:
        """Return a unit type's weight in the random choice of what to buy, which is never zero.

        The weight is firepower times toughness for the price. An attacker on a G.E.V. map values speed too.
        """
        kind = self.view.scenario.tables.units[code]
        punch = kind.attack * kind.guns * (1 + kind.second_move / 4) + kind.treads / 3
        punch += self.setup.riders.get(code, 0) + _CRUISE_PUNCH * bool(kind.launched)
        toughness, price = kind.defense + kind.treads / 3, kind.cost or 1
        if not self.hurries or kind.kind == "infantry":
            return (punch * toughness / price**2) ** 2 + 1e-6
        pace = ((kind.move + kind.second_move) / 3) ** (4 if self.races else 2)
        return float(pace * (punch * toughness / max(price, price**2)) ** 2) + 1e-6
