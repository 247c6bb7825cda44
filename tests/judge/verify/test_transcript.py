"""The referee cheats, and is caught at the right entry."""

import copy
import shutil

import pytest
from support import outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, WHOLE_GAME, entries, play, start
from support.outsider import dumps, hash_of, resigned, sha

from pbem.errors import InputError
from pbem.game.loading.load import read_scenario
from pbem.judge.judge import Judge
from pbem.judge.verify.transcript import verify
from pbem.rules import adjudicate


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Entries 1, 2, 4, 5 and 6 are sheets, 3 is a message and 7 is the final opening."""
    with Judge(tmp_path_factory.mktemp("honest")) as judge:
        game = start(judge)
        for side, text in WHOLE_GAME:
            play(judge, game, side, text)
        return entries(judge, game)


@pytest.fixture
def story(honest):
    return copy.deepcopy(honest)


def caught(story, **pins):
    found = verify(dumps(story), **pins)
    assert not found.ok
    return found.failure.entry, found.failure.test


def event(entry, kind):
    return next(event for event in entry["events"] if event["event"] == kind)


def test_an_honest_game_passes_and_only_the_standing_doubts_remain(story):
    found = verify(dumps(story), story[0]["key"].upper(), hash_of(story[-1]))
    assert (found.ok, found.entries, found.sheets, found.result.winner) == (True, 8, 5, "blue")
    assert found.head == hash_of(story[-1])
    assert len(found.not_proved) == 2
    assert "not a shipped one" in found.not_proved[0] and "foresee" in found.not_proved[1]


def test_another_referee_passes_only_until_the_key_is_pinned(story):
    assert verify(dumps(resigned(story))).ok
    assert caught(resigned(story), key=story[0]["key"][:32]) == (0, "key")


def late_salt(story):
    story[4].update(salt="lucky", orders=f"salt lucky\n{VOLLEY}")
    return reroll(story)


def reroll(story):
    for sheet, seed in outsider.seeds(story):
        sheet["rolls"] = outsider.dice_from(seed, len(sheet["rolls"]))


def spare_die(story):
    story[4]["rolls"].append(0)
    reroll(story)


CHEATS = {
    "other dice": (4, "dice", lambda s: s[4].update(rolls=[roll % 6 + 1 for roll in s[4]["rolls"]])),
    "a die too many": (4, "dice", spare_die),
    "a die too few": (4, "dice", lambda s: s[4]["rolls"].pop()),
    "other faces": (4, "dice", lambda s: s[4].update(rolls=[1, 1], faces=[1, 1])),
    "other dice in the events": (4, "ruling", lambda s: event(s[4], "Attacked")["roll"].update(dice=[7])),
    "another link": (4, "link", lambda s: (s[4].update(link=sha("lucky")), reroll(s))),
    "a later link": (4, "link", lambda s: (s[4].update(link=s[5]["link"]), reroll(s))),
    "the same link again": (4, "link", lambda s: (s[4].update(link=s[2]["link"]), reroll(s))),
    "a sheet dropped": (4, "link", lambda s: s.pop(4)),
    "a link spent on a message": (
        3,
        "link",
        lambda s: s[3].update(kind="sheet", salt=None, rolls=[], link=s[4]["link"]),
    ),
    "a turn as a message": (3, "link", lambda s: s[3].update(side="red", orders="pass")),
    "a late salt": (4, "salt", late_salt),
    "a salt not in the orders": (2, "salt", lambda s: (s[2].update(salt="lucky"), reroll(s))),
    "a salt left out": (2, "salt", lambda s: (s[2].update(salt=None), reroll(s))),
    "other odds": (4, "ruling", lambda s: event(s[4], "Attacked").update(odds="5-1")),
    "an added event": (
        4,
        "ruling",
        lambda s: s[4]["events"].append({"event": "Scored", "side": "red", "points": 9}),
    ),
    "a dropped event": (4, "ruling", lambda s: s[4]["events"].pop()),
    "an event in a message": (
        3,
        "ruling",
        lambda s: s[3]["events"].append({"event": "Recovered", "unit": "O1"}),
    ),
    "a false start": (0, "ruling", lambda s: event(s[0], "Placed")["unit"].update(hex="0101")),
    "another winner": (6, "ruling", lambda s: event(s[6], "GameEnded").update(winner="red")),
    "other orders": (4, "ruling", lambda s: s[4].update(orders="pass")),
    "illegal orders": (4, "ruling", lambda s: s[4].update(orders="move HWZ1 0909")),
    "unread orders": (4, "ruling", lambda s: s[4].update(orders=f"{VOLLEY}\nend\nmove HVY1 0502")),
    "out of turn": (4, "ruling", lambda s: s[4].update(side="blue")),
    "resigning another game": (6, "ruling", lambda s: s[6].update(orders="resign other")),
    "an old revision as an excuse": (4, "ruling", lambda s: s[4].update(revision=0, events=[])),
    "a false opening": (7, "commitment", lambda s: s[7]["opened"][0]["value"].update(secret=sha("x"))),
    "an empty opening": (7, "commitment", lambda s: s[7].update(opened=[])),
    "an early opening": (6, "commitment", lambda s: s.pop(6)),
    "two openings": (8, "commitment", lambda s: s.append(s[7])),
    "a second beginning": (3, "form", lambda s: s.insert(3, s[0])),
    "no beginning": (0, "form", lambda s: s.pop(0)),
    "a newer format": (0, "form", lambda s: s[0].update(format=2)),
    "other options": (0, "form", lambda s: s[0].update(options=["mines"])),
    "an unknown side": (4, "form", lambda s: s[4].update(side="green")),
    "an unknown kind": (3, "form", lambda s: s[3].update(kind="aside")),
    "an unknown field": (4, "form", lambda s: s[4].update(bonus=1)),
    "an unknown event": (4, "form", lambda s: s[4]["events"].append({"event": "Miracle"})),
    "an unknown field in a roll": (4, "form", lambda s: event(s[4], "Attacked")["roll"].update(bonus=1)),
    "an unknown field in the scenario": (0, "form", lambda s: s[0]["scenario"]["map"].update(fog=1)),
    "a missing field": (4, "form", lambda s: s[4].pop("salt")),
    "a scenario that is nonsense": (0, "ruling", lambda s: s[0]["scenario"].update(sides=[])),
}


@pytest.mark.parametrize(("entry", "test", "cheat"), CHEATS.values(), ids=CHEATS)
def test_a_referee_who_signs_a_lie(story, entry, test, cheat):
    cheat(story)
    assert caught(resigned(story)) == (entry, test)


def test_the_first_lie_is_the_one_named(story):
    story[1]["events"].pop()
    story[4]["link"] = sha("lucky")
    assert caught(resigned(story)) == (1, "ruling")


def test_changing_or_removing_any_field_fails_its_entry(honest):
    for seq, entry in enumerate(honest):
        for name in entry:
            less = {key: value for key, value in entry.items() if key != name}
            for changed in (less, less | {name: "00" * 32}, less | {name: [True]}):
                assert caught([*honest[:seq], changed, *honest[seq + 1 :]])[0] == seq


@pytest.mark.parametrize("order", [(0, 1, 3, 4), (0, 1, 3, 2), (0, 1, 1, 2)])
def test_dropped_reordered_or_repeated(story, order):
    assert caught([story[seq] for seq in order]) == (2, "chain")


def test_a_shortened_history_is_exposed_by_the_head(story):
    found = verify(dumps(story[:5]))
    assert found.ok
    assert all(gap in " ".join(found.not_proved) for gap in ("unfinished", "--key", "--head"))
    assert caught(story[:5], head=hash_of(story[5])) == (5, "head")
    assert "after entry 2" in " ".join(verify(dumps(story), head=hash_of(story[2])).not_proved)
    assert "opening is missing" in " ".join(verify(dumps(story[:-1])).not_proved)


def test_a_fork_is_exposed_by_the_head_or_the_chain(judge, game, tmp_path):
    with Judge(shutil.copytree(judge.home.folder, tmp_path / "twin")) as twin:
        forked = twin.open("duel")
        for host, history, orders in ((judge, game, VOLLEY), (twin, forked, "pass")):
            play(host, history, "red", orders)
            play(host, history, "blue", "pass")
        assert caught(entries(twin, forked), head=game.head) == (3, "head")
        assert caught(entries(twin, forked)[:2] + entries(judge, game)[2:]) == (2, "chain")


def test_a_file_cut_in_an_entry_names_it(story):
    assert verify(dumps(story[:5])[:-30]).failure.entry == 4


@pytest.mark.parametrize("pin", ["", "abc123", "g" * 64, "0" * 65])
def test_a_mistyped_pin_is_wrong_use(story, pin):
    for name in ("key", "head"):
        with pytest.raises(InputError, match=name):
            verify(dumps(story), **{name: pin})


def test_the_wording_of_a_skipped_order_is_no_part_of_the_ruling(story):
    event(story[5], "Skipped")["reason"] = "In other words."
    assert verify(dumps(resigned(story))).ok


def test_secret_dice_are_checked_once_the_secret_is_open(judge, game, monkeypatch):
    drawn, plainly = [], adjudicate.adjudicate

    def secretive(state, side, sheet, dice, checked=None):
        drawn.append(dice.secret(10**9))
        return plainly(state, side, sheet, dice)

    monkeypatch.setattr(adjudicate, "adjudicate", secretive)
    play(judge, game, "red", VOLLEY)
    assert "still closed: entry 1" in " ".join(verify(judge.export(game)).not_proved)
    play(judge, game, "blue", "resign duel")
    assert "still closed" not in " ".join(verify(judge.export(game)).not_proved)
    assert drawn[:2] == drawn[2:]


@pytest.mark.parametrize(
    ("id", "text", "doubt"),
    [
        ("basic", 'extends = "basic"', None),
        ("basic", 'extends = "basic"\n[tables.units.HVY]\nattack = 9', "shipped basic in its tables"),
        ("mine", SKIRMISH.read_text() + "[tables.units.HVY]\nattack = 9", "differ from the shipped tables"),
    ],
)
def test_a_changed_scenario_and_missing_salts_are_owned_up_to(judge, id, text, doubt):
    scenario = read_scenario(text, id)
    game = judge.new_game("duel", scenario, zip(scenario.side_names, PLAYERS.values(), strict=True))
    gaps = " ".join(verify(judge.export(game)).not_proved)
    assert doubt in gaps if doubt else "scenario" not in gaps
    assert "no salt from {} or {}".format(*scenario.side_names) in gaps
