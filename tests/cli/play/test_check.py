"""The advice and the picture that `pbem check` gives."""

from pathlib import Path

import pytest
from support.hosting import Terminal

CHECK = "check duel orders.txt --side"


@pytest.fixture
def terminal(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    terminal.start()
    return terminal


def test_the_json_has_the_advice_beside_the_unchanged_view(terminal):
    Path("orders.txt").write_text("move INF1 0303\nfire HVY1 at O1 main")
    found = terminal.json(f"{CHECK} red --json")
    assert found["units"]["INF1"]["hex"] == "0302" and found["defeat"] is None
    assert found["idle"] == [{"unit": "HWZ1", "weapon": "gun", "count": 1, "targets": ["O1"]}]
    assert found["threats"] == {"HVY1": ["O1"], "HWZ1": ["O1"], "INF1": ["O1"]}


def test_only_a_legal_plan_is_drawn(terminal):
    Path("orders.txt").write_text("move INF1 0909")
    terminal(f"{CHECK} red --map plan.svg", status=1)
    assert not Path("plan.svg").exists()
    Path("orders.txt").write_text("move INF1 0303")
    terminal(f"{CHECK} red --map plan.svg")
    assert "not played" in Path("plan.svg").read_text(encoding="utf-8")
    assert "must end in" in terminal(f"{CHECK} red --map plan.doc", status=2)


def test_check_warns_of_a_lost_game_and_submit_plays_it(terminal):
    terminal.submit("red", "pass")
    terminal.submit("blue", "move O1 0506 0507 0508")
    terminal.submit("red", "pass")
    Path("orders.txt").write_text("move O1 0509 0510 off south")
    assert terminal(f"{CHECK} blue").startswith("These orders lose the game")
    assert "Game over" in terminal("submit duel orders.txt --side blue")
