from io import BytesIO

import pytest
from PIL import Image
from support.map_positions import briefing, mid_game, position, self_played, setting_up

from pbem.report.maps import png_map


@pytest.mark.parametrize(
    ("id", "turns"),
    [("basic", 4), ("ceasefire-collapse-advanced", 4), ("casey-joneski-ogre", 4), ("nuts-advanced", 3)],
)
def test_a_set_up_and_a_crowded_turn_are_light_enough_to_mail(id, turns):
    first, *_, last = self_played(id, turns)
    for data in map(png_map, (first, last)):
        image = Image.open(BytesIO(data))
        assert (image.format, image.mode) == ("PNG", "P")
        assert len(data) <= 70_000 and image.width > 390


def test_a_light_picture_is_sharper():
    light, crowded = (Image.open(BytesIO(png_map(made))) for made in (setting_up(), mid_game()))
    assert light.width > crowded.width


def test_lettering_is_drawn_in_both_weights():
    # Without its font, resvg leaves text out and says nothing.
    scenario = position("columns = 1\nrows = 1")
    plain = png_map(briefing(scenario))
    assert png_map(briefing(scenario)) == plain
    assert png_map(briefing(scenario, game="other")) != plain
    assert png_map(briefing(scenario, players={"blue": "Blue team"})) != plain
