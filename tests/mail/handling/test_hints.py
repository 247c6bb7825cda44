"""Hints by mail: who gets one, that it plays nothing, and that no draft is lost to it."""

import re

import pytest
from support.hosting import VOLLEY, lasting_skirmish, play, start_solo
from support.mail.post_office import RED, Office, text, write
from support.stand_in import HINT, StandIn

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.play.moderator import Moderator
from pbem.judge.series.tournaments.running import start_tournament


@pytest.fixture
def computer(judge, monkeypatch):
    yield (computer := StandIn(monkeypatch, judge.home.folder))
    assert not computer.found_it_locked


@pytest.fixture
def solo(judge, computer):
    start_solo(judge)
    (office := Office(judge)).post()
    return office


def draft(mail):
    return "\n".join(re.findall(r"^\d+\. (.*?)\r?$", mail.get_body(("plain",)).get_content(), re.M))


@pytest.mark.parametrize("words", ["Hi,\n\ncan I have a hint?\n\nAnn", "hint\ngo"])
def test_a_hint_is_a_draft_that_go_plays(solo, words):
    assert 'reply "hint"' in text(solo.newest[RED])
    (answer,) = solo.reply(RED, words)
    assert draft(answer) == HINT and "draft 1, a hint, not played" in answer["Subject"] and not solo.sheets()
    solo.reply(RED, "drop 1\ngo")
    assert solo.sheets()[0] == ("red", HINT.partition("\n")[2]) and solo.verified()


def test_the_real_player_gives_the_same_set_up_twice(judge):
    judge.new_game("duel", load_scenario("basic"), {"ogre": "bot:plain", "defense": RED})
    (office := Office(judge)).post()
    (first,), (again,) = office.reply(RED, "hint"), office.reply(RED, "hint")
    assert "place CP" in draft(first) and (draft(first), first["Subject"]) == (draft(again), again["Subject"])
    office.reply(RED, "go")
    assert office.sheets()[0] == ("defense", draft(first))


@pytest.mark.parametrize(
    "mails",
    [
        [f"check\n{VOLLEY}", "hint", "hint", "drop 1"],
        [f"{VOLLEY}\nhint"],
        ["check\npass", f"hint\nchange 1 to {VOLLEY}\ngo"],
        ["check\npass", f"change 1 to {VOLLEY}\nhint"],
    ],
)
def test_the_players_own_orders_are_kept_behind_the_hint(solo, mails):
    answers = [solo.reply(RED, words) for words in mails]
    assert any('reply "drop hint"' in text(answer) for (answer,) in answers) and not solo.sheets()
    assert draft(*solo.reply(RED, "drop hint")) == VOLLEY
    solo.reply(RED, "go")
    assert solo.sheets()[0] == ("red", VOLLEY)


def test_a_dropped_hint_cannot_be_played(solo):
    assert "no hint to drop" in text(*solo.reply(RED, "drop hint"))
    solo.reply(RED, "hint")
    assert "no draft" in text(*solo.reply(RED, "drop the hint"))
    assert "no draft" in text(*solo.reply(RED, "go")) and not solo.sheets()
    solo.reply(RED, f"hint\n{VOLLEY}")
    newer = HINT.replace("0303", "0301")
    assert draft(*solo.reply(RED, f"drop hint\n{newer}")) == newer


def test_a_salt_goes_with_the_hint_and_a_paused_turn_gets_its_rest(solo, computer):
    assert draft(*solo.reply(RED, "salt purple heron\nhint")) == f"salt purple heron\n{HINT}"
    solo.reply(RED, "fire HVY1 at O1 main\npause")
    computer.sheets["red"] = "fire HWZ1 at O1 treads"
    assert draft(*solo.reply(RED, "hint")) == "fire HWZ1 at O1 treads"


@pytest.mark.parametrize("talk", ["Thanks for the hint", "Hint:", "say Give me a hint", "> hint"])
def test_the_word_in_talk_holds_up_no_turn(solo, talk):
    solo.reply(RED, f"{talk}\n\n{VOLLEY}")
    assert solo.sheets()[0][1].endswith(VOLLEY)


@pytest.mark.parametrize("sheet", ["move NOBODY 0101", "resign duel", None])
def test_a_sheet_that_is_illegal_resigns_or_fails_is_never_suggested(solo, computer, sheet):
    computer.sheets["red"] = sheet
    solo.reply(RED, f"check\n{VOLLEY}")
    assert "found no legal orders" in text(*solo.reply(RED, "hint"))
    assert draft(*solo.reply(RED, "check")) == VOLLEY


def test_it_needs_the_reply_code(solo, computer):
    assert "no reply code" in text(*solo.take(write(RED, "hint"))) and not computer.calls


def test_a_game_that_moves_meanwhile_gets_a_hint_for_its_new_position(solo, computer):
    def talk_once():
        computer.meanwhile = lambda: None
        with Judge(solo.judge.home.folder) as other:
            play(other, other.open("duel"), "blue", "say Take your time.")

    computer.meanwhile = talk_once
    assert draft(solo.reply(RED, "hint")[-1]) == HINT and len(computer.calls) == 2


def test_against_a_person_it_is_refused_and_the_orders_wait(office, computer):
    assert "hint" not in text(office.newest[RED])
    assert "blue is played by a person" in text(*office.reply(RED, "hint"))
    (answer,) = office.reply(RED, f"hint\n{VOLLEY}")
    assert "played by a person" in text(answer) and draft(answer) == VOLLEY and not computer.calls
    with office.judge.home.transaction(write=True) as db:
        Moderator(db, office.judge.games.open(db, "duel"), "Gone", office.now).replace_player("blue", "bot")
    assert draft(office.reply(RED, "hint")[-1]) == HINT


def test_a_tournament_has_none(judge, computer):
    start_tournament(judge.home, "cup", read_scenario(lasting_skirmish()), [("ann", RED), ("hal", "bot")])
    office = Office(judge)
    assert not any('reply "hint"' in text(mail) for mail in office.post())
    assert "counts in a tournament" in text(office.reply(RED, "hint")[0])


def test_a_hint_changes_no_standing_order_and_offers_no_ceasefire(solo, computer):
    computer.sheets["red"] = f"standing intercept all\n{HINT}\nceasefire"
    (answer,) = solo.reply(RED, "hint")
    assert draft(answer) == HINT
