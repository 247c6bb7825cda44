"""The manual's examples, run as a reader would run them."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.paths import ROOT

from pbem.cli import main

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.M | re.S)


def runnable(page):
    text = page.read_text(encoding="utf-8")
    return "\n$ pbem " in text or "```python" in text


def pattern(shown):
    """`...` stands for any lines. A command shown with no output may print anything."""
    lines = [r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in shown or ["..."]]
    return "".join(lines)


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run_as_shown(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "docs" / "example", tmp_path / "docs" / "example")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "home"))
    for language, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name == "judge.toml":
            Path("home").mkdir(exist_ok=True)
            Path("home", name).write_text(body, encoding="utf-8")
        elif name:
            Path(name).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, {})
        elif language == "console":
            for example in re.split(r"^\$ ", body, flags=re.M)[1:]:
                command, *shown = example.splitlines()
                if not command.startswith("pbem "):
                    continue
                capsys.readouterr()
                with pytest.raises(SystemExit) as ended:
                    main(shlex.split(command, comments=True)[1:])
                printed = "".join(capsys.readouterr())
                assert ended.value.code == int(command.partition("# exit ")[2] or 0), printed
                assert re.fullmatch(pattern(shown), printed), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_shows_the_example_turn():
    assert (ROOT / "docs/example/turn.txt").read_text() in (ROOT / "README.md").read_text(encoding="utf-8")
