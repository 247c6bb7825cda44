"""The routes of a game, on a real server."""

import json
import re
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import count
from urllib.parse import urljoin

import pytest
from support import ambush
from support.hosting import SKIRMISH, VOLLEY, Terminal, dump, lasting_skirmish
from support.paths import ROOT
from support.table.serving import Client, ask, serving, until

from pbem.judge.verify.transcript import verify

NUMBERS = count(1)
POSTS = ("/check", "/submit", "/choices", "/act")
GETS = ("", "/head", "/table", "/transcript", "/replay")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("api")) as server:
        yield server
    assert "failed" not in server.log


@pytest.fixture
def name():
    return f"game-{next(NUMBERS)}"


@pytest.fixture
def seats(server, name):
    return [server.seat(name, side) for side in server.new(name, SKIRMISH)]


@pytest.fixture
def pbem(server, tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    monkeypatch.setenv("PBEM_HOME", str(server.home))
    return terminal


def test_the_json_is_the_command_lines(server, name, seats, pbem, tmp_path):
    red, _ = seats
    (tmp_path / "orders.txt").write_text(VOLLEY)
    assert red.ask("/check", {"orders": VOLLEY}).json == pbem.json(
        f"check {name} orders.txt --side red --json"
    )
    server.new(f"{name}-twin", SKIRMISH)
    played = red.play(VOLLEY)
    assert played.keys() == pbem.json(f"submit {name}-twin orders.txt --side red --json").keys()
    assert (played["dice_used"], played["to_move"], played["head"]) == (2, "blue", red.head)
    assert red.view == pbem.json(f"report {name} --side red --format json") | {
        "head": red.head,
        "side": "red",
    }


def test_refused_orders_are_422_with_their_problems(seats):
    red, blue = seats
    head = red.head
    for reply in (red.ask("/check", {"orders": "move HVY1 0909"}), red.submit(""), blue.submit("pass")):
        assert (reply.status, reply.json["accepted"]) == (422, False) and reply.json["problems"]
    assert red.head == head


def test_a_stale_head_is_409_with_the_new_one(seats):
    red, _ = seats
    old = red.head
    new = red.play(f"{VOLLEY}\npause")["head"]
    for reply in (red.submit("pass", old), red.act("offer draw", old), red.ask("/choices", {"head": old})):
        assert (reply.status, reply.json["head"]) == (409, new)
    assert red.head == new


def test_of_many_taps_at_once_one_is_played(seats):
    red, _ = seats
    head = red.head
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda _: red.submit("say Once.", head), range(12)))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 11
    assert red.ask("/transcript").data.count(b'"say Once."') == 1


def test_a_sheet_from_another_process_is_seen(name, seats, pbem, tmp_path):
    red, blue = seats
    head = red.view["head"]
    (tmp_path / "orders.txt").write_text("pass")
    pbem(f"submit {name} orders.txt --side red")
    assert red.submit("pass", head).status == 409 and blue.play("pass")["turn"] == 2


def test_a_private_game_looks_like_none_without_its_token(server, name, seats):
    server.new(f"{name}-other", SKIRMISH)
    answers = set()
    for game in (name, "nothing"):
        for token in (None, "é", server.token(f"{name}-other", "red")):
            client = Client(server.url, game, token)
            replies = [*map(client.ask, GETS), *(client.ask(route, b"{") for route in POSTS)]
            answers |= {(reply.status, reply.data, reply.headers["WWW-Authenticate"]) for reply in replies}
    ((status, _, scheme),) = answers
    assert (status, scheme) == (401, "Bearer")
    paths = [f"/games/{game}{more}" for game in (name, "nothing") for more in ("", "/transcript")]
    ((status, _),) = {(reply.status, reply.data) for reply in map(server.ask, paths)}
    assert status == 404 and server.ask(f"/play/{name}").data == server.ask("/play/nothing").data


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/check", b""),
        ("/check", b"[]"),
        ("/check", b'{"orders": "\xff"}'),
        ("/check", b'{"orders": "say \\ud800"}'),
        ("/check", b'{"a":' + b"[" * 100_000),
        ("/check", {"orders": ["pass"]}),
        ("/submit", {"orders": "pass"}),
        ("/submit", {"orders": "pass", "head": None}),
        ("/act", {"act": "win", "head": ""}),
        ("/choices", {"lines": "pass", "head": ""}),
        ("/table?since=-1", None),
    ],
    ids=range(11),
)
def test_a_malformed_request_is_400(seats, route, body):
    reply = seats[0].ask(route, body)
    assert reply.status == 400 and reply.json["error"].endswith(".")


def test_a_large_body_is_413(seats):
    reply = seats[0].submit("say " + "a" * 3_000_000)
    assert reply.status == 413 and "256,000 bytes" in reply.json["error"]


def test_a_question_is_answered_and_a_senseless_one_is_400(seats):
    red, _ = seats
    answer = red.ask("/choices", {"head": red.head, "lines": ["move INF1 0303"]}).json
    assert {counter["id"]: counter["hex"] for counter in answer["counters"]}["INF1"] == "0303"
    assert red.ask("/choices", {"head": red.head, "pick": ["nonsense"]}).status == 400


def test_no_get_changes_the_home_or_may_be_cached(server, name, seats):
    before = dump(server.home)
    replies = [*map(seats[0].ask, GETS), server.ask(f"/play/{name}")]
    assert {(reply.status, reply.headers["Cache-Control"]) for reply in replies} == {(200, "no-store")}
    assert {seats[0].ask(route).status for route in POSTS} == {405}
    assert dump(server.home) == before


def test_the_page_runs_only_its_own_scripts_wherever_a_proxy_puts_it(server):
    reply = server.ask("/play/any")
    page, policy = reply.data.decode(), reply.headers["Content-Security-Policy"]
    import_map = re.search('type="importmap">(.*?)</script>', page)[1]
    assert f"script-src 'self' 'sha256-{b64encode(sha256(import_map.encode()).digest()).decode()}';" in policy
    assert "unsafe" not in policy and "frame-ancestors 'none'" in policy
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    urls = [*re.findall('(?:src|href)="(?!data:|#)(.*?)"', page), *json.loads(import_map)["imports"].values()]
    assert all(urljoin("/club/play/any", url).startswith("/club/static/") for url in urls)


def test_only_scripts_and_styles_are_served_and_they_are_revalidated(server):
    reply = server.ask("/static/common/elements.js")
    assert (reply.headers.get_content_type(), reply.headers["Cache-Control"]) == (
        "text/javascript",
        "no-cache",
    )
    assert (
        server.ask("/static/common/elements.js", headers={"If-None-Match": reply.headers["ETag"]}).status
        == 304
    )
    paths = (
        "/static/lobby/page.html.j2",
        "/static/../pages/unpack.js",
        "/static/%00.js",
        "/lobby/games",
    )
    assert {server.ask(path).status for path in paths} == {404}


def test_a_public_game_can_be_watched_but_not_played(server, name, pbem):
    pbem(f"new --game {name} --player red=forum:A --player blue=forum:B --public", SKIRMISH)
    anyone = Client(server.url, name, None)
    assert anyone.view["side"] is None and anyone.submit("pass").status == 401
    assert Client(server.url, name, "wrong").ask().status == 401
    before = server.ask(f"/games/{name}").data
    server.seat(name, "red").play(VOLLEY)
    replay = server.ask(f"/games/{name}")
    assert replay.data != before and "script-src 'nonce-" in replay.headers["Content-Security-Policy"]
    assert verify(server.ask(f"/games/{name}/transcript").data, head=anyone.head).sheets == 1


def test_no_route_shows_the_enemy_a_secret(server, name):
    server.new(name, ambush.position("other types"), public=True)
    red, blue = server.seat(name, "red"), server.seat(name, "blue")
    blue.play(f"say {server.link(name, 'blue').replace('#', ' ')}\nstanding groups 2")
    assert b"SECRETID7" in blue.ask().data
    replies = [*map(red.ask, GETS), ask(red.api), server.ask(f"/games/{name}")]
    replies += [red.ask("/choices", {"head": red.head, "pick": ["hex", "0110"]}), red.submit("move O1 0503")]
    assert {reply.status for reply in replies} == {200}
    for secret in ("SECRETID7", "MSL4", "standing groups 2", blue.token[4:], red.token[4:]):
        assert not any(secret.encode() in reply.data for reply in replies), secret


def test_a_draw_is_offered_and_accepted(seats):
    red, blue = seats
    refusal = blue.act("accept draw")
    assert refusal.status == 422 and "No draw is on offer" in refusal.json["error"]
    assert red.act("offer draw").json == {"head": red.head}
    assert blue.act("accept draw").status == 200 and red.view["result"]["level"] == "draw by agreement"


def test_the_computer_replies_after_the_request_and_can_be_undone(server, name):
    server.new(name, lasting_skirmish(), blue="bot")
    red = server.seat(name, "red")
    assert red.play("move INF1 0303")["to_move"] == "blue"
    until(lambda: red.view["turn"] == 2)
    assert red.act("undo").status == 200
    assert (red.view["turn"], red.view["units"]["INF1"]["hex"]) == (1, "0302")


def test_the_manuals_computer_player_finishes_a_game(server, name, monkeypatch, capsys):
    program = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8").split("```py\n")[1].split("```")[0]
    server.new(name, "basic", defense="bot:plain")
    monkeypatch.setattr("sys.argv", ["player.py", server.link(name, "ogre")])
    exec(program.replace("sleep(1)", "sleep(0.05)"), {})
    assert "'winner'" in capsys.readouterr().out


def test_a_new_link_ends_the_old_one_and_a_double_tap_makes_only_one(server, name, seats):
    red, _ = seats
    head = red.head
    with ThreadPoolExecutor(4) as pool:
        replies = sorted(pool.map(lambda _: red.act("new link", head), range(4)), key=lambda one: one.status)
    assert [reply.status for reply in replies] == [200, 401, 401, 401]
    assert Client(server.url, name, replies[0].json["token"]).view["side"] == "red"


def test_the_link_command_prints_only_the_link(server, name, seats, pbem):
    old = f"{server.url}/play/{name}#{seats[0].token}\n"
    assert pbem(f"link {name.upper()} --side Red") == old
    assert old != pbem(f"link {name} --side red --new") == f"{server.link(name, 'red')}\n"
    assert seats[0].ask().status == 401 and seats[1].ask().status == 200
