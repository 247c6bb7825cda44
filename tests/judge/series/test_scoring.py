"""What a game counts for in a series: giving up, victory levels and games with no result."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from support.campaigning import begin, course, give_up
from support.hosting import play
from support.mail.post_office import DAY, Office
from support.paths import TESTS
from support.series.cup import FIELD, Cup, act, moderate
from support.series.looking import export_series, series_status

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.policy.terms import read_terms
from pbem.judge.series.overview import games_in_play, series_file, status_of
from pbem.judge.verify.transcript import verify

OLD = TESTS / "fixtures" / "first-scoring"
RUN = """rules = "ogre"\nmap = { columns = 5, rows = 4 }
victory = [
  { winner = "ogre", level = "Ogre victory", when = [
    { side = "post", type = "CP", all = "destroyed" }, { side = "ogre", any = "escaped" }] },
  { winner = "ogre", level = "marginal Ogre victory", when = [
    { side = "post", type = "CP", all = "destroyed" }] },
]
[[sides]]
name = "ogre"
escape = ["south"]
units = [{ id = "O1", type = "MARK-III", at = "0304" }]
[[sides]]
name = "post"
units = [{ id = "CP1", type = "CP", at = "0303" }, { id = "INF1", type = "INF", at = "0204" }]"""


def test_a_victory_level_comes_before_points(judge):
    cup = Cup(judge, 2, read_scenario(RUN))
    anns, bobs = judge.open("cup-r1-1a"), judge.open("cup-r1-1b")
    play(judge, anns, "ogre", "fire O1 missile at CP1")
    play(judge, anns, "post", "pass")
    play(judge, anns, "ogre", "move O1 off")
    play(judge, bobs, "ogre", "fire O1 main at CP1\nfire O1 4 secondary at INF1")
    assert [game.state.result.level for game in (anns, bobs)] == ["Ogre victory", "marginal Ogre victory"]
    assert cup.rows["ann"].points < cup.rows["bob"].points
    assert cup.verified().result == "ann wins the tournament on victory levels"


@pytest.mark.parametrize("by_points", [False, True])
@pytest.mark.parametrize("how", ["resigns", "is ruled against"])
def test_giving_up_ranks_below_playing_and_losing(judge, how, by_points):
    level = 'victory = [{ winner = "red", level = "ahead", when = [{ side = "red", lead = 1 }] }]\n'
    feat = 'awards = [{ side = "red", feat = "holding", points = 50 }]\n'
    weak = FIELD.replace('"HVY", at = "0909"', '"LGEV", at = "0303"').replace("HVY1", "LGEV1")
    cup = Cup(judge, 2, read_scenario((level + feat) * by_points + weak))
    play(judge, judge.open("cup-r1-1a"), "red", "fire HWZ1 at LGEV1")
    if how == "resigns":
        give_up(judge, "cup-r1-1b", "blue")
    else:
        moderate(judge, "cup-r1-1b", "end", "red")
    assert cup.rows["ann"].conceded == 3
    assert cup.verified().result == "bob wins the tournament by giving up fewer games"


@pytest.mark.parametrize(
    ("scenario", "side", "sheet", "worth"),
    [
        ("basic", "ogre", "", 79),  # it has not entered
        ("basic", "defense", "", 12 * 6 + 20 * 2),
        ("basic", "defense", "place CP at 0801\nplace HVY at 0805", 12 * 6 + 20 * 2),
        ("raid", "defender", "", 4 * 6 + 20 * 2 + 25 + 15),
        ("the-train", "attacker", "", 16 * 6 + 12 * 2 + 4 * 6),  # with those of turn 2
    ],
)
def test_force_that_was_never_on_the_map_is_lost_too(judge, scenario, side, sheet, worth):
    cup = Cup(judge, 2, load_scenario(scenario))
    if sheet:
        play(judge, judge.open("cup-r1-1a"), side, sheet)
    give_up(judge, "cup-r1-1a", side)
    winner, loser = cup.verified().standings
    assert (winner.points, loser.conceded) == (worth, worth)


def test_damage_before_a_resignation_is_not_counted_twice(judge):
    cup = Cup(judge, 2, read_scenario(RUN))
    play(judge, judge.open("cup-r1-1a"), "ogre", "fire O1 missile at CP1")
    give_up(judge, "cup-r1-1a", "ogre")
    assert cup.rows["bob"].points == 79


def test_no_result_scores_nothing(judge):
    cup = Cup(judge, 2, read_scenario(RUN))
    play(judge, judge.open("cup-r1-1a"), "ogre", "fire O1 4 secondary at INF1")
    for game in cup.playing:
        moderate(judge, game, "end", None, True)
    assert cup.verified().result == "nobody wins the tournament"
    assert {(row.score, row.drawn, row.lost, row.points) for row in cup.rows.values()} == {(0, 0, 0, 0)}


def test_two_absentees_do_not_win_a_game_each_at_the_deadline(judge):
    cup, office = Cup(judge, 2, terms=read_terms("1d", "forfeit", "0")), Office(judge)
    office.post()
    office.wait(2 * DAY)
    assert [(row.score, row.lost, row.conceded) for row in cup.verified().standings] == [(0, 1, 12)] * 2
    assert cup.status.result == "nobody wins the tournament"


def test_a_lone_forfeit_at_the_deadline_scores_as_a_resignation(judge):
    cup, office = Cup(judge, 2, terms=read_terms("1d", "forfeit", "0")), Office(judge)
    give_up(judge, "cup-r1-1a", "red")
    office.post()
    office.wait(2 * DAY)
    assert cup.verified().result == "ann and bob share the tournament"


def test_a_battle_with_no_result_leads_where_a_draw_does(judge):
    begin(judge)
    moderate(judge, "war-1", "end", None, True)
    status = series_status(judge.home, "war")
    assert course(judge) == [("first", "war-1")] and [row.score for row in status.standings] == [0, 0]
    assert verify(export_series(judge.home, "war")).result.level == "nobody wins the campaign"


@pytest.fixture
def old(judge):
    judge.home.folder.mkdir()
    with closing(sqlite3.connect(judge.home.file)) as db:
        db.executescript((OLD / "home.sql").read_text(encoding="utf-8"))
    return judge


@pytest.mark.parametrize("name", ["past", "fought"])
def test_a_series_that_was_over_keeps_its_standings(old, name):
    was = json.loads((OLD / "standings.json").read_bytes())[name]
    now = msgspec.to_builtins(act(old, status_of, name=name))
    assert now["result"] == was["result"] == verify(act(old, series_file, name=name)).result.level
    assert all(a.items() <= b.items() for a, b in zip(was["standings"], now["standings"], strict=True))


def test_an_old_campaigns_file_is_unchanged(old):
    assert act(old, series_file, name="fought") == (OLD / "fought.txt").read_bytes()


@pytest.mark.parametrize("name", ["open", "raging"])
def test_a_series_that_was_under_way_goes_on_with_the_present_scoring(old, name):
    rows = {row.name: row for row in act(old, status_of, name=name).standings}
    if name == "open":
        assert (rows["ann"].won, rows["Sue for ann"].won, rows["bob"].points) == (0, 1, 24)
    else:
        assert rows["red"].points > 0
    assert list(verify(act(old, series_file, name=name)).standings) == [*rows.values()]
    while playing := act(old, games_in_play, name=name):
        give_up(old, playing[0], old.open(playing[0]).state.order[0])
    status, found = act(old, status_of, name=name), verify(act(old, series_file, name=name))
    assert (found.result.level, list(found.standings)) == (status.result, status.standings)
    assert all(row.conceded for row in status.standings if row.lost)
