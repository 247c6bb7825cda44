"""A player at the table with no browser: it takes the judge's choices as the page does."""

from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.table.answering import answer
from pbem.report.table.answers import Choices, Odds, Question, Words
from support.rule_cases import position
from support.staging import LoadedDice


class Tapper:
    """Plays on a `support.staging.Stage`, or on any `Table`, for the side that is to move."""

    def __init__(self, table, live=True):
        self.table, self.live, self.sent, self.warned = table, live, [], []
        self._start(())

    def _start(self, pick):
        self.side = self.table.state.to_move or self.table.state.order[0]
        self.ask(Question(pick=pick))

    def ask(self, question):
        self.question = question
        self.answer = answer(self.table.view(self.side), self.side, question, self.live)
        return self.take(self.answer.now) if self.answer.now else self

    def pick(self, *pick):
        return self.ask(Question(self.question.lines, pick, self.question.phase))

    def tap(self, *hexes):
        for hex in hexes:
            self.take(self.answer.taps[hex]) if hex in self.answer.taps else self.pick(
                "hex", hex, *self.answer.held
            )
        return self

    def press(self, *labels):
        """Take the first choice whose label is each of these, or else begins with it."""
        for label in labels:
            found = [one for one in self.choices if one.label.startswith(label)]
            assert found, f"No {label} in {[one.label for one in self.choices]}: {self.text}"
            self.take(min(found, key=lambda one: one.label != label))
        return self

    def take(self, choice):
        assert not choice.off, choice
        self.warned += choice.warnings
        lines = (*(line for n, line in enumerate(self.lines) if n not in choice.drop), *choice.add)
        if not choice.sends:
            return self.ask(Question(lines, choice.pick, choice.phase or self.question.phase))
        sheet = {"aside": choice.add, "part": (*lines, "pause"), "turn": lines}[choice.sends]
        self.sent.append(sheet)
        problems = self.table.play(read_sheet("\n".join(sheet)), self.side).check.problems
        assert not problems, (sheet, problems)
        if choice.sends == "aside":
            return self.pick(*choice.pick)
        self._start(choice.pick if self.table.state.to_move == self.side else ())
        return self

    @property
    def lines(self):
        return self.question.lines

    @property
    def choices(self):
        listed = (one for block in self.answer.blocks if isinstance(block, Choices) for one in block.choices)
        return [*filter(None, (self.answer.main, *listed, self.answer.end))]

    @property
    def text(self):
        words = (block.text for block in self.answer.blocks if isinstance(block, Words))
        return " ".join((self.answer.title, self.answer.subtitle, *words))

    def shaded(self, *kinds):
        return {hex for hex, kind in self.answer.shades.items() if kind in kinds}


def seated(red, blue, dice=(), live=True, **case):
    """Return a player in a small position, written as a rule case is, whose first dice are these."""
    loaded = LoadedDice()
    table = Table(position({"red": red, "blue": blue} | case), loaded)
    loaded.queue = list(dice)
    return Tapper(table, live)


def odds_shown(player):
    """Return the panel's odds, and the faces of the die that give each outcome."""
    block = next(block for block in player.answer.blocks if isinstance(block, Odds))
    return block.odds, {outcome.text: outcome.faces for outcome in block.outcomes}
