"""The next battle starts once, however the last one ends."""

import multiprocessing
import os
import signal

import pytest
from support.campaigning import GUARD, begin, course, give_up
from support.hosting import dump, sql
from support.killing import spawn
from support.mail.post_office import BLUE, DAY, RED, Office, text
from support.series.looking import export_series

from pbem.judge.judge import Judge
from pbem.judge.play.moderator import Moderator
from pbem.judge.policy.terms import read_terms
from pbem.judge.series.campaigns import running
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.report import maps

RAID = [("first", "war-1"), ("raid", "war-2")]


@pytest.fixture
def office(judge, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    office = Office(judge)
    begin(judge, read_terms("1d", "forfeit", "0"))
    office.post()
    return office


def test_by_mail(office):
    mails = [mail for mail in office.reply(RED, "resign war-1") if mail["To"] == BLUE]
    assert [mail["Subject"][:5] for mail in mails] == ["war-1", "war-2"]
    assert "Battle 2, raid, is the game war-2" in text(mails[0])
    files = {part.get_filename(): part.get_content() for part in mails[0].iter_attachments()}
    assert verify(files["war-campaign.jsonl"]).ok
    office.reply(RED, GUARD)
    office.reply(BLUE, "repair O1 15 treads")
    assert office.judge.open("war-2").state.units["O1"].treads == 35


def test_at_a_deadline_and_with_the_same_terms(office):
    office.wait(DAY)
    assert course(office.judge) == RAID
    office.wait(DAY)
    assert course(office.judge) == [*RAID, ("siege", "war-3")]


def test_a_draw_takes_its_own_branch(office):
    office.reply(RED, "offer draw")
    office.reply(BLUE, "accept draw")
    assert "is over: red and blue share the campaign" in text(office.newest[RED])


def test_by_a_ruling_and_with_the_player_who_took_over(judge):
    game = begin(judge)
    for act, *given in (("replace_player", "red", "new@example.org"), ("pause",), ("end", "blue")):
        with judge.home.transaction(write=True) as db:
            getattr(Moderator(db, game, "Red has left.", 0), act)(*given)
    assert course(judge) == RAID
    assert judge.open("war-2").players["guard"].address == "new@example.org"
    assert verify(export_series(judge.home, "war")).ok


def resign(folder, gate=None):
    with Judge(folder) as judge:
        game = judge.open("war-1")
        gate and gate.wait()
        judge.submit(game, "red", read_sheet("resign war-1"))


@pytest.mark.parametrize("step", ["start_fixture", "post_standings"])
def test_a_killed_judge_has_done_all_or_nothing(judge, step):
    def die(folder):
        setattr(running, step, lambda *given: os.kill(os.getpid(), signal.SIGKILL))
        resign(folder)

    begin(judge)
    judge.home.close()
    before = dump(judge.home.folder)
    (process := spawn(die, judge.home.folder)).join()
    assert (process.exitcode, dump(judge.home.folder)) == (-signal.SIGKILL, before)
    give_up(judge, "war-1", "red")
    assert course(judge) == RAID


def test_a_race_starts_one_battle(judge):
    begin(judge)
    judge.home.close()
    gate = multiprocessing.get_context("fork").Barrier(3)
    for process in [spawn(resign, judge.home.folder, gate) for _ in range(3)]:
        process.join()
        assert process.exitcode == 0
    assert sql(judge.home.folder, "SELECT name FROM games ORDER BY id") == [("war-1",), ("war-2",)]
