"""One turn, one mail: however many sheets a turn takes at the table, and however it ends."""

import pytest
from support import ambush
from support.hosting import PLAYERS
from support.mail.post_office import BLUE, DAY, HOUR, RED, WEB, Office, at_table, code, text

from pbem.game.loading.load import read_scenario
from pbem.judge.policy.terms import read_terms

WATCHER = "watcher@example.org"
MOVED, SHOT = "move INF1 0303\npause", "fire HWZ1 at O1 treads\npause"


@pytest.fixture
def office(judge):
    return Office(judge, web=WEB)


def tells_both(mail):
    return "0302 > 0303" in text(mail) and "#1 rolls" in text(mail)


def begin_turn(office):
    at_table(office, "red", MOVED)
    at_table(office, "red", SHOT)


def test_paused_sheets_mail_nobody_and_the_turns_report_tells_them_once(office):
    office.start(observers=[WATCHER])
    begin_turn(office)
    at_table(office, "red", "say Watch this.")
    assert not office.post()
    at_table(office, "red", "pass")
    mails = office.post()
    assert [mail["To"] for mail in mails] == [RED, BLUE, WATCHER]
    assert all(tells_both(mail) and "Watch this." in text(mail) for mail in mails)
    assert not any("Paused" in text(mail) or "Nothing moves" in text(mail) for mail in mails)
    assert not any("#1 rolls" in text(mail) for mail in office.reply(BLUE, "pass"))


def test_a_paused_sheet_holds_back_no_report_that_was_due(office):
    office.start()
    at_table(office, "red", "pass")
    at_table(office, "blue", "move O1 0506\npause")
    assert [mail["To"] for mail in office.post()] == [RED, BLUE]


def test_a_stale_code_brings_the_position_and_the_turn_can_be_finished_by_mail(office):
    first, _ = office.start()
    begin_turn(office)
    mails = office.reply(RED, "fire HVY1 at O1 treads")
    assert [mail["To"] for mail in mails] == [RED, RED] and len(office.sheets()) == 2
    report, answer = sorted(mails, key=tells_both, reverse=True)
    assert "played at the table" in text(answer) and tells_both(report)
    assert code(report) == code(answer) != code(first)
    assert [tells_both(mail) for mail in office.reply(RED, "fire HVY1 at O1 treads")] == [True, True]


@pytest.mark.parametrize("policy", ["pass", "bot", "forfeit"])
def test_paused_sheets_restart_neither_the_deadline_nor_the_grace(office, policy):
    office.start(read_terms("3d", policy, "1d"))
    due = office.game.clocks["red"].due_at
    office.wait(DAY)
    at_table(office, "red", MOVED)
    assert office.game.clocks["red"].due_at == due
    office.wait(2 * DAY)
    office.wait(DAY - HOUR)
    at_table(office, "red", SHOT)
    mails = office.wait(HOUR)
    assert office.acts()[-1] == "missed" and office.game.state.to_move != "red"
    assert tells_both(next(mail for mail in mails if mail["To"] == BLUE)) and office.verified()


def test_the_report_waits_for_the_computers_reply(office):
    office.start(blue="bot")
    at_table(office, "red", "pass")
    assert not office.post()
    (report,) = office.wait(1)
    assert "Blue " in text(report)


def test_the_report_goes_though_the_computer_never_replies(office):
    office.start(blue="bot")
    at_table(office, "red", "pass")
    office.now += 60
    assert "waiting for blue" in office.post()[0]["Subject"]


def test_talk_out_of_turn_is_mailed_to_the_side_to_move_once_an_hour(office):
    office.start()
    at_table(office, "blue", "say Are you there?")
    assert [(mail["To"], "Are you there?" in text(mail)) for mail in office.post()] == [(RED, True)]
    at_table(office, "blue", "say Hello?")
    assert not office.post()
    office.now += HOUR
    at_table(office, "blue", "say Anyone?")
    assert "Hello?" in text(office.post()[0])


def test_a_secret_standing_order_mails_nobody(office):
    office.judge.new_game("duel", read_scenario(ambush.position()), PLAYERS)
    office.post()
    at_table(office, "blue", "standing groups 2")
    assert not office.post()
    at_table(office, "red", "pass")
    to_red, _ = office.post()
    assert "groups" not in text(to_red)
