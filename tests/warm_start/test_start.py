"""A warm start imports just what Python would."""

import os
import subprocess
import sys

import pytest
from support.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")


@pytest.fixture
def run(tmp_path):
    """Run some Python after a warm start, beside an empty package `shop`, and return what it prints."""
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "__init__.py").touch()
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(code):
        script = f"from pbem.warm_start.start import warm_start; warm_start(); {code}"
        environment = os.environ | cache | {"PYTHONPATH": str(ROOT)}
        done = subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True, capture_output=True
        )
        return (done.stdout + done.stderr).splitlines()[-1]

    return run


def test_a_module_is_kept_until_it_is_changed_moved_or_deleted(run, tmp_path):
    file, ask = tmp_path / "shop" / "till.py", "import shop.till; print(shop.till.SUM)"
    file.write_text("SUM = 1")
    was = file.stat()
    assert run(ask) == "1"
    file.write_text("SUM = 2")
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert run(ask) == "1"
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns + 10**6))
    assert run(ask) == "2"
    file.with_suffix("").mkdir()
    file.rename(package := file.with_suffix("") / "__init__.py").write_text("SUM = __path__[0][-4:]")
    assert run(ask) == run(ask) == "till"
    package.unlink()
    package.parent.rmdir()
    assert run(ask).startswith("ModuleNotFoundError")


def test_a_library_that_is_put_off_is_whole_when_it_is_asked_for(run):
    ask = (
        "import sys, lark.lexer; was_put_off = 'lark.load_grammar' not in sys.modules;"
        "from lark import Lark; print(was_put_off, Lark('start: /a/').parse('a').data, hasattr(lark, 'no'))"
    )
    assert run(ask) == "True start False"


def test_nothing_is_left_put_off_once_threads_may_start(run):
    ask = (
        "import calendar; from pbem.warm_start.unused import stop_putting_off as stop;"
        "before = 'isleap' in vars(calendar); stop(); import difflib;"
        "print(before, 'isleap' in vars(calendar), 'ndiff' in vars(difflib))"
    )
    assert run(ask) == "False True True"
