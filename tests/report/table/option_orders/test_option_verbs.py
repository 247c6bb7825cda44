"""The orders that only an option allows, given by taps."""

import pytest
from support.rule_cases import all_cases, position
from support.staging import LoadedDice, Stage
from support.table.tapping import Tapper

from pbem.errors import InputError
from pbem.game.scenario.option_catalogue import catalogue
from pbem.judge.memory_game import Table
from pbem.orders.model import Special
from pbem.orders.sheet import read_sheet
from pbem.report.table.answering import answer
from pbem.report.table.answers import Choices, Question
from pbem.report.table.option_orders.verbs import VERBS

ROAD = {"roads": ["0501 0502 0503 0504 0505 0506 0507"]}


def at_table(options, red, blue=(), live=True, **more):
    case = {"rules": "gev", "options": options, "red": red, "blue": blue} | more
    return Tapper(Table(position(case), LoadedDice()), live)


def test_every_verb_of_an_option_has_its_place():
    verbs = {verb for option in catalogue().values() for verb in option.verbs}
    assert verbs - VERBS.keys() == {"mines", "disable", "kamikaze"}


def orders_in(case):
    """Yield the table before each accepted order of a rule case that has one of the verbs, and that order."""
    dice = LoadedDice()
    dice.queue = [int(die) for die in str(case.get("dice", "")).split()]
    table = Table(position(case), dice)
    for text in case["sheets"][: -1 if "refused" in case else None]:
        side, _, rest = text.partition(": ")
        side, text = (side, rest) if side in table.state.order else (table.state.to_move, text)
        lines = [order.text for order in read_sheet(text).orders]
        for number, order in enumerate(read_sheet(text).orders):
            if isinstance(order, Special) and order.verb in VERBS and table.state.turn:
                yield table.view(side), side, tuple(lines[:number]), order
        table.play(read_sheet(text), side)


def reachable(view, side, lines):
    """Return every line that the buttons of the options lead to, from each unit picked alone."""
    picks, found = [("units", unit.id) for unit in view.force(side)], set()
    for pick in picks:
        shown = answer(view, side, Question(lines, pick), live=False)
        listed = (one for block in shown.blocks if isinstance(block, Choices) for one in block.choices)
        for choice in filter(None, (shown.main, *listed, *shown.taps.values())):
            found.update(() if choice.off else (line for line in choice.add if line.split()[0] in VERBS))
            if choice.pick[:1] == ("option",) and choice.pick not in picks and len(choice.pick) < 6:
                picks.append(choice.pick)
    return found


def uses_a_verb(case):
    return "options" in case and any(f"{verb} " in text for verb in VERBS for text in case.get("sheets", ()))


@pytest.mark.parametrize("case", [*filter(uses_a_verb, all_cases())], ids=lambda case: case["name"][:50])
def test_a_verb_that_a_rule_case_plays_is_offered_and_all_that_is_offered_is_accepted(case):
    for view, side, lines, order in orders_in(case):
        found = reachable(view, side, lines)
        for line in found:
            assert answer(view, side, Question((*lines, line))).title != "These orders cannot be played"
        # These may bring their own moves, or be a ram, which the table offers apart.
        if order.verb not in ("charge", "shove", "bail") and not (order.condition or case.get("skipped")):
            assert order.verb in {line.split()[0] for line in found}, order.text


def test_an_ogre_detonates_after_a_warning():
    player = at_table(["moriya-self-destruct"], ["O1 MARK-III 1010", "HVY1 HVY 1011"], ["GEV1 GEV 1012"])
    player.tap("1010").press("Self-destruct")
    assert player.shaded("blast") >= {"1011", "1012"} and not player.sent
    player.press("Self-destruct")
    assert player.sent == [("detonate O1", "pause")]
    assert "HVY1" in player.warned[0] and player.table.state.units["GEV1"].fate


def test_a_large_vehicle_shoves_a_disabled_one_and_a_small_one_cannot():
    red = ["O1 MARK-III 0502", "LT1 LT 0504", "HVY1 HVY 0503 disabled=true"]
    player = at_table(["peters-shoving"], red, map=ROAD)
    assert "Shove" not in [one.label for one in player.tap("0504").choices]
    player.pick("units", "O1").press("Shove", "Shove")
    assert player.sent == [("shove 0503 with O1", "pause")]


def test_squads_that_are_too_few_to_clear_a_road_get_helpers_who_can_be_switched():
    red = ["INF1 INF 0502 squads=3", "INF2 INF 0504 squads=2", "HVY1 HVY 0503 disabled=true"]
    player = at_table(["peters-infantry-clearing"], red, map=ROAD).tap("0502").press("Clear a road")
    assert player.answer.main.add == ("clear 0503 with INF1, INF2",)
    assert player.press("INF2").answer.main.off and "5 squads" in player.text
    player.press("INF2", "Clear a road")
    assert player.table.state.units["INF2"].hex == "0503"


def test_engineers_choose_what_to_demolish_and_their_way_out():
    player = at_table(["peters-demo-charges"], ["CE1 CE 0503"], ["ADMIN1 ADMIN 0603"], map=ROAD)
    player.tap("0503").press("Set a charge")
    assert player.shaded("target") == {"0503", "0603"}
    player.tap("0503", "0502").press("Set a charge")
    assert player.lines == ("demolish road 0503 with CE1 to 0502",) and not player.sent


def test_a_charge_runs_down_only_infantry_in_the_open():
    blue = ["INF1 INF 0505", "INF2 INF 0604"]
    player = at_table(["peters-overrun"], ["HVY1 HVY 0503"], blue, map={"town": "0604"})
    assert player.tap("0503").press("Charge").shaded("target") == {"0505"}
    player.tap("0505").press("Charge")
    assert player.sent == [("charge HVY1 to 0505", "pause")]


def test_riders_are_told_to_bail_out_once():
    player = at_table(["getgen-reaction-fire"], ["HVY1 HVY 0503", "INF1 INF 0503 squads=1 riding=HVY1"])
    player.pick("units", "HVY1").press("Bail out")
    assert player.lines == ("bail HVY1",)
    assert not any(one.label.startswith("Bail") for one in player.choices)


def test_a_group_needs_a_second_unit():
    player = (
        at_table(["peters-coherency"], ["HVY1 HVY 0503", "HVY2 HVY 0909"]).tap("0503").press("Form a group")
    )
    assert player.answer.main.off
    assert player.press("HVY2", "Form a group").lines == ("group HVY1, HVY2",)


def test_a_missile_that_rams_shares_its_sheet_with_the_other_launches():
    red, blue = ["MC1 MC 0202", "MC2 MC 0302"], ["HVY1 HVY 1010", "HVY2 HVY 1919"]
    player = at_table(["peters-kamikaze"], red, blue).tap("0202").press("Aim").tap("1010").press("Ram HVY1")
    assert not player.shaded("blast")
    player.press("Add a missile").tap("1919").press("Launch")
    assert player.sent == [("kamikaze MC1 at HVY1", "launch MC2 at 1919", "pause")]


def test_a_ceasefire_is_offered_with_the_end_of_the_turn_and_only_where_there_is_one():
    player = Tapper(Stage("ceasefire-collapse").set_up()).press("Offer a ceasefire", "Offer")
    assert player.sent == [("ceasefire",)]
    assert not any("ceasefire" in one.label for one in Tapper(Stage("basic").set_up()).choices)


@pytest.mark.parametrize("pick", [("option",), ("option", "fly", "O1"), ("option", "detonate")])
def test_a_senseless_pick_is_refused(pick):
    with pytest.raises(InputError):
        at_table(["moriya-self-destruct"], ["O1 MARK-III 1010"]).pick(*pick)


def test_a_pick_for_an_enemy_or_a_unit_that_is_gone_gives_the_idle_panel():
    player = at_table(["moriya-self-destruct"], ["O1 MARK-III 1010"], ["O2 MARK-III 1818"])
    assert {player.pick("option", "detonate", id).answer.title for id in ("O2", "O9", "")} == {"Move"}
