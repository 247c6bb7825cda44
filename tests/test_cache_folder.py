"""The cache of compiled code, grammar and templates only saves time. A turn is played without it."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.paths import ROOT

from pbem import cache_folder
from pbem.cache_folder import read_cached, source_version, write_cached

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

TRY = ["try", "docs/example/ridge-run.toml", "docs/example/turn.txt", "--dice", "2 3 5 4"]


def play_a_turn(cache):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    done = subprocess.run(
        [sys.executable, "-m", "pbem", *TRY], cwd=ROOT, env=environment, text=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "O1 rams HVY2 in 1012." in done.stdout


def test_the_cache_is_private_and_reused_and_a_damaged_file_is_replaced(tmp_path):
    with ThreadPoolExecutor() as racers:
        list(racers.map(play_a_turn, [tmp_path] * 2))
    play_a_turn(tmp_path)
    written = {file: file.stat() for file in (tmp_path / "pbem").iterdir()}
    assert {file.suffix for file in written} == {".lark-tables", ".jinja", f".{sys.implementation.cache_tag}"}
    assert not any(was.st_mode & 0o077 for was in written.values())
    play_a_turn(tmp_path)
    assert all(file.stat().st_mtime_ns == was.st_mtime_ns for file, was in written.items())
    for spoil in (
        lambda data: data.replace(b"ram", b"mar").replace(b"wrap", b"warp"),
        lambda data: data[:20],
    ):
        for file in written:
            file.write_bytes(spoil(file.read_bytes()))
        play_a_turn(tmp_path)
    assert all(file.stat().st_size > 20 for file in written)


def test_a_file_is_read_only_under_its_own_key(tmp_path):
    write_cached(tmp_path, "file", "key", b"data")
    assert [read_cached(tmp_path, "file", key) for key in ("key", "other")] == [b"data", None]


def test_the_oldest_files_make_room_for_a_new_one(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_folder, "_MOST_BYTES", 40_000)
    for number in range(6):
        write_cached(tmp_path, str(number), "key", bytes(9_000))
        os.utime(tmp_path / str(number), (number, number))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["3", "4", "5"]


def test_a_file_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").mkdir()
    write_cached(tmp_path, "file", "key", b"data")
    assert read_cached(tmp_path, "file", "key") is None and len(list(tmp_path.iterdir())) == 1


def test_a_version_follows_the_source_and_matches_nothing_after_an_upgrade(tmp_path, monkeypatch):
    def version_of(text):
        (tmp_path / "one.py").write_text(text)
        return source_version.__wrapped__("*.py", in_=tmp_path)

    assert version_of("a") != version_of("a")
    monkeypatch.setattr(cache_folder, "_STARTED", float("inf"))
    assert version_of("a") == version_of("a") != version_of("b")


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    play_a_turn(tmp_path / "file")


def test_a_folder_that_others_can_write_is_not_used(tmp_path):
    (folder := tmp_path / "pbem").mkdir()
    folder.chmod(0o777)
    play_a_turn(tmp_path)
    assert not list(folder.iterdir())


def test_a_folder_that_is_deleted_under_a_server_is_made_again(tmp_path):
    write_cached(folder := tmp_path / "gone", "file", "key", b"data")
    assert read_cached(folder, "file", "key") == b"data" and not folder.stat().st_mode & 0o077
