import stat

import pytest
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, dump, entries, play, sql, start

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario
from pbem.judge.judge import Judge
from pbem.judge.policy.terms import deadline_in_words
from pbem.rules import adjudicate
from pbem.store import home as homes
from pbem.times import read_duration


def reopen(judge):
    with Judge(judge.home.folder) as again:
        return again.open("duel")


def test_a_home_is_one_private_file_that_syncs(judge, game):
    play(judge, game, "red", VOLLEY)
    assert list(judge.home.folder.iterdir()) == [judge.home.file]
    assert stat.S_IMODE(judge.home.file.stat().st_mode) == 0o600
    with judge.home.transaction() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] >= 2


def test_games_share_the_key_and_nothing_else(judge, game):
    other = judge.new_game("other", game.scenario, PLAYERS)
    one, two = entries(judge, game)[0], entries(judge, other)[0]
    assert one["key"] == two["key"]
    assert one["anchor"] != two["anchor"]
    assert one["commitment"] != two["commitment"]


def test_opening_a_game_runs_no_rules(judge, game, monkeypatch):
    play(judge, game, "red", VOLLEY)
    for name in ("opening", "check", "adjudicate"):
        monkeypatch.delattr(adjudicate, name)
    assert reopen(judge).state == game.state


def test_the_scenario_is_stored_whole_and_in_order(judge, game):
    assert repr(reopen(judge).scenario) == repr(load_scenario(SKIRMISH))


def test_reading_makes_no_home(judge):
    with pytest.raises(InputError, match="no games"):
        judge.open("duel")
    assert not judge.home.folder.exists()


def test_a_mistyped_game_gets_a_suggestion(judge, game):
    assert judge.open(" DUEL").name == "duel"
    with pytest.raises(InputError, match="Did you mean duel"):
        judge.open("deul")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer pbem"),
        ("PRAGMA application_id = 7", "other program"),
        ("UPDATE entries SET body = CAST(replace(body, 'HWZ1', 'HWZ2') AS BLOB)", "entry 0 has changed"),
        ("DELETE FROM entries WHERE seq = 0", "entry 0 is missing"),
        ("DELETE FROM players WHERE side = 'red'", "player is missing"),
        ("DROP TABLE players", "no such table"),
    ],
)
def test_a_newer_foreign_or_damaged_home_is_refused_untouched(judge, game, statement, message):
    play(judge, game, "red", VOLLEY)
    sql(judge.home.folder, statement)
    before = judge.home.file.read_bytes()
    with pytest.raises(InputError, match=message):
        reopen(judge)
    assert judge.home.file.read_bytes() == before


@pytest.mark.parametrize("spoil", [lambda data: b"Dear diary. " * 99, lambda data: data[: len(data) // 2]])
def test_a_corrupt_file_is_never_replaced(judge, game, spoil):
    judge.home.close()
    judge.home.file.write_bytes(spoilt := spoil(judge.home.file.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        judge.new_game("other", game.scenario, PLAYERS)
    assert judge.home.file.read_bytes() == spoilt


def test_damaged_dice_are_never_signed(judge, game):
    sql(judge.home.folder, "UPDATE chains SET checkpoints = zeroblob(3232)")
    with pytest.raises(InputError, match="not those that it committed to"):
        play(judge, game, "red", VOLLEY)


def test_a_locked_home_says_so(judge, game, monkeypatch):
    monkeypatch.setattr(homes, "_PATIENCE", 0.01)
    with (
        judge.home.transaction(write=True),
        Judge(judge.home.folder) as second,
        pytest.raises(InputError, match="locked"),
    ):
        play(second, second.open("duel"), "red", VOLLEY)


def test_a_name_is_used_once(judge, game):
    before = dump(judge.home.folder)
    with pytest.raises(InputError, match="already a game"):
        judge.new_game("Duel", game.scenario, PLAYERS)
    assert dump(judge.home.folder) == before


@pytest.mark.parametrize("name", ["", "two words", "../up", "-x", "a\nb", "turn", "é", "x" * 41])
def test_bad_names_make_no_home(judge, name):
    with pytest.raises(InputError, match="cannot name a game"):
        judge.new_game(name, load_scenario(SKIRMISH), PLAYERS)
    assert not judge.home.folder.exists()


@pytest.mark.parametrize(
    "name", ["7", "g1", "2026-spring", "turn-3", "code-red", "a_b", "move", "game", "end"]
)
def test_any_good_name_can_be_written_in_a_sheet(judge, name):
    game = judge.new_game(name, load_scenario(SKIRMISH), PLAYERS)
    play(judge, game, "red", f"orders {name} turn 1 code {game.players['red'].code}\nresign {name}")
    assert game.state.result.winner == "blue"


@pytest.mark.parametrize(
    "address", ["", "red", "a@b@c", "a@example.org\nBcc: b@example.org", "forum:", "a@b, c@d"]
)
def test_bad_addresses(judge, address):
    with pytest.raises(InputError, match=r"address|forum|control"):
        start(judge, red=address)


def test_public_names_are_never_addresses(judge):
    game = start(judge, red="Red Leader <red@example.org>", blue="Forum: Big Blue")
    assert judge.briefing(game).players == {"red": "Red Leader", "blue": "Big Blue"}
    assert game.players["red"].address == "red@example.org"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3d", "3 days"),
        (" 36H", "1 day and 12 hours"),
        ("2 weeks", "14 days"),
        ("1h 30min", "1 hour and 30 minutes"),
    ],
)
def test_deadlines(typed, words):
    assert deadline_in_words(read_duration(typed)) == f"{words} for each turn"


@pytest.mark.parametrize("typed", ["", "3", "d", "0d", "-1d", "3 months", "400d", "9" * 5000 + "d"])
def test_bad_deadlines(typed):
    with pytest.raises(InputError, match="deadline"):
        read_duration(typed)
