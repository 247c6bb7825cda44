"""The measures of the table, made over HTTP on a real server."""

import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any

from bench import homes
from bench.baseline import Baseline
from bench.drill import Drill
from bench.rows import Row, memory_row, time_row
from bench.server import Client, Server
from bench.timing import best, require
from pbem import Judge, load_scenario, read_sheet, verify
from pbem.bot.plain import write_sheet

_LARGEST = "ceasefire-collapse-advanced-ogre"  # over 100 counters
_TURN, _TAPS, _ROUNDS = 4, 300, 3
_GAMES, _MAILED, _DRILL = 100, 10, Drill(lanes=10, sheets=4)
_MEMORY = 300e6


def taps(folder: Path, baseline: Baseline) -> Iterator[Row]:
    """Measure the 95th percentile of the time from sending a tap to having its whole answer."""
    scenario, rng = load_scenario(_LARGEST), Random(1)
    with Judge(folder) as judge:
        game = judge.new_game("large", scenario, {side: f"forum:{side}" for side in scenario.side_names})
        while (side := game.state.to_move) and game.state.turn < _TURN:
            orders = write_sheet(game.view(side), side, rng)
            require(judge.submit(game, side, read_sheet(orders)).accepted, f"refused: {orders}")
    assert side
    own = {unit.id for unit in game.state.force(side)}
    with Server(folder) as server:
        client = server.client(game.name, side)
        ours, theirs = best(lambda: _slow_tap(client, game.head, own), baseline.start, repeats=_ROUNDS)
    yield time_row("a tap, at the 95th percentile", ours, theirs, 0.1)


def _slow_tap(client: Client, head: str, own: set[str]) -> float:
    """Write a turn by taking choices from the answers at random, and return the 95th percentile."""
    rng, times = Random(1), []
    question: dict[str, Any] = {"lines": [], "pick": [], "phase": None}
    client.close()
    for number in range(_TAPS):
        start = time.perf_counter()
        data = client.ask("/choices", question | {"head": head})
        times.append(time.perf_counter() - start)
        answer = json.loads(data)
        # Two thirds of the taps go to moving, and the rest to fire.
        if number > _TAPS * 2 // 3 and answer["phase"] == "movement":
            choice: dict[str, Any] = {"phase": "fire"}
        else:
            own_hexes = [
                one["hex"] for one in answer["counters"] if one["id"] in own and not one.get("spent")
            ]
            choice = _next_choice(answer, bool(question["pick"]), own_hexes, rng)
        kept = [line for at, line in enumerate(question["lines"]) if at not in choice.get("drop", ())]
        question = {
            "lines": [*kept, *choice.get("add", ())],
            "pick": choice.get("pick", []),
            "phase": choice.get("phase", question["phase"]),
        }
    require(len(question["lines"]) > 5, "the taps wrote no turn")
    return quantiles(times, n=20)[-1]


def _next_choice(answer: dict[str, Any], holding: bool, own_hexes: list[str], rng: Random) -> dict[str, Any]:
    """Return a tap on the map or on a button that sends nothing, or else one on a unit of the player's."""
    buttons = [choice for block in answer["blocks"] for choice in block.get("choices", ())]
    groups = [list(answer["taps"].values()), buttons, [answer["now"] or answer["main"]]]
    usable = [
        [one for one in group if one and not one.get("off") and not one.get("sends")] for group in groups
    ]
    if any(usable) and rng.random() < (0.75 if holding else 0.25):
        chosen: dict[str, Any] = rng.choice(rng.choice([group for group in usable if group]))
        return chosen
    hex = rng.choice(own_hexes or [answer["counters"][0]["hex"]])
    return {"pick": ["hex", hex]}


def load(folder: Path) -> Iterator[Row]:
    """Measure the server's memory with many games played at once, while mail is taken and sent."""
    if sys.platform != "linux":
        return
    names = [f"game-{number}" for number in range(_GAMES + _MAILED)]
    side, orders = _DRILL.sheet(0)
    with Judge(folder) as judge:
        for name in names:
            players = {one: f"{one}.{name}@example.org" for one in _DRILL.scenario.side_names}
            judge.new_game(name, _DRILL.scenario, players)
        with Server(folder) as server, ThreadPoolExecutor(_GAMES) as pool:
            playing = [pool.submit(_play_drill, server, name) for name in names[:_GAMES]]
            for name in names[_GAMES:]:
                player = judge.open(name).players[side]
                headers = f"From: {player.address}\nTo: {homes.SETTINGS.address}\nSubject: code {player.code}"
                (server.post / "in" / f"{name}.eml").write_text(f"{headers}\n\n{orders}\n")
            for game in playing:
                game.result()
            server.wait_for(lambda: not any((server.post / "in").iterdir()))
            require(any((server.post / "out").glob("*.eml")), "no report was mailed")
            peak = server.peak_memory()
        for name, sheets in zip(names, [2 * _DRILL.sheets] * _GAMES + [1] * _MAILED, strict=True):
            found = verify(judge.export(judge.open(name)))
            require(found.ok and found.sheets == sheets, f"{name} has lost or doubled a sheet")
    yield memory_row(f"{_GAMES} games at once: peak memory", peak, _MEMORY, 1)


def _play_drill(server: Server, name: str) -> None:
    """Play a drill as the page does, in two sheets to a turn, and send each sheet twice."""
    for number in range(_DRILL.sheets):
        side, orders = _DRILL.sheet(number)
        client, (*most, last) = server.client(name, side), orders.splitlines()
        for lines in ([*most, "pause"], [last]):
            head = client.json("/table")["head"]
            client.ask("/choices", {"head": head, "lines": lines[:1]})
            for status in (200, 409):
                client.ask("/submit", {"head": head, "orders": "\n".join(lines)}, status)
        client.close()
