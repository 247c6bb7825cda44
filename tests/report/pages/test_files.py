"""The pages as files: from the commands, in mail, and what they do not give away. No browser is needed."""

import re
from pathlib import Path

import pytest
from support import ambush
from support.browsing import unpacked
from support.hosting import PLAYERS, VOLLEY, Terminal, play
from support.mail.post_office import BLUE, JUDGE, RED, Office, code, read, reply

from pbem.game.loading.load import load_scenario, read_scenario, scenario_ids
from pbem.judge.judge import Judge
from pbem.judge.memory_game import Table
from pbem.judge.replay_page import replay_page
from pbem.mail.sending import letters
from pbem.orders.sheet import read_sheet
from pbem.report import maps
from pbem.report.pad.page import render_pad
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.table.setup.setup_tables import SetupTables
from pbem.rules.engine.dice import GivenDice
from pbem.rules.setup.sample_setup import draft_setup


@pytest.fixture
def office(judge, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    return Office(judge)


def test_a_secret_changes_neither_the_enemys_pad_nor_the_replay(tmp_path, monkeypatch):
    ambush.fix_dice(monkeypatch)
    pages = set()
    for version in ambush.VERSIONS:
        with Judge(tmp_path / version) as judge:
            game = judge.new_game("duel", read_scenario(ambush.position(version)), PLAYERS)
            for side, text in ambush.sheets(version)[:-1]:
                play(judge, game, side, text)
            replay = re.sub("[0-9a-f]{64,}", "#", replay_page(judge.export(game)))
            pages.add((render_pad(judge.briefing(game, "red")), replay))
    ((pad, replay),) = pages
    assert '"LT1"' in pad and "HWZ" not in pad and "Come on then." in replay


@pytest.mark.parametrize("name", scenario_ids()[::10])
def test_a_pad_for_the_set_up_and_the_first_turn_is_small_enough_to_mail(name):
    table = Table(load_scenario(name), GivenDice([1] * 99))
    while True:
        side = table.state.to_move
        assert len(render_pad(table.briefing(side), packed=True)) < 65_000
        if table.state.turn:
            break
        assert table.play(read_sheet("\n".join(draft_setup(table.view(side), side)))).check.accepted


@pytest.mark.parametrize("name", [name for name in scenario_ids() if name.startswith("moriya")])
def test_the_suggested_set_up_names_pieces_that_the_pad_has_whatever_they_are_called(name):
    table = Table(load_scenario(name), GivenDice([1] * 99))
    while not table.state.turn:
        view = table.view(side := table.state.to_move)
        tables = SetupTables(view, side, BoardDrawing(view)).data()
        assert {placed["piece"] for placed in tables["sample"]} <= tables["pieces"].keys()
        assert table.play(read_sheet("\n".join(draft_setup(view, side)))).check.accepted


def test_only_a_report_that_asks_for_a_turn_has_the_pad(office):
    office.start(observers=["watcher@example.org"])
    (pad,) = office.newest[RED].iter_attachments()
    assert pad.get_filename() == "duel-turn-1-pad.html"
    contents = unpacked(pad.get_content())
    assert f"duel turn 1 code {code(office.newest[RED])}" in contents and JUDGE in contents
    assert not [
        *office.newest[BLUE].iter_attachments(),
        *office.newest["watcher@example.org"].iter_attachments(),
    ]


def test_a_reply_that_brings_the_pad_back_is_played(office):
    office.start()
    mail = read(reply(office.newest[RED], VOLLEY))
    mail.add_attachment(
        next(office.newest[RED].iter_attachments()).get_content(), "html", filename="pad.html"
    )
    office.take(bytes(mail))
    assert len(office.sheets()) == 1


def test_a_pad_that_fails_holds_up_no_report(office, monkeypatch):
    monkeypatch.setattr(letters, "render_pad", lambda *given, packed: 1 / 0)
    office.start()
    assert "your move" in office.newest[RED]["Subject"] and not list(office.newest[RED].iter_attachments())


def test_the_commands(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem.start()
    pbem("pad duel --side red -o pad.html")
    assert '"subject":"duel turn 1"' in Path("pad.html").read_text()
    assert "waiting for red" in pbem("pad duel --side blue -o pad.html", status=2)
    pbem.submit("red", VOLLEY)
    pbem("export duel -o duel.jsonl")
    pbem("replay duel -o game.html")
    Path("saved.jsonl").write_text(Path("duel.jsonl").read_text(), encoding="utf-16", newline="\r\n")
    Path("cut.jsonl").write_text(Path("duel.jsonl").read_text()[:-9])
    assert "no game `dual`" in pbem("replay dual -o x.html", status=2)
    monkeypatch.setenv("PBEM_HOME", "nowhere")
    pbem("replay saved.jsonl -o file.html")
    assert Path("file.html").read_text() == Path("game.html").read_text()
    for source, words in (
        ("cut.jsonl", "Entry 1"),
        ("pad.html", "not a transcript"),
        ("lost.jsonl", "lost.jsonl"),
    ):
        assert words in pbem(f"replay {source} -o x.html", status=2)
    assert "would replace" in pbem("replay duel.jsonl -o duel.jsonl", status=2)
    assert not Path("x.html").exists() and not Path("nowhere").exists()
