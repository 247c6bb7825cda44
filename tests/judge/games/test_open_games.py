"""A game that is kept open must always be the game that a new process would read."""

import weakref
from random import Random

import pytest
from support import ambush
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, play, sql, start

from pbem import InputError, Judge, load_scenario, read_sheet, render_report, verify
from pbem.game.loading.load import read_scenario
from pbem.game.view import view_of
from pbem.judge.games import open_games
from pbem.judge.play import submit
from pbem.judge.play.moderator import Moderator


def folded(game, side, before):
    """The view worked out from the first event, as if nothing were kept."""
    standing = [entry for entry in game.entries[:before] if entry.seq not in game.moderation.undone]
    return view_of(game.scenario, [event for entry in standing for event in entry.events], side)


def sheets(state, side):
    """Some that cannot end the game. In the ambush they move a hidden unit, or one that is seen."""
    if not state.scenario.has_secrets:
        return [VOLLEY, "pass"] if side == "red" and state.turn < 4 else ["pass"]
    unit, hexes = ("O1", {"0502", "0503"}) if side == "red" else ("LT1", {"0507", "0508"})
    return [f"move {unit} {min(hexes - {state.units[unit].hex})}", "standing groups 2\npass"]


def undo(judge, game):
    with judge.home.transaction(write=True) as db:
        game.refresh(db)
        Moderator(db, game, "a slip", 1_800_000_000).undo()


@pytest.mark.parametrize("secrets", [False, True])
def test_two_judges_keep_step_through_turns_and_undos(judge, secrets):
    rng = Random(4)
    judge.new_game("duel", read_scenario(ambush.position()) if secrets else load_scenario(SKIRMISH), PLAYERS)
    with Judge(judge.home.folder) as other:
        for step in range(30):
            writer = rng.choice([judge, other])
            game = writer.open("duel")
            side = game.state.to_move
            if step % 7 == 6:
                undo(writer, game)
            else:
                play(writer, game, side, rng.choice(sheets(game.state, side)))
            kept = judge.open("duel")
            for reader in (*PLAYERS, None):
                for before in (None, rng.randrange(len(kept.entries))):
                    assert kept.view(reader, before) == folded(kept, reader, before)
            with Judge(judge.home.folder) as new:
                fresh = new.open("duel")
                assert kept.state == fresh.state
                assert render_report(judge.briefing(kept, side)) == render_report(new.briefing(fresh, side))


def test_changing_a_view_changes_no_later_one(game):
    game.view("red").units.clear()
    assert game.view("red").units == game.state.units != {}


def test_a_turn_that_was_rolled_back_is_forgotten(judge, game):
    head = game.head
    with pytest.raises(OSError, match="disk"), judge.home.transaction(write=True) as db:
        submit.play(db, game, "red", read_sheet(VOLLEY), 0)
        game.refresh(db)
        assert game.view("red").to_move == "blue"
        raise OSError("the disk is full")
    assert (judge.open("duel").head, game.view("red").to_move) == (head, "red")


def test_a_rolled_back_turn_gives_way_to_one_from_another_process(judge, game):
    with pytest.raises(OSError, match="disk"), judge.home.transaction(write=True) as db:
        submit.play(db, game, "red", read_sheet(VOLLEY), 0)
        game.refresh(db)
        raise OSError("the disk is full")
    with Judge(judge.home.folder) as other:
        play(other, other.open("duel"), "red", "pass")
    play(judge, game, "blue", "pass")
    assert [entry.orders for entry in game.entries[1:]] == ["pass", "pass"]
    assert verify(judge.export(game)).ok


def test_a_damaged_new_entry_is_named_until_it_is_mended(judge, game):
    with Judge(judge.home.folder) as other:
        play(other, other.open("duel"), "red", VOLLEY)
        head = other.open("duel").head
    sql(judge.home.folder, "UPDATE entries SET hash = 'x' WHERE seq = 1")
    for _ in range(2):
        with pytest.raises(InputError, match="entry 1 has changed"):
            judge.open("duel")
    sql(judge.home.folder, f"UPDATE entries SET hash = '{head}' WHERE seq = 1")
    assert judge.open("duel").head == head


@pytest.mark.parametrize(("limit", "value", "kept"), [("MOST_GAMES", 2, "ac"), ("MOST_BYTES", 1, "c")])
def test_only_the_games_used_last_are_kept(judge, monkeypatch, limit, value, kept):
    monkeypatch.setattr(open_games, limit, value)
    games = {name: weakref.ref(judge.new_game(name, load_scenario(SKIRMISH), PLAYERS)) for name in "ab"}
    judge.open("a")
    games["c"] = weakref.ref(judge.new_game("c", load_scenario(SKIRMISH), PLAYERS))
    assert "".join(name for name, game in games.items() if game()) == kept
    assert judge.open("b").state.to_move == "red"


def test_a_name_in_another_case_opens_the_same_game(judge):
    assert start(judge) is judge.open(" DUEL ")
