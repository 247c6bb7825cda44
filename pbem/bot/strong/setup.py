"""The strong player's set-up for the defense."""

import random
from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.bot.distances import costs_to_goals
from pbem.game.entry_exit import entry_hexes
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.setup.setup_choices import SetupChoices

_MIX = {"LT": 12, "HVY": 2, "MSL": 1, "INF": 1}  # how often each is bought
_FORWARD = 9  # how many hexes in front of the CP the units line up
_NARROW = 0.3  # the penalty for each column to one side of the CP, where a hex off the line costs 1


class StrongTaste(SetupChoices):
    """Set-up choices that put the CP as far back as it will go, and all the units in one mass before it."""

    def __init__(self, view: State, ogre: Unit, rng: random.Random) -> None:
        super().__init__(view)
        self.rng = rng
        gates = [ogre.hex] if ogre.hex else entry_hexes(view, ogre)
        self.depth = costs_to_goals(view, ogre, dict.fromkeys(gates, 0), ()).cost

    def pick(self, codes: list[str]) -> str:
        return self.rng.choices(codes, [_MIX.get(code, 1e-6) for code in codes])[0]

    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterable[Hex]:
        posts = [unit.hex for unit in plan.units.values() if unit.hex and plan.type_of(unit).kind == "cp"]
        depth = {hex: self.depth.get(hex, 0) + self.rng.uniform(0, 0.9) for hex in hexes}
        if not posts:
            return sorted(hexes, key=depth.__getitem__, reverse=True)
        line = self.depth.get(posts[0], 0) - _FORWARD
        x = plan.board.spots[posts[0]].x
        return sorted(
            hexes, key=lambda hex: abs(depth[hex] - line) + abs(plan.board.spots[hex].x - x) * _NARROW
        )
