"""The replay of a game in which the moderator has stepped in, or a turn was taken back."""

from support.hosting import play, start, start_solo

from pbem.judge.judge import Judge
from pbem.judge.play.moderator import Moderator
from pbem.judge.play.undos import take_back_alone
from pbem.judge.replay_page import replay_page


def test_the_counters_go_back_at_an_undo_and_follow_a_correction(phone, tmp_path):
    with Judge(tmp_path / "home") as judge:
        game = start(judge)
        play(judge, game, "red", "move INF1 0303")
        with judge.home.transaction(write=True) as db:
            Moderator(db, game, "<b>A slip</b>", 0).undo()
            Moderator(db, game, "Misplaced.", 0).correct("move HVY1 0909\nremove HWZ1")
        phone.open(replay_page(judge.export(game)))
    assert phone.badge() == "\u2713 Signatures and dice"
    phone.press("Next")
    assert phone.counters()["INF1"] == "0303"
    phone.press("Next")
    assert phone.counters()["INF1"] == "0302" and "<b>A slip</b>" in phone.text()
    phone.press("Next")
    assert phone.counters() == {"HVY1": "0909", "INF1": "0302", "O1": "0505"}
    assert "red (undone)" in phone.page.text_content("#turns")


def test_what_a_moderator_does_about_a_side_is_the_moderators(phone, judge):
    game = start(judge)
    with judge.home.transaction(write=True) as db:
        Moderator(db, game, "Away.", 0).replace_player("red", "Cy <cy@example.org>")
        Moderator(db, game, "Out of time.", 0).end("blue")
    page = replay_page(judge.export(game))
    phone.open(page)
    for words in ("gives red to a new player", "ends the game with a ruling"):
        phone.press("Next")
        assert phone.text().startswith("From the moderator") and words in phone.text()
    phone.press("Next")
    assert "Blue wins, because the moderator ruled so." in phone.text() and "example.org" not in page


def test_a_turn_taken_back_against_the_computer_is_a_step(phone, judge):
    game = start_solo(judge)
    play(judge, game, "red", "move INF1 0303")
    with judge.home.transaction(write=True) as db:
        take_back_alone(db, game, "red", 0)
    phone.open(replay_page(judge.export(game)))
    assert phone.badge() == "\u2713 Signatures and dice"
    before = phone.counters()
    phone.page.keyboard.press("End")
    phone.press("Back")
    assert phone.counters() == before and "against the computer, red takes the game back" in phone.text()
