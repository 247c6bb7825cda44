"""What `pbem post` gives the moderator to paste."""

import re
from pathlib import Path

import pytest
from support.ambush import position
from support.hosting import SKIRMISH, VOLLEY, Terminal

from pbem.judge.forums.composing import private_message
from pbem.judge.judge import Judge
from pbem.report import maps

LINK = r"https://ogre\.example\.org/play/duel#seat[0-9a-f]{32}"


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    return Terminal(tmp_path, monkeypatch, capsys)


def start(pbem, scenario=SKIRMISH, sides=("red", "blue")):
    pbem(
        f"new --game duel --player {sides[0]}=forum:Ann --player {sides[1]}=forum:Bo --deadline 3d", scenario
    )


def ambush(pbem, version="usual"):
    Path("ambush.toml").write_text(position(version))
    start(pbem, "ambush.toml")


def post(pbem, line="duel"):
    """Run `post`, and return the text of each file that it lists, by the end of the file's name."""
    files = [Path(row.strip()) for row in pbem(f"post {line}").splitlines() if row.startswith("  ")]
    return {re.sub(r"^duel-\d+-", "", file.name): file.read_text().replace("\u2060", "") for file in files}


def in_folder(name="duel"):
    return sorted(file.name for file in Path(name).iterdir() if file.is_file())


@pytest.mark.parametrize(
    ("format", "block"),
    [("markdown", "```text\n{}\n```"), ("bbcode", "[code]{}[/code]"), ("bgg", "[c]{}[/c]")],
)
def test_one_post_is_enough_to_write_the_next_turn(pbem, format, block):
    start(pbem, "basic", ("ogre", "defense"))
    pbem("post duel --format", format)
    thread = ""
    turns = [("to spend", "salt 8) ;)\nuse the sample setup"), ("Writing orders (ogre)", "move O1 0721")]
    for number, (lesson, orders) in enumerate([*turns, ("Turn 1: ogre", "pass"), ("Nothing moves", "pass")]):
        assert len(files := post(pbem)) == len(in_folder()) == 2
        (text,) = (file.read_text() for file in Path("duel").glob("*public.[mt]*"))
        assert lesson in text and "Deadline" in text and "public.png" in files
        thread += text
        sheet = re.search(r"orders duel turn.*?\nend", text, re.S)[0]
        assert block.format(sheet) in text
        filled = sheet.replace("\nend", f"\n{orders}\nend")
        Path("post.txt").write_text(text.replace(sheet, filled) if number % 2 else block.format(filled))
        assert f"Taken as from {('defense', 'ogre')[number % 2]}" in pbem("submit duel post.txt")
        pbem("post duel")
    Path("thread.txt").write_text(thread)
    pbem("export duel -o duel.jsonl")
    assert "rightly signed" in pbem("verify duel.jsonl thread.txt")


def test_a_reply_may_quote_the_post_and_nothing_in_the_quote_is_played(pbem):
    start(pbem)
    quote = f'[q="mod"]{post(pbem, "duel --format bgg")["public.txt"].strip()}[/q]'
    assert "quoted" in pbem.submit("red", quote.replace("\nend", "\npass\nend"), status=1)
    assert "INF1 moves" in pbem.submit("red", f"{quote}[c]move INF1 0303\n{VOLLEY}[/c]")


def test_an_offer_is_repeated_until_it_is_answered(pbem):
    start(pbem)
    pbem.submit("red", "pass\noffer draw")
    assert post(pbem)["public.md"].count("offers a draw") == 1
    pbem.submit("blue", "say Let me think.")
    assert "offers a draw" in post(pbem)["public.md"]
    pbem.submit("blue", "pass")
    assert "draw" not in post(pbem)["public.md"]


def test_a_secret_is_sent_once_and_again_to_a_new_player(pbem):
    ambush(pbem)
    first = post(pbem)
    assert set(first) == {"public.md", "public.png", "private-blue.md", "private-blue.png"}
    assert "HWZ1" in first["private-blue.md"] and "by private message" in first["public.md"]
    pbem.submit("red", "pass")
    asking = post(pbem)
    assert set(asking) == {"public.md", "public.png"} and "orders duel turn 1" in asking["public.md"]
    pbem.submit("blue", "standing intercept none")
    assert set(post(pbem)) == {"private-blue.md", "private-blue.png"}
    pbem("replace duel blue=forum:Cy --reason", "Bo has left")
    assert "HWZ1" in post(pbem)["private-blue.md"]
    pbem.submit("blue", "resign duel")
    assert set(post(pbem)) == {"public.md", "public.png"}


def test_the_public_post_is_the_same_whatever_is_hidden(tmp_path, monkeypatch, capsys, pbem):
    threads = set()
    for version in ("usual", "other types"):
        (tmp_path / version).mkdir()
        pbem = Terminal(tmp_path / version, monkeypatch, capsys)
        ambush(pbem, version)
        pbem.submit("red", "pass")
        threads.add(re.sub("Deadline.*", "", post(pbem)["public.md"].partition("Proof:")[0]))
    assert len(threads) == 1


def test_a_player_who_was_told_nothing_gets_the_old_secrets(pbem):
    ambush(pbem)
    with Judge("home") as judge:
        game, nothing = judge.open("duel"), range(1, 1)
        assert private_message(game, "blue", nothing, "markdown", 9000) is None
        assert private_message(game, "red", nothing, "markdown", 9000, all_secrets=True) is None
        assert "HWZ1" in private_message(game, "blue", nothing, "markdown", 9000, all_secrets=True).texts[0]


def test_a_hidden_set_up_has_no_sample_in_public(pbem):
    start(pbem, "raid", ("attacker", "defender"))
    files = post(pbem)
    assert set(files) == {"public.md", "public.png"}
    assert "place CP at HEX" in files["public.md"] and not re.search(r"place .* at \d", files["public.md"])


def test_each_link_is_given_once_in_private(pbem):
    start(pbem)
    Path("home/judge.toml").write_text('[web]\nurl = "https://ogre.example.org"\n')
    first = post(pbem)
    assert re.search(LINK, first["private-red.md"])[0] == pbem("link duel --side red").strip()
    assert len(first) == 4 and "seat" not in first["public.md"] and post(pbem) == first
    pbem.submit("red", "pass")
    assert len(post(pbem)) == 2
    new = pbem("link duel --side blue --new").strip()
    assert [new in text for text in post(pbem).values()] == [True]
    assert len(in_folder()) == 3
    pbem("replace duel red=forum:Cy --reason", "Ann has left")
    assert set(post(pbem)) == {"public.md", "public.png", "private-red.md"}


def test_the_folder_holds_what_is_to_be_pasted_and_loses_nothing(pbem):
    start(pbem)
    assert len(post(pbem, "duel --limit 1000 --format bgg")) > 2
    assert "Nothing is new" in pbem("post duel --limit 9000")
    assert in_folder() == ["duel-000-public.png", "duel-000-public.txt"]
    Path("duel/duel-000-public.txt").write_text("my own words")
    Path("duel/duel-000-public.part01.txt").write_text("my notes")
    assert "[c]" in post(pbem)["public.txt"]
    pbem.submit("red", VOLLEY)
    assert "older files" in pbem("post duel")
    assert in_folder() == ["duel-000-public.part01.txt", "duel-001-public.png", "duel-001-public.txt"]
    assert Path("duel/earlier/duel-000-public.txt").read_text() == "my own words"
    assert len(in_folder("duel/earlier")) == 3
    assert "orders duel" not in post(pbem, "duel --turn 0")["duel-turn-0-public.txt"]
    assert "duel-001-public.txt" in in_folder()
    assert "Cannot make" in pbem("post duel -o orders.txt", status=2)


def test_a_tournament_posts_the_games_with_news_and_the_standings_once(pbem):
    pbem("tournament new --name cup --player Ann=forum:Ann --player Bo=forum:Bo", SKIRMISH)
    first = post(pbem, "cup --format bgg")
    assert len(first) == 5 and post(pbem, "cup") == first
    standings = first.pop("cup-standings.txt")
    assert "Ann" in standings and not any("Standings" in text for text in first.values())
    Path("orders.txt").write_text("pass")
    pbem("submit cup-r1-1b orders.txt")
    assert "have not changed" in pbem("post cup")
    assert in_folder("cup") == ["cup-r1-1b-001-public.png", "cup-r1-1b-001-public.txt", "cup-standings.txt"]
    pbem("end cup-r1-1a --winner red --reason ruling")
    assert post(pbem, "cup")["cup-standings.txt"] != standings
    assert "one game" in pbem("post cup --turn 1", status=2)
