import pytest
from support.hosting import VOLLEY
from support.mail.post_office import BLUE, RED, Office, code, reply, text, write

from pbem.judge.verify.transcript import verify

WATCHER = "watcher@example.org"


@pytest.mark.parametrize(
    ("body", "subject", "said"),
    [
        ("HELP!", "Hello", '"offer draw"'),
        ("", "Re: help", '"offer draw"'),
        ("Hi,\n\nStatus, please.\n\nRed", "Hello", "duel (red): turn 1, your move"),
        ("resend duel", "Hello", "Your blank sheet"),
    ],
)
def test_questions_need_no_code(office, body, subject, said):
    (answer,) = office.take(write(RED, body, subject))
    assert said in text(answer)
    office.reply(RED, VOLLEY)
    assert len(office.sheets()) == 1


def test_the_transcript_is_attached(office):
    office.reply(RED, VOLLEY)
    (answer,) = office.reply(BLUE, "transcript")
    (file,) = answer.iter_attachments()
    assert file.get_filename() == "duel.jsonl" and verify(file.get_content()).dice == 2


@pytest.mark.parametrize(
    "body",
    [
        f"check\n{VOLLEY}",
        f"Check: {VOLLEY}",
        f"# {'a long comment, ' * 4}\ncheck\n{VOLLEY}",
        f"{VOLLEY}\nend\ncheck",
        f"Hi\n*Check*\n\n{VOLLEY}\nOffer draw",
    ],
)
def test_check_gives_the_odds_and_plays_nothing(office, body):
    report = office.newest[RED]
    (answer,) = office.reply(RED, body)
    assert "to hit" in text(answer) and "Nothing was played" in text(answer)
    assert len(office.game.entries) == 1
    office.take(reply(report, VOLLEY))
    assert len(office.sheets()) == 1


def test_check_may_stand_in_the_subject(office):
    office.reply(RED, VOLLEY, Subject=f"check Re: {office.newest[RED]['Subject']}")
    assert office.sheets() == []


@pytest.mark.parametrize("word", ["help", "status", "transcript", "vacation 2", "decline draw"])
def test_a_command_does_not_swallow_the_turn(office, word):
    office.reply(RED, f"{word}\n{VOLLEY}")
    assert office.sheets() == [("red", VOLLEY)]


def test_a_command_does_not_hide_a_refusal_and_waits_for_legal_orders(office):
    (answer,) = office.reply(RED, "status\nmvoe HVY1 0504\noffer draw")
    assert "Refused" in text(answer) and "your move" in text(answer)
    assert 'Nothing was done about "offer draw"' in text(answer) and office.acts() == []


@pytest.mark.parametrize(
    "talk",
    [
        "Help me, this is hard.",
        "Status quo",
        "Check this out!",
        "Check if you got my last mail, will you?",
        "I would never offer a draw.",
        "> offer draw",
        "Hello there, I hope that you are well. Next week I am going on\nvacation",
        "say When you have a moment, there is one thing that I need: your\nhelp",
    ],
)
def test_talk_is_no_command(office, talk):
    assert len(office.reply(RED, f"{talk}\n\n{VOLLEY}\n-- \nstatus")) == 2
    assert len(office.sheets()) == 1 and office.acts() == []


def test_the_help_text_sent_back_unmarked_does_nothing(office):
    (answer,) = office.reply(RED, "help")
    office.reply(RED, answer.get_content(), quote=False)
    assert len(office.game.entries) == 1


def test_say_reaches_the_other_side_and_keeps_the_code(office):
    before = code(office.newest[BLUE])
    office.reply(BLUE, f"say Hurry up, {before}")
    assert "Hurry up" in text(office.newest[RED]) and before not in office.newest[RED].as_string()
    assert code(office.newest[BLUE]) == before


def test_the_last_report_has_the_transcript_and_no_code(office):
    for mail in office.reply(BLUE, "resign duel"):
        assert code(mail) is None and "game over" in mail["Subject"]
        assert verify(next(mail.iter_attachments()).get_content()).result.winner == "red"
    (answer,) = office.reply(RED, VOLLEY)
    assert "is over" in text(answer)


def test_a_draw_needs_both_sides(office):
    assert "No draw is on offer" in text(office.reply(BLUE, "accept draw")[0])
    office.reply(RED, f"{VOLLEY}\nI offer a draw.")
    assert "red offers a draw" in text(office.newest[BLUE])
    assert "already agreed" in text(office.reply(RED, "accept draw")[0])
    assert "one or the other" in text(office.reply(BLUE, "pass\naccept draw")[0])
    office.take(write(BLUE, "accept draw"))
    assert not office.game.state.result
    office.reply(BLUE, "accept draw")
    assert office.verified().result.level == "draw by agreement"


@pytest.mark.parametrize("answer", ["pass", "decline draw"])
def test_an_offer_lapses(office, answer):
    office.reply(RED, f"offer draw\n{VOLLEY}")
    office.reply(BLUE, answer)
    office.reply(BLUE, "accept draw")
    assert office.verified().result is None


def test_the_computer_answers_in_the_same_report_and_takes_no_draw(judge):
    office = Office(judge)
    office.start(blue="bot")
    assert "the computer" in text(office.reply(RED, "offer draw")[0])
    (report,) = office.reply(RED, "pass")
    assert "Turn 1: red" in text(report) and "Turn 1: blue" in text(report)


def test_an_observer_gets_reports_and_no_code(judge):
    office = Office(judge)
    mails = office.start(observers=[WATCHER]) + office.reply(RED, VOLLEY)
    mails += office.reply(WATCHER, "pass") + office.reply(WATCHER, "resend")
    theirs = [mail.as_string() for mail in mails if mail["To"] == WATCHER]
    assert len(theirs) == 4 and "(#1=" in theirs[-1] and len(office.sheets()) == 1
    assert not any(secret in mail for secret in filter(None, map(code, mails)) for mail in theirs)


def test_rules_and_examples_come_once_and_again_on_help(judge):
    office = Office(judge)
    first = next(mail for mail in office.start() if mail["To"] == RED)
    office.reply(RED, "pass")
    second = next(mail for mail in office.reply(BLUE, "pass") if mail["To"] == RED)
    (answer,) = office.reply(RED, "help")
    for lesson in ("== Victory ==", "== Writing orders ==", "- move HVY1 to "):
        assert [lesson in text(mail) for mail in (first, second, answer)] == [True, False, True]
    assert '"status" lists your games' in text(answer)
