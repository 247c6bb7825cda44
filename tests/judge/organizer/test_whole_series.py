"""Pausing, ending and observing a whole campaign or tournament."""

import pytest
from support.campaigning import begin, give_up
from support.hosting import sql
from support.series.cup import Cup, act, moderate

from pbem.judge.organizer import whole_series
from pbem.judge.play.acts import NotAllowed
from pbem.judge.policy.terms import read_terms
from pbem.judge.series.overview import games_in_play, games_of, series_file, status_of
from pbem.judge.verify.transcript import verify
from pbem.store.games import is_public


@pytest.fixture(params=["cup", "war"])
def name(request, judge):
    terms = read_terms("3d")
    Cup(judge, 3, terms=terms) if request.param == "cup" else begin(judge, terms)
    return request.param


def test_a_pause_holds_for_games_that_start_later(judge, name):
    first = act(judge, whole_series.pause, "Holiday.", 0, name=name)
    for game in first:
        moderate(judge, game, "end", "red")
    later = act(judge, games_in_play, name=name)
    assert later and all(judge.open(game).halt for game in later) and act(judge, status_of, name=name).paused
    assert not sql(judge.home.folder, "SELECT 1 FROM clocks")
    assert act(judge, whole_series.resume, "Back.", 0, name=name) == later
    assert all(judge.open(game).clocks and not judge.open(game).halt for game in later)
    assert verify(act(judge, series_file, name=name)).ok
    with pytest.raises(NotAllowed, match="not paused"):
        act(judge, whole_series.resume, "Back.", 0, name=name)


def test_a_game_that_was_paused_by_itself_stays_paused(judge):
    Cup(judge, 2)
    moderate(judge, "cup-r1-1a", "pause")
    act(judge, whole_series.pause, "Holiday.", 0)
    assert act(judge, whole_series.resume, "Back.", 0) == ["cup-r1-1b"] and judge.open("cup-r1-1a").halt


def test_an_end_starts_no_further_game_and_the_results_stand(judge, name):
    give_up(judge, act(judge, games_of, name=name)[0], "red")
    games = act(judge, games_of, name=name)
    act(judge, whole_series.pause, "Wait.", 0, name=name)
    assert act(judge, whole_series.end, "The club has closed.", 0, name=name) == games[1:]
    status, found = act(judge, status_of, name=name), verify(act(judge, series_file, name=name))
    assert act(judge, games_of, name=name) == games and [row.score for row in status.standings][:2] == [1, 0]
    assert "ended it early" in status.result and found.result.level == status.result
    assert any("The club has closed." in gap for gap in found.not_proved)
    with pytest.raises(NotAllowed, match="is over"):
        act(judge, whole_series.pause, "Wait.", 0, name=name)


def test_an_observer_follows_later_games_until_removed(judge, name):
    def watched():
        return [
            game for (game,) in sql(judge.home.folder, "SELECT name FROM observers JOIN games ON id = game")
        ]

    def next_games():
        for game in act(judge, games_in_play, name=name):
            give_up(judge, game, judge.open(game).state.order[0])
        return act(judge, games_in_play, name=name)

    act(judge, whole_series.add_observer, "fan@example.org", name=name)
    assert next_games() and watched() == act(judge, games_of, name=name)
    act(judge, whole_series.remove_observer, "Fan@example.org", name=name)
    assert next_games() and not watched()


def test_the_later_games_of_a_public_tournament_are_public(judge):
    cup = Cup(judge, 3, public=True)
    cup.play_round()
    with judge.home.transaction() as db:
        assert is_public(db, "cup-r1-1a") and is_public(db, "cup-r2-1b")
