"""What can be read of a picture that is 390 pixels wide, over games that the computer played."""

import re
from itertools import combinations

import pytest
from support.map_positions import counters, on_phone, parts, self_played, words

from pbem.report.maps import captions
from pbem.report.maps.action import action_of
from pbem.report.maps.counters import liveries
from pbem.report.maps.deployment import areas
from pbem.report.maps.geometry import Layout
from pbem.report.maps.shots import tracers
from pbem.report.maps.stacking import stacks_of

GAMES = pytest.mark.parametrize(
    ("id", "turns"),
    [("basic", 6), ("moriya-basic", 4), ("ceasefire-collapse-advanced", 4), ("casey-joneski", 4)],
)


def sizes(element, scale, size=None):
    """Yield each text with its font size in pixels, given those of one unit."""
    for factors in re.findall(r"scale\(([^)]*)\)", element.get("transform", "")):
        scale *= abs(float(factors.split()[-1]))
    size = float(element.get("font-size", size or 0))
    if element.tag.endswith("}text"):
        yield element.text, size * scale
    for child in element:
        yield from sizes(child, scale, size)


def stacks(made):
    view, losses = made.view, action_of(made).losses
    return stacks_of(view, captions.stacks(view), losses, Layout(view.board).centres, liveries(view))


def covers(row, point):
    return abs(point.x - row.at.x) < row.width / 2 and abs(point.y - row.at.y) < row.height / 2


@GAMES
def test_every_hex_number_and_id_is_nine_pixels_high(id, turns):
    for made in self_played(id, turns)[::2]:
        wanted = {*made.view.units, *(hex[-4:] for hex in made.view.board.spots)}
        texts = [text for band in on_phone(made) for text in sizes(band, 390 / int(band.get("width")))]
        assert min(size for text, size in texts if text in wanted) >= 9


@GAMES
def test_no_counter_or_tag_overlaps_another(id, turns):
    shared = 0
    for made in self_played(id, turns):
        found = stacks(made).values()
        shared += sum(bool(stack.lost and stack.counters) for stack in found)
        for a, b in combinations([row for stack in found for row in stack.rows], 2):
            gaps = (
                abs(a.at.x - b.at.x) - (a.width + b.width) / 2,
                abs(a.at.y - b.at.y) - (a.height + b.height) / 2,
            )
            assert max(gaps) > -0.01
        for tag in (stack.lost for stack in found if stack.lost):
            assert all(made.view.units[unit].fate for unit in tag.units)
    assert shared or "basic" in id


@GAMES
def test_a_shot_ends_on_no_counter_but_its_firer_s_and_its_target_s(id, turns):
    for made in self_played(id, turns):
        found, layout = stacks(made), Layout(made.view.board)
        on_board = [one for stack in found.values() for one in stack.counters]
        for turn in action_of(made).turns:
            firers = {unit for group in turn.fire.values() for unit in group.firers}
            targets = {unit for group in turn.fire.values() for unit in group.targets}
            for tracer in tracers([turn], layout, found):
                assert {one.unit.id for one in on_board if covers(one, tracer.start)} <= firers
                assert {one.unit.id for one in on_board if covers(one, tracer.end)} <= targets


@GAMES
def test_the_overview_shows_every_stack(id, turns):
    made = self_played(id, turns)[-1]
    chips = [
        one for band in on_phone(made) for view in parts(band, "overview") for one in counters(view).values()
    ]
    assert {chip.get("data-hex") for chip in chips} == set(captions.stacks(made.view))


@pytest.mark.parametrize(("id", "steps"), [("basic", 0), ("ceasefire-collapse-advanced", 1)])
def test_the_overview_numbers_each_hex_or_one_beside_it(id, steps):
    made = self_played(id, 1)[0]
    board = made.view.board
    (numbers,) = (
        one for band in on_phone(made) for view in parts(band, "overview") for one in parts(view, "numbers")
    )
    inland = {hex for hex in board.spots if len(board.neighbours(hex)) == 6 or not steps}
    assert {hex for hex in inland if board.terrain[hex] != "crater"} <= board.within(words(numbers), steps)


@pytest.mark.parametrize("sheet", [0, 1])
def test_a_set_up_s_close_ups_show_the_reader_s_own_zone(sheet):
    made = self_played("ceasefire-collapse-advanced", 1)[sheet]
    zone = {hex for area in areas(made.view) if area.side == made.side for hex in area.hexes}
    shown = {word for band in on_phone(made, 3000) for board in parts(band, "board") for word in words(board)}
    assert zone <= shown


def test_every_shot_and_loss_of_basic_is_in_a_close_up():
    for made in self_played("basic", 6):
        action = action_of(made)
        fought = {hex for turn in action.turns[-1:] for line in turn.fire for hex in line}
        shown = {word for band in on_phone(made) for board in parts(band, "board") for word in words(board)}
        assert fought | {loss.hex for loss in action.losses} <= shown
