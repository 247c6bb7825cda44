"""Spectators, however many, cost one replay and keep no player waiting."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from support.hosting import SKIRMISH
from support.table.serving import PATIENCE, Server, until

from pbem.web import limits, records
from pbem.web.app import make_app
from pbem.web.server import listen_on, serve_in_background


def test_players_play_on_while_a_crowd_waits_for_a_replay(tmp_path, monkeypatch):
    def slow_replay(transcript, *more):
        made.append(transcript)
        finish.wait(PATIENCE)
        return f"replay {len(made)}"

    made, finish, server = [], Event(), Server(tmp_path)
    monkeypatch.setattr(records, "public_replay", slow_replay)
    server.new("duel", SKIRMISH, public=True)
    serve_in_background(make_app(server.home, lambda: None, print), listen_on("127.0.0.1", server.port))
    with ThreadPoolExecutor(size := 2 * limits.THREADS) as pool:
        crowd = [pool.submit(server.ask, "/games/duel") for _ in range(size)]
        until(lambda: made and sum(not one.done() for one in crowd) == limits.WAITING_SPECTATORS)
        turned_away = [one.result() for one in crowd if one.done()]
        assert server.seat("duel", "red").ask("/check", {"orders": "pass"}).status == 200
        finish.set()
    assert all(reply.status == 429 and reply.headers["Refresh"] for reply in turned_away)
    assert [one.result().data for one in crowd].count(b"replay 1") == limits.WAITING_SPECTATORS
    assert server.ask("/games/duel").data == b"replay 1"
    server.seat("duel", "red").play("pass")
    assert server.ask("/games/duel").data == b"replay 2"
