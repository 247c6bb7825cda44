"""A folder in place of a mailbox."""

import re
import sys
import time
from pathlib import Path

import pytest
from support.hosting import VOLLEY, sql
from support.mail.host import BLUE, RED, parsed, reply, sheets, written

from pbem.mail.transport import folder

IN, OUT, TAKEN = Path("post/in"), Path("post/out"), Path("post/taken")


@pytest.fixture
def report(host, monkeypatch):
    monkeypatch.setattr(folder, "SETTLE", 0)
    host("setup --folder post")
    host.start()
    host.once()
    (path,) = OUT.glob(f"*-{RED}.eml")
    return path.read_bytes()


def test_a_turn_goes_in_and_reports_come_out(host, report):
    (code,) = re.findall(r"code (\w{10})", parsed(report)["Subject"])
    name = f"Re code {code.upper()} \x1b[2J.EML"  # as a mail program names it, and worse
    (IN / name).write_bytes(reply(report, VOLLEY))
    (IN / "lunch.eml").write_bytes(written("friend@example.org", "Lunch?", "At noon.").as_bytes())
    (IN / "notes.txt").write_text("Not a mail.")
    said = host.once()
    assert len(sheets("home")) == 1
    assert len(list(OUT.glob(f"*-{BLUE}.eml"))) == 2
    assert sorted(path.name for path in IN.iterdir()) == ["lunch.eml", "notes.txt"]
    assert [path.name for path in TAKEN.iterdir()] == [name]
    assert code not in said.lower()
    assert "\x1b" not in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_mail_saved_by_an_editor_plays(host, report, encoding):
    (IN / "turn.eml").write_bytes(reply(report, VOLLEY).decode().encode(encoding))
    host.once()
    assert len(sheets("home")) == 1


def test_a_name_used_again_overwrites_nothing(host, report):
    for orders in ("fire at will", VOLLEY):
        (IN / "turn.eml").write_bytes(reply(report, orders))
        host.once()
    assert len(list(TAKEN.iterdir())) == 2
    assert len(sheets("home")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whether a file is open for writing")
def test_a_file_that_is_still_open_is_not_taken(host, report):
    first, second = reply(report, VOLLEY).split(b"HWZ1 at", 1)
    with (IN / "turn.eml").open("wb", buffering=0) as file:
        file.write(first)
        assert "still being written" in host.once(status=1)
        file.write(b"HWZ1 at" + second)
    host.once()
    assert len(sheets("home")) == 1


def test_a_file_that_grows_is_not_taken(host, report, monkeypatch):
    whole = reply(report, VOLLEY)
    (IN / "turn.eml").write_bytes(whole[:40])
    assert "not a whole mail" in host.once(status=1)
    (IN / "turn.eml").write_bytes(whole[:-40])
    with monkeypatch.context() as patch:
        patch.setattr(folder.time, "sleep", lambda seconds: (IN / "turn.eml").write_bytes(whole))
        host.once(status=1)
    assert list(TAKEN.iterdir()) == []
    host.once()
    assert len(sheets("home")) == 1


def test_a_missing_folder_is_not_made_anew_and_its_time_is_given_back(host, monkeypatch):
    monkeypatch.setattr(folder, "SETTLE", 0)
    host("setup --folder post --host-address host@example.org")
    host.start("--deadline", "3d")
    host.once()
    (before,) = host.json("games --json")
    Path("post").rename("unmounted")
    for _ in range(2):
        assert "is missing" in host.once(status=1)
        time.sleep(1.1)
    assert not Path("post").exists()
    Path("unmounted").rename("post")
    assert "Every running deadline has been moved" in host.once()
    (game,) = host.json("games --json")
    assert game["due_at"] >= before["due_at"] + 2
    assert len(list(OUT.glob("*-host@example.org.eml"))) == 1


def test_a_folder_that_the_home_has_no_note_of_is_not_made_while_a_clock_runs(host):
    host("setup --folder post")
    host.start("--deadline", "3d")
    host.once()
    sql(Path("home"), "DELETE FROM memory")
    Path("post").rename("unmounted")
    assert "is missing" in host.once(status=1)
