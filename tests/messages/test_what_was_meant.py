"""Talk around the orders, in a real game: never played, and never an order that is dropped."""

import pytest
from support.paths import ROOT

import pbem
from pbem.mail.reading.files import sheet_from_file

POSITION = ROOT / "docs" / "example" / "ridge-run.toml"
ORDERS = "move O1 1013 1012\nfire O1 main at HVY2"
LONG = "say I have been thinking about your last few moves for the whole of this week"

PLAIN_TALK = [
    *("Hi Bo, sorry for the wait. Turn 1 is below.", "Good luck, Ogre!", "Thanks for the game of Ogre."),
    *(
        "Sent from my Galaxy S23",
        "Tel: +1 555 0102",
        "Ann\n(555) 555-0102",
        "Ann\n1210 Oak Street",
        "Happy 1210!",
    ),
    *("My main worry is the weather", "It was a heavy week at work", "Sent from the train", "Chuck", "Ann"),
    *("The pleasure is mine", "Everything is fine here", "I checked these twice.", "Salt Lake City"),
    *("https://example.org/ogre/1012", "Check out my blog", "See you at 10:12 on 12/10/2027", "Your move."),
]
LIKE_ORDERS = [
    *("Both howitzers on the main gun", "Secondaries on anything in range.", "Heavies on the main battery"),
    *(
        "and the rest at the treads",
        "Everyone else holds the line",
        "Everyone else too.",
        "Same for the others.",
        "GEVs fall back",
        "Infantry stay put",
        "Poor O1",
    ),
    *("Missiles at the CP!", "Then on to 1011", "Ram it if you can", "hvy 2 next", "All on the main"),
    *("Everything at the Ogre", "Take out the command post", "I resign", "I'll pass this turn"),
]
CHECKS = [
    *("Please check this", "chek", "Can you check these for me?", "Hi! Just checking.", "Is this legal?"),
    *("Don't play this yet", "DRAFT", "check please", "Could you double check my orders", "Chekc:"),
    *("Please check for errors", "Can someone check this?", "Does this look right?", "What are the odds?"),
    *("Not my final orders, just want the odds", "Bitte nur prüfen", "Merci de vérifier ces ordres"),
]
SIGNATURES = [
    *("Ann Lee\nIntensive Care Unit", "Ann\nTarget Corporation\n1010 Wien", "Hans\n60311 Frankfurt am Main"),
    *("Hope everyone stays safe", "Back in a sec", "I am away next week, is that ok with you?"),
    "The recipient should\ncheck this email and any attachments for the presence of viruses.",
    "Bitte prüfen Sie, ob diese Mail ausgedruckt werden muss.",
]
OPENINGS = [
    *("Resending turn 1", "Okay turn 1", "Ann turn 1", "Three ones in a row. What are the odds?"),
    *("As I wrote yesterday, here are my orders:", "My orders as of 29 Dec 2026 14:00:", "As you said:"),
]
PLAYED = [
    *(f"{ORDERS}\n\n{signature}" for signature in SIGNATURES),
    *(f"{opening}\n{ORDERS}" for opening in OPENINGS),
    *(f"{talk}\n\n{ORDERS}\n\n{talk}" for talk in PLAIN_TALK),
    *(
        f"{heading}\n{ORDERS}"
        for heading in ("**Turn 1 orders**", "Turn 1:", "## Ogre turn 1", "Moves for turn 1:")
    ),
    f"Turn 7 was the best of our last game\n{ORDERS}\nSee you on turn 2",
    f"Your howitzers worry me, and HVY2 too.\n```\n{ORDERS}\n```\nFire at will, I say. Mind the treads!",
    "[code]\nmove O1 1013 1012\n[/code]\nAnd now the guns:\n[code]fire O1 main at HVY2[/code]",
    f"{ORDERS}\nend\nYour howitzers worry me. Move HVY2 if you dare.",
    f"{ORDERS}\n-- \nAnn, who loves howitzers\nSay no to drugs\nJoin us, today",
    f"{ORDERS}\n_________________\nMy other car is a Mark III",
    "move O1 1013 1012\n>!fire O1 main at HVY2!<",
    ">!move O1 1013 1012\nfire O1 main at HVY2!<",
    f"~~I was going to wait for the howitzers~~\n{ORDERS}",
    f"{ORDERS}\n~~ Ann",
]
REFUSED = [
    *((f"{ORDERS}\n{line}", "") for line in LIKE_ORDERS),
    *((f"{line}\n\n{ORDERS}", "") for line in LIKE_ORDERS),
    *((f"{line}\n{ORDERS}", "asks for a check") for line in CHECKS),
    (f"{ORDERS}\nend\nPlease check this", "asks for a check"),
    (f"Is this legal?\n```\n{ORDERS}\n```", "asks for a check"),
    (f"orders ridge-run\n# {'x' * 62}\nBoth secondaries on the nearest tank\n{ORDERS}", '"say"'),
    (f"orders ridge-run\n# {'x' * 68}\nsecondaries shoot whatever is left\n{ORDERS}", '"say"'),
    (f"orders ridge-run\n# O1 at 1014: {'1 main, ' * 6}D3 M3\nO1 south\n{ORDERS}", '"say"'),
    (f"{ORDERS}\n--\nBoth secondaries on the nearest tank", '"say"'),
    (f"{ORDERS}\nend\nBoth secondaries on the heavy tank", 'below "end"'),
    (f"{ORDERS}\nsay {'Watch out. ' * 3}By next turn I mean to have a place for\nO1 at 1010", "wrapped end"),
    (f"{ORDERS}\nend\nfire O1 missile at MSL1", 'below "end"'),
    (f"{ORDERS}\nend\nfier O1 missile at MSL1", 'below "end"'),
    (f"{ORDERS}\n-- \nAnn\nfire O1 missile at MSL1", "signature"),
    *(
        (f"{open}\n{ORDERS}\n{close}", "struck out")
        for open, close in (("[s]", "[/s]"), ("[-]", "[/-]"), ("~~", "~~"))
    ),
    (f"~~move O1 1013\npass~~\n{ORDERS}", "struck out"),
    (">>> Bo wrote this.\nmove O1 1013", ">>>"),
    ("Orders tomorrow. I am still not sure how to get over that mountain\npass.", "wrapped end"),
    (
        "If the dice go on as they have, there will be nothing left but a quick\nresign ridge-run",
        "wrapped end",
    ),
    (f"{LONG}\npass", "wrapped end"),
    (f"{ORDERS}\n{LONG}\nplcae mine at 0909", "plcae"),
    (f"{ORDERS}\n{LONG}\nheavies go in the north woods", "rest of the message"),
    *((f"{heading}\n{ORDERS}", "for turn 2") for heading in ("**Turn 2 orders**", "Turn 2:", "## Turn 2")),
    *((f"{heading}\n{ORDERS}", "for turn 2") for heading in ("[b]Turn two[/b]", "Hi Bo. Here is turn 2.")),
    *((f"{heading}\n{ORDERS}", "for turn 2") for heading in ("Orders for turn 2", "Turn #2", "T2 orders")),
    *(
        (f"{heading}\n{ORDERS}", "for turn 2")
        for heading in ("Zug 2", "Second turn orders", "<h2>Turn 2</h2>")
    ),
    (f"Here are my orders for turn 2, sorry they are late\n{ORDERS}", "for turn 2"),
    (f"{ORDERS}\nAnn\nHeavies On The Main Gun", '"say"'),
    (f"{ORDERS}\nend\nPS: also fire O1 missile at MSL1", 'below "end"'),
    (f"{ORDERS}\nend\nvacation 5", 'below "end"'),
    (f"{ORDERS}\nvaction 5", "vacation 5"),
    (f"{ORDERS}\n-- \nAnn\nP.S. fire O1 missile at MSL1, thanks", "signature"),
    (f"```\n{ORDERS}\n```\nEdit: fire O1 missile at MSL1", "Edit"),
    (f"Ignore these orders, I'll resend tonight\n{ORDERS}", "not to be played"),
    (f"Here's what I sent last time:\n{ORDERS}", "not to be played"),
    ("What happens if I send this?\nresign ridge-run", "only to ask"),
    ("I need to get over that mountain\npass\nsomehow, wish me luck.", "wrapped end"),
    (f'<blockquote class="x">\n{ORDERS}\n</blockquote>', "quoted"),
    (f"Originally Posted by Ann\n{ORDERS}", "earlier mail"),
]


def attempt(text):
    table = pbem.Table(pbem.load_scenario(POSITION), pbem.GivenDice([1] * 9))
    return table.play(sheet_from_file(text.encode()))


@pytest.mark.parametrize("text", PLAYED)
def test_the_orders_are_played_and_nothing_else(text):
    played = attempt(text)
    assert (played.check.problems, played.sheet.text) == ((), ORDERS)


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_a_doubt_refuses_the_sheet(text, cause):
    problems = attempt(text).check.problems
    assert any(cause in f"{problem.message} {problem.text}" for problem in problems)


@pytest.mark.parametrize(
    "below",
    [
        "Ann Smith\n12 Oak Street, Leeds",
        "Ann Smith, Oak Street",
        "ann lee, mill lane, ambridge",
        "ann@example.org",
    ],
)
def test_a_long_message_does_not_publish_the_signature_below_it(below):
    played = attempt(f"{ORDERS}\n{LONG}\n{below}")
    assert not played.check.accepted or played.sheet.text == f"{ORDERS}\n{LONG}"


def test_the_replys_first_lines_own_up_to_talk():
    table = pbem.Table(pbem.load_scenario(POSITION), pbem.GivenDice([1] * 9))
    table.play(pbem.read_sheet(f"Hello\n{ORDERS}"))
    first = " ".join(pbem.render_report(table.briefing("ogre")).splitlines()[:8])
    assert "1 line of yours was ignored" in first and "given, not rolled" in first
