import json
from pathlib import Path

import pytest
from support import outsider
from support.hosting import Terminal


class Pub(Terminal):
    """A dice table called pub, for Ann and Bo, at the terminal."""

    def send(self, side, text, status=0):
        Path("lines.txt").write_text(text, encoding="utf-8")
        return self.json(f"submit pub lines.txt --json --side {side}", status=status)

    def refusal(self, side, text):
        before = self("export pub -o -")
        answer = self.send(side, text, status=1)
        assert (answer["accepted"], answer["cards"], self("export pub -o -")) == (False, [], before)
        return " ".join(problem["message"] for problem in answer["problems"])

    def seen_by(self, side=None):
        return self.json("report pub --format json", *(["--side", side] if side else []))

    def entries(self):
        return outsider.loads(self("export pub -o -"))

    def verify(self, entries=None, status=0):
        Path("pub.jsonl").write_bytes(
            outsider.dumps(outsider.resigned(entries) if entries else self.entries())
        )
        return json.loads(self("verify pub.jsonl --json", status=status))


@pytest.fixture
def pub(tmp_path, monkeypatch, capsys):
    pub = Pub(tmp_path, monkeypatch, capsys)
    pub("new dice --game pub --player Ann=ann@example.org --player Bo=forum:Bo")
    return pub
