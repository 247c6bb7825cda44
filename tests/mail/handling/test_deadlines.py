import pytest
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, entries
from support.mail.post_office import BLUE, DAY, HOUR, RED, Office, code, reply, text
from support.outsider import dumps, resigned

from pbem.game.loading.load import load_scenario
from pbem.judge.games.open_games import OpenGames
from pbem.judge.policy.terms import read_terms
from pbem.judge.verify.transcript import verify


def begun(judge, policy=None, grace=None, **players):
    office = Office(judge)
    office.start(read_terms("3d", policy, grace, "5"), **players)
    return office


def test_by_default_the_judge_reminds_and_waits(judge):
    office = begun(judge)
    first = office.newest[RED]
    assert "Mon 18 Jan 2027, 08:00 UTC" in text(first)
    assert office.wait(2 * DAY - 1) == []
    (reminder,) = office.wait(1)
    (overdue,) = office.wait(DAY)
    assert "reminder" in reminder["Subject"] and "grace ends Tue 19 Jan" in text(overdue)
    assert code(first) == code(reminder) == code(overdue)
    office.wait(DAY)
    assert [len(office.wait(3 * DAY)) for _ in range(5)] == [1, 1, 1, 0, 0]
    assert office.acts() == ["reminder", "overdue", "missed", *["reminder"] * 3]
    assert "deadline was missed" in text(office.take(reply(first, VOLLEY))[0])
    office.reply(RED, VOLLEY)
    assert office.verified().sheets == 1


@pytest.mark.parametrize("policy", ["pass", "bot", "forfeit"])
def test_the_policy_follows_the_grace_and_a_late_mail_plays_nothing(judge, policy):
    office = begun(judge, policy)
    first = office.newest[RED]
    office.wait(3 * DAY)
    assert office.wait(DAY - 1) == []
    assert len(office.wait(1)) == 2 and "red missed the deadline" in text(office.newest[BLUE])
    office.take(reply(first, "say Late\npass"))
    ((side, orders),) = office.sheets()
    assert side == "red" and {"pass": "pass", "bot": "fire", "forfeit": "resign duel"}[policy] in orders
    found = office.verified()
    assert (found.result and found.result.level) == ("victory by forfeit" if policy == "forfeit" else None)


def test_the_computer_sets_up_where_a_pass_would_not_do(judge):
    office = Office(judge)
    judge.new_game(
        "duel", load_scenario("basic"), {"ogre": RED, "defense": BLUE}, read_terms("1d", "pass", "0")
    )
    office.post()
    office.wait(DAY)
    assert office.sheets()[0][1].startswith("place") and office.verified()


def test_the_judge_stops_playing_a_game_that_everyone_has_left(judge):
    office = begun(judge, "pass", "0")
    for _ in range(9):
        office.wait(3 * DAY)
    assert len(office.sheets()) == 6 and office.verified()


def test_deadline_and_grace_run_from_sending_and_expire_only_after_a_fetch(judge):
    office = Office(judge)
    judge.new_game("duel", load_scenario(SKIRMISH), PLAYERS, read_terms("3d", "pass"))
    office.now += 10 * DAY
    assert office.room.tick(office.now) == []
    assert "Thu 28 Jan" in text(office.post()[0])
    office.now += 10 * DAY
    assert office.room.tick(None) == office.room.tick(office.now - 9 * DAY) == []
    assert office.room.tick(office.now) == ["duel: overdue for red"]
    office.now += 10 * DAY
    assert office.room.tick(office.now) == []
    office.post()
    office.wait(DAY)
    assert office.sheets() == [("red", "pass")]


@pytest.mark.parametrize("orders", [VOLLEY, "move HVY1 0909"])
def test_a_mail_that_came_in_time_counts_though_the_judge_was_down(judge, orders):
    office = begun(judge, "forfeit", "0")
    arrived, office.now = office.now + DAY, office.now + 9 * DAY
    office.room.take(reply(office.newest[RED], orders), arrived)
    office.wait(0)
    office.wait(HOUR)
    if orders != VOLLEY:
        office.reply(RED, VOLLEY)
    assert office.sheets() == [("red", VOLLEY)]


def test_talk_does_not_restart_the_clock(judge):
    office = begun(judge, "pass", "0")
    office.wait(2 * DAY)
    office.reply(RED, "say Soon.\nresend", Cc=BLUE)
    office.wait(DAY)
    assert office.sheets() == [("red", "pass")]


def test_vacation_moves_the_deadline_and_is_limited(judge):
    office = begun(judge, "forfeit", "0")
    office.reply(RED, "vacation 4 days")
    assert "Fri 22 Jan" in text(office.newest[RED])
    assert "1 vacation day left" in text(office.reply(RED, "vacation 2")[0])
    office.wait(6 * DAY)
    office.reply(BLUE, "vacation 5")
    office.reply(RED, VOLLEY)
    office.wait(8 * DAY - 1)
    assert not office.game.state.result
    office.wait(1)
    assert office.verified().result.winner == "red"


def test_a_quiet_round_opens_no_game(judge, monkeypatch):
    office = begun(judge)
    office.start(read_terms("1h"), "quick")
    opened, open_game = [], OpenGames.open
    monkeypatch.setattr(OpenGames, "open", lambda *given: opened.append(given[2]) or open_game(*given))
    assert office.wait(60) == opened == []
    office.wait(HOUR)
    assert set(opened) == {"quick"}


@pytest.mark.parametrize(
    ("cheat", "entry"),
    [
        (lambda story: story[0]["terms"].update(policy="wait"), 2),
        (lambda story: story[0].pop("terms"), 1),
        (lambda story: story[1].update(side="blue"), 1),
        (lambda story: story[1].update(due=story[1]["at"] + 1), 1),
        (lambda story: story[1].update(act="accept draw", due=None), 1),
        (lambda story: story[1].update(act="vacation", due=None, days=6), 1),
        (lambda story: story[1].update(events=[{"event": "GameEnded", "winner": "red", "level": "x"}]), 1),
        (lambda story: story[2].update(at=story[2]["at"] - 1), 2),
        (lambda story: story.pop(1), 1),
        (lambda story: story.pop(2), 2),
        (lambda story: story[3].pop("by"), 3),
        (lambda story: story[3].update(orders="pass"), 3),
    ],
)
def test_verify_catches_an_act_that_the_terms_do_not_allow(judge, cheat, entry):
    office = begun(judge, "forfeit")
    office.wait(3 * DAY)
    office.wait(DAY)
    story = entries(judge, office.game)
    cheat(story)
    failure = verify(dumps(resigned(story))).failure
    assert (failure.entry, failure.test) == (entry, "ruling")
