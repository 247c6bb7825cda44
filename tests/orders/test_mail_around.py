"""Greetings, quotes, markers and wrapped lines around and among the orders."""

import pytest

from pbem.orders.model import Header
from pbem.orders.sheet import looks_like_orders, read_sheet

MOVE = "move HVY1 0612"
FIRE = "fire HVY1 at O1 main"
BOTH = f"{MOVE}\n{FIRE}"
CODE = "k7m2q9x4tb"
HEADER = f"orders ridge-run turn 3 code {CODE}"
LONG = "the howitzer is out of reach for now, and the long way round goes past"

TALK = [
    *("Hi,", "Hello again,", "Good luck!", "Sent from my Galaxy S23", "Paul", "Ray", "Walt", "Sam", "Dave"),
    *(
        "Love",
        "Mike",
        "Max",
        "José",
        "Jos\ufffd",
        "Привет!",
        "Orders attached.",
        "Orders below:",
        "Your move.",
    ),
    *("Pass my regards on", "Fire away!", "Standing by.", "Second thoughts are for cowards", "All the best"),
    *("If you received this in error, delete it.", "End of message", "Nice shot on my HVY1!", "Off to bed"),
    *("Tel: +1 555 867 5309", "ogre1@example.org", "https://example.org/games/1234", "Here is turn 3", ":-)"),
    *("Get Outlook for iOS", "More tomorrow", "Fine by me", "Over to you", "Sorry for the delay", "Turn 3"),
    *("Alert me when it is ready", "React to that", "Allies forever", "Poor O1", "RIP HVY1", "Go O1!"),
]
BARE_STANDING = [
    "react HVY1 hold",
    "shelter HVY1",
    "intercept early",
    "groups 2",
    "riders stay",
    "allies yes",
]
GUESSES = ["disembark INF1", "destroy O1", "hit O1 main", "O1 embarks", "INF1 unloads"]


@pytest.mark.parametrize("talk", TALK)
def test_talk_is_ignored_at_the_edges(talk):
    sheet = read_sheet(f"{talk}\n{FIRE}\n{MOVE}\n{talk}")
    assert (sheet.text, sheet.problems, sheet.ignored) == (f"{FIRE}\n{MOVE}", (), (talk, talk))
    assert not looks_like_orders(talk)


@pytest.mark.parametrize("line", BARE_STANDING + GUESSES)
def test_a_try_at_an_order_is_no_greeting(line):
    assert read_sheet(f"{line}\n{BOTH}").problems
    assert read_sheet(f"{BOTH}\n{line}").problems
    assert read_sheet(f"say Just you wait, I will\n{line}").problems


@pytest.mark.parametrize("line", BARE_STANDING)
def test_a_bare_standing_order_is_shown_in_full(line):
    (problem,) = read_sheet(f"{line}\n{BOTH}").problems
    assert problem.message.endswith(f"Did you mean: standing {line}")


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        (f"{BOTH}\nSay hi to the family", BOTH),
        (f"{BOTH}\nsay Good luck.\nCheers,\nBob", f"{BOTH}\nsay Good luck."),
        (f"{BOTH}\n-- \nBob\nmove MSL1 0101", None),
        (f"{BOTH}\n--\nBob\n1200 Main Street\n0123 4567", BOTH),
        (f"{MOVE}\n--\n{FIRE}", BOTH),
        (f"{MOVE}\n{'-' * 72}\n{FIRE}", BOTH),
        (f"Move fast, I say.\n{HEADER}\n{BOTH}\nend\nmvoe it", BOTH),
        (f"{BOTH}\nend\nmove MSL1 0101", None),
        (f"Orders for turn 3:\n{HEADER}\n{BOTH}", BOTH),
        (f"{HEADER}\n{BOTH}\nend\norders ridge-run turn 2\npass", BOTH),
        (f"> pass\n{MOVE}\n>> move MSL1 0101\n&gt; pass\n{FIRE}", BOTH),
        (f"{MOVE}\nOn 3 Mar 2026 at 10:02, Judge <\njudge@example.org> wrote:\n\n> pass\n{FIRE}", BOTH),
        (f'[quote="Bob"]\npass\n[quote]pause[/quote]\nmove MSL1 0101\n[/quote]\n{BOTH}', BOTH),
        ("[code]pass\nsay Hello[/code]", "pass\nsay Hello"),
        ("> It is your turn, and the deadline is on Friday at noon, as it always is\npass", "pass"),
        # Wrapped orders
        (f"{MOVE}\n\n0611\n0610 off\nsouth", f"{MOVE} 0611 0610 off south"),
        (f"{MOVE} -\n> 0611\n", None),
        (f"{MOVE} > 0611\n> 0610", None),
        (f"{MOVE}\n611. off", f"{MOVE} 0611 off"),
        ("fire O1\n2. secondary at HVY1", "fire O1 2 secondary at HVY1"),
        (f"{MOVE}\nram 0611", f"{MOVE} ram 0611"),
        (f"{FIRE}\nelse O1 treads", f"{FIRE} else O1 treads"),
        (f"{FIRE} else\nTHOR", f"{FIRE} else THOR"),
        ("overrun 0611 with GEV1,\nTHOR", "overrun 0611 with GEV1, THOR"),
        (f"if GEV1 destroyed then\n\n{FIRE}", f"if GEV1 destroyed then {FIRE}"),
        ("second\nmove GEV1 0611", "second move GEV1 0611"),
        ("orders ridge-run\nturn 3 code\nk7m2q9x4tb\npass", "pass"),
        *((f"{MOVE}\n{half}", None) for half in ("06l1", "O611", "0611 thanks", "of", "off sotuh", "611?")),
        *(
            (f"{FIRE}\n{half}", None)
            for half in ("esle O1 treads", "else its treads maybe", "if GEV1 destroyed")
        ),
        ("fire HVY1 at O1\nsecondery", None),
        (f"{MOVE}\nGood luck\n0611", None),
        ("secnod\nmove GEV1 0611", None),
        (f"iff GEV1 destroyed then\n{FIRE}", None),
        (f"if GEV1 destroyed\n{FIRE}", None),
        (f"if GEV1 destroyed then\n  {MOVE}\n  {FIRE}", None),
        ("attack O1 main with HVY1\nMSL1:\nmove MSL1 0101", None),
        # Wrapped comments, quotes and messages
        (f"{MOVE} # {LONG[:55]}\n0611\n{FIRE}", BOTH),
        (f"{MOVE} # towards\n0611", None),
        (f"{MOVE}\n# {LONG}\nthe crater\n{FIRE}", BOTH),
        (f"{MOVE}\n# {LONG[:55]} so next turn I will\nmove MSL1 0101", None),
        (f"{MOVE}\n# if GEV1 destroyed then\n{FIRE}", None),
        (f"{MOVE}\n> move GEV1 0101 0102\n0103 0104\n{FIRE}", BOTH),
        (f"{MOVE}\n> if GEV1 destroyed then\n{FIRE}", None),
        (f"{MOVE}\n> second\nmove GEV1 0101", None),
        (f"{MOVE}\n> {LONG}\nthe crater\n> and so on\n{FIRE}", BOTH),
        (f"{MOVE}\n> {LONG}\nGEV1 moves to 0101\n> and so on", None),
        (f"say {LONG}\nCrater Lake #2\n{MOVE}", None),
        (f"{MOVE}\nsay {LONG}\n0611", None),
        (f"{MOVE}\nsay I stop at\n0611", None),
        ("say Next turn I will\nfire everything", None),
        (f"say {LONG}\nthe lake, I fear.\n{MOVE}", f"say {LONG} the lake, I fear.\n{MOVE}"),
        (f"say {LONG[:55]} so I think I will\npass", None),
        (f"say {LONG[:55]} until the bitter\nend\n{MOVE}", None),
        (f"say {LONG}\nmvoe HVY1 0612", None),
        (f"Hello! I thought for a long time about whether I should\npass\n\n{MOVE}", None),
        # Layouts that could be two different turns
        (f"{MOVE}\nand now for the guns\n{FIRE}", None),
        (f"{MOVE}\n{HEADER}\n{FIRE}", None),
        (f"{HEADER}\n{MOVE}\n{HEADER}\n{FIRE}", None),
        (f"{HEADER}\n{MOVE}\nend\n{HEADER}\n{FIRE}\nend", None),
        (f"{MOVE}\n[quote]\n{FIRE}", None),
        ("salt one\nsalt two\npass", None),
    ],
)
def test_played_as_meant_or_refused(typed, played):
    sheet = read_sheet(typed)
    assert (None if sheet.problems else sheet.text) == played


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "No orders were found."),
        (f"{HEADER}\n# HVY1 at 0612\nend", "No orders were found."),
        (f"Here you are.\n> {MOVE}", "quoted"),
        (f"[quote]{MOVE}[/quote]", "quoted"),
    ],
)
def test_no_orders_is_never_a_pass(typed, cause):
    sheet = read_sheet(typed)
    (problem,) = sheet.problems
    assert (sheet.orders, problem.line) == ((), None)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("typed", "header"),
    [
        ("Orders Ridge-Run Turn 3 Code K7M2Q9X4TB.", ("ridge-run", 3, CODE)),
        ("**orders** ridge–run, turn 103", ("ridge-run", 103, None)),
        ("orders move turn 0 code 2345678923", ("move", 0, "2345678923")),
        ("orders 2026_cup.1", ("2026_cup.1", None, None)),
        ("orders turn turn 1", ("turn", 1, None)),
        (f"orders code {CODE}", (None, None, CODE)),
        ("Orders:", (None, None, None)),
    ],
)
def test_header(typed, header):
    sheet = read_sheet(f"Hi\n{typed}\npass")
    assert (sheet.header, sheet.text, sheet.problems) == (Header(2, *header), "pass", ())


@pytest.mark.parametrize("header", [HEADER, f"> {HEADER}", f"ordres ridge-run turn 3 code {CODE}"])
def test_the_code_is_kept_only_in_the_header(header):
    lines = [header, f"say It is {CODE.upper()}!", f"salt {CODE}", f"resign {CODE}", f"move {CODE}", "pause"]
    sheet = read_sheet("\n".join([*lines, f"say {CODE}.", "end", CODE]))
    assert sheet.orders[0].message == "It is [...]!"
    assert CODE not in repr((sheet.orders, sheet.problems, sheet.unplayed, sheet.ignored)).lower()


def test_a_code_known_to_the_caller_is_hidden():
    assert read_sheet(f"say Is {CODE} right?", codes=[CODE]).text == "say Is [...] right?"


def test_lines_below_pause_are_handed_back():
    sheet = read_sheet(f"{MOVE}\npause\n{FIRE}\nelse O1 treads\nmvoe GEV1 0101\nCheers")
    assert (sheet.text, sheet.problems, sheet.ignored) == (f"{MOVE}\npause", (), ("Cheers",))
    assert sheet.unplayed == (f"{FIRE} else O1 treads", "mvoe GEV1 0101")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_every_problem_has_its_typed_line_number(line_end):
    sheet = read_sheet(line_end.join(["Hi", "", "mvoe O1 0101", "> pass", MOVE, "0611", "fire O1", "pass"]))
    assert [problem.line for problem in sheet.problems] == [3, 7]
    assert [order.line for order in sheet.orders] == [5, 8]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MOVE, True),
        ("Hi\nmvoe HVY1 0101", True),
        ("pass", True),
        (f"> {MOVE}", False),
        (f"{HEADER}\nend", False),
    ],
)
def test_looks_like_orders(text, expected):
    assert looks_like_orders(text) is expected
