import pytest
from support.rule_cases import position

from pbem.errors import InputError
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import summary
from pbem.report.maps import svg_map, text_map
from pbem.report.render import render_report
from pbem.rules.engine.dice import GivenDice

CASE = {
    "rules": "gev",
    "options": ["peters-hulk-cover", "peters-buildings", "peters-road-blocking"],
    "red": ["HVY1 HVY 0503", "ADMIN1 ADMIN 0203", "INF1 INF 0203"],
    "blue": ["GEV1 GEV 0505"],
    "more": {"markers": {"highway": "0701 0702"}},
}


@pytest.fixture(scope="module")
def briefing():
    table = Table(position(CASE), GivenDice([6]))
    table.play(read_sheet("level INF1 roof\nfire HVY1 at GEV1"))
    return table.briefing("blue")


def test_the_json_has_them_by_hex_or_unit(briefing):
    assert summary(briefing.view)["markers"] == {
        "INF1": {"roof": []},
        "0505": {"hulk": ["GEV1"]},
        "0701": {"highway": []},
        "0702": {"highway": []},
    }


@pytest.mark.parametrize("write", [render_report, text_map])
def test_the_report_and_the_text_map_list_them(briefing, write):
    text = " ".join(write(briefing).split())
    for line in ("INF1 in 0203: roof", "0505: hulk (GEV1)", "0701 0702: highway"):
        assert line in text


def test_the_picture_tags_each_hex_and_explains_each_tag(briefing):
    svg = svg_map(briefing)
    assert svg.count('class="token"') == 4 + 3
    assert "0505 hulk (GEV1)" in svg


def test_a_scenario_s_markers_wait_for_their_option():
    table = Table(position(CASE | {"options": []}), GivenDice([]))
    assert summary(table.state)["markers"] == {}


@pytest.mark.parametrize(
    ("markers", "words"), [({"hiway": "0701"}, "highway"), ({"highway": "9901"}, "not a hex")]
)
def test_a_bad_marker_is_refused(markers, words):
    with pytest.raises(InputError, match=words):
        position(CASE | {"more": {"markers": markers}})
