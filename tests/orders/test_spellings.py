"""Each way of typing an order, and the plain spelling that it is read as."""

import pytest

from pbem.orders import model as m
from pbem.orders.sheet import read_sheet

MOVE = "move HVY1 0612 0611"
FIRE = "fire HVY1, MSL1 at O1 main else O1 treads"

SPELLINGS = {
    MOVE: [
        *("MOVE  hvy1\t612 611", "Move HVY1 0612, 0611.", "move HVY1 0612-0611", "move HVY1 0612 -> 0611"),
        *("move HVY1 0612→0611", "move HVY1 0612 – 0611", "move HVY1 0612 —> 0611", "move HVY1 0612 > 0611"),
        *("move HVY 1 0612 0611", "move HVY-1 0612 0611", "HVY1 move 0612 0611", "HVY1: move 0612 0611"),
        *("HVY 1 moves 0612 0611", "move HVY1: 0612. 0611", "mv HVY1 0612 0611;", "move HVY1, 0612 0611,"),
        "\ufeffmo\u00adve\u00a0HVY1\u202f06\u200b12 \ufeff0611\u200e\ufffc",
        "ｍｏｖｅ ＨＶＹ１ ０６１２ ０６１１",
        "move HVY1 0612 \u27a1\ufe0f 0611",
        "move HVY1 0612 0611<tel:06120611>",
        "move HVY1 0612 -&gt; 0611&nbsp;",
        *(
            f"{bullet}{MOVE}"
            for bullet in ("- ", "* ", "• ", "1. ", "1.", "12) ", "(3) ", "a) ", "4 ", "[*]")
        ),
        *(f"{mark}{MOVE}{mark}" for mark in ("*", "**", "_", "`", "```", '"')),
        *(
            f"“{MOVE}”",
            f"[b]{MOVE}[/b]",
            f"[code]{MOVE}[/code]",
            f"```text\n{MOVE}\n```",
            f"{MOVE} # why not",
        ),
        *("*move* HVY1 0612 0611", f"[color=#ff0000]{MOVE}[/color]", f"[quote]pass[/quote]{MOVE}"),
    ],
    FIRE: [
        "shoot hvy1 and msl1 at o1 MB or else o1 tread",
        "fire HVY1 + MSL1 at O1 main battery, else treads",
        "fire HVY 1 & MSL 1 on O1’s main gun otherwise tread units",
        "attack O1 main else treads with HVY1, MSL1",
        "attack O1 main with HVY1 MSL1 else O1 treads",
        "fire at O1 main with HVY1, and MSL1 or treads",
    ],
    "fire O1 main, 2 secondary at HVY1": [
        "fire O1 MB, 2 2B at HVY1",
        "fire O1 1 main and two secondaries at HVY1",
        "fire O1 main + O1 2x sec at HVY1",
        "O1 fires main, 2 secondary batteries at HVY1",
        "O1 attacks HVY1 with main, 2 SB",
    ],
    "fire O1 secondary at HVY1": ["fire O1 2B at HVY1", "fire O 1 1 sec at HVY1"],
    "fire O1 all missiles at CP": [],
    "fire O1 2 missiles at CP": ["fire O1 both missiles at cp"],
    "fire O1 ap at INF1": ["fire O1 all AP at INF1", "fire O1 anti-personnel at INF 1"],
    "fire O1 1 ap at INF1": [],
    "fire O1 rack at HWZ1": ["fire O1 missile rack at HWZ1"],
    "fire INF1 2 squads at O1 secondary": ["fire INF 1 2 squad at O1 secondaries"],
    "fire SHVY1 gun, 2 ap at 0611 treads else 0611 ap": ["fire SHVY1 gun, SHVY1 2 ap at 611 treads else ap"],
    "fire HWZ1 at TRAIN1 rear else terrain 0611 else road 0611 else bridge 0611-0612": [],
    "fire HWZ1 at bridge G1-0611-G1-0612": ["fire HWZ1 at bridge g1-611 g1-612"],
    "move GEV1 G1-0822 G2-0801": ["move GEV1 g1-822-g2-801", "move GEV1 G1–0822 → G2–0801"],
    "move GEV1 to 0612 to 0614": ["move GEV1 via 0612 to 0614"],
    "move O1 through 0612 ram O2 at 0611 ram HVY1 off south lost": [],
    "move O1 0822 off": ["move O1 822, exit", "move O1 0822 off map"],
    "second move GEV1 0615": ["2nd move GEV1 615", "GEV1 second move 0615"],
    "second overrun 0611 with GEV1, GEV2 targets HWZ, O1 MAIN, TREADS": [
        "second overrun 611 with gev1 and gev2, targets hwz, o1 mb, tread"
    ],
    "place 3 INF at 0603 0906": ["Place three inf 603 and 906", "deploy 3 INF in 0603, 0906"],
    "place MISSILE TANK at 0603": [],
    "place MARK-III at 0822": [],
    "place MARK 3 at 0822": ["place Mark 3 at 822"],
    "place ROAD MINE at 0603 0604": ["place road mines at 0603 0604"],
    "reserve 8 HVY, 12 LIGHT GEV": ["reserve 8 hvy and 12 light gev"],
    "speed TRAIN1 4/5": ["speed train1 to 4-5", "speed TRAIN1 ⅘"],
    "split INF1 1 as INF9": ["split INF1 1 squad into INF9"],
    "split INF1 2": [],
    "split TRAIN1 as TRAIN2": [],
    "join INF1, INF9": ["merge INF1 with INF9", "join INF1 INF9"],
    "mount INF1 on HVY1": ["mount INF 1 onto HVY 1"],
    "dismount INF1": [],
    "launch MC1 via 0610 0609 at 0608": ["launch MC1 via 610-609 to 608"],
    "launch offboard via 0601 at 0608": [],
    "standing overrun targets hwz O1 main": ["Standing: overrun targets HWZ, O1 main."],
    "if not HVY1 destroyed then move O1 0506": ["If HVY1 is not dead, then O1 moves 506"],
    "if O1 treads <= 30 or (O1 main destroyed and not O1 at 0506) then move HVY1 0507": [
        "if O1 tread ≤ 30 or O1 MB destroyed and O1 not in 506 then move HVY1 507"
    ],
    "say It’s #1 -> *mine*, 0612.": [
        "Say: It’s  #1 -> *mine*, 0612.",
        "- [b]say It’s #1 -> *mine*, 0612.[/b]",
    ],
    "salt Äpfel & Birnen # 7": ["SALT\u00a0Äpfel & Birnen # 7\u200b"],
    "say [quote]so you said &gt; [b]": [],
    "fire each HVY1, HVY2 at O1 main": [
        *("fire HVY1, HVY2 at O1 main\nuntil it is destroyed", "HVY1 and 2 shoot O1 main one at a time"),
    ],
    "fire each O1 all secondary at HVY1": [
        *("fire O1 secondary at HVY1 until destroyed", "O1 secondary fires at HVY1 one at a time"),
    ],
    "fire each O1 1 main at HVY1 until disabled": ["fire O1 1 main at HVY1 until disabled"],
    "fire each all HVY at O1 main": ["fire each HVY at O1 main", "every HVY fires at O1 main separately"],
    "fire all HVY, all MSL at OGRE treads": ["fire all HVY and MSL at the treads"],
    "move GEV1-4 toward north": ["GEV1-GEV4 toward the north edge", "move gev 1 through 4 towards north"],
    "move HVY1 to 0507\nmove HVY2 to 0607": [
        *("HVY1 and HVY2 to 0507 and 0607", "HVY1 to 507 HVY2 to 607", "HVY1 to 0507. HVY2 to 0607."),
    ],
    "move GEV1 to 0508\nfire GEV1 at OGRE treads\nsecond move GEV1 back": [
        *("GEV1 moves to 0508, fires at treads, then back", "GEV1 to 0508,\nfires at treads,\nruns back"),
        "Gev1 to 508 shoot treads\nthen back to where it started",
    ],
    "second move GEV1 to 0504\nsecond move GEV2 to 0604": [
        *("second move GEV1 to 0504,\nGEV2 to 0604", "Second move: GEV1 to 0504\nGEV2 to 0604"),
        *("## Second move\nGEV1 to 0504\nGEV2 0604", "[b]GEV phase[/b]\nGEV1 to 0504, GEV2 to 0604"),
    ],
    "second move GEV1 to 0504\nmove GEV2 to 0604": ["Second move\nGEV1 to 0504\nMove\nGEV2 to 0604"],
    "move O1 0607\nfire OGRE secondary at HVY1": ["1. move O1 0607\n2. secondary at HVY1"],
    "move O1 0607\nfire OGRE 2 secondary at HVY1": [
        *("1. move O1 0607\n2 secondary at HVY1", "1. move O1 0607\n2. 2 secondary at HVY1"),
    ],
    "fire HWZ1 at terrain 1818": ["fire HWZ1 at town 1818"],
    "hold fire HWZ1": ["HWZ1 holds fire", "HWZ1 does not fire"],
    "use the sample setup": ["Use the suggested set-up please"],
    "pass": ["Pass.", "**pass**", "pass turn"],
    "resign ridge-run": ["Resign ridge-run."],
}


@pytest.mark.parametrize(
    ("typed", "plain"), [(typed, plain) for plain, others in SPELLINGS.items() for typed in (plain, *others)]
)
def test_spelling(typed, plain):
    sheet = read_sheet(typed)
    assert (sheet.text, sheet.problems, sheet.ignored) == (plain, (), ())


@pytest.mark.parametrize(
    ("weapons", "firer"),
    [
        ("", m.Firer("O1", None, None)),
        ("secondary", m.Firer("O1", "secondary", 1)),
        ("3 secondaries", m.Firer("O1", "secondary", 3)),
        ("all secondary", m.Firer("O1", "secondary", None)),
        ("ap", m.Firer("O1", "ap", None)),
        ("1 ap", m.Firer("O1", "ap", 1)),
        ("2 squads", m.Firer("O1", "squad", 2)),
    ],
)
def test_weapon_counts(weapons, firer):
    assert read_sheet(f"fire O1 {weapons} at INF1").orders[0].firers == (firer,)


def test_a_move_as_objects():
    text = "second move O1 0101 to 0104 through 0105 ram 0106 ram O2 off west lost"
    steps = [("enter", "0101"), ("to", "0104"), ("through", "0105"), ("ram", "0106"), ("ram", None, "O2")]
    move = m.Move("O1", tuple(m.Step(*step) for step in steps), m.Exit("west", True), True, line=1, text=text)
    assert read_sheet(text).orders == (move,)


def test_and_binds_tighter_than_or():
    (order,) = read_sheet("if A1 disabled or not B1 at 0101 and C1 squads = 2 then dismount C1").orders
    both = m.And((m.Not(m.At("B1", "0101")), m.Compare("C1", "squads", "=", 2)))
    assert order.condition == m.Or((m.Is("A1", "disabled"), both))


@pytest.mark.parametrize(
    ("typed", "kind", "advice"),
    [
        ("mvoe HVY1 0101", "unreadable", "Did you mean: move HVY1 0101"),
        ("Love HVY1 0101", "unreadable", "Did you mean: move HVY1 0101"),
        ("Movie HVY1 to 0101", "unreadable", "Did you mean: move HVY1 to 0101"),
        ("moved HVY1 0101", "unreadable", "Did you mean: move HVY1 0101"),
        ("Fore HVY1 at O1 main", "unreadable", "Did you mean: fire HVY1 at O1 main"),
        ("secnod move GEV1 0101", "unreadable", "Did you mean: second move GEV1 0101"),
        ("mоvе HVY1 0101", "unreadable", "cyrillic small letter o). Did you mean: move HVY1 0101"),
        ("fire HVY1 at О1 main", "unreadable", "Did you mean: fire HVY1 at O1 main"),
        ("fire HVY1 at O1 threads", "unreadable", "Did you mean: fire HVY1 at O1 treads"),
        ("fire HVY1 at 01 main", "unreadable", "Did you mean: fire HVY1 at O1 main"),
        ("fire O1 secondery at HVY1", "unreadable", "Did you mean: fire O1 secondary at HVY1"),
        ("move HVY1 O101", "unreadable", "Did you mean: move HVY1 0101"),
        ("4. mvoe HVY1 0101", "unreadable", "Did you mean: move HVY1 0101"),
        ("#1 move HVY1 0101", "unreadable", 'begins "#1"'),
        ("fire HVY1 at O1 main move HVY2 0101", "unreadable", "one order on each line"),
        ("plcae mine at 0909", "unreadable", "Did you mean: place MINE at 0909"),
        ("attack O1 main", "unreadable", "Name the units"),
        ("move HVY1 0101 of", "unreadable", 'found "of"'),
        ("move GEV4-1 to 0101", "unreadable", "goes upwards"),
        ("move O1 main to 0101", "unreadable", "Only a fire order"),
        ("both heavies to 0507 and 0607", "ambiguous", "to 0507 or to 0607"),
        ("HVY1 -> O1", "ambiguous", "`toward O1` or `fire at O1`"),
        ("fire HVY1 at 0611, 0612", "ambiguous", "a choice of targets, or an attack on each"),
        (
            "fire HVY1, HVY2 together at GEV1 until disabled",
            "ambiguous",
            "one combined attack, or an attack each",
        ),
        ("fire one main at HVY1 and the other at HVY2", "ambiguous", "the same weapon, or every other gun"),
        (
            "GEV1-3 to 0506, then all fire at treads",
            "ambiguous",
            "all of your units, or all those just named",
        ),
        ("HVY1 at main and HVY2 at main together", "ambiguous", "an attack of its own, or part of another"),
        ("HVY1 to 0507 and HVY2 to 0607 and fire at treads", "ambiguous", "the last unit named, or"),
        ("puase", "unreadable", "Did you mean: pause"),
        ("pause here", "unreadable", "Example: pause"),
        ("mo\ufffde HVY1 0101", "unreadable", "damaged"),
        ("say caf\ufffd", "unreadable", "damaged"),
        ("move HVY1", "unreadable", "a hex such as 0612"),
        ("move HVY1 0101 ->", "unreadable", "the line ends there"),
        ("move HVY1 01010102", "unreadable", "four digits"),
        ("~~move HVY1 0101~~", "ambiguous", "struck out"),
        ("fire all at will at the Ogre", "unreadable", "Example: fire"),
        ("fire HVY1 at O1 main if GEV1 destroyed", "unreadable", "A condition goes first"),
        ("if GEV1 destroyed fire HVY1 at O1 main", "unreadable", '"then"'),
        ("if GEV1 destroyed then pause", "unreadable", "cannot have a condition"),
        ("if O1 treads != 3 then move O1 0101", "unreadable", "a comparison"),
        ("fire O1 0 ap at INF1", "unreadable", "1 or more"),
        ("fire O1 secondaries at HVY1", "ambiguous", '"all secondary"'),
        ("fire O1 missiles at HVY1", "ambiguous", "How many missiles?"),
        ("fire INF1 squads at O1 ap", "ambiguous", "How many squads?"),
        ("orders ridge-run turn three", "unreadable", "Example: orders"),
    ],
)
@pytest.mark.parametrize("layout", ["{}", "{}\nmove O9 0909", "dismount INF9\n\n{}\n\nThanks"])
def test_a_slip_refuses_the_sheet_wherever_it_stands(layout, typed, kind, advice):
    (problem,) = read_sheet(layout.format(typed)).problems
    assert (problem.line, problem.kind, problem.text) == (layout.split("\n").index("{}") + 1, kind, typed)
    assert advice in problem.message
