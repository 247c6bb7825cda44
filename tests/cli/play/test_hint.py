"""`pbem hint`."""

from pathlib import Path

import pytest
from support.hosting import SKIRMISH, VOLLEY, Terminal
from support.stand_in import HINT, StandIn


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    computer = StandIn(monkeypatch, tmp_path / "home")
    yield Terminal(tmp_path, monkeypatch, capsys)
    assert not computer.found_it_locked


def why_not(pbem, line):
    return pbem.json(f"{line} --json", status=1)["problems"][0]["message"]


def test_it_plays_nothing_and_prints_a_sheet_that_serves_for_one_turn(pbem):
    pbem("new --game duel --player red=forum:Ann --player blue=bot", SKIRMISH)
    before = pbem("report duel")
    sheet = pbem("hint duel")
    assert sheet == f"orders duel turn 1\n{HINT}\n"
    facts = pbem.json("hint duel --side RED --json")
    assert facts["orders"] == sheet.strip() and len(facts["attacks"]) == 2
    assert "pbem hint" in pbem.submit("red", f"hint\n{VOLLEY}", status=1)
    assert pbem("report duel") == before
    pbem.submit("red", sheet)
    assert "turn 1" in pbem.submit("red", sheet, status=1)


def test_a_game_with_a_hint_is_not_counted_by_the_club(pbem):
    pbem("new --game duel --public --player red=forum:Ann --player blue=bot", SKIRMISH)
    pbem("hint duel")
    pbem.submit("red", "resign duel")
    pbem("site -o site")
    assert any(b"the computer gave hints" in file.read_bytes() for file in Path("site").glob("*.html"))


def test_each_refusal_names_its_cause(pbem):
    pbem.start()
    assert "blue is played by a person" in why_not(pbem, "hint duel")
    pbem("replace duel blue=bot --reason Gone")
    assert "the computer plays blue" in why_not(pbem, "hint duel --side blue")
    pbem("pause duel --reason Holiday")
    assert "has paused" in why_not(pbem, "hint duel")
    pbem("end duel --draw --reason Enough")
    assert "is over" in why_not(pbem, "hint duel")
    pbem("new dice --game cards --player a=forum:A --player b=forum:B")
    assert "dice table" in why_not(pbem, "hint cards")
