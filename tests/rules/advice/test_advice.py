"""Idle weapons, threats and lost games, each worked out from a check."""

from random import Random

import pytest

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check
from pbem.rules.advice.defeat import Defeat, defeat
from pbem.rules.advice.idle import idle_weapons
from pbem.rules.advice.threats import threats
from pbem.rules.engine.dice import RandomDice
from pbem.rules.setup.sample_setup import draft_setup

BLUE_WINS = '[[victory]]\nwinner = "blue"\nlevel = "blue victory"\n'
RAID = f"""
[[victory]]
winner = "red"
level = "red victory"
when = [{{ side = "blue", type = "CP", all = "destroyed" }}]
{BLUE_WINS}"""


def position(red, blue, ground="", rules="ogre", more="", options=""):
    def units(typed):
        fields = (unit.split(maxsplit=3) for unit in typed.split(";"))
        return ", ".join(
            f'{{ id = "{id}", type = "{type}", at = "{at}"{"".join(f", {key}" for key in rest)} }}'
            for id, type, at, *rest in fields
        )

    return read_scenario(
        f'rules = "{rules}"\noptions = [{options}]\n[map]\ncolumns = 20\nrows = 20\n{ground}\n'
        f'[[sides]]\nname = "red"\nescape = ["north"]\nunits = [{units(red)}]\n'
        f'[[sides]]\nname = "blue"\nunits = [{units(blue)}]\n{more}'
    )


def checked(scenario, text):
    view, sheet = Table(scenario, RandomDice(Random(0))).view("red"), read_sheet(text)
    found = check(view, "red", sheet)
    assert found.problems == ()
    return view, sheet, found


def idle(scenario, text):
    view, _, found = checked(scenario, text)
    return {(one.unit, one.weapon): one.count for one in idle_weapons(view, "red", found)}


def dangers(scenario, text="pass"):
    return threats("red", checked(scenario, text)[2])


def lost(scenario, text):
    view, sheet, found = checked(scenario, text)
    return defeat(view, "red", sheet, found)


def test_a_unit_is_idle_by_where_it_stands_in_the_fire_phase():
    field = position("GEV1 GEV 0505; HVY1 HVY 0708; MSL1 MSL 1515", "O1 MARK-III 0510")
    assert idle(field, "pass") == {}
    assert idle(field, "move GEV1 to 0508\nsecond move GEV1 to 0505") == {("GEV1", "gun"): 1}
    assert idle(field, "second move GEV1 to 0508") == {}
    assert idle(field, "move HVY1 to 0609\nfire HVY1 at O1 main") == {}
    assert idle(field, "move HVY1 to 0609\npause") == {}


def test_a_fallback_uses_no_more_guns_and_a_conditional_line_uses_its_own():
    field = position("O1 MARK-III 0505 missile = 0", "HVY1 HVY 0506; HVY2 HVY 0507")
    sheet = "fire O1 main at HVY1\nfire O1 secondary at HVY1 else HVY2"
    assert idle(field, sheet) == {("O1", "secondary"): 3}
    assert idle(field, f"{sheet}\nif HVY1 destroyed then fire O1 3 secondary at HVY2") == {}


def test_fire_that_could_do_nothing_is_not_idle():
    assert idle(position("INF1 INF 0505 squads = 1", "HVY1 HVY 0506"), "pass") == {}
    field = position("HWZ1 HWZ 0505; HVY1 HVY 0506", "INF1 INF 0507 squads = 1; CP1 CP 1919")
    assert idle(field, "fire HWZ1 at INF1") == {}


def test_a_threat_is_a_move_and_then_a_range():
    field = position("GEV1 GEV 0505", "HVY1 HVY 0511; HWZ1 HWZ 0514")
    assert dangers(field) == {}
    assert dangers(field, "move GEV1 0506") == {"GEV1": ["HVY1", "HWZ1"]}
    assert dangers(field, "move GEV1 0506\nsecond move GEV1 0505") == {}
    assert dangers(field, "move GEV1 0506\npause") is None


def test_terrain_slows_a_threat():
    units, woods = ("HVY1 HVY 0505", "MSL1 MSL 0511"), 'forest = "0410 0510 0610"'
    assert dangers(position(*units, rules="gev")) == {"HVY1": ["MSL1"]}
    assert dangers(position(*units, woods, "gev")) == {}


def test_a_threat_may_survive_an_attack_or_recover_but_not_from_certain_death():
    field = position("HWZ1 HWZ 0505", "HVY1 HVY 0507 disabled = true; INF1 INF 0506 squads = 1")
    assert dangers(field, "fire HWZ1 at HVY1") == {"HWZ1": ["HVY1", "INF1"]}
    assert dangers(field, "fire HWZ1 at INF1") == {"HWZ1": ["HVY1"]}


def test_an_ogre_with_no_guns_can_still_ram():
    bare = "main = 0, secondary = 0, missile = 0"
    assert dangers(position("HVY1 HVY 0507; HVY2 HVY 0506", f"O1 MARK-III 0510 {bare}")) == {"HVY1": ["O1"]}


def test_a_face_down_enemy_is_no_known_threat():
    field = position("HVY1 HVY 0505", "HWZ1 HWZ 0510 camouflaged = true", options='"camouflage"')
    assert dangers(field) == {}


@pytest.mark.parametrize("options", [(), ("camouflage",)])
def test_leaving_at_once_loses_basic(options):
    table = Table(load_scenario("basic", options), RandomDice(Random(0)))
    assert table.play(read_sheet("\n".join(draft_setup(table.view("defense"), "defense")))).check.accepted
    view = table.view("ogre")
    found = [
        defeat(view, "ogre", sheet, check(view, "ogre", sheet))
        for sheet in map(read_sheet, ("move O1 1022 off south", "move O1 1022", "pass"))
    ]
    assert found == [Defeat("defense", "marginal defense victory", True), None, None]


def test_leaving_after_the_work_is_done_is_no_defeat():
    field = position("O1 MARK-III 0502", "CP1 CP 0501; HVY1 HVY 1515", more=RAID)
    assert lost(field, "move O1 0501 off north") is None
    assert lost(field, "move O1 0401 off north").certain


def test_an_exit_that_a_bad_roll_would_prevent_loses_on_the_best_dice():
    field = position("HVY1 HVY 0503", "INF1 INF 0502 squads = 1; CP1 CP 1515", rules="gev", more=RAID)
    assert lost(field, "overrun 0502 with HVY1") is None
    assert lost(field, "overrun 0502 with HVY1\nmove HVY1 0501 off north").winner == "blue"


def test_killing_the_last_enemy_too_soon_loses_on_the_best_dice():
    field = position("GEV1 GEV 0505", "INF1 INF 0507 squads = 2", more=BLUE_WINS)
    assert lost(field, "fire GEV1 at INF1") == Defeat("blue", "blue victory", False)


def test_a_last_unit_that_rams_gives_the_game_away():
    field = position("HVY1 HVY 0505", "O1 MARK-III 0506")
    assert lost(field, "move HVY1 ram 0506") == Defeat("blue", "victory", True)
    assert lost(position("HVY1 HVY 0505; HVY2 HVY 0101", "O1 MARK-III 0506"), "move HVY1 ram 0506") is None


def test_destroying_what_victory_hangs_on_loses_a_game_that_goes_on():
    levels = BLUE_WINS + 'when = [{ side = "red", type = "GEV", all = "destroyed" }]'
    field = position("GEV1 GEV 0105; HVY1 HVY 0505", "HVY2 HVY 1515", more=levels)
    assert lost(field, "move GEV1 off west lost") == Defeat("blue", "blue victory", True)
