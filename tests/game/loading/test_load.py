"""Scenario files as people save, type and mistype them."""

import pytest
from support import rule_cases

from pbem.board.map import board_of
from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, scenario_ids

CLEAN = """\
rules = "ogre"
title = "Château"

[map]
columns = 20
rows = 20
crater = "0404 0909"
ridges = "0707-0708"

[[sides]]
name = "red"
escape = ["south"]
units = [{ id = "O1", type = "MARK-III", at = "0505", treads = 31 }]

[[sides]]
name = "blue"
units = [
  { id = "HVY1", type = "HVY", at = "0506" },
  { id = "INF1", type = "INF", at = "0508", squads = 3 },
]
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "position.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scenario(path)

    return load


def meaning(scenario):
    board = board_of(scenario.map)
    return scenario.rules, scenario.title, scenario.sides, board.terrain, board.ridges


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


def test_a_clean_file(load):
    scenario = load(CLEAN)
    assert (scenario.id, scenario.side_names) == ("position", ("red", "blue"))
    ogre = scenario.side("red").units[0]
    assert (ogre.type, ogre.at, ogre.treads) == ("MARK-III", "0505", 31)
    assert board_of(scenario.map).terrain["0909"] == "crater"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_as_saved(load, encoding, newline):
    assert meaning(load(CLEAN.replace("\n", newline).encode(encoding))) == meaning(load(CLEAN))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"ogre"', '"Ogre"'),
        ("rules =", "Rules ="),
        ("[map]", "[Map]"),
        ('"red"', '" Red "'),
        ('"O1"', '"o1"'),
        ("MARK-III", "Mark III"),
        ('at = "0505"', 'at = "505"'),
        ('at = "0505"', "at = 505"),
        ('["south"]', '"South"'),
        ('"0404 0909"', '"404, 909"'),
        ('"0404 0909"', '["0404", "0909"]'),
        ("0707-0708", "0708 - 0707"),
    ],
)
def test_as_typed(load, old, new):
    assert meaning(load(changed(old, new))) == meaning(load(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"ogre"', "“ogre”", "curly quote"),
        ("rules =", "rules\u00a0=", "special space"),
        ("rules =", "```toml\nrules =", "Take out the ```"),
        ('at = "0505"', "at = 0505", "Put a hex in quotes"),
        ('at = "0505"', 'at = "0505", disabled = True', "in lower case"),
        ("treads", "tread", ["line 13", "`tread`", "treads"]),
        ("crater", "craters", ["line 7", "Did you mean"]),
        ('"ogre"', '"orge"', ["line 1", "gev, ogre"]),
        ('type = "HVY"', 'type = "HYV"', ["line 18", "HYV"]),
        ('"0506"', '"0521"', ["line 18", "not a hex"]),
        ('"0506"', '"0404"', ["HVY1", "crater"]),
        ('"0506"', "05O6", ["line 18"]),
        (', at = "0506"', "", ["HVY1", "`at`"]),
        ('"INF1"', '"hvy1"', ["HVY1", "2 times"]),
        ('"blue"', '"RED"', ["red", "2 times"]),
        ("squads = 3", "squads = 4", ["squads", "3"]),
        ("treads = 31", "treads = 46", ["treads", "45"]),
        ("treads = 31", "treads = -1", ["treads"]),
        ("treads = 31", 'treads = "31"', ["line 13", "Expected a whole number, got text in quotes"]),
        ("treads = 31", "squads = 2", ["O1", "squads"]),
        ("treads = 31", "disabled = true", ["O1", "disabled"]),
        ("0707-0708", "0707-0709", ["line 8", "do not touch"]),
        ("0707-0708", "0707", ["pairs"]),
        ("columns = 20", 'base = "orge"', ["orge", "ogre"]),
        ("columns = 20", "columns = 0", ["columns"]),
        ('rules = "ogre"', "", ["rules"]),
        ('title = "Château"', 'extends = "basik"', ["basic"]),
    ],
)
def test_a_mistake_is_named(load, old, new, words):
    with pytest.raises(InputError) as error:
        load(changed(old, new))
    for word in ["position.toml", *words]:
        assert word in str(error.value)


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0", "map = 3", "sides = [1]", "tables = 3"])
def test_a_file_that_is_no_scenario(load, content):
    with pytest.raises(InputError, match=r"position\.toml"):
        load(content)


def test_a_scenario_extends_another_side_by_side(load):
    scenario = load('extends = "basic"\n[[sides]]\nname = "Defense"\nsetup = { armor = 10 }')
    setup = scenario.side("defense").setup
    assert (setup.armor, setup.infantry, scenario.side_names) == (10, 20, ("ogre", "defense"))
    assert load_scenario("basic").side("defense").setup.armor == 12


@pytest.mark.parametrize("id", scenario_ids())
def test_a_shipped_scenario_loads_by_its_id_in_any_case(id):
    assert load_scenario(id.upper()).id == id


@pytest.mark.parametrize(("type", "most"), [("LT", 8), ("HVY", 4), ("TRUCK", 4), ("HWZ", 2), ("MC", 1)])
def test_a_half_of_the_train_starts_with_at_most_four_armor_units(type, most):
    def loaded(count):
        cargo = [f"C{number} {type} 0502 riding=TRAIN1" for number in range(count)]
        case = {"rules": "gev", "map": {"rails": ["0501 0502"]}, "red": ["TRAIN1 TRAIN 0502", *cargo]}
        return rule_cases.position(case)

    assert sum(bool(unit.riding) for unit in loaded(most).sides[0].units) == most
    with pytest.raises(InputError, match="no room"):
        loaded(most + 1)
