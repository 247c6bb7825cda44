"""Drafts by mail: what `go` plays, what an edit changes, and when neither does anything."""

import re
import textwrap
from email.message import EmailMessage

import pytest
from support.hosting import VOLLEY, dump
from support.mail.post_office import BLUE, HOUR, JUDGE, RED, Office, code, reply, text, write

from pbem.game.loading.load import load_scenario
from pbem.judge.play.moderator import Moderator
from pbem.rules.setup.sample_setup import draft_setup

MOVE, FIRE, SHELL = "move INF1 0303", "fire HVY1 at O1 main", "fire HWZ1 at O1 treads"
TURN = f"{MOVE}\n{FIRE}\n{SHELL}"
SLIP = f"{MOVE}\nfire HVY1 at O1 mian\n{SHELL}"


def plain(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def draft(mail):
    return re.findall(r"^\d+\. (.*)", plain(mail), re.M)


def played(office):
    return [orders for _, orders in office.sheets()]


@pytest.fixture
def checked(office):
    """The office, after red has had `TURN` checked."""
    office.reply(RED, f"check\n{TURN}")
    return office


def test_a_checked_sheet_comes_back_numbered_and_go_plays_it(office):
    (answer,) = office.reply(RED, f"Hi,\n\ncheck\n# first\n- {MOVE.upper()}\n\n{FIRE}\n{SHELL}\nend")
    assert draft(answer) == TURN.splitlines() and " - draft 1, checked" in answer["Subject"]
    assert f"2. {FIRE} # Strength 4 against 4" in text(answer) and len(office.game.entries) == 1
    (picture,) = (part for part in answer.walk() if part.get_content_type() == "image/png")
    assert f"cid:{picture['Content-ID'].strip('<>')}" in answer.get_body(("html",)).get_content()
    assert len(office.reply(RED, "go")) == 2
    assert played(office) == [TURN] and office.verified().dice == 2


def test_a_refusal_uses_the_drafts_numbers_and_one_line_mends_it(office):
    (answer,) = office.reply(RED, f"Hello\n\n\n{SLIP}")
    assert "Line 2 is unreadable" in text(answer) and '"change 2 to"' in text(answer)
    assert "sheet again" not in text(answer) and draft(answer) == SLIP.splitlines()
    assert "Line 2 is unreadable" in text(office.reply(RED, "go")[0])
    (answer,) = office.reply(RED, f"change 2 to {FIRE}")
    assert draft(answer) == TURN.splitlines() and played(office) == []
    office.reply(RED, "go")
    assert played(office) == [TURN]


@pytest.mark.parametrize(
    "body",
    [
        "Go.",
        "go please",
        "OK, go!",
        "*GO*",
        "Go 👍\n\nSent from my iPhone",
        "Hi,\n\nThat looks right.\ngo\n\nCheers,\nRed",
        "go\n-- \nDon't panic",
        "go\nend\nBut I do not like it.",
        "go\n\nIf you are not the intended recipient,\nplease delete this mail.",
        f"1. {MOVE}\n2. {FIRE}\n3. {SHELL}\ngo",
    ],
)
def test_go_as_people_write_it(checked, body):
    checked.reply(RED, body)
    assert played(checked) == [TURN]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Thanks!",
        "> go",
        "[quote]\ngo\n[/quote]",
        "[s]go[/s]",
        "go?",
        "Here we go",
        "Go Bears",
        "Nice.\n-- \ngo",
        "Cheers,\nRed\nGo!",
        "I am still thinking about it all, and it may be a while before I\ngo",
        "Do not\ngo",
        "check\ngo",
        "check",
        "go\nbut without the howitzer",
        "go\nleave out the last one",
        "dorp 3\ngo",
        "drop line three\ngo",
        "chnage 2 to fire HVY1 at O1 treads\ngo",
        "chnage 2 to fire HVY1 at O1 treads",
        "go\nend\ndrop 3",
        "drop 3 and so on",
        "My tanks are doomed",
        "drop 9\ngo",
        "drop 1\ndrop 0\ngo",
        "drop 1\nchange 1 to pass\ngo",
        "drop 1\nchange 2 to whatever you think\ngo",
        "drop 1-3\ngo",
        "orders duel turn 2\ngo",
        "Instead of line 1:\nmove INF1 0301",
        "go\naccept draw",
    ],
)
def test_what_neither_plays_nor_changes_the_draft(checked, body):
    (answer,) = checked.reply(RED, body)
    assert played(checked) == [] and draft(answer) == TURN.splitlines()
    checked.reply(RED, "go")
    assert played(checked) == [TURN]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("drop 1\nchange 3 to fire HWZ1 at O1 main\nadd say Hi", [FIRE, "fire HWZ1 at O1 main", "say Hi"]),
        ("Drop 1, 2.", [SHELL]),
        ("remove lines 2-3", [MOVE]),
        ("Change line 1 to: move INF1 0301", ["move INF1 0301", FIRE, SHELL]),
        ("change 1 to\nmove INF1 0301", ["move INF1 0301", FIRE, SHELL]),
        ("change 1 to move INF1 0301\n0201", ["move INF1 0301 0201", FIRE, SHELL]),
        ("change 2 to fire HVY1 at O1 main\n\nelse O1 treads", [MOVE, f"{FIRE} else O1 treads", SHELL]),
        ("say Good luck.", [MOVE, FIRE, SHELL, "say Good luck."]),
    ],
)
def test_edits_use_the_numbers_as_sent_and_go_plays_the_result(checked, body, lines):
    checked.reply(RED, f"{body}\ngo")
    assert played(checked) == ["\n".join(lines)] and checked.verified()


def test_go_at_the_wrapped_end_of_a_message_plays_nothing(checked):
    (answer,) = checked.reply(RED, "add say It has been a long wait, and I am sorry for it, but here we\ngo")
    assert played(checked) == [] and "part of a sentence" in text(answer)


def test_an_edit_that_makes_a_problem_is_kept_and_not_played(checked):
    (answer,) = checked.reply(RED, "change 1 to move INF1 0909\ngo")
    assert "Line 1 is illegal" in text(answer) and played(checked) == []


def test_a_line_of_several_orders_has_one_number(office):
    (answer,) = office.reply(RED, "check\nHVY1 moves to 0504, fires at treads\nmove INF1 0303")
    assert draft(answer) == ["move HVY1 to 0504; fire HVY1 at OGRE treads", MOVE]
    assert "HVY1 goes by 0504" in text(answer) and "HWZ1 at O1." in text(answer)
    (answer,) = office.reply(RED, "change 2 to INF1 moves to 0301, then fire rest at treads")
    assert len(draft(answer)) == 2 and "Could fire" not in text(answer)
    office.reply(RED, "go")
    assert len(played(office)[0].splitlines()) == 4 and office.verified().dice == 2


def test_an_edit_that_changes_who_they_are_is_shown_first(office):
    office.reply(RED, "check\nmove INF1 0303\nmove HVY1 0504\nthey fire at treads")
    (answer,) = office.reply(RED, "change 2 to hold HWZ1\ngo")
    assert '"they"' in text(answer) and played(office) == []


def test_the_sample_set_up_comes_back_line_by_line(judge):
    office = Office(judge)
    game = judge.new_game("duel", load_scenario("basic"), {"ogre": RED, "defense": BLUE})
    office.post()
    (answer,) = office.reply(BLUE, "check\nUse the sample setup")
    assert len(draft(answer)) == len(draft_setup(game.view("defense"), "defense"))
    office.reply(BLUE, "go")
    assert office.game.state.turn == 1 and office.verified()


def test_add_goes_above_pause_and_the_lines_below_it_wait(office):
    (answer,) = office.reply(RED, f"check\n{MOVE}\npause\n{SHELL}\nend")
    assert draft(answer) == [MOVE, "pause", SHELL]
    office.reply(RED, f"add {FIRE}\ngo")
    assert played(office) == [f"{MOVE}\n{FIRE}\npause"] and SHELL in text(office.newest[RED])


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (f"My tanks are doomed\n{TURN}", 1),
        (f"Turn 2:\n{TURN}", 1),
        (f"{TURN}\nend\nmove HVY1 0504", 4),
        (f"[s]\nmove HVY1 0504\n[/s]\n{TURN}", 1),
        (f"{MOVE}\nand now for the fun\n{FIRE}\n{SHELL}", 2),
    ],
)
def test_a_doubtful_line_stops_go_until_it_is_dropped(office, body, line):
    (answer,) = office.reply(RED, body)
    assert f"Line {line} is" in text(answer) and len(draft(answer)) == 4
    office.reply(RED, "go")
    assert played(office) == []
    office.reply(RED, f"drop {line}\ngo")
    assert played(office) == [TURN]


@pytest.mark.parametrize("body", ["go", "drop 1", "drop 1\ngo"])
@pytest.mark.parametrize("subject", [True, False])
def test_an_answer_to_an_older_draft_does_nothing(checked, body, subject):
    older = checked.newest[RED]
    checked.reply(RED, "drop 1")
    (answer,) = checked.take(reply(older, body, **({} if subject else {"Subject": "Hello"})))
    assert "older draft" in text(answer) and draft(answer) == [FIRE, SHELL] and played(checked) == []


def test_a_mail_that_comes_twice_edits_once(checked):
    mail = write(RED, f"orders duel turn 1 code {code(checked.newest[RED])}\ndrop 1")
    assert draft(checked.take(mail)[0]) == [FIRE, SHELL] and checked.take(mail) == []


def test_go_needs_the_code_and_plays_once(checked):
    answer = checked.newest[RED]
    assert "no reply code" in text(checked.take(write(RED, "go"))[0]) and played(checked) == []
    checked.take(reply(answer, "go"))
    checked.reply(BLUE, "pass")
    assert "used already" in text(checked.take(reply(answer, "go"))[0])
    assert "no draft" in text(checked.reply(RED, "go")[0]) and played(checked) == [TURN, "pass"]


def test_a_draft_of_a_message_is_sent_once(office):
    (answer,) = office.reply(RED, "check\nsay Hello.")
    office.take(reply(answer, "go"))
    assert "no draft" in text(office.take(reply(answer, "go"))[0]) and len(office.game.entries) == 2


@pytest.mark.parametrize("part", ["plain", "html"])
@pytest.mark.parametrize("sheet", [TURN, SLIP])
def test_the_answer_sent_back_unquoted_does_nothing(office, part, sheet):
    (answer,) = office.reply(RED, f"check\n{sheet}")
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = RED, JUDGE, f"Re: {answer['Subject']}"
    mail.set_content(page := answer.get_body((part,)).get_content(), subtype=part)
    assert draft(office.take(bytes(mail))[0]) == sheet.splitlines() and played(office) == []
    words = f"change 2 to {FIRE}\ngo\n\n"
    above = words if part == "plain" else "".join(f"<div>{line}</div>" for line in words.splitlines())
    mail.set_content(above + page, subtype=part)
    office.take(bytes(mail))
    assert played(office) == [TURN]


@pytest.mark.parametrize("width", [30, 50, 64])
def test_go_above_a_quote_that_was_wrapped_again(checked, width):
    answer = checked.newest[RED]
    quote = (part for line in plain(answer).splitlines() for part in textwrap.wrap(line, width) or [""])
    checked.take(reply(answer, "\n> ".join(["go\n", *quote]), quote=False))
    assert played(checked) == [TURN]


@pytest.mark.parametrize(("own", "result"), [("Go", [TURN]), ("<s>drop 1</s><br>", []), ("", [])])
def test_a_reply_in_html_alone(checked, own, result):
    answer, mail = checked.newest[RED], EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = RED, JUDGE, f"Re: {answer['Subject']}"
    page = answer.get_body(("html",)).get_content().split("<body")[1].partition(">")[2]
    mail.set_content(f"<div>{own}</div><blockquote><div>go</div>{page}</blockquote>", subtype="html")
    (*_, last) = checked.take(bytes(mail))
    assert played(checked) == result and (result or draft(last) == TURN.splitlines())


def test_the_draft_pasted_back_edited_is_a_whole_sheet(checked):
    listing = plain(checked.newest[RED]).split("Your draft 1:\n\n")[1].split("\n\n")[0]
    checked.reply(RED, listing.replace("0303", "0301"))
    assert played(checked) == [TURN.replace("0303", "0301")]


@pytest.mark.parametrize(("old", "new"), [("1. move INF1 0303", "1. move INF1 0301"), (f"2. {FIRE}", "")])
def test_go_above_a_quote_that_was_edited_plays_nothing(checked, old, new):
    answer = checked.newest[RED]
    quote = "\n".join(f"> {line}" for line in plain(answer).replace(old, new).splitlines())
    (again,) = checked.take(reply(answer, f"go\n\n{quote}", quote=False))
    assert "inside a quote" in text(again) and played(checked) == []


def test_a_whole_new_sheet_replaces_the_draft(checked):
    assert draft(checked.reply(RED, "check\nmove HVY1 0504")[0]) == ["move HVY1 0504"]
    assert draft(checked.reply(RED, "mvoe INF1 0301")[0]) == ["mvoe INF1 0301"]
    checked.reply(RED, VOLLEY)
    assert played(checked) == [VOLLEY]


def test_go_beside_new_orders_waits_only_if_there_is_a_draft(checked):
    (answer,) = checked.reply(RED, "move HVY1 0504\ngo")
    assert draft(answer) == ["move HVY1 0504"] and played(checked) == []
    checked.reply(RED, "go")
    checked.reply(BLUE, "pass\nGo!")
    assert played(checked) == ["move HVY1 0504", "pass"]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (SLIP, FIRE),
        (f"check\n{MOVE}\nfire HVY1 at O1 treads\n{SHELL}", f"2. {FIRE}"),
        (f"check\nmove INF1 0301\n{FIRE}\n{SHELL}", f"1 {MOVE}\n\nRed\n12 Oak Street"),
        (f"check\n{MOVE}\n{FIRE}", SHELL),
        (f"check\n{MOVE}\n{FIRE}\nmove INF1 0304", f"drop 3\n\n{SHELL}\ngo"),
    ],
)
def test_a_line_without_change_or_add_is_not_played_as_the_whole_turn(office, first, then):
    office.reply(RED, first)
    (answer,) = office.reply(RED, then)
    assert played(office) == [] and draft(answer) == TURN.splitlines()


@pytest.mark.parametrize("words", ["Also {}", "+ {}", "4. {}", "Looks good. One more:\n{}"])
def test_a_move_that_says_it_is_one_more_joins_the_draft(checked, words):
    (answer,) = checked.reply(RED, words.format("move HVY1 0504"))
    assert played(checked) == [] and draft(answer) == [MOVE, FIRE, SHELL, "move HVY1 0504"]


def test_a_slip_in_one_more_line_does_not_wipe_the_draft_out(checked):
    (answer,) = checked.reply(RED, "move HVY1 0909")
    assert draft(answer) == [MOVE, FIRE, SHELL, "move HVY1 0909"] and "Line 4 is illegal" in text(answer)


def test_drop_and_go_may_share_a_line(checked):
    checked.reply(RED, "Drop 3 and go.")
    assert played(checked) == [f"{MOVE}\n{FIRE}"]


def test_an_attack_alone_does_not_throw_the_drafts_moves_away(checked):
    (answer,) = checked.reply(RED, "fire HVY1 at O1 treads")
    assert played(checked) == [] and "Line 4 is illegal" in text(answer)
    assert draft(checked.reply(RED, "check\nfire HVY1 at O1 ap")[0]) == ["fire HVY1 at O1 ap"]


def test_such_a_line_is_the_whole_turn_if_it_is_sent_again(office):
    (refusal,) = office.reply(RED, SLIP)
    office.reply(RED, FIRE)
    office.take(reply(refusal, FIRE))
    assert played(office) == []
    office.reply(RED, FIRE)
    assert played(office) == [FIRE]


def test_messages_and_questions_leave_the_draft(checked):
    checked.reply(BLUE, "say Hurry up.")
    checked.reply(RED, "say Soon.")
    checked.reply(RED, "status")
    checked.reply(RED, "go\noffer draw")
    assert played(checked) == [TURN] and checked.acts() == ["offer draw"]


def test_a_draft_lapses_with_an_undo(office):
    office.reply(RED, "pass")
    office.reply(BLUE, "check\nmove O1 0506")
    office.reply(RED, "offer undo")
    office.reply(BLUE, "accept undo")
    office.reply(RED, "pass")
    assert "no draft" in text(office.reply(BLUE, "go")[0])


def moderate(office, act, *given):
    game = office.game
    with office.judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, "A slip.", office.now), act)(*given)
    office.post()


def test_a_draft_lapses_with_a_correction(checked):
    moderate(checked, "correct", "move HVY1 to 0504")
    assert "no draft" in text(checked.reply(RED, "go")[0])


def test_a_new_player_does_not_get_the_draft(checked):
    moderate(checked, "replace_player", "red", "new@example.org")
    assert "no draft" in text(checked.reply("new@example.org", "go")[0])


def test_a_sheet_for_a_paused_game_waits_as_a_draft(office):
    moderate(office, "pause")
    (answer,) = office.reply(RED, TURN)
    assert "has paused" in text(answer) and draft(answer) == TURN.splitlines()
    moderate(office, "resume")
    office.reply(RED, "go")
    assert played(office) == [TURN]


def test_a_set_up_behind_a_screen_outlasts_the_enemys(judge):
    office = Office(judge)
    game = judge.new_game("duel", load_scenario("ceasefire-collapse"), {"red": RED, "blue": BLUE})
    office.post()
    office.reply(RED, "\n".join(["check", *draft_setup(game.view("red"), "red")]))
    office.reply(BLUE, "\n".join(draft_setup(game.view("blue"), "blue")))
    office.reply(RED, "go")
    assert office.game.state.turn == 1


def test_a_draft_lapses_with_a_missed_deadline(judge):
    office = Office(judge)
    office.start("1h")
    office.reply(RED, f"check\n{TURN}")
    for _ in range(4):
        office.wait(25 * HOUR)
    assert "missed" in office.acts() and "no draft" in text(office.reply(RED, "go")[0])


def test_orders_out_of_turn_make_no_draft(office):
    (answer,) = office.reply(BLUE, "move O1 0506")
    assert "waiting for red" in text(answer) and draft(answer) == []


def test_a_draft_is_private_and_holds_no_code(office):
    secret, before = code(office.newest[RED]), office.judge.export(office.game)
    mails = office.reply(RED, f"orders duel turn 1 code {secret}\nsay It is {secret}\nmvoe {secret} 0303")
    mails += office.reply(RED, f"add say Or {secret.upper()}\nadd move HVY1 {secret}")
    assert [mail["To"] for mail in mails] == [RED, RED] and len(draft(mails[-1])) == 4
    (row,) = (line for line in dump(office.judge.home.folder) if line.startswith('INSERT INTO "drafts"'))
    assert secret.encode() not in bytes.fromhex(re.search("X'(.*)'", row)[1]).lower()
    assert office.judge.export(office.game) == before


def test_a_salt_in_a_draft_is_played_with_it(office):
    office.reply(RED, f"check\nsalt Purple Heron\n{VOLLEY}")
    office.reply(RED, "go")
    assert [record.salt for _, record in office.game.sheets()] == ["Purple Heron"] and office.verified()


def test_a_check_that_was_copied_to_others_keeps_its_draft_under_the_new_code(office):
    office.reply(RED, f"check\n{TURN}", Cc="friend@example.org")
    office.reply(RED, "go")
    assert played(office) == [TURN]


def test_a_draft_that_the_cap_kept_from_being_sent_is_not_played(checked):
    while checked.reply(RED, "drop 9"):
        pass
    older = checked.newest[RED]
    assert checked.reply(RED, "check\nmove HVY1 0504") == []
    checked.take(reply(older, "go"))
    checked.take(write(RED, "go", f"code {code(older)}"))
    assert played(checked) == []
    checked.wait(2 * HOUR)
    (answer,) = checked.take(write(RED, "go", f"code {code(older)}"))
    assert draft(answer) == ["move HVY1 0504"] and played(checked) == []
    checked.reply(RED, "go")
    assert played(checked) == ["move HVY1 0504"]


def test_a_draft_keeps_to_the_limits_of_a_sheet(checked):
    (answer,) = checked.reply(RED, f"add say {'word ' * 390}end.\n" * 60)
    assert "too long" in text(answer) and draft(answer) == TURN.splitlines()


def test_go_in_a_beacon_game_announces_the_draft(judge):
    office = Office(judge)
    office.start()
    judge.new_game("lit", office.game.scenario, {"red": RED, "blue": BLUE}, notice=300)
    office.post()
    office.reply(RED, f"check\n{TURN}")
    office.reply(RED, "go")
    assert judge.open("lit").notice.side == "red"


@pytest.fixture
def basic(judge):
    """A game of Basic in which red is the Ogre, and is to play turn 1."""
    office = Office(judge)
    game = judge.new_game("duel", load_scenario("basic"), {"ogre": RED, "defense": BLUE})
    office.post()
    (answer,) = office.reply(BLUE, "\n".join(["check", *draft_setup(game.view("defense"), "defense")]))
    assert "image/png" in answer.as_string()
    office.reply(BLUE, "go")
    return office


@pytest.mark.parametrize("first", ["", "move O1 9999"])
def test_a_sheet_that_gives_the_game_away_waits_for_go(basic, first):
    if first:
        basic.reply(RED, first)
    (answer,) = basic.reply(RED, f"{'change 1 to ' * bool(first)}move O1 1022 off south\ngo")
    assert text(answer).startswith("These orders lose the game") and "loses the game" in answer["Subject"]
    assert not basic.game.state.result
    basic.reply(RED, "go")
    assert basic.verified().result.winner == "defense"


def test_a_resignation_does_not_wait(basic):
    basic.reply(RED, "resign duel")
    assert basic.game.state.result
