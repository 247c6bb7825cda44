"""The last report says who won and why, and a past turn's report is history."""

import json
import re
from random import Random

import pytest
from support.briefings import flowed
from support.hosting import VOLLEY, play, start
from support.self_played import shipped_game

from pbem import Judge
from pbem.game.apply import fold
from pbem.game.events import GameEnded, Resigned
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.report.briefing import Briefing, Chapter
from pbem.report.render import blank_sheet, render_report
from pbem.rules.adjudicate import opening
from pbem.rules.engine.dice import RandomDice


def lead(scenario, events):
    view = fold(scenario, events)
    news = Briefing(game="g", side=None, before=view, chapters=(Chapter(()),), view=view)
    return flowed(render_report(news).partition("\n==")[0])


@pytest.mark.parametrize("name", scenario_ids())
def test_every_level_of_every_scenario_has_its_reason(name):
    scenario = load_scenario(name)
    events = opening(scenario, RandomDice(Random(0))).events
    by_points = any(test.lead is not None for level in scenario.victory for test in level.when)
    for level in scenario.victory:
        text = lead(scenario, [*events, GameEnded(level.winner, level.level)])
        assert re.search(
            rf"(?i)- [\w ]*{level.winner or 'nobody'}[\w ]* wins?(, because| on points:) \w", text
        )
        assert "no other result fits" not in text and (by_points or "oints" not in text)


def test_a_real_games_reason_has_its_figures():
    game = shipped_game("raid", 0).state
    assert game.result.winner == "defender" and game.points["attacker"] > game.points["defender"]
    text = lead(game.scenario, shipped_game("raid", 0).events)
    assert "Defender wins on points: attacker {attacker}, defender {defender}.".format(**game.points) in text
    assert re.search(r"Attacker leads by \d+, but needed a lead of \d+ to do better", text)


@pytest.mark.parametrize(
    ("winner", "level", "why"),
    [
        ("blue", "victory by resignation", "Blue wins, because red resigned."),
        ("blue", "victory by forfeit", "Blue wins, because red missed the deadline"),
        ("blue", "victory by ruling", "Blue wins, because the moderator ruled so."),
        (None, "draw by agreement", "Nobody wins, because every side agreed to it."),
    ],
)
def test_an_ending_outside_the_rules_has_its_reason_and_no_points(winner, level, why):
    text = lead(load_scenario("ceasefire-collapse"), [Resigned("red"), GameEnded(winner, level)])
    assert why in text and "oints" not in text


def test_a_past_turn_is_history_and_asks_for_nothing(tmp_path):
    with Judge(tmp_path) as judge:
        game = start(judge)
        play(judge, game, "red", VOLLEY)
        play(judge, game, "blue", "pass")
        past, present = (judge.briefing(game, "red", turn) for turn in (1, 2))
    text = render_report(past)
    assert "History: turn 1, as it ended." in text and "Fire at O1 treads" in text
    assert not re.search("your move|your orders|blank sheet|Deadline", text) and not blank_sheet(past)
    assert json.loads(render_report(past, "json"))["past_turn"] == 1
    assert "Turn 2: your move as red." in render_report(present)
