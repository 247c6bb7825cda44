"""The catalogue as a whole. PBEM_GAMES=200 plays that many random mixes, in place of a few."""

import os
import secrets
from contextlib import suppress
from random import Random

import pytest
from support.case_runner import assert_case
from support.rule_cases import all_cases, position, rules_of

from pbem.errors import InputError
from pbem.game.loading import versions
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.option_catalogue import catalogue, with_needs
from pbem.judge.judge import Judge
from pbem.judge.verify.transcript import verify
from pbem.rules.options import check_options

GAMES = int(os.environ.get("PBEM_GAMES", "3"))
QUICK = ("moriya-basic", "breakthrough", "basic")
SETS = ("getgen", "moriya", "peters")
OPTIONS = [id for id in catalogue() if id not in SETS]
CASES = all_cases()
CONFLICTS = [(id, *pair) for id, option in catalogue().items() for pair in option.conflicts.items()]


def variations(case):
    return [id for id in case.get("options", ()) if id not in catalogue()]


def fails_without(option, case, monkeypatch):
    """With the option alone left out: what it needs, and what needs it, stay on."""
    with monkeypatch.context() as patch:
        patch.setattr(versions, "with_needs", lambda *ids: [id for id in with_needs(*ids) if id != option])
        try:
            assert_case(case, position(case))
        except (AssertionError, InputError):
            return True
    return False


@pytest.mark.parametrize("option", OPTIONS)
def test_each_option_has_a_case_that_fails_without_it(option, monkeypatch):
    cases = [case for case in CASES if option in with_needs(case.get("options", ()), own=variations(case))]
    cases.sort(key=lambda case: option not in rules_of(case))
    assert any(fails_without(option, case, monkeypatch) for case in cases)


@pytest.mark.parametrize(("option", "other", "reason"), CONFLICTS)
def test_a_conflict_is_refused_with_its_reason(option, other, reason):
    scenario = {"rules=gev": "breakthrough", "rules=ogre": "basic"}.get(other)
    with pytest.raises(InputError, match="conflicts with") as refusal:
        load_scenario(scenario or "basic", [option] if scenario else [option, other])
    assert str(refusal.value).endswith(reason)


@pytest.mark.parametrize("name", SETS)
def test_one_name_selects_a_set(name):
    members = {id for id in OPTIONS if id.startswith(name)} - {"getgen-reaction-no-los"}
    assert set(load_scenario("basic", [name]).options) == {name, *members}


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_brings_what_it_needs(option):
    scenario = load_scenario("basic", [option])
    check_options(scenario)
    assert all(set(catalogue()[id].needs) <= set(scenario.options) for id in scenario.options)


def random_mix(seed):
    """A scenario with a random share of the options, less any that would conflict."""
    rng = Random(seed)
    name = QUICK[seed] if seed < len(QUICK) else rng.choice(scenario_ids())
    scenario, chosen = load_scenario(name), []
    for option in rng.sample(OPTIONS, rng.randint(len(OPTIONS) // 8, len(OPTIONS))):
        with suppress(InputError):
            check_options(mixed := load_scenario(name, [*chosen, option]))
            scenario, chosen = mixed, [*chosen, option]
    return scenario


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_mix_is_played_out_and_verifies(seed, tmp_path, monkeypatch):
    scenario, rng = random_mix(seed), Random(seed)
    monkeypatch.setattr(
        secrets, "token_hex", lambda size: rng.randbytes(size).hex()
    )  # the keys, and so the dice
    with Judge(tmp_path, clock=lambda: 1e9) as judge:
        game = judge.new_game("mix", scenario, dict.fromkeys(scenario.side_names, "bot"))
        verification = verify(judge.export(game))
    assert game.state.result, (scenario.id, scenario.options)
    assert verification.ok, verification.failure
    assert (verification.result, verification.closed) == (game.state.result, ())
