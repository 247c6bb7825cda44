"""Undos by agreement, and what a moderator's acts do to the mail."""

from support.hosting import VOLLEY
from support.mail.post_office import BLUE, DAY, RED, Office, code, reply, text

from pbem.judge.play.moderator import Moderator


def moderate(office, act, *given):
    game = office.game
    with office.judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, "For a good reason.", office.now), act)(*given)
    return office.post()


def test_players_agree_on_an_undo(office):
    office.reply(RED, VOLLEY)
    office.reply(RED, "undo please")
    offer = office.newest[BLUE]
    assert "red asks to take the game back to before the sheet from red" in text(offer)
    assert "Message from" not in text(offer)
    assert "already agreed" in text(office.reply(RED, "accept undo")[0])
    assert "one or the other" in text(office.reply(BLUE, "accept undo\npass")[0])
    assert all("Every side agrees" in text(mail) for mail in office.reply(BLUE, "I accept the undo."))
    assert "your move" in office.newest[RED]["Subject"]
    assert "undone" in text(office.take(reply(offer, "pass"))[0])
    assert any("consent" in gap for gap in office.verified().not_proved)


def test_a_new_player_is_not_held_to_the_old_players_offer(office):
    office.reply(RED, VOLLEY)
    office.reply(RED, "offer undo")
    moderate(office, "replace_player", "red", "new@example.org")
    assert "has been replaced" in text(office.reply(BLUE, "accept undo")[0])
    assert office.game.state.to_move == "blue"
    office.reply(BLUE, "decline undo")
    office.reply("new@example.org", "offer undo")
    office.reply(BLUE, "accept undo")
    assert office.game.state.to_move == "red"
    office.verified()


def test_playing_on_declines_an_undo(office):
    office.reply(RED, VOLLEY)
    office.reply(RED, "offer undo turn 1")
    office.reply(BLUE, "pass")
    assert "No undo is on offer" in text(office.reply(BLUE, "accept undo")[0])
    office.verified()


def test_a_replaced_player_is_told_and_never_gets_the_new_code(office):
    old = office.newest[BLUE]
    office.room.take(reply(office.newest[RED], VOLLEY))  # its reports are still queued
    mails = {mail["To"]: mail for mail in moderate(office, "replace_player", "blue", "new@example.org")}
    assert len(mails) == 3 and all("For a good reason." in text(mail) for mail in mails.values())
    assert code(mails["new@example.org"]) not in (code(old), None) and not code(mails[BLUE])
    office.take(reply(old, "pass"))
    assert len(office.sheets()) == 1
    office.reply("new@example.org", "pass")
    assert len(office.sheets()) == 2 and b"example.org" not in office.judge.export(office.game)
    office.verified()


def test_an_extension_and_a_pause_hold_off_the_deadline(judge):
    office = Office(judge)
    office.start("3d")
    due = office.game.clocks["red"].due_at
    moderate(office, "extend", 2 * DAY)
    assert office.game.clocks["red"].due_at == due + 2 * DAY
    assert all("on hold" in mail["Subject"] for mail in moderate(office, "pause"))
    assert office.wait(30 * DAY) == []
    assert "the moderator to resume it" in text(office.reply(RED, "status")[0])
    moderate(office, "resume")
    assert office.game.clocks["red"].due_at == office.now + 5 * DAY
    office.verified()
