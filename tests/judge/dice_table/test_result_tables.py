import pytest
from support.paths import ROOT

from pbem.errors import InputError
from pbem.judge.dice_table.dice.typed_dice import read_dice
from pbem.judge.dice_table.results.result_table_files import LONGEST_FILE, read_result_table
from pbem.judge.dice_table.results.result_tables import from_stored

CRT = read_result_table("crt.csv", (ROOT / "docs/example/crt.csv").read_text())
CSV = "1d6,1-1,2-1\n1-2,AE,EX\n3,EX,DR\n4-6,DR,DE\n"
TOML = (
    'dice = "1d6"\ncolumns = ["1-1", "2-1"]\n[rows]\n'
    '1-2 = ["AE", "EX"]\n3 = ["EX", "DR"]\n4-6 = ["DR", "DE"]\n'
)
STORED = '{"dice":"1d6","columns":["1-1","2-1"],"rows":[["1-2","AE","EX"],["3","EX","DR"],["4-6","DR","DE"]]}'


def table(corner="1d6", columns="a", rows="1-6"):
    """A table whose results are the names of their rows."""
    lines = [";".join([row] + [f"r{row}"] * len(columns.split(";"))) for row in rows.split(";")]
    return "\n".join([f"{corner};{columns}", *lines])


SAVED = {
    "plain": ("crt.csv", CSV),
    "semicolons and CRLF": ("CRT.CSV", CSV.replace(",", ";").replace("\n", "\r\n")),
    "tabs and CR": ("crt.txt", CSV.replace(",", "\t").replace("\n", "\r")),
    "a sep line": ("crt.csv", "sep=;\n" + CSV.replace(",", ";")),
    "quotes and spaces": ("crt.csv", CSV.replace(",EX", ', "EX"').replace("1-1", '"=""1-1"""')),
    "blank rows and columns": ("crt.csv", ",,,\n," + CSV.replace("\n", ",,\n\n,")),
    "a title and a note": ("crt.csv", "Combat results,,\n,Odds,\n" + CSV + "AE: attacker eliminated,,\n"),
    "no dice": ("crt.csv", CSV.replace("1d6", "Die")),
    "dice among words": ("crt.csv", CSV.replace("1d6", "Roll (d6) \\ Odds")),
    "other spellings": ("crt.csv", CSV.replace("1-2", '"1, 2"').replace("4-6", "4 to 6")),
    "upside down": ("crt.csv", "dr,1-1,2-1\n4–6,DR,DE\n3,EX,DR\n1-2,AE,EX"),
    "Markdown": ("crt", "|d6|1-1|2-1|\n|---|---|---|\n|1-2|AE|EX|\n|3|EX|DR|\n|4-6|DR|DE|"),
    "TOML": ("C:\\games\\crt.toml", TOML),
    "TOML by its content": ("table.txt", 'Name = "CRT"\n' + TOML.replace('["EX", "DR"]', '"EX, DR"')),
    "TOML with lists": (
        "crt.toml",
        STORED[1:-1].replace('":', '" = ').replace(',"col', '\n"col').replace(',"rows', '\n"rows'),
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(form):
    read = read_result_table(*SAVED[form])
    assert (read.name, read.stored) == ("crt", STORED) and from_stored("crt", STORED) == read


@pytest.mark.parametrize(
    ("corner", "rows", "dice"),
    [
        ("", "2-6;7-12", "2d6"),
        ("Die", "1-10", "1d10"),
        ("Die", "0;1-9", "1d10(0-9)"),
        ("Roll", "01-95;96-00", "1d100"),
        ("Roll", "11-36;41-66", "1d66"),
        ("DR", "<=2;3-11;12+", "2d6"),
        ("d10 (0-9)", "-2 to 4;>4", "1d10(0-9)"),
        ("4d6>=5", "0;1 or more", "4d6>=5"),
    ],
)
def test_the_dice(corner, rows, dice):
    assert str(read_result_table("t.csv", table(corner, rows=rows)).dice) == dice


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", table("Die", rows="0;1-6;7"), "top left cell"),
        ("t.csv", table("Die", rows="<=1;2-5;6+"), "top left cell"),
        ("t.csv", table("DR", rows="1;2-5;6+"), "DR means 2d6"),
        ("t.csv", table("d10", rows="0-8;9+"), "1d10(0-9)"),
        ("t.csv", table("2d6r1", rows="2-12"), "cannot be read as dice"),
        ("t.csv", table("W12", rows="2-12"), "cannot be read as dice"),
        ("t.csv", table("Strength", "1;2;3;4;5;6"), "must be the first column"),
        ("t.csv", "Combat (1d6)\n" + table("Die", rows="0-9"), "title says 1d6"),
        ("t.csv", table("d20", rows="1-11;1²;13-20"), "`1²` cannot be read"),
        ("t.csv", CSV.replace("AE", "#NAME?"), "spreadsheet's error"),
        ("t.csv", table("3d6!"), "do not explode"),
        ("t.csv", table("200d10000"), "apart"),
        ("t.csv", table(rows="1-2;4-6"), "can give 3"),
        ("t.csv", table(rows="2-6"), "can give 1"),
        ("t.csv", table(rows="1-5"), "can give 6"),
        ("t.csv", table(rows="1-3;3-6"), "overlap"),
        ("t.csv", table(rows="0 or les;1-6"), "`0 or les` cannot be read"),
        ("t.csv", table(rows="1;2-Apr;5-6"), "`2-Apr` looks like a date"),
        *[
            ("t.csv", table(columns=f"1-1;{one}"), "date or a time")
            for one in ("3-Jan", "03:01", "3:01:00 AM", "3/1/2027")
        ],
        ("t.csv", table(columns="3-1;3:1"), "the same"),
        ("t.csv", table(columns="a;;b"), "no name"),
        ("t.csv", table(columns="odds for tanks;b"), "another name"),
        ("t.csv", table(columns=";".join(map(str, range(31)))), "too many columns"),
        ("t.csv", table("d200", rows=";".join(map(str, range(1, 201)))), "too many rows"),
        ("t.csv", CSV.replace("3,EX", "3,"), "row `3`, column `1-1` is empty"),
        ("t.csv", "1,clear\n2-12,rain", "first row must name the columns"),
        ("t.csv", "", "empty"),
        ("t.csv", "x" * (LONGEST_FILE + 1), "too many characters"),
        ("t.xlsx", "PK", "save the table as CSV"),
        ("2d6.csv", CSV, "cannot name a result table"),
        ("t.toml", TOML.replace("columns", "colums"), "Did you mean columns?"),
        ("t.toml", TOML.replace("4-6", "4+"), 'such as "7+"'),
        ("t.toml", TOML.replace('"EX", "DR"', '"EX"'), "has 1 result, but the table has 2 columns"),
        ("t.toml", TOML.replace('"AE"', "true"), "list of words"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files(name, text, cause):
    with pytest.raises(InputError) as refusal:
        read_result_table(name, text)
    assert str(refusal.value).startswith(f"{name}: ") and cause in str(refusal.value)


ODDS, DIFFERENCES, FIRE = "1:2;1.5:1;3:1;6:1+", "-1;0;+1;2", "1;3;6-8;Heavy;Heavy tank"


@pytest.mark.parametrize(
    ("columns", "words", "picked"),
    [
        *[
            (ODDS, f"{odds} for Sedan", ("1d6", "3:1", "Sedan"))
            for odds in (
                "3-1",
                "3:1",
                "3/1",
                "3 to 1",
                "3–1",
                "3 : 1",
                "at 3-1",
                "on the 3-1 column",
                "(3:1)",
            )
        ],
        *[
            (ODDS, f"3-1{modifier} Sedan", ("1d6-2", "3:1", "Sedan"))
            for modifier in (" -2", " DRM -2", "-2", " (-2 DRM)", " +1 -3", ", DRM -2", " odds -2")
        ],
        (ODDS, "3-1+1", ("1d6+1", "3:1", "")),
        (ODDS, "3-1 - 2nd army", ("1d6", "3:1", "2nd army")),
        (ODDS, "3-1 +0 for Sedan (+1 tanks, -1 river)", ("1d6", "3:1", "Sedan (+1 tanks, -1 river)")),
        (ODDS, "1,5-1 x", ("1d6", "1.5:1", "x")),
        (ODDS, "6-1+ x", ("1d6", "6:1+", "x")),
        (ODDS, "6-1+1 x", ("1d6+1", "6:1+", "x")),
        (DIFFERENCES, "-1 -1 x", ("1d6-1", "-1", "x")),
        (DIFFERENCES, "+2 +1 x", ("1d6+1", "2", "x")),
        (DIFFERENCES, "1 x", ("1d6", "+1", "x")),
        (FIRE, "6-8 x", ("1d6", "6-8", "x")),
        (FIRE, "heavy TANK on Sedan", ("1d6", "Heavy tank", "on Sedan")),
        ("Turn", "for turn 3", ("1d6", "Turn", "turn 3")),
        ("Turn", "turn 3", ("1d6", "Turn", "turn 3")),
        ("Turn", "+1 turn 3", ("1d6+1", "Turn", "turn 3")),
        ("Turn", "Turn +1 for x", ("1d6+1", "Turn", "x")),
    ],
)
def test_picking(columns, words, picked):
    crt = read_result_table("crt.csv", table(columns=columns))
    dice, column, purpose = crt.pick(words)
    assert (str(dice), column, purpose) == picked and crt.allows(dice, column)


@pytest.mark.parametrize(
    ("columns", "words", "cause"),
    [
        *[
            (ODDS, odds, "1:2, 1.5:1, 3:1 and 6:1+")
            for odds in ("7-1", "3-10", "3:1.5", "3", "for Sedan", "")
        ],
        *[(FIRE, words, "no column") for words in ("3-1", "3 to 1", "3:1", "7", "+1", "heavyweight")],
        *[(ODDS, f"3-1 {words}", "two meanings") for words in ("Sedan +1", "for Sedan, DRM -2", "- 2 Corps")],
        *[
            (ODDS, f"3-1 {words}", "final column")
            for words in ("1L", "shift 1 left", "+1 shift", "-1 col", "2 right", "R1", "-> 6-1", "6:1 x")
        ],
        (ODDS, "3-1 d10 Sedan", "one throw"),
        (ODDS, "3-1 x3", "one throw"),
        (ODDS, "3-1 +1d6", "cannot be read"),
    ],
)
def test_bad_picks(columns, words, cause):
    with pytest.raises(InputError) as refusal:
        read_result_table("crt.csv", table(columns=columns)).pick(words)
    assert cause in str(refusal.value)


def test_a_total_past_an_end_uses_the_end_row():
    small = read_result_table("crt.csv", CSV)
    assert [small.result("2-1", total) for total in (-5, 1, 2, 3, 4, 99)] == [
        "EX",
        "EX",
        "EX",
        "DR",
        "DE",
        "DE",
    ]
    assert [CRT.result("1-1", total) for total in (-3, 0, 1, 7, 9)] == ["AE", "AE", "AR", "DE", "DE"]


def test_a_modifier_cannot_lead_between_rows():
    events = read_result_table("events.csv", table("d66", rows="11-36;41-66"))
    with pytest.raises(InputError, match="could give 37"):
        events.pick("+1 for turn 3")
    assert not events.allows(read_dice("d66+1"), "a")


def test_only_the_tables_own_dice_and_columns_are_allowed():
    assert not any(
        CRT.allows(read_dice(one), "3-1") for one in ("2d6", "d8", "2xd6", "d6+1+1", "d6+0", "d6+1, d6")
    )
    assert not CRT.allows(CRT.dice, "3:1")


@pytest.mark.parametrize(
    "text",
    [
        *["", "[]", "{}", "[" * 9999, "\ud800", STORED + " ", STORED[:-1] + ',"more":1}'],
        *[
            STORED.replace(*change)
            for change in [("1d6", "d6"), ("1d6", "2d6"), ('"AE"', "1"), ("AE", "A\\nE")]
        ],
        STORED.replace('["3","EX","DR"]', "[]"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_stored_text_is_not_trusted(text):
    with pytest.raises(InputError):
        from_stored("crt", text)


def test_lines():
    assert CRT.lines()[4] == "Column 3-1 - 0 or less: AR | 1: EX | 2-4: DR | 5 or more: DE"
    weather = read_result_table("x.toml", '[rows]\n1-4 = "clear, dry"\n5 = "mud"\n6 = "mud"', "Weather")
    assert (weather.name, weather.lines()) == ("weather", ["Rolled with 1d6.", "1-4: clear, dry", "5-6: mud"])
