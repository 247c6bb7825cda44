"""The cache of the compiled grammar and templates only saves time. A turn is played without it."""

import os
import subprocess
import sys

import pytest
from support.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

TRY = ["try", "docs/example/ridge-run.toml", "docs/example/turn.txt", "--dice", "2 3 5 4"]


def play_a_turn(cache):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    done = subprocess.run(
        [sys.executable, "-m", "pbem", *TRY], cwd=ROOT, env=environment, text=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "O1 rams HVY2 in 1012." in done.stdout


def test_the_cache_is_reused_and_a_file_that_was_cut_short_is_replaced(tmp_path):
    play_a_turn(tmp_path)
    written = {file: file.stat() for file in (tmp_path / "pbem").iterdir()}
    assert {file.suffix for file in written} == {".lark-cache", ".jinja"}
    play_a_turn(tmp_path)
    assert all(file.stat().st_mtime_ns == was.st_mtime_ns for file, was in written.items())
    for size in (20, 2_000):
        for file in written:
            os.truncate(file, size)
        play_a_turn(tmp_path)
        assert all(file.stat().st_size > size for file in written)


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    play_a_turn(tmp_path / "file")


def test_a_folder_that_others_can_write_is_not_used(tmp_path):
    (folder := tmp_path / "pbem").mkdir()
    folder.chmod(0o777)
    play_a_turn(tmp_path)
    assert not list(folder.iterdir())
