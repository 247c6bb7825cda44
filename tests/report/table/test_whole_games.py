"""Games that are played by random taps alone. PBEM_ALL=1 plays every scenario, and PBEM_GAMES more mixes."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from support.rule_cases import position
from support.staging import LoadedDice, Stage
from support.table.tapping import Tapper

from pbem.errors import InputError
from pbem.game import events as ev
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.view import unveil
from pbem.judge.memory_game import Table
from pbem.orders import model
from pbem.orders.members import action_of
from pbem.orders.sheet import read_sheet
from pbem.report.table.answering import answer
from pbem.report.table.answers import Question
from pbem.rules.engine.dice import RandomDice
from pbem.rules.options import check_options

SPREAD = ["basic", "raid", "the-train-armed"]
SCENARIOS = scenario_ids() if os.environ.get("PBEM_ALL") else SPREAD
MIXES = int(os.environ.get("PBEM_GAMES", "1"))
TURNS, TAPS = 3 if os.environ.get("PBEM_ALL") else 2, 20  # the taps are for each side's turn
SURPRISES = (ev.Revealed, ev.Uncovered, ev.MineExploded)


class RandomTapper(Tapper):
    """Taps at random, with a liking for what gets on with the game."""

    def __init__(self, scenario, live, seed):
        self.rng = Random(seed)
        super().__init__(Table(scenario, RandomDice(Random(seed))), live)

    def take(self, choice):
        if not (choice.sends and self.live):
            return super().take(choice)
        before = len(self.table.events)
        super().take(choice)
        surprised = False
        for event in unveil(self.table.events[before:]):
            surprised = surprised or isinstance(event, SURPRISES) or bool(getattr(event, "roll", None))
            if isinstance(event, ev.Skipped) and not event.order.startswith("if "):
                assert surprised, (event, self.sent[-1])
        return self

    def play_out(self):
        state = self.table.state
        while not state.result and state.turn <= TURNS:
            self.play_turn()
            state = self.table.state

    def play_turn(self):
        def moment():
            return self.table.state.turn, self.table.state.to_move, self.table.state.result

        began, turn = moment(), self.table.state.turn
        if not turn and self.answer.main.label.startswith("Suggest"):
            self.take(self.answer.main)
        for _ in range(TAPS):
            if moment() == began:
                self.tap_something()
                assert self.answer.end or moment() != began, (self.text, self.lines)
        for attempt in range(12):
            if moment() != began:
                return
            if attempt % 4 == 3:  # the turn may be one that cannot end, as with a hex that is too full
                self.ask(Question())
                self.take(self.answer.main) if not turn else None
            elif not self.pick().answer.end.off:
                self.take(self.answer.end)
                if moment() == began and self.answer.main and self.answer.main.label.startswith("Go to"):
                    self.take(self.answer.main)
                    self.press(*["2/3"] * ("Choose a speed" in self.text)).tap(*sorted(self.answer.taps)[:1])
                if moment() == began and self.answer.main and self.answer.main.sends:
                    self.take(self.answer.main)
        pytest.fail(f"The turn does not end: {self.text}")

    def tap_something(self):
        rng, shown, die = self.rng, self.answer, self.rng.random()
        buttons = [one for one in self.choices if not one.off and one is not shown.end]
        if shown.main and not shown.main.off and die < (0.7 if shown.main.add else 0.25):
            return self.take(shown.main)
        if shown.taps and die < 0.7:
            return self.tap(self.toward_the_enemy(rng.sample(sorted(shown.taps), min(12, len(shown.taps)))))
        if buttons and die < 0.85:
            return self.take(rng.choice(buttons))
        if die > 0.99:
            return self.pick("standing")
        if die > 0.97 and not shown.end.off and self.table.state.turn:
            return self.take(shown.end)
        return self.tap(rng.choice(shown.counters).hex) if shown.counters else self.pick()

    def toward_the_enemy(self, hexes):
        state = self.table.state
        foes = [unit.hex for unit in state.enemies(self.side) if unit.hex] or hexes[:1]
        return min(hexes, key=lambda hex: min(state.board.distance(hex, foe) for foe in foes))


@pytest.mark.parametrize("live", [True, False], ids=["live", "whole sheets"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_random_taps_play_a_scenario(name, live):
    player = RandomTapper(load_scenario(name), live, name)
    player.play_out()
    assert player.table.state.turn > TURNS or player.table.state.result


def melee(rng):
    """Return a crowded little field, with a random share of the options."""
    types = ["HVY", "GEV", "INF", "CE", "MSL", "SHVY", "GEVPC", "MC", "MARK-III", "INF"]
    hexes = rng.sample([f"{column:02}{row:02}" for column in range(1, 8) for row in range(1, 8)], 20)
    board = {"columns": 7, "rows": 7, "roads": ["0401 0402 0403 0404 0405 0406 0407"], "town": "0303 0404"}
    case = {"rules": rng.choice(["gev", "gev", "ogre"]), "sentries": False, "options": []}
    case["map"] = board if case["rules"] == "gev" else {"columns": 7, "rows": 7}
    for number, side in enumerate(("red", "blue"), 1):
        case[side] = [
            f"{side[0].upper()}{n} {type} {hexes.pop()}" for n, type in enumerate(types, number * 10)
        ]
    options = [id for id in catalogue() if id not in ("getgen", "moriya", "peters")]
    for option in rng.sample(options, rng.randint(len(options) // 4, len(options))):
        with suppress(InputError):
            check_options(position(mixed := case | {"options": [*case["options"], option]}))
            case = mixed
    return position(case)


@pytest.mark.parametrize("live", [True, False], ids=["live", "whole sheets"])
@pytest.mark.parametrize("seed", range(MIXES))
def test_random_taps_play_a_mix_of_options(seed, live):
    player = RandomTapper(melee(Random(seed)), live, seed)
    player.play_out()
    assert player.table.state.turn > TURNS or player.table.state.result


SHORTHAND = {model.SampleSetup, model.HoldBack, model.GroupOrder, model.Verbless, model.Sentence}
BY_THE_PAGE = {model.Say, model.Salt, model.Resign, model.Pause}  # from its menu, or with whatever it sends


def offered_lines(table, *picks):
    """Return the lines that these picks lead to with an empty draft. Few choices of a kind are followed."""
    player, lines, followed = Tapper(table), set(), Counter()
    questions = [Question(pick=pick) for pick in picks]
    for question in questions:
        player.answer = shown = answer(table.view(player.side), player.side, question)
        for choice in filter(None, (*player.choices, shown.now, *shown.taps.values())):
            lines.update(() if choice.off else choice.add)
            kind = (choice.pick[:1], len(choice.pick), choice.phase)
            further = Question(pick=choice.pick, phase=choice.phase or question.phase)
            if not (choice.add or choice.off or further in questions) and followed[kind] < 3:
                followed[kind] += 1
                questions.append(further)
    return lines


def test_every_kind_of_order_is_written_by_some_tap():
    red = [
        *(
            "HVY1 HVY 0303",
            "INF1 INF 0303 squads=1",
            "INF2 INF 0303 squads=2",
            "MC1 MC 0101",
            "O1 MARK-III 0909",
        ),
        *("HVY2 HVY 0808", "INF3 INF 0808 squads=1 riding=HVY2", "TRAIN1 TRAIN 1202 rear=1201 speed=2/3"),
    ]
    case = {
        "rules": "gev",
        "options": ["moriya-self-destruct"],
        "map": {"rails": ["1201 1202 1203 1204 1205 1206 1207 1208"]},
        "more": {"ceasefire": 3},
        "red": red,
        "blue": ["GEV1 GEV 0304"],
    }
    units = (("units", text.split()[0]) for text in red)
    lines = offered_lines(Table(position(case), LoadedDice()), (), ("standing",), ("hex", "0304"), *units)
    stage = Stage("the-train-armed")
    while not stage.state.turn:
        lines |= offered_lines(stage, ())
        stage.send(stage.sample())
    written = {type(action_of(order)) for line in lines for order in read_sheet(line).orders}
    assert set(model.Order.__subclasses__()) - written - SHORTHAND - BY_THE_PAGE == set()
