"""Kills, poisonous mail and damaged games."""

import os

import pytest
from support.hosting import VOLLEY, dump, sql
from support.killing import deaths
from support.mail.post_office import DAY, HOST, RED, Office, reply, text

from pbem.errors import InputError
from pbem.judge.judge import Judge
from pbem.judge.policy.terms import read_terms
from pbem.store import home


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this test forks")
def test_a_killed_take_is_whole_or_nothing_and_never_rolls_anew(office):
    def take(folder):
        with Judge(folder) as judge:
            Office(judge).room.take(raw)

    office.reply(RED, f"check\n{VOLLEY}")  # so that each process starts with everything loaded
    raw = reply(office.newest[RED], VOLLEY)
    office.judge.home.close()
    untouched, taken, transcripts = dump(office.judge.home.folder), [], set()
    for folder in deaths(take, office.judge.home.folder):
        taken.append(dump(folder) != untouched)
        assert sql(folder, "SELECT count(*) FROM entries") == [(1 + taken[-1],)]
        take(folder)
        assert sql(folder, "SELECT kind FROM outbox WHERE sent_at IS NULL") == [("report",)] * 2
        with Judge(folder) as after:
            transcripts.add(after.export(after.open("duel")))
    assert taken == sorted(taken) and taken.count(False) > 20 and taken[-1]
    assert len(transcripts) == 1


@pytest.mark.parametrize(
    "victim", ["pbem.judge.play.resolve.finish", "pbem.mail.handling.incoming.texts_of_mail"]
)
def test_a_poisonous_mail_is_answered_once_and_stops_nothing(office, monkeypatch, victim):
    report, raw = office.newest[RED], reply(office.newest[RED], VOLLEY)
    with monkeypatch.context() as patch:
        patch.setattr(victim, lambda *given: 1 / 0)
        assert office.room.concerns(raw) and "poisonous" in office.room.take(raw).summary
    player, host, waiting = office.post()
    assert "nothing in it was played" in text(player)
    assert host["To"] == HOST and "ZeroDivisionError" in text(host) and "was not played" in text(waiting)
    assert office.take(raw) == office.sheets() == []
    office.take(reply(report, VOLLEY))
    assert office.verified().sheets == 1


def test_a_damaged_game_stops_no_other(judge):
    office = Office(judge)
    broken, _ = office.start(read_terms("1d", "pass", "0"), "broken")
    office.start(read_terms("1d", "pass", "0"))
    office.room.take(reply(broken, "resend"))
    sql(judge.home.folder, "UPDATE entries SET body = x'00' WHERE game = 1")
    log = office.room.tick(office.now + DAY)
    office.now += DAY
    assert "damaged" in office.room.take(reply(broken, VOLLEY)).summary
    assert "broken is stuck" in log[0] and office.room.tick(office.now)
    assert office.sheets() == [("red", "pass")]
    assert any(mail["Subject"].startswith("duel turn 1") for mail in office.post())


def test_with_the_home_locked_the_mail_is_not_taken(office, monkeypatch):
    raw = reply(office.newest[RED], VOLLEY)
    office.judge.home.close()
    monkeypatch.setattr(home, "_PATIENCE", 0)
    with (
        Judge(office.judge.home.folder) as other,
        other.home.transaction(write=True),
        pytest.raises(InputError, match="locked"),
    ):
        office.room.take(raw)
    office.take(raw)
    assert len(office.sheets()) == 1


def test_a_tick_plays_the_turn_that_the_computer_still_owes(judge, monkeypatch):
    office = Office(judge)
    office.start(blue="bot")
    with monkeypatch.context() as patch:
        patch.setattr(Judge, "play_bots", lambda *given: None)
        office.reply(RED, "pass")
    assert Office(judge).room.tick(None) == ["duel: the computer played blue"]


def test_a_statement_that_fails_in_one_game_stops_no_other(judge):
    office = Office(judge)
    for name in ("broken", "duel"):
        office.start(read_terms("1d", "pass", "0"), name)
    failing = "CREATE TRIGGER fail BEFORE INSERT ON entries WHEN new.game = 1 BEGIN SELECT json('{'); END"
    sql(judge.home.folder, failing)
    office.now += DAY
    assert "broken is stuck" in office.room.tick(office.now)[0]
    assert office.sheets() == [("red", "pass")]
