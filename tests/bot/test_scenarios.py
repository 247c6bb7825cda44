"""The computer plays every side of the shipped scenarios: the first versions, or with PBEM_ALL=1 all."""

import os

import pytest
from support.self_played import assert_sound, shipped_game

from bench.strength import FIRST_VERSIONS
from pbem.game import events as ev
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.view import unveil
from pbem.judge.judge import Judge
from pbem.judge.verify.transcript import verify

GAMES = [(name,) for name in FIRST_VERSIONS]
if os.environ.get("PBEM_ALL"):
    GAMES = [(name,) for name in scenario_ids()]
    GAMES += [(name, option) for name in scenario_ids() for option in load_scenario(name).variations]


@pytest.mark.parametrize("game", GAMES, ids="+".join)
def test_a_game_at_the_judge_ends_and_verifies(game, tmp_path):
    scenario = load_scenario(game[0], game[1:])
    with Judge(tmp_path) as judge:
        played = judge.new_game("alone", scenario, dict.fromkeys(scenario.side_names, "bot"))
        transcript = judge.export(played)
    assert played.state.result
    assert b"say The computer" not in transcript  # as it does when it has failed
    proof = verify(transcript)
    assert (proof.ok, proof.closed, proof.result) == (True, (), played.state.result), proof.failure


@pytest.mark.parametrize("game", GAMES, ids="+".join)
def test_a_seeded_game_breaks_no_invariant(game):
    played = shipped_game(game[0], 0, *game[1:])
    assert_sound(played)
    assert played.state.result and len(played.dropped) <= 1, played.dropped
    assert not any(isinstance(event, ev.Resigned) for event in played.events)


@pytest.mark.parametrize(
    ("name", "feats"),
    [
        ("breakthrough", {"escape"}),
        ("raid", {"rubbled town"}),
        ("recon-in-force", {"damaged town"}),
        ("nuts", {"destroyed"}),
    ],
)
def test_an_attacker_goes_for_what_scores(name, feats):
    events = unveil(shipped_game(name, 0).events)
    assert feats <= {event.feat for event in events if isinstance(event, ev.Awarded)}
