"""The `[map]` table: overlays, ruins and joined maps."""

import msgspec
import pytest

from pbem.board.connections import linked_to
from pbem.board.map import Board, MapSpec, board_of
from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.game.loading.map_files import MapFinder
from pbem.toml_files.read import parse


def board(text):
    return board_of(MapFinder().read(parse(text)))


def towns(board):
    return {hex for hex, kind in board.terrain.items() if kind == "town"}


G1 = board('base = "g1"')


def test_a_single_map_answers_to_its_name_too():
    assert [G1.find(text) for text in ("822", "g1-0822", "S1-0822", "0223")] == ["0822", "0822", None, None]
    assert G1.on_sheet("g1") == set(G1.spots)
    assert board('sheets = ["G1"]').spec == G1.spec


def test_overlays_add_change_and_remove():
    stream = min(map(sorted, G1.streams))
    changed = board(f"""base = "g1"
        town = "0306 0101"
        clear = "0403"
        ridges = "0101-0102"
        roads = ["0101 0102"]
        no_roads = ["0402 0403 0404"]
        no_rails = "0109 0209"
        no_streams = "{"-".join(stream)}" """)
    assert towns(changed) == towns(G1) - {"0403"} | {"0306", "0101"}
    assert (
        set(map(frozenset, (["0101", "0102"], ["0402", "0403"], ["0403", "0404"])))
        == changed.roads ^ G1.roads
    )
    assert G1.rail_hexes - changed.rail_hexes == {"0109"}
    assert G1.streams - changed.streams == {frozenset(stream)}
    assert len(changed.ridges) == 1 and changed.spec.stand_in


def test_ruins_cut_the_roads_and_leave_them_printed():
    ruined = board('base = "g1"\n[[ruins]]\ntowns = "rubble"\nkeep = "0403 0404"\nbridges = true')
    assert towns(ruined) == {"0403", "0404"} and ruined.terrain["1718"] == "rubble"
    assert ruined.damage["2013"] == "cut" and len(ruined.damage) == 1 + len(G1.stream_bridges())
    assert ruined.roads == G1.roads


def test_ruins_by_row():
    assert len(towns(board('base = "g2"\nruins = { rows = "9–23", towns = "Rubble" }'))) == 7


def test_ruins_by_sheet():
    joined = board("""sheets = [["s1"], ["g1"]]
        ruins = [{ sheet = "g1", towns = "damaged", keep = "0403", rails = true }]""")
    cut = dict.fromkeys(G1.rail_hexes, "cut") | dict.fromkeys(towns(G1) - {"0403"}, "damaged")
    assert joined.damage == {f"G1-{hex}": damage for hex, damage in cut.items()}


@pytest.mark.parametrize("g", ["g1", "g2"])
@pytest.mark.parametrize("s", ["s1", "s2"])
@pytest.mark.parametrize("shape", ['[["G", "S"]]', '[["S", "G"]]', '[["G"], ["S"]]', '[["S"], ["G"]]'])
def test_either_s_map_joins_any_side_of_either_g_map(g, s, shape):
    joined = board("sheets = " + shape.replace("G", g).replace("S", s))
    shared = 12 if "], [" in shape else 23
    assert len(joined.on_sheet(g) & joined.on_sheet(s)) == shared and len(joined.spots) == 2 * 518 - shared
    assert linked_to(joined, joined.find(f"{g}-0401"), joined.roads) == joined.road_hexes


def test_a_shared_hex_has_one_name_and_two_numbers():
    joined = board('sheets = [["s1"], ["g1"]]')
    assert [joined.find(text) for text in ("G1-0301", "s1-323", "0822")] == ["S1-0323", "S1-0323", None]
    assert joined.distance("S1-0422", "G1-0401") == 1 and joined.edges("S1-0323") == ()
    assert joined.places_on("G1")["S1-0323"] == (3, 1)


def test_the_railroad_runs_on_from_g1_into_s1():
    joined = board('sheets = [["g1", "s1"]]')
    assert {"S1-0413", "S1-2309"} <= linked_to(joined, "G1-0109", joined.rails)


def test_four_maps_meet_in_one_hex():
    joined = board('sheets = [["g1", "s1"], ["s1 as S3", "g2"]]')
    assert {joined.find(text) for text in ("G1-2323", "S1-0123", "S3-2301", "G2-0101")} == {"G1-2323"}


def test_a_loaded_map_is_complete_in_itself():
    spec = board('sheets = [["s1"], ["g1"]]\ncrater = "G1-0505"\nruins = [{ bridges = true }]').spec
    stored = msgspec.json.decode(msgspec.json.encode(spec), type=MapSpec)
    assert hash(stored) == hash(spec) and Board(stored).terrain["G1-0505"] == "crater"


@pytest.mark.parametrize("start", ['base = "g2"', 'Sheets = [["g2"]]'])
def test_a_version_replaces_its_stems_map(start):
    assert read_scenario(f'extends = "basic"\n[map]\n{start}').map == board('base = "g2"').spec


def test_a_version_adds_to_its_stems_map():
    before = board_of(load_scenario("basic").map)
    after = board_of(read_scenario('extends = "basic"\n[map]\ncrater = "0101"').map)
    assert after.terrain == before.terrain | {"0101": "crater"} and after.ridges == before.ridges


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('sheets = [["g1", "g2"]]', "G1-2305 is swamp, and the same hex, G2-0105, is clear"),
        ('sheets = [["g1", "s1", "g1"]]', "g1 as G1B"),
        ('sheets = [["g1", "ogre"]]', "size and shape"),
        ('sheets = [["ogre", "ogre as O2"]]', "cut like"),
        ('sheets = [["g1", "s1"], ["s2"]]', "same number of maps"),
        ('sheets = [["g1"], []]', "empty"),
        ('sheets = [["g1", "s1"]]\nbase = "g1"', "not both"),
        ('sheets = [["g1", "s1"]]\ntown = "0505"', "G1-0505 or S1-0505"),
        ('base = "g1"\nrows = 10', "`rows` cannot be changed"),
        ('base = "g1"\nno_roads = ["0101 0102"]', "no roads between them"),
        ('base = "g1"\nruins = [{ sheet = "s1" }]', "no sheet `s1`"),
        ('base = "g1"\nruins = [{ rows = "9-3" }]', "9-23"),
        ('base = "../g1.toml"', "only a scenario file"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(InputError, match=words):
        board(text)
