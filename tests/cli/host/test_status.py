"""`deliver`, `games`, `status`, `observe` and `backup`."""

import io
import sys
from pathlib import Path

import pytest
from support.hosting import VOLLEY, Terminal, dump, sql
from support.mail.post_office import RED, Office, reply

from pbem.judge.judge import Judge


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


def post():
    with Judge(Path("home")) as judge:
        return Office(judge).post()


def test_deliver_plays_a_reply_and_status_follows(pbem, monkeypatch):
    def deliver(raw, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        return pbem("deliver", status=status)

    assert "no games" in deliver(b"", status=2) and pbem.json("games --json") == []
    assert "then the turn is passed" in pbem.start("--deadline", "3d", "--on-deadline", "Pass")
    assert f"duel report to {RED}" in pbem("status")
    (report,) = post()
    assert pbem("games") == "duel  turn 1, waiting for red, due Mon 18 Jan 2027, 08:00 UTC\n"
    assert deliver(b"\xff\xfe nonsense") == "not for the judge\n"
    assert deliver(reply(report, "move HVY1 0909")) == "duel, red: draft 1, refused\n"
    assert deliver(reply(report, VOLLEY)) == "duel, red: played\n"
    status = pbem.json("status DUEL --json")
    assert [mail["what"] for mail in status["queue"]] == ["draft 1, refused", "report"]
    assert status["games"] == pbem.json("games --json")
    assert (status["games"][0]["to_move"], status["games"][0]["queued"]) == ("blue", 2)
    assert "no game `dual`" in pbem("status dual", status=2)


def test_observers_come_and_go_and_submit_queues_their_reports(pbem):
    pbem.start("--observer", "One <one@example.org>")
    pbem("observe duel two@example.org")
    assert "already" in pbem("observe duel TWO@example.org", status=2)
    assert "not a mail address" in pbem("observe duel bot", status=2)
    pbem("observe duel one@example.org --remove")
    assert [mail["To"] for mail in post()] == [RED, "two@example.org"]
    pbem.submit("red", VOLLEY)
    assert [mail["To"] for mail in post()] == [RED, "two@example.org"]


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ("--on-deadline pass", "need a deadline"),
        ("--deadline 3d --on-deadline explode", "wait, pass, bot or forfeit"),
        ("--deadline 3d --grace later", "not a grace"),
        ("--deadline 3d --vacation -1", "vacation days"),
        ("--observer nobody", "not a mail address"),
    ],
)
def test_bad_terms_make_no_home(pbem, more, why):
    assert why in pbem(f"new basic --game x --player ogre=bot --player defense=bot {more}", status=2)
    assert not Path("home").exists()


def test_a_backup_is_whole_and_private_and_replaces_nothing(pbem):
    pbem.start()
    Path("copy").mkdir()
    assert "`pbem restore`" in pbem("backup copy/pbem.sqlite")
    assert dump(Path("copy")) == dump(Path("home")) and sql(Path("copy"), "PRAGMA user_version") == [(5,)]
    assert Path("copy/pbem.sqlite").stat().st_mode & 0o777 == 0o600
    for taken in ("copy/pbem.sqlite", "home/pbem.sqlite", "home/pbem.sqlite-journal", "home/judge.toml"):
        assert "never replaces" in pbem("backup -o", taken, status=2)
    assert "Cannot write" in pbem("backup missing/file", status=2)
    pbem("backup copy")
    assert len(list(Path("copy").iterdir())) == 2
