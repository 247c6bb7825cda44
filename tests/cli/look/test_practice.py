"""The commands that need no home: `scenarios`, `try` and `autoplay`."""

import io

import pytest
from support.hosting import Terminal

POSITION = """
rules = "ogre"
map = { columns = 20, rows = 20 }
sides = [
  { name = "red", units = [{ id = "O1", type = "MARK-III", at = "0505", treads = 32, missile = 0 }] },
  { name = "blue", units = [
    { id = "HVY1", type = "HVY", at = "0506" },
    { id = "INF1", type = "INF", at = "0508", squads = 3 },
  ] },
]
"""
SHEETS = {
    "red.txt": "move O1 0506 0507\nfire O1 3 ap at INF1\n",
    "blue.txt": "fire INF1 at O1 treads\n",
    "far.txt": "move INF1 0509 0510 0511\n",
}


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    for name, text in (SHEETS | {"duel.toml": POSITION}).items():
        (tmp_path / name).write_text(text)
    yield Terminal(tmp_path, monkeypatch, capsys)
    assert not (tmp_path / "home").exists()


def test_scenarios(pbem):
    listed = {scenario["id"]: scenario for scenario in pbem.json("scenarios --json")}
    assert listed["basic"]["sides"] == listed["advanced"]["sides"] == ["ogre", "defense"]
    text = pbem("scenarios")
    assert all(id in text and scenario["title"] in text for id, scenario in listed.items())


def test_try_plays_each_sheet_for_the_side_to_move(pbem):
    view = pbem.json("try duel.toml red.txt blue.txt --json --dice", "4 3 5")
    wanted = {"accepted": True, "problems": [], "dice_used": 3, "turn": 2, "to_move": "red", "result": None}
    assert view.items() >= (wanted | {"points": {"red": 8, "blue": 4}, "terrain": {}}).items()
    assert view["units"] == {
        "O1": {"side": "red", "type": "MARK-III", "hex": "0507", "status": "ok", "move": 2, "treads": 28}
        | {"main": 1, "secondary": 4, "ap": 8, "missile": 0, "rack": 0, "internal": 0},
        "HVY1": {"side": "blue", "type": "HVY", "hex": None, "status": "destroyed"},
        "INF1": {"side": "blue", "type": "INF", "hex": "0508", "status": "ok", "squads": 2},
    }


def test_try_stops_at_a_refused_sheet(pbem):
    view = pbem.json("try duel.toml red.txt far.txt blue.txt --json --dice", "4 3 5", status=1)
    assert (view["accepted"], view["dice_used"]) == (False, 2)
    assert [(problem["line"], problem["rule"]) for problem in view["problems"]] == [(1, "5.01")]
    assert (view["to_move"], view["units"]["INF1"]["hex"]) == ("blue", "0508")


def test_try_tells_what_was_played_and_what_was_refused(pbem):
    text = pbem("try duel.toml red.txt far.txt --dice 4,3", status=1)
    for words in ("HVY1", "1-1", "move INF1 0509 0510 0511", "5.01"):
        assert words in text


def test_try_without_sheets_shows_the_start(pbem):
    start = pbem.json("try basic --json")
    assert (start["to_move"], start["units"]["O1"]["status"]) == ("defense", "waiting")


def test_try_without_dice_rolls_its_own(pbem):
    assert pbem.json("try duel.toml red.txt --json --side Blue")["dice_used"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_try_reads_standard_input_as_saved(pbem, monkeypatch, encoding):
    typed = SHEETS["red.txt"].upper().replace("\n", "\r\n").encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    assert pbem("try duel.toml - --json --dice 4,3") == pbem("try duel.toml red.txt --json --dice 4,3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("try duel.toml red.txt --dice 4", "Too few dice"),
        ("try duel.toml red.txt --dice 4,7", "`7`"),
        ("try duel.toml red.txt --side green", "red, blue"),
        ("try duel.toml absent.txt", "absent.txt"),
        ("try absent.toml", "absent.toml"),
        ("try red.txt duel.toml", "TOML"),
        ("try basik", "basic"),
        ("try duel.toml --option nonsense", "nonsense"),
        ("autoplay basik", "basic"),
        ("autoplay basic --games 0", "--games"),
        ("autoplay basic --option nonsense", "nonsense"),
    ],
)
def test_wrong_use(pbem, line, cause):
    assert cause in pbem(line, status=2)


def test_autoplay_finishes_a_shipped_scenario(pbem):
    totals = pbem.json("autoplay basic --seed 1 --json")
    assert (totals["games"], totals["finished"], totals["refused_sheets"]) == (1, 1, 0)
    assert sorted(totals["wins"].values()) == [0, 1]
    assert list(totals["wins"]) == ["ogre", "defense"]


def test_autoplay_repeats_itself_from_the_seed_that_it_prints(pbem):
    first = pbem.json("autoplay duel.toml --games 3 --json")
    assert pbem.json(f"autoplay duel.toml --games 3 --json --seed {first['seed']}") == first
    assert f"red won {first['wins']['red']}" in pbem(f"autoplay duel.toml --games 3 --seed {first['seed']}")


@pytest.mark.parametrize("data", [bytes(range(256)), b"%PDF-1.7\npass\n"])
def test_a_file_that_is_not_text_is_unreadable(pbem, tmp_path, data):
    (tmp_path / "turn.txt").write_bytes(data)
    assert "plain text" in pbem("try duel.toml turn.txt --json", status=2)


def test_a_loosely_typed_position_on_standard_input(pbem, monkeypatch):
    loose = POSITION.upper().replace('"0506"', "506, disabled = true") + "# don't \"mend 0101"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(loose.encode("utf-16"))))
    tank = pbem.json("try - --json")["units"]["HVY1"]
    assert (tank["hex"], tank["status"]) == ("0506", "disabled")
