"""Beacon games: a sheet is announced, waits for its round, and is played whatever happens meanwhile."""

import shutil
import sys
from pathlib import Path

import pytest
from support import ambush, drand, outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, Terminal, dump, entries, play, refusal
from support.killing import deaths
from support.mail.post_office import BLUE, DAY, HOST, RED, Office, code, reply, text

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.policy.terms import read_terms
from pbem.judge.verify.transcript import verify
from pbem.report import maps
from pbem.trust import beacon

NOTICE = 300


@pytest.fixture
def relay(tmp_path):
    with drand.Relay().serve(tmp_path / "home") as relay:
        yield relay


@pytest.fixture
def office(tmp_path, relay, monkeypatch):
    """The judge and the postroom share a clock. A sheet sent now gets round 123."""
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    with Judge(tmp_path / "home", lambda: office.now) as judge:
        office = Office(judge)
        office.now = beacon.due_at(123) - NOTICE
        yield office


@pytest.fixture
def any_round(relay, monkeypatch):
    relay.sign = drand.own_signature
    monkeypatch.setattr(beacon, "PUBLIC_KEY", drand.OWN_KEY)


def begin(office, scenario=None, terms=None, observers=(), **players):
    scenario = scenario or load_scenario(SKIRMISH)
    game = office.judge.new_game("duel", scenario, PLAYERS | players, terms, observers, NOTICE)
    office.post()
    return game


def test_the_recorded_rounds_fit_the_pinned_key_and_no_other_round():
    assert all(beacon.is_genuine(*pair) for pair in drand.RECORDED.items())
    true = drand.RECORDED[123]
    wrong = [
        drand.RECORDED[1000],
        drand.own_signature(123),
        true.upper(),
        true[:-2],
        "c0" + "00" * 47,
        "zz",
        "",
    ]
    assert not any(beacon.is_genuine(123, signature) for signature in wrong)
    assert [beacon.first_round_from(beacon.due_at(123) + late) for late in (-3, -2, 0, 1)] == [
        122,
        123,
        123,
        124,
    ]


def test_a_turn_by_mail_with_recorded_rounds(office, relay):
    begin(office, observers=["watcher@example.org"])
    turn = reply(office.newest[RED], f"salt purple heron\n{VOLLEY}\npause\nsecond move HVY1 0502")
    notices = office.take(turn)
    assert [mail["To"] for mail in notices] == [RED, BLUE, "watcher@example.org"]
    assert all("round 123" in text(mail) and office.game.head in text(mail) for mail in notices)
    assert not any("HVY1" in text(mail) or code(mail) for mail in notices)
    assert office.wait(NOTICE - 1) == [] and relay.asked == []
    red, _, _ = office.wait(1)
    assert "second move HVY1 0502" in text(red) and "your move" in red["Subject"]
    office.now = beacon.due_at(1000) - NOTICE
    office.reply(RED, "pass")
    office.wait(DAY)
    story = entries(office.judge, office.game)
    assert [entry["kind"] for entry in story] == ["game", "notice", "sheet", "notice", "sheet"]
    seed = f"{story[2]['link']} {outsider.sha('purple heron')} {drand.RECORDED[123]}"
    assert story[2]["rolls"] == outsider.dice_from(seed, 2) and relay.asked == [123, 1000]
    outsider.assert_sound(story)
    relay.sign = None  # so that any request would fail
    assert "foresee" not in " ".join(office.verified().not_proved)


def test_nothing_else_is_taken_while_a_sheet_waits(office):
    game, first = begin(office), office.newest[BLUE]
    play(office.judge, game, "red", VOLLEY)
    office.post()
    for side, orders in (("red", "pass"), ("blue", "standing groups 2"), ("blue", "resign duel")):
        assert "waits for round 123" in refusal(office.judge, game, side, orders)[0].message
    assert "was not done" in text(office.take(reply(first, "offer draw"))[0])
    assert "waiting for the beacon" in text(office.take(reply(first, "status"))[0])
    office.now += NOTICE
    assert play(office.judge, game, "blue", "say Well shot.").notice is None
    assert office.sheets() == [("red", VOLLEY)]


@pytest.mark.parametrize(
    "answer", [None, b"<html>", b"[" * 100_000, b'{"signature": 1}', drand.RECORDED[1000]], ids=range(5)
)
def test_the_turn_waits_while_the_relay_fails_or_lies(office, relay, answer):
    begin(office, terms=read_terms("1h", "forfeit", "0"))
    office.reply(RED, VOLLEY)
    relay.sign = lambda round: answer
    assert [mail["To"] for mail in office.wait(30 * DAY)] == [HOST] and office.room.timekeeper.beacon_down
    assert office.game.notice and not office.acts()
    relay.sign = drand.RECORDED.get
    assert len(office.wait(60)) == 2 and office.verified().sheets == 1


def test_a_killed_judge_plays_the_same_sheet_with_the_same_dice(office, tmp_path):
    play(office.judge, begin(office), "red", VOLLEY)

    def catch_up(folder):
        with Judge(folder) as judge:
            assert judge.catch_up(judge.open("duel")) is None

    heads = set()
    for folder in deaths(catch_up, shutil.copytree(office.judge.home.folder, tmp_path / "copy")):
        catch_up(folder)
        with Judge(folder) as judge:
            heads.add(judge.open("duel").head)
            assert judge.open("duel").state.to_move == "blue"
    assert len(heads) == 1


@pytest.mark.parametrize("policy", ["pass", "bot", "forfeit"])
def test_a_deadline_and_the_computer_are_announced_too(office, any_round, policy):
    begin(office, terms=read_terms("1h", policy, "0"), blue="bot")
    (notice,) = office.wait(DAY)
    assert "red missed the deadline" in text(notice) and "dice notice" in notice["Subject"]
    assert "missed the deadline" in text(office.wait(NOTICE)[0])
    office.wait(NOTICE)
    assert [side for side, _ in office.sheets()] == ["red", "blue"][: 1 if policy == "forfeit" else 2]
    office.verified()


def test_a_game_with_secrets_keeps_its_orders_until_the_end(office, any_round):
    game = begin(office, read_scenario(ambush.position()))
    for side, orders in (*ambush.sheets(), ("red", "resign duel")):
        assert b"move O1" not in office.judge.export(game) and office.verified().closed
        play(office.judge, game, side, orders)
        office.wait(NOTICE)
    story = entries(office.judge, game)
    assert not office.verified().closed
    story[-1]["opened"][1]["value"]["orders"] = "pass"
    story[1]["commitment"] = outsider.commitment(story[-1]["opened"][1])
    assert (
        "entry 2 are not those that its notice"
        in verify(outsider.dumps(outsider.resigned(story))).failure.reason
    )


@pytest.mark.parametrize("later", ["report duel", "export duel -o -", "status", "games", "serve --once"])
def test_any_later_command_plays_it(office, tmp_path, monkeypatch, capsys, later):
    play(office.judge, begin(office), "red", VOLLEY)
    Terminal(tmp_path, monkeypatch, capsys)(later)
    assert office.sheets() == [("red", VOLLEY)]


def test_at_the_terminal(tmp_path, monkeypatch, capsys):
    with drand.Relay().serve(tmp_path / "home"):
        pbem = Terminal(tmp_path, monkeypatch, capsys)
        assert "played 2 minutes later" in pbem.start("--dice", "Beacon", "--notice", "2m")
        assert "accepted and sealed" in pbem.submit("red", VOLLEY)
        assert "waits for round" in pbem.submit("red", VOLLEY, status=1)
        assert "waiting for the beacon" in pbem("games")
    before = dump(Path("home"))
    with Judge(Path("home"), lambda: 2**33) as judge:
        assert "cannot be reached" in judge.catch_up(judge.open("duel"))
    assert dump(Path("home")) == before
    for options, why in (
        ("--dice coins", "referee or beacon"),
        ("--notice 5m", "only for a game with beacon"),
    ):
        assert why in pbem(f"new basic --game g --player ogre=bot --player defense=bot {options}", status=2)
    Path("home/judge.toml").write_text('[beacon]\nurl = "ftp://example.org"')
    assert "https://" in pbem("serve --once", status=2)


def test_without_the_extra_nothing_passes_and_no_game_begins(office, monkeypatch):
    play(office.judge, game := begin(office), "red", VOLLEY)
    office.wait(NOTICE)
    monkeypatch.setitem(sys.modules, "py_arkworks_bls12381", None)
    for attempt in (lambda: verify(office.judge.export(game)), lambda: begin(office)):
        with pytest.raises(InputError, match=r"\.\[beacon\]"):
            attempt()
