"""Two games that differ only in a secret of blue's look the same to red and to a spectator."""

import re
from pathlib import Path

import pytest
from support import ambush
from support.browsing import unpacked
from support.hosting import PLAYERS, Terminal
from support.mail.post_office import BLUE, RED, Office

from pbem.game.loading.load import read_scenario
from pbem.judge.judge import Judge
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.players import CODE
from pbem.report import maps
from pbem.rules.engine.dice import GivenDice

OBSERVER = "watcher@example.org"
OTHERS = [name for name in ambush.VERSIONS if name != "usual"]


def masked(text):
    """Hashes, signatures and codes keep only their length."""
    return re.sub(rf"\b(?:[0-9a-f]{{24,}}|[0-9a-z]{{30,}}|{CODE})\b", lambda found: "#" * len(found[0]), text)


def at_the_terminal(folder, version, monkeypatch, capsys):
    folder.mkdir()
    pbem = Terminal(folder, monkeypatch, capsys)
    Path("ambush.toml").write_text(ambush.position(version))
    Path("probe.txt").write_text("fire O1 missile at 0110\nfire O1 main at HWZ1\nmove O1 to 0101")
    shown = [pbem(f"new ambush.toml --game duel --player red={RED} --player blue={BLUE}")]
    shown += [pbem("check duel probe.txt --side red", *more, status=1) for more in ((), ("--json",))]
    for side, text in ambush.sheets(version):
        said = pbem.submit(side, text)
        shown += [said] * (side == "red")
    for reader in ("", "--side red"):
        shown += [pbem(f"report duel {reader} {more}") for more in ("", "--format json", "--turn 0")]
        shown += [pbem(f"map duel {reader} -o map.svg"), Path("map.svg").read_text()]
        shown.append(pbem(f"map duel {reader} -o -"))
    shown += [pbem("export duel -o duel.jsonl"), Path("duel.jsonl").read_text(), pbem("verify duel.jsonl")]
    return [masked(text) for text in (*shown, pbem("status duel"), pbem("games --json"))]


def by_mail(folder, version):
    with Judge(folder) as judge:
        office = Office(judge)
        judge.new_game("duel", read_scenario(ambush.position(version)), PLAYERS, observers=[OBSERVER])
        mails = office.post()
        for side, text in ambush.sheets(version):
            mails += office.reply(PLAYERS[side], text)
        assert len(office.sheets()) == 3
        mails += office.reply(RED, "transcript\nstatus")
    parts = [part for mail in mails if mail["To"] != BLUE for part in mail.walk() if not part.is_multipart()]
    subjects = [mail["Subject"] for mail in mails if mail["To"] != BLUE]
    texts = (unpacked(part.get_payload(decode=True).decode()) for part in parts)
    return [masked(text) for text in (*subjects, *texts)]


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    ambush.fix_dice(monkeypatch)


def test_the_commands_show_the_same(tmp_path, monkeypatch, capsys):
    usual = at_the_terminal(tmp_path / "usual", "usual", monkeypatch, capsys)
    assert "LT1" in usual[-4] and "Come on then." in usual[-4] and "treads up" in usual[-4]
    assert "so far" in usual[-3] and "still closed: entries 0 to 5" in usual[-3]
    for version in OTHERS:
        assert at_the_terminal(tmp_path / version, version, monkeypatch, capsys) == usual, version


def test_the_mail_is_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: maps.text_map(briefing).encode())
    usual = by_mail(tmp_path / "usual", "usual")
    for version in OTHERS:
        assert by_mail(tmp_path / version, version) == usual, version


def test_a_side_is_told_its_own_secrets_and_nobody_else_hears_of_a_standing_order(judge, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    office = Office(judge)
    game = judge.new_game("duel", read_scenario(ambush.position()), PLAYERS, observers=[OBSERVER])
    office.post()
    assert [mail["To"] for mail in office.reply(BLUE, "standing groups 2")] == [BLUE]
    blue = judge.briefing(game, "blue")
    assert blue.view.units["HWZ1"].type == "HWZ" and list(blue.view.mines) == [("blue", "0101", False)]
    assert blue.view.standing and not judge.briefing(game, "red").view.standing
    orders = [judge.briefing(game, side).chapters[-1].orders for side in ("blue", "red", None)]
    assert orders == ["standing groups 2", None, None]


def test_no_view_holds_a_secret_in_its_scenario(judge):
    scenario = read_scenario(ambush.position())
    game, table = judge.new_game("duel", scenario, PLAYERS), Table(scenario, GivenDice(()))
    briefings = [judge.briefing(game, side) for side in ("red", "blue", None)] + [table.briefing("red")]
    views = [view for briefing in briefings for view in (briefing.before, briefing.view)]
    views += [judge.check(game, "red", read_sheet("pass")).view, table.play(read_sheet("pass")).view]
    assert {(view.scenario.side("blue").units, view.scenario.side("blue").mines) for view in views} == {
        ((), "")
    }
    assert table.briefing(None).view.scenario == scenario
