"""A board remembers the cost of its steps. Damage in one game must reach that game, and no other."""

import pytest
from support.rule_cases import position

from pbem.game.apply import apply
from pbem.game.events import TerrainChanged
from pbem.rules.adjudicate import opening
from pbem.rules.movement.terrain import step_terrain

BRIDGE = {"roads": ["0505 0506"], "streams": "0505-0506"}


@pytest.mark.parametrize("place", ["0505", "0506", "0505-0506"])
def test_a_cut_road_is_no_road_though_the_step_was_known(place):
    whole = opening(position({"rules": "gev", "map": BRIDGE, "red": ["GEV1 GEV 0505"]})).state
    cut = whole.copy()
    apply(cut, TerrainChanged(place, "cut"))
    by_road = [step_terrain(one, one.units["GEV1"], "0505", "0506").road for one in (whole, cut, whole)]
    assert by_road == [True, False, True]
