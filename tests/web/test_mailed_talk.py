"""What happens at the table between two reports reaches a player who only reads mail, and only once."""

import pytest
from support.mail.post_office import BLUE, HOUR, RED, WEB, Office, at_table, text

from pbem.web.acts import take_act


@pytest.fixture
def office(judge):
    office = Office(judge, web=WEB)
    office.start()
    return office


def test_a_question_from_the_side_to_move_is_mailed_if_the_turn_does_not_end(office):
    at_table(office, "red", "say May I have a week?")
    assert not office.wait(HOUR - 1)
    (mail,) = office.wait(1)
    assert mail["To"] == BLUE and "May I have a week?" in text(mail)


def test_talk_that_the_turns_report_has_told_is_not_mailed_again(office):
    at_table(office, "red", "say Good luck.")
    at_table(office, "red", "pass")
    assert ["Good luck." in text(mail) for mail in office.post()] == [True, True]
    assert not office.wait(2 * HOUR)


def test_more_talk_out_of_turn_goes_in_one_mail_an_hour_later(office):
    for words, mails in (("One.", 1), ("Two.", 0), ("Three.", 0)):
        at_table(office, "blue", f"say {words}")
        assert len(office.wait(60)) == mails
    (mail,) = office.wait(HOUR)
    assert mail["To"] == RED and "Two." in text(mail) and "Three." in text(mail)
    at_table(office, "blue", "say Four.")
    assert not office.post()


def test_talk_holds_back_no_report_that_was_due(office):
    at_table(office, "red", "pass")
    at_table(office, "blue", "say Ouch.")
    assert [mail["To"] for mail in office.post()] == [RED, BLUE]


def test_an_undo_in_the_middle_of_a_turn_is_told_once(office):
    at_table(office, "red", "move INF1 0303\npause")
    for side, act in (("red", "offer undo"), ("blue", "accept undo")):
        with office.judge.home.transaction(write=True) as db:
            take_act(db, office.judge.games.open(db, "duel"), side, act, office.now)
    assert ["takes the game back" in text(mail) for mail in office.post()] == [True, True]
    at_table(office, "red", "pass")
    assert ["takes the game back" in text(mail) for mail in office.post()] == [False, False]
