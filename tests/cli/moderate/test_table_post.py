"""What `pbem post` gives the moderator of a dice table to paste."""

import re
from pathlib import Path

import pytest
from support.hosting import Terminal

from pbem.judge.dice_table.play import MOST_LINES
from pbem.trust.roll_proof import MOST_PROVED


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    terminal("new dice --game pub --player Ann=forum:Ann --player Bo=forum:Bo --player Cy=cy@example.org")
    return terminal


def play(pbem, side, *lines):
    Path("lines.txt").write_text("\n".join(lines))
    return pbem.json(f"submit pub lines.txt --side {side} --json")


def post(pbem, more=""):
    """Run `post`, and return each file that it lists, by the end of its name."""
    files = [Path(row.strip()) for row in pbem(f"post pub {more}").splitlines() if row.startswith("  ")]
    return {re.sub(r"^pub-(turn-)?\d+-", "", file.name): file for file in files}


def test_each_post_has_what_is_new_and_verifies_alone(pbem):
    assert list(post(pbem, "--format bgg")) == ["public.txt"]
    for purpose in ("Sedan", "Metz"):
        play(pbem, "Ann", f"roll 2d6 for {purpose}")
        assert "[c]" in (file := post(pbem)["public.txt"]).read_text()
        assert "Verified 1 entry" in (said := pbem("verify", file)) and purpose in said
    assert "Nothing is new" in pbem("post pub")
    assert "Sedan" in pbem("verify", post(pbem, "--turn 1")["public.txt"])
    assert "has no roll 3" in pbem("post pub --turn 3", status=2)


def test_a_post_verifies_after_a_forum_has_typeset_it(pbem):
    play(pbem, "Ann", 'deck cup 2 x "Wait -- no... (c)"', "draw 1 from cup")
    text = (file := post(pbem, "--format bbcode")["public.txt"]).read_text()
    typeset = text.replace("--", "–").replace("...", "…").replace("(c)", "©")
    assert typeset != text
    file.write_text(typeset)
    pbem("verify", file)


def test_a_hand_goes_only_to_its_holder_when_it_changes(pbem):
    play(pbem, "Bo", "deck events 70001-70050")
    post(pbem)
    cards = play(pbem, "Ann", "take 3 from events")["cards"]
    play(pbem, "Cy", "take 1 from events")
    files = post(pbem)
    assert list(files) == ["public.md", "private-Ann.md"]
    public, private = (file.read_text() for file in files.values())
    assert min(cards) in private
    assert (
        not re.search(r"\b700\d\d\b", public + pbem("verify", files["public.md"])) and " code " not in public
    )
    pbem("verify", files["private-Ann.md"])
    play(pbem, "Ann", "roll d6 for luck")
    assert list(post(pbem)) == ["public.md"]
    play(pbem, "Ann", f"show {cards[0]} from events")
    files = post(pbem)
    assert list(files) == ["public.md", "private-Ann.md"]
    assert f"Ann shows {cards[0]}" in pbem("verify", files["public.md"])


def test_each_link_is_given_once_in_private(pbem):
    Path("home/judge.toml").write_text('[web]\nurl = "https://ogre.example.org"\n')
    files = post(pbem)
    assert list(files) == ["public.md", "private-Ann.md", "private-Bo.md"]
    assert pbem("link pub --side ann").strip() in files["private-Ann.md"].read_text()
    assert "https:" not in files["public.md"].read_text()
    play(pbem, "Ann", "roll d6 for luck")
    assert list(post(pbem)) == ["public.md"]


def test_more_than_one_proof_holds_is_posted_in_parts(pbem):
    for _ in range(sheets := MOST_PROVED // MOST_LINES + 1):
        play(pbem, "Ann", *["roll d6 for luck"] * MOST_LINES)
    files = post(pbem)
    assert len(files) == 2
    assert f"Verified {sheets * MOST_LINES} entries" in pbem("verify", *files.values())
