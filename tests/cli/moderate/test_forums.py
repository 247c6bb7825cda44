"""Games on a forum, run from the command line."""

import time
from pathlib import Path

import pytest
from support.hosting import SKIRMISH, Terminal, sql

from pbem.report import maps

THREE = """
title = "Three ways"
rules = "gev"
[map]
columns = 8
rows = 8
[[sides]]
name = "red"
units = [{ id = "O1", type = "MARK-V", at = "0404" }]
[[sides]]
name = "blue"
units = [{ id = "CP1", type = "CP", at = "0402" }]
[[sides]]
name = "green"
units = [{ id = "TRUCK1", type = "TRUCK", at = "0406" }]
"""


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    return Terminal(tmp_path, monkeypatch, capsys)


def on_a_forum(pbem, *more):
    pbem("new --game duel --player red=forum:Ann --player blue=forum:Bo", SKIRMISH, *more)


@pytest.mark.parametrize("format", ["markdown", "bbcode", "bgg"])
def test_three_players_with_an_undo_and_a_new_player(pbem, format):
    def post():
        files = [line.strip() for line in pbem("post duel --limit 1000 --format", format).splitlines()]
        texts = {file: Path(file).read_text() for file in files if file.endswith((".md", ".txt"))}
        thread.extend(text for file, text in texts.items() if "public" in file)
        assert all(len(text) <= 1000 for text in texts.values())
        assert not any(
            code in "".join(texts.values()) for (code,) in sql(Path("home"), "SELECT code FROM codes")
        )
        return "".join(texts.values())

    thread = []
    Path("three.toml").write_text(THREE)
    pbem("new three.toml --game duel --player red=forum:Ann --player blue=forum:Bo --player green=forum:Cy")
    assert "orders duel turn 1" in post()
    pbem.submit("red", "[quote]fire O1 main at TRUCK1[/quote]\n[code]salt one\nfire O1 main at CP1[/code]")
    assert "CP1 destroyed" in post()
    assert "your move" not in pbem("undo duel --reason", "I pasted an old post")
    assert "I pasted an old post" in post()
    pbem.submit("red", "> fire O1 main at CP1\n\n**pass**")
    pbem("replace duel blue=forum:Di --reason", "Bo has left")
    assert "blue: Di" in post()
    pbem.submit("blue", "pass")
    pbem.submit("green", "pass")
    pbem.submit("red", "fire O1 main at CP1\nfire O1 missile at TRUCK1")
    assert "The winner is red" in post()
    pbem("export duel -o duel.jsonl")
    Path("thread.txt").write_text("\n".join(thread))
    found = pbem.json("verify duel.jsonl thread.txt --json")
    assert found["ok"] and "rightly signed" in found["beside"][0]["finding"]
    assert sum("the moderator's" in gap for gap in found["not_proved"]) == 2
    assert "over" in pbem("undo duel --reason late", status=1)
    assert "takes the game back" in pbem("replay duel -o -")


def test_forum_players_agree_on_an_undo_and_a_draw(pbem):
    on_a_forum(pbem)
    pbem.submit("red", "move INF1 0303")
    pbem.submit("red", "Oops.\n\n**offer undo**")
    pbem.submit("blue", "[quote]\naccept undo\n[/quote]\nHmm.", status=1)
    assert "Every side agrees" in pbem.submit("blue", "accept undo")
    assert "No draw" in pbem.submit("red", "say Hi.\naccept draw", status=1)
    pbem.submit("red", "move INF1 9999\noffer draw", status=1)
    assert "offers a draw" in pbem.submit("red", "pass\noffer draw")
    assert "draw by agreement" in pbem.submit("blue", "I accept the draw.")
    pbem("export duel -o duel.jsonl")
    pbem("verify duel.jsonl")


def test_the_moderator_starts_and_enforces_a_deadline(pbem, monkeypatch):
    def days_later(days):
        monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + days * 86_400)

    days_later(0)
    on_a_forum(pbem, "--deadline", "3d", "--on-deadline", "pass")
    assert "pbem post" in pbem("timeout duel --side red", status=1)
    assert "Mon 18 Jan 2027" in pbem("report duel --format bbcode")
    days_later(2)
    assert "has until" in pbem("timeout duel --side red", status=1)
    days_later(4)
    assert "grace ends" in pbem("timeout duel --side red")
    assert "has until" in pbem("timeout duel --side red", status=1)
    days_later(5)
    assert "waiting for blue" in pbem("timeout duel --side red")
    assert sql(Path("home"), "SELECT * FROM outbox") == []
    pbem("export duel -o duel.jsonl")
    pbem("verify duel.jsonl")
