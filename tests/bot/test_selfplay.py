"""Whole games. A quick sample by default; PBEM_GAMES=200 is the full run, which also checks the balance."""

import os
import random
from collections import Counter

import pytest
from support.self_played import assert_sound, shipped_game

from pbem.bot.selfplay import play_game
from pbem.game import events as ev
from pbem.game.loading.load import load_scenario, read_scenario

GAMES = int(os.environ.get("PBEM_GAMES", "6"))
OPTIONS = ("ramming", "terrain-damage", "bridge-damage")
TYPES = load_scenario("basic").tables.units


@pytest.mark.parametrize(("name", "games"), [("basic", GAMES), ("advanced", max(1, GAMES // 5))])
def test_games_finish_and_break_no_invariant(name, games):
    for seed in range(games):
        game = shipped_game(name, seed)
        assert_sound(game)
        assert game.state.result and not game.dropped, seed


def test_the_computer_uses_the_whole_order_language():
    games = [shipped_game("basic", seed) for seed in range(GAMES)]
    events = [event for game in games for event in game.events]
    lines = [line for game in games for sheet in game.sheets for line in sheet.text.splitlines()]
    assert {ev.Rammed, ev.Reduced} <= set(map(type, events))
    assert any(len({shot.unit for shot in e.shots}) > 1 for e in events if isinstance(e, ev.Attacked))
    assert any(" else " in line for line in lines)
    assert ev.PhaseBegan("second movement") in events
    assert {line.split()[0] for line in lines} <= {"place", "move", "fire", "second", "pass", "resign"}
    assert sum(line.startswith("resign") for line in lines) <= GAMES // 100  # only in a stand-off


@pytest.mark.skipif(GAMES < 100, reason="balance shows only in a long run: set PBEM_GAMES=200")
def test_each_side_wins_its_share():
    wins = Counter(shipped_game("basic", seed).state.result.winner for seed in range(GAMES))
    assert min(wins["ogre"], wins["defense"]) >= 0.15 * GAMES


def test_a_seed_fixes_the_game():
    assert play_game(load_scenario("basic"), 0) == shipped_game("basic", 0)
    assert shipped_game("basic", 0).sheets[0] != shipped_game("basic", 1).sheets[0]


def test_the_turn_limit_leaves_a_game_unfinished():
    game = play_game(load_scenario("basic"), 0, turn_limit=2)
    assert (game.state.result, game.refused, len(game.sheets)) == (None, 0, 5)


def melee(seed, rules):
    """Two or three sides of assorted units, some damaged or still to enter. Any few seeds use every type."""
    rng = random.Random(seed)
    hexes = [f"{column:02}{row:02}" for column in range(1, 10) for row in range(1, 10)]
    rng.shuffle(hexes)
    options = [option for option in OPTIONS if rng.random() < 0.4] if rules == "gev" else []
    lines = [f'rules = "{rules}"', f"options = {options}", "[map]", "columns = 9", "rows = 9"]
    lines.append('ridges = "0404-0405 0606-0607"')
    if rules == "gev":
        lines += ['roads = ["0501 0502 0503 0504 0505 0506 0507"]', 'streams = "0502-0503 0302-0303"']
        for terrain, count in (("water", 8), ("town", 5), ("forest", 8), ("swamp", 5)):
            lines.append(f'{terrain} = "{" ".join(hexes.pop() for _ in range(count))}"')
    lines.append(f'crater = "{" ".join(hexes.pop() for _ in range(4))}"')
    usual = [code for code, kind in TYPES.items() if kind.kind not in ("train", "dummy")]
    codes = [usual[(seed * 9 + n) % len(usual)] for n in range(9)] + ["HVY", "INF", "GEV"] * 2
    rng.shuffle(codes)
    sides = ["red", "blue", "green"][: rng.choice([2, 2, 3])]
    for index, side in enumerate(sides):
        units = [
            counter(rng, f"U{number}", code, hexes.pop())
            for number, code in enumerate(codes)
            if number % len(sides) == index
        ]
        lines += ["[[sides]]", f'name = "{side}"', 'enter = ["north"]', f"units = [{', '.join(units)}]"]
    return read_scenario("\n".join(lines))


def counter(rng, id, code, hex):
    kind = TYPES[code]
    keys = {"id": f'"{id}"', "type": f'"{code}"'}
    if not kind.move or rng.random() < 0.9:
        keys["at"] = f'"{hex}"'
    if kind.kind == "ogre" and rng.random() < 0.7:
        keys |= {part: rng.choice([0, 1, most]) for part, most in kind.weapons.items()}
        keys["treads"] = rng.choice([1, 2, 4, kind.treads // 3 + 1, kind.treads])
    elif kind.kind == "infantry":
        keys["squads"] = rng.randint(1, 3)
    elif kind.kind == "cp":
        keys["defense"] = rng.choice([0, 3])
    elif kind.kind == "armor" and "at" in keys and rng.random() < 0.2:
        keys["disabled"] = "true"
    return "{ " + ", ".join(f"{key} = {value}" for key, value in keys.items()) + " }"


@pytest.mark.parametrize("rules", ["ogre", "gev"])
@pytest.mark.parametrize("seed", range(GAMES * 2))
def test_any_position_is_played_legally_to_an_end(seed, rules):
    game = play_game(melee(seed, rules), seed)
    assert_sound(game)
    assert game.state.result and len(game.dropped) <= 2, game.dropped
