"""A lone player who takes turns back against the computer, and all who may not."""

from pathlib import Path

import pytest
from support import ambush, outsider
from support.hosting import (
    PLAYERS,
    SKIRMISH,
    VOLLEY,
    Terminal,
    dump,
    entries,
    lasting_skirmish,
    play,
    start_solo,
)
from support.mail.post_office import BLUE, RED, Office, code, reply, text
from support.series.looking import export_series, series_status

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.computer import computer_sheet
from pbem.judge.play.moderator import Moderator
from pbem.judge.play.undos import answer_undo
from pbem.judge.series.campaigns.load import load_campaign
from pbem.judge.series.campaigns.running import start_campaign
from pbem.judge.series.tournaments.running import start_tournament
from pbem.judge.verify.transcript import verify
from pbem.report import maps
from pbem.report.render import render_report

NOW = 1_800_000_000
# Far apart, so that no turn of the computer's can end the game.
THREE_SIDES = """rules = "ogre"\nmap = { columns = 40, rows = 40 }
sides = [
  { name = "red", units = [{ id = "HVY1", type = "HVY", at = "0101" }] },
  { name = "blue", units = [{ id = "HVY2", type = "HVY", at = "4001" }] },
  { name = "green", units = [{ id = "HVY3", type = "HVY", at = "2040" }] },
]"""


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")


@pytest.fixture
def solo(judge):
    return start_solo(judge)


def three_sides(judge, blue):
    return judge.new_game("duel", read_scenario(THREE_SIDES), {"red": RED, "blue": blue, "green": "bot"})


def undo(judge, game, side="red", turn=None, act="offer undo"):
    with judge.home.transaction(write=True) as db:
        answer_undo(db, game, side, act, NOW, turn)


def refused(judge, game, why, side="red"):
    before = dump(judge.home.folder)
    with pytest.raises(NotAllowed, match=why):
        undo(judge, game, side)
    assert dump(judge.home.folder) == before


def moderate(judge, game, act, *given):
    with judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, "As asked.", NOW), act)(*given)


def verified(judge, game):
    found = verify(judge.export(game))
    assert found.ok, found.failure
    return " ".join(found.not_proved)


def test_a_sheet_and_its_answer_go_back_and_are_played_again_with_new_dice(judge, solo):
    before = solo.state.copy()
    for _ in range(2):
        play(judge, solo, "red", f"salt purple heron\n{VOLLEY}")
        undo(judge, solo)
        assert solo.state == before
    story = entries(judge, solo)
    outsider.assert_sound(story)
    assert [entry["kind"] for entry in story] == ["game", *["sheet", "sheet", "undo"] * 2]
    assert len({seed for _, seed in outsider.seeds(story)}) == 4
    assert (story[0]["computer"], story[3]["side"], story[3]["first"]) == (["blue"], "red", 1)
    assert "red made 2 take-backs, in entries 3 and 6" in verified(judge, solo)
    for reader in ("red", None):
        report = " ".join(render_report(judge.briefing(solo, reader)).split())
        assert "against the computer, red takes the game back to before the sheet from red" in report


def test_it_goes_back_turn_by_turn_or_to_a_named_turn_against_two_computers(judge):
    game, states = three_sides(judge, "bot:plain"), []
    for _ in range(4):
        states.append(game.state.copy())
        play(judge, game, "red", "pass")
    for turn, state in ((None, states[3]), (2, states[1]), (None, states[0])):
        undo(judge, game, turn=turn)
        assert game.state == state
    refused(judge, game, "no sheet from red")
    assert "blue and green had no human player" in verified(judge, game)


def test_two_people_must_both_agree_and_the_computer_is_not_asked(judge):
    game = three_sides(judge, BLUE)
    play(judge, game, "red", "move HVY1 0102")
    undo(judge, game)
    assert game.state.to_move == "blue"
    undo(judge, game, "blue", act="accept undo")
    assert (game.state.to_move, game.state.units["HVY1"].hex) == ("red", "0101")
    assert "the players' own consent" in verified(judge, game)


def test_a_person_who_has_left_the_game_is_not_brought_back(judge):
    game = three_sides(judge, BLUE)
    play(judge, game, "red", "pass")
    play(judge, game, "blue", "resign duel")
    refused(judge, game, "cannot agree")


def test_an_offer_lapses_when_a_side_that_had_not_agreed_goes_to_the_computer(judge):
    game = judge.new_game("duel", read_scenario(THREE_SIDES), PLAYERS | {"green": "forum:Green"})
    play(judge, game, "red", "pass")
    undo(judge, game)
    undo(judge, game, "blue", act="accept undo")
    moderate(judge, game, "replace_player", "green", "bot")
    play(judge, game, "blue", "pass")
    verified(judge, game)


@pytest.mark.parametrize("name", ["ceasefire-collapse", "the-train", "breakthrough"])
def test_a_set_up_with_secrets_goes_back_and_the_opened_game_verifies(judge, name):
    scenario = load_scenario(name)
    other, side = scenario.side_names
    game = judge.new_game("duel", scenario, {side: RED, other: "bot:plain"})
    before = game.state.copy()
    for again in (True, False):
        assert judge.submit(game, side, computer_sheet(game, side)).accepted
        if again:
            undo(judge, game, side)
            assert game.state == before
    assert "cannot take back what anyone has seen" in " ".join(
        render_report(judge.briefing(game, side, 0)).split()
    )
    verified(judge, game)
    play(judge, game, side, "resign duel")
    assert "still closed" not in verified(judge, game)


def test_a_finished_game_stays_finished(judge):
    game = judge.new_game("duel", read_scenario(ambush.position()), PLAYERS | {"blue": "bot"})
    play(judge, game, "red", "resign duel")
    refused(judge, game, "game is over")


def test_what_the_moderator_did_stands(judge, solo):
    play(judge, solo, "red", "pass")
    moderate(judge, solo, "pause")
    refused(judge, solo, "paused")
    moderate(judge, solo, "resume")
    moderate(judge, solo, "correct", "set red points 5")
    refused(judge, solo, "moderator's correction")


def test_only_turns_since_the_computer_took_over_go_back(judge):
    game = three_sides(judge, BLUE)
    play(judge, game, "red", "pass")
    moderate(judge, game, "replace_player", "blue", "bot")
    judge.play_bots(game)
    refused(judge, game, "new player")
    play(judge, game, "red", "pass")
    undo(judge, game)
    moderate(judge, game, "replace_player", "blue", BLUE)
    play(judge, game, "red", "pass")
    undo(judge, game)
    assert game.state.to_move == "blue" and "1 take-back" in verified(judge, game)


def test_a_tournament_has_no_take_backs_even_after_a_replacement(judge):
    start_tournament(judge.home, "cup", read_scenario(lasting_skirmish()), [("ann", RED), ("hal", "bot")])
    (name,) = (
        one.game for one in series_status(judge.home, "cup").rounds[0].games if one.sides["ann"] == "red"
    )
    moderate(judge, game := judge.open(name), "replace_player", "blue", "bot:plain")
    play(judge, game, "red", "pass")
    refused(judge, game, "tournament")
    assert not any("computer" in entry for entry in entries(judge, game))


def test_a_campaign_against_the_computer_has_them(judge):
    campaign = load_campaign("iron-road")
    game = start_campaign(judge.home, "war", campaign, zip(campaign.sides, (RED, "bot:plain"), strict=True))
    judge.play_bots(game)
    side = game.state.to_move
    assert judge.submit(game, side, computer_sheet(game, side)).accepted
    undo(judge, game, side)
    found = verify(export_series(judge.home, "war"))
    assert found.ok and any("1 take-back" in gap for gap in found.not_proved)


TAKE_BACK = {"kind": "undo", "first": 1, "at": NOW, "reason": None, "side": "red"}


@pytest.mark.parametrize(
    ("computer", "salt", "change", "fault"),
    [
        (None, "", {}, "every opponent is the computer"),
        (["blue"], "salt I am no computer\n", {}, "every opponent is the computer"),
        (["red"], "", {}, "every opponent is the computer"),
        (["blue"], "", {"first": 2}, "not a sheet from red"),
        (["blue"], "", {"reason": "Why not?"}, "not both"),
        (["blue", "gold"], "", {}, "not its scenario's"),
    ],
)
def test_a_referee_cannot_sign_a_take_back_against_a_person(judge, game, computer, salt, change, fault):
    play(judge, game, "red", "pass")
    play(judge, game, "blue", f"{salt}pass")
    first, *rest = entries(judge, game)
    first |= {"computer": computer} if computer else {}
    assert (
        fault in verify(outsider.dumps(outsider.resigned([first, *rest, TAKE_BACK | change]))).failure.reason
    )


@pytest.mark.parametrize(
    "words", ["undo", "offer undo", "Take back", "takeback please", "Take my last turn back.", "undo turn 1"]
)
def test_by_mail(judge, solo, words):
    office = Office(judge)
    office.post()
    (played,) = office.reply(RED, VOLLEY)
    (report,) = office.reply(RED, words)
    assert "red takes the game back" in text(report) and report["Subject"].startswith("duel turn 1 ")
    assert code(report) != code(played)
    (stale,) = office.take(reply(played, words))
    assert "replaced when a turn was undone" in text(stale)
    office.take(reply(report, VOLLEY))
    assert len(office.sheets()) == 4 and office.verified()


def test_by_mail_against_a_person_it_is_only_an_offer(office):
    office.reply(RED, VOLLEY)
    office.reply(RED, "take back")
    assert (office.acts(), office.game.state.to_move) == (["offer undo"], "blue")


def test_on_the_command_line(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    Path("solo.toml").write_text(lasting_skirmish(), encoding="utf-8")
    pbem("new solo.toml --game duel --player red=forum:Red --player blue=bot")
    assert "no sheet from red" in pbem("undo duel", status=1)
    pbem.submit("red", VOLLEY)
    assert "--reason" in pbem("undo duel --side blue", status=2)
    assert "Turn 1: your move as red" in pbem("undo duel")
    pbem.submit("red", VOLLEY)
    assert "Turn 1: your move as red" in pbem.submit("red", "take it back")
    pbem("new --game two --player red=forum:Red --player blue=forum:Blue", SKIRMISH)
    assert "--reason" in pbem("undo two", status=2)
