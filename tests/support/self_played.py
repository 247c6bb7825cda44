"""Asserts what must hold of every game, working from its events without the help of the rules code."""

from collections import Counter
from functools import cache

from pbem.bot.selfplay import play_game
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.figures import armament, movement_points
from pbem.game.loading.load import load_scenario
from pbem.game.state import State
from pbem.game.view import unveil


@cache
def shipped_game(name, seed, *options):
    return play_game(load_scenario(name, options), seed)


def assert_sound(game):
    assert not game.refused, game.sheets[-1].text
    scenario = game.state.scenario
    state = State(scenario)
    steps, shots, ready, awarded = Counter(), Counter(), {}, 0
    for event in unveil(game.events):
        if isinstance(event, ev.TurnBegan):
            assert_position(state)
            steps.clear()
            shots.clear()
            ready.clear()
        elif isinstance(event, ev.Moved | ev.Escaped) and not state.units[event.unit].riding:
            steps[event.unit, state.phase] += 1
            assert_step(state, event, steps[event.unit, state.phase])
        elif isinstance(event, ev.Attacked | ev.Shelled | ev.GroundAttacked) and event.kind == "fire":
            for shot in event.shots:
                unit = state.units[shot.unit]
                shots[unit.id, shot.weapon] += shot.count
                arms = ready.setdefault(unit.id, armament(state, unit))
                assert shots[unit.id, shot.weapon] <= arms[shot.weapon], event
                assert unit.status in ("ok", "stuck") and unit.side == state.to_move, event
        elif isinstance(event, ev.Awarded):
            awarded += event.points
        apply(state, event)
    assert state == game.state
    assert_points(game, awarded)


def assert_step(state, event, steps):
    unit = state.units[event.unit]
    kind = state.type_of(unit)
    most = kind.second_move if state.phase == "second movement" else movement_points(state, unit)
    bonus = not state.board.plain
    assert steps <= (unit.speed + 2 if kind.kind == "train" else most + bonus), event
    assert not (unit.disabled or unit.stuck or unit.fate) and unit.side == state.to_move, event
    assert unit.due <= state.turn, event
    assert state.terrain_at(event.hex) != "crater", event
    assert unit.hex is None or state.board.distance(unit.hex, event.hex) <= 1, event
    assert kind.kind != "train" or event.hex in state.board.rail_hexes, event


def assert_position(state):
    thirds = Counter()
    for unit in state.units.values():
        assert min(unit.squads, unit.treads, unit.sp, *unit.weapons.values()) >= 0, unit
        assert not unit.riding or unit.hex == state.units[unit.riding].hex, unit
        if unit.hex:
            assert state.terrain_at(unit.hex) != "crater", unit
            if state.type_of(unit).kind not in ("train", "building"):
                thirds[unit.side, unit.hex] += unit.squads or 3
    assert max(thirds.values(), default=0) <= (3 if state.scenario.rules == "ogre" else 15)


def assert_points(game, awarded):
    """Assert that every point is for a loss or an award. Captures and cruise missiles score more."""
    state, events = game.state, unveil(game.events)
    lost = Counter()
    for unit in {event.unit.id: event.unit for event in events if isinstance(event, ev.Placed)}.values():
        now = state.units[unit.id]
        # A captured Ogre scores its listed points, in place of its damage.
        listed = state.type_of(unit).points if now.captured and unit.weapons else None
        lost[unit.side] += listed or value(state, unit) - value(state, now)
    scored = sum(state.points.values()) - awarded
    if any(isinstance(event, ev.Captured | ev.Launched) for event in events):
        assert scored >= lost.total()
    elif len(state.points) == 2 and not state.scenario.awards:
        assert list(state.points.values()) == [lost[side] for side in reversed(state.points)]
    else:
        assert scored == lost.total()


def value(state, unit):
    """Return the victory points that the enemy could still score from a unit.

    Stored missiles outlive their Ogre.
    """
    kind, weapons = state.type_of(unit), state.scenario.tables.weapons
    if unit.fate == "destroyed":
        return 0 if unit.weapons.get("rack") else unit.weapons.get("internal", 0)
    if kind.kind != "ogre":
        return kind.points * (unit.squads or 1) if unit.points is None else unit.points
    parts = (
        weapons["missile" if name == "internal" else name].points * n for name, n in unit.weapons.items()
    )
    return unit.treads + sum(parts)
