"""Each stand-in honours what the rulebook's scenarios and examples say of the printed map."""

from collections import Counter
from itertools import pairwise

import pytest

from pbem.board.connections import land_around, likely_typos, linked_to, reached
from pbem.board.hexes import column_and_row
from pbem.board.map import board_of
from pbem.board.paths import spread
from pbem.game.loading.map_files import MapFinder
from pbem.game.loading.map_needs import unmet_needs

MAPS = {name: board_of(MapFinder().load(name)) for name in ("g1", "g2", "s1", "s2")}
G1, G2, S1, S2 = MAPS.values()
LAND, OPEN = "clear town forest swamp", "clear water"
every_map = pytest.mark.parametrize("board", MAPS.values(), ids=MAPS)


def having(board, kind):
    return {hex for hex, terrain in board.terrain.items() if terrain == kind}


def route(board, links, stops):
    """The shortest way through the stops. It must be the only one so short."""
    way = stops.split()[:1]
    for start, end in pairwise(stops.split()):
        paths = [
            next(path for _, path in spread(start, steps(board, links, order)) if path[-1] == end)
            for order in (1, -1)
        ]
        assert paths[0] == paths[1]
        way += paths[0][1:]
    return way


def steps(board, links, order=1):
    return lambda hex: [(there, 1) for there in board.neighbours(hex)[::order] if {hex, there} in links]


def on_or_beyond(board, line, hex):
    return reached(board, hex, lambda _, there: there not in line) | set(line)


def at_edges(board, hexes):
    return {hex for hex in hexes if board.edges(hex)}


@every_map
def test_shape_and_terrain(board):
    assert len(board.spots) == 518 and board.spec.stand_in
    assert "0223" not in board.spots and board.distance("0201", "0102") == 1
    assert set(board.terrain.values()) == {"clear", "town", "forest", "swamp", "water"}
    assert board.stream_bridges() and board.river_bridges() and not (board.ridges or board.damage)
    assert list(likely_typos(board)) == []


@every_map
def test_one_road_net_serves_every_entry_hex(board):
    entries = {"0401", "1801", "2304", "2315", "0104", "0422", "1822", "0115"}
    assert at_edges(board, board.road_hexes) == entries
    assert linked_to(board, "0401", board.roads) == board.road_hexes


@every_map
def test_a_river_bridge_joins_two_banks(board):
    for hex in board.river_bridges():
        a, b = (there for there in board.neighbours(hex) if {hex, there} in board.roads | board.rails)
        assert b not in land_around(board, a)


@every_map
def test_every_stream_runs_into_a_river_or_lake(board):
    def corners(side):
        a, b = side
        return {side | {third} for third in set(board.neighbours(a)) & set(board.neighbours(b))}

    water, dry = having(board, "water"), set(board.streams)
    wet = {corner for side in dry for corner in corners(side) if corner & water}
    while flowing := {side for side in dry if corners(side) & wet}:
        dry -= flowing
        wet = wet.union(*map(corners, flowing))
    assert not dry and not any(side & water for side in board.streams)


@every_map
def test_tracked_units_can_get_everywhere_without_a_swamp_or_a_ford(board):
    def passable(a, b):
        firm = board.terrain[b] not in ("water", "swamp") and {a, b} not in board.streams
        return firm or {a, b} in board.roads

    assert having(board, "clear") | having(board, "town") <= reached(board, "0401", passable)


@pytest.mark.parametrize(
    ("name", "hexes", "kinds"),
    [
        ("g1", "0403 0404 1718 1818 0518", "town"),
        ("g1", "0306 0417 0808 1010 1613", "forest"),
        ("g1", "1013", "swamp"),
        ("g1", "0406", "clear"),
        ("g1", "0909 0910 0914 1014 1616 1617 1410 1713 1714", OPEN),
        ("g1", "1509 1510 1511 1512 1513 1609 1610 1611 1612", OPEN),
        ("g1", "0307 0405 0915 1614", OPEN),
        ("g1", "1408 1409 1508 1516 1715 2222", LAND),
        ("g2", "1205 2003 1119 2120", "town"),
        ("g2", "2204 2305", "swamp"),
        ("g2", "1610", "clear"),
        ("s1", "0413 0711 1314 0810 0911 0202", LAND),
        ("s1", "0420", "clear"),
    ],
)
def test_named_hexes(name, hexes, kinds):
    assert [hex for hex in hexes.split() if MAPS[name].terrain[hex] not in kinds.split()] == []


@pytest.mark.parametrize(
    ("name", "rails", "water"),
    [
        ("g1", "0109 2307", "2311 2312 1323"),
        ("g2", "0109 2307", "2311 2312 1323"),
        ("s1", "0107 2309", "0111 0112 1301"),
        ("s2", "0107 2309", "0111 0112 1301"),
    ],
)
def test_where_rail_and_water_meet_the_edges(name, rails, water):
    board = MAPS[name]
    assert at_edges(board, board.rail_hexes) == set(rails.split())
    assert at_edges(board, having(board, "water")) == set(water.split())
    assert max(Counter(hex for link in board.rails for hex in link).values()) == 2


@pytest.mark.parametrize("name", ["g1", "g2", "s1"])
def test_a_stand_in_has_what_an_owners_board_is_held_to(name):
    assert unmet_needs(name, MAPS[name]) == []


def test_g1_set_up_lines():
    across = route(G1, G1.roads, "0104 2315")
    assert {"1408", "2013"} <= set(across) and len(on_or_beyond(G1, across, "1201")) > 180
    west = on_or_beyond(G1, route(G1, G1.roads, "0401 0422"), "0112")
    line = route(G1, G1.roads, "1801 2203 1408 2315 1822")
    east = on_or_beyond(G1, line, "2308") | on_or_beyond(G1, line, "2222")
    assert {"0403", "0404"} <= west and {"1718", "1818"} <= east and not west & east
    assert min(len(west), len(east)) > 100 and len(line) == len(set(line))
    assert len(having(G1, "town")) > 5


def test_g1_south_east_corner():
    corner = land_around(G1, "2222")
    assert G1.river_bridges() == ["2013"] and "2013" in route(G1, G1.roads, "1408 2315")
    assert {edge for hex in corner for edge in G1.edges(hex)} == {"south", "east"}
    assert len(corner & having(G1, "clear")) >= 16 + 12
    assert min(G1.distance(a, b) for a in corner for b in G1.rail_hexes) == 6  # just out of missile range
    assert set(route(G1, G1.rails, "0109 2307")) == G1.rail_hexes


def test_g2_towns_and_lake():
    northern = {hex for hex in having(G2, "town") if column_and_row(hex)[1] <= 8}
    lake = reached(G2, "2311", lambda _, there: G2.terrain[there] == "water")
    shore = min(column_and_row(hex)[1] for hex in lake)
    assert len(northern) == 7 and {"1205", "2003"} <= northern and shore == 9
    assert min(column_and_row(hex)[1] for hex in having(G2, "town") - northern) >= 12


def test_g2_set_up_lines():
    line = route(G2, G2.roads, "0104 2304")
    north = on_or_beyond(G2, line, "1201")
    south = on_or_beyond(G2, [*route(G2, G2.roads, "0422 2120"), "2220", "2321"], "1222")
    assert {"1205", "2003"} <= set(line) and {"1119", "2120"} <= south and not north & south
    assert all(hex not in north and north & set(G2.neighbours(hex)) for hex in ("2204", "2305"))
    assert min(len(north), len(south)) > 70


def test_g2_railroads():
    way_out = route(G2, G2.rails, "2002 2307")
    assert way_out[1] == "2003" and 5 <= len(way_out) <= 9  # the steps that take the rear half off
    assert linked_to(G2, "0109", G2.rails) == set(route(G2, G2.rails, "0109 1205"))


def test_s1_towns_and_bridges():
    assert len(having(S1, "town")) == 19 and len(S1.river_bridges()) == 2
    assert having(S1, "town") | {"0420"} <= linked_to(S1, "0401", S1.roads)
    assert "0413" in route(S1, S1.rails, "0107 2309")


def test_s1_north_west_corner_and_the_pocket():
    corner = land_around(S1, "0202")
    assert {edge for hex in corner for edge in S1.edges(hex)} == {"north", "west"}
    pocket = {hex for hex in S1.spots if S1.distance(hex, "0911") <= 3}
    assert pocket <= land_around(S1, "0911") and not pocket & corner
