"""Rams and overruns: where their buttons are, what they foretell, and how often they can be made."""

import pytest
from support.table.tapping import seated

OGRE = "O1 MARK-III 0505"


def labels(player):
    return [choice.label for choice in player.choices]


@pytest.mark.parametrize(
    ("enemy", "rules", "label"), [("O1 MARK-III 0507", "ogre", "Ram"), ("GEV1 GEV 0507", "gev", "Overrun")]
)
def test_an_assault_leads_the_attack_panel_and_stays_put(enemy, rules, label):
    player = seated(["HVY1 HVY 0505", "HVY2 HVY 0606"], [enemy], rules=rules).tap("0507")
    first = [choice.label for choice in player.answer.blocks[0].choices]
    assert (first[0], labels(player).count(label)) == (label, 1)
    assert [choice.label for choice in player.press("HVY2").answer.blocks[0].choices] == first


@pytest.mark.parametrize(
    ("red", "blue", "hint"),
    [
        (OGRE, "LT1 LT 0506", "You should win."),
        ("LT1 LT 0505", "O1 MARK-III 0506", "You will probably lose."),
        ("HVY1 HVY 0505", "LT1 LT 0506", "It could go either way."),
    ],
)
def test_an_overrun_says_who_should_win(red, blue, hint):
    assert seated([red], [blue], rules="gev").tap("0506").press("Overrun").answer.subtitle.endswith(hint)


def test_a_whole_sheet_rams_no_more_than_twice():
    player = seated(["O1 MARK-V 0505"], ["HVY1 HVY 0506"], live=False).tap("0505", "0506")
    player.press("Ram HVY1", "Ram", "Ram HVY1 again", "Ram")
    assert "1 movement point left" in player.text
    assert not [label for label in labels(player) if label.startswith("Ram")]


def test_a_whole_sheet_overruns_only_while_its_movement_lasts():
    player = seated(["HVY1 HVY 0505"], ["HVY2 HVY 0506"], rules="gev", live=False).tap("0505", "0506")
    player.press("Overrun", "Overrun", *["Overrun", "Overrun"] * 2)
    assert len(player.lines) == 3
    assert not [label for label in labels(player) if label.startswith("Overrun")]


@pytest.mark.parametrize("secrets", [{}, {"blue_side": {"mines": "0101"}}], ids=["open", "with secrets"])
def test_a_rider_is_left_where_its_carrier_overruns(secrets):
    red = ["HVY1 HVY 0505", "INF1 INF 0505 squads=1 riding=HVY1"]
    player = seated(red, ["LT1 LT 0506"], rules="gev", live=False, **secrets).tap("0505", "0506")
    player.press("Overrun", "Overrun").tap("0507")
    assert {one.id: one.hex for one in player.answer.counters}.items() >= {("HVY1", "0507"), ("INF1", "0506")}


def test_a_ram_costs_only_the_rammer_its_fire():
    player = seated(["GEV1 GEV 0506", "GEV3 GEV 0503"], ["O1 MARK-III 0507"], live=False)
    player.tap("0503", "0507").press("Ram").tap("0507")
    assert player.answer.main.add == ("fire GEV1 at O1 main",)


def test_a_ram_that_loses_the_game_says_so():
    level = {"level": "Rout", "winner": "blue", "when": [{"side": "red", "all": "destroyed"}]}
    player = seated(["HVY1 HVY 0507"], [OGRE], sentries=False, more={"victory": [level]})
    assert "you lose the game" in player.tap("0505").press("Ram").answer.main.warnings[-1]


def test_a_gev_dives_under_a_bridge_from_its_road():
    board = {"water": "0406 0506 0606", "roads": ["0505 0506 0507"], "crater": "0405 0605"}
    player = seated(["GEV1 GEV 0505"], [], rules="gev", map=board).tap("0505", "0606")
    assert player.lines == ("move GEV1 0506 0606",)
