"""`pbem serve` with a table: its mail, its limits, and being stopped or killed."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException

import pytest
from support import outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, Terminal, lasting_skirmish, sql
from support.mail.post_office import read, text
from support.table.serving import Client, Server, serving, until

from pbem.game.loading.load import load_scenario
from pbem.judge.verify.transcript import verify
from pbem.store.tokens import tokens_of
from pbem.web import limits
from pbem.web.app import make_app
from pbem.web.server import listen_on, serve_in_background

SHOT = "fire HWZ1 at O1 treads"
MAILBOX = 'address = "judge@example.org"\nfolder = "post"'


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


def test_a_report_is_mailed_with_the_link_and_the_log_has_none(tmp_path):
    def mails():
        return [read(path.read_bytes()) for path in (server.home / "post" / "out").glob("*blue*.eml")]

    with serving(tmp_path, MAILBOX) as server:
        server.new("duel", SKIRMISH, **PLAYERS)
        (first,) = until(mails)
        assert server.link("duel", "blue") in text(first)
        red = server.seat("duel", "red")
        red.play(f"{VOLLEY}\npause")
        red.play("pass")
        assert (
            until(lambda: [mail for mail in mails() if "dice of entry 1" in text(mail)]) and len(mails()) == 2
        )
    assert server.process.returncode == 0 and "Stopped." in server.log
    assert "seat" not in server.log and "Traceback" not in server.log


def test_a_killed_server_loses_no_sheet_that_it_answered(tmp_path):
    def keep_playing():
        with suppress(OSError, HTTPException):
            while True:
                heads.extend(seat.play(orders)["head"] for seat, orders in ((red, SHOT), (blue, "pass")))

    heads = []
    with serving(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        server.new("duel", SKIRMISH.read_text().replace("MARK-III", "MARK-VI"))
        red, blue = server.seat("duel", "red"), server.seat("duel", "blue")
        playing = pool.submit(keep_playing)
        until(lambda: len(heads) >= 5 or playing.done())
        server.kill()
        playing.result()
        server.start()
        found = verify(red.ask("/transcript").data, head=heads[-1])
    assert found.ok and found.sheets - len(heads) in (0, 1)


def test_the_computer_plays_once_across_a_restart(tmp_path):
    with serving(tmp_path) as server:
        server.new("duel", lasting_skirmish(), blue="bot")
        red = server.seat("duel", "red")
        red.play("pass")
        server.kill()
        server.start()
        assert until(lambda: red.view["turn"] == 2)
        transcript = red.ask("/transcript").data
        assert verify(transcript).ok
        sheets = [entry for entry in outsider.loads(transcript) if entry["kind"] == "sheet"]
        assert [one["side"] for one in sheets if not one["orders"].endswith("pause")] == ["red", "blue"]


def test_a_damaged_game_is_logged_and_stops_no_other(tmp_path):
    with serving(tmp_path) as server:
        for name in ("first", "second"):
            server.new(name, SKIRMISH)
        sql(server.home, "UPDATE entries SET hash = 'x' WHERE game = 1")
        reply = server.seat("first", "red").ask()
        assert reply.status == 500 and str(tmp_path) not in reply.json["error"]
        assert "first is damaged" in server.log and server.seat("second", "red").play("pass")


def test_a_port_that_is_taken_is_wrong_use(tmp_path, pbem):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Cannot listen on 127.0.0.1, port {server.port}" in pbem("serve", status=2)


def test_only_a_persons_seat_at_a_judge_with_a_table_has_a_link(tmp_path, pbem):
    pbem("new --game duel --player red=forum:Red --player blue=bot", SKIRMISH)
    pbem("new dice --game pub --player ann=forum:Ann")
    assert "no [web]" in pbem("link duel --side red", status=2)
    Server(tmp_path)
    assert "The computer plays blue" in pbem("link duel --side blue --new", status=2)
    assert "/play/pub#" in pbem("link pub --side ann")
    assert "no side `green`" in pbem("link duel --side green", status=2)


@pytest.fixture
def strict(tmp_path, monkeypatch):
    """A server in this process, with allowances of three that never refill."""
    for name in ("SEAT", "WRONG_TOKENS", "SPECTATORS"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(burst=3, per_second=1e-6))
    monkeypatch.setattr(limits, "IDLE_SECONDS", 1)
    server = Server(tmp_path)
    server.new("duel", SKIRMISH, public=True)
    serve_in_background(make_app(server.home, lambda: None, print), listen_on("127.0.0.1", server.port))
    return server


def test_each_allowance_runs_out_alone(strict):
    strangers = [Client(strict.url, "duel", token) for token in ("wrong", None)]
    for client in (*strangers, strict.seat("duel", "red"), strict.seat("duel", "blue")):
        *allowed, refused = (client.ask("/head") for _ in range(4))
        assert {reply.status for reply in allowed} == {401 if client.token == "wrong" else 200}
        assert refused.status == 429 and refused.headers["Retry-After"] and refused.json["error"]


def test_an_idle_connection_is_closed(strict):
    with socket.create_connection(("127.0.0.1", strict.port), timeout=30) as idle:
        idle.sendall(b"GET /play/duel HTTP/1.1\r\n")
        assert idle.recv(1) == b""


def test_with_beacon_dice_a_sheet_is_announced_to_everyone_and_shows_no_die(judge):
    pytest.importorskip("py_arkworks_bls12381")
    game = judge.new_game("duel", load_scenario(SKIRMISH), PLAYERS, notice=300)
    with judge.home.transaction() as db:
        headers = {"Authorization": f"Bearer {tokens_of(db, 'duel')['red']}"}
    submit = partial(make_app(judge.home.folder, lambda: None, print).test_client().post, headers=headers)
    announced = submit("/api/games/duel/submit", json={"orders": VOLLEY, "head": game.head}).json
    assert announced["round"] and announced["dice_used"] == 0
    assert len(sql(judge.home.folder, "SELECT 1 FROM outbox WHERE heading = 'dice notice for red'")) == 2
    assert (
        submit("/api/games/duel/submit", json={"orders": "pass", "head": announced["head"]}).status_code
        == 422
    )
