"""Files from each released format, which every later version must open."""

import re
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from support import outsider
from support.forums.club import Club
from support.forums.discourse import Forum
from support.hosting import FIXTURES, SKIRMISH, Terminal, play
from support.mail.post_office import RED, WEB, Office, at_table, link, text

from pbem.game.loading.load import load_scenario
from pbem.judge.backups.back_up import back_up
from pbem.judge.backups.restore import restore
from pbem.judge.dice_table.log import rolls_in
from pbem.judge.dice_table.play import play_lines
from pbem.judge.dice_table.table import end_table, state_of
from pbem.judge.dice_table.typed_lines import TypedLine
from pbem.judge.verify.transcript import verify
from pbem.mail.reading.files import sheet_from_file
from pbem.players import TOKEN
from pbem.store.games import is_public
from pbem.store.home import Home
from pbem.store.schema import FORMAT
from pbem.store.tokens import tokens_of
from pbem.trust.records import Record

FORMAT_2, REVISION_1 = FIXTURES.parent / "format-2", FIXTURES.parent / "revision-1"
FORMAT_5, EVERY_KIND = FIXTURES.parent / "format-5", FIXTURES.parent / "every-kind"


def load_home(judge, dump):
    judge.home.folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(judge.home.file)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))


def test_every_format_of_home_and_every_kind_of_entry_is_stored():
    for format in range(1, FORMAT + 1):
        assert f"user_version = {format};" in (FIXTURES.parent / f"format-{format}/home.sql").read_text(
            "utf-8"
        )
    stored = {
        entry["kind"] for path in EVERY_KIND.glob("*.jsonl") for entry in outsider.loads(path.read_bytes())
    }
    assert stored == {record.__struct_config__.tag for record in get_args(Record)}


@pytest.mark.parametrize(
    ("name", "sheets", "dice", "winner", "standings"),
    [
        ("moderated.jsonl", 4, 5, None, []),
        ("beacon.jsonl", 1, 2, None, []),
        ("peers.jsonl", 5, 4, "red", []),
        ("war.txt", 1, 0, "blue", [("blue", 1), ("red", 0)]),
        ("cup.txt", 6, 0, "ann", [("ann", 4), ("cy", 2), ("sue", 0), ("bob", 0)]),
        ("roll.eml", 1, 2, None, []),
    ],
)
def test_each_kind_of_signed_file_verifies(
    name, sheets, dice, winner, standings, tmp_path, monkeypatch, capsys
):
    found = Terminal(tmp_path, monkeypatch, capsys).json("verify --json", EVERY_KIND / name)
    assert (found["sheets"], found["dice"], (found["result"] or {}).get("winner")) == (sheets, dice, winner)
    assert [(row["name"], row["score"]) for row in found.get("standings") or ()] == standings


def test_a_backup_of_format_5_is_no_home_until_it_is_restored(judge, tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    load_home(judge, EVERY_KIND / "backup.sql")
    assert "is a backup" in pbem("games", status=2)
    assert "duel: held" in pbem("restore", judge.home.file.rename("copy.sqlite"))
    pbem("resume duel --rewind")
    game = judge.open("duel")
    assert (game.state.units["O1"].treads, game.state.terrain_at("0608")) == (30, "rubble")
    play(judge, game, "red", "resign duel")
    before_the_restore = outsider.loads((EVERY_KIND / "moderated.jsonl").read_bytes())[17]
    assert verify(judge.export(game), judge.key(), outsider.hash_of(before_the_restore)).ok


def test_the_home_opens_plays_on_and_verifies(judge):
    load_home(judge, FIXTURES / "home.sql")
    game, sent = judge.open("duel"), outsider.loads((FIXTURES / "duel.jsonl").read_bytes())
    assert outsider.loads(judge.export(game)) == sent
    assert (game.state.turn, game.state.to_move, game.state.units["HVY1"].status) == (2, "red", "destroyed")
    assert game.scenario.sides == load_scenario(SKIRMISH).sides
    assert play(judge, game, "red", "orders duel turn 2\nfire HWZ1 at O1 treads").dice_used == 1
    play(judge, game, "blue", "resign duel")
    found = verify(judge.export(game), sent[0]["key"], outsider.hash_of(sent[-1]))
    assert (found.ok, found.result.winner) == (True, "red")


def test_the_finished_transcript_verifies():
    found = verify((FIXTURES / "finished.jsonl").read_bytes())
    assert found.ok and found.result and found.dice


def test_a_game_verifies_though_its_ids_are_now_words_of_the_grammar():
    data = (FIXTURES / "old-words.jsonl").read_bytes()
    assert b"fire REST, BACK, MY at EACH" in data and verify(data).ok


def test_a_backup_of_format_1_is_restored_and_backed_up_again(judge, tmp_path):
    load_home(judge, FIXTURES / "home.sql")
    with closing(Home(tmp_path / "new")) as new:
        assert restore(judge.home.file, new) == [("duel", "held")]
        back_up(new, tmp_path / "copy")
    assert restore(tmp_path / "copy", Home(tmp_path / "third")) == [("duel", "held")]


def test_a_home_of_format_2_keeps_its_clocks_and_its_played_mail(judge):
    load_home(judge, FORMAT_2 / "home.sql")
    game = judge.open("duel")
    assert judge.export(game) == (FORMAT_2 / "duel.jsonl").read_bytes() and game.host_plays
    assert (game.clocks["blue"].waits_for, game.clocks["blue"].due_if_sent(0)) == ("bounce", 4 * 86_400)
    play(judge, game, "blue", "pass")
    again = judge.submit(game, "red", sheet_from_file((FORMAT_2 / "turn.eml").read_bytes()))
    assert "played already" in again.verdict.check.problems[0].message
    assert verify(judge.export(game)).ok


def test_a_home_of_format_3_keeps_its_draft_and_the_answer_that_shows_it(judge):
    load_home(judge, FIXTURES.parent / "format-3" / "home.sql")
    office = Office(judge)
    assert "3. fire HVY1 at O1 main" in text(office.post()[0])
    office.reply(RED, "drop 1\ngo")
    assert office.sheets() == [("red", "move INF1 0303\nfire HVY1 at O1 main")] and office.verified()


@pytest.mark.parametrize("format", [1, 2, 3])
def test_each_seat_of_an_older_home_gets_its_own_token(judge, format):
    load_home(judge, FIXTURES.parent / f"format-{format}" / "home.sql")
    with judge.home.transaction() as db:
        tokens = set(tokens_of(db, "duel").values())
        assert len(tokens) == 2 and all(re.fullmatch(TOKEN, token) for token in tokens)
        assert not is_public(db, "duel")


def test_a_home_of_format_4_keeps_its_links_and_the_sheets_that_no_report_has_told(judge):
    load_home(judge, FIXTURES.parent / "format-4" / "home.sql")
    office = Office(judge, web=WEB)
    assert not office.post()
    at_table(office, "red", "pass")
    to_red, to_blue = office.post()
    assert "Red moved INF1 to 0303" in text(to_blue) and office.verified()
    assert link(to_red).partition("#")[2] in (FIXTURES.parent / "format-4" / "home.sql").read_text("utf-8")
    with judge.home.transaction() as db:
        assert is_public(db, "duel")


def test_a_home_of_format_5_keeps_its_unsent_post_and_its_tournament(judge, tmp_path, monkeypatch, capsys):
    club = Club(tmp_path, monkeypatch, capsys)
    load_home(judge, FORMAT_5 / "home.sql")
    with Forum() as forum:
        club.join(forum)
        club.serve()
        (topic,) = forum.public_topics()
        (post,) = forum.said_in(topic)
    assert "@ann" in post.lower() and "upload://" in post
    club("end cup-r2-1a --no-result --reason Absent.")
    club("tournament export cup -o now.jsonl")
    for data in ((FORMAT_5 / "cup.txt").read_bytes(), (tmp_path / "now.jsonl").read_bytes()):
        found = verify(data, judge.key())
        assert [(row.name, row.score) for row in found.standings] == [("ann", 2), ("cy", 2), ("bob", 0)]


def test_stored_orders_verify_though_they_would_not_be_accepted_as_typed_text():
    found = verify((REVISION_1 / "long-say.jsonl").read_bytes())
    assert (found.ok, found.sheets) == (True, 1)


def test_a_stored_table_with_cards_plays_on_and_verifies(judge):
    cards = REVISION_1.parent / "cards"
    assert verify((cards / "closed.txt").read_bytes()).ok
    load_home(judge, cards / "table.sql")
    game = judge.open("pub")
    with judge.home.transaction(write=True) as db:
        one, _ = state_of(db, game).hand("Ann")["events"]
        lines = (f"show {one} from events", "take 3 from events", "roll crt 1-1 Liege", "roll 2 battle Caen")
        play_lines(db, game, "Ann", [TypedLine(None, line) for line in lines], 0)
        end_table(db, game, "Over.", 0, None, False)
    assert verify(judge.export(game)).ok


def test_an_old_d66_stays_one_die_and_the_table_goes_on(judge):
    load_home(judge, REVISION_1 / "table.sql")
    game = judge.open("pub")
    with judge.home.transaction(write=True) as db:
        lines = ("roll d66 for another", "deck events 1-9", "take 2")
        play_lines(db, game, "Ann", [TypedLine(None, line) for line in lines], 0)
        assert len(tokens_of(db, "pub")["Ann"]) > 20
        end_table(db, game, "Over.", 0, None, False)
    rolls = rolls_in([entry.record for entry in game.entries])
    assert [[sides for throw in one.throws for sides in throw.sides] for one in rolls] == [[66, 666], [6, 6]]
    assert verify(judge.export(game)).ok
    story = outsider.loads(judge.export(game))
    assert [(one.entry, one.revision) for one in verify(judge.export(game)).revisions] == [(0, 1), (2, 3)]
    story[0]["revision"] = 2
    assert "never fall" in verify(outsider.dumps(outsider.resigned(story))).failure.reason
