"""A mail that the host saves and submits."""

from pathlib import Path

import pytest
from support.hosting import VOLLEY, Terminal
from support.mail.post_office import RED, write


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    terminal.start("--deadline", "3d")
    return terminal


def submit(pbem, status=0, verb="submit"):
    return " ".join(pbem(f"{verb} duel turn.eml --side red", status=status).split())


@pytest.mark.parametrize(
    ("subject", "body", "cause"),
    [
        ("Re: duel turn 2 code b2bbbbbbbb - your move as red", VOLLEY, "for turn 2"),
        ("My orders for turn 3, at last", VOLLEY, "for turn 3"),
        ("AW: [club] other turn 1 code b2bbbbbbbb - your move as red", VOLLEY, "for the game other"),
        ("Re: skirmish turn 1 - your move as red", VOLLEY, "for the game skirmish"),
        ("Hello", f"**ridge-run turn 1**\n{VOLLEY}", "for the game ridge-run"),
        ("Hello", f"Game: other\nTurn: 1\n{VOLLEY}", "for the game other"),
        ("Resending turn 1", VOLLEY, None),
        ("Please check", VOLLEY, "asks for a check"),
        ("Re: duel turn 1 - your move as red", VOLLEY, None),
        ("Skirmish: red's turn 1", f"Red, turn 1:\n{VOLLEY}", None),
        ("Re: duel turn 7", "say Hello", None),
    ],
)
def test_its_subject_and_headings_must_fit(pbem, subject, body, cause):
    Path("turn.eml").write_bytes(write(RED, body, subject))
    said = submit(pbem, status=int(bool(cause)))
    assert (cause or "Turn 1") in said and "b2bbbbbbbb" not in said


def test_a_request_for_a_check_is_no_fault_in_a_check(pbem):
    Path("turn.eml").write_bytes(write(RED, f"Please check this\n{VOLLEY}", "check"))
    assert "These orders are legal" in submit(pbem, verb="check")


@pytest.mark.parametrize("body", [VOLLEY, "say Hello", "vacation 2"])
def test_it_plays_once(pbem, body):
    Path("turn.eml").write_bytes(write(RED, body))
    submit(pbem)
    if body == VOLLEY:
        pbem.submit("blue", "pass")
    assert "played already" in submit(pbem, status=1)


def test_it_plays_again_once_it_is_undone(pbem):
    Path("turn.eml").write_bytes(write(RED, VOLLEY))
    submit(pbem)
    pbem("undo duel --reason Oops")
    assert "waiting for blue" in submit(pbem)
