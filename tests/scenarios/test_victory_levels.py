"""Every level of every scenario, on both sides of each boundary. The figures are the scenario book's."""

import pytest
from msgspec.structs import replace
from support.staging import first_turn

from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.figures import printed_strength
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.units import Unit
from pbem.rules.turn.victory import level_reached

RAID = {150: "decisive Combine", 149: "marginal Combine", 110: "marginal Combine", 109: "no clear"}
RAID |= {80: "no clear", 79: "marginal Pan", 30: "marginal Pan", 29: "decisive Pan", -5: "decisive Pan"}
BY_POINTS = {
    "breakthrough": {50: "decisive Combine", 49: "marginal Combine", 21: "marginal Combine", 20: "no clear"}
    | {0: "no clear", -1: "marginal Pan", -20: "marginal Pan", -21: "decisive Pan"},
    "raid": RAID,
    "recon": RAID,
    "the-train": {40: "decisive attacker", 39: "marginal attacker", 20: "marginal attacker", 0: "a tie."}
    | {19: "honors to the attacker", 1: "honors to the attacker", -1: "honors to the defender"}
    | {
        -19: "honors to the defender",
        -20: "marginal defender",
        -39: "marginal defender",
        -40: "decisive defender",
    },
    "ceasefire": {
        40: "decisive red",
        39: ".red victory",
        20: ".red victory",
        19: "marginal red",
        10: "marginal red",
    }
    | {9: "no clear", -9: "no clear", -10: "marginal blue", -19: "marginal blue", -20: ".blue victory"}
    | {-39: ".blue victory", -40: "decisive blue"},
    "nuts": {25: "attacker victory", 24: "a tie", 1: "a tie", 0: "defender victory", -30: "defender victory"},
}
TO_SURVIVE = {
    "basic": 30,
    "advanced": 50,
    "mark-iii-defending": 30,
    "mark-iiis-attacking": 50,
    "super-cp": 30,
}
TO_SURVIVE |= {"ogre-defending": 30, "ogre-defending-advanced": 50, "super-cp-lasers": 30}
TO_SURVIVE |= {"the-day-before": 50, "the-day-before-overrun": 50}
TO_SURVIVE |= {"moriya-basic": 30, "moriya-mark-iii-on-defense": 30, "moriya-ogre-defending": 30}
TO_SURVIVE |= {"moriya-advanced": 50, "moriya-mark-iiis-attack": 50}


def versions(*stems):
    return [id for id in scenario_ids() if id.startswith(stems)]


def after(id, *changes):
    state = first_turn(id).copy()
    for change in changes:
        change(state)
    return state


def lose(side, fate="destroyed", only=lambda unit: True):
    def change(state):
        for unit in [unit for unit in state.force(side) if only(unit)]:
            apply(
                state,
                ev.Destroyed(unit.id, unit.hex) if fate == "destroyed" else ev.Escaped(unit.id, "", "south"),
            )

    return change


def level(state):
    return level_reached(state).level


def test_no_scenario_is_left_out():
    tested = {*versions(*BY_POINTS, "casey", "last-train", "duel", "moriya-duel"), *TO_SURVIVE}
    assert tested == set(scenario_ids())
    assert len(tested) == 51


@pytest.mark.parametrize(("id", "stem"), [(id, stem) for stem in BY_POINTS for id in versions(stem)])
def test_levels_by_points(id, stem):
    state, seen = after(id), set()
    first = "red" if stem == "ceasefire" else "attacker"
    for lead, words in BY_POINTS[stem].items():
        state.points = {side: 200 + lead * (side == first) for side in state.points}
        assert words in f".{level(state)}.", lead
        seen.add(level(state))
    assert seen == {one.level for one in state.scenario.victory}


@pytest.mark.parametrize("id", TO_SURVIVE)
def test_levels_by_the_command_post(id):
    attacker = load_scenario(id).sides[0].name
    post = lose("defense", only=lambda unit: unit.type in ("CP", "STRONGPOINT"))
    dead, away = lose(attacker), lose(attacker, "escaped")

    def guard(strength):
        def change(state):
            lose("defense", only=lambda unit: unit.type not in ("CP", "STRONGPOINT", "TOWER"))(state)
            tower = 10 * any(unit.type == "TOWER" for unit in state.force("defense"))
            apply(state, ev.Placed(Unit("INF99", "defense", "INF", "0101", squads=strength - tower)))

        return change

    endings = [
        [lose("defense")],
        [post, away],
        [post, dead],
        [away, guard(29)],
        [dead, guard(TO_SURVIVE[id])],
    ]
    endings.append([dead, guard(TO_SURVIVE[id] - 1)])
    reached = [level_reached(after(id, *changes)) for changes in endings]
    assert [one.winner for one in reached] == [attacker] * 3 + ["defense"] * 3
    assert [one.level.split()[0] if one.level.count(" ") == 2 else "" for one in reached] == [
        *("complete", "", "marginal"),
        *("marginal", "complete", ""),
    ]
    escape_is_no_bar = id.startswith("moriya") and TO_SURVIVE[id] == 30
    assert level(after(id, away, guard(50))).startswith("complete" if escape_is_no_bar else "marginal")


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ([lose("blue")], "red holds the field"),
        ([lose("red", "escaped")], "blue holds the field"),
        ([lose("red"), lose("blue")], "nobody holds the field"),
        ([], "draw"),
    ],
)
@pytest.mark.parametrize("id", ["duel", "moriya-duel"])
def test_duel(id, changes, wanted):
    def enter(state):
        apply(state, ev.Moved("O1", None, "0822", 1))
        apply(state, ev.Moved("O2", None, "0801", 1))

    assert level(after(id, enter, *changes)) == wanted


def half(name, fate):
    return lose("defender", fate, lambda unit: unit.id == name)


FRONT, REAR = "TRAIN1", "TRAIN1 rear"


@pytest.mark.parametrize("id", versions("casey"))
def test_casey_joneski(id):
    def arrive(state):
        apply(state, ev.MarkerSet("defender TRAIN reached S1-0413", 5))

    def get_away(strength):
        def change(state):
            lose("attacker")(state)
            escapee = Unit("INF99", "attacker", "INF", fate="escaped", squads=strength)
            assert printed_strength(state, escapee) == strength
            apply(state, ev.Placed(escapee))

        return change

    wreck = [half(FRONT, "destroyed"), half(REAR, "destroyed")]
    assert level(after(id, *wreck, get_away(15))) == "attacker victory"
    assert level(after(id, *wreck, get_away(14))) == "a tie"
    assert level(after(id, wreck[1], get_away(15))) == "a tie"
    assert level(after(id, arrive, wreck[1], get_away(15))) == "defender victory"
    assert level(after(id, arrive, half(FRONT, "escaped"))) == "defender victory, the train having escaped"
    assert level(after(id, arrive, wreck[0])) == "a tie"


def cut(state):
    apply(state, ev.TerrainChanged("2106", "cut"))


def capture(state):
    for name in (FRONT, REAR):
        state.put(replace(state.units[name], captured=not state.units[name].fate, fate="destroyed", hex=None))


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ([half(FRONT, "escaped"), half(REAR, "escaped")], "decisive defender victory"),
        (
            [half(FRONT, "escaped"), half(REAR, "destroyed")],
            "defender victory, the front half having escaped",
        ),
        ([cut, lose("attacker")], "defender victory"),
        ([cut, half(REAR, "destroyed"), lose("attacker")], "a tie"),
        ([half(FRONT, "destroyed"), half(REAR, "escaped")], "a tie, only the rear half having escaped"),
        ([half(FRONT, "destroyed"), half(REAR, "destroyed")], "attacker victory"),
        ([cut, half(FRONT, "destroyed"), capture], "attacker victory"),
        ([cut, capture], "decisive attacker victory"),
    ],
)
def test_the_last_train_out(changes, wanted):
    assert level(after("last-train-out", *changes)) == wanted
