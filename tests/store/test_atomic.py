"""Real processes, killed or raced."""

import multiprocessing
import os
import sys
from functools import partial

import pytest
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, dump, entries, play, sql, start
from support.killing import deaths, spawn

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario
from pbem.judge.judge import Judge
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="these tests fork")


def submit(folder, text=VOLLEY, barrier=None):
    with Judge(folder) as judge:
        game, sheet = judge.open("duel"), read_sheet(text)
        if barrier:
            barrier.wait()
        sys.exit(0 if judge.submit(game, "red", sheet).accepted else 3)


def create(folder, name="duel"):
    with Judge(folder) as judge:
        judge.new_game(name, load_scenario(SKIRMISH), PLAYERS)


def test_a_killed_submit_plays_wholly_or_not_at_all_and_never_rolls_anew(judge, game):
    judge.check(game, "red", read_sheet(VOLLEY))
    judge.home.close()
    untouched, played, transcripts = dump(judge.home.folder), [], set()
    for folder in deaths(submit, judge.home.folder):
        with Judge(folder) as after:
            again = after.open("duel")
            played.append(len(again.entries) == 2)
            if not played[-1]:
                assert dump(folder) == untouched
                play(after, again, "red", VOLLEY)
            assert sql(folder, "SELECT count(*) FROM outbox") == [(4,)]
            assert again.players["red"].code != game.players["red"].code
            transcripts.add(after.export(again))
    assert played == sorted(played) and played.count(False) > 10 and played[-1]
    assert len(transcripts) == 1


def test_a_killed_computer_resumes_and_the_repeated_sheet_is_not_played_twice(judge):
    start(judge, blue="bot")
    judge.home.close()
    resumed = 0
    for folder in deaths(partial(submit, text="pass"), judge.home.folder):
        with Judge(folder) as after:
            game = after.open("duel")
            if game.state.to_move == "blue":
                resumed += 1
                assert not after.submit(game, "red", read_sheet("pass")).accepted
                assert [sheet.side for _, sheet in game.sheets()] == ["red", "blue"]
    assert resumed


def test_a_killed_new_leaves_a_whole_game_or_room_for_one(tmp_path):
    (tmp_path / "home").mkdir()
    for folder in deaths(create, tmp_path / "home"):
        with Judge(folder) as after:
            try:
                game = after.open("duel")
            except InputError as error:
                assert "no game" in str(error)
                game = start(after)
            play(after, game, "red", VOLLEY)


def test_of_racing_sheets_one_plays(judge, game):
    judge.home.close()
    barrier = multiprocessing.get_context("fork").Barrier(4)
    racers = [spawn(submit, judge.home.folder, f"say {number}\n{VOLLEY}", barrier) for number in range(4)]
    for racer in racers:
        racer.join()
    codes = [racer.exitcode for racer in racers]
    assert sorted(codes) == [0, 3, 3, 3]
    (sheet,) = entries(judge, game)[1:]
    assert sheet["orders"].startswith(f"say {codes.index(0)}")
    assert verify(judge.export(game)).ok


def test_racing_to_make_a_home_gives_it_one_key(judge):
    racers = [spawn(create, judge.home.folder, name) for name in "abcd"]
    for racer in racers:
        racer.join()
    assert len({judge.open(name).key for name in "abcd"}) == 1
