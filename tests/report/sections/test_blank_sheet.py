"""What the blank sheet says of each unit's terrain and targets."""

import pytest
from support.briefings import flowed
from support.map_positions import played

from pbem.report.render import blank_sheet

FOREST = {"forest": "0506 0406 0606 0405 0605"}


def sheet(position, *sheets, dice=""):
    return flowed(blank_sheet(played(position, *sheets, dice=dice).briefing("red")).replace("\n#  ", ""))


@pytest.mark.parametrize(
    ("board", "own", "enemies", "line"),
    [
        (
            {"town": "0505"},
            "HVY1 HVY 0505",
            ["LT1 LT 0705", "LT2 LT 0510", "LT3 LT 0511"],
            "HVY1 at 0505 town: 4/2 D3 M3; can hit LT1; moving, LT2 #",
        ),
        (FOREST, "MSL1 MSL 0505", ["LT1 LT 0510", "LT2 LT 0511"], "clear: 3/4 D2 M2; moving, can hit LT1 #"),
        (
            {"roads": ["0505 0506 0507 0508 0509"]},
            "HVY1 HVY 0505",
            ["LT1 LT 0511"],
            "HVY1 at 0505 road: 4/2 D3 M3; moving, can hit LT1 #",
        ),
        ({"water": "0507"}, "HVY1 HVY 0505", ["O1 MARK-III 0507"], "HVY1 at 0505 clear: 4/2 D3 M3 #"),
        ({"water": "0507"}, "HWZ1 HWZ 0505", ["O1 MARK-III 0507"], "6/8 D1; can hit O1 #"),
        ({}, "HVY1 HVY 0505 disabled=true", ["LT1 LT 0507"], "4/2 D3 M3 #"),
    ],
)
def test_a_unit_has_its_terrain_and_what_the_rules_let_it_hit(board, own, enemies, line):
    assert line in sheet({"map": board, "red": [own], "blue": enemies})


def test_after_a_pause_only_what_is_left_of_the_turn_counts():
    position = {"red": ["HVY1 HVY 0505", "LT1 LT 0506"], "blue": ["LT2 LT 0507", "LT3 LT 0510"]}
    text = sheet(position, "fire HVY1 at LT2\npause", dice="1")
    assert "HVY1 at 0505: 4/2 D3 M3 # LT1 at 0506: 2/2 D2 M3; can hit LT2 #" in text
