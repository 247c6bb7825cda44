"""Corrections to the ground, mines and trains."""

import os
import random

import pytest
from support.hosting import PLAYERS, dump, play, refusal

from pbem.errors import InputError
from pbem.game import ground
from pbem.game.apply import apply
from pbem.game.loading.load import read_scenario
from pbem.judge.play.moderator import Moderator
from pbem.judge.play.required_orders import with_required_orders
from pbem.judge.policy.position_edits import amend
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import summary
from pbem.report.maps.terrain import ground_of
from pbem.report.render import render_report
from pbem.rules import adjudicate
from pbem.rules.engine.dice import RandomDice

VALLEY = """
title = "The valley"
rules = "gev"
options = ["terrain-damage", "bridge-damage", "mines"]
[map]
columns = 9
rows = 12
town = "0303 0304"
water = "0306 0406"
crater = "0808"
ridges = "0707-0708"
streams = "0308-0309"
roads = ["0301 0302 0303 0304 0305 0306 0307 0308 0309 0310"]
rails = ["0601 0602 0603 0604 0605 0606 0607 0608 0609 0610 0611 0612", "0608 0709"]
cut = "0310"
[[sides]]
name = "red"
units = [
  { id = "HVY1", type = "HVY", at = "0305" },
  { id = "INF1", type = "INF", at = "0604", squads = 3, riding = "TRAIN1" },
  { id = "INF2", type = "INF", at = "0101", squads = 2 },
  { id = "TRAIN1", type = "TRAIN", at = "0604", rear = "0603", speed = "0/1" },
]
[[sides]]
name = "blue"
mines = "0909"
road_mines = "0302"
units = [{ id = "HVY2", type = "HVY", at = "0912" }, { id = "CP1", type = "CP", at = "0112" }]
"""


@pytest.fixture
def game(judge):
    return judge.new_game("valley", read_scenario(VALLEY), PLAYERS)


def moderate(judge, game, act, *given, reason="A slip."):
    with judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, reason, 1_800_000_000), act)(*given)


def correct(judge, game, text, **more):
    moderate(judge, game, "correct", text, **more)


def told(judge, game, side=None):
    return " ".join(render_report(judge.briefing(game, side)).split())


def ends_verified(judge, game):
    """Assert that the transcript verifies, with its secrets closed and then opened."""
    assert verify(judge.export(game)).ok
    moderate(judge, game, "end", None, True)
    found = verify(judge.export(game))
    assert found.ok and not found.closed, found.failure
    assert judge.open(game.name).state == game.state


def train(game):
    return summary(game.state)["units"]["TRAIN1"]


@pytest.mark.parametrize(
    ("line", "terrain", "words"),
    [
        ("set 0505 crater", {"0505": "crater"}, "0505 is now a crater (was clear)."),
        ("Add a crater at 505.", {"0505": "crater"}, "0505 is now a crater"),
        ("set terrain 0303, 0304 to rubble", {"0303": "rubble", "0304": "rubble"}, "with its road cut"),
        ("damage 0303", {"0303": "damaged"}, "0303 is now damaged town"),
        ("cut road 0307", {"0307": "cut"}, "(was clear, with its road open)"),
        ("cut rails at 0610", {"0610": "cut"}, "with its railroad cut"),
        ("destroy bridge 0306", {"0306": "cut"}, "The bridge at 0306 is now down."),
        ("set bridge 0309-0308 down", {"0308-0309": "cut"}, "The bridge at 0308-0309 is now down."),
    ],
)
def test_damage_is_done_and_mended(judge, game, line, terrain, words):
    before = game.state.copy()
    correct(judge, game, line)
    assert summary(game.view(None))["terrain"] == terrain
    assert words in told(judge, game)
    correct(judge, game, "\n".join(f"mend {place}" for place in terrain))
    assert game.state == before
    ends_verified(judge, game)


def test_a_wrong_map_is_put_right_for_play_and_pictures_until_that_is_undone(judge, game):
    before, drawn = game.state.copy(), ground_of(game.state)
    assert "water" in refusal(judge, game, "red", "move HVY1 0405 0406")[0].message
    lines = "set 0406 forest\nremove crater 0808\nmend road 0310\nadd road 0310 0311\nremove ridge 0707-0708"
    correct(judge, game, lines)
    facts = summary(game.view("blue"))
    assert facts["terrain"] == {"0406": "forest", "0808": "clear"}
    assert facts["map_corrections"]["0707-0708"] == "no ridge"
    assert ground.road_between(game.state, "0310", "0311")
    assert ground_of(game.view(None)).terrain["0406"] == "forest" and drawn.terrain["0406"] == "water"
    assert "0406 forest" in told(judge, game, "red")
    play(judge, game, "red", "move HVY1 0405 0406")
    moderate(judge, game, "undo", None, None, 1)
    assert game.state == before
    refusal(judge, game, "red", "move HVY1 0405 0406")
    ends_verified(judge, game)


def test_a_unit_may_leave_in_the_same_correction_that_takes_its_ground(judge, game):
    correct(judge, game, "set 0305 crater\nmove HVY1 0304\ncut bridge 0308-0309\nremove stream 0308-0309")
    assert game.state.terrain == {"0305": "crater"}


def test_rubble_is_put_on_a_road_and_cleared_under_the_option_that_has_it(judge):
    text = VALLEY.replace('"mines"]', '"mines", "peters-road-blocking"]')
    game = judge.new_game("blocked", read_scenario(text), PLAYERS)
    correct(judge, game, "block road 0307")
    assert "The road in 0307 now has rubble on it." in told(judge, game)
    correct(judge, game, "mend road 0307")
    assert not summary(game.state)["markers"]
    ends_verified(judge, game)


def test_mines_change_in_secret(judge, game):
    with pytest.raises(InputError, match="give a mine away"):
        correct(judge, game, "move mine 0909 to 0505", reason="It belongs in 505.")
    with pytest.raises(InputError, match="give a mine away"):
        moderate(judge, game, "pause", reason="I must look at the mine in 0909.")
    seen = game.view("red")
    correct(judge, game, "move mine 0909 to 0507\nremove road mine 0302\nadd road mines at 0304 0304")
    assert game.view("blue").mines == {("blue", "0507", False): 1, ("blue", "0304", True): 2}
    assert game.view("red") == seen
    assert "A mine of blue is taken out of 0909." in told(judge, game, "blue")
    entry = game.entries[-1].record
    assert (entry.events, entry.orders) == ([], None)
    assert "mine of blue" not in told(judge, game, "red") and "Mines laid" not in told(judge, game)
    play(judge, game, "red", "move HVY1 0304")
    assert game.state.units["HVY1"].fate == "destroyed"
    ends_verified(judge, game)


def test_a_train_moves_either_way_with_its_cargo_and_runs_on(judge, game):
    correct(judge, game, "move TRAIN1 to 0602")
    assert (train(game)["hex"], train(game)["rear"]) == ("0602", "0601")
    correct(judge, game, "move train1 to 0606\nset TRAIN1 speed 2/3")
    assert (train(game)["rear"], game.state.units["INF1"].hex) == ("0605", "0606")
    assert "TRAIN1 now has speed 2/3 (was 0/1)." in told(judge, game)
    correct(judge, game, "move TRAIN1 to 0605, rear 0606")
    play(judge, game, "red", "pass")
    assert (train(game)["hex"], train(game)["rear"], game.state.units["INF1"].hex) == ("0603", "0604", "0603")
    ends_verified(judge, game)


def test_halves_are_lost_and_restored_and_riders_get_on_and_off(judge, game):
    before = game.state.copy()
    correct(judge, game, "set TRAIN1 front destroyed")
    assert train(game)["halves"] == ["destroyed", "ok"] and not game.state.units["INF1"].riding
    correct(judge, game, "restore TRAIN1 front\nmount INF1 on TRAIN1")
    assert game.state == before
    correct(judge, game, "mount INF2 on TRAIN1 rear\nmount HVY1 on TRAIN1\ndismount INF1")
    assert "INF2 now rides TRAIN1 rear." in told(judge, game, "blue")
    correct(judge, game, "set TRAIN1 destroyed")
    correct(judge, game, "move TRAIN1 to 0610 rear 0609\nspeed TRAIN1 2/3\nset TRAIN1 rear destroyed")
    play(judge, game, "red", "pass")
    assert (train(game)["hex"], train(game)["halves"]) == ("0612", ["ok", "destroyed"])
    ends_verified(judge, game)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("set 0505 forrest", "Did you mean forest"),
        ("set 0505 damaged", "Only a town or a forest"),
        ("set 0305 crater", "HVY1 cannot be in 0305"),
        ("set 0112 water", "CP1 cannot be in 0112"),
        ("move HVY1 0306\ncut bridge 0306", "a fallen bridge"),
        ("cut road 0505", "has no road"),
        ("cut bridge 0308", "Did you mean bridge 0308-0309"),
        ("mend 0505", "no damage"),
        ("mend 0808", "set 0808 clear"),
        ("set 0303 rubble\nmend road 0303", "Line 2.*mend 0303"),
        ("remove crater 0505", r"0505 is clear, not crater\.$"),
        ("mend forest 0303", r"0303 is town, not forest\.$"),
        ("set TRAIN1 at 0606", "move TRAIN1 to 0606"),
        ("set TRAIN1 rear hex = 0605", "move TRAIN1 rear to 0605"),
        ("set HVY1 0304", "move HVY1 to 0304"),
        ("add road 0101 0103", "do not touch"),
        ("remove rails 0603 0604", "No railroad would join"),
        ("remove mine 0505", "mines in 0302 .road. and 0909"),
        ("add mine at 0808", "crater"),
        ("add road mine at 0505", "no road"),
        ("add bleu mine at 0505", "blue"),
        ("move TRAIN1 to 0505", "nearest hex that has: 0604"),
        ("move TRAIN1 to 0601", "no room behind"),
        ("move TRAIN1 to 0606 rear 0604", "No railroad joins"),
        ("move TRAIN1 front to 0607", "To move both halves"),
        ("cut rail 0606\nmove TRAIN1 to 0606\nmove HVY2 to 0605", "enemy"),
        ("set TRAIN1 destroyed\nmove TRAIN1 to 0608", "which way it faces"),
        ("set TRAIN1 speed 3/4", "0/1, 2/3, 4/5 or 6/7"),
        ("set TRAIN1 disabled", "never"),
        ("remove TRAIN1 rear", "set TRAIN1 rear destroyed"),
        ("mount HVY2 on TRAIN1", "different sides"),
        ("mount INF2 on HVY1\nmount INF1 on HVY1", "no room for all"),
    ],
)
def test_a_bad_correction_names_its_fault(judge, game, text, fault):
    before = dump(judge.home.folder)
    with pytest.raises(InputError, match=fault):
        correct(judge, game, text)
    assert dump(judge.home.folder) == before


LINES = (
    *("set {h} crater", "set {h} water", "set {h} town", "set {h} rubble", "set {r} water", "cut {r}"),
    *("mend {r}", "remove rail {r} {r}", "add rail {h} {h}", "add mine {h}", "set TRAIN1 speed 4/5"),
    *("move TRAIN1 to {r}", "move TRAIN1 to {r} facing {r}", "move TRAIN1 rear to {r}", "restore TRAIN1"),
    *("set TRAIN1 front destroyed", "set TRAIN1 rear destroyed", "mount HVY1 on TRAIN1", "dismount INF1"),
    *("mount INF2 on HVY1", "move HVY1 {r}", "add red TRAIN at {r} rear {r} as TRAIN2"),
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBEM_GAMES", 6))))
def test_the_rules_can_play_on_after_any_accepted_corrections(seed):
    chance = random.Random(seed)
    dice = RandomDice(chance)
    state = adjudicate.opening(read_scenario(VALLEY), dice).state
    places = {"{h}": sorted(state.board.spots), "{r}": sorted(state.board.rail_hexes)}
    for _ in range(4):
        for line in chance.choices(LINES, k=12):
            for mark, hexes in [*places.items()] * 2:
                line = line.replace(mark, chance.choice(hexes), 1)
            try:
                events = amend(state, state, line).events
            except InputError:
                continue
            for event in events:
                apply(state, event)
        sheet = read_sheet("\n".join(with_required_orders(state, state.to_move, [])))
        assert adjudicate.check(state, state.to_move, sheet).accepted
        if (state := adjudicate.adjudicate(state, state.to_move, sheet, dice).state).result:
            break
