"""Getgen's seven examples (2.031 to 2.037), and showing what a unit sees."""

import pytest
from support.rule_cases import position

from pbem.board.straight_lines import hexes_touched
from pbem.errors import InputError
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.maps import svg_map, text_map
from pbem.report.maps.sight import sight_of, watched_by
from pbem.rules.adjudicate import check
from pbem.rules.combat.sight import obstacle
from pbem.rules.engine.dice import GivenDice

AS_PRINTED = {"town": "1718 0518", "swamp": "1013", "forest": "0808 1010 1613 0306 0417"}
EXAMPLES = [  # firer, target, the hexes between, and the forest that blocks the line
    ("MSL 1516", "INF 1718", "1616 1617", None),
    ("HVY 1013", "GEV 0915", "0914 1014", None),
    ("SHVY 0808", "LT 1010", "0909 0910", None),
    ("MHWZ 1409", "GEVPC 1614", "1410 1511 1512 1513 1613", "1613"),
    ("GEV 0405", "LGEV 0307", "0306 0406", "0306"),
    ("INF 0518", "INF 0417", "", None),
    ("HWZ 1508", "CP 1715", "1509 1609 1510 1610 1611 1612 1713 1613 1714", "1613"),
]


def table_of(board, red, blue, options=("getgen-line-of-sight",)):
    case = {"rules": "gev", "options": list(options), "map": board, "red": red, "blue": blue}
    return Table(position(case), GivenDice(()))


@pytest.mark.parametrize("board", [AS_PRINTED, {"base": "g1"}], ids=["as printed", "shipped G1"])
@pytest.mark.parametrize(("firer", "target", "between", "forest"), EXAMPLES)
def test_example(board, firer, target, between, forest):
    view = table_of(board, [f"A1 {firer}"], [f"B1 {target}"]).view("red")
    one, other = view.units["A1"], view.units["B1"]
    for viewer, hex in ((one, other.hex), (other, one.hex)):
        assert set(hexes_touched(view.board, viewer.hex, hex)) == set(between.split())
        found = obstacle(view, viewer, hex)
        assert bool(found) == bool(forest)
    assert not forest or obstacle(view, one, other.hex) == f"the forest in {forest} blocks the line"
    if not other.squads:  # which would be concealed
        checked = check(view, "red", read_sheet("fire A1 at B1"))
        assert checked.forecasts[0].defense == view.type_of(other).defense + bool(forest)
        assert any(f"forest in {forest}" in note for note in checked.notes) == bool(forest)


def test_a_map_shows_what_a_unit_sees():
    blue = ["GEV1 GEV 0507", "O1 MARK-III 0508", "INF1 INF 0705"]
    briefing = table_of({"forest": "0506 0705"}, ["MSL1 MSL 0505"], blue).briefing("red")
    watched = watched_by(briefing, "msl1")
    sight = sight_of(watched)
    assert {"0507", "0509", "0705"} <= set(sight.unseen)
    assert not {"0506", "0508", "0504"} & set(sight.unseen)
    assert "MSL1 does not see INF1, as it is concealed in the forest in 0705." in text_map(watched)
    assert "out of sight of MSL1" in svg_map(watched)
    assert 'class="unseen"' not in svg_map(briefing)


def test_a_sight_tells_nothing_of_a_hidden_unit():
    sights = []
    for type in ("INF", "MARK-III", "DUMMY"):
        table = table_of({"forest": "0705"}, ["MSL1 MSL 0505"], [f"B1 {type} 0705 camouflaged=true"])
        sights.append(sight_of(watched_by(table.briefing("red"), "MSL1")))
        with pytest.raises(InputError, match="no unit B1"):
            watched_by(table.briefing("red"), "B1")
    assert sights[0] == sights[1] == sights[2]


def test_a_check_warns_of_reaction_fire_once_and_doubts_what_follows():
    view = table_of({}, ["GEV1 GEV 0505"], ["HVY1 HVY 0510"], ["getgen-reaction-fire"]).view("red")
    checked = check(view, "red", read_sheet("move GEV1 to 0509\nfire GEV1 at HVY1"))
    assert checked.notes == ("Line 1: GEV1 may draw reaction fire in 0508 from HVY1, at 1-1.",)
    assert not checked.forecasts[0].certain
