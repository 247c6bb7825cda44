"""The computer thinks with the home unlocked, and against a person at the table it plays die by die."""

import time
from pathlib import Path

import pytest
from support.hosting import PLAYERS, Terminal, lasting_skirmish, play, start_solo
from support.mail.post_office import DAY, RED, Office, at_table, text
from support.stand_in import HINT, StandIn

from pbem.game.loading.load import read_scenario
from pbem.judge import judge as judges
from pbem.judge.judge import Judge
from pbem.judge.play.undos import take_back_alone
from pbem.judge.policy.terms import read_terms
from pbem.judge.replay_page import replay_page
from pbem.report import maps
from pbem.web.local_games import start_local_game

SHOTS = ["fire O1 main at HVY1", "fire O1 missile at INF1"]


@pytest.fixture(autouse=True)
def computer(judge, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    yield (computer := StandIn(monkeypatch, judge.home.folder))
    assert not computer.found_it_locked


@pytest.fixture
def solo(judge, computer):
    start_solo(judge)
    (office := Office(judge)).post()
    computer.steps = list(SHOTS)
    return office


def blues(office):
    return [orders.removesuffix("\npause") for side, orders in office.sheets() if side == "blue"]


def test_at_the_table_each_roll_is_a_sheet_and_one_mail_tells_a_slow_turn(solo, computer):
    def take_long():
        solo.now += 45
        early.extend(solo.post())

    early, computer.meanwhile, solo.judge._clock = [], take_long, lambda: solo.now
    at_table(solo, "red", "pass")
    (report,) = solo.wait(0)
    assert blues(solo) == [*SHOTS, "pass"] and not early
    assert "Blue made 2 attacks" in text(report) and "Paused" not in text(report)
    assert solo.verified().dice == 2 and replay_page(solo.judge.export(solo.game), {})


def test_by_mail_the_turn_is_whole_again(solo, computer):
    at_table(solo, "red", "pass")
    solo.wait(0)
    solo.reply(RED, "pass")
    assert computer.calls == [("step", "blue")] * 3 + [("sheet", "blue")]


def test_the_plain_player_never_goes_die_by_die(judge, computer):
    judge.new_game("duel", read_scenario(lasting_skirmish()), PLAYERS | {"blue": "bot:plain"})
    at_table(office := Office(judge), "red", "pass")
    office.wait(0)
    assert len(blues(office)) == 1 and not computer.calls


def test_a_game_of_pbem_play_goes_die_by_die_from_its_first_turn(judge, computer):
    with judge.home.transaction(write=True, create=True) as db:
        name = start_local_game(db, read_scenario(lasting_skirmish()), "blue")
    judge.play_bots(judge.open(name))
    assert computer.calls == [("step", "red")]


def test_a_turn_that_was_cut_short_resumes_and_is_taken_back_whole(solo, computer):
    def die_after_one_roll():
        if len(computer.calls) == 2:
            raise KeyboardInterrupt

    at_table(solo, "red", "pass")
    computer.meanwhile = die_after_one_roll
    with pytest.raises(KeyboardInterrupt):
        solo.wait(0)
    with Judge(solo.judge.home.folder) as restarted:
        assert len(Office(restarted).wait(0)) == 1
    assert blues(solo) == [*SHOTS, "pass"]
    with solo.judge.home.transaction(write=True) as db:
        take_back_alone(db, solo.judge.games.open(db, "duel"), "red", solo.now)
    assert (solo.game.state.turn, solo.game.state.to_move) == (1, "red") and solo.verified()


@pytest.mark.parametrize(("steps", "sheets"), [(["fire NOBODY at HVY1"], 1), (["move O1 0506", *SHOTS], 3)])
def test_steps_that_are_refused_or_never_end_give_way_to_a_whole_sheet(
    solo, computer, monkeypatch, steps, sheets
):
    monkeypatch.setattr(judges, "MOST_BOT_STEPS", 2)
    computer.steps = list(steps)
    at_table(solo, "red", "pass")
    solo.wait(0)
    assert len(blues(solo)) == sheets and solo.game.state.to_move == "red"


def test_a_sheet_for_a_head_that_has_moved_is_not_played(solo, computer):
    def take_back():
        with Judge(solo.judge.home.folder) as other, other.home.transaction(write=True) as db:
            take_back_alone(db, other.games.open(db, "duel"), "red", solo.now)

    computer.meanwhile = take_back
    play(solo.judge, solo.game, "red", "pass")
    assert computer.calls and not blues(solo)


@pytest.mark.parametrize("answers", [False, True])
def test_a_missed_deadline_is_thought_out_unlocked_and_late_orders_come_first(judge, computer, answers):
    def answer():
        with Judge(judge.home.folder) as other:
            play(other, other.open("duel"), "red", "pass")

    (office := Office(judge)).start(read_terms("3d", "bot", "0"))
    computer.meanwhile = answer if answers else computer.meanwhile
    office.wait(3 * DAY)
    assert computer.calls and office.sheets() == [("red", "pass" if answers else HINT)]
    assert ("missed" in office.acts()) != answers and office.verified()


def test_so_is_one_that_the_moderator_enforces(tmp_path, monkeypatch, capsys, computer):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    Path("duel.toml").write_text(lasting_skirmish(), encoding="utf-8")
    terms = "--deadline 1d --grace 0 --on-deadline bot"
    pbem(f"new duel.toml --game duel --player red=forum:Ann --player blue=bot {terms}")
    pbem("report duel --format bbcode")
    later = time.time() + 2 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    pbem("timeout duel --side red")
    assert computer.calls == [("sheet", "red"), ("sheet", "blue")]


def test_a_stand_in_changes_no_standing_order_and_offers_no_ceasefire(judge, computer):
    (office := Office(judge)).start(read_terms("3d", "bot", "0"))
    computer.sheets["red"] = "standing intercept all\nceasefire"
    office.wait(3 * DAY)
    assert office.sheets() == [("red", "pass")]
