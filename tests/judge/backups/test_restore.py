"""A home comes back from a backup, and no link that a player may have seen is used again."""

import shutil
import time
from pathlib import Path

import pytest
from support import ambush, drand, outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, Terminal, dump, entries, play, refusal
from support.mail.post_office import BLUE, DAY, HOST, RED, Office, code, reply, text

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.backups.back_up import back_up
from pbem.judge.judge import Judge
from pbem.judge.play.acts import take_vacation
from pbem.judge.policy.terms import read_terms
from pbem.judge.verify.transcript import verify
from pbem.report import maps
from pbem.trust import beacon


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    return Terminal(tmp_path, monkeypatch, capsys)


@pytest.fixture
def lost(pbem):
    """The home that will be lost. The fixture `judge` has the one that is restored."""
    with Judge(Path("lost")) as judge:
        yield judge


def backed_up(lost, scenario=None, first=VOLLEY, **more):
    game = lost.new_game(
        "duel", scenario or load_scenario(SKIRMISH), PLAYERS | more.pop("players", {}), **more
    )
    play(lost, game, "red", first)
    back_up(lost.home, Path("copy.sqlite"))
    return game


def links(judge, game):
    return {entry["link"] for entry in entries(judge, game) if "link" in entry}


def test_the_key_is_shown_and_comes_back(pbem, lost):
    assert "no games" in pbem("key", status=2)
    game = backed_up(lost)
    assert game.key[:32] in pbem("restore copy.sqlite")
    assert pbem.json("key --json") == {"key": game.key, "fingerprint": game.key[:32]}
    assert Path("home/pbem.sqlite").stat().st_mode & 0o077 == 0


def test_the_sides_confirm_by_mail(pbem, lost, judge):
    old = Office(lost)
    game = backed_up(lost, deadline=read_terms("1d", "forfeit", "0"))
    old.post()
    pbem("restore copy.sqlite")
    office = Office(judge)
    assert [mail["Subject"].split(" - ")[1] for mail in office.post()] == ["please confirm the head"] * 2
    assert game.head not in text(asked := office.newest[BLUE]) and office.wait(30 * DAY) == []
    assert "restored from a backup" in text(office.take(reply(old.newest[BLUE], "pass"))[0])
    assert "not played" in text(office.reply(BLUE, "pass")[0])
    assert "hex digits" in text(office.reply(BLUE, f"confirm {game.head[:20]}")[0])
    assert "held until red can" in text(office.reply(BLUE, f"Confirm\n{game.head.upper()}")[0])
    assert "held" in refusal(judge, office.game, "blue", "pass")[0].message
    red, blue = office.reply(RED, f"confirm {game.head}")
    assert "fresh dice" in text(red) and "your move" in blue["Subject"] and code(blue) != code(asked)
    office.reply(BLUE, "pass")
    play(lost, game, "blue", "pass")
    assert len(links(judge, office.game) - links(lost, game)) == 1 and office.game.clocks["red"].due_at
    assert "restored from a backup there." in " ".join(office.verified().not_proved)


def test_a_head_from_after_the_backup_keeps_the_game_held(pbem, lost, judge):
    game = backed_up(lost)
    play(lost, game, "blue", "pass")
    pbem("restore copy.sqlite")
    office = Office(judge)
    office.post()
    assert {mail["To"] for mail in office.reply(BLUE, f"confirm {game.head}")} == {BLUE, HOST}
    assert "newer transcript" in pbem("resume duel --head", game.head, status=1)
    assert "red and blue to confirm" in pbem("games")
    pbem("resume duel --rewind")
    assert "gave up any turns" in " ".join(pbem("report duel --side blue").split())
    pbem.submit("blue", "pass")
    assert len(links(judge, office.game) - links(lost, game)) == 1
    assert "nobody confirmed" in " ".join(office.verified().not_proved)
    assert verify(judge.export(office.game), head=game.head).failure.test == "head"


def test_the_host_confirms_for_each_side_and_the_computer_needs_no_asking(pbem, lost, judge):
    game = backed_up(lost, players={"blue": "bot"}, first="say Hello.")
    other = lost.new_game("other", game.scenario, PLAYERS)
    back_up(lost.home, Path("both.sqlite"))
    pbem("restore both.sqlite")
    assert "fresh dice" in pbem("resume duel --side RED --head", game.head)
    assert "still held for blue" in pbem("resume other --side red --head", other.head)
    assert "nothing to confirm" in pbem("resume duel --rewind", status=1)
    assert "one of" in pbem("resume other", status=2)
    assert entries(judge, judge.open("duel"))[-1]["confirmed"] == {"red": "host", "blue": "computer"}


def test_a_newer_transcript_brings_a_vacation_back(pbem, lost, judge):
    game = backed_up(lost, deadline=read_terms("3d"))
    with lost.home.transaction(write=True) as db:
        take_vacation(db, game, "blue", 14, now := time.time())
    Path("newer.jsonl").write_bytes(lost.export(game))
    pbem("restore copy.sqlite")
    pbem("resume duel --transcript newer.jsonl")
    assert judge.open("duel").clocks["blue"].due_if_sent(now) >= round(now) + 17 * DAY


@pytest.mark.parametrize("last", ["say Hello.", "resign duel"])
def test_a_newer_transcript_brings_the_lost_turns_back(pbem, lost, judge, last):
    game = backed_up(lost)
    older = entries(lost, game)[:-1]
    for side, orders in (("blue", "pass"), ("red", VOLLEY), ("red", last)):
        play(lost, game, side, orders)
    pbem("restore copy.sqlite")
    before = dump(judge.home.folder)
    for wrong in (older, outsider.resigned(entries(lost, game))):
        Path("wrong.jsonl").write_bytes(outsider.dumps(wrong))
        assert "not a newer transcript" in pbem("resume duel --transcript wrong.jsonl", status=1)
    assert dump(judge.home.folder) == before
    Path("newer.jsonl").write_bytes(lost.export(game))
    pbem("resume duel --transcript newer.jsonl")
    if not game.state.result:
        pbem.submit("blue", "resign duel")
    found = verify(judge.export(judge.open("duel")), game.key, game.head)
    assert found.ok and found.result and "over" in pbem("games")


def test_lost_secrets_come_back_only_with_the_opening(pbem, lost, judge):
    game = backed_up(lost, read_scenario(ambush.position()), "pass")
    for orders, status in (("pass", 1), ("resign duel", 0)):
        play(lost, game, "blue", orders)
        Path("newer.jsonl").write_bytes(lost.export(game))
        pbem("restore copy.sqlite", status=2 * (not status))
        assert ("only the lost home" in pbem("resume duel --transcript newer.jsonl", status=status)) == status
    assert judge.export(judge.open("duel")) == lost.export(game)


def test_an_announced_sheet_keeps_its_dice_and_the_fresh_anchor_follows(pbem):
    with Judge(Path("lost"), lambda: beacon.due_at(123) - 60) as lost:
        game = backed_up(lost, notice=60)
    with drand.Relay().serve(Path("home")).serve(Path("lost")) as relay:
        pbem("restore copy.sqlite")
        pbem("report duel")
        assert relay.asked == []
        pbem("resume duel --head", game.head)
        here, there = (outsider.loads(pbem(f"--home {home} export duel -o -")) for home in ("home", "lost"))
    assert here[:-1] == there and here[-1]["kind"] == "anchor" and verify(outsider.dumps(here)).ok


def test_restore_names_a_game_that_was_damaged_after_its_backup(pbem, lost):
    sig = backed_up(lost).entries[-1].signed.sig.encode()
    Path("copy.sqlite").write_bytes(Path("copy.sqlite").read_bytes().replace(sig, sig[::-1]))
    assert "the signature of entry 1 has changed" in pbem("restore copy.sqlite")


def test_restore_replaces_nothing_and_leaves_nothing_of_a_bad_backup(pbem, lost):
    backed_up(lost)
    whole = Path("copy.sqlite").read_bytes()
    for data, why in (
        (b"", "empty"),
        (b"junk" * 500, "damaged"),
        (whole[: len(whole) // 2], "damaged"),
        (whole.replace(b"CREATE TABLE games", b"CREATE \xff\xffBLE games"), "damaged"),
    ):
        Path("bad.sqlite").write_bytes(data)
        assert why in pbem("restore bad.sqlite", status=2) and not list(Path("home").iterdir())
    assert "no backup" in pbem("restore none.sqlite", status=2)
    shutil.copy("copy.sqlite", "home/pbem.sqlite")
    assert "replaces nothing" in pbem("restore copy.sqlite", status=2)
    assert Path("home/pbem.sqlite").read_bytes() == Path("copy.sqlite").read_bytes() == whole
