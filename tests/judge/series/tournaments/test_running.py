"""Rounds of two games, pairings and the table (1.04)."""

from itertools import combinations

import pytest
from support.campaigning import give_up
from support.hosting import SKIRMISH, play, sql
from support.series.looking import series_status

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.series.tournaments.pairing import round_robin
from pbem.judge.series.tournaments.running import start_tournament
from pbem.report.render import render_report

THREE = [(name, f"{name}@example.org") for name in ("ann", "bob", "cy")]
SHOOTING = """rules = "ogre"\nmap = { columns = 5, rows = 5 }
[[sides]]
name = "red"
units = [{ id = "HWZ1", type = "HWZ", at = "0101" }]
[[sides]]
name = "blue"
units = [{ id = "LGEV1", type = "LGEV", at = "0303" }, { id = "HVY1", type = "HVY", at = "0505" }]"""


@pytest.mark.parametrize("number", range(2, 10))
def test_everyone_meets_everyone_once(number):
    rounds = round_robin(names := list("abcdefghi"[:number]))
    assert sorted(tuple(sorted(pair)) for one in rounds for pair in one.pairs) == list(combinations(names, 2))
    assert sorted(one.bye for one in rounds if one.bye) == names * (number % 2)
    for pairs, bye in rounds:
        assert sorted([*sum(pairs, ()), *filter(None, [bye])]) == names


def test_a_round_begins_when_the_last_is_over(judge):
    start_tournament(judge.home, "cup", load_scenario(SKIRMISH), THREE)
    for number in range(3):
        one, other = series_status(judge.home, "cup").rounds[number].games
        assert {(name, other.sides[name] != side) for name, side in one.sides.items()} == {
            (name, True) for name in other.sides
        }
        for game in (one, other):
            assert series_status(judge.home, "cup").round == number + 1
            give_up(judge, game.game, game.sides[max(game.sides)])
    status = series_status(judge.home, "cup")
    assert [(row.name, row.score, row.lost) for row in status.standings] == [
        ("ann", 4, 0),
        ("bob", 2, 2),
        ("cy", 0, 4),
    ]
    assert sql(judge.home.folder, "SELECT recipient FROM outbox WHERE heading = 'cup is over'") == [
        ("ann@example.org",)
    ]


@pytest.mark.parametrize(
    ("shot", "result"),
    [(True, "bob wins the tournament on victory points"), (False, "ann and bob share the tournament")],
)
def test_victory_points_break_a_tie(judge, shot, result):
    start_tournament(judge.home, "cup", read_scenario(SHOOTING), THREE[:2])
    if shot:
        play(judge, judge.open("cup-r1-1b"), "red", "fire HWZ1 at LGEV1")
    give_up(judge, "cup-r1-1a", "red")
    give_up(judge, "cup-r1-1b", "red")
    assert series_status(judge.home, "cup").result == result


def test_computers_play_every_round_and_names_stay_text(judge):
    bots = [(name, "bot") for name in ("<script>", "b", "c")]
    for game in start_tournament(judge.home, "cup", read_scenario(SHOOTING), bots):
        judge.play_bots(game)
    assert series_status(judge.home, "cup").result
    page = render_report(judge.briefing(judge.open("cup-r3-1b")), "html")
    assert "<script>" not in page and "&lt;script&gt;, with score" in page


@pytest.mark.parametrize(
    ("players", "says"),
    [
        (THREE[:1], "needs 2 to"),
        ([*THREE, ("ANN", "bot")], "Two players are called"),
        ([*THREE, ("dee", "Ann@example.org")], "entered twice"),
        ([*THREE, ("dee\nPlace 1", "bot")], "cannot be a player's name"),
        ([*THREE, ("dee@example.org", "bot")], "no mail address"),
    ],
)
def test_bad_entries_start_nothing(judge, players, says):
    with pytest.raises(InputError, match=says):
        start_tournament(judge.home, "cup", load_scenario(SKIRMISH), players)
    assert not judge.home.folder.exists()
