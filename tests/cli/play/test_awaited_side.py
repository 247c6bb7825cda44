"""`check` and `submit` with no --side: the awaited side is taken, and a post is never played as another's."""

from pathlib import Path

import pytest
from support.hosting import SKIRMISH, VOLLEY, Terminal, dump, sql


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    terminal("new --game duel --player red=red@example.org --player blue=forum:Bo", SKIRMISH)
    return terminal


def submit(pbem, text, game="duel"):
    Path("post.txt").write_text(text)
    return pbem(f"submit {game} post.txt")


def doubt(pbem, text=None, game="duel"):
    """Submit the text, or else the last file as it is. Assert that nothing changes, and return the error."""
    if text:
        Path("post.txt").write_text(text)
    before = dump(Path("home"))
    error = pbem(f"submit {game} post.txt", status=2)
    assert dump(Path("home")) == before and error.count("--side") == 2
    return error


def mail(text, sender="red@example.org", subject="my turn"):
    return f"From: {sender}\nTo: judge@example.org\nSubject: {subject}\nMessage-ID: <1@x>\n\n{text}\n"


def test_the_awaited_side_is_taken_and_named(pbem):
    Path("post.txt").write_text(VOLLEY)
    assert pbem.json("check duel post.txt --json")["accepted"]
    assert pbem.json("submit duel post.txt --json")["to_move"] == "blue"
    assert submit(pbem, "pass").startswith("Taken as from blue (Bo).")
    assert submit(pbem, "pass").startswith("Taken as from red.")
    assert submit(pbem, "Hi red, here is turn 2:\npass\n\nBo").startswith("Taken as from blue")


def test_the_same_post_is_not_played_for_the_next_side_too(pbem):
    submit(pbem, "pass")
    assert "already played for red" in doubt(pbem)
    pbem.submit("blue", "pass\nsay Your go.")
    assert "already played for blue" in doubt(pbem, "pass\nsay Your go.")


@pytest.mark.parametrize(
    "text",
    ["say Hurry up.", "standing intercept none", "resign duel", "offer draw", "# Side: red\nresign duel"],
)
def test_what_either_side_may_send_needs_a_side(pbem, text):
    assert "Any player" in doubt(pbem, text)


@pytest.mark.parametrize(
    "title", ["# Side: blue", "**Blue, turn 1**", "[b]Bo's orders[/b]", "Turn 1: Blue waits"]
)
def test_a_title_that_names_the_waiting_side_is_heeded(pbem, title):
    assert "from blue" in doubt(pbem, f"{title}\npass")
    pbem("check duel post.txt", status=2)


def test_a_code_or_an_address_shows_who_wrote(pbem):
    ((code,),) = sql(Path("home"), "SELECT code FROM players WHERE side = 'red'")
    submit(pbem, VOLLEY)
    for text in (f"orders duel code {code}\npass", mail("pass"), mail("pass", "x@y.org", f"Re: code {code}")):
        assert "of red" in (error := doubt(pbem, text)) and code not in error
    submit(pbem, "pass")
    assert "The winner is blue" in submit(pbem, mail("resign duel"))
    assert "over" in doubt(pbem, "pass")


def test_an_acceptance_is_from_the_side_that_has_not_agreed(pbem):
    pbem.submit("red", "offer draw")
    told = submit(pbem, "accept draw")
    assert told.startswith("Taken as from blue") and "draw by agreement" in told


def test_no_side_is_taken_while_none_or_several_are_awaited(pbem):
    pbem("pause duel --reason holidays")
    assert "paused" in doubt(pbem, "pass")
    Path("both.toml").write_text(
        'rules = "gev"\nscreened = true\n[map]\ncolumns = 8\nrows = 8\n'
        + "".join(f'[[sides]]\nname = "{side}"\nsetup = {{ armor = 1 }}\n' for side in ("red", "blue"))
    )
    assert "orders.txt --side" in pbem("new both.toml --game both --player red=forum:A --player blue=forum:B")
    assert "waits for blue and red" in doubt(pbem, "pass", "both")


def test_the_only_person_in_a_game_needs_no_side(pbem):
    pbem("new --game solo --player red=forum:Ann --player blue=bot", SKIRMISH)
    assert "The winner is blue" in submit(pbem, "resign solo", "solo")
