"""Standing orders, set by taps."""

from random import Random

import pytest
from support.rule_cases import position
from support.staging import LoadedDice, Stage
from support.table.tapping import Tapper

from pbem.judge.memory_game import Table

ALL_OPTIONS = ["getgen-reaction-fire", "moriya-self-destruct", "peters-hulk-cover"]
RED = ["O1 MARK-III 0202", "HVY1 HVY 0303", "INF1 INF 0404", "LASER1 LASER 0505"]
BLUE = ["O2 MARK-V 1818", "O3 MARK-III 1819", "MC1 MC 1717", "HWZ1 HWZ 1616"]


@pytest.fixture
def player():
    case = {"rules": "gev", "options": ALL_OPTIONS, "red": RED, "blue": BLUE}
    return Tapper(Table(position(case), LoadedDice())).pick("standing")


def stored(player, key):
    return player.table.state.standing.get((player.side, key))


def rows(player):
    return {one.pick[1]: one.detail for one in player.pick("standing").choices if one.pick[1:]}


@pytest.mark.parametrize(
    ("scenario", "keys"),
    [
        ("basic", set()),
        ("the-train", {"targets", "groups", "riders", "track"}),
        ("breakthrough", {"targets"}),
    ],
)
def test_only_the_orders_that_matter_are_listed(scenario, keys):
    player = Tapper(Stage(scenario).set_up())
    player.side = "attacker" if scenario != "basic" else player.side
    assert rows(player).keys() == keys


def test_a_preset_is_sent_at_one_tap_and_leaves_the_draft_alone(player):
    player.pick("units", "HVY1").tap("0304").pick("standing").press("Riders", "Stay aboard")
    assert player.sent == [("standing riders STAY",)] and len(player.lines) == 1
    assert rows(player)["riders"] == "Stay aboard"
    player.press("Riders", "Dismount")
    assert stored(player, "riders") is None


def test_targets_are_listed_in_the_order_tapped(player):
    player.press("What to shoot", "Howitzer", "MC1", "O2 main", "Ogre treads", "MC1", "Save")
    assert stored(player, "targets") == ("HWZ", "O2 main", "treads")
    assert rows(player)["targets"] == "Howitzer, then O2 main battery, then Ogre treads"


def test_groups_can_have_a_size_each(player):
    player.press("How squads", "Add a 2", "Add a 2", "Add a 1", "Save")
    assert stored(player, "groups") == ("2", "2", "1")


def test_reaction_fire_is_limited_for_some_units_and_reset(player):
    player.press("Reaction fire", "HVY1", "O1", "1-2", "2-1", "2", "Howitzer", "Save")
    assert stored(player, "react HVY1") == stored(player, "react O1") == ("2-1", "range 2", "HWZ")
    assert player.answer.subtitle == "Now: At 2-1 or better, within 2, only at Howitzer"
    player.press("O1", "As the rest")
    assert stored(player, "react HVY1") is None and "1 exception" in rows(player)["react"]


def test_an_ogre_is_told_when_to_blow_up_out_of_turn(player):
    player.side = "blue"
    player.pick("standing").press("When O3", "When rammed", "10", "Save")
    assert stored(player, "detonate O3") == ("when rammed", "at 10 treads")
    assert player.table.state.to_move == "red"


def wander(player, rng, taps):
    for _ in range(taps):
        choices = [one for one in player.choices if one.pick[:1] == ("standing",) and not one.off]
        player.take(
            player.answer.main if player.answer.main.sends and rng.random() < 0.4 else rng.choice(choices)
        )


def test_whatever_is_tapped_is_accepted(player):
    rng = Random(1)
    for _ in range(30):
        wander(player.pick("standing"), rng, 8)
    assert len({sheet[0].split()[1] for sheet in player.sent}) >= 6


@pytest.mark.parametrize("scenario", ["recon-in-force", "the-train", "nuts", "the-day-before-overrun"])
def test_whatever_is_tapped_in_a_scenario_is_accepted_before_and_after_the_set_up(scenario):
    rng, stage = Random(2), Stage(scenario, "getgen-reaction-fire")
    player = Tapper(stage)
    for _ in range(2):
        for player.side in stage.state.order:
            for key in rows(player):
                wander(player.pick("standing", key, ""), rng, 5)
        stage.set_up()
    assert player.sent
