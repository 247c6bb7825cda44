"""Lost answers, rate limits, outages and restores on Discourse, and the deadlines that wait for them."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from support import ambush
from support.forums.discourse import mentions, refusal, too_many
from support.forums.mock_server import DROP, LOSE_ANSWER, answer
from support.hosting import VOLLEY
from werkzeug.wrappers import Response

from pbem.times import DAY, HOUR

FAULTS = {
    "dropped": DROP,
    "answer lost": LOSE_ANSWER,
    "500": Response("Oops", 500),
    "429": too_many(0.01),
    "429 in JSON": answer({"errors": ["Wait."], "extras": {"wait_seconds": 0.01}}, 429),
    "a proxy's page": Response("<html>Back soon</html>", 200),
}


def due(club, side="red"):
    return club.game().clocks[side].due_at


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(
    "request_line", ["POST /forum/posts", "POST /forum/uploads", "GET /forum/t/", "GET /forum/top"]
)
def test_one_fault_loses_and_doubles_nothing(club, forum, topic, request_line, fault):
    forum.reply(topic, "Ann", VOLLEY)
    forum.fail(request_line, FAULTS[fault])
    club.serve(0 if "429" in fault else 1)
    club.serve()
    assert not forum.has_faults_left and club.sheets() == [("red", VOLLEY)]
    (_, report) = forum.said_in(topic)
    assert VOLLEY in report and "upload://" in report
    forum.reply(topic, "Bo", "pass")
    club.serve()
    assert len(club.sheets()) == 2


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_secrets_comes_through_many_faults_as_through_none(club, forum, seed):
    club.join(forum)
    Path("ambush.toml").write_text(ambush.position())
    club.new(scenario="ambush.toml")
    club("topic duel")
    random = Random(seed)

    def serve_through_faults():
        for _ in range(3):
            forum.fail(
                random.choice(["POST /forum/posts", "POST", ""]),
                random.choice([*FAULTS.values(), LOSE_ANSWER]),
                random.randrange(3),
            )
            club.serve(None)
        while "try again" in club.serve(None):
            pass

    serve_through_faults()
    for side, sheet in ambush.sheets():
        member = {"red": "Ann", "blue": "Bo"}[side]
        forum.reply(forum.messages_with(member)[0], member, sheet) if forum.messages_with(
            member
        ) else forum.new_topic(member, sheet, to=["judge"])
        serve_through_faults()
    (topic,) = forum.public_topics()
    marks = [post["raw"][-25:] for post in forum.posts if post["username"] == "judge"]
    assert len(club.sheets()) == 3 and len(forum.said_in(topic)) == 5 and len(marks) == len(set(marks))
    assert len(forum.messages_with("Bo")) == 1 and "".join(forum.said_to("Bo")).count("Played for blue") == 3


def test_a_new_topic_is_found_again_among_many_newer_posts(club, forum):
    club.join(forum)
    club.new()
    club("topic duel")
    forum.fail("POST /forum/posts", LOSE_ANSWER)
    club.serve(1)
    (topic,) = forum.public_topics()
    forum.reply(topic, "Ann", VOLLEY)
    other = forum.new_topic("Cy", "Talk")
    for number in range(120):
        forum.reply(other, "Cy", f"Talk {number}")
    club.serve()
    assert forum.public_topics() == [topic, other] and len(club.sheets()) == 1


def test_a_long_wait_is_obeyed_by_later_runs(club, forum, topic):
    forum.fail("GET", too_many(600))
    club.serve(1)
    asked = len(forum.asked)
    assert "asks for a wait" in club.serve(1) and len(forum.asked) == asked
    club.skipped += 601
    club.serve()


def test_a_limit_on_private_messages_does_not_stop_the_game(club, forum, topic):
    forum.new_topic("Bo", "status", to=["judge"])
    forum.fail("POST /forum/posts", answer({"errors": ["Too many today."]}, 429, Retry_After=HOUR))
    club.serve(1)
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    assert len(forum.said_in(topic)) == 2 and not forum.said_to("Bo")
    club.skipped += HOUR + 1
    club.serve()
    assert len(forum.said_to("Bo")) == 1


def test_a_full_private_message_is_followed_by_a_new_one(club, forum, topic):
    forum.longest_message = 2
    forum.new_topic("Bo", "status", to=["judge"])
    club.serve()
    forum.reply(forum.messages_with("Bo")[-1], "Bo", "luck")
    club.serve()
    assert [len(forum.said_in(id)) for id in forum.messages_with("Bo")] == [0, 1, 1]


def test_a_post_that_waits_for_approval_is_not_sent_again_and_holds_the_deadline(club, forum, topic):
    forum.needs_approval = True
    forum.reply(topic, "Ann", VOLLEY)
    assert "approve" in club.serve(1)
    club.skipped += 5 * DAY
    club.serve(1)
    assert len(forum.pending) == 1
    forum.approve()
    club.serve()
    assert len(forum.said_in(topic)) == 2 and due(club, "blue") > time.time() + 2.9 * DAY


def test_a_refused_map_does_not_hold_up_the_turn(club, forum, topic):
    forum.reply(topic, "Ann", VOLLEY)
    forum.fail("POST /forum/uploads", refusal("No images."))
    assert "No images" in club.serve(1) and "refused the map" in forum.said_in(topic)[-1]


def test_the_deadline_reminds_gives_grace_and_follows_the_policy(club, forum, topic):
    for hours, words in ((50, "remind"), (23, "grace"), (25, "The winner is blue")):
        club.skipped += hours * HOUR
        club.serve()
        assert words in (post := forum.said_in(topic)[-1]) and "ann" in mentions(post)
    assert len(forum.said_in(topic)) == 4
    club("export duel -o duel.jsonl")
    club("verify duel.jsonl")


def test_orders_posted_in_time_count_however_late_they_are_read(club, forum, topic):
    forum.new_topic("Ann", VOLLEY, to=["judge"])
    club.skipped += 30 * DAY
    club.serve()
    assert len(club.sheets()) == 1 and due(club, "blue") > time.time() + 2.9 * DAY


def test_an_outage_runs_no_deadline_and_its_time_is_given_back(club, forum, topic):
    first, forum.down = due(club), True
    club.serve(1)
    club.skipped += 10 * DAY
    club.serve(1)
    forum.down = False
    club.serve()
    assert len(club.game().entries) == 1 and due(club) == pytest.approx(first + 10 * DAY, abs=60)


def test_no_deadline_runs_while_the_topic_is_closed(club, forum, topic):
    first = due(club)
    forum.close(topic)
    assert "It is closed" in club.serve(1)
    club.skipped += 10 * DAY
    club.serve(1)
    assert "runs the deadlines" in club("timeout duel --side red", status=1)
    forum.close(topic, False)
    club.serve()
    assert len(club.game().entries) == 1 and due(club) == pytest.approx(first + 10 * DAY, abs=60)


def test_a_game_can_be_moved_to_a_new_topic_though_its_title_is_taken(club, forum, topic):
    club("topic duel new")
    club.serve(1)
    club.serve()
    forum.reply(forum.public_topics()[1], "Ann", VOLLEY)
    club.serve()
    assert len(club.sheets()) == 1


def test_refusing_private_messages_stops_no_clock_in_an_open_game(club, forum, topic):
    forum.members.remove("ann")
    forum.new_topic("Ann", "status", to=["judge"])
    for _ in range(4):
        club.serve(1)
        club.skipped += 2.5 * DAY
    assert club.game().state.result.winner == "blue" and "Please allow it" in forum.said_in(topic)[1]


def test_nobody_forfeits_while_the_judge_cannot_post_and_the_host_is_told(club, forum, topic):
    Path("home/judge.toml").write_text('host = "host@example.org"\n' + Path("home/judge.toml").read_text())
    forum.topics[topic]["closed"] = True
    for _ in range(4):
        club.skipped += 2.5 * DAY
        club.serve(1)
    assert not club.game().state.result and "host@example.org" in club("status")
    assert "The topic is closed" in club("topic duel") and "The topic is closed" in club("status duel")
    club("topic duel", other := forum.new_topic("Cy", "Let us go on here."))
    club.serve()
    assert due(club) > time.time()
    forum.reply(other, "Ann", VOLLEY)
    club.serve()
    assert len(club.sheets()) == 1


def test_a_restored_home_plays_no_post_again(club, forum, topic):
    club("backup old.sqlite")
    forum.reply(topic, "Bo", "say Before the fire")
    forum.reply(topic, "Ann", VOLLEY)
    club.serve()
    club.skipped += 60
    Path("home/pbem.sqlite").unlink()
    club("restore old.sqlite")
    club("resume duel --rewind")
    club.serve()
    assert not club.sheets() and len(club.game().entries) == 2
    forum.reply(topic, "Ann", "pass")
    club.serve()
    assert club.sheets() == [("red", "pass")]


def test_two_running_judges_play_and_post_once(club, forum, channel):
    club.settings("poll_seconds = 0.1")
    club.join(forum)
    club.settings('[discord]\nwebhook_env = "WEBHOOK"')
    club.hook(channel)
    club.new("--public")
    club("topic duel", topic := forum.new_topic("Cy", "Ann against Bo"))
    forum.reply(topic, "Ann", VOLLEY)
    judges = [
        subprocess.Popen([sys.executable, "-m", "pbem", "serve"], stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    try:
        for _ in range(600):
            if len(forum.said_in(topic)) >= 2 and len(channel.messages) >= 2:
                break
            time.sleep(0.1)
    finally:
        for judge in judges:
            judge.terminate()
            judge.wait()
    assert len(club.sheets()) == 1 and len(forum.said_in(topic)) == len(channel.messages) == 2
