"""Undos, corrections and a moderator's other acts; and a referee who makes them on the quiet."""

import pytest
from support import ambush, outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, dump, entries, play, refusal
from support.rule_cases import position

from pbem.errors import InputError
from pbem.game.apply import apply
from pbem.game.events import MarkerSet
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.game.markers import marker_key
from pbem.judge.luck import luck_in_game
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.computer import computer_sheet
from pbem.judge.play.moderator import Moderator
from pbem.judge.play.undos import answer_undo
from pbem.judge.policy.position_edits import amend
from pbem.judge.verify.transcript import verify
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_report
from pbem.rules import adjudicate
from pbem.rules.engine.dice import GivenDice


def moderate(judge, game, act, *given, reason="A slip."):
    with judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, reason, 1_800_000_000), act)(*given)


def told(judge, game, side=None, turn=None):
    return " ".join(render_report(judge.briefing(game, side, turn)).split())


def verified(judge, game):
    found = verify(judge.export(game))
    assert found.ok, found.failure
    assert judge.open(game.name).state == game.state
    return found


def test_an_undo_keeps_its_entries_and_salts_and_replaces_dice_and_codes(judge, game):
    before = game.state.copy()
    play(judge, game, "red", f"salt purple heron\n{VOLLEY}")
    codes = {player.code for player in game.players.values()}
    moderate(judge, game, "undo")
    assert game.state == before
    assert not codes & {player.code for player in game.players.values()}
    report = told(judge, game, "red")
    assert "From the moderator" in report and "| A slip." in report and "salt any words" not in report
    assert "salt" in refusal(judge, game, "red", f"salt another\n{VOLLEY}")[0].message
    play(judge, game, "red", f"salt purple heron\n{VOLLEY}")
    story = entries(judge, game)
    outsider.assert_sound(story)
    assert [entry["kind"] for entry in story] == ["game", "sheet", "undo", "sheet"]
    assert (outsider.sha(story[3]["link"]), story[3]["salt"]) == (story[1]["link"], None)
    assert any("undo in entry 2" in gap and "A slip." in gap for gap in verified(judge, game).not_proved)
    assert sum(luck_in_game(game).tallies["red"].faces) == 2


def test_undos_nest_and_each_turn_tells_only_what_stands(judge, game):
    for side, text in [("red", "move INF1 0303"), ("blue", "pass"), ("red", "move INF1 0304")]:
        play(judge, game, side, text)
    play(judge, game, "blue", "pass")
    moderate(judge, game, "undo", None, 2)
    play(judge, game, "red", "move INF1 0203")
    assert "0304" not in told(judge, game, turn=2) and "0303 > 0203" in told(judge, game, turn=2)
    assert "0302 > 0303" in told(judge, game, turn=1)
    moderate(judge, game, "undo", "red", 1)
    assert (game.state.turn, game.state.units["INF1"].hex) == (1, "0302")
    with pytest.raises(NotAllowed, match="still stands"):
        moderate(judge, game, "undo", None, None, 3)
    verified(judge, game)


def test_an_undo_passes_over_the_computer_and_is_barred_after_the_end(judge):
    game = judge.new_game("duel", read_scenario(ambush.position()), PLAYERS | {"blue": "bot"})
    play(judge, game, "red", "pass")
    moderate(judge, game, "undo")
    assert (game.state.turn, game.state.to_move) == (1, "red")
    moderate(judge, game, "end", "blue")
    assert verified(judge, game).result.level == "victory by ruling"
    with pytest.raises(NotAllowed, match="over"):
        moderate(judge, game, "undo", None, None, 1)


def test_a_side_that_plays_on_alone_cannot_agree_to_its_own_undo(judge):
    text = SKIRMISH.read_text(encoding="utf-8").replace('name = "red"', 'name = "red"\nplays_on = "always"')
    weak = text.replace('escape = ["south"]', "").replace('"O1", type = "MARK-III"', '"CP1", type = "CP"')
    game = judge.new_game("duel", read_scenario(weak), PLAYERS)
    play(judge, game, "red", "fire HWZ1 at CP1")
    assert (game.state.result, game.state.to_move) == (None, "red")
    with pytest.raises(NotAllowed, match="No opponent is left"), judge.home.transaction(write=True) as db:
        answer_undo(db, game, "red", "offer undo", 1_800_000_000, None)


def test_a_screened_set_up_is_undone_before_and_after_the_screen_lifts(judge):
    game = judge.new_game("duel", load_scenario("ceasefire-collapse"), PLAYERS)
    for step in ("red", None, "red", "blue", None, "blue"):
        if step:
            assert judge.submit(game, step, computer_sheet(game, step)).accepted
        else:
            moderate(judge, game, "undo")
    assert "cannot take back what anyone has seen" in told(judge, game, turn=0)
    assert verified(judge, game).closed
    moderate(judge, game, "end", None)
    assert not verified(judge, game).closed


def test_a_correction_changes_just_what_it_says_and_can_be_undone(judge, game):
    before = game.state.copy()
    lines = (
        "Move hvy1 to 501\r\nmove HWZ1 0503 # swap\nset O1 treads 30, main 0\nset HVY1 disabled\nremove INF1"
    )
    moderate(
        judge, game, "correct", f"{lines}\nadd red INF at 0101 as INF7\nset INF7 squads 2\nset blue points 7"
    )
    units = game.state.units
    assert (units["HVY1"].hex, units["HVY1"].status, units["HWZ1"].hex) == ("0501", "disabled", "0503")
    assert (units["O1"].treads, units["O1"].weapons["main"], units["INF7"].squads) == (30, 0, 2)
    assert "INF1" not in units and game.state.points["blue"] == 7
    assert "O1 now has main 0 (was 1), treads 30 (was 45)." in told(judge, game, "blue")
    play(judge, game, "red", "pass")
    play(judge, game, "blue", "pass")
    assert game.state.units["HVY1"].status == "ok"
    moderate(judge, game, "correct", "set HVY1 destroyed")
    moderate(judge, game, "correct", "move HVY1 0909")
    assert game.state.units["HVY1"].status == "ok"
    moderate(judge, game, "undo", None, None, 1)
    assert game.state == before
    verified(judge, game)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "1 to 200 lines"),
        ("mvoe HVY1 0101", "move"),
        ("move HVY1 0101\nmove HVY7 0102", "Line 2.*no unit HVY7"),
        ("move HVY1 0208", "crater"),
        ("move HVY1 9999", "not a hex"),
        ("move HVY1 0501", "no room"),
        ("set O1 treads 46", "0 to 45"),
        ("set HVY1 treads 1", "no figure"),
        ("set O1 disabled", "never is"),
        ("add red HVY at 0101 as HWZ1", "taken"),
        ("add blue HVY at 0503 as HVY2", "enemy"),
        ("set green points 3", "green"),
        ("remove O1", "pbem end"),
    ],
)
def test_a_bad_correction_changes_nothing(judge, game, text, fault):
    before = dump(judge.home.folder)
    with pytest.raises(InputError, match=fault):
        moderate(judge, game, "correct", text)
    assert dump(judge.home.folder) == before


def test_a_correction_tells_the_enemy_nothing_of_a_hidden_unit(judge):
    seen = []
    for version, name in (("usual", "HWZ1"), ("other types", "SECRETID7")):
        game = judge.new_game(f"g{len(seen)}", read_scenario(ambush.position(version)), PLAYERS)
        with pytest.raises(InputError, match="hidden"):
            moderate(judge, game, "correct", f"move {name} 0210", reason=f"{name} was misplaced")
        moderate(judge, game, "correct", f"move {name} 0210\nset {name} stuck\nset O1 treads 40")
        entry = entries(judge, game)[1]
        report = told(judge, game, "red").partition("== Proof")[0].replace(game.name, "")
        seen.append((report, entry["events"], sorted(entry)))
        assert name in told(judge, game, "blue") and name.encode() not in judge.export(game).upper()
        assert 1 in verified(judge, game).closed
        moderate(judge, game, "end", None)
        assert not verified(judge, game).closed
    assert seen[0] == seen[1] and "is now at 0210" in seen[0][0]


def test_a_paused_game_asks_for_nothing_and_can_still_be_mended(judge, game):
    play(judge, game, "red", "pass")
    moderate(judge, game, "pause")
    moderate(judge, game, "undo")
    report = told(judge, game, "red")
    assert "on hold" in report and "your move" not in report and "blank sheet" not in report
    assert "paused" in refusal(judge, game, "red", "pass")[0].message
    moderate(judge, game, "resume")
    assert "your move" in told(judge, game, "red")
    play(judge, game, "red", "pass")
    verified(judge, game)


def test_a_reason_gives_away_no_code_or_address(judge, game):
    for reason in (" ", f"code {game.players['red'].code}", "Red@example.org is away"):
        with pytest.raises(InputError, match="reason"):
            moderate(judge, game, "pause", reason=reason)


def reuse_link(story):
    story[3].update(link=story[1]["link"], rolls=story[1]["rolls"], events=story[1]["events"])


CHEATS = {
    "an undo with no entry": (lambda story: story.pop(2), 2, "ruling"),
    "a correction with no entry": (lambda story: story.pop(4), 4, "ruling"),
    "a correction inside a sheet": (
        lambda story: story[3]["events"].extend(story.pop(4)["events"]),
        3,
        "ruling",
    ),
    "a correction that does more": (
        lambda story: story[4]["events"][0].update(figures={"treads": 1}),
        4,
        "ruling",
    ),
    "a correction passed off as a pause": (
        lambda story: story[4].update(act="pause", orders=None, revision=None),
        4,
        "ruling",
    ),
    "a link used again": (reuse_link, 3, "link"),
    "a new salt": (lambda story: story[3].update(salt="lucky"), 3, "salt"),
    "an undo that nobody agreed to": (lambda story: story[2].update(reason=None), 2, "ruling"),
    "an empty reason": (lambda story: story[2].update(reason=" "), 2, "form"),
    "an undo of the first entry": (lambda story: story[2].update(first=0), 2, "ruling"),
}


def test_a_referee_who_cheats_is_caught(judge, game):
    play(judge, game, "red", VOLLEY)
    moderate(judge, game, "undo")
    play(judge, game, "red", VOLLEY)
    moderate(judge, game, "correct", "move O1 0909")
    play(judge, game, "blue", "move O1 0910")
    assert verify(outsider.dumps(outsider.resigned(entries(judge, game)))).ok
    for name, (cheat, entry, test) in CHEATS.items():
        cheat(story := entries(judge, game))
        failure = verify(outsider.dumps(outsider.resigned(story))).failure
        assert failure and (failure.entry, failure.test) == (entry, test), (name, failure)


def test_a_correction_can_name_a_part_as_orders_do(judge, game):
    moderate(judge, game, "correct", "set O1 sb 1, tread 20")
    assert (game.state.units["O1"].weapons["secondary"], game.state.units["O1"].treads) == (1, 20)
    verified(judge, game)


def test_play_goes_on_when_a_unit_that_an_option_has_marked_is_removed():
    case = {"options": ["peters"], "rules": "gev", "map": {"roads": ["0504 0505 0506"]}}
    state = adjudicate.opening(position(case | {"red": ["HVY1 HVY 0504"], "blue": ["LT1 LT 0909"]})).state
    apply(state, MarkerSet(marker_key("hulk", "0505"), ("LT1",)))
    apply(state, MarkerSet(marker_key("no orders", "LT1"), ("turn 1",)))
    for event in amend(state, state, "remove LT1").events:
        apply(state, event)
    after = adjudicate.adjudicate(state, "red", read_sheet("move HVY1 0505"), GivenDice([])).state
    assert (after.units["HVY1"].hex, after.to_move) == ("0505", "blue")
