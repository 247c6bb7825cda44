"""A damaged home is named and left as it is, and what is secret stays with its owner."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.hosting import SKIRMISH, VOLLEY, Terminal, dump, sql

HOME = Path("home")


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    terminal.start()
    Path("home/judge.toml").write_text('address = "judge@example.org"')
    return terminal


@pytest.mark.parametrize("key", [f"'{'ab' * 32}'", "'xyz'", "x'00'"])
def test_a_damaged_key_signs_nothing(pbem, key):
    sql(HOME, f"UPDATE referee SET private_key = {key}")
    before = dump(HOME)
    assert "key" in pbem.submit("red", VOLLEY, status=2)
    for line in ("key", "report duel", "serve --once", "backup copy", "pause duel --reason x"):
        assert "is damaged" in pbem(line, status=2)
    assert "is damaged" in pbem("new dice --game pub --player A=forum:A", status=2)
    assert dump(HOME) == before and not list(Path().glob("*copy*"))
    pbem("export duel -o duel.jsonl")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = replace(body, 'HVY1', 'HVY7') WHERE game = 1",
        "UPDATE entries SET sig = replace(sig, 'a', 'b') WHERE game = 1",
        "UPDATE chains SET checkpoints = zeroblob(length(checkpoints)) WHERE game = 1",
        "DELETE FROM sealed WHERE game = 1",
    ],
)
def test_a_damaged_game_is_named_and_the_others_are_still_kept(pbem, damage):
    pbem("new --game other --player red=forum:A --player blue=forum:B", SKIRMISH)
    sql(HOME, damage)
    assert "duel is damaged" in pbem("backup copy", status=2)
    assert not Path("copy").exists()
    assert "other: held" in pbem("--home new restore copy.damaged")


def test_a_damaged_file_is_not_backed_up(pbem):
    ((page,),) = sql(HOME, "SELECT rootpage FROM sqlite_master WHERE name = 'players_by_mailbox'")
    with (HOME / "pbem.sqlite").open("r+b") as file:
        file.seek((page - 1) * sql(HOME, "PRAGMA page_size")[0][0])
        file.write(b"\xff" * 64)
    assert "is damaged" in pbem("backup copy", status=2)
    assert not list(Path().glob("*copy*")) and not list(Path().glob(".pbem*"))


def test_an_emptied_database_is_not_made_anew(pbem):
    (HOME / "pbem.sqlite").write_bytes(b"")
    for line in ("serve --once", "games", "new dice --game pub --player A=forum:A", "backup copy"):
        assert "is empty" in pbem(line, status=2)
    assert (HOME / "pbem.sqlite").read_bytes() == b""


def test_a_home_that_has_served_is_not_made_anew_by_serving(pbem):
    pbem("serve --once")
    (HOME / "pbem.sqlite").unlink()
    assert "is missing" in pbem("serve --once", status=2)
    pbem.start()


def test_only_restore_opens_a_backup(pbem):
    pbem("backup copy")
    shutil.copy("copy", HOME / "pbem.sqlite")
    assert "is a backup" in pbem.submit("red", VOLLEY, status=2)
    assert "held" in pbem("--home new restore copy")
    pbem("--home new resume duel --rewind")


def test_files_with_one_sides_view_are_private(pbem):
    before = os.umask(0o022)
    Path("old.svg").write_text("readable by all")
    for line in ("map duel --side red -o old.svg", "pad duel --side red -o pad.html", "map duel -o all.txt"):
        pbem(line)
    Path("home/judge.toml").write_text(
        '[web]\nurl = "https://ogre.example.org"'
    )  # so there is a link to send
    pbem("post duel")
    os.umask(before)
    files = [*map(Path, ("old.svg", "pad.html", "all.txt")), *Path("duel").glob("*.md")]
    modes = {file.name: file.stat().st_mode & 0o777 for file in files}
    assert {name for name, mode in modes.items() if mode == 0o644} == {"all.txt", "duel-000-public.md"}
    assert sorted(modes.values()) == [0o600] * 3 + [0o644] * 2


def test_redirected_output_is_utf_8(pbem):
    pbem.submit("red", "say Привет → 你好")
    command = [sys.executable, "-m", "pbem", "report", "duel"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    assert "Привет → 你好" in done.stdout.decode("utf-8")


@pytest.mark.parametrize(
    "post",
    [
        "[code]{}[/code]",
        '[CODE lang="json"]\n{}\n[/CODE]',
        "Here is the game:\n\n```json\n{}\n```\nCheers",
        "[c]\n{}\n[/c]",
        "<pre>{}</pre>",
        "[codebox]{}[/codebox] Cheers",
        "{code}\n{}\n{code}",
        "See `{}`",
        "```json title=x\n{}\n```\nCheers",
    ],
)
def test_a_pasted_transcript_verifies_or_is_unreadable(pbem, post):
    pbem.submit("red", f"say See  you [code]\n{VOLLEY}")
    whole = pbem("export duel -o -").strip()
    first, rest = whole.split("\n", 1)
    spaced = "\n".join(json.dumps(json.loads(line), separators=(", ", " : ")) for line in (first, rest))
    for text in (
        post.replace("{}", whole),
        post.replace("{}", spaced),
        post.replace("{}", first) + "\n" + post.replace("{}", rest),
    ):
        Path("post.txt").write_text(text)
        assert json.loads(pbem("verify post.txt --json"))["entries"] == 2
    for changed in (
        whole[:-20],
        f"{first}\n{whole}",
        whole.replace('"', "&quot;"),
        first + "\n" + rest.replace('"', "&quot;"),
        whole.replace("See you", "See\nyou"),
        whole.replace("See you", "Se e you"),
    ):
        Path("post.txt").write_text(post.replace("{}", changed))
        assert "FAILED" not in pbem("verify post.txt", status=2)
