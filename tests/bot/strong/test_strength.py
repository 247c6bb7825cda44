"""A few seeded games of the measures in `bench.strength`, so that a change which loses them is noticed."""

import pytest
from support.self_played import assert_sound

from bench.plans import PLANS
from pbem.bot.selfplay import play_game
from pbem.bot.strong import player
from pbem.game.loading.load import load_scenario

SEEDS = range(3)


@pytest.mark.parametrize("edge", ["west", "east"])
def test_a_dash_up_an_edge_costs_three_gevs_or_more(edge):
    dash = {"attacker": PLANS[f"dash up the {edge} edge"].compose}
    games = [
        play_game(load_scenario("breakthrough"), seed, strong=["defender"], others=dash) for seed in SEEDS
    ]
    lost = [unit for game in games for unit in game.state.units.values() if unit.fate == "destroyed"]
    assert sum(unit.side == "attacker" for unit in lost) >= 3 * len(games)


def test_howitzers_that_wait_do_not_keep_the_ogre_away():
    game = play_game(load_scenario("basic"), 0, 12, ["ogre"], {"defense": PLANS["howitzers wait"].compose})
    assert game.state.units["CP1"].fate == "destroyed"


@pytest.mark.parametrize(
    ("name", "side"), [("raid", "attacker"), ("ogre-defending", "attacker"), ("casey-joneski", "defender")]
)
def test_it_wins_where_the_plain_player_does_not(name, side):
    results = (play_game(load_scenario(name), seed, strong=[side]).state.result for seed in SEEDS)
    assert any(result.winner == side for result in results)


@pytest.mark.parametrize(
    "game", [("mark-iii-defending",), ("raid", "getgen"), ("last-train-out", "peters")], ids="+".join
)
def test_a_game_played_die_by_die_breaks_no_invariant(game):
    scenario = load_scenario(game[0], game[1:])

    def stepping(view, side, rng, name):
        return player.compose(view, side, rng, name, die_by_die=True)

    played = play_game(scenario, 0, 5, others=dict.fromkeys(scenario.side_names, stepping))
    assert_sound(played)
    assert sum("pause" in sheet.text for sheet in played.sheets) > 5
