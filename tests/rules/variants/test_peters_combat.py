"""What a check foresees under Peters' combat options, and what cases cannot state."""

import pytest
from support.rule_cases import position

from pbem.errors import InputError
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check, opening


def checked(options, sheet, red, blue):
    state = opening(position({"rules": "gev", "options": options, "red": red, "blue": blue})).state
    return check(state, "red", read_sheet(sheet))


@pytest.mark.parametrize(("declaration", "kill"), [("", 2 / 6 * 4 / 6), ("\ndisable HVY2", 2 / 6 * 3 / 6)])
def test_the_forecast_allows_for_the_roll_to_disable(declaration, kill):
    sheet = "fire HVY1 at HVY2" + declaration
    (odds,) = checked(["peters-disabling"], sheet, ["HVY1 HVY 0505"], ["HVY2 HVY 0507"]).forecasts
    assert (odds.kill, odds.harm) == pytest.approx((kill, 4 / 6 - kill))


@pytest.mark.parametrize(("options", "kill"), [([], 0.5), (["peters-tacnukes"], 1)])
def test_riders_face_half_the_attacks_unless_it_is_a_tacnuke(options, kill):
    blue = ["HVY2 HVY 0507", "INF1 INF 0507 squads=1 riding=HVY2"]
    _, riders = checked(["peters-riding", *options], "fire HVY1 at HVY2", ["HVY1 HVY 0505"], blue).forecasts
    assert riders.kill == kill


def test_a_check_warns_of_friends_under_the_template():
    red = ["HWZ1 HWZ 0502", "LT1 LT 0506"]
    notes = checked(["peters-tacnukes"], "fire HWZ1 at HVY2", red, ["HVY2 HVY 0507"]).notes
    assert "Line 1: The tacnuke spills onto LT1 (yours)." in notes


@pytest.mark.parametrize("name", ["overrun", "ramming", "kamikaze", "skimmers", "ogre-ramming", "crushing"])
def test_moriyas_game_excludes_the_rams(name):
    case = {"options": ["moriya-ww2", f"peters-{name}"], "red": ["HVY1 HVY 0505"], "blue": ["HVY2 HVY 0507"]}
    with pytest.raises(InputError, match="conflicts with"):
        position(case)
