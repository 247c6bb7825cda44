"""`pbem play`: its addresses, its lobby, and whom it gives a seat."""

import pytest
from support.browsing import PHONE, chromium
from support.hosting import PLAYERS, SKIRMISH, Terminal, sql
from support.table.serving import Client, Server, serving, until

from pbem.game.loading.load import scenario_ids

BASIC = {"scenario": "basic", "side": "ogre"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lobby"), command=["play"]) as server:
        yield server


def seats_in(server, address):
    path, _, tokens = address.partition("#")
    return [Client(server.url, path.rpartition("/")[2], token) for token in tokens.split(",")]


def test_every_scenario_is_offered_once_and_basic_first(server):
    assert server.log.splitlines()[0] == f"{server.url}/"
    families = server.ask("/lobby/scenarios").json
    ids = [version["id"] for family in families for version in family["versions"]]
    assert ids[0] == "basic" and sorted(ids) == sorted(scenario_ids()) and len(families) < len(ids) / 2


def test_a_game_against_the_computer_is_begun_undone_and_listed_with_no_mail(server):
    started = server.ask("/lobby/games", BASIC).json
    (ogre,) = seats_in(server, started["link"])
    until(lambda: ogre.view["to_move"] == "ogre")
    ogre.play("move O1 0822\npause")
    assert ogre.act("undo").status == 200 and ogre.view["units"]["O1"]["hex"] is None
    assert started["link"] in [game["link"] for game in server.ask("/lobby/games").json]
    assert not sql(server.home, "SELECT 1 FROM outbox JOIN games ON games.id = game WHERE access = 'local'")


def test_at_one_screen_the_link_has_every_seat(server):
    started = server.ask(
        "/lobby/games", {"scenario": "duel", "side": None, "options": ["three-players"]}
    ).json
    assert [seat.view["side"] for seat in seats_in(server, started["link"])] == ["red", "blue", "green"]


@pytest.mark.parametrize("wrong", [{"scenario": str(SKIRMISH)}, {"side": "red"}, {"options": ["none"]}])
def test_a_wrong_choice_starts_nothing(server, wrong):
    before = sql(server.home, "SELECT name FROM games")
    assert server.ask("/lobby/games", BASIC | wrong).status == 422
    assert sql(server.home, "SELECT name FROM games") == before


@pytest.mark.parametrize(
    "headers",
    [{"Host": "evil.example"}, {"Origin": "https://evil.example"}, {"Sec-Fetch-Site": "same-site"}],
    ids=str,
)
def test_another_site_gets_no_seat(server, headers):
    assert {server.ask("/lobby/games", body, headers).status for body in (None, BASIC)} == {403}


def test_a_form_starts_no_game(server):
    assert server.ask("/lobby/games", BASIC, {"Content-Type": "text/plain"}).status == 403


def test_the_lobby_lists_only_its_own_games(server):
    server.new("by-mail", SKIRMISH, **PLAYERS)
    server.new("by-forum", SKIRMISH, blue="bot")
    assert b'"by-' not in server.ask("/lobby/games").data


def test_a_scenario_starts_a_game_and_its_name_opens_it_again(tmp_path):
    with serving(tmp_path, command=["play", str(SKIRMISH)]) as server:
        (red,) = seats_in(server, server.log.splitlines()[0])
        head = red.play("move INF1 0303\npause")["head"]
    server = Server(tmp_path, command=["play", "skirmish-1"])
    server.start()
    try:
        address = next(line for line in server.log.splitlines() if line.startswith(server.url))
        assert seats_in(server, address)[0].head == head
    finally:
        assert server.stop() == 0


def test_a_wrong_name_makes_no_home(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    assert "Did you mean basic?" in pbem("play basik --port 0 --no-browser", status=2)
    assert "no side `red`" in pbem("play basic --side red --port 0 --no-browser", status=2)
    assert not (tmp_path / "home").exists()


def test_a_phone_starts_a_game_with_one_tap_or_with_choices(server):
    with chromium() as browser:
        page, faults = browser.new_context(**PHONE).new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.route("**/play/*", lambda route: route.fulfill(body="the table"))
        page.goto(server.url)
        page.get_by_role("button", name="Play").tap()
        page.wait_for_url("**/play/basic-*")
        assert seats_in(server, page.url)[0].view["side"] == "ogre"
        page.goto(server.url)
        page.get_by_role("radio", name="Raid Ten").check()
        page.get_by_label("Version").select_option("Raid on G2")
        page.get_by_role("button", name="defender").tap()
        page.get_by_text("Optional rules").tap()
        page.get_by_role("checkbox", name="heavy-raiders").check()
        page.get_by_role("button", name="Play").tap()
        page.wait_for_url("**/play/raid-g2-1#*")
        (seat,) = seats_in(server, page.url)
        assert seat.view["side"] == "defender"
        assert "heavy-raiders" in seat.ask("/transcript").data.decode().split('"options":')[1].split("]")[0]
        page.goto(server.url)
        assert page.get_by_role("link", name="Raid on G2").get_attribute("href").endswith(seat.token)
    assert not faults
