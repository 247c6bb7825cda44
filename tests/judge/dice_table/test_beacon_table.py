"""A dice table whose dice draw on the beacon."""

import pytest
from support import drand, outsider
from support.mail.post_office import BLUE, HOST, RED, Office, text

from pbem.judge.dice_table.table import new_table
from pbem.judge.games.host_conflicts import Host
from pbem.judge.judge import Judge
from pbem.trust import beacon


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.setattr(beacon, "PUBLIC_KEY", drand.OWN_KEY)
    with (
        drand.Relay(drand.own_signature).serve(tmp_path / "home"),
        Judge(tmp_path / "home", lambda: office.now) as judge,
    ):
        office = Office(judge)
        new_table(judge.home, "duel", [("Ann", RED), ("Bo", BLUE)], host=Host((RED, HOST)), notice=60)
        office.post()
        yield office


def test_all_of_a_mail_waits_for_one_round(office):
    notices = office.reply(RED, "deck cup A, B, C, D\ndraw 1 from cup\nroll 2d6 for Sedan\ntake 2\nsay Go!")
    assert [mail["To"] for mail in notices] == [RED, BLUE] and all("sealed" in text(mail) for mail in notices)
    assert office.verified().dice == 0 and office.wait(30) == []
    ann, bo = office.wait(40)
    assert "#1: Ann rolls 2d6" in text(bo) and "You took" in text(ann) and "You took" not in text(bo)
    entries = outsider.loads(office.judge.export(office.game))
    assert [entry["kind"] for entry in entries] == ["game", "message", "notice", "sheet"]
    ((sheet, seed),) = outsider.seeds(entries)
    assert sheet["faces"] == [6, 6, 4] and sheet["rolls"][:2] == outsider.dice_from(seed, 2)
    assert seed.endswith(drand.own_signature(sheet["round"]))
    gaps = " ".join(office.verified().not_proved)
    assert "notice came before" in gaps and "foresee" not in gaps and "see every hand" in gaps


def test_a_table_that_waits_takes_nothing_else_and_loses_no_code(office):
    newest = office.newest[BLUE]
    office.reply(RED, "roll d6 for Sedan")
    office.newest[BLUE] = newest
    (answer,) = office.reply(BLUE, "roll d6 for Liege")
    assert "waits for round" in text(answer)
    office.wait(70)
    office.reply(BLUE, "roll d6 for Liege")
    office.wait(70)
    assert office.verified().dice == 2


def test_a_card_goes_face_down_before_the_wait(office):
    office.reply(RED, "deck cup A, B\ntake 2")
    office.wait(70)
    (answer,) = office.reply(RED, "roll d6 for Sedan\ndiscard A")
    assert "above the first roll" in text(answer)
    office.reply(RED, "discard A\nroll d6 for Sedan\nshow B")
    assert 'Ann shows "B" from cup' in text(office.wait(70)[1]) and office.verified().closed


def test_at_the_terminal(pub):
    assert "made 2 minutes later" in pub("new dice --game far --player A=forum:A --dice beacon --notice 2m")
    assert "waits_for_round" in pub.json("roll far 2d6 Sedan --side a --json")
    assert "waiting for the beacon" in pub("games") and "waits for round" in pub("end far", status=1)
