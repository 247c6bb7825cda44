import os
import shutil
from pathlib import Path

import pytest
from support import outsider
from support.hosting import WHOLE_GAME, Terminal


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    """With a finished game, exported."""
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem.start()
    for side, text in WHOLE_GAME:
        pbem.submit(side, text, "--json")
    pbem("export duel -o duel.jsonl")
    return pbem


def test_a_player_verifies_with_no_home_and_what_the_report_prints(pbem):
    key, head = (
        word for word in pbem("report duel --side red").split() if len(word) in (32, 64) and word.isalnum()
    )
    shutil.rmtree("home")
    Path("saved.txt").write_text(Path("duel.jsonl").read_text(), encoding="utf-16", newline="\r\n")
    said = pbem(f"verify saved.txt --key {key} --head {head}")
    assert said.startswith("Verified duel: 8 entries, 5 sheets and 4 dice.")
    assert "Not proved:" in said and "--key" not in said
    found = pbem.json("verify saved.txt --json")
    assert (found["ok"], found["head"], found["result"]["winner"]) == (True, head, "blue")
    assert not Path("home").exists()


def test_a_failure_names_the_entry(pbem):
    entries = outsider.loads(Path("duel.jsonl").read_bytes())
    entries[4]["rolls"][0] = entries[4]["rolls"][0] % 6 + 1
    Path("false.jsonl").write_bytes(outsider.dumps(outsider.resigned(entries)))
    assert pbem("verify false.jsonl", status=1).startswith("FAILED at entry 4. Its dice are false")
    found = pbem.json("verify false.jsonl --json", status=1)
    assert (found["ok"], found["failure"]["entry"], found["failure"]["test"]) == (False, 4, "dice")
    assert "entry 0" in pbem("verify duel.jsonl --key", outsider.FORGER_KEY, status=1)
    assert "cut short" in pbem("verify duel.jsonl --head", "0" * 64, status=1)


def test_what_cannot_be_read_is_status_2(pbem):
    assert "Cannot read" in pbem("verify lost.jsonl", status=2)
    assert "not a transcript" in pbem("verify orders.txt", status=2)
    assert "hex digits" in pbem("verify duel.jsonl --key xyz", status=2)


def test_export_to_standard_output(pbem):
    assert pbem("export duel -o -") == Path("duel.jsonl").read_text()


def test_a_failed_export_keeps_the_old_file(pbem, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("duel.jsonl").write_text("last week's")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in pbem("export duel -o duel.jsonl", status=2)
    assert Path("duel.jsonl").read_text() == "last week's"
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize(
    "name", ["pbem.sqlite", "pbem.sqlite-journal", "judge.toml", "serve.lock", "maps/g1.toml"]
)
def test_export_never_overwrites_the_home(pbem, name):
    Path("home/maps").mkdir()
    Path("home/maps/g1.toml").write_text("# mine")
    Path("link").symlink_to(Path("home", name))
    for output in (f"home/{name}", f"home/maps/../{name}", "link"):
        assert "a home's own files" in pbem("export duel -o", output, status=2)
    pbem("export duel -o home/duel.jsonl")
    pbem("report duel")
