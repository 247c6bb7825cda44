"""Drives a train: at full speed while the line is whole and clear, and otherwise stopping and reversing."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Edge, Hex
from pbem.game import ground
from pbem.game.apply import apply
from pbem.game.entry_exit import entry_hexes, escape_edges
from pbem.game.events import SpeedSet
from pbem.game.state import State
from pbem.game.trains import NOTCH, SPEEDS, halves, speed_name, stopping_distance, train_id
from pbem.game.units import Unit
from pbem.orders.model import Exit, Move, Step
from pbem.orders.write import write_order
from pbem.rules.engine.play import Play
from pbem.rules.movement.move import move
from pbem.rules.movement.routes import armed
from pbem.rules.movement.train import ahead, hexes_run

FASTEST = max(SPEEDS.values())


class RailLine(NamedTuple):
    """A stretch of track that a train could run along."""

    hexes: tuple[Hex, ...] = ()  # the uncut hexes, starting with the train's next
    escapes: Edge | None = None  # the edge by which the train can leave the map from the last hex
    worth: float = 0


def line_ahead(view: State, train: Unit) -> RailLine:
    """Return the line to the best exit that the train can reach without reversing, or else the longest."""
    return max(_lines(view, train), key=lambda line: (bool(line.escapes), line.worth), default=RailLine())


def _lines(view: State, train: Unit) -> Iterator[RailLine]:
    if train.hex:
        queue: list[tuple[Unit, tuple[Hex, ...]]] = [(train, ())]
    else:
        gates = (hex for hex in entry_hexes(view, train) if hex in view.board.rail_hexes)
        queue = [(replace(train, hex=hex), (hex,)) for hex in gates if not ground.is_cut(view, hex)]
    seen = set()
    for half, hexes in queue:
        assert half.hex
        onward = ahead(view, half)
        yield RailLine(hexes, None, len(hexes))
        for edge in escape_edges(view, half, half.hex) if train.hex or half.behind else ():
            yield RailLine(hexes, edge, _exit_worth(view, train, edge, hexes))
        for hex in onward:
            if (half.hex, hex) not in seen and ground.rail_between(view, half.hex, hex):
                seen.add((half.hex, hex))
                queue.append((replace(half, hex=hex, behind=half.hex), (*hexes, hex)))


def _exit_worth(view: State, train: Unit, edge: Edge, hexes: tuple[Hex, ...]) -> float:
    scenario = view.scenario
    points = sum(
        award.worth(view.turn) * (1 if scenario.allied(award.side, train.side) else -1)
        for award in scenario.awards
        if award.feat == "escape" and award.type == train.type and award.edge in (None, edge)
    )
    stations = sum(test.reached in hexes for level in scenario.victory for test in level.when)
    return points + stations - len(hexes) / 1000


def train_orders(plan: State, train: Unit) -> list[str]:
    """Return the train's orders for its move and its next speed. The move is applied to `plan`."""
    if train.due > plan.turn or train.disabled or hexes_run(plan, train):
        return []
    name, line = train_id(train), line_ahead(plan, train)
    if train.hex is None:
        speed = FASTEST if line.escapes else 0
        apply(plan, SpeedSet(name, speed))
        gates = [hex for hex in entry_hexes(plan, train) if hex in plan.board.rail_hexes]
        line = line if line.hexes else RailLine(tuple(gates[:1]))
        return [f"speed {name} {speed_name(speed)}", *run_orders(plan, plan.units[train.id], line, speed + 1)]
    if not train.speed and (back := _line_back(plan, train)).escapes:
        line = line if line.escapes and line.worth >= back.worth else back
    line = short_of_enemies(plan, train, line)
    orders = run_orders(plan, train, line, train.speed + bool(line.escapes))
    speed = min(train.speed + NOTCH, FASTEST) if line.escapes else max(train.speed - NOTCH, 0)
    if speed != train.speed and halves(plan, train):
        orders.append(f"speed {name} {speed_name(speed)}")
    return orders


def short_of_enemies(view: State, train: Unit, line: RailLine) -> RailLine:
    """Cut the line short before an armed enemy (9.04), if one is within the train's braking distance."""
    braking = train.speed + 1 + stopping_distance(min(train.speed + NOTCH, FASTEST))
    for index, hex in enumerate(line.hexes[:braking] if view.scenario.uses_overruns else ()):
        if any(armed(view, enemy) for enemy in view.enemies_at(hex, train.side)):
            return RailLine(line.hexes[:index])
    return line


def _line_back(view: State, train: Unit) -> RailLine:
    """Return the best line that the train could take by reversing."""
    last = halves(view, train)[-1]
    if last.hex and last is not train:
        return line_ahead(view, replace(last, behind=train.hex))
    onward = ahead(view, train)
    return line_ahead(view, replace(train, behind=onward[0])) if onward else RailLine()


def run_orders(plan: State, train: Unit, line: RailLine, length: int) -> list[str]:
    """Return the order to run `length` hexes along the line, and apply it to the plan.

    A train that is too fast to stop runs into whatever ends the line.
    """
    hexes, exit = line.hexes[:length], None
    if len(hexes) < length and line.escapes:
        exit = Exit(line.escapes)
    elif len(hexes) < train.speed:
        *_, behind, last = (train.behind, train.hex, *hexes)
        wreck = ahead(plan, replace(train, hex=last, behind=behind))[:1]
        hexes, exit = (*hexes, *wreck), None if wreck else Exit(lost=True)
    if not (hexes or exit):
        return []
    order = Move(train_id(train), tuple(Step("enter", hex) for hex in hexes), exit, line=0, text="")
    # Play the move through the rules, to find where each half of the train ends up.
    play = Play(plan, train.side, None)
    play.run(order, move)
    for event in play.events:
        apply(plan, event)
    return [write_order(order)]
