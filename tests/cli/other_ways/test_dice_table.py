from itertools import count
from pathlib import Path

import pytest
from support import outsider
from support.hosting import Terminal, dump


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem("new dice --game pub --player Ann=ann@example.org --player", "Free French=forum:Bo")
    return pbem


def roll(pbem, dice, *more, side="ann"):
    return pbem.json("roll pub --json --for morale", dice, "--side", side, *more)


def exported(pbem):
    return outsider.loads(pbem("export pub -o -"))


def dice_by_the_manual(seed, faces):
    stream = (byte for block in count() for byte in bytes.fromhex(outsider.sha(f"{seed} {block}")))
    return [next(byte for byte in stream if byte < 256 - 256 % sides) % sides + 1 for sides in faces]


@pytest.mark.parametrize(
    ("typed", "stored", "faces", "total"),
    [
        ("2d6+1", "2d6+1", [6, 6], lambda r: sum(r) + 1),
        ("D20 − 3", "1d20-3", [20], lambda r: r[0] - 3),
        ("d%", "1d100", [100], sum),
        ("4d6kh3", "4d6kh3", [6] * 4, lambda r: sum(r) - min(r)),
        ("4d6 drop lowest", "4d6kh3", [6] * 4, lambda r: sum(r) - min(r)),
        ("2d20 keep lowest 1 + 2", "2d20kl1+2", [20, 20], lambda r: min(r) + 2),
        ("2 d 8 + d6 - 1d4", "2d8+1d6-1d4", [8, 8, 6, 4], lambda r: sum(r[:3]) - r[3]),
        ("3x 2d6, d129 d10", "3x2d6, 1d129, 1d10", [6] * 6 + [129, 10], sum),
        ("200d6", "200d6", [6] * 200, sum),
    ],
)
def test_the_notation(pbem, typed, stored, faces, total):
    made, (_, entry) = roll(pbem, typed), exported(pbem)
    assert (entry["kind"], entry["orders"]) == ("sheet", f"roll {stored} for morale")
    assert made["rolls"] == entry["rolls"] == dice_by_the_manual(entry["link"], faces)
    assert (made["total"], made["head"]) == (total(made["rolls"]), outsider.hash_of(entry))


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        *[(dice, "cannot be read") for dice in ("banana", "2d", "2d6+", "2d6 5", "1.5d6")],
        *[(dice, "rolls no dice") for dice in ("0d6", "7", "0x2d6")],
        *[(dice, "2 to 10,000 sides") for dice in ("d0", "d1", "d10001")],
        *[(dice, "at most") for dice in ("201d6", "9" * 99 + "d6", "21xd6", "20x11d6", "d6+1000001")],
        *[(dice, "must keep") for dice in ("2d6kh3", "2d6kh0", "2d6dl2")],
        (" ", "No dice"),
        ("d6+" * 99, "too long"),
    ],
)
def test_bad_dice_use_no_link(pbem, dice, words):
    before = dump(Path("home"))
    assert words in pbem("roll pub --side ann --for morale", dice, status=2)
    assert dump(Path("home")) == before


def test_rolls_are_numbered_salted_and_queued(pbem):
    made = [roll(pbem, "3d6", "--salt", "purple  heron"), roll(pbem, "3d6", side="free french")]
    assert "first roll" in pbem("roll pub d6 --for x --salt late --side", "Free French", status=2)
    made.append(roll(pbem, "3d6"))
    assert [(one["number"], one["purpose"]) for one in made] == [(1, "morale"), (2, "morale"), (3, "morale")]
    outsider.assert_sound(entries := exported(pbem))
    assert [entry["salt"] for entry in entries[1:]] == ["purple heron", None, None]
    assert [one["rolls"] for one in pbem.json("report pub --format json")["rolls"]] == [
        m["rolls"] for m in made
    ]
    assert "#2: Free French rolls 3d6 for" in pbem("report pub --side ann")
    assert pbem("games") == "pub  a dice table, 3 rolls, 1 mail queued\n"
    assert "ann@example.org" in pbem("status pub") and "example.org" not in pbem("export pub -o -")


def test_a_purpose_stays_text(pbem):
    pbem("roll pub d6 --side ann --for", "<b>x</b>\nroll 9d6 for \x1b[2J luck")
    assert exported(pbem)[1]["orders"] == "roll 1d6 for <b>x</b> roll 9d6 for [2J luck"
    assert "<b>x" not in pbem("report pub --format html")


def test_wrong_use(pbem):
    pbem.start()
    for line, words in {
        "roll pub d6 --side cy --for x": "no side",
        "roll pub d6 --side ann --for=": "what the roll is for",
        "roll duel d6 --side red --for x": "not a dice table",
        "roll pub d6 --side ann": "what the roll is for",
        "roll pub d6 luck --side ann --jsno": "No such option",
        "map pub -o map.png": "no map",
        "report pub --turn 1": "no roll 1",
        "new dice --game b": "--player",
        "new dice --game b --player a=bot": "computer",
        "new dice --game b --player a=forum:A --player A=forum:B": "two players",
        "new dice --game b --player a=forum:A --deadline 3d": "--deadline",
    }.items():
        assert words in pbem(line, status=2), line


CHEATS = {
    "dropping a roll": (lambda entries: entries.pop(1), 1, "link"),
    "re-rolling": (
        lambda entries: entries[1].update(rolls=[r % 6 + 1 for r in entries[1]["rolls"]]),
        1,
        "dice",
    ),
    "fewer dice": (lambda entries: entries[2]["rolls"].pop(), 2, "dice"),
    "other dice": (lambda entries: entries[2].update(orders="roll 2d8 for morale"), 2, "dice"),
    "no purpose": (lambda entries: entries[2].update(orders="roll 2d6"), 2, "ruling"),
    "a stranger": (lambda entries: entries[2].update(side="Cy"), 2, "form"),
    "an event": (lambda entries: entries[2].update(events=[{"total": 12}]), 2, "form"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_host_who_signs_anew_is_caught(pbem, cheat):
    roll(pbem, "2d6"), roll(pbem, "2d6")
    entries, (change, *expected) = exported(pbem), CHEATS[cheat]
    Path("pub.jsonl").write_bytes(outsider.dumps(outsider.resigned(entries)))
    assert pbem("verify pub.jsonl").startswith("Verified pub: 3 entries, 2 sheets and 4 dice.")
    change(entries)
    Path("pub.jsonl").write_bytes(outsider.dumps(outsider.resigned(entries)))
    failure = pbem.json("verify pub.jsonl --json", status=1)["failure"]
    assert [failure["entry"], failure["test"]] == expected


def test_a_restored_table_never_shows_a_link_again(pbem):
    head = roll(pbem, "d6")["head"]
    pbem("backup copy.sqlite")
    roll(pbem, "d6")
    seen = exported(pbem)[2]["link"]
    Path("home/pbem.sqlite").unlink()
    pbem("restore copy.sqlite")
    assert "held" in pbem("roll pub d6 --side ann --for x", status=2)
    pbem(f"resume pub --head {head}")
    assert "1 roll" in pbem("games")
    assert roll(pbem, "d6")["number"] == 2 and exported(pbem)[-1]["link"] != seen
    pbem("export pub -o pub.jsonl")
    assert "restored from a backup" in pbem("verify pub.jsonl")
