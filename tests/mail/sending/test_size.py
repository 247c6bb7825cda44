"""How much a turn's mail weighs as it is sent."""

from random import Random

import pytest
from support.mail.post_office import JUDGE, RED, Office, read, text

from pbem.bot.plain import write_sheet
from pbem.game.loading.load import load_scenario
from pbem.orders.sheet import read_sheet
from pbem.report import maps


def with_a_map_of(size, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: bytes(size))


def pads(mail):
    return [part for part in mail.iter_attachments() if part.get_filename().endswith("-pad.html")]


# The first scenario that anyone plays, the most units, and the two largest maps.
@pytest.mark.parametrize(
    "name", ["basic", "ceasefire-collapse-advanced-ogre", "casey-joneski-ogre", "recon-in-force-ogre"]
)
def test_the_pad_for_a_set_up_and_a_first_turn_leaves_room_for_the_report(judge, name, monkeypatch):
    with_a_map_of(0, monkeypatch)
    scenario, office, rng = load_scenario(name), Office(judge), Random(1)
    game = judge.new_game("duel", scenario, {side: f"{side}@example.org" for side in scenario.side_names})
    while game.state.turn < 2:
        office.post()
        side = game.state.to_move
        (pad,) = pads(office.newest[f"{side}@example.org"])
        assert len(pad.as_bytes(policy=pad.policy.clone(linesep="\r\n"))) <= 65_000
        assert judge.submit(game, side, read_sheet(write_sheet(game.view(side), side, rng))).accepted


def test_a_mail_with_the_largest_map_has_its_pad(judge, monkeypatch):
    with_a_map_of(70_000, monkeypatch)
    judge.new_game("duel", load_scenario("basic"), {"ogre": "bot", "defense": RED})
    (letter,) = Office(judge).room.due()
    assert len(letter.data) < 200_000 and max(map(len, letter.data.split(b"\r\n"))) < 998
    assert pads(mail := read(letter.data)) and mail["From"].endswith(f"<{JUDGE}>")
    assert "pad is left out" not in text(mail)


@pytest.mark.parametrize(("size", "fits"), [(120_000, True), (200_000, False)])
def test_a_mail_that_would_be_too_large_loses_its_pad_and_says_so(judge, monkeypatch, size, fits):
    with_a_map_of(size, monkeypatch)
    judge.new_game("duel", load_scenario("basic"), {"ogre": "bot", "defense": RED})
    (letter,) = Office(judge).room.due()
    mail = read(letter.data)
    assert not pads(mail) and (len(letter.data) < 200_000) == fits
    for form in (text(mail), mail.get_body(("html",)).get_content()):
        assert "The order pad is left out" in form and "orders duel turn 0" in form


@pytest.mark.parametrize(("size", "attached"), [(70_000, True), (135_000, False)])
def test_a_last_report_has_the_transcript_if_there_is_room(judge, monkeypatch, size, attached):
    game = judge.new_game("duel", load_scenario("basic"), {"ogre": "bot", "defense": RED})
    judge.submit(game, "defense", read_sheet("use the sample setup"))
    judge.submit(judge.open("duel"), "defense", read_sheet("resign duel"))
    with_a_map_of(size, monkeypatch)
    *_, letter = Office(judge).room.due()
    names = [part.get_filename() for part in read(letter.data).iter_attachments()]
    assert ("duel.jsonl" in names, '"transcript duel"' not in text(read(letter.data))) == (attached, attached)
