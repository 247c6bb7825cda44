from io import BytesIO

from PIL import Image
from support.map_positions import briefing, mid_game, position

from pbem.report.maps import png_map


def test_the_classic_map_is_small_enough_to_mail_and_wide_enough_to_read():
    data = png_map(mid_game())
    image = Image.open(BytesIO(data))
    assert (image.format, image.mode) == ("PNG", "P")
    assert 1000 < image.width < 1300
    assert len(data) < 200_000


def test_lettering_is_drawn_in_both_weights():
    # Without its font, resvg leaves text out and says nothing.
    scenario = position("columns = 1\nrows = 1")
    plain = png_map(briefing(scenario))
    assert png_map(briefing(scenario)) == plain
    assert png_map(briefing(scenario, game="other")) != plain
    assert png_map(briefing(scenario, players={"blue": "Blue team"})) != plain
