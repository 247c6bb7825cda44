"""The steps in which the replay and the table tell a chapter."""

import re

import pytest
from support.hosting import SKIRMISH
from support.self_played import shipped_game
from support.staging import LoadedDice

from pbem.game import events as ev
from pbem.game.loading.load import load_scenario
from pbem.game.state import State
from pbem.game.view import project
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.briefing import Announcement, Chapter
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.pages.steps import StepMaker


def maker_at(state):
    return StepMaker(state, BoardDrawing(state))


def words(step):
    return " ".join(" ".join((text, *details, quote)).strip() for text, details, quote, _ in step["items"])


def steps_of(*sheets, dice=()):
    """Play the skirmish, and return the last sheet's steps."""
    loaded = LoadedDice()
    table = Table(load_scenario(SKIRMISH), loaded)
    for sheet in sheets:
        before, loaded.queue = table.state.copy(), list(dice)
        attempt = table.play(read_sheet(sheet))
        assert attempt.check.accepted, attempt.check.problems
    return maker_at(before).steps(table.briefing(None).chapters[-1])


@pytest.mark.parametrize("name", ["basic", "raid", "the-train", "super-cp-lasers"])
def test_a_whole_game_is_small_steps_whose_words_and_counters_keep_up_with_its_events(name):
    game = shipped_game(name, 1)
    opening = game.events[: len(game.events) - sum(len(sheet.events) for sheet in game.sheets)]
    maker, hexes = maker_at(State(game.state.scenario)), {}
    for side, played in [(None, opening), *((sheet.side, sheet.events) for sheet in game.sheets)]:
        events, start = tuple(project(played, None)), 0
        for step in maker.steps(Chapter(events, side)):
            own, start, text = events[start : step["end"]], step["end"], words(step)
            hexes |= {id: rest[0] if rest else None for _, id, *rest in step["changes"]}
            assert text and not text.endswith(":") and len(text) < 330, text
            blows = [one for one in own if getattr(one, "shots", None) and getattr(one, "roll", None)]
            assert len(blows) <= 1 and all(f"#{one.roll.number}" in text for one in blows), text
            for move in {one.unit: one for one in own if isinstance(one, ev.Moved)}.values():
                if move.origin != move.hex and not move.unit.endswith(" rear"):
                    assert move.unit in text and move.hex in text, text
            for unit, target, hex in re.findall(r"(\w+) rams (\w+) in (\d+)", text):
                assert hexes[target] in (hex, None), text
                assert hexes[unit] in (hex, None) or maker.state.units[target].type.startswith("MARK"), text
        assert {id: hex for id, hex in hexes.items() if hex} == {
            id: unit.hex for id, unit in maker.state.units.items() if unit.hex
        }


def test_a_long_run_of_moves_is_a_few_steps():
    game = shipped_game("basic", 1)
    sheet = max(game.sheets, key=lambda one: sum(isinstance(event, ev.Moved) for event in one.events))
    maker = maker_at(State(game.state.scenario))
    first = next(n for n, event in enumerate(game.events) if event is sheet.events[0])
    maker.steps(Chapter(game.events[:first]))
    moves = [step for step in maker.steps(Chapter(sheet.events, sheet.side)) if "move" in words(step).lower()]
    assert len({event.unit for event in sheet.events if isinstance(event, ev.Moved)}) > 14
    assert 2 <= len(moves) <= 4


def test_a_move_that_goes_on_after_a_ram_is_told_on_either_side_of_it():
    before, ram, after = steps_of("pass", "move O1 0504 0503 0502", dice=[6])
    assert words(before) == "O1 moves 0505 > 0504 > 0503"
    assert words(ram).startswith("O1 rams HVY1 in 0503.")
    assert [change[2] for change in ram["changes"] if change[1] == "O1"] == ["0503"]
    assert words(after) == "O1 moves 0503 > 0502"


def test_a_turn_played_die_by_die_has_no_steps_for_its_pauses_or_its_end():
    (attack,) = steps_of("fire HVY1 at O1 main\npause")
    assert "HVY1 fires at O1 main" in words(attack) and "Paused" not in words(attack)
    assert steps_of("fire HVY1 at O1 main\npause", "pass") == []
    assert [*map(words, steps_of("pass"))] == ["Nothing moves or fires."]


def test_talk_and_announcements_are_steps_with_their_authors_words_quoted():
    (said,) = steps_of("say Good luck")
    assert said["items"] == [["Message from red:", [], "Good luck", "plain"]]
    ruling = Chapter((), announcements=(Announcement("The game is paused.", "the moderator", "Floods"),))
    (step,) = maker_at(State(load_scenario(SKIRMISH))).steps(ruling)
    assert step["title"] == "From the moderator" and step["items"][0][2] == "Floods"
