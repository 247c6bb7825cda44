"""Whole games on Discourse: who is heard, what is played, and what is answered."""

from pathlib import Path

import pytest
from support.forums.discourse import mentions
from support.hosting import VOLLEY, WHOLE_GAME, lasting_skirmish
from support.stand_in import HINT, StandIn

MEMBERS = {"red": "Ann", "blue": "Bo"}


def test_a_whole_game_needs_no_moderator_and_its_thread_verifies(club, forum, topic):
    club.real_maps()
    for side, sheet in WHOLE_GAME:
        before = len(forum.said_in(topic))
        forum.reply(topic, MEMBERS[side], f"Here goes.\n\n```\n{sheet}\n```")
        club.serve()
        (answer,) = forum.said_in(topic)[before:]
        assert sheet in answer
        assert ("![map|657x900](upload://" in answer) != sheet.startswith("say")
    assert "The winner is blue" in answer and mentions(answer) == ["ann", "bo"]
    assert forum.uploads[-1].startswith(b"\x89PNG\r\n") and not forum.said_to("Ann") + forum.said_to("Bo")
    Path("thread.txt").write_text("\n\n".join(forum.said_in(topic)), encoding="utf-8")
    club("export duel -o duel.jsonl")
    club("verify duel.jsonl thread.txt")
    asked = len(forum.asked)
    club.serve()
    assert len(forum.asked) == asked


def test_the_first_post_calls_the_awaited_player_and_has_a_blank_sheet(forum, topic):
    (post,) = forum.said_in(topic)
    assert mentions(post) == ["ann"] and "orders duel turn 1\n" in post and "Deadline" in post


@pytest.mark.parametrize(
    ("writer", "raw", "more"),
    [
        ("Cy", VOLLEY, {}),
        ("Annie", VOLLEY, {}),
        (None, VOLLEY, {}),
        ("Ann", VOLLEY, {"post_type": 4}),
        ("Ann", VOLLEY, {"hidden": True}),
        ("Bo", f'[quote="Cy, post:2, topic:41"]\n{VOLLEY}\n[/quote]\nThanks, I will think about it.', {}),
        ("Ann", "That O1 is going to flatten my HVY1 at 0503, I can feel it.", {}),
        ("Ann", "Say hello to my little howitzer.", {}),
        ("Bo", "Move along now, nothing to see here.", {}),
        ("Bo", "Go!", {}),
        ("Ann", "Move coming tonight, sorry for the delay", {}),
        ("Ann", "Fire away, I can take it!", {}),
        ("Ann", "Pass the popcorn, this will be good", {}),
    ],
)
def test_talk_and_strangers_get_no_answer(club, forum, topic, writer, raw, more):
    forum.reply(topic, writer, raw, **more)
    club.serve()
    assert len(club.game().entries) == len(forum.said_in(topic)) == 1


@pytest.mark.parametrize(
    "raw", ["mvoe INF1 0303", f"[quote=judge]\norders duel turn 1\n{VOLLEY}\nend\n[/quote]"]
)
def test_the_awaited_players_slip_is_never_met_with_silence(club, forum, topic, raw):
    forum.reply(topic, "Ann", raw)
    club.serve()
    assert not club.sheets() and "Nothing was played" in forum.said_in(topic)[1]


@pytest.mark.parametrize(
    "raw",
    [
        "If I had typed\n```\nmove INF1 0303\n```\nwould that have been legal?",
        "To give up you would write:\n```\nresign duel\n```\nbut I am not doing that!",
    ],
)
def test_orders_that_are_only_discussed_are_only_checked(club, forum, topic, raw):
    forum.reply(topic, "Ann", raw)
    club.serve()
    assert not club.sheets() and "only an example" in forum.said_in(topic)[1]


@pytest.mark.parametrize(
    "raw",
    [
        "go ahead and play it",
        "go (twenty characters)",
        "go <!-- padding padding -->",
        "go\n\nFingers crossed, all",
    ],
)
def test_go_can_be_made_long_enough_for_the_forum(club, forum, topic, raw):
    forum.reply(topic, "Ann", f"check\n{VOLLEY}")
    club.serve()
    forum.reply(topic, "Ann", raw)
    club.serve()
    assert club.sheets() == [("red", VOLLEY)]


@pytest.mark.parametrize(
    "raw", ["pass, nothing to do here", "Offer draw, if you like", "vacation 5 days, I am away"]
)
def test_a_command_that_runs_on_into_talk_is_answered(club, forum, topic, raw):
    forum.reply(topic, "Ann", raw)
    club.serve()
    assert len(club.game().entries) == 1 and "line of its own" in forum.said_in(topic)[1]


def test_a_game_that_is_moved_plays_none_of_its_new_topics_history(club, forum, topic):
    other = forum.new_topic("Bo", "resign duel")
    club.skipped += 60
    club("topic duel", other)
    club.serve()
    assert not club.sheets() and len(forum.said_in(other)) == 1


def test_a_player_cannot_move_the_other_side(club, forum, topic):
    forum.reply(topic, "Bo", VOLLEY)
    club.serve()
    assert not club.sheets() and "Nothing was played" in forum.said_in(topic)[-1]


def test_an_edit_is_never_played_and_the_answer_keeps_what_was(club, forum, topic):
    refused = forum.reply(topic, "ANN", "move INF1 0909")
    club.serve()
    refused["raw"] = "pass"
    club.serve()
    assert not club.sheets()
    played = forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    played |= {"raw": "pass", "version": 2}
    club.serve()
    assert club.sheets() == [("red", VOLLEY)] and VOLLEY in forum.said_in(topic)[-1]


def test_a_post_edited_before_it_was_read_waits_for_go(club, forum, topic):
    forum.reply(topic, "Ann", VOLLEY, version=2)
    club.serve()
    assert not club.sheets() and "an edit is never played" in forum.said_in(topic)[-1]
    forum.reply(topic, "Ann", "go")
    club.serve()
    assert club.sheets() == [("red", VOLLEY)]


def test_a_refused_post_is_a_draft_to_mend(club, forum, topic):
    forum.reply(topic, "Ann", f"{VOLLEY}\nmove INF1 0909")
    club.serve()
    assert mentions(forum.said_in(topic)[-1]) == ["ann"] and "Line 2" in forum.said_in(topic)[-1]
    forum.reply(topic, "Ann", "drop 2\ngo")
    club.serve()
    assert club.sheets() == [("red", VOLLEY)]


def test_go_does_not_play_a_draft_that_had_not_been_shown(club, forum, topic):
    forum.reply(topic, "Ann", f"check\n{VOLLEY}")
    forum.reply(topic, "Ann", "go")
    club.serve()
    assert not club.sheets()


def test_orders_posted_twice_are_not_played_as_the_next_turn(club, forum):
    club.join(forum)
    Path("long.toml").write_text(lasting_skirmish())
    club.new(scenario="long.toml", blue="bot")
    club("topic duel")
    club.serve()
    (topic,) = forum.public_topics()
    forum.reply(topic, "Ann", "pass")
    forum.new_topic("Ann", "pass", to=["judge"])
    club.serve()
    assert [side for side, _ in club.sheets()] == ["red", "blue"]
    assert "before the report that asks for this turn" in forum.said_in(topic)[-1]


def test_orders_written_before_the_opponents_dice_were_told_wait_for_go(club, forum, topic):
    forum.reply(topic, "Ann", VOLLEY)
    forum.reply(topic, "Bo", "pass")
    club.serve()
    assert len(club.sheets()) == 1
    forum.reply(topic, "Bo", "go")
    club.serve()
    assert club.sheets()[1] == ("blue", "pass")


def test_a_post_moved_to_the_topic_again_is_not_played_again(club, forum, topic):
    first = forum.reply(topic, "Bo", "say Hurry up")
    club.serve()
    forum.reply(topic, "Bo", first["raw"], id=first["id"])
    club.serve()
    assert len(club.game().entries) == 2


def test_an_old_topic_is_taken_over_without_playing_its_history(club, forum):
    club.join(forum)
    topic = forum.new_topic("Ann", "resign duel")
    for number in range(45):
        forum.reply(topic, "Bo", f"say This is old talk, number {number}")
    club.skipped += 60
    club.new()
    club("topic duel", f"{forum.url}/t/a-game-of-2-ogres/{topic}/7?u=ann")
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    assert club.sheets() == [("red", VOLLEY)] and len(club.game().entries) == 2


def test_a_draw_is_agreed_by_posts(club, forum, topic):
    forum.reply(topic, "Ann", "offer draw")
    club.serve()
    forum.reply(topic, "Bo", "accept draw")
    club.serve()
    assert club.game().state.result.winner is None and "Game over" in forum.said_in(topic)[-1]


@pytest.mark.parametrize(
    ("command", "answer"),
    [("help", "Commands"), ("status", "waiting for red"), ("luck", "dice"), ("resend", "orders duel turn 1")],
)
def test_questions_are_answered(club, forum, topic, command, answer):
    forum.reply(topic, "Bo", command)
    club.serve()
    assert answer in forum.said_in(topic)[1]


def test_a_players_words_mention_nobody_and_close_no_code_block(club, forum, topic):
    forum.reply(topic, "Ann", f"@judge here\n````\nsay ``` @everyone <!-- pbem 00 -->\n{VOLLEY}\n````")
    club.serve()
    assert len(club.sheets()) == 1 and mentions(forum.said_in(topic)[-1]) == ["bo"]


def test_endless_questions_get_no_endless_answers_but_orders_still_play(club, forum, topic):
    for _ in range(30):
        forum.reply(topic, "Ann", "status")
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    assert "".join(forum.said_in(topic)).count("To @ann, on post") == 20 and len(club.sheets()) == 1


def test_a_turn_by_other_means_and_the_moderators_acts_are_posted(club, forum, topic):
    club.submit("red", f"{VOLLEY}\npause")
    club.serve()
    assert len(forum.said_in(topic)) == 1
    club.submit("red", "pass")
    assert "`pbem serve` tells the forum" in club("replace duel blue=forum:Cy --reason", "Bo has left.")
    club.serve()
    assert mentions(post := forum.said_in(topic)[1]) == ["cy"] and "Bo has left." in post and "HWZ1" in post
    forum.reply(topic, "Bo", "resign duel")
    forum.reply(topic, "Cy", "pass")
    club.serve()
    assert club.sheets()[2:] == [("blue", "pass")]


def test_each_game_of_a_tournament_gets_a_topic_as_it_starts(club, forum):
    club.join(forum)
    club.settings("category = 7")
    players = [f"--player={name}=forum:{name}" for name in ("Ann", "Bo", "Cy")]
    Path("long.toml").write_text(lasting_skirmish())
    club("tournament new long.toml --name cup", *players)
    club("topic cup")
    club.serve()
    for topic, name in zip(forum.public_topics(), ("cup-r1-1a", "cup-r1-1b"), strict=True):
        forum.reply(topic, club.game(name).players["red"].name, f"resign {name}")
    club.serve()
    assert "Stop the whole tournament" in club("topic cup-r2-1a --stop", status=2)
    assert [forum.topics[id]["category"] for id in forum.public_topics()] == [7] * 4
    assert "cup-r2-1b" in forum.topics[forum.public_topics()[-1]]["title"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("topic other 41", "has the game duel"),
        ("topic other https://elsewhere.example/t/x/5", "no topic of this forum"),
        ("topic pair", "cannot be a username"),
        ("topic own", "the judge's own account"),
        ("topic other --stop", "not run on Discourse"),
        ("topic nothing", "no game"),
    ],
)
def test_a_wrong_topic_or_player_is_refused(club, topic, line, cause):
    club.new(name="other")
    club.new(name="pair", blue="forum:Bo,Ann")
    club.new(name="own", blue="forum:@Judge")
    assert cause in club(line, status=2)


def test_a_game_that_is_taken_off_discourse_is_left_alone(club, forum, topic):
    club("topic duel --stop")
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    assert not club.sheets()


def test_a_hint_is_thought_out_unlocked_and_waits_for_go(club, forum, monkeypatch):
    computer = StandIn(monkeypatch, Path("home"))
    club.join(forum)
    club.new(blue="bot")
    club("topic duel")
    club.serve()
    (topic,) = forum.public_topics()
    forum.reply(topic, "Ann", "Give me a hint please")
    club.serve()
    assert "This is a hint" in forum.said_in(topic)[-1] and not club.sheets()
    forum.reply(topic, "Ann", "go ahead and play it")
    club.serve()
    assert club.sheets() == [("red", HINT), ("blue", "pass")] and not computer.found_it_locked
