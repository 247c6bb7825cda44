"""The G.E.V. rules on the map, and boards too large for a phone."""

import pytest
from support.map_positions import RAILS, counters, drawn, on_phone, parts, played, words

from pbem.report.maps import svg_map, text_map

MISSILE = {"red": ["MC1 MC 0501"], "blue": ["HVY1 HVY 0506"]}
BRIDGES = {"streams": "0611-0612", "water": "0614", "roads": ["0611 0612 0613 0614 0615"]}
JOINED = {
    "more": {"map": {"sheets": [["g1", "s1"]]}},
    "sentries": False,
    "red": ["HVY1 HVY G1-0303", "HVY3 HVY S1-1820"],
    "blue": ["HVY2 HVY G1-0305", "HVY4 HVY S1-1822"],
}


@pytest.mark.parametrize(
    ("position", "sheet", "dice", "marks", "text"),
    [
        (
            {"map": RAILS, "red": ["TRAIN1 TRAIN 0503 rear=0502 speed=2/3"]},
            "pass",
            "",
            {"coupling": 1, "heading": 1, "move": 1},
            "0505 TRAIN1 D3 M2/3",
        ),
        (
            MISSILE,
            "launch MC1 at 0508",
            "1 1 1",
            {"flight": 1, "miss": 1, "blast": 1, "reach": 2},
            "0508, exploded",
        ),
        (MISSILE, "launch MC1 at 0508", "6 6 1", {"hit": 1, "downed": 1, "blast": 0}, "0503 0504, lost"),
        (
            {"red": ["HVY1 HVY 0505"], "blue": ["INF1 INF 0506 squads=1"]},
            "overrun 0506 with HVY1",
            "4 1",
            {"overrun": 1, "hit": 0, "loss": 1},
            "Overrun in 0506",
        ),
        (
            {"red": ["LT1 LT 0505"], "red_side": {"mines": "0909"}, "blue_side": {"mines": "0506 1010"}},
            "move LT1 0506",
            "6",
            {"mine": 1, "mine-burst": 1},
            "Mines of red: 0909",
        ),
        (
            {"map": BRIDGES | {"cut": "0614"}, "options": ["bridge-damage"], "red": ["HWZ1 HWZ 0605"]},
            "fire HWZ1 at bridge 0611-0612",
            "6",
            {"fallen": 2, "bridge": 0, "cut": 0, "hit": 1},
            "Bridges down: 0611-0612, 0614",
        ),
        ({"map": {"town": "0505", "damaged": "0505"}}, "pass", "", {"damaged": 1}, "d  damaged"),
    ],
)
def test_a_rule_leaves_its_marks(position, sheet, dice, marks, text):
    news = played(position, sheet, dice=dice).briefing("red")
    (board,) = parts(drawn(news), "board")
    assert {name: len(parts(board, name)) for name in marks} == marks
    assert text in text_map(news)


def test_counters_show_riders_buildings_and_what_is_face_down():
    units = ["LT1 LT 0505", "INF1 INF 0505 squads=1 riding=LT1", "LASER1 LASER 0707 camouflaged=true"]
    table = played({"red": units})
    own, enemy = (counters(drawn(table.briefing(side))) for side in ("red", "blue"))
    assert list(own).index("INF1") == list(own).index("LT1") + 1 and words(own["INF1"])[-1] == "R"
    assert words(own["LASER1"]) == ["LASER1", "2/30 SP20", "?"]
    assert words(enemy["X1"]) == ["X1"] and "LASER" not in svg_map(table.briefing("blue"))


def test_a_joined_board_has_short_numbers_and_names_its_maps():
    news = played(JOINED).briefing("red")
    page = drawn(news)
    assert words(parts(page, "numbers")[0]) == [hex[-4:] for hex in news.view.board.spots]
    assert {words(tag)[0] for tag in parts(page, "sheet")} == {"G1", "S1"} and parts(page, "border")
    text = text_map(news)
    assert "G1 columns 15 to 23, S1 columns 02 to 07" in text and max(map(len, text.splitlines())) <= 78


def test_each_fight_on_a_large_board_gets_a_close_up_that_names_its_map():
    bands = on_phone(played(JOINED).briefing("red"), 4000)
    shown = {words(band)[-1]: set(counters(band)) for band in bands if parts(band, "board")}
    assert sorted((caption[-2:], units) for caption, units in shown.items()) == [
        ("G1", {"HVY1", "HVY2"}),
        ("S1", {"HVY3", "HVY4"}),
    ]
    strips = [band for band in bands if parts(band, "overview")]
    assert [[words(tag) for tag in parts(strip, "sheet")] for strip in strips] == [[["G1"]], [["S1"]]]
