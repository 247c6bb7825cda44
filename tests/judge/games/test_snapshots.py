"""A snapshot only saves time: whatever becomes of it, a game opens as its entries say."""

import shutil
import sys

import pytest
from support import ambush
from support.hosting import PLAYERS, play, sql

from pbem import InputError, Judge, load_scenario, render_report, verify
from pbem.bot.selfplay import play_game
from pbem.game.loading.load import read_scenario
from pbem.game.state import State
from pbem.judge.backups.back_up import back_up
from pbem.judge.backups.restore import restore
from pbem.judge.games import game as game_module
from pbem.judge.games import snapshots
from pbem.judge.games.game import Game
from pbem.judge.games.snapshots import SavedPosition
from pbem.judge.play.moderator import Moderator
from pbem.store.home import FILE_NAME, Home


def take_turns(home, count):
    with Judge(home) as judge:
        game = judge.open("duel")
        for _ in range(count):
            side = game.state.to_move
            unit, hexes = ("O1", {"0502", "0503"}) if side == "red" else ("LT1", {"0507", "0508"})
            play(judge, game, side, f"move {unit} {min(hexes - {game.state.units[unit].hex})}")


def moderate(home, act):
    with Judge(home) as judge:
        game = judge.open("duel")
        with judge.home.transaction(write=True) as db:
            act(Moderator(db, game, "a slip", 1_800_000_000))


def new_home(folder):
    with Judge(folder) as judge:
        judge.new_game("duel", read_scenario(ambush.position()), PLAYERS)
    take_turns(folder, 14)
    return folder


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return new_home(tmp_path_factory.mktemp("original") / "home")


@pytest.fixture
def home(original, tmp_path):
    """With a game of secrets that is long enough to have a snapshot."""
    return shutil.copytree(original, tmp_path / "home")


def snapshot_in(home):
    return home / "pbem-cache" / "1.snapshot"


def events_applied_by_opening(home):
    """Check that the game opens just as it does from its first entry, and count the events that it took."""
    applied, apply = [], game_module.apply
    with Judge(home) as judge:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(game_module, "apply", lambda *both: (applied.append(both), apply(*both)))
            game = judge.open("duel")
        with judge.home.transaction() as db:
            whole = Game(db, "duel")
        assert (game.state, game.entries, game.size) == (whole.state, whole.entries, whole.size)
        for side in (*PLAYERS, None):
            assert render_report(judge.briefing(game, side)) == render_report(judge.briefing(whole, side))
            for before in range(len(game.entries), 0, -1):
                assert game.view(side, before) == whole.view(side, before)
    return len(applied)


def test_a_long_game_opens_with_no_event_applied_and_plays_on(home):
    assert not events_applied_by_opening(home)
    take_turns(home, 1)
    assert not events_applied_by_opening(home)
    with Judge(home) as judge:
        assert verify(judge.export(judge.open("duel"))).ok


def test_an_old_snapshot_is_carried_on_from(home):
    old = snapshot_in(home).read_bytes()
    take_turns(home, 1)
    snapshot_in(home).write_bytes(old)
    few = events_applied_by_opening(home)
    snapshot_in(home).unlink()
    assert 0 < few < events_applied_by_opening(home) / 10


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    "act", [lambda one: one.undo(turn=3), lambda one: one.correct("set 0909 forest\nadd road 0101 0102")]
)
def test_an_undo_or_a_new_map_holds_before_or_after_the_snapshot(home, act, is_old):
    old = snapshot_in(home).read_bytes()
    moderate(home, act)
    take_turns(home, 1)
    if is_old:
        snapshot_in(home).write_bytes(old)
    assert bool(events_applied_by_opening(home)) == is_old


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"0507", b"0506")],
    ids=["empty", "cut short", "changed"],
)
def test_a_damaged_snapshot_is_replaced(home, spoil):
    snapshot_in(home).write_bytes(spoil(snapshot_in(home).read_bytes()))
    assert events_applied_by_opening(home)
    assert not events_applied_by_opening(home)


def test_a_snapshot_from_another_home_or_another_pbem_is_not_used(home, tmp_path, monkeypatch):
    shutil.copy(snapshot_in(new_home(tmp_path / "other")), snapshot_in(home))
    assert events_applied_by_opening(home)
    monkeypatch.setattr(snapshots, "source_version", lambda *folders: "later")
    assert events_applied_by_opening(home)


@pytest.mark.parametrize("replayed", [0, 2])
def test_a_snapshot_of_entries_that_the_game_does_not_have_is_not_used(home, original, replayed):
    take_turns(home, 2)
    other_history = snapshot_in(home).read_bytes()
    shutil.copy(original / FILE_NAME, home)
    moderate(home, lambda one: one.correct("set 0909 town"))
    take_turns(home, replayed)
    snapshot_in(home).write_bytes(other_history)
    assert events_applied_by_opening(home)


def test_what_was_rolled_back_is_never_saved(home):
    snapshot_in(home).unlink()
    with Judge(home) as judge:
        game = judge.open("duel")
        with pytest.raises(ZeroDivisionError), judge.home.transaction(write=True) as db:
            Moderator(db, game, "a slip", 1_800_000_000).correct("set 0909 town")
            game.refresh(db)
            raise ZeroDivisionError
    assert not events_applied_by_opening(home)


@pytest.mark.parametrize("damage", ["entries SET body = body || ' '", "sealed SET value = x'7b7d'"])
def test_damage_to_an_entry_that_it_covers_is_still_found(home, damage):
    sql(home, f"UPDATE {damage} WHERE seq = 2")
    with Judge(home) as judge, pytest.raises(InputError, match=r"damaged.*entry 2"):
        judge.open("duel")


def test_a_turn_is_played_where_no_snapshot_can_be_written(home):
    shutil.rmtree(home / "pbem-cache")
    (home / "pbem-cache").touch()
    take_turns(home, 1)
    assert events_applied_by_opening(home)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_it_and_a_shared_folder_is_not_used(original, home):
    assert [one.stat().st_mode & 0o077 for one in original.glob("pbem-cache/*")] == [0]
    snapshot_in(home).parent.chmod(0o777)
    assert events_applied_by_opening(home)


def test_it_goes_when_the_database_is_restored_or_made_afresh(home, tmp_path):
    with Judge(home) as judge:
        back_up(judge.home, tmp_path / "backup")
    afresh = shutil.copytree(home, tmp_path / "afresh")
    for folder in (home, afresh):
        (folder / FILE_NAME).unlink()
    restore(tmp_path / "backup", Home(home))
    with Judge(afresh) as judge:
        judge.new_game("duel", read_scenario(ambush.position()), PLAYERS)
    assert not snapshot_in(home).exists() and not snapshot_in(afresh).exists()


def test_it_has_every_part_of_a_state(tmp_path):
    public = {name for name in State.__slots__ if not name.startswith("_")}
    assert public - {"scenario", "board"} == set(SavedPosition.__struct_fields__) - {"map"}
    state = play_game(load_scenario("breakthrough", ["mines", "terrain-damage"]), 1).state
    written = snapshots.Snapshot("", [], SavedPosition.of(state), 0, {})
    snapshots.write_snapshot(tmp_path, 1, "key", written)
    assert snapshots.read_snapshot(tmp_path, 1, "key").state.restored(state.scenario) == state
