"""No act of a moderator's shortens a player's time, and no clock runs while its player cannot play."""

import pytest
from support.hosting import VOLLEY
from support.mail.post_office import BLUE, DAY, HOST, HOUR, RED, START, Office, bounce, reply, text, write

from pbem.judge.play.moderator import Moderator
from pbem.judge.policy.terms import read_terms
from pbem.store.overview import overview


@pytest.fixture
def office(judge):
    office = Office(judge)
    office.start(read_terms("3d", "forfeit", "0"))
    return office


def moderate(office, act, *given):
    game = office.game
    with office.judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, "A reason.", office.now), act)(*given)
    return office.post()


def days_left(office, side="red"):
    return (office.game.clocks[side].due_at - office.now) / DAY


def pause_and_resume(office):
    moderate(office, "pause")
    office.wait(10 * DAY)
    moderate(office, "resume")


def undo_a_correction(office):
    moderate(office, "correct", "set O1 treads 30")
    moderate(office, "undo")


ACTS = {
    "pause": pause_and_resume,
    "two pauses": lambda office: [pause_and_resume(office), pause_and_resume(office)],
    "correct": lambda office: moderate(office, "correct", "set O1 treads 30"),
    "undo": undo_a_correction,
    "undo of the player's own turn": lambda office: [office.reply(RED, VOLLEY), moderate(office, "undo")],
    "new address": lambda office: moderate(office, "replace_player", "red", "new@example.org"),
    "the player's own pause": lambda office: office.reply(RED, "move INF1 0303\npause"),
}


@pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
@pytest.mark.parametrize("how", ["vacation", "extend"])
def test_time_that_was_given_is_kept(office, how, act):
    office.reply(RED, "vacation 14") if how == "vacation" else moderate(office, "extend", 14 * DAY)
    office.wait(DAY)
    act(office)
    assert days_left(office) == 16
    office.verified()


def test_time_outlasts_an_undo_of_the_enemys_turn_and_ends_with_ones_own(office):
    office.reply(RED, VOLLEY)
    moderate(office, "extend", 14 * DAY)
    moderate(office, "undo")
    office.reply(RED, VOLLEY)
    assert days_left(office, "blue") == 17
    office.reply(BLUE, "pass")
    office.reply(RED, VOLLEY)
    assert days_left(office, "blue") == 3


def test_an_extension_before_the_report_leaves_is_not_used_up_by_the_wait(office):
    office.room.take(reply(office.newest[RED], VOLLEY))
    game = office.game
    with office.judge.home.transaction(write=True) as db:
        Moderator(db, game, "A reason.", office.now).extend(2 * DAY)
    office.wait(5 * DAY)
    assert days_left(office, "blue") == 5


HINDRANCES = {
    "a bounce": lambda report: bounce(report, "failed"),
    "bulk": lambda report: reply(report, VOLLEY, Precedence="bulk"),
    "bulk and mistyped": lambda report: reply(report, "HVY1 to 0504", Precedence="list"),
    "automatic": lambda report: reply(report, VOLLEY, Auto_Submitted="auto-generated"),
    "dmarc": lambda report: reply(report, VOLLEY, Authentication_Results="mx; dmarc=fail"),
    "another address": lambda report: reply(report, VOLLEY, From="work@example.net"),
}


@pytest.mark.parametrize("mail", HINDRANCES.values(), ids=HINDRANCES)
def test_the_clock_waits_and_the_host_is_told(office, mail):
    office.wait(DAY)
    told = office.take(mail(office.newest[RED]))
    assert "clock waits" in text(next(each for each in told if each["To"] == HOST))
    office.reply(BLUE, "say Well?")
    assert "the clock of red waits" in text(office.newest[BLUE])
    assert [office.wait(10 * DAY) for _ in range(3)] == [[], [], []]
    with office.judge.home.transaction() as db:
        assert list(overview(db)[0].stopped) == ["red"]
    office.reply(RED, f"check\n{VOLLEY}")
    assert days_left(office) == 3
    office.wait(3 * DAY)
    assert office.verified().result.winner == "blue"


def test_only_a_person_is_told_that_their_mail_was_marked_as_bulk(office):
    report = office.newest[RED]
    assert office.take(reply(report, "I am away until May.", Precedence="bulk")) == []
    assert days_left(office) == 3
    assert '"Precedence"' in text(office.take(reply(report, VOLLEY, Precedence="bulk"))[-1])


@pytest.mark.parametrize(
    "mend", [lambda office: office.take(write(RED, "resend")), lambda office: moderate(office, "extend", 1)]
)
def test_a_bouncing_players_clock_runs_again_from_the_next_report(office, mend):
    office.take(bounce(office.newest[RED], "failed"))
    office.wait(30 * DAY)
    mend(office)
    assert round(days_left(office)) == 3


def test_a_delayed_report_starts_the_time_again(office):
    office.wait(DAY)
    (told,) = office.take(bounce(office.newest[RED], "delayed"))
    assert told["To"] == HOST and days_left(office) == 3


def test_no_deadline_passes_while_a_new_code_cannot_be_sent(office):
    office.room.take(reply(office.newest[RED], "Look at this!", From="friend@example.net"))
    assert office.room.tick(office.now + 30 * DAY) == []


@pytest.mark.parametrize(
    ("passed", "steady", "moved"),
    [(HOUR, 500 + HOUR, 0), (30 * DAY, 560, 30 * DAY - 60), (DAY, 60, 0), (2 * DAY, 60, 2 * DAY - 60)],
    ids=["time passes", "a jump", "a restart", "a jump at a restart"],
)
def test_a_jump_of_the_system_clock_costs_nobody_any_time(office, passed, steady, moved):
    office.room.note_time(500)
    office.now += passed
    assert len(office.room.note_time(steady)) == bool(moved)
    assert [mail["To"] for mail in office.wait(0)] == [HOST] * bool(moved)
    assert office.game.clocks["red"].due_at == START + 3 * DAY + moved


def test_a_deadline_does_not_pass_in_a_short_gap_at_a_restart(office):
    office.wait(3 * DAY - HOUR)
    office.room.note_time(500)
    office.now += 5 * HOUR
    assert office.room.note_time(0) and days_left(office) == HOUR / DAY


def test_a_clock_that_is_put_back_moves_no_deadline(office):
    office.room.note_time(500)
    office.now -= DAY
    assert "gone back" in office.room.note_time(560)[0]
    assert office.game.clocks["red"].due_at == START + 3 * DAY
