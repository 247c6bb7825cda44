"""No legal game outgrows the verifier."""

import pytest
from support.hosting import VOLLEY, play, refusal, start

from pbem.judge.play import size_limits
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.trust.transcript import MOST_BYTES, MOST_VALUES


def until_refused(judge, game, side, text):
    return next(count for count in range(200) if not judge.submit(game, side, read_sheet(text)).accepted)


@pytest.mark.parametrize(
    "line", ["say " + "😀" * 1_995 + ".", "say " + "," * 1_995 + ".", "standing groups 2"]
)
def test_a_sides_talk_is_limited_and_its_turns_go_on(judge, line):
    game, text = start(judge), "\n".join([line] * 10)
    assert until_refused(judge, game, "blue", text) == size_limits.TALK // (10 * max(len(line), 100))
    (problem,) = refusal(judge, game, "blue", "say Hello")
    assert "100,000 characters" in problem.message
    play(judge, game, "red", f"say I can still talk.\n{VOLLEY}")
    play(judge, game, "blue", "standing groups 2\npass")
    transcript = judge.export(game)
    assert verify(transcript).ok and len(transcript) < MOST_BYTES // 10


def test_a_side_that_fills_its_share_can_only_resign(judge, monkeypatch):
    game = start(judge)
    monkeypatch.setattr(size_limits, "ROOM", game.entries[0].room + 200_000)
    padding = "if O1 destroyed then move INF1 0303\n" * 100
    assert 0 < until_refused(judge, game, "red", f"{padding}pause") < 20
    assert "share of the transcript" in refusal(judge, game, "red", "pass")[0].message
    play(judge, game, "blue", "say Well?")
    room, transcript = sum(entry.room for entry in game.entries), judge.export(game)
    assert room >= max(len(transcript), transcript.count(b",") * MOST_BYTES / MOST_VALUES)
    assert play(judge, game, "red", "resign duel").briefing.view.result
