"""Who is one player, and which games count for them."""

import pytest
from support.hosting import SKIRMISH, lasting_skirmish

pytestmark = pytest.mark.usefixtures("no_pictures")

ANN, BOB = "Ann <ann@example.org>", "Bob <bob@example.org>"


def test_a_mailbox_is_one_player_and_a_name_is_not(club):
    club.won("one", ANN, "Ann <other@example.org>")
    club.won("two", "ANN@Example.org", "quiet@example.org")
    club.won("three", "forum:kai", "forum:me@example.org")
    club.won("four", "forum:KAI", "quiet@example.org")
    records = {name: figures.split(" ", 1)[1] for name, figures in club.players().items()}
    assert records == {
        "Ann": "2 0 0",
        "KAI": "2 0 0",
        "Ann (2)": "0 0 1",
        "Player 1": "0 0 2",
        "Player 2": "0 0 1",
    }


def test_games_are_rated_in_the_order_that_they_ended(club):
    club.new("first", ANN, BOB)
    club.won("second", BOB, ANN)
    assert club.players() == {"Bob": "1560? 1 0 0", "Ann": "1440? 0 0 1"}
    club.send("first", "blue", "resign first")
    assert list(club.players()) == ["Ann", "Bob"]  # the later win was the upset


def test_a_rating_is_provisional_for_four_games(club):
    for number in range(5):
        club.won(f"game-{number}", ANN, BOB)
    assert "?" not in club.players()["Ann"]
    club("publish game-0 --remove")
    assert club.players()["Ann"].endswith("? 4 0 0")


def test_a_draw_counts_and_no_result_does_not(club):
    club.new("void", ANN, BOB)
    club("end void --no-result --reason gone")
    club.won("alone", ANN, ANN)
    assert club.players() == {"Ann": "– 0 0 0", "Bob": "– 0 0 0"}
    assert "No result" in club.text("game-void.html")
    club.new("level", ANN, BOB)
    club("end level --draw --reason agreed")
    assert club.players() == {"Ann": "1500? 0 1 0", "Bob": "1500? 0 1 0"}


def test_a_player_who_left_is_not_credited_with_the_substitutes_win(club):
    club.new("duel", ANN, BOB)
    club.send("duel", "red", "pass")
    club("replace duel red=forum:Sub --reason away")
    club.send("duel", "blue", "resign duel")
    assert club.players() == {"Sub": "– 1 0 0", "Bob": "– 0 0 1"}


def test_a_withdrawal_costs_only_the_games_that_had_begun(club):
    club("tournament new --name cup --public --player Ann=forum:Ann --player Bob=forum:Bob", SKIRMISH)
    club.send("cup-r1-1a", "red", "pass")
    club("tournament withdraw cup Bob --reason away")
    assert club.players() == {"Ann": "1560? 1 0 0", "Bob": "1440? 0 0 1"}
    assert "not rated, as nobody played" in club.text("game-cup-r1-1b.html")


def test_a_solo_game_counts_unless_a_turn_was_taken_back(club, tmp_path):
    (tmp_path / "long.toml").write_text(lasting_skirmish())
    for name in ("fair", "again"):
        club(f"new long.toml --game {name} --public --player red=forum:Ann --player blue=bot:plain")
    club.send("again", "red", "pass")
    club.send("again", "red", "offer undo")
    for name in ("fair", "again"):
        club(f"end {name} --winner red --reason time")
    assert club.players() == {"Ann": "1560? 1 0 0", "The plain computer": "1440? 0 0 1"}


def test_allies_share_a_result_and_their_number_gives_no_odds(club):
    seats = "--player ogre=forum:Ann --player wingman=forum:Bob --player defense=forum:Kai"
    club(f"new mark-iiis-attacking --option three-players --game war --public {seats}")
    club("end war --draw --reason time")
    assert set(club.players().values()) == {"1500? 0 1 0"}
    club(f"new mark-iiis-attacking --option three-players --game next --public {seats}")
    club("end next --winner wingman --reason time")
    players = club.players()
    assert players["Ann"] == players["Bob"] > "1500" > players["Kai"]
