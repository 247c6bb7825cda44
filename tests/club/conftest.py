import re
from html import unescape
from pathlib import Path

import pytest
from support.hosting import SKIRMISH, Terminal

from pbem.club import pictures


class Host(Terminal):
    """Runs a club of skirmishes, and reads its pages."""

    def new(self, name, red="forum:Ann", blue="forum:Bob", public=True):
        seats = (f"--player=red={red}", f"--player=blue={blue}")
        self(f"new --game {name}", SKIRMISH, *seats, *["--public"] * public)

    def send(self, name, side, text):
        Path("orders.txt").write_text(text, encoding="utf-8")
        return self(f"submit {name} orders.txt --side {side}")

    def won(self, name, winner, loser, public=True):
        self.new(name, winner, loser, public)
        self.send(name, "blue", f"resign {name}")

    def site(self, folder="site"):
        self(f"site -o {folder}")
        return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}

    def text(self, file):
        return _words(Path("site", file).read_text(encoding="utf-8"))

    def players(self):
        """Return each player's rating, and games won, drawn and lost."""
        rows = re.findall(r"<tr><td.*?</tr>", self.site()["players.html"].decode(), re.S)
        cells = [[*map(_words, re.findall("<td.*?</td>", row, re.S))] for row in rows]
        return {name: " ".join(figures) for _, name, *figures, _ in cells}


def _words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.fixture
def club(tmp_path, monkeypatch, capsys):
    return Host(tmp_path, monkeypatch, capsys)


@pytest.fixture
def no_pictures(monkeypatch):
    """Saves the time that PNGs take, where a test does not look at them."""
    for name in ("phone_map", "glimpse", "banner"):
        monkeypatch.setattr(pictures, name, lambda *game: b"")
