"""Games that were signed under an earlier revision of the rules, and the revisions that entries name."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support import drand
from support.campaigning import GUARD, give_up, raid
from support.errata import errata_of, folder_of
from support.hosting import VOLLEY, Terminal, entries, play
from support.outsider import dumps, loads, resigned
from support.peer_games import Pair, signed_on
from support.series.looking import export_series

from pbem.errors import InputError
from pbem.game.loading.load import read_scenario
from pbem.judge.games import start
from pbem.judge.judge import Judge
from pbem.judge.peers import exchange
from pbem.judge.play import moderator
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.rules import adjudicate
from pbem.rules.adjudicate import REVISION
from pbem.rules.movement.routes import reach
from pbem.trust import beacon

OLD = folder_of(1)
ERRATA = errata_of(1)


def old_home(folder, name="home"):
    folder.mkdir(exist_ok=True)
    judge = Judge(folder, lambda: beacon.due_at(123))
    with closing(sqlite3.connect(judge.home.file)) as db:
        db.executescript((OLD / f"{name}.sql").read_text(encoding="utf-8"))
    return judge


@pytest.fixture
def old(tmp_path):
    with old_home(tmp_path / "home") as judge:
        yield judge


def rises(data):
    found = verify(data)
    assert found.ok, found.failure
    return [(change.entry, change.revision) for change in found.revisions]


def renumbered(story, revisions):
    """Signed again, with these revisions in the entries of these numbers."""
    return dumps(
        resigned([e | {"revision": revisions[e["seq"]]} if e["seq"] in revisions else e for e in story])
    )


def correct(judge, game, text):
    with judge.home.transaction(write=True) as db:
        moderator.Moderator(db, game, "a slip", 0).correct(text)


@pytest.mark.parametrize(
    ("revision", "erratum"),
    [(revision, name) for revision in range(1, REVISION) for name in errata_of(revision)],
)
def test_a_game_that_met_a_mistake_verifies_under_its_own_revision_only(revision, erratum):
    data = (folder_of(revision) / f"{erratum}.jsonl").read_bytes()
    assert rises(data) == [(0, revision)] and not verify(data).closed
    story, last = loads(data), len(errata_of(revision)[erratum]["sheets"])
    later = {entry["seq"]: revision + 1 for entry in story[last:] if "revision" in entry}
    failure = verify(renumbered(story, later)).failure
    assert (failure.entry, failure.test) == (last, "ruling")


def test_an_old_revision_excuses_no_false_ruling():
    story = loads((OLD / "rails.jsonl").read_bytes())
    next(event for event in story[1]["events"] if event["event"] == "Moved")["cost"] = 1
    assert verify(dumps(resigned(story))).failure.entry == 1


@pytest.mark.parametrize(
    ("revisions", "seq", "words"),
    [
        ({0: REVISION + 5, 1: 1, 2: -5}, 0, "upgrade"),
        ({0: 0}, 0, f"revisions 1 to {REVISION}"),
        ({1: -5}, 1, f"revisions 1 to {REVISION}"),
        ({2: REVISION + 1}, 2, "upgrade"),
        ({1: 1}, 1, "never fall"),
        ({2: 1}, 2, "never fall"),
        ({3: 1}, 3, "never fall"),
        ({3: REVISION + 1}, 3, "upgrade"),
    ],
)
def test_revisions_are_known_and_never_fall(judge, game, revisions, seq, words):
    play(judge, game, "red", VOLLEY)
    play(judge, game, "red", "say Your move.")
    correct(judge, game, "set O1 treads 30")
    failure = verify(renumbered(entries(judge, game), revisions)).failure
    assert failure.entry == seq and words in failure.reason


def test_nor_while_the_secrets_are_closed(old):
    story = entries(old, old.open("nuts"))
    assert verify(renumbered(story, {0: 2})).failure.entry == 1


def test_verify_says_where_the_revision_changes(old, tmp_path, monkeypatch, capsys):
    game = old.open("train")
    play(old, game, "blue", "move LT1 0304 0305")
    play(old, game, "red", "pass")
    assert game.state.units["TRAIN1"].status == "destroyed"
    correct(old, game, "set red points 3")
    (tmp_path / "train.jsonl").write_bytes(old.export(game))
    run = Terminal(tmp_path, monkeypatch, capsys)
    assert f"Rules: revision 1 from entry 0, then revision {REVISION} from entry 2." in run(
        "verify train.jsonl"
    )
    found = run.json("verify train.jsonl --json")
    assert found["revisions"] == [{"entry": 0, "revision": 1}, {"entry": 2, "revision": REVISION}]
    assert (found["ok"], found["unchecked"]) == (True, [])


def test_a_game_of_nuts_in_progress_goes_on_against_the_strongpoint(old):
    game = old.open("nuts")
    runner = next(unit.id for unit in game.state.force("defender") if not unit.sp)
    while not game.state.units[runner].fate:
        view = game.view("defender")
        north = min(reach(view, view.units[runner]), key=lambda hex: hex[2:])
        at_edge = "north" in view.board.edges(view.units[runner].hex)
        play(old, game, "defender", f"move {runner} {'off north' if at_edge else f'to {north}'}")
        play(old, game, "attacker", "pass")
    while not game.state.result:
        play(old, game, "attacker", "pass")
    assert (game.state.turn, game.state.result.level) == (10, "defender victory")
    assert rises(data := old.export(game)) == [(0, 1), (3, REVISION)]
    assert not verify(data).closed and not any("scenario" in gap for gap in verify(data).not_proved)


def test_a_sheet_that_waited_for_the_beacon_is_played_under_the_new_rules(old):
    game = old.open("beacon")
    with drand.Relay().serve(old.home.folder):
        old.play_beacon(game)
    assert rises(old.export(game)) == [(0, 1), (2, REVISION)]
    assert (game.state.units["LGEV1"].status, game.state.units["O1"].treads) == ("ok", 30)
    # Had the game been under the new rules already, its orders should have been refused.
    assert "refused" in verify(renumbered(entries(old, game), {0: 2})).failure.reason


def test_a_peers_old_orders_are_answered_under_the_new_rules(tmp_path):
    with old_home(tmp_path / "red", "peer-red") as red, old_home(tmp_path / "blue", "peer-blue") as blue:
        game = exchange.take_file(blue.home, red.export(red.open("duel"))).game
        assert exchange.send_sheet(blue.home, game, read_sheet("pass")).check.accepted
        game = exchange.take_file(red.home, blue.export(game)).game
        assert rises(red.export(game)) == [(0, 1), (3, REVISION)]
        assert (game.state.turn, game.state.units["LGEV1"].status) == (2, "ok")


def test_a_peer_cannot_write_orders_for_an_older_revision(tmp_path):
    with Pair(tmp_path) as pair:
        pair.send("red", VOLLEY)
        *earlier, orders = pair.entries("red")
        false = dumps(signed_on(earlier, orders | {"revision": 1}, pair.private_keys()["red"]))
        assert verify(false).failure.entry == 2
        with pytest.raises(exchange.Refused, match="never fall"):
            exchange.take_file(pair.judges["blue"].home, false)


def test_a_campaign_goes_on_under_the_new_rules(old):
    give_up(old, "war-1", "red")
    play(old, old.open("war-2"), "guard", GUARD)
    found = verify(export_series(old.home, "war"))
    assert found.ok
    assert [(one.battle, one.entry, one.revision) for one in found.revisions] == [(1, 0, 1), (1, 2, REVISION)]


def test_a_later_battle_cannot_go_back_to_the_old_rules(judge, monkeypatch):
    honest = start.GameRecord

    def backdated(**fields):
        return honest(**fields | {"revision": 1} if fields["campaign"].after else fields)

    monkeypatch.setattr(start, "GameRecord", backdated)
    assert verify(judge.export(raid(judge))).ok  # as a game alone, nothing is wrong with it
    reason = verify(export_series(judge.home, "war")).failure.reason
    assert reason.startswith("Battle 2:") and "never fall" in reason


def test_a_home_is_not_played_on_under_older_rules_than_its_own(judge, game, monkeypatch):
    monkeypatch.setattr("pbem.judge.games.game.REVISION", 1)
    with Judge(judge.home.folder) as older, pytest.raises(InputError, match="needs a newer pbem"):
        older.open("duel")


def test_no_scenario_can_switch_the_errata_on():
    text = (OLD.parent / "format-1" / "skirmish.toml").read_text(encoding="utf-8")
    name = '"errata of revision 1"'
    with pytest.raises(InputError, match="errata"):
        adjudicate.opening(read_scenario(f"options = [{name}]\nvariations.{name}.about = 'x'\n{text}"))


def test_the_errata_are_loaded_only_for_an_old_entry(judge, game, tmp_path):
    play(judge, game, "red", VOLLEY)
    (tmp_path / "new.jsonl").write_bytes(judge.export(game))
    script = (
        "import sys, pbem\n"
        "for name in sys.argv[1:]:\n"
        "    print(pbem.verify(open(name, 'rb').read()).ok, 'pbem.rules.errata' in sys.modules)"
    )
    command = [sys.executable, "-c", script, tmp_path / "new.jsonl", OLD / "rails.jsonl"]
    assert subprocess.check_output(command, text=True).split() == ["True", "False", "True", "True"]
