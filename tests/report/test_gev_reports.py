"""The G.E.V. rules in a report, on positions that are really played."""

import json
import re

import pytest
from support.briefings import flowed
from support.map_positions import RAILS, played
from support.rule_cases import all_cases

from pbem.orders.sheet import read_sheet
from pbem.report.render import blank_sheet, render_help, render_report
from pbem.rules.adjudicate import check

RIDER = {"red": ["MSL1 MSL 0505"], "blue": ["HVY1 HVY 0509", "INF1 INF 0509 squads=1 riding=HVY1"]}
TRAIN = {"map": RAILS, "red": ["TRAIN1 TRAIN 0503 rear=0502 speed=2/3"]}
SETUP = {"armor": 2, "dummies": 2, "mines": 3, "craters": 1}


def case(sheets, dice, *told, **position):
    return pytest.param(position, sheets, dice, told, id=sheets[0])


CASES = [
    case(
        ["move HVY1 0506\nmove GEV1 0606", "pass"],
        "2 1 3",
        "HVY1 risks the swamp in 0506. Die #1 rolls 2: stuck for good.",
        "GEV1 risks the forest in 0606. Die #2 rolls 1: bogged down",
        "GEV1 tries to get free in 0606. Die #1 rolls 3: it recovers.",
        "HVY1 at 0506 swamp: stuck",
        map={"swamp": "0506", "forest": "0606"},
        red=["HVY1 HVY 0505", "GEV1 GEV 0605"],
    ),
    case(
        ["fire MSL1 at HVY1"],
        "2",
        "Die #1 rolls 2: miss. INF1, riding: 3 vs 1 is 3-1. The same die, #1: D.",
        **RIDER,
    ),
    case(
        ["fire HWZ1 at HVY1"],
        "4 6",
        "Spillover on MSL1: 3 (half of 6) vs 2 is 1-1, #2=6: disabled.",
        red=["HWZ1 HWZ 0505"],
        blue=["HVY1 HVY 0510", "MSL1 MSL 0510"],
    ),
    case(
        ["overrun 0506 with HVY1\nmove HVY1 0507"],
        "4 1",
        "Overrun in 0506: HVY1 against INF1. INF1 at HVY1: 2 (1, doubled in an overrun) vs 3",
        "#2=1: destroyed. Left in 0506: HVY1. After the overrun, the road in 0506 is cut. - HVY1 moves",
        options=["terrain-damage"],
        map={"roads": ["0406 0506"]},
        red=["HVY1 HVY 0505"],
        blue=["INF1 INF 0506 squads=1"],
    ),
    case(
        ["speed TRAIN1 4/5"],
        "",
        "- TRAIN1 moves 0503 > 0504 > 0505 - TRAIN1 speeds up to 4/5. ==",
        "TRAIN1 at 0505 (speed 4/5), TRAIN1 rear at 0504",
        **TRAIN,
    ),
    case(
        ["launch MC1 at 0505"],
        "1 2 6 5 3",
        "from 0501 > 0502 > 0503 > 0504 HVY1 fires at it in 0503, needing 11.",
        "Dice #1-2 roll 1 + 2 = 3: miss.",
        "Dice #3-4 roll 6 + 5 = 11: hit. The missile is shot down in 0504. Die #5 rolls 3: it does not",
        red=["MC1 MC 0501"],
        blue=["HVY1 HVY 0505", "HVY2 HVY 0506"],
    ),
    case(
        ["launch MC1 at 0510"],
        "1 6 4 2 5",
        "ADMIN1 in 0511, odds 2-1: #1=1, #2=6 (X), #3=4 (X), #4=2. It loses 10 SP.",
        "Ground, odds 1-1: 0516 #5=5 (rubble).",
        "- Rubble: 0516 - Craters: 0510",
        map={"town": "0516"},
        red=["MC1 MC 0501"],
        blue=["ADMIN1 ADMIN 0511"],
    ),
    case(
        ["fire O1 missile at HWZ1"],
        "5 4",
        "Dice #1-2 roll 5 + 4 = 9: hit. LASER1 may not attack in its turn 1 (rule 12.06).",
        "The missile from O1 is shot down.",
        "LASER1 at 0515 (20 SP, no attack in turn 1)",
        red=["O1 MARK-III 0505"],
        blue=["HWZ1 HWZ 0510", "LASER1 LASER 0515"],
    ),
    case(
        ["fire HWZ1 at bridge 0611-0612"],
        "6",
        "The bridge at 0611-0612 is down.",
        "Bridges down: 0611-0612",
        options=["bridge-damage"],
        map={"streams": "0611-0612", "roads": ["0611 0612"]},
        red=["HWZ1 HWZ 0605"],
    ),
    case(
        ["move O1 0506 0507"],
        "5 4",
        "A mine laid by blue explodes under O1 in 0506. Die #1 rolls 4. O1 loses 4 treads",
        red=["O1 MARK-III 0505"],
        blue_side={"mines": "0506"},
    ),
    case(
        ["fire HWZ1 at SHVY1"],
        "6 1",
        "Die #2 rolls 1: the damage to SHVY1 (rule 13.07). SHVY1 loses 1 gun (1 left).",
        "defense 5, disabled until turn 2: Guns 1 of 2 (3/3)",
        options=["superheavy-damage"],
        red=["HWZ1 HWZ 0505"],
        blue=["SHVY1 SHVY 0510"],
    ),
    case(
        ["standing overrun targets HWZ, INF\nstanding intercept none"],
        "",
        "== Your standing orders == - standing intercept none - standing targets HWZ, INF",
        "Forces: green, your ally",
        "Cruise missiles off the map: 2 of 2",
        red_side={"team": "north", "missiles": 2, "enter": ["north"]},
        green=["LT1 LT 0101"],
        green_side={"team": "north"},
    ),
]


@pytest.mark.parametrize(("position", "sheets", "dice", "told"), CASES)
def test_a_rule_is_told(position, sheets, dice, told):
    report = flowed(render_report(played(position, *sheets, dice=dice).briefing("red")))
    for words in told:
        assert words in report


def test_a_die_shared_with_riders_counts_once():
    news = played(RIDER, "fire MSL1 at HVY1", dice="2").briefing("red")
    assert json.loads(render_report(news, "json"))["dice_used"] == 1


def test_every_public_die_of_every_rule_case_can_be_found_by_its_number():
    for case in (case for case in all_cases() if "dice" in case and len(case["sheets"]) == 1):
        if "refused" not in case and ": " not in case["sheets"][0]:
            table = played({"rules": "ogre"} | case, *case["sheets"], dice=case["dice"])
            spans = re.findall(r"#(\d+)(?:-(\d+))?", render_report(table.briefing(None)))
            shown = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
            assert shown == set(range(1, table.public_dice + 1)), case["name"]


def test_secrets_are_told_to_their_owner_alone():
    sheets = [
        "place HVY at 0909\nplace dummy at 0910\nplace mine at 0505",
        "place dummy at 0909\nplace GEV at 0910",
    ]
    first, second = (played({"blue_side": {"setup": SETUP}}, sheet) for sheet in sheets)
    own, enemy = (flowed(render_report(first.briefing(side))) for side in ("blue", "red"))
    assert "X1 (HVY) at 0909" in own and "X2 at 0910 (face down)" in own and "Mines: 0505" in own
    assert "The scenario gives blue 3 mines and 2 dummies." in enemy
    assert enemy == flowed(render_report(second.briefing("red")))


def test_the_first_report_lists_the_options_and_teaches_the_tricks():
    table = played({"blue_side": {"setup": SETUP}})
    report = render_report(table.briefing("blue"))
    for lesson in ("- dummies: ", "Camouflage (13.05)", "2 dummies", "3 mines", "place crater at HEX"):
        assert lesson in report
    sample = "\n".join(re.findall(r"^  (place .* \d+)$", report, re.M))
    assert "MINE" in sample and check(table.view("blue"), "blue", read_sheet(sample)).accepted


@pytest.mark.parametrize(
    ("position", "orders"),
    [
        (TRAIN, ["move TRAIN1 to 0505", "speed TRAIN1 4/5"]),
        ({"red": ["HVY1 HVY 0505", "INF1 INF 0505 squads=1"]}, ["mount INF1 on HVY1"]),
        ({"red": RIDER["blue"]}, ["dismount INF1", "standing riders stay"]),
        ({"red": ["HVY1 HVY 0505"], "blue": ["LT1 LT 0506"]}, ["overrun 0506 with HVY1"]),
        (
            {"red": ["HVY1 HVY 0505"], "blue": ["O1 MARK-I 0506"], "options": ["ramming"]},
            ["move HVY1 ram 0506"],
        ),
        (
            {"map": RAILS, "blue": [*TRAIN["red"], "MC1 MC 0909"]},
            ["standing intercept none", "standing track all"],
        ),
    ],
)
def test_help_and_the_blank_sheet_hint_at_legal_orders_that_the_position_needs(position, orders):
    table = played(position)
    sheet, lessons = blank_sheet(table.briefing("red")), render_help(table.briefing("red"))
    hinted = re.findall(r"^#.*: ([a-z].* TRAIN1 .*)", sheet.replace("\n#  ", ""), re.M)
    hinted += re.findall(r"^- (.*)", lessons.partition("- pass\n")[2], re.M)
    hinted = [order for order in hinted if "HEX" not in order]
    assert [order for order in hinted if "targets" not in order] == orders
    assert read_sheet(sheet).orders == ()
    for order in hinted:
        assert check(table.view("red"), "red", read_sheet(order)).accepted
