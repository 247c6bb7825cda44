"""A dice table through the API."""

import itertools
import re
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.drand import RECORDED, Relay
from support.hosting import SKIRMISH
from support.table.dice_tables import ANN, CRT, ZOE, close_table, play_at, start_table
from support.table.serving import Client, Server, serving, until

from pbem.trust.beacon import due_at

_numbers = itertools.count(10)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("dice")) as server:
        yield server


@pytest.fixture
def table(server):
    start_table(server.home, name := f"pub-{next(_numbers)}")
    return name


def upload(seat, data, file="crt.csv"):
    return seat.ask("/result-table", {"head": seat.head, "file": file, "data": b64encode(data).decode()})


def test_lines_are_checked_and_played_all_or_none(server, table):
    ann = server.seat(table, ANN)
    head, lines = ann.head, "2d6 DRM -2 Sedan\n\n# my hand\ndeck events 1-9\ntake 2 from events"
    assert ann.ask("/check", {"orders": lines}).json["accepted"]
    for refused in (ann.submit(f"{lines}\n2d6"), ann.ask("/check", {"orders": f"{lines}\n2d6"})):
        assert refused.status == 422 and [one["line"] for one in refused.json["problems"]] == [6]
    assert ann.head == head
    played = ann.play(lines)
    assert played["head"] == ann.head and played["rolls"][0]["dice"] == "2d6-2"
    assert sorted(played["cards"]) == played["hand"]["events"] == ann.view["hand"]["events"]
    assert server.seat(table, ZOE).view["hand"] == {"events": []}
    assert not ann.ask("?since=2").json["rolls"]
    assert [row["verb"] for row in ann.ask("/dice?since=2").json["log"]] == ["deck", "take"]


def test_one_head_rolls_once(server, table):
    zoe = server.seat(table, ZOE)
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(zoe.submit, ["1d6 weather"] * 4, [zoe.head] * 4)
    assert sorted(reply.status for reply in replies) == [200, 409, 409, 409]
    assert [roll["side"] for roll in zoe.view["rolls"]] == [ZOE]


def test_a_salt_waits_for_the_first_roll(server, table):
    ann = server.seat(table, ANN)
    for orders in ("say hello", "1d6 first", "1d6 second"):
        assert ann.ask("/submit", {"orders": orders, "salt": "heron", "head": ann.head}).status == 200
    assert [roll["salt"] for roll in ann.view["rolls"]] == ["heron", None]


@pytest.mark.parametrize(
    ("dice", "kinds"),
    [
        ("4d6kh3+1", "die die die dropped plain"),
        ("3+1d6-1d4", "die die plain"),
        ("3d6>=4", "die die die"),
        ("4dF", "die die die die"),
        ("2d66", "die die"),
        ("2d{red flag, star}", "die die"),
    ],
)
def test_a_row_tells_dice_from_modifiers(server, table, dice, kinds):
    ann = server.seat(table, ANN)
    ann.play(f"roll {dice} for it")
    ((throw,),) = [row["throws"] for row in ann.ask("/dice?since=1").json["log"]]
    parts = [(text, kind) for text, kind in throw["working"] if text not in "+\u2212"]
    assert sorted(kind.replace("hit", "die") for _, kind in parts) == kinds.split()
    assert all((kind == "hit") == (">=" in dice and int(text) >= 4) for text, kind in parts)


def test_a_result_table_is_read_as_a_spreadsheet_saves_it(server, table):
    ann = server.seat(table, ANN)
    for data, words in ((b"", "crt.csv"), (b"\x89PNG\0\0\xff" * 9, "not"), (b"1d6,a\n1,AE\n", "no row")):
        assert words in upload(ann, data).json["problems"][0]["message"]
    assert upload(ann, CRT.replace("\n", "\r\n").encode("utf-16")).json["result_tables"] == ["crt"]
    assert ann.play("crt 3-1 +9 for Sedan")["rolls"][0]["result"] == "Défenseur éliminé"


def test_no_answer_depends_on_the_cards_of_another_seat(server):
    answers, hands = set(), set()
    while len(hands) < 3:
        start_table(server.home, name := f"hid-{next(_numbers) + 100}")
        ann, zoe = server.seat(name, ANN), server.seat(name, ZOE)
        cards = zoe.play("deck events Ox, Blitzkrieg, Général Hiver, The Guns of August\ntake 3")["cards"]
        zoe.play(f'discard "{cards[0]}"\nreturn "{cards[1]}"')
        hands.add(tuple(cards))
        replies = [ann.ask(route) for route in ("", "/head", "/dice", "/transcript", "/replay")]
        for line in ("show Ox", "discard Blitzkrieg", "remove Ox", "put back Ox", "take 3", "take 2"):
            replies.append(ann.ask("/check", {"orders": line}))
        texts = (re.sub(f"{name}|[0-9a-f]{{32,}}", "#", reply.data.decode()) for reply in replies)
        answers.add((*texts, *(len(reply.data) for reply in replies)))
    assert len(answers) == 1


def test_what_makes_no_sense_is_refused_in_words(server, table):
    ann = server.seat(table, ANN)
    server.new("duel", SKIRMISH)
    red, question = server.seat("duel", "red"), {"head": ann.head, "lines": [], "pick": []}
    for reply in (
        *(ann.ask("/table"), ann.ask("/choices", question), ann.act("offer draw"), ann.act("undo")),
        *(red.ask("/dice"), upload(red, CRT.encode())),
    ):
        assert reply.status == 422 and "dice table" in reply.json["error"]
    for orders in ("", "resign", "\0", "say " + "x" * 100_000, "1d6 a\n" * 30_000):
        assert ann.submit(orders).status == 422
    assert ann.ask("/dice?since=x").status == 400 and ann.ask("/dice?since=999").json["log"] == []
    close_table(server.home, table)
    assert "closed" in ann.submit("1d6 more").json["problems"][0]["message"]
    assert all(ann.ask(route).status == 200 for route in ("", "/dice", "/transcript", "/replay"))


def test_only_a_seat_learns_that_the_table_exists(server, table):
    for path in ("/play/{}", "/play/{}?dice", "/api/games/{}", "/api/games/{}/dice", "/games/{}"):
        there, not_there = server.ask(path.format(table)), server.ask(path.format("none"))
        assert (there.status, there.data) == (not_there.status, not_there.data)
    old = server.seat(table, ZOE)
    new = Client(server.url, table, old.act("new link").json["token"])
    assert old.ask("/dice").status == 401 and new.ask("/dice").json["side"] == ZOE


@pytest.mark.parametrize("command", [("serve",), ("play", "pub")])
def test_the_server_plays_a_roll_whose_round_is_out(tmp_path, command):
    with Relay() as relay:
        server = Server(tmp_path, f'[beacon]\nurl = "{relay.url}"', command)
        if command[0] == "play":
            relay.serve(server.home)
        start_table(server.home, "pub", notice=3)
        play_at(server.home, "pub", ZOE, "2d6 Sedan", now=due_at(max(RECORDED)) - 3)
        server.start()
        try:
            assert until(lambda: server.seat("pub", ANN).view["rolls"])[0]["purpose"] == "Sedan"
        finally:
            server.stop()
    assert command[0] == "serve" or server.link("pub", ANN, ZOE) in server.log
