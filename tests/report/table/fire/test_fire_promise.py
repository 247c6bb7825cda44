"""Random taps on random positions: what the table offers to fire is accepted, and rolled as shown."""

import os
from random import Random

import pytest
from support.random_positions import random_case
from support.rule_cases import position
from support.table.tapping import Tapper

from pbem.game import events as ev
from pbem.game.view import unveil
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.legality import tried
from pbem.report.table.answers import Odds, Question
from pbem.rules.adjudicate import check
from pbem.rules.advice.idle import idle_weapons
from pbem.rules.engine.dice import RandomDice
from pbem.rules.movement.routes import reach, risky_reach

EXAMPLES = int(os.environ.get("PBEM_EXAMPLES", "24"))
KINDS = [("ogre", False), ("gev", False), ("gev", False), ("gev", True)]
OPTIONS = [
    [],
    [],
    ["getgen-line-of-sight"],
    ["getgen-reaction-fire"],
    ["peters-disabling", "peters-riding"],
    ["peters-clear-by-fire", "peters-road-damage"],
    ["peters-scatter", "peters-ranging-fire"],
    ["peters-water", "moriya-flamethrowers"],
]
FIRE_PICKS = ("attack", "launch", "ground", "planned")


def game(seed, live):
    """Return a player with a few unsent moves, none of which meets an enemy."""
    rng = Random(seed)
    case = random_case(rng, *KINDS[seed % len(KINDS)])
    if case["rules"] == "gev":
        case["options"] += rng.choice(OPTIONS)
    player = Tapper(Table(position(case), RandomDice(rng)), live)
    view, side, lines = player.table.view(player.side), player.side, []
    state = view
    for unit in [unit for unit in view.force(side) if unit.hex and rng.random() < 0.5]:
        if view.type_of(unit).kind != "train" and view.type_of(unit).move:
            routes = [
                route for route in (risky_reach(state, unit) | reach(state, unit)).values() if route.path
            ]
            line = f"move {unit.id} {' '.join(rng.choice(routes).path)}" if routes else "?"
            if play := tried(view, side, *lines, line):
                state, lines = play.state, [*lines, line]
    return rng, player.ask(Question(tuple(lines)))


def is_fire(choice):
    adds = any("fire " in line or line.startswith("launch") for line in choice.add)
    return not choice.off and (adds or (choice.pick[:1] and choice.pick[0] in FIRE_PICKS and not choice.drop))


def tap_once(rng, player):
    """Take one random choice that has to do with fire, or else pick something to begin with."""
    choices = [one for one in (*player.choices, *list(player.answer.taps.values())[:12]) if is_fire(one)]
    main, luck = player.answer.main, rng.random()
    if main and is_fire(main) and luck < 0.4:
        choices = [main]
    if not choices or luck > 0.8:
        counter = rng.choice(player.answer.counters)
        anywhere = rng.choice(sorted(player.table.state.board.spots))
        player.pick(
            *rng.choice(
                [("hex", counter.hex), ("hex", counter.hex), ("hex", anywhere), ("units", counter.id), ()]
            )
        )
    elif (choice := rng.choice(choices)).sends:
        roll(player, choice)
    else:
        player.take(choice)


def roll(player, choice):
    shown = next((block for block in player.answer.blocks if isinstance(block, Odds)), None)
    before, veiled = len(player.table.events), "may change the odds" in player.text
    player.take(choice)
    events = list(unveil(player.table.events[before:]))
    if not choice.label.startswith(("Roll", "Fire")):
        return
    skipped = [one for one in events if isinstance(one, ev.Skipped) and one.order in choice.add]
    excuses = (ev.Bogged, ev.TreadsLost, ev.Destroyed)  # the treads may run out before the last roll
    assert not skipped or any(isinstance(event, excuses) for event in events), skipped
    made = [one for one in events if isinstance(one, ev.Attacked | ev.GroundAttacked)]
    made = [one for one in made if one.kind == "fire" and one.shots]
    if (
        shown
        and made
        and not veiled
        and not any(isinstance(one, ev.Intercepted) and one.hit for one in events)
    ):
        assert made[0].odds == shown.odds
        if isinstance(made[0], ev.Attacked) and made[0].roll:
            (outcome,) = (one for one in shown.outcomes if made[0].roll.total in one.faces)
            assert outcome.tone == "miss" or (made[0].effect or made[0].outcome) != "NE"
            assert outcome.tone != "miss" or (made[0].effect or made[0].outcome) != "X"


@pytest.mark.parametrize("seed", range(EXAMPLES))
@pytest.mark.parametrize("live", [True, False], ids=["live", "whole"])
def test_what_is_offered_is_accepted_and_rolled_as_shown(seed, live):
    rng, player = game(seed, live)
    for _ in range(30):
        if player.table.state.result or not player.answer.counters:
            return
        tap_once(rng, player)
        assert player.answer.title != "These orders cannot be played", (player.lines, player.text)
    if not player.table.state.result:
        sent = len(player.sent)
        player.pick("end")
        assert len(player.sent) > sent or player.answer.title == "The turn is not ready"


@pytest.mark.parametrize("seed", range(EXAMPLES))
def test_every_gun_that_the_check_calls_idle_can_join_an_attack(seed):
    _, player = game(seed, live=True)
    view, side = player.table.view(player.side), player.side
    checked = check(view, side, read_sheet("pass"))
    steady = checked.accepted and not any(isinstance(event, ev.Moved) for event in checked.events)
    for idle in idle_weapons(view, side, checked) if steady else ():
        for target in idle.targets:
            player.ask(Question(pick=("hex", view.units[target].hex)))
            offered = set(player.answer.taps)
            for choice in [one for one in player.choices if one.pick[:1] == ("attack",) and not one.add]:
                offered |= set(player.take(choice).answer.taps) if not choice.off else set()
            assert view.units[idle.unit].hex in offered
