"""A game with secrets is checked as far as it can be in play, and wholly at its end."""

import copy

import pytest
from msgspec.structs import replace
from support import ambush, outsider
from support.hosting import PLAYERS, entries, play, sql
from support.mail.post_office import DAY, RED, Office
from support.outsider import commitment, dumps, resigned

from pbem.bot.strong import player
from pbem.errors import InputError
from pbem.game.events import MarkerSet, Secret, Unsealed
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.play.computer import computer_sheet
from pbem.judge.policy.terms import read_terms
from pbem.judge.verify.transcript import verify
from pbem.report import maps
from pbem.rules import adjudicate


def begin(judge, version="a skipped order", terms=None):
    game = judge.new_game("duel", read_scenario(ambush.position(version)), PLAYERS, terms)
    for side, text in ambush.sheets(version):
        play(judge, game, side, text)
    return game


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Entries 1, 4, 5 and 6 are sheets, 2 and 3 are messages, and 7 is the final opening."""
    with Judge(tmp_path_factory.mktemp("honest")) as judge:
        game = begin(judge)
        play(judge, game, "red", "resign duel")
        return entries(judge, game)


@pytest.fixture
def story(honest):
    return copy.deepcopy(honest)


def caught(story):
    failure = verify(dumps(resigned(story))).failure
    return failure and (failure.entry, failure.test)


def first(events, kind):
    return next(event for event in events if event.get("inner", event)["event"] == kind)


def test_the_end_opens_everything_and_nothing_is_left_on_trust(story):
    outsider.assert_sound(story)
    assert [commitment(opened) for opened in story[7]["opened"]] == [each["commitment"] for each in story[:7]]
    assert len({opened["nonce"] for opened in story[7]["opened"]}) == 7
    assert story[7]["opened"][2]["value"]["orders"] == "standing groups 2"
    assert not any(word in dumps(story[:7]).decode() for word in ("HWZ1", "groups", "Skipped", "MineLaid"))
    found = verify(dumps(story))
    assert (found.ok, found.closed) == (True, ())
    assert verify(dumps(story[:6])).closed == (0, 1, 2, 3, 4, 5)
    assert caught(story[:7]) == (7, "commitment")


def value(story, seq):
    return story[7]["opened"][seq]["value"]


def recommit(story):
    """The referee lied from the start, so each commitment fits."""
    for opened in story[7]["opened"]:
        story[opened["seq"]]["commitment"] = commitment(opened)


LIES = {
    "a mine moved": (0, "ruling", lambda s: value(s, 0)["sides"][1].update(mines="0504")),
    "another hidden type": (0, "ruling", lambda s: value(s, 0)["sides"][1]["units"][1].update(type="MSL")),
    "another open unit": (0, "commitment", lambda s: value(s, 0)["sides"][0]["units"][0].update(treads=9)),
    "other orders": (5, "ruling", lambda s: value(s, 5).update(orders="pass")),
    "another salt": (1, "salt", lambda s: value(s, 1).update(orders="salt lucky\nmove O1 0503")),
    "another standing order": (2, "ruling", lambda s: value(s, 2).update(orders="standing groups 3")),
    "a hidden event dropped": (2, "ruling", lambda s: value(s, 2).update(events=[])),
    "a secret told to the enemy": (2, "ruling", lambda s: value(s, 2)["events"][0]["sides"].append("red")),
    "a public event not committed to": (
        3,
        "ruling",
        lambda s: first(s[3]["events"], "Said").update(text="No"),
    ),
    "a spare field": (2, "form", lambda s: value(s, 2).update(bonus=1)),
}


@pytest.mark.parametrize(("entry", "test", "lie"), LIES.values(), ids=LIES)
def test_a_lie_is_a_false_opening_or_else_a_false_ruling(story, entry, test, lie):
    lie(story)
    if any(commitment(opened) != story[opened["seq"]]["commitment"] for opened in story[7]["opened"]):
        assert caught(story) == (7, "commitment")
    recommit(story)
    assert caught(story) == (entry, test)


IN_PLAY = {
    "other dice in the events": (
        4,
        "dice",
        lambda s: first(s[4]["events"], "Attacked")["roll"].update(dice=[7]),
    ),
    "out of turn": (5, "ruling", lambda s: (s[5].update(side="blue"), s[5]["events"][0].update(side="blue"))),
    "a turn as a message": (2, "link", lambda s: s[2].update(events=s[5]["events"][1:])),
    "words for another": (3, "ruling", lambda s: s[3]["events"][0].update(side="red")),
    "no commitment": (2, "form", lambda s: s[2].pop("commitment")),
    "orders in the open": (5, "form", lambda s: s[5].update(orders="move O1 0504")),
    "a secret in the open": (2, "form", lambda s: s[2].update(events=value(s, 2)["events"])),
    "an early opening": (5, "commitment", lambda s: s[5].update(unsealed=s[7]["opened"][:1])),
}


@pytest.mark.parametrize(("entry", "test", "lie"), IN_PLAY.values(), ids=IN_PLAY)
def test_what_is_caught_while_the_secrets_are_closed(story, entry, test, lie):
    lie(story)
    assert caught(story[:6]) == (entry, test)


def test_a_mine_that_went_off_cannot_be_called_a_dud(judge, monkeypatch):
    ambush.fix_dice(monkeypatch)
    game = begin(judge, "a dud")
    play(judge, game, "red", "resign duel")
    story, verdicts = entries(judge, game), set()
    for digit in "0123456789":
        value(story, 0)["secret"] = digit * 64
        recommit(story)
        verdicts.add(caught(story))
    assert verdicts == {None, (1, "ruling")}


@pytest.mark.parametrize("ending", ["draw", "forfeit"])
def test_every_ending_opens_the_secrets(judge, monkeypatch, ending):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    office = Office(judge)
    begin(judge, terms=read_terms("1d", "forfeit", "0"))
    office.post()
    if ending == "draw":
        office.reply(RED, "offer draw")
        office.reply(PLAYERS["blue"], "accept draw")
    else:
        office.wait(2 * DAY)
    found = office.verified()
    assert ending in found.result.level and not found.closed


def test_a_seal_is_opened_and_checked_before_the_end(judge, monkeypatch):
    plainly, due = adjudicate.adjudicate, MarkerSet("due", 6)
    more = {
        "standing groups 2": (
            Secret(("blue",), due, seal="train"),
            Secret(("blue",), MarkerSet("x", 1), seal="x"),
        ),
        "move O1 0504": (Unsealed("train"), due),
    }

    def sealing(state, side, sheet, dice, checked=None):
        ruling = plainly(state, side, sheet, dice)
        return replace(ruling, events=ruling.events + more.get(sheet.text, ()))

    monkeypatch.setattr(adjudicate, "adjudicate", sealing)
    game = begin(judge)
    story = entries(judge, game)
    (opened,) = story[5]["unsealed"]
    assert story[2]["seals"]["train"] == commitment(opened) and caught(story) is None
    assert b'"due"' not in dumps(story[:5]) and b'"key": "x"' not in dumps(story)
    story[5]["events"][-1]["value"] = 4
    assert caught(story) == (5, "commitment")
    opened["value"]["events"][0]["value"] = 4
    assert caught(story) == (5, "commitment")
    del story[5]["unsealed"]
    assert caught(story) == (5, "commitment")
    play(judge, game, "red", "resign duel")
    assert verify(judge.export(game)).ok


@pytest.mark.parametrize(("name", "seal"), [("ceasefire-collapse", "set-up"), ("the-train", "TRAIN1")])
def test_the_shipped_seals_open_in_play(judge, monkeypatch, name, seal):
    scenario = load_scenario(name)
    if not scenario.screened:  # only the train's turn matters here
        monkeypatch.setattr(player, "write_sheet", lambda *_: "pass")
    game = judge.new_game("duel", scenario, zip(scenario.side_names, PLAYERS.values(), strict=True))
    while not game.entries[-1].record.unsealed:
        side = game.state.to_move
        play(judge, game, side, computer_sheet(game, side).text)
    assert {sealed.seal for sealed in game.entries[-1].record.unsealed} == {seal}
    assert verify(judge.export(game)).ok
    play(judge, game, game.state.to_move, "resign duel")
    assert verify(judge.export(game)).ok


@pytest.mark.parametrize("option", ["mines", "camouflage", "dummies", "terrain-damage"])
def test_a_shipped_scenario_with_an_option_is_still_the_shipped_one(judge, option):
    game = judge.new_game("duel", load_scenario("basic", [option]), {"ogre": RED, "defense": "bot"})
    for _ in range(2):
        found = verify(judge.export(game))
        assert found.ok and "scenario" not in " ".join(found.not_proved)
        if not game.state.result:
            play(judge, game, "ogre", "resign duel")


def test_a_changed_secret_in_the_home_is_named(judge):
    begin(judge)
    sql(judge.home.folder, "UPDATE sealed SET nonce = '0' WHERE seq = 2")
    with Judge(judge.home.folder) as later, pytest.raises(InputError, match="secrets of entry 2"):
        later.open("duel")
