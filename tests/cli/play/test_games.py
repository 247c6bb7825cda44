import io
import json
import re
from pathlib import Path

import pytest
from support.hosting import VOLLEY, Terminal, dump, sql


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


def test_new_says_what_to_do_next_and_that_works(pbem):
    said = pbem(
        "--home elsewhere new basic --game Ridge-Run --player ogre=ogre@example.org --player defense=bot"
    )
    Path("orders.txt").write_text("move O1 0822\n")
    steps = re.findall(r"^  pbem (.*)", said, re.MULTILINE)
    assert len(steps) == 4
    for step in steps:
        pbem(step)
    assert pbem.json("--home elsewhere report ridge-run --format json")["turn"] == 2
    assert not Path("home").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("basic --player ogre=bot", "Nobody plays defense"),
        ("basic --player ogre --player defense=bot", "SIDE=ADDRESS"),
        ("basic --player ogre=bot --player OGRE=bot", "two players"),
        ("basic --player orge=bot", "no side `orge`"),
        ("basik --player ogre=bot --player defense=bot", "Did you mean basic"),
        ("lost.toml --player ogre=bot --player defense=bot", "Cannot read lost.toml"),
        ("basic --player ogre=bot --player defense=bot --option lava", "lava"),
        ("basic --player ogre=bot --player defense=bot --deadline soon", "not a deadline"),
    ],
)
def test_a_wrong_new_makes_nothing(pbem, arguments, cause):
    assert cause in pbem(f"new --game duel {arguments}", status=2)
    assert not Path("home").exists()


def test_check_gives_the_odds_and_the_unchanged_view(pbem):
    pbem.start()
    before = dump(Path("home"))
    Path("orders.txt").write_text(f"move INF1 0303\n{VOLLEY}")
    assert "1-1" in pbem("check duel orders.txt --side red")
    found = pbem.json("check duel orders.txt --side red --json")
    assert (found["accepted"], found["dice_used"], found["to_move"]) == (True, 0, "red")
    assert found["units"]["INF1"]["hex"] == "0302"
    assert not pbem.json("check duel orders.txt --side blue --json", status=1)["accepted"]
    assert dump(Path("home")) == before


def test_submit_plays_once(pbem):
    pbem.start()
    sheet = f"orders duel turn 1\nmove INF1 0303\n{VOLLEY}"
    found = json.loads(pbem.submit("red", sheet, "--json"))
    assert (found["accepted"], found["dice_used"], found["to_move"]) == (True, 2, "blue")
    assert found["units"]["INF1"]["hex"] == "0303"
    assert "turn 2 is expected" in " ".join(pbem.submit("red", sheet, status=1).split())
    again = json.loads(pbem.submit("red", sheet, "--json", status=1))
    assert (again["dice_used"], again["problems"][0]["line"], again["units"]) == (0, 1, found["units"])


def test_a_saved_report_with_orders_from_standard_input(pbem, monkeypatch):
    pbem.start()
    for side in ("red", "blue", "red"):
        (header,) = re.findall(r"orders duel turn \d", pbem(f"report duel --side {side}"))
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BytesIO(f"{header}\r\nPASS\r\n".encode("utf-16")))
        )
        pbem(f"submit duel - --side {side}")
    assert pbem.json("report duel --format json")["to_move"] == "blue"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("submit duel lost.txt --side red", "Cannot read lost.txt"),
        ("submit duet lost.txt --side red", "Did you mean duel"),
        ("report duel --side green", "no side `green`"),
        ("report duel --turn 9", "no turn 9"),
        ("report duel --turn -1", "no turn -1"),
        ("map duel -o map.gif", ".png, .svg or .txt"),
        ("map duel -o nowhere/map.svg", "Cannot write"),
        ("--home nowhere report duel", "no games"),
        ("--home home/pbem.sqlite report duel", "must be a folder"),
    ],
)
def test_wrong_use(pbem, line, cause):
    pbem.start()
    assert cause in pbem(line, status=2)
    assert [path.name for path in Path().iterdir()] == ["home"]


@pytest.mark.parametrize("format", ["text", "html"])
def test_reports_carry_the_proof_and_no_secret(pbem, format):
    pbem.start("--deadline", "3d")
    head = json.loads(pbem.submit("red", f"say <script>\n{VOLLEY}", "--json"))["head"]
    for side in ("--side red", "--side blue", ""):
        report = pbem(f"report duel --format {format} {side}")
        assert head in report
        assert "example.org" not in report
        assert not any(code in report for (code,) in sql(Path("home"), "SELECT code FROM players"))
        if format == "html":
            assert "<script>" not in report
            assert re.findall(r'src="([^,"]*)', report) == ["data:image/png;base64"]
    assert "3 days" in pbem(f"report duel --format {format} --side blue")


def test_an_earlier_turn(pbem):
    pbem.start()
    for side, text in (("red", "move INF1 0303"), ("blue", "pass"), ("red", "move INF1 0304")):
        pbem.submit(side, text)
    hexes = [
        pbem.json(f"report duel --format json --turn {turn}")["units"]["INF1"]["hex"] for turn in range(3)
    ]
    assert hexes == ["0302", "0303", "0304"]


@pytest.mark.parametrize(("name", "mark"), [("m.PNG", b"\x89PNG"), ("m.svg", b"<svg"), ("m.txt", b"HWZ1")])
def test_maps_replace_their_file_whole(pbem, name, mark):
    pbem.start()
    Path(name).write_text("an older map")
    pbem(f"map duel --side red -o {name}")
    assert mark in Path(name).read_bytes()
    assert {path.name for path in Path().iterdir()} == {"home", name}


def test_an_address_whose_replies_count_as_bounces_cannot_play(pbem):
    line = "new basic --game lost --player ogre=Postmaster@example.org --player defense=bot"
    assert "bounce" in pbem(line, status=2)
