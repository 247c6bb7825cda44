"""An owner's own boards: typing them, finding them, and `pbem draw`."""

import pytest
from PIL import Image

from pbem.board.map import board_of
from pbem.cli import main
from pbem.errors import InputError
from pbem.game.loading.load import load_scenario
from pbem.game.loading.map_files import MapFinder

MAP = '''\
columns = 5
rows = 4
short_low_columns = true
grid = """
01  . T T . .
02  . . . W F  # the pond
03  S . . W F
04  . - F - .
"""
ridges = """
0101-0102
0302-0303
"""
roads = [
  "0101 0201 0301 0401",
  "0102 0202 0302",
]
'''
POSITION = """\
rules = "gev"
[map]
base = "g1"
[[sides]]
name = "red"
units = [{ id = "HVY1", type = "HVY", at = "0101" }]
[[sides]]
name = "blue"
units = [
  { id = "HVY2", type = "HVY", at = "0502" },
  { id = "HVY3", type = "HVY", at = "0501" },
]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "home" / "maps").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PBEM_MAPS", raising=False)
    return tmp_path


@pytest.fixture
def save(folder):
    def save(name, text, encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return folder / name

    return save


@pytest.fixture
def pbem(capsys):
    def pbem(*args):
        with pytest.raises(SystemExit) as ended:
            main(list(args))
        return ended.value.code, "".join(capsys.readouterr())

    return pbem


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_a_grid(save):
    spec = MapFinder().load_file(save("m.toml", MAP))
    assert (spec.town, spec.water, spec.forest) == ("0201 0301", "0402 0403", "0304 0502 0503")
    assert not spec.stand_in


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("columns = 5", "\ufeff[Map]\nColumns = 5"),
        ("01  . T T . .", ".tt.."),
        ("01  . T T . .", "\n1:\t.\tT\tT\u00a0.\t."),
        (". . . W", "… W"),
        (". - F - .", ".F."),
        (". - F - .", ". – F — ."),
        ("0101-0102", "102 – 101"),
        ('"0102 0202 0302"', '"0102 → 0202 → 0302"'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_as_saved_or_typed(save, old, new, encoding):
    typed = save("typed.toml", changed(MAP, old, new), encoding)
    assert MapFinder().load_file(typed) == MapFinder().load_file(save("m.toml", MAP))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("0102 0202 0302", "0101 0301", "line 16: .*do not touch. Is 0201 missing"),
        ("0302-0303", "0302–0304", "line 12: .*do not touch"),
        ("0302-0303", "302-309", "line 12: .*not a hex"),
        (". . . W F", ". . W F", "line 6: .*4 letters for its 5 hexes"),
        ("S . . W F", "S . X W F", 'line 7: .*"X", which is no terrain'),
        (". - F - .", ". T F - .", "line 8: .*4 letters for its 3 hexes"),
        ("02  . . . W F", "", "line 7: .*numbered 03"),
        ("04  . - F - .", "", "line 4: .*3 rows"),
        ("short_low_columns = true", "", "line 8: .*needs short_low_columns"),
        ("ridges", "ridge", "line 10: .*Did you mean ridges"),
        ("rows = 4", 'rows = "four"', "line 2: "),
        ("rows = 4", "", "toml: A key is missing: `rows`"),
        ("columns = 5", 'base = "m.toml"', "starts from itself"),
    ],
)
def test_a_mistake_in_a_map_has_its_line(save, old, new, words):
    with pytest.raises(InputError, match=words):
        MapFinder().load_file(save("m.toml", changed(MAP, old, new)))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [('name = "blue"\n', "", 7), ('id = "HVY3", ', "", 11), ('base = "g1"', "rows = 9", 2)],
)
def test_a_missing_key_points_at_its_table(save, old, new, line):
    with pytest.raises(InputError, match=f"line {line}: A key is missing"):
        load_scenario(save("p.toml", changed(POSITION, old, new)))


def test_a_path_starts_at_the_scenario_and_a_fault_names_the_maps_file(save):
    position = save("home/p.toml", changed(POSITION, "g1", "maps/pond.toml"))
    save("home/maps/pond.toml", MAP)
    assert load_scenario(position).map.columns == 5
    save("home/maps/pond.toml", changed(MAP, "S . .", "S ."))
    with pytest.raises(InputError, match=r"^\S+pond\.toml, line 7"):
        load_scenario(position)


def test_an_owners_file_may_start_from_the_shipped_map_of_its_name(save, folder):
    save("G1.TOML", 'base = "g1"\ntown = "0102"')
    board = board_of(load_scenario(save("p.toml", POSITION), maps=[folder]).map)
    assert board.terrain["0102"] == board.terrain["0403"] == "town"


def test_commands_prefer_pbem_maps_then_the_home(save, folder, pbem, monkeypatch):
    save("p.toml", POSITION)
    save("home/maps/g1.toml", 'base = "g1"\ncrater = "0101"')
    for command in (["try"], ["autoplay"], ["draw"], ["new", "--game", "x"]):
        assert "crater" in pbem(*command, "p.toml")[1]
    save("g1.toml", MAP)
    monkeypatch.setenv("PBEM_MAPS", str(folder))
    assert "18 hexes" in pbem("draw", "p.toml")[1]
    monkeypatch.setenv("PBEM_MAPS", "nowhere")
    assert pbem("try", "p.toml") == (2, "pbem: PBEM_MAPS names nowhere, which is not a folder.\n")


def test_a_copy_of_the_source_is_no_stand_in_and_serves(save, pbem):
    save("g2.toml", pbem("draw", "g2", "--source")[1])
    status, printed = pbem("draw", "g2.toml")
    assert status == 0 and "has all that" in printed and "stand-in" not in printed.lower()


@pytest.mark.parametrize(
    ("name", "change", "lack"),
    [
        ("g1", 'clear = "0403"', "A town at 0403"),
        ("g1", 'clear = "1322"', "Unbroken water between 2222 and 0202"),
        ("g1", 'no_roads = "2013 2114"', "A road from 0104 to 2315"),
        ("g1", 'no_rails = "2207 2307"', "A railroad from the west edge to the east edge"),
        ("g2", 'town = "0808"', "7 town hexes in rows 01-08 (it has 8)"),
        ("g2", 'clear = "2311 2312"', "Water at the east edge"),
        ("s1", 'water = "0711"', "Land at 0711"),
        ("s1", 'water = "0403"', "2 river bridges (it has 3)"),
    ],
)
def test_draw_lists_what_a_board_lacks(save, pbem, name, change, lack):
    save(f"{name}.toml", f'base = "{name}"\n{change}')
    status, printed = pbem("draw", f"{name}.toml")
    assert status == 1 and lack in printed


def test_a_road_that_leaves_one_map_must_enter_the_next(save, folder):
    save("s1.toml", 'base = "s1"\nno_roads = "0421 0422"')
    with pytest.raises(InputError, match="a road leaves at G1-0401, and S1-0422 has none"):
        MapFinder((folder,)).read({"sheets": [["s1"], ["g1"]]})


def test_draw_points_out_a_gap_and_makes_a_picture(save, pbem):
    save("m.toml", MAP)
    status, printed = pbem("draw", "m.toml", "-o", "m.png", "--width", "300")
    assert status == 0 and "One road ends at 0302 and another at 0401" in printed
    with Image.open("m.png") as picture:
        assert picture.width == 300
