from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops
from support.map_positions import briefing, mid_game, position, self_played, setting_up

from pbem.board.amending import with_ground
from pbem.report.maps import png, png_map
from pbem.report.maps.raster import tiles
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
    monkeypatch.setattr(tiles, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(png, "_painted", png._painted.__wrapped__)
    return lambda made: Image.open(BytesIO(png_map(made))).convert("RGB")


@pytest.fixture(scope="module")
def turn():
    return list(self_played("basic", 4))[-1]


def changed_share(one, other):
    """The share of the pixels that differ by more than a shade."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[70:]) / (one.width * one.height)


def test_tiles_make_the_picture_that_one_drawing_does(afresh, turn, tmp_path, monkeypatch):
    tiled = afresh(turn)
    monkeypatch.setattr(png, "Sketch", lambda made, plain, layered: Sketch(made, plain))
    assert list(tmp_path.glob("*.tile")) and changed_share(tiled, afresh(turn)) < 0.002


def test_tiles_are_drawn_once_and_again_if_damaged(afresh, turn, tmp_path):
    first = afresh(turn)
    one, *others = written = list(tmp_path.iterdir())
    times = [file.stat().st_mtime_ns for file in others]
    one.write_bytes(one.read_bytes()[:-99_999] + bytes([3]) * 99_999)
    assert afresh(turn) == first
    assert [file.stat().st_mtime_ns for file in others] == times and set(tmp_path.iterdir()) == set(written)


def test_a_corrected_or_damaged_map_gets_tiles_of_its_own(afresh, turn):
    corrected, damaged = turn.view.copy(), turn.view.copy()
    corrected.board, damaged.terrain["0102"] = with_ground(turn.view.board, "0102", "forest"), "crater"
    still = (replace(turn, before=view, view=view, chapters=()) for view in (turn.view, corrected, damaged))
    assert len({afresh(one).crop((0, 0, 100, 1000)).tobytes() for one in still}) == 3


def test_ground_that_is_tinted_is_not_kept(afresh, tmp_path):
    afresh(next(iter(self_played("basic", 1))))
    assert not list(tmp_path.iterdir())
