"""Random taps on random positions: all that is legal is offered, and is accepted and played as shown."""

import os
from random import Random

import pytest
from support.random_positions import random_case
from support.rule_cases import position
from support.table.tapping import Tapper

from pbem.game.events import Moved, Skipped
from pbem.game.view import unveil
from pbem.judge.memory_game import Table
from pbem.orders.model import Move, Step
from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Question
from pbem.report.table.movement.offers import PICKS
from pbem.rules.adjudicate import check
from pbem.rules.engine.dice import RandomDice
from pbem.rules.engine.play import Play
from pbem.rules.movement.move import move
from pbem.rules.turn.sequence import end_phase

FIRST = int(os.environ.get("PBEM_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("PBEM_EXAMPLES", "10")))
MOVES = ("move", "second move", "overrun", "second overrun", "mount", "dismount", "split", "join", "speed")
OPTIONS = [
    [],
    [],
    [],
    ["peters-overrun"],
    ["getgen-reaction-fire"],
    ["peters-ramming", "peters-skimmers"],
    ["peters-hulks", "peters-road-blocking", "peters-water", "peters-buildings"],
]


def random_table(seed):
    rng = Random(seed)
    rules = "gev" if seed % 4 else "ogre"
    case = random_case(rng, rules, secrets=rules == "gev" and rng.random() < 0.25)
    if rules == "gev":
        case["options"] += rng.choice(OPTIONS)
    else:
        case["options"] = rng.choice([[], [], ["moriya-ramming"]])
    return rng, Table(position(case), RandomDice(rng))


def is_about_moving(choice):
    if choice.off or (choice.drop and not choice.add):
        return False
    if choice.add:
        return all(line.startswith(MOVES) for line in choice.add)
    return choice.pick[:1] in (("units",), ("list",), *((name,) for name in PICKS))


def tap_at_random(rng, player):
    buttons = list(filter(is_about_moving, player.choices))
    taps = {hex: tap for hex, tap in player.answer.taps.items() if is_about_moving(tap)}
    foes = [tap for hex, tap in taps.items() if player.answer.shades.get(hex) == "foe"]
    main = [one for one in buttons if one is player.answer.main and one.add]
    kinds = [kind for kind in (buttons, list(taps.values()), foes, main, main) if kind]
    if kinds and rng.random() < 0.85:
        player.take(rng.choice(rng.choice(kinds)))
    else:
        player.pick("hex", rng.choice(player.answer.counters).hex)


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_move_that_is_offered_is_accepted_and_played_as_shown(seed, live):
    rng, table = random_table(seed)
    player = Tapper(table, live)
    for count in range(40):
        if table.state.result or table.state.to_move != "red" or not player.answer.counters:
            return
        if count == 30 and not phase_faults(player):
            player.ask(Question(player.lines, (), "second movement"))
        tap_at_random(rng, player)
        assert "cannot be played" not in player.text, (player.lines, player.text)
        assert "write" not in player.text.lower()
    if not player.lines or table.state.result:
        return
    if faults := phase_faults(player):
        told = player.pick().text
        assert all(fault.rule in ("9.02", "9.024") or "cannot stay" in told for fault in faults), faults
    elif live and not table.state.scenario.has_secrets and player.answer.phase == table.state.phase:
        shown, before = {one.id: one.hex for one in player.answer.counters}, len(table.events)
        assert table.play(read_sheet("\n".join((*player.lines, "pause")))).check.accepted
        assert not [event for event in unveil(table.events[before:]) if isinstance(event, Skipped)]
        assert shown == {unit.id: unit.hex for unit in table.state.units.values() if unit.hex}


def phase_faults(player):
    sheet = read_sheet("\n".join(player.lines or ["pass"]))
    return check(player.table.view("red"), "red", sheet).problems


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_every_hex_that_a_unit_may_end_in_is_offered(seed):
    _, table = random_table(seed)
    view, player = table.view("red"), Tapper(table)
    for unit in (unit for unit in view.force("red") if view.type_of(unit).kind != "train"):
        offered = player.pick("units", unit.id).shaded("open", "risky", "foe", "target", "chosen")
        for hex in set(view.board.spots) - offered:
            for step in (Step("to", hex), Step("ram", hex)):
                play = Play(view, "red", None)
                if play.run(Move(unit.id, (step,), line=1, text=""), move):
                    end_phase(play)
                    trail = (event.origin for event in play.events if isinstance(event, Moved))
                    fought = any(view.enemies_at(one, "red") for one in set(trail) - {unit.hex})
                    assert play.problems or fought, (unit.id, step)
