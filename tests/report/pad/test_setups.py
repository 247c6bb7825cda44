"""A set-up given by tapping alone."""

import pytest
from support.pad_user import table_of
from support.staging import Stage

from pbem.game.loading.load import load_scenario


def test_a_defence_is_bought_placed_moved_and_given_back(pad):
    pad.begin(table_of(load_scenario("basic")))
    assert "must be placed" in pad.warnings
    pad.press("Command Post").tap("0801").press("Howitzer").tap("0814", "0820")
    assert "It cannot start in 0820" in pad.text() and "10 armor units" in pad.text()
    pad.press("GEV").tap("0816", "0101", "0102").press("Undo", "Done")
    pad.tap("0101").press("Remove").tap("0816", "0815")
    assert pad.orders == ["place CP at 0801", "place HWZ at 0814", "place GEV at 0815"] and pad.accepted()


def test_a_tap_on_a_placed_piece_buys_no_other(pad):
    pad.begin(Stage("raid")).press("Heavy Tank")
    hex = min(pad.shaded("open"))
    assert pad.tap(hex, hex).orders == [f"place HVY at {hex}"]
    assert pad.press("Stack a new Heavy Tank here").orders == [f"place HVY at {hex} {hex}"]


def test_the_suggestion_has_the_command_post_behind_its_defenders(pad):
    units = pad.begin(Stage("basic")).press("Suggest a set-up").accepted().state.force("defense")
    rows = sorted((int(unit.hex[2:]), unit.type == "CP") for unit in units)
    assert [post for _, post in rows].index(True) < len(rows) / 4 and not pad.warnings


def test_a_post_shows_the_defense_that_its_scenario_gives_it(pad):
    stage = Stage("raid")
    posts = [one for one in stage.state.scenario.side(stage.state.to_move).setup.given if one.defense]
    pad.begin(stage)
    for post in posts:
        assert f"defense {post.defense}" in pad.press(post.title).text().lower()
    assert posts


@pytest.mark.parametrize("name", ["moriya-basic", "the-train", "casey-joneski", "raid-ogre"])
def test_the_suggestion_is_accepted_for_each_side(pad, name):
    stage = Stage(name)
    while not stage.state.turn:
        if pad.begin(stage).has("Suggest a set-up"):
            pad.press("Suggest a set-up")
        assert "cannot follow" not in pad.warnings
        stage.send(pad.sheet)
