"""Survivors, repairs and replacements in the next battle's set-up."""

import pytest
from support.campaigning import GUARD, WAR, begin, course, give_up, raid
from support.hosting import play, refusal
from support.series.looking import export_series, series_status

from pbem.game.loading.load import read_scenario
from pbem.judge.series.campaigns.load import load_campaign
from pbem.judge.series.campaigns.survivors import survivors
from pbem.judge.verify.transcript import verify
from pbem.report.pad.page import render_pad
from pbem.report.render import render_report


def words(briefing):
    return " ".join(render_report(briefing, "text").split())


def test_damage_and_repairs_last_through_three_battles(judge):
    game = raid(judge)
    assert "You bring HVY1, HWZ1, INF1 (3 squads) and INF2 (1 squad)" in words(judge.briefing(game, "guard"))
    assert "surviving HWZ" in render_pad(judge.briefing(game, "guard"), "")
    play(judge, game, "guard", f"{GUARD}\nplace GEV at 0601")
    first = words(judge.briefing(game, "raider"))
    for phrase in ("15 repair points", "2 secondary, at 4 points each", "25 treads", "6 replacement points"):
        assert phrase in first
    assert "Place 1: blue, with score 1" in first
    receipt = play(judge, game, "raider", "Repair o1 11 treads, secondary battery\nreserve 1 HVY")
    assert "Repaired on O1: 11 treads (now 31), 1 secondary (now 3)" in words(receipt.briefing)
    assert [unit.id for unit in game.state.force("raider")] == ["O1", "HVY2"]
    assert "Battle 3, siege, is the game war-3" in words(give_up(judge, "war-2", "raider").briefing)

    siege = judge.open("war-3")  # The howitzer cannot enter, and the Ogre is now placed.
    assert [unit.id for unit in siege.state.force("raider")] == ["GEV1", "HVY1", "INF1", "INF2"]
    play(
        judge,
        siege,
        "guard",
        "place CP at 0101\nplace O1 at 0202\nplace HVY at 0303 0403\nrepair O1 treads 8",
    )
    ogre = siege.state.units["O1"]
    assert (ogre.hex, ogre.treads, ogre.weapons["secondary"]) == ("0202", 39, 3)
    assert (siege.state.units["HVY2"].hex, siege.state.units["HVY3"].hex) == ("0303", "0403")
    give_up(judge, "war-3", "guard")
    assert series_status(judge.home, "war").result == "red wins the campaign"
    assert verify(export_series(judge.home, "war")).result.winner == "red"


def test_refusals_teach(judge):
    game = raid(judge)
    for text, says in (
        ("place CP at 0101", "You brought HVY1, HWZ1 and 4 INF to this battle, still to be placed"),
        (GUARD.replace("0301", "0307"), "0307 is not in the north area"),
        (f"{GUARD}\nplace HWZ1 at 0601", "HWZ1 is placed already"),
        (f"{GUARD}\nplace HWZ at 0601", "costs 12 points, and you have 10"),
        (f"{GUARD}\nrepair HVY1 main", "HVY1 is undamaged"),
    ):
        (problem,) = refusal(judge, game, "guard", text)
        assert says in problem.message
    # Four squads are free, and the ten points pay for five more.
    nine = GUARD.replace("2 INF at 0401 0501", "3 INF at 0401 0501 0601")
    assert "you have 0 of" in refusal(judge, game, "guard", f"{nine}\nplace INF at 0701")[0].message
    play(judge, game, "guard", nine)
    for text, says in (
        ("repair O1 16 treads", "That pays for 15: repair O1 15 treads"),
        ("repair O1 2 secondary\nrepair O1 8 treads", "you have 7 of your 15 left"),
        ("repair O1 main", "It lacks 2 secondary and 25 treads"),
        ("repair O1", "Say what to repair"),
        ("repair O1 0 treads", "0 cannot be repaired"),
        ("repair O1 3 4 treads", "Put each number before its part"),
        ("repair O1 wheels", "`wheels` is not a part"),
        ("repair HVY1 main", "You can repair O1"),
        ("place O1 at 0808", "waits off the map"),
    ):
        (problem,) = refusal(judge, game, "raider", text)
        assert says in problem.message
    play(judge, game, "raider", "pass")
    assert "in the set-up" in refusal(judge, game, "raider", "repair O1 1 treads")[0].message


def test_the_computer_repairs_and_places(judge):
    game = raid(judge, blue="bot")
    play(judge, game, "guard", GUARD)
    orders = [record.orders for _, record in game.sheets()][1]
    assert orders.startswith("repair O1 11 treads\nrepair O1 1 secondary\nreserve")


def test_a_battle_given_up_in_its_set_up_leaves_the_forces_as_they_came(judge):
    raid(judge)
    give_up(judge, "war-2", "guard")
    assert course(judge)[-1] == ("siege", "war-3")
    assert [unit.id for unit in judge.open("war-3").state.force("raider")] == ["HVY1", "INF1", "INF2"]


@pytest.mark.parametrize("options", ['options = ["camouflage"]', "changes.screened = true"])
def test_survivors_can_set_up_in_secret(judge, tmp_path, options):
    text = WAR.read_text().replace('scenario = "', f'scenario = "{WAR.parent.as_posix()}/')
    (file := tmp_path / "secret.toml").write_text(text.replace("worth = 2", options))
    game = raid(judge, campaign=load_campaign(file))
    play(judge, game, "guard", f"{GUARD}\nplace HVY at 0601")
    assert "HWZ" not in [unit.type for unit in game.view("raider").units.values()]
    assert verify(export_series(judge.home, "war")).closed
    play(judge, game, "raider", "repair O1 5 treads\nreserve 1 HVY")
    give_up(judge, "war-2", "raider")
    types = sorted(unit.type for unit in judge.open("war-3").state.force("raider"))
    assert types == ["HVY", "HVY", "INF", "INF"]
    assert verify(export_series(judge.home, "war")).ok


@pytest.mark.parametrize(("loser", "left"), [("a", []), ("b", [("O1", 1)])])
def test_the_dead_and_command_posts_stay_and_only_a_winner_recovers_a_wreck(judge, loser, left):
    position = """rules = "ogre"\nmap = { columns = 5, rows = 5 }
    [[sides]]
    name = "b"
    units = [{ id = "HWZ1", type = "HWZ", at = "0101" }]
    [[sides]]
    name = "a"
    units = [{ id = "O1", type = "MARK-III", at = "0505", treads = 0 },
      { id = "CP1", type = "CP", at = "0303" },
      { id = "TRUCK1", type = "TRUCK", at = "0202" }]"""
    game = judge.new_game("g", read_scenario(position), {"a": "forum:A", "b": "forum:B"})
    play(judge, game, "b", "fire HWZ1 at TRUCK1")
    play(judge, game, loser, "resign g")
    assert [(unit.id, unit.treads) for unit in survivors(game.state, "a")] == left


def test_a_taken_name_does_not_hold_up_the_next_battle(judge):
    first = begin(judge)
    judge.new_game("war-2", first.scenario, {"red": "forum:A", "blue": "forum:B"})
    give_up(judge, "war-1", "blue")
    assert course(judge) == [("first", "war-1"), ("siege", "war-2-2")]
