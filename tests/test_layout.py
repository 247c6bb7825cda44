"""The rules of the code's layout that import-linter cannot check."""

import ast
import re
import typing
from collections import Counter
from graphlib import TopologicalSorter

from support.paths import ROOT, TESTS

import pbem

SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8"))
    for path in (ROOT / "pbem").rglob("*.py")
}
SQL = re.compile(r"\b(?:SELECT .* FROM|INSERT .*INTO|UPDATE \w+ SET|DELETE FROM|CREATE TABLE|PRAGMA)\b")


def test_no_folder_has_more_than_24_modules():
    modules = [*SOURCES, *TESTS.rglob("*.py")]
    assert [folder for folder, count in Counter(path.parent for path in modules).items() if count > 24] == []


def test_no_import_cycle_passes_through_a_package():
    """import-linter looks only between siblings, so it would miss a module that imports its own package."""
    modules = {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): tree for path, tree in SOURCES.items()
    }
    imports = {
        module: {
            f"{node.module}.{name.name}" if f"{node.module}.{name.name}" in modules else node.module
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for name in node.names
        }
        for module, tree in modules.items()
    }
    assert set(TopologicalSorter(imports).static_order()) >= modules.keys()  # It raises on a cycle.


def test_all_sql_is_in_the_store():
    folders = {
        path.parent.as_posix()
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and SQL.search(str(node.value))
    }
    assert folders == {"pbem/store", "pbem/store/forums"}


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for tree in SOURCES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_the_tests_mirror_the_package():
    folders = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    assert [one for one in folders if not (ROOT / "pbem" / one).is_dir() and not (ROOT / one).is_dir()] == []


def test_the_types_that_the_public_functions_use_are_public():
    hints = typing.get_type_hints
    assert (
        hints(pbem.adjudicate).items()
        >= {"state": pbem.State, "sheet": pbem.Sheet, "return": pbem.Ruling}.items()
    )
    assert hints(pbem.Judge.submit).items() >= {"game": pbem.Game, "return": pbem.Receipt}.items()
    assert hints(pbem.render_report)["briefing"] is pbem.Briefing
    assert all(getattr(pbem, name).__name__ == name for name in pbem.__all__)
