import pytest

from pbem.board.hexes import hex_name
from pbem.board.map import Board, MapSpec, board_of
from pbem.board.paths import spread
from pbem.game.loading.load import load_scenario

CLASSIC = board_of(load_scenario("basic").map)
GREEN = Board(MapSpec(columns=23, rows=23, low_columns="even", short_low_columns=True))


@pytest.mark.parametrize(
    ("board", "a", "b", "hexes"),
    [
        (CLASSIC, "0101", "0202", 1),
        (CLASSIC, "0201", "0102", 2),
        (CLASSIC, "0803", "1205", 4),
        (CLASSIC, "1401", "0815", 17),
        (CLASSIC, "0822", "1401", 24),
        (CLASSIC, "0101", "1521", 27),
        (GREEN, "0101", "0202", 2),
        (GREEN, "0201", "0102", 1),
        (GREEN, "0803", "1205", 4),
        (GREEN, "0104", "2013", 19),
        (GREEN, "0422", "1801", 28),
        (GREEN, "0101", "2323", 33),
    ],
)
def test_distance(board, a, b, hexes):
    assert board.distance(a, b) == board.distance(b, a) == hexes


@pytest.mark.parametrize("board", [CLASSIC, GREEN])
@pytest.mark.parametrize("start", ["0101", "0811", "1521"])
def test_distance_is_the_length_of_the_shortest_walk(board, start):
    walks = spread(start, lambda hex: ((step, 1) for step in board.neighbours(hex)))
    costs = {path[-1]: cost for cost, path in walks}
    assert costs == {hex: board.distance(start, hex) for hex in board.spots}


@pytest.mark.parametrize(
    ("board", "hex", "neighbours"),
    [
        (CLASSIC, "0505", "0405 0406 0504 0506 0605 0606"),
        (CLASSIC, "0605", "0504 0505 0604 0606 0704 0705"),
        (CLASSIC, "0822", "0721 0821 0921"),
        (GREEN, "0505", "0404 0405 0504 0506 0604 0605"),
        (GREEN, "0605", "0505 0506 0604 0606 0705 0706"),
        (GREEN, "0101", "0102 0201"),
    ],
)
def test_neighbours(board, hex, neighbours):
    assert board.neighbours(hex) == tuple(neighbours.split())


def test_the_size_of_each_map():
    assert (len(CLASSIC.spots), len(GREEN.spots)) == (322, 518)


def test_every_column_reaches_the_north_and_south_edges():
    assert CLASSIC.along("north") == [f"{column:02}01" for column in range(1, 16)]
    assert CLASSIC.along("south") == [f"{column:02}{22 - column % 2}" for column in range(1, 16)]
    assert CLASSIC.along("west") == [f"01{row:02}" for row in range(1, 22)]
    assert set(CLASSIC.edges("1521")) == {"south", "east"}


def test_the_classic_craters_and_ridges():
    craters = "0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"
    assert [hex for hex, terrain in CLASSIC.terrain.items() if terrain != "clear"] == craters.split()
    assert len(CLASSIC.ridges) == 60


def test_the_cheapest_path_need_not_be_the_shortest():
    prices = {"a": [("d", 4), ("b", 1)], "b": [("c", 1)], "c": [("d", 1)], "d": []}
    assert list(spread("a", prices.get))[-1] == (3, ("a", "b", "c", "d"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("0822", "0822"),
        (" 822", "0822"),
        ("g1-822", "G1-0822"),
        ("22", None),
        ("08222", None),
        ("O822", None),
    ],
)
def test_a_hex_as_typed(typed, name):
    assert hex_name(typed) == name
