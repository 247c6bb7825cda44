"""The stated limits are the code's, and past one the commands refuse and say why."""

import io
import re
import sys
from pathlib import Path

import pytest
from support.hosting import FIXTURES, SKIRMISH, Terminal
from support.outsider import dumps, loads, resigned
from support.paths import ROOT
from support.rule_cases import toml

from pbem.board.stored_map import LARGEST
from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.game.scenario import limits as game
from pbem.judge.dice_table import play, state, typed_lines
from pbem.judge.dice_table.cards import card_lists, decks
from pbem.judge.dice_table.dice import faces, notation, typed_dice
from pbem.judge.dice_table.results import result_table_files, result_tables
from pbem.judge.dice_table.results.rows import WIDEST_SPREAD
from pbem.judge.dice_table.table import MOST_SEATS
from pbem.judge.organizer.orders_to_games import LONGEST_REASON
from pbem.judge.play import size_limits
from pbem.judge.policy import position_edits
from pbem.judge.policy.corrections import ground
from pbem.judge.series.tournaments import charter
from pbem.judge.series.tournaments.settings import LONGEST_NAME
from pbem.judge.verify.transcript import verify
from pbem.mail.handling.answer import MOST_ANSWERS
from pbem.mail.handling.series_mail import MOST_SERIES
from pbem.messages import limits as mail
from pbem.orders import limits as orders
from pbem.orders.sheet import read_sheet
from pbem.toml_files.read import DEPTH, FILE_BYTES
from pbem.trust import roll_proof, transcript
from pbem.trust.chain import LINKS
from pbem.web import limits as web

PAGE = ROOT / "docs/reference/limits.md"


def largest(order):
    """The last of 9, 99, 999... that the order is read with."""
    return max(10**n - 1 for n in range(1, 9) if not read_sheet(order.format(10**n - 1)).problems)


def test_the_table_states_the_limits_in_the_code():
    rows = [line.split("|") for line in PAGE.read_text(encoding="utf-8").splitlines() if line[:1] == "|"]
    stated = [[int(n.replace(",", "")) for n in re.findall(r"[\d,]+", row[3])] for row in rows[2:]]
    assert (orders.TEXT_CHARACTERS, orders.TEXT_LINES) == (mail.TEXT_BYTES, mail.TEXT_LINES)
    assert stated == [
        [mail.MAIL_BYTES, mail.MAIL_LINES],
        [mail.PARTS, mail.DEPTH],
        [mail.TEXT_BYTES, mail.TEXT_LINES],
        [mail.TAGS],
        [mail.HEADER_LENGTH],
        [orders.SHEET_LINES, orders.SHEET_CHARACTERS],
        [orders.ORDER_CHARACTERS],
        [orders.GROUP_UNITS],
        [orders.NESTING],
        [largest("fire O1 {} secondary at HVY1")],
        [largest("if O1 treads < {} then fire HVY1 at O1 main")],
        [orders.PROBLEMS],
        [orders.LAUNCHES],
        [game.BOUGHT],
        [FILE_BYTES],
        [DEPTH],
        [game.SIDES],
        [game.UNITS, game.STACK],
        [game.SETUP_PARTS, game.BOUGHT],
        [game.TYPES],
        [game.ZONES, game.WAYPOINTS],
        [game.VICTORY_TESTS],
        [LARGEST],
        [game.SHEETS],
        [game.RUINS],
        [game.MAP_FILES],
        [LINKS],
        [size_limits.TALK, size_limits.ALL_TALK],
        [size_limits.ROOM],
        [MOST_SEATS],
        [play.MOST_LINES, typed_lines.LONGEST_LINE],
        [typed_lines.LONGEST_TEXT, typed_lines.LONGEST_SAY],
        [notation.MOST_DICE, notation.MOST_THROWS],
        [notation.LONGEST, notation.LONGEST_WITH_FACES],
        [notation.MOST_SIDES],
        [faces.MOST_FACES, faces.LONGEST_FACE],
        [notation.MOST_EXTRA_DICE],
        [notation.MOST_MODIFIER],
        [state.MOST_NAMES, typed_dice.LONGEST_NAME],
        [
            result_tables.MOST_COLUMNS,
            result_tables.LONGEST_COLUMN,
            result_tables.MOST_ROWS,
            result_tables.LONGEST_RESULT,
        ],
        [result_table_files.LONGEST_FILE, result_tables.LONGEST_TABLE],
        [WIDEST_SPREAD],
        [state.MOST_DECKS],
        [card_lists.MOST_CARDS, card_lists.LONGEST_NAME],
        [decks.MOST_DRAWN],
        [decks.MOST_IN_HAND],
        [state.MOST_TAKEN],
        [roll_proof.MOST_PROVED, roll_proof.LONGEST_PROOF, roll_proof.MOST_UNPACKED],
        [position_edits.MOST_LINES, position_edits.LONGEST_LINE],
        [ground.MOST_CHANGES],
        [charter.MOST_PLAYERS, LONGEST_NAME],
        [charter.MOST_CHANGES],
        [LONGEST_REASON],
        [MOST_SERIES],
        list(MOST_ANSWERS["no code"]),
        list(MOST_ANSWERS["all strangers"]),
        [transcript.MOST_BYTES],
        [transcript.MOST_ENTRIES],
        [transcript.MOST_VALUES],
        [transcript.DEEPEST],
        [web.BODY_BYTES],
        [web.HEADER_BYTES],
        [web.CONNECTIONS],
        [web.IDLE_SECONDS],
        [web.SEAT.burst, web.SEAT.per_second],
        [web.WRONG_TOKENS.burst, web.WRONG_TOKENS.per_second],
        [web.SPECTATORS.burst, web.SPECTATORS.per_second],
        [web.WAITING_SPECTATORS],
        [web.REPLAYS.burst, 60 * web.REPLAYS.per_second],
        [web.HINTS.burst, 60 * web.HINTS.per_second],
        [web.NEW_LINKS.burst, 3_600 * web.NEW_LINKS.per_second],
    ]


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


class Endless(io.RawIOBase):
    def __init__(self, start=b""):
        self.start = start

    def read(self, size=-1):
        assert size >= 0, "it would be read for ever"
        start, self.start = self.start, b""
        return start.ljust(size, b"x")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check duel - --side red", 1),
        ("submit duel - --side red", 1),
        ("verify -", 2),
        ("luck -", 2),
        ("replay - -o page.html", 2),
    ],
)
def test_endless_input_is_refused(pbem, monkeypatch, line, status):
    pbem.start()
    monkeypatch.setattr(sys, "stdin", type("Stdin", (), {"buffer": Endless()}))
    assert "too large" in pbem(line, status=status)


def test_an_endless_mail_is_taken_in_and_not_played(pbem, monkeypatch):
    pbem.start()
    before = pbem.json("report duel --format json")
    endless = Endless(b"From: red@example.org\nSubject: duel\n\npass\n")
    monkeypatch.setattr(sys, "stdin", type("Stdin", (), {"buffer": endless}))
    pbem("deliver")
    assert pbem.json("report duel --format json") == before


def test_a_huge_file_is_refused(pbem):
    with Path("huge.toml").open("wb") as file:
        file.truncate(2 * transcript.MOST_BYTES)
    for line in ("try huge.toml", "draw huge.toml -o map.svg", "verify huge.toml"):
        assert "too large" in pbem(line, status=2)
    assert "too large" in pbem("try", SKIRMISH, "huge.toml", status=1)


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b'{"sig":""}\n' * (transcript.MOST_ENTRIES + 1), "entries"),
        (b'{"sig":"","a":[' + b"{}," * (transcript.MOST_VALUES // 2) + b"0]}", "brackets"),
    ],
    ids=["entries", "values"],
)
def test_a_transcript_of_too_many_parts_is_refused(data, what):
    with pytest.raises(InputError, match=what):
        transcript.read_transcript(data)


def position(red=None, **more):
    sides = [
        {"name": "red", "units": [{"id": "HVY1", "type": "HVY", "at": "0101"}]} | (red or {}),
        {"name": "blue", "units": [{"id": "CP1", "type": "CP", "at": "0909"}]},
    ]
    table = {"rules": "gev", "map": {"columns": 9, "rows": 9}, "sides": sides} | more
    return "\n".join(f"{key} = {toml(value)}" for key, value in table.items())


def crowd(entries):
    return {"units": [{"id": f"A{n}X", "type": "HVY", "at": "0101", "count": 99} for n in range(entries)]}


REFUSED = {
    "too many `sides`": position(sides=[{"name": f"s{n}"} for n in range(game.SIDES + 1)]),
    "too many units:": position(crowd(51)),
    "too many units in 0101": position(crowd(2)),
    "too many zones": position(zones={f"z{n}": {"plus": [f"z{n + 1}"]} for n in range(2_000)}),
    "roads and lines": position(zones={"z": {"side": "north", "line": "0101 0909 " * 101}}),
    "tests of victory": position(victory=[{"level": "won", "when": [{"side": "red"}] * 501}]),
    "`given` units": position({"setup": {"given": [{"type": "CP", "count": 99}] * 11}}),
    "maps in `sheets`": position(map={"sheets": [["g1"] * 37]}),
    "the most is 99": position(map={"sheets": [[f"g1 as M{n}" for n in range(9)]]}),
    "`ruins`": position(map={"base": "g1", "ruins": [{"rails": True}] * 51}),
    "nested too deeply": "a." * 100_000 + "a = 1",
    "is nested too": "a = " + "[" * 60 + "]" * 60,
    "too many digits": "title = " + "9" * 5_000,
    "far too many": "title = 0x" + "f" * 5_000,
    "control character": position(map={"base": "a\0.toml"}),
    "`zones` has an empty name": position({"setup": {"armor": 1, "zones": [""]}}),
    "carries `gun`": position(tables={"units": {"MARK-III": {"weapons": {"gun": 0}}}}),
    "`zone` cannot be empty": position({"hold": {"zone": "", "turn": 2}}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_scenario_past_a_limit_is_refused(message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_scenario(REFUSED[message])


def test_a_long_chain_of_map_files_is_refused(tmp_path):
    for n in range(game.MAP_FILES + 1):
        (tmp_path / f"m{n}.toml").write_text(f'base = "m{n + 1}.toml"')
    (tmp_path / "position.toml").write_text(position(map={"base": "m0.toml"}))
    with pytest.raises(InputError, match="too many map files"):
        load_scenario(tmp_path / "position.toml")


def tried(pbem, text, sheet):
    Path("position.toml").write_text(text)
    Path("orders.txt").write_text(sheet)
    return pbem.json("try position.toml orders.txt --json", status=1)["problems"]


def test_a_check_stops_after_many_faulty_lines(pbem):
    assert len(tried(pbem, position(), "fire HVY1 at NOBODY1\n" * 150)) == orders.PROBLEMS


def test_a_far_goal_is_refused_by_its_distance(pbem):
    (problem,) = tried(pbem, position(map={"columns": 99, "rows": 99}), "move HVY1 to 0199")
    assert (problem["rule"], problem["message"][:16]) == ("5.01", "0199 is 98 hexes")


def test_launches_are_limited(pbem):
    (problem,) = tried(pbem, position({"missiles": 99, "enter": ["north"]}), "launch offboard at 0901\n" * 51)
    assert (problem["line"], problem["message"][:24]) == (51, "The limit is 50 launches")


def test_a_set_up_cannot_buy_without_end(pbem):
    free = {"armor": 1, "prices": {"HVY": 0}, "reserve": True}
    (problem,) = tried(pbem, position({"setup": free, "enter": ["north"]}), "reserve 99 HVY\n" * 11)
    assert "limit of 1,000 counters" in problem["message"]


def test_a_signed_scenario_past_a_limit_fails_its_entry():
    first = loads((FIXTURES / "duel.jsonl").read_bytes())[0]
    first["scenario"]["sides"] *= game.SIDES
    first["scenario"]["screened"] = True  # so that its rulings are taken on trust
    failure = verify(dumps(resigned([first]))).failure
    assert failure.entry == 0 and "too many `sides`" in failure.reason
