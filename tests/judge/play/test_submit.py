import json

import pytest
from support import outsider
from support.hosting import SKIRMISH, VOLLEY, WHOLE_GAME, dump, entries, play, refusal, sql, start

from pbem.bot.strong import player
from pbem.errors import InputError
from pbem.game.loading.load import load_scenario
from pbem.judge import judge as judges
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet


def test_a_whole_game_follows_the_protocol(judge, game):
    used = [play(judge, game, side, text).dice_used for side, text in WHOLE_GAME]
    written = entries(judge, game)
    outsider.assert_sound(written)
    assert (
        " ".join(entry["kind"] for entry in written) == "game sheet sheet message sheet sheet sheet opening"
    )
    assert [len(entry.get("rolls", [])) for entry in written[1:-1]] == used
    assert used[0] == 2
    assert [entry["salt"] for entry in written if "link" in entry][:3] == ["purple heron", "treads up", None]
    (opened,) = written[-1]["opened"]
    value = json.dumps(opened["value"], separators=(",", ":"))
    assert outsider.sha(f"{opened['nonce']} {value}") == written[0]["commitment"]
    assert opened["value"]["secret"] not in json.dumps(written[:-1])
    assert "example.org" not in json.dumps(written)


def test_a_check_changes_nothing_and_needs_no_dice(judge, game):
    sql(judge.home.folder, "DROP TABLE chains")
    before = dump(judge.home.folder)
    assert judge.check(game, "RED", read_sheet(VOLLEY)).check.forecasts
    assert dump(judge.home.folder) == before


@pytest.mark.parametrize(
    ("side", "text", "message"),
    [
        ("red", "orders duel turn 1\npass", "turn 2 is expected from red."),
        ("red", "orders duel turn 3\npass", "turn 2 is expected from red."),
        ("blue", "orders duel turn 1\npass", "turn 2 is expected from blue, after red has played"),
        ("red", "orders other turn 2\npass", "for the game other"),
        ("red", "orders other\nsay hello", "for the game other"),
        ("red", "resign other", "resign duel"),
        ("red", "salt too late\npass", "salt"),
        ("blue", "pass", "red"),
        ("red", "", "orders"),
    ],
)
def test_refusals(judge, game, side, text, message):
    play(judge, game, "red", "Orders DUEL turn 1\npass")
    play(judge, game, "blue", "orders duel turn 1 code k7m2q9x4tb\npass")
    assert message in refusal(judge, game, side, text)[0].message


def test_the_set_up_is_turn_0(judge):
    game = judge.new_game("duel", load_scenario("basic"), {"ogre": "forum:A", "defense": "forum:B"})
    assert "turn 0" in refusal(judge, game, "defense", "orders duel turn 1\nplace CP at 0801")[0].message
    assert "turn 1" in refusal(judge, game, "ogre", "orders duel turn 0\npass")[0].message


def test_a_message_or_a_resignation_may_answer_an_old_report(judge, game):
    play(judge, game, "red", "pass")
    play(judge, game, "red", "orders duel turn 1\nsay Your move")
    play(judge, game, "red", "orders duel turn 1\nresign DUEL")
    assert refusal(judge, game, "blue", "pass")


def test_a_code_serves_for_one_sheet_that_plays(judge, game):
    red, blue = (player.code for player in game.players.values())
    play(judge, game, "red", "say Thinking")
    assert game.players["red"].code == red != blue
    play(judge, game, "red", f"{VOLLEY}\npause")
    assert (game.players["red"].code == red, game.players["blue"].code == blue) == (False, True)


def test_a_code_is_stored_nowhere_that_it_was_typed(judge, game):
    red, blue = (player.code for player in game.players.values())
    text = f"salt {red}\nsay Is {red.upper()} mine, or {blue}?\n{VOLLEY}\npause\nsay {red}"
    receipt = play(judge, game, "red", text)
    seen = judge.export(game).decode() + repr(
        (receipt.briefing, sql(judge.home.folder, "SELECT * FROM outbox"))
    )
    assert "mine, or" in seen
    assert red not in seen.lower() and blue not in seen.lower()
    assert verify(judge.export(game)).ok


def test_sides_with_mail_are_queued_to_be_told(judge):
    game = start(judge, blue="forum:Blue")
    play(judge, game, "red", f"{VOLLEY}\npause\nsay later")
    play(judge, game, "blue", "resign duel")
    rows = sql(judge.home.folder, "SELECT side, first_seq, content FROM outbox")
    assert [row[:2] for row in rows] == [("red", 0), ("red", 1), ("red", 2)]
    assert json.loads(rows[1][2])["unplayed"] == ["say later"]


def test_briefings_start_with_the_readers_last_turn(judge, game):
    def told(side=None, turn=None):
        return [chapter.seq for chapter in judge.briefing(game, side, turn).chapters]

    assert told("red") == told() == [0]
    play(judge, game, "red", "pass")
    assert (told("red"), told("blue")) == ([1], [0, 1])
    play(judge, game, "blue", "move O1 0506")
    play(judge, game, "red", "move INF1 0303\npause")
    play(judge, game, "red", "pass")
    assert (told("red"), told("blue"), told()) == ([3, 4], [2, 3, 4], [2, 3, 4])
    assert (told(turn=0), told("red", 1), told(turn=2)) == ([0], [1, 2], [3, 4])
    first = judge.briefing(game, "blue", 1)
    assert (first.before.units["O1"].hex, first.view.units["O1"].hex) == ("0505", "0506")
    assert first.view.units["INF1"].hex == "0302"
    assert first.code is None
    with pytest.raises(InputError, match="reached turn 2"):
        judge.briefing(game, turn=3)


def test_the_computer_sets_up_and_answers(judge):
    game = judge.new_game("solo", load_scenario("basic"), {"ogre": "ogre@example.org", "defense": "BOT"})
    assert (game.state.turn, game.state.to_move) == (1, "ogre")
    receipt = play(judge, game, "ogre", "move O1 0822")
    assert [chapter.side for chapter in receipt.briefing.chapters] == ["ogre", "defense"]
    assert (game.state.turn, game.state.to_move) == (2, "ogre")
    assert verify(judge.export(game)).ok


def test_computers_play_to_the_end(judge):
    game = start(judge, red="bot", blue="bot")
    assert game.state.result
    assert verify(judge.export(game)).result == game.state.result


@pytest.mark.parametrize("write", [lambda *_: "move NOBODY 0101", lambda *_: 1 / 0])
def test_computers_that_get_nowhere_pass_and_are_stopped(judge, monkeypatch, write):
    monkeypatch.setattr(judges, "MOST_BOT_SHEETS", 4)
    monkeypatch.setattr(player, "write_sheet", write)
    game = judge.new_game("duel", load_scenario(SKIRMISH), {"red": "bot", "blue": "bot"})
    judge.play_bots(game)
    assert [entry["orders"].splitlines()[-1] for entry in entries(judge, game)[1:]] == ["pass"] * 4
