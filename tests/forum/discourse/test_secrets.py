"""What goes by private message on Discourse, and what never reaches the topic or the log."""

import re
from pathlib import Path

import pytest
from support import ambush
from support.forums.discourse import KEY
from support.hosting import VOLLEY

MEMBERS = {"red": "Ann", "blue": "Bo"}
WEB = '[web]\nurl = "https://ogre.example.org"'


def start_ambush(club, forum, version="usual", name="duel"):
    Path("ambush.toml").write_text(ambush.position(version))
    club.new(scenario="ambush.toml", name=name)
    club(f"topic {name}")
    club.serve()
    return forum.public_topics()[-1]


def links_in(texts):
    return re.findall(r"seat[0-9a-f]{32}", "".join(texts))


def test_a_sides_secrets_reach_only_its_player(club, forum):
    club.join(forum)
    topic = start_ambush(club, forum, "other types")
    for side, sheet in ambush.sheets("other types"):
        forum.new_topic(MEMBERS[side], sheet, to=["judge"])
        club.serve()
    forum.reply(topic, "Bo", "move SECRETID7 0909 0908")
    forum.reply(topic, "Bo", "help")
    club.serve()
    assert len(club.sheets()) == 3
    told_others, told_bo = "".join(forum.said_in(topic) + forum.said_to("Ann")), "".join(forum.said_to("Bo"))
    for secret in ("SECRETID7", "MSL4", "standing groups"):
        assert secret in told_bo and secret not in told_others
    shown = {int(number) for number in re.findall(r"upload://u(\d+)", told_others)}
    assert {forum.uploads[number - 1] for number in shown} <= {b"\x89PNG of None", b"\x89PNG of red"}
    assert b"\x89PNG of blue" in forum.uploads


def test_a_secret_standing_order_shows_nothing_in_the_topic(club, forum):
    club.join(forum)
    topic = start_ambush(club, forum)
    forum.reply(forum.messages_with("Bo")[0], "Bo", "standing groups 2")
    club.serve()
    assert len(forum.said_in(topic)) == 1 and "standing groups 2" in forum.said_to("Bo")[-1]


def test_the_answer_never_goes_to_a_message_that_the_opponent_is_in(club, forum):
    club.join(forum)
    start_ambush(club, forum)
    shared = forum.new_topic("Bo", "help", to=["judge", "Ann"])
    club.serve()
    assert not forum.said_in(shared) and "Help for duel" in forum.said_to("Bo")[-1]


def test_messages_between_members_are_never_read(club, forum, topic):
    between = forum.new_topic("Ann", VOLLEY, to=["Cy"])
    club.serve()
    assert not club.sheets() and f"GET /forum/t/{between}/posts.json" not in forum.asked


def test_a_secret_setup_posted_in_the_topic_waits_for_its_player(club, forum):
    club.join(forum)
    club("new basic --game duel --player ogre=forum:Ann --player defense=forum:Bo --option mines")
    club("topic duel")
    club.serve()
    forum.reply(forum.public_topics()[0], "Bo", "use the sample setup")
    club.serve()
    assert not club.sheets() and "where your opponent can read it" in forum.said_to("Bo")[-1]
    forum.reply(forum.messages_with("Bo")[0], "Bo", "go")
    club.serve()
    assert len(club.sheets()) == 1


def test_a_draft_made_in_private_is_not_shown_in_the_topic(club, forum, topic):
    forum.new_topic("Ann", "check\nmove INF1 0303", to=["judge"])
    club.serve()
    forum.reply(topic, "Ann", f"add {VOLLEY}")
    club.serve()
    assert "0303" in forum.said_to("Ann")[-1] and len(forum.said_in(topic)) == 1


def test_a_member_of_two_games_is_asked_which_a_new_message_is_for(club, forum, topic):
    club.new(name="rematch")
    club("topic rematch")
    club.serve()
    message = forum.new_topic("Ann", VOLLEY, to=["judge"])
    club.serve()
    assert "duel and rematch" in forum.said_in(message)[0] and not club.sheets() + club.sheets("rematch")
    forum.reply(message, "Ann", f"orders rematch\n{VOLLEY}")
    forum.new_topic("Ann", "pass", title="My turn in duel", to=["judge"])
    club.serve()
    assert club.sheets() == [("red", "pass")] and len(club.sheets("rematch")) == 1


def test_a_message_for_a_finished_game_is_never_played_in_the_next(club, forum, topic):
    forum.new_topic("Ann", "status", to=["judge"])
    club.serve()
    club.new(name="rematch")
    club("topic rematch")
    forum.reply(topic, "Bo", "resign duel")
    club.serve()
    messages = [
        forum.new_topic("Ann", VOLLEY, title, to=["judge"]) for title in ("My turn in duel", "My turn")
    ]
    club.serve()
    assert not club.sheets("rematch") and all("no longer in duel" in forum.said_in(id)[0] for id in messages)
    forum.reply(forum.messages_with("Ann")[1], "Ann", f"orders rematch turn 1\n{VOLLEY}")
    club.serve()
    assert len(club.sheets("rematch")) == 1


def test_a_link_that_a_spectator_posts_is_replaced(club, forum, topic):
    club.settings(WEB)
    forum.reply(topic, "Cy", link := club("link duel --side red"))
    club.serve()
    assert links_in(forum.said_to("Ann")) == links_in(club("link duel --side red")) != links_in(link)


def test_no_message_is_missed_in_an_inbox_of_several_pages(club, forum, topic):
    forum.new_topic("Ann", VOLLEY, to=["judge"])
    for _ in range(32):
        forum.new_topic("Cy", "Hello there, judge.", to=["judge"])
    club.serve()
    assert len(club.sheets()) == 1 and not forum.said_to("Cy")


def test_a_link_goes_once_in_private_and_is_replaced_if_posted(club, forum, topic):
    club.settings(WEB)
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    (link,) = links_in(forum.said_to("Bo"))
    forum.reply(topic, "Bo", f"pass\n\nMy table is at https://ogre.example.org/play/duel#{link}")
    club.serve()
    assert len(set(links_in(forum.said_to("Bo")))) == 2 and len(links_in(forum.said_to("Ann"))) == 1
    assert link not in club("link duel --side blue") and not links_in(forum.said_in(topic))


def test_a_replaced_player_gets_nothing_more_and_the_new_one_gets_the_secrets(club, forum):
    club.join(forum)
    start_ambush(club, forum)
    told = forum.said_to("Bo")
    club("replace duel blue=forum:Cy --reason Gone.")
    forum.reply(forum.messages_with("Bo")[0], "Bo", "resend")
    club.serve()
    assert forum.said_to("Bo") == told and "HWZ1" in forum.said_to("Cy")[0]


def test_a_substitutes_name_cannot_address_two_members(club, forum):
    club.join(forum)
    start_ambush(club, forum)
    club("replace duel blue=forum:Cy,Ann --reason Gone.")
    assert "cannot be a username" in club.serve(1)
    assert all(len(topic["allowed"] or ()) <= 2 for topic in forum.topics.values())


@pytest.mark.parametrize("kind", ["admin", "user"])
def test_the_key_comes_from_the_environment_and_reaches_no_log(club, forum, topic, monkeypatch, kind):
    club.settings(f'key_kind = "{kind}"')
    club.serve()
    monkeypatch.setenv("FORUM_KEY", wrong := KEY[::-1])
    assert "403" in club.serve(1)
    stored = Path("home/pbem.sqlite").read_bytes().decode("latin-1")
    assert not any(key in text for key in (KEY, wrong) for text in (club.log, stored))
    monkeypatch.delenv("FORUM_KEY")
    assert "FORUM_KEY" in club("serve --once", status=2)
