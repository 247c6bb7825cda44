"""Shipped scenarios, set up by the sample set-up and then played or edited."""

from functools import cache
from random import Random

from pbem.game.loading.load import load_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.rules.engine.dice import RandomDice
from pbem.rules.setup.sample_setup import draft_setup


class LoadedDice(RandomDice):
    """Dice that roll the numbers in `queue`, and then always 3."""

    def __init__(self):
        super().__init__(Random(0))
        self.queue = []

    def roll(self, sides=6):
        return self.queue.pop(0) if self.queue else 3


class Stage(Table):
    def __init__(self, id, *options):
        self.dice = LoadedDice()
        super().__init__(load_scenario(id, options), self.dice)

    def sample(self, side=None):
        side = side or self.state.to_move
        return "\n".join(draft_setup(self.view(side), side))

    def send(self, text, dice="", side=None):
        self.dice.queue = [int(die) for die in dice.split()]
        checked = self.play(read_sheet(text), side).check
        assert checked.accepted, checked.problems
        return checked

    def refusal(self, text, side=None):
        problems = self.play(read_sheet(text), side).check.problems
        assert problems, "accepted"
        return " ".join(problem.message for problem in problems)

    def set_up(self, **sheets):
        while not self.state.turn:
            self.send(sheets.get(self.state.to_move) or self.sample())
        return self

    def until(self, turn, side):
        while (self.state.turn, self.state.to_move) != (turn, side):
            self.send("pass")
        return self


@cache
def first_turn(id):
    """Return the scenario's state at the start of turn 1. It is cached, so copy it before changing it."""
    return Stage(id).set_up().state
