import shutil
from pathlib import Path

import click
import pytest
from support import outsider
from support.hosting import SKIRMISH, VOLLEY, Terminal, dump
from support.peer_games import assert_sound

TO_RED, TO_BLUE = "duel-to-red.jsonl", "duel-to-blue.jsonl"


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    """Red, at the home `red`, has invited blue, who has joined."""
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem("--home red peer start --game duel --side red", SKIRMISH)
    assert "not a shipped one" in pbem(f"--home blue peer join {TO_BLUE}")
    return pbem


def turn(pbem, side, orders, file=None, status=0):
    Path("orders.txt").write_text(orders)
    return pbem(f"--home {side} peer turn {file or f'duel-to-{side}.jsonl'} orders.txt", status=status)


def test_a_whole_game_takes_one_command_and_one_file_a_turn(pbem):
    assert "peers need none" in turn(pbem, "red", f"salt purple heron\n{VOLLEY}")
    assert "(#2=" in turn(pbem, "blue", "move O1 0506")
    assert "0505 > 0506" in turn(pbem, "red", "resign duel")
    assert "You win!" in pbem(f"--home blue peer turn {TO_BLUE}")
    assert "The winner is blue" in pbem(f"--home red peer turn {TO_RED}")
    assert pbem("--home red export duel -o -") == Path(TO_RED).read_text()
    assert_sound(outsider.loads(Path(TO_RED).read_bytes()))
    assert "Key of blue" in pbem(f"verify {TO_RED}")
    assert "over" in pbem("--home red games")


def test_the_usual_commands_work(pbem):
    said = pbem(f"--home red peer turn {TO_RED}")
    assert "your move as red" in said and "salt" not in said and "referee" not in said
    Path("orders.txt").write_text(VOLLEY)
    assert "to hit" in pbem("--home red check duel orders.txt --side red")
    assert "pbem peer turn" in pbem("--home red submit duel orders.txt --side red", status=2)
    turn(pbem, "red", VOLLEY, "duel")
    assert "waiting for blue" in pbem("--home red report duel --side red")
    assert "waiting for blue" in pbem("--home red status duel")
    assert "O1" in pbem("--home red map duel -o -")


def test_a_repeated_or_stale_file_changes_nothing(pbem):
    shutil.copy(TO_RED, "old.jsonl")
    shutil.copy(TO_BLUE, "invitation.jsonl")
    turn(pbem, "red", VOLLEY)
    assert "waiting for blue" in turn(pbem, "red", "pass", "duel", status=1)
    turn(pbem, "blue", "pass")
    pbem(f"--home red peer turn {TO_RED}")
    before = dump(Path("red")), dump(Path("blue"))
    for line in (f"red peer turn {TO_RED}", "red peer turn old.jsonl", "blue peer join invitation.jsonl"):
        assert "nothing new" in pbem(f"--home {line}")
    assert "moved on" in turn(pbem, "red", VOLLEY, "old.jsonl", status=1)
    assert "moved on" in turn(pbem, "blue", "pass", status=1)
    assert (dump(Path("red")), dump(Path("blue"))) == before


def test_a_lost_file_is_written_again(pbem):
    Path("orders.txt").write_text(VOLLEY)
    assert "peer file duel" in pbem(f"--home red peer turn {TO_RED} orders.txt -o no/such.jsonl", status=2)
    pbem("--home red peer file duel")
    sent = Path(TO_BLUE).read_bytes()
    Path(TO_BLUE).unlink()
    pbem("--home red peer file duel")
    assert Path(TO_BLUE).read_bytes() == sent and len(sent.splitlines()) == 3


def test_refused_orders_still_leave_the_sheet_answered(pbem):
    turn(pbem, "red", VOLLEY)
    Path(TO_BLUE).write_text(Path(TO_BLUE).read_text(), encoding="utf-16", newline="\r\n")
    said = turn(pbem, "blue", "move O1 0909", status=1)
    assert "(#1=" in said and "Refused" in said
    assert "Signed your sheet as entry 4" in turn(pbem, "blue", "pass")


def test_a_pause_costs_one_more_file(pbem):
    turn(pbem, "red", "fire HWZ1 at O1 treads\npause")
    assert f"Send {TO_RED}" in pbem(f"--home blue peer turn {TO_BLUE}")
    assert "Signed" in turn(pbem, "red", "fire HVY1 at O1 treads")


def test_a_terminal_offers_the_blank_sheet_until_it_is_right(pbem, monkeypatch):
    drafts = iter(["move HVY1 0909", VOLLEY])
    monkeypatch.setattr("pbem.cli.other_ways.peers._at_terminal", lambda: True)
    monkeypatch.setattr(click, "confirm", lambda *words, **more: True)
    monkeypatch.setattr(click, "edit", lambda text: next(drafts))
    said = pbem(f"--home red peer turn {TO_RED}")
    assert said.index("Refused") < said.index("to hit") < said.index("Signed")
    assert outsider.loads(Path(TO_BLUE).read_bytes())[-1]["orders"] == VOLLEY


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--home x peer start breakthrough --option mines --game g --side attacker", "and mines)"),
        ("--home x peer start ceasefire-collapse --game g --side blue", "screen"),
        ("--home x peer start basic --game g --side green", "no side"),
        ("--home red peer start basic --game duel --side ogre", "already a game"),
        (f"--home x peer turn {TO_BLUE}", "peer join"),
        (f"--home x peer join {TO_RED}", "joined duel already"),
        ("--home red peer turn lost.jsonl", "Cannot read"),
        (f"--home red peer turn {TO_RED} lost.txt", "Cannot read"),
    ],
)
def test_wrong_use(pbem, line, words):
    before = dump(Path("red"))
    assert words in pbem(line, status=2)
    assert dump(Path("red")) == before


def test_a_restored_game_signs_nothing_until_it_has_the_newest_file(pbem):
    pbem("--home red backup copy")
    Path("orders.txt").write_text("pass")
    Path("old.jsonl").write_bytes(Path(TO_RED).read_bytes())
    pbem(f"--home red peer turn {TO_RED} orders.txt")
    pbem(f"--home blue peer turn {TO_BLUE} orders.txt")
    assert "held" in pbem("--home new restore copy")
    Path("other.txt").write_text("move INF1 0303")
    for line in ("old.jsonl other.txt", "duel other.txt", TO_RED):
        assert "Nothing was signed" in pbem(f"--home new peer turn {line}", status=1)
    pbem(f"--home new resume duel --transcript {TO_RED}")
    pbem("--home new peer turn duel other.txt")
    assert "CHEATING" not in pbem(f"--home blue peer turn {TO_BLUE}")
    assert pbem.json(f"verify {TO_BLUE} --json")["sheets"] == 2
