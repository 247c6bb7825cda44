from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter
from support.map_positions import briefing, mid_game, position, self_played, setting_up

from pbem.board.amending import with_ground
from pbem.report.maps import png, png_map
from pbem.report.maps.raster import sprites
from pbem.report.maps.svg import Sketch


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


@pytest.fixture
def afresh(tmp_path, monkeypatch):
    """Draw as a new process would, with `tmp_path` for its cache folder."""
    monkeypatch.setattr(sprites, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(png, "_painted", png._painted.__wrapped__)

    def afresh(made):
        sprites._sprite.cache_clear()
        return Image.open(BytesIO(png_map(made))).convert("RGB")

    return afresh


@pytest.fixture(scope="module")
def turn():
    return list(self_played("basic", 4))[-1]


def still(turn, view):
    return replace(turn, before=view, view=view, chapters=())


@pytest.mark.parametrize("made", [setting_up, mid_game, lambda: self_played("casey-joneski-ogre", 3)[-1]])
def test_the_pieces_make_the_picture_that_one_drawing_does(made):
    made = made()
    for pair in zip(*(Sketch(made, True, layered).for_phone(2400) for layered in (False, True)), strict=True):
        pngs = (Image.open(BytesIO(png._joined([band], 657))) for band in pair)
        whole, pieced = (one.convert("RGB").filter(ImageFilter.BoxBlur(4)) for one in pngs)
        assert ImageChops.difference(whole, pieced).convert("L").getextrema()[1] < 70


def test_tiles_and_sprites_are_drawn_once_and_again_if_damaged(afresh, turn, tmp_path):
    first = afresh(turn)
    written = set(tmp_path.iterdir())
    spoilt = {
        max(tmp_path.glob(kind), key=lambda file: file.stat().st_size) for kind in ("*.tile", "*.sprite")
    }
    times = {file: file.stat().st_mtime_ns for file in written - spoilt}
    for file in spoilt:
        file.write_bytes(file.read_bytes()[:-9_999] + bytes([3]) * 9_999)
    assert afresh(turn) == first
    assert all(file.stat().st_mtime_ns == was for file, was in times.items())
    assert set(tmp_path.iterdir()) == written


def test_a_corrected_or_damaged_map_gets_tiles_of_its_own(afresh, turn):
    corrected, damaged = turn.view.copy(), turn.view.copy()
    corrected.board, damaged.terrain["0102"] = with_ground(turn.view.board, "0102", "forest"), "crater"
    pictures = (afresh(still(turn, view)) for view in (turn.view, corrected, damaged))
    assert len({one.crop((0, 0, 100, 1000)).tobytes() for one in pictures}) == 3


def test_damage_far_from_the_close_ups_redraws_only_the_overview(afresh, turn, tmp_path):
    afresh(still(turn, damaged := turn.view.copy()))
    tiles = set(tmp_path.glob("*.tile"))
    damaged.terrain["0121"] = "crater"
    afresh(still(turn, damaged))
    assert len(set(tmp_path.glob("*.tile")) - tiles) == 1


def test_ground_that_is_tinted_is_not_kept(afresh, tmp_path):
    afresh(next(iter(self_played("basic", 1))))
    assert not list(tmp_path.glob("*.tile"))


def test_no_name_of_a_player_is_kept(afresh, turn, tmp_path):
    afresh(turn)
    written = set(tmp_path.iterdir())
    afresh(replace(turn, players=dict.fromkeys(turn.view.scenario.side_names, "Ann")))
    assert set(tmp_path.iterdir()) == written
