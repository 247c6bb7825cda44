"""Public games in a Discord channel."""

import json
from pathlib import Path

import pytest
from support import ambush
from support.forums.discord import TOKEN
from support.forums.mock_server import DROP, answer
from support.hosting import VOLLEY, WHOLE_GAME
from werkzeug.wrappers import Response

from pbem.times import DAY


@pytest.fixture(autouse=True)
def joined(club, channel):
    club.settings('host = "host@example.org"\n[discord]\nwebhook_env = "WEBHOOK"')
    club.hook(channel)


def text_of(message):
    return json.dumps({key: message[key] for key in ("content", "embeds")}, ensure_ascii=False)


def test_each_turn_of_a_public_game_is_one_message_with_its_map_and_no_ping(club, channel):
    club.real_maps()
    club.settings('[web]\nurl = "https://ogre.example.org"')
    club.new("--public", red="Ann <ann@example.org>")
    club.new(name="hidden")
    for side, sheet in WHOLE_GAME:
        club.submit(side, sheet)
    club.serve()
    club.serve()
    assert len(channel.messages) == 6 and "The winner is blue" in channel.messages[-1]["content"]
    assert "Is that all?" in text_of(channel.messages[3])
    for message in channel.messages:
        (embed,), (name, png) = message["embeds"], message["files"]["files[0]"]
        assert message["allowed_mentions"] == {"parse": []} and message["query"] == {"wait": "true"}
        assert embed["image"]["url"] == f"attachment://{name}" and png.startswith(b"\x89PNG\r\n")
        assert embed["url"] == "https://ogre.example.org/games/duel"
        assert "hidden" not in text_of(message) and "ann@" not in text_of(message)


def test_a_turn_of_several_sheets_is_told_once(club, channel):
    club.new("--public")
    club.submit("red", f"{VOLLEY}\npause")
    club.serve()
    club.submit("red", "pass")
    club.serve()
    assert len(channel.messages) == 2 and "HWZ1" in text_of(channel.messages[1])


def test_the_channel_sees_what_a_spectator_sees(club, channel):
    Path("ambush.toml").write_text(ambush.position("other types"))
    club.new("--public", scenario="ambush.toml")
    for side, sheet in ambush.sheets("other types"):
        club.submit(side, sheet)
    club.serve()
    told = "".join(map(text_of, channel.messages))
    assert len(channel.messages) == 4 and "SECRETID7" not in told and "standing" not in told
    assert {message["files"]["files[0]"][1] for message in channel.messages} == {b"\x89PNG of None"}


def test_players_words_stay_text_and_a_long_turn_fits(club, channel):
    club.new("--public", blue="forum:`@everyone")
    club.submit("red", "say ``` [win](https://evil.example) write to bo@example.org.\npass")
    for _ in range(5):
        club.submit("blue", "\n".join([f"say {'🙂 more ' * 50}"] * 4))
    club.submit("blue", "pass")
    club.serve()
    _, first, long = channel.messages
    assert "`''' [win](https://evil.example) write to" in text_of(first) and "bo@" not in text_of(first)
    assert first["content"].count("`") == 2 and "too long for this channel" in text_of(long)


@pytest.mark.parametrize("fault", [DROP, Response("Oops", 502), Response("error code: 1010", 403)])
def test_turns_wait_in_order_while_discord_fails(club, channel, fault):
    club.new("--public")
    club.submit("red", VOLLEY)
    channel.fail("POST", fault)
    club.serve(1)
    assert not channel.messages
    club.serve()
    assert ["waiting for red" in message["content"] for message in channel.messages] == [True, False]


def test_a_refused_message_holds_up_no_other_game(club, channel):
    for name in ("duel", "other", "third"):
        club.new("--public", name=name)
    for _ in range(3):
        channel.fail("POST", answer({"message": "Blocked", "code": 200000}, 400))
    assert "duel is stuck" in club.serve(1)
    assert ["embeds" in message for message in channel.messages] == [False, True]
    club.serve()
    assert "duel" in channel.messages[2]["content"]


def test_rate_limits_are_obeyed(club, channel):
    club.new("--public")
    channel.fail("POST", answer({"retry_after": 0.05, "global": False}, 429, Retry_After=100))
    channel.headers = {"X_RateLimit_Remaining": 0, "X_RateLimit_Reset_After": 90.5}
    club.serve()
    club.submit("red", VOLLEY)
    assert "asks for a wait" in club.serve(1) and len(channel.asked) == 2
    club.skipped += 91
    club.serve()
    assert len(channel.messages) == 2


def test_a_webhook_that_is_gone_is_never_used_again_and_is_not_logged(club, channel):
    club.new("--public")
    channel.token = "another-token-altogether"
    club.serve(1)
    assert "Make a new one" in club.serve(1) and len(channel.asked) == 1
    assert (
        TOKEN not in club.log + club("status") and TOKEN.encode() not in Path("home/pbem.sqlite").read_bytes()
    )
    club.hook(channel)
    club.serve()
    assert len(channel.messages) == 1


def test_a_threads_id_is_kept(club, channel, monkeypatch):
    monkeypatch.setenv("WEBHOOK", f" {channel.url}?thread_id=77\n")
    club.new("--public")
    club.serve()
    assert channel.messages[0]["query"] == {"thread_id": "77", "wait": "true"}


def test_old_games_do_not_flood_a_new_channel(club, channel):
    club.new("--public")
    club.new("--public", name="over")
    club("end over --draw --reason Done.")
    for side, sheet in WHOLE_GAME[:4]:
        club.submit(side, sheet)
    club.skipped += 2 * DAY
    club.serve()
    assert len(channel.messages) == 1


@pytest.mark.parametrize("url", ["", f"http://discord.example/api/webhooks/1/{TOKEN}", TOKEN])
def test_a_missing_or_unsafe_webhook_is_refused_unshown(club, monkeypatch, url):
    monkeypatch.setenv("WEBHOOK", url)
    error = club("serve --once", status=2)
    assert "webhook_env" in error and TOKEN not in error
