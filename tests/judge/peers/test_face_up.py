"""Peer games of scenarios with secrets, played with the option `face-up`."""

from random import Random

import pytest
from support.hosting import Terminal
from support.outsider import dumps, loads, resigned
from support.peer_games import assert_sound

from pbem.bot.plain import write_sheet
from pbem.bot.selfplay import TURN_LIMIT
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.judge.games.peer_seats import awaited
from pbem.judge.judge import Judge
from pbem.judge.peers import exchange
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_report


class Peers:
    """Two homes in a face-up game, with the plain computer player writing both players' sheets."""

    def __init__(self, starter, joiner, name, *options):
        scenario, self._rng = load_scenario(name, [*options, "face-up"]), Random(1)
        self.judges = dict(zip(scenario.side_names, (starter, joiner), strict=True))
        exchange.start_game(starter.home, "duel", scenario, scenario.side_names[0])
        exchange.join_game(joiner.home, self.file(starter))
        self._exchange(joiner, starter)

    def file(self, judge):
        return judge.export(judge.open("duel"))

    def _exchange(self, sender, other):
        exchange.take_file(other.home, self.file(sender))
        exchange.take_file(sender.home, self.file(other))

    def play(self, last_turn):
        """Play up to the end of that turn, and return the game."""
        game = next(iter(self.judges.values())).open("duel")
        while (side := awaited(game)) and game.state.turn <= last_turn:
            judge, (other,) = self.judges[side], (one for name, one in self.judges.items() if name != side)
            sheet = read_sheet(write_sheet(game.view(side), side, self._rng, "duel"))
            assert exchange.send_sheet(judge.home, judge.open("duel"), sheet).check.accepted
            self._exchange(judge, other)
            game = judge.open("duel")
        return game


@pytest.fixture
def other(tmp_path):
    with Judge(tmp_path / "other") as judge:
        yield judge


@pytest.mark.parametrize("name", scenario_ids())
def test_every_scenario_is_set_up_by_peers(judge, other, name):
    game = Peers(judge, other, name).play(0)
    assert game.state.turn == 1 and not any(unit.hidden for unit in game.state.units.values())


@pytest.mark.parametrize(
    "given", [("breakthrough",), ("ceasefire-collapse",), ("the-train",), ("raid",), ("basic", "mines")]
)
def test_a_whole_game_verifies_with_nothing_closed(judge, other, given):
    peers = Peers(judge, other, *given)
    game = peers.play(TURN_LIMIT)
    found = verify(file := peers.file(judge))
    assert found.ok and file == peers.file(other), found.failure
    assert (found.result, found.closed) == (game.state.result, ()) and found.result
    assert not any("scenario" in gap for gap in found.not_proved)
    assert_sound(loads(file))


def test_the_second_side_sets_up_in_sight_of_the_first(judge):
    scenario = load_scenario("ceasefire-collapse", ["face-up"])
    second, first = scenario.side_names
    game = judge.new_game("duel", scenario, {first: "bot:plain", second: "forum:Ann"})
    assert game.state.awaiting == (second,) and list(game.view(second).force(first))


def test_the_trains_turn_is_told_to_both(judge, other):
    game = Peers(judge, other, "the-train").play(0)
    for side in game.scenario.side_names:
        report = " ".join(render_report(judge.briefing(judge.open("duel"), side, 0)).split())
        assert "TRAIN1 is due to enter on turn" in report and "in secret" not in report


def test_an_invitation_cannot_say_face_up_and_keep_its_screen(judge):
    scenario = load_scenario("ceasefire-collapse", ["face-up"])
    game = exchange.start_game(judge.home, "duel", scenario, scenario.side_names[0])
    (first,) = loads(judge.export(game))
    first["scenario"]["screened"] = True
    assert "not as the judge would have" in verify(dumps(resigned([first]))).failure.reason


def test_the_refusal_names_the_option_and_the_joiner_is_told_of_it(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    start = "--home ann peer start raid --game duel --side defender -o invitation.jsonl"
    assert "--option face-up" in pbem(start, status=2) and "face-up" in pbem("options")
    assert "FACE UP" in pbem(f"{start} --option face-up")
    assert "FACE UP" in pbem("--home bo peer join invitation.jsonl")
    assert "face-up" not in pbem("peer start duel --option three-players --game trio --side red", status=2)
