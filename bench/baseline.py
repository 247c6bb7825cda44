"""The baseline for comparison: the Python Diplomacy judge, playing seeded random legal orders."""

import json
from pathlib import Path
from random import Random

from diplomacy import Game
from diplomacy.utils.export import is_valid_saved_game, to_saved_game_format

from bench.timing import cold, cpu_time, require

PHASES = 60

_ONE_PHASE = """
import json, sys
from diplomacy import Game
game = Game()
for power, orders in json.load(sys.stdin).items():
    game.set_orders(power, orders)
game.process()
"""


class Baseline:
    """A recorded game of Diplomacy on the standard map. Each method times one job, in CPU seconds."""

    def __init__(self, caches: Path) -> None:
        self._caches, self._game, rng = caches, Game(), Random(1)
        self._phases: list[dict[str, list[str]]] = []
        for _ in range(PHASES):
            legal = self._game.get_all_possible_orders()
            phase = {
                power: [rng.choice(sorted(legal[place])) for place in sorted(places) if legal[place]]
                for power, places in self._game.get_orderable_locations().items()
            }
            self._phases.append(phase)
            _play(self._game, phase)
        self._saved = to_saved_game_format(self._game)
        self.orders = sum(len(orders) for phase in self._phases for orders in phase.values())

    def play(self) -> float:
        """Time playing the recorded orders in a new game."""

        def work() -> None:
            for phase in self._phases:
                _play(game, phase)

        game = Game()
        return cpu_time(work)

    def start(self) -> float:
        """Time a new process that plays the first phase."""
        return cold(["-c", _ONE_PHASE], self._caches, json.dumps(self._phases[0]).encode()).seconds

    def validate(self) -> float:
        """Time validating the saved game."""
        return cpu_time(lambda: require(is_valid_saved_game(self._saved), "the baseline's game is invalid"))

    def draw(self) -> float:
        """Time drawing the map."""
        return cpu_time(self._game.render)


def _play(game: Game, phase: dict[str, list[str]]) -> None:
    for power, orders in phase.items():
        game.set_orders(power, orders)
    game.process()
