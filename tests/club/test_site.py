"""What `pbem site` writes, and what it must never write or touch."""

import re
from pathlib import Path

import pytest
from support.browsing import Phone, chromium
from support.hosting import sql
from support.paths import ROOT

from pbem import verify

quick = pytest.mark.usefixtures("no_pictures")


def assert_linked(files):
    for name, data in files.items():
        if name.endswith(".html") and not name.startswith("replay-"):
            page = data.decode()
            links = re.findall(r'(?:href|src|srcset|og:image" content)="([^"#]*)', page)
            assert set(links) <= {*files, "data:,"}, name
            assert "<script" not in page and 'property="og:description"' in page


def test_a_club_has_its_games_with_maps_news_and_proof(club):
    club.won("done", "forum:Ann", "forum:Bob")
    club.new("duel")
    club.send("duel", "red", "fire HVY1 at O1 treads\nsay Have at you")
    Path("home/judge.toml").write_text('club = "Ridge & Runners"')
    files = club.site()
    assert_linked(files)
    front = club.text("index.html")
    assert "Ridge & Runners" in front and "Turn 1: Bob to play" in front and "Red made 1 attack" in front
    assert "Ann wins by resignation" in front
    assert "Have at you" in club.text("game-duel.html")
    assert files["picture-duel.png"].startswith(b"\x89PNG") and b"HVY1" in files["map-duel.svg"]
    assert verify(files["transcript-done.jsonl"]).ok
    assert "Wrote 0 files." in club("site -o site")
    club("site -o site --url https://example.org/club/")
    assert 'content="https://example.org/club/picture-duel.png"' in Path("site/game-duel.html").read_text()


@quick
def test_a_club_with_no_home_yet_has_a_page_but_a_wrong_home_empties_no_site(club):
    assert_linked(club.site())
    assert "No games yet" in club.text("index.html") and not Path("home").exists()
    club.new("duel")
    before = club.site()
    assert "no games" in club("--home typo site -o site", status=2)
    assert club.site() == before


@quick
def test_private_games_leave_no_trace_even_if_they_were_public(club):
    club.won("secret", "Spy <spy@example.org>", "nameless@example.org", public=False)
    club.won("duel", "Ann <ann@example.org>", "bob@example.org")
    before = club.site()
    assert not re.search(rb"(?i)secret\b.html|spy|example\.org|nameless|\bbob\b", b" ".join(before.values()))
    assert "player-1.html" in before
    club("publish SECRET")
    assert "game-secret.html" in club.site()
    club("publish secret --remove")
    assert club.site() == before


@quick
def test_an_address_in_a_public_game_is_blanked_before_it_is_signed(club):
    club.new("duel")
    club.send("duel", "red", "salt ann@example.org\nsay mail zoë@exämple.org, or HVY1@0412\npass")
    files = club.site()
    assert "mail [...], or HVY1@0412" in club.text("game-duel.html")
    assert verify(files["transcript-duel.jsonl"]).ok
    assert b"mple.org" not in b"".join(files.values())


@quick
def test_a_signed_address_withholds_the_transcript_but_not_the_replay(club, tmp_path):
    club.new("duel", public=False)
    club.send("duel", "red", "salt ann@example.org\nsay mail zoë@exämple.org with k7m2q9x4tb\npass")
    club("publish duel")
    files = club.site()
    assert_linked(files)
    assert "transcript-duel.jsonl" not in files and "not published" in club.text("game-duel.html")
    assert not re.search(b"mple.org|k7m2q9x4tb", b"".join(files.values()))
    with chromium() as browser:
        (phone := Phone(browser, tmp_path)).open(files["replay-duel.html"].decode())
        assert phone.badge() == "Not checked"
        assert phone.page.get_attribute("#up", "href") == "game-duel.html"


@quick
def test_hidden_units_and_mines_change_no_page(club):
    position = (ROOT / "tests/fixtures/format-1/skirmish.toml").read_text()
    pages = []
    for home, mine in (("one", "0909"), ("two", "0101")):
        text = position.replace('name = "red"', f'name = "red"\nmines = "{mine}"')
        Path("mined.toml").write_text(text)
        seats = "--player red=forum:Ann --player blue=forum:Bob"
        club(f"--home {home} new mined.toml --option mines --game duel --public {seats}")
        club(f"--home {home} site -o {home}-site")
        pages.append([Path(f"{home}-site", name).read_bytes() for name in ("game-duel.html", "map-duel.svg")])
        assert f'"{mine}"' not in Path(f"{home}-site/transcript-duel.jsonl").read_text()
    assert pages[0] == pages[1]


@quick
def test_any_name_stays_text_and_gets_a_file_of_its_own(club):
    names = ["../x", "x", "CON", "index", "Иван", "李", "<script>alert(1)</script>", '"><b>']
    for game, red, blue in zip(("con", "index", "club", "games"), names[::2], names[1::2], strict=True):
        club.new(game, f"forum:{red}", f"forum:{blue}")
    assert set(club.players()) == set(names)
    assert_linked(files := club.site())
    assert sum(bool(re.fullmatch(r"player-[a-z0-9-]+\.html", name)) for name in files) == len(names)


@quick
def test_other_peoples_files_are_left_alone(club):
    club.new("duel")
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    Path("site/game-old.html").write_text("mine too")
    assert "index.html is in the way" in club("site -o site", status=2)
    assert {file.read_text() for file in Path("site").iterdir()} == {"mine", "mine too"}
    Path("site/index.html").unlink()
    assert club.site()["game-old.html"] == b"mine too"
    Path("site/game-duel.html").write_text("edited")
    club("publish duel --remove")
    assert "game-duel.html is in the way" in club("site -o site", status=2)
    assert "is a home" in club("site -o home", status=2)
    assert "is a file" in club("site -o site/club.css", status=2)


@quick
def test_a_damaged_game_is_left_out_and_can_be_unlisted(club):
    club.new("broken")
    club.new("duel")
    club.site()
    sql(Path("home"), "UPDATE entries SET body = 'junk' WHERE game = 1")
    assert_linked(files := club.site())
    assert "game-duel.html" in files and "replay-broken.html" not in files
    assert "1 game cannot be shown" in club.text("index.html")
    club("publish broken --remove")
    club("new dice --game cup --player a=forum:Ann")
    assert "dice table" in club("publish cup", status=2)
    assert "duel" in club("publish dule", status=2)


@quick
def test_series_are_listed_whole(club):
    seats = "--player Ann=ann@example.org --player Bob=bob@example.org"
    club(f"tournament new basic --name cup {seats}")
    assert not any("cup" in name for name in club.site())
    assert "Give cup instead" in club("publish cup-r1-1a", status=2)
    assert "2 games" in club("publish cup")
    club("end cup-r1-1a --winner ogre --reason time")
    club("tournament new basic --name open --public --sign-up")
    club("campaign new iron-road --name war --public --player combine=forum:Kai --player paneurope=forum:Lee")
    assert_linked(files := club.site())
    assert "Ann wins" in club.text("tournament-cup.html") and "join open" in club.text("tournament-open.html")
    assert "Battle 1" in club.text("campaign-war.html")
    assert verify(files["tournament-cup.jsonl"]).ok and verify(files["campaign-war.jsonl"]).ok
    assert b"example.org" not in b"".join(files.values())
