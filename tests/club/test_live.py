"""The club's pages, as `pbem serve` shows them."""

from pathlib import Path

import pytest
from support.hosting import sql

from pbem.club import club as editions
from pbem.web.app import make_app

pytestmark = pytest.mark.usefixtures("no_pictures")


def visitor(**more):
    return make_app(Path("home"), lambda: None, print, **more).test_client()


def test_live_pages_are_the_static_ones(club):
    club.won("done", "forum:Ann", "forum:Bob")
    club.new("duel")
    web, files = visitor(), club.site()
    del files[".pbem-site"]
    assert {name: web.get(f"/{name}").data for name in files} == files
    front = web.get("/")
    assert (
        front.data == files["index.html"] and "default-src 'none'" in front.headers["Content-Security-Policy"]
    )
    assert web.get("/", headers={"If-None-Match": front.headers["ETag"]}).status_code == 304
    assert b'property="og:title" content="duel: Ann v Bob"' in web.get("/games/duel").data
    assert b"lobby/main.js" in visitor(with_lobby=True).get("/").data


def test_only_a_game_that_has_moved_is_opened_again(club, monkeypatch):
    opened, summary_of = [], editions.summary_of
    monkeypatch.setattr(editions, "summary_of", lambda *it: opened.append(it[0].name) or summary_of(*it))
    club.new("one")
    club.new("two")
    web = visitor()
    assert b"Bob to play" not in web.get("/").data + web.get("/games.html").data
    club.send("two", "red", "pass")
    assert b"Bob to play" in web.get("/").data
    assert opened == ["one", "two", "two"]


def test_an_unlisted_game_answers_at_once_as_an_unknown_one(club):
    club.new("duel")
    web = visitor()
    paths = ["/game-%s.html", "/replay-%s.html", "/map-%s.svg", "/transcript-%s.jsonl", "/games/%s"]
    assert {web.get(path % "duel").status_code for path in paths} == {200}
    club("publish duel --remove")
    for path in paths:
        private, unknown = web.get(path % "duel"), web.get(path % "none")
        assert (private.status_code, private.data, private.headers) == (404, unknown.data, unknown.headers)


def test_a_signed_address_reaches_no_spectator(club):
    club.new("duel", public=False)
    club.send("duel", "red", "say I am ann@example.org\npass")
    club("publish duel")
    web = visitor()
    token = sql(Path("home"), "SELECT token FROM players")[0][0]
    assert b"ann@" in web.get("/api/games/duel/replay", headers={"Authorization": f"Bearer {token}"}).data
    assert web.get("/games/duel/transcript").status_code == 403
    for path in ("/games/duel", "/api/games/duel", "/game-duel.html", "/replay-duel.html"):
        assert (reply := web.get(path)).status_code == 200 and b"ann@" not in reply.data


def test_a_sign_up_shows_at_once(club):
    club("tournament new basic --name cup --public --sign-up")
    web = visitor()
    assert b"Nobody yet" in web.get("/tournament-cup.html").data
    club("tournament enter cup Ann=ann@example.org")
    assert b"<bdi>Ann</bdi>" in web.get("/tournament-cup.html").data
