import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.paths import ROOT

from pbem.errors import InputError
from pbem.judge.dice_table.dice.notation import MOST_EXTRA_DICE
from pbem.judge.dice_table.dice.typed_dice import is_free_name, read_dice, read_faces, split_roll

NAMED = {"battle": ("hit", "flag", "miss"), "red": ("hit", "star"), "avg": ("2", "3", "3", "4")}
BATTLE, RED = "d{hit, flag, miss}", "d{hit, star}"

# Each standard spelling, with other ways to type it.
SPELLINGS = {
    "2d6": [
        "2 d6",
        "2 D 6",
        "DR",
        "two dice",
        "2 dice",
        "a pair of dice",
        "2d6 dice",
        "２ｄ６",
        "2d\u200b6",
        "2d6,",
    ],
    "1d6": ["d6", "dr", "a die", "one die", "a six-sided die"],
    "6d6": ["6 dice", "six d6", "6 d6's"],
    "3d10": ["3 ten-sided dice", "three 10-sided dice", "3 d10s"],
    "1d100": ["d%", "percentile dice"],
    "1d66": ["d66"],
    "1d20-1": ["1d20+-1", "1d20 + -1", "d20 minus 1", "D20 − 1", "1d20 + (-1)", "d20 - 1"],
    "2d6-2": [
        *["2d6 DRM -2", "2d6 -2 DRM", "2d6 (DRM -2)", "2d6 (-2 DRM)", "2d6 with DRM -2", "2d6, drm: -2"],
        *["2d6 with a -2 DRM", "DR-2", "DR DRM-2", "2d6 (-2)", "2d6 mod -2", "2d6 - 2 DRM", "2d6 - DRM -2"],
    ],
    "2d6+2": ["2d6 plus 2", "2d6 plus two", "2d6 DRM 2", "DR +2"],
    "2d6+1-2": ["2d6 DRM +1 DRM -2", "2d6 DRM +1, -2", "2d6 +1 DRM, -2 DRM", "2d6 (+1, -2)", "2d6 DRM +1/-2"],
    "3x2d6": [
        "2d6 x3",
        "2d6 x 3",
        "2d6 ×3",
        "2d6 3 times",
        "2d6 three times",
        "3x 2d6",
        "3#2d6",
        "DR x3",
        "3 DRs",
    ],
    "2x1d6+1": ["d6+1 twice", "dr +1 (x2)", "1d6 x2 DRM +1", "2 times d6+1"],
    "2d6, 1d6": ["DR, dr", "DR dr", "2d6 and a die", "2d6; d6", "2d6 1d6"],
    "1d6+2, 1d6": ["1d6+2 1d6", "1d6+2, d6"],
    "2d8+1d6-1d4": ["2 d 8 + d6 - 1d4"],
    "5+1d6": ["5 + d6"],
    "4d6kh3": [
        "4d6k3",
        "4d6 k3",
        "4d6 keep the highest 3",
        "4d6 drop lowest",
        "4d6dl1",
        "4d6, drop the lowest",
    ],
    "2d20kl1+2": ["2d20 keep lowest 1 + 2", "2d20dh+2", "2d20 take the lower +2"],
    "12d6>=5": [
        *["12d6 >= 5", "12d6>4", "12d6≥5", "12d6 5+", "12d6 hits on 5+", "12 dice hitting on 5 or 6"],
        *["12d6 (5+)", "12d6, hit on 5-6", "12d6=>5", "12 dice hits on 5s and 6s"],
    ],
    "4d6<=2": ["4d6<3", "4d6 ≤ 2", "4d6 hits on 1-2", "4d6 hits on 2 or less"],
    "4d6=6": ["4d6 = 6"],
    "4d6>=6": ["4d6 hits on 6s"],
    "3d6>=5+2d6>=4": ["3d6>=5 + 2d6>=4", "3d6 5+ + 2d6 4+"],
    "1d10(0-9)": ["a d10 read 0 to 9", "d10 (0-9)", "d10 0-9", "d0-9", "d10, read as 0–9"],
    "1d10(0-9)-1": ["d0-9-1", "d10 0-9 DRM -1"],
    "1d100(0-99)": ["d% 00-99", "d00-99"],
    "4dF": ["4df", "4 Fate dice"],
    "3d6!+1": ["3D6! + 1", "3d6 exploding +1"],
    "3d{hit, hit, miss}": [
        "3d{2 x hit,miss}",
        "3d[hit, Hit, miss]",
        "3d(hit x2, miss)",
        "3d {hit; hit; miss}",
    ],
    "1d{2, 3, 3, 4}-1": ["d{2,3,3,4}-1", "avg-1"],
    f"3{BATTLE}": ["3 battle", "3 Battle dice", "3d battle", "three battle dice"],
    f"1{BATTLE}": ["battle", "a battle die"],
    f"2{BATTLE}+1{RED}": ["2 battle + 1 red"],
    f"1{BATTLE}, 1{RED}": ["battle, red", "battle red"],
    "1d{wait for it, Move on}": ["d{wait for it, Move on}"],
}


@pytest.mark.parametrize(
    ("typed", "standard"), [(typed, one) for one, ways in SPELLINGS.items() for typed in (one, *ways)]
)
def test_spellings(typed, standard):
    dice = read_dice(typed, named=NAMED)
    assert str(dice) == standard and read_dice(standard) == dice
    assert split_roll(f"{typed} for Sedan", NAMED) == (dice, "Sedan")


@pytest.mark.parametrize(
    ("words", "dice", "purpose"),
    [
        *[
            (f"1d6 {purpose}", "1d6", purpose)
            for purpose in (
                *[
                    "Sedan 3:1",
                    "3-1 Sedan",
                    "3:1",
                    "drop zone",
                    "K company",
                    "X Corps",
                    "D-Day",
                    "2d Armored",
                ],
                *["keep the bridge", "DF at Sedan", "Dr Smith", "R5 attack", "hits on Sedan", "(the attack)"],
                *[
                    "battle for Sedan",
                    "DR for morale",
                    "1½:1 at  Liège",
                    "forage",
                    "minus the tanks",
                    "4+2 v 3",
                ],
                *["0304 to 0305", "reroll of the attack", "Ju-88 raid", "2 Corps", "die roll", "modern war"],
            )
        ],
        *[
            (f"1d6{mark}{purpose}", "1d6", purpose)
            for mark in (" - ", " — ", ", ", ": ", " # ", " for ", ", for ", " for: ", " -- ", " -> ", ". ")
            for purpose in (
                "2nd army",
                "3:1 Sedan",
                "3-1 Sedan",
                "3 to 1 Sedan",
                "battle of Sedan",
                "1/502 PIR",
            )
        ],
        ("2d6", "2d6", ""),
        ("2d6 for", "2d6", ""),
        ("2d6#the attack", "2d6", "the attack"),
        ("2d6 -1 morale", "2d6-1", "morale"),
        ("2d6 + 1 morale", "2d6+1", "morale"),
        ("2d6 - 1 for morale", "2d6-1", "morale"),
        ("2d6 -1 DRM 3 Corps", "2d6-1", "3 Corps"),
        ("2d6 -1st army", "2d6", "1st army"),
        ("2d6 - two corps attack", "2d6", "two corps attack"),
        ("2d6 for -1 morale, DRM +2", "2d6", "-1 morale, DRM +2"),
        ("2d6 FOR #3 company", "2d6", "#3 company"),
        ("2d6 - 0304", "2d6", "0304"),
        ("2d6 Mod 4 tank", "2d6", "Mod 4 tank"),
        ("2d6 - 1d4 damage", "2d6-1d4", "damage"),
        ("2d6 x3 Sedan", "3x2d6", "Sedan"),
        ("2d6 needing 7+", "2d6", "needing 7+"),
        ("1d6 needing 5+", "1d6", "needing 5+"),
        ("6d6 for needing 5+", "6d6", "needing 5+"),
        ("2d6 Hill 4, needs 3-1", "2d6", "Hill 4, needs 3-1"),
        ("12d6 5+ to hit", "12d6>=5", "to hit"),
        ("4d6 drop lowest 3rd Corps", "4d6kh3", "3rd Corps"),
        ("2d6 1d8 attack", "2d6, 1d8", "attack"),
        ("3 battle Hill 112", f"3{BATTLE}", "Hill 112"),
        ("for weather: 1d6", "1d6", "weather"),
        ("For Sedan 3:1: 2d6 DRM: -1", "2d6-1", "Sedan 3:1"),
    ],
)
def test_the_purpose(words, dice, purpose):
    assert split_roll(words, NAMED) == (read_dice(dice), purpose)


@pytest.mark.parametrize(
    ("words", "first", "second"),
    [
        ("2d6x3", "2d6 x3", "2d6 for ... times 3"),
        ("2d6*3 loot", "2d6 x3", "2d6 for ... times 3"),
        ("Dr morale", "DR", "dr"),
        ("2d6>=7", "2d6 for >=7", "2d6>=4"),
        ("2d6<=7 rally", "2d6 for <=7 rally", "2d6<=4"),
        ("2d6+1>=5", "2d6+1 for >=5", "2d6>=NUMBER"),
        ("2d6>=5 DRM +1", "2d6+1 for >=5", "2d6>=NUMBER"),
        ("6d6 needing 5+", "6d6>=5 for ...", "6d6 for needing 5+"),
        ("6d6, need a 4", "6d6>=4 for ...", "6d6 for need a 4"),
        ("4d10 flak, 3 or less", "4d10<=3 for ...", "4d10 for flak, 3 or less"),
        ("8d6 saves (>4)", "8d6>4 for ...", "8d6 for saves (>4)"),
        ("5d6 wounding on 6s", "5d6>=6 for ...", "5d6 for wounding on 6s"),
        ("4d6 hits on 3", "4d6>=3", "4d6<=3"),
        ("1d6 - 3 Corps attacks", "1d6 -3 for Corps attacks", "1d6 for 3 Corps attacks"),
        ("1d6—3 Corps", "1d6 -3 for Corps", "1d6 for 3 Corps"),
        ("1d6 - 3-1 for Sedan", "1d6-3-1 for Sedan", "1d6 for 3-1 for Sedan"),
        ("1d6+2 d6", "1d6+2d6", "1d6+2, d6"),
        ("1d6 D6 attack", "1d6, 1d6 for attack", "1d6 for D6 attack"),
        ("1d6 - D6 attack", "1d6 - D6 for attack", "1d6 for D6 attack"),
        ("4d6 K3 attack", "4d6 K3 for attack", "4d6 for K3 attack"),
        ("2d6 keep the high ground", "2d6 keep the high for ground", "2d6 for keep the high ground"),
        ("1d6 exploding shell", "1d6 exploding for shell", "1d6 for exploding shell"),
        ("2d6, battle for Sedan", "2d6, 1 battle for Sedan", "2d6 for battle for Sedan"),
    ],
)
def test_two_meanings_are_both_named(words, first, second):
    with pytest.raises(InputError, match="two meanings") as refusal:
        split_roll(words, NAMED)
    assert f"`{first}`" in str(refusal.value) and f"`{second}`" in str(refusal.value)


REFUSED = {
    "cannot be read": [
        *[
            "banana",
            "1d6 +2 column",
            "9" * 9999 + "d6",
            "2d",
            "2d6+",
            "1.5d6",
            "2d6r1",
            "2d6 r1",
            "2d6 reroll 1s",
            "2d6/2",
            "2d6 / 2",
            "3d6!!",
        ],
        *[
            "3d6 best 2",
            "4d6 drop 1",
            "2d6 -1morale",
            "2d6+1.5",
            "d20 with advantage",
            "2d6 x 3 + 1",
            "d6 (0-9)",
        ],
        *[
            "d10+1 (0-9)",
            "2d6 2 DRM",
            "for weather",
            "2d6 (+1 leader)",
            "2d6, -1 morale",
            "12d6 counting 6s",
            "2d6 x3 >=5",
        ],
    ],
    "may change the roll": [
        "2d6 +1 leader -2 terrain",
        "2d6 Sedan DRM -2",
        "2d6 Sedan+1",
        "2d6 w/+1",
        "2d6 @-1",
        "2d6 Sedan, minus 1",
    ],
    "may repeat the roll": ["2d6 Sedan x3", "2d6 Sedan (x3)"],
    "cannot be read as dice": [
        "d6²",
        "2d6 less 1",
        "2d6 add 1",
        "2d6 ±1",
        "d10 zero to nine",
        "d6 +1,000 men",
    ],
    "a line of their own": ["1d6 weather, 1d6 supply"],
    "rolls no dice": ["0d6", "7", "0x2d6", "2d6 x0"],
    "2 to 10,000 sides": ["d0", "d1", "d10001"],
    "at most": ["201d6", "9" * 99 + "d6", "21xd6", "d6 x21", "20x11d6", "d6+1000001", "d{51 x hit}"],
    "must keep": ["2d6kh3", "2d6kh0", "2d6dl2"],
    "only one of these": ["3d6!kh2", "3d6!>=5", "4d6kh3>=5"],
    "Only ordinary dice": ["d66!", "4dF!"],
    "counted and not added": ["3 battle +1", "3 battle + 1d6"],
    "named faces": ["3 battle keep 2", "3 battle >=2"],
    "Did you mean battle?": ["3 batle for Sedan"],
    "two faces": ["d{hit miss}"],
    "says twice": ["2x2d6 x3"],
    "No dice": [" "],
    "too long": ["d6+" * 99, "d6" + "+1" * 9999],
}


@pytest.mark.parametrize(
    ("words", "cause"),
    [pytest.param(words, cause, id=words[:30]) for cause, cases in REFUSED.items() for words in cases],
)
def test_refusals(words, cause):
    with pytest.raises(InputError) as refusal:
        split_roll(words, NAMED)
    assert cause in str(refusal.value) and len(str(refusal.value)) < 400
    with pytest.raises(InputError):
        read_dice(words, named=NAMED)


@pytest.mark.parametrize(
    ("dice", "rolls", "sides", "read", "working", "total", "outcome"),
    [
        ("4d6kh3+2", [5, 1, 3, 2], [6] * 4, [5, 1, 3, 2], "5 + (1) + 3 + 2 + 2", 12, "12"),
        ("d66-1d4", [3, 5, 4], [6, 6, 4], [3, 5, 4], "35 - 4", 31, "31"),
        ("3d6>=5", [5, 4, 6], [6] * 3, [5, 4, 6], "5, 4, 6", 2, "2 hits"),
        ("2d10(0-9)<=3", [10, 4], [10, 10], [0, 4], "0, 4", 1, "1 hit"),
        ("2d10(0-9)kh1", [10, 4], [10, 10], [0, 4], "(0) + 4", 4, "4"),
        ("4dF", [3, 1, 2, 1], [3] * 4, [1, -1, 0, -1], "1 - 1 + 0 - 1", -1, "-1"),
        ("2d6!", [6, 6, 1, 2], [6] * 4, [6, 6, 1, 2], "6! + 6! + 1 + 2", 15, "15"),
        ("2d{2,3,3,5}", [1, 4], [4, 4], [2, 5], "2 + 5", 7, "7"),
        (
            "3d{star,flag}",
            [1, 2, 2],
            [2] * 3,
            ["star", "flag", "flag"],
            "star, flag, flag",
            0,
            "2 flag, 1 star",
        ),
        ("2d{1,skull}", [1, 1], [2, 2], ["1", "1"], "1, 1", 0, "2 x 1"),
    ],
)
def test_throws(dice, rolls, sides, read, working, total, outcome):
    asked, values = [], iter(rolls)
    (throw,) = read_dice(dice).roll(lambda sides: asked.append(sides) or next(values))
    assert (list(throw.rolls), list(throw.sides), asked, list(throw.read)) == (rolls, sides, sides, read)
    assert (throw.working, throw.total, throw.outcome) == (working, total, outcome)


def test_an_exploding_die_stops():
    (throw,) = read_dice("2d6!").roll(lambda sides: sides)
    assert len(throw.rolls) == 2 * (1 + MOST_EXTRA_DICE)


def test_older_revisions():
    assert read_dice("1d66", 1).roll(lambda sides: sides)[0].sides == (66,)
    with pytest.raises(InputError, match="revision 2"):
        read_dice("3d6!", 2)


def test_a_modifier_is_added():
    assert [str(read_dice("2d6+1").plus(n)) for n in (-2, 0, 3)] == ["2d6+1-2", "2d6+1", "2d6+1+3"]
    with pytest.raises(InputError, match="modifier"):
        read_dice("3d6>=5").plus(1)


def test_faces():
    assert read_faces("2 x Hit,  hit, 2×flag, 2 hits, ⚔️,") == ("Hit",) * 3 + ("flag", "flag", "2 hits", "⚔️")
    for faces in ("hit", "hit,,miss", "a (b), c", "0 x a, b, c", "2 x 2 x a", "a" * 31 + ", b"):
        with pytest.raises(InputError):
            read_faces(faces)


def test_names():
    assert all(map(is_free_name, ["crt", "Battle", "d-day", "météo", "air_combat", "crt2", "drift"]))
    taken = [
        "",
        "d6",
        "2d6",
        "DR",
        "dF",
        "dice",
        "for",
        "two",
        "x3",
        "two words",
        "a" * 31,
        "d6-table",
        "crt\n",
    ]
    assert not any(map(is_free_name, taken))


def test_the_manuals_spellings():
    page = (ROOT / "docs/playing/dice-notation.md").read_text(encoding="utf-8").partition("## The purpose")[0]
    rows = re.findall(r"^\| (`.+`) \| .+ \| `(.+)` \|$", page, re.M)
    assert rows
    for ways, standard in rows:
        assert {str(read_dice(typed)) for typed in re.findall("`(.+?)`", ways)} == {standard}


PIECES = [piece for ways in SPELLINGS.values() for piece in ways] + [*"+-,:(){}!x#0 ", " for ", "DRM", " 3"]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=5).map("".join))
def test_whatever_is_accepted_can_be_stored_and_rolled(words):
    try:
        dice, _ = split_roll(words, NAMED)
    except InputError:
        return
    assert read_dice(str(dice)) == dice and dice.roll(lambda sides: sides)
