"""Drives a train to a hex that wins the game, when the line is cut somewhere beyond it."""

from pbem.board.hexes import Hex
from pbem.bot.train import FASTEST, line_ahead, run_orders, short_of_enemies, train_orders
from pbem.game.apply import apply
from pbem.game.events import SpeedSet
from pbem.game.state import State
from pbem.game.trains import NOTCH, halves, speed_name, stopping_distance, train_id
from pbem.game.units import Unit
from pbem.rules.movement.train import hexes_run, trains_of
from pbem.rules.turn.criteria import goals_left


def own_track(view: State, side: str) -> set[Hex]:
    """Return the hexes that the side's trains mean to run through."""
    return {hex for train in trains_of(view, side) for hex in line_ahead(view, train).hexes}


def has_goal_ahead(view: State, train: Unit) -> bool:
    """Whether the train can still run to a hex that a victory level asks it to reach."""
    goals = {test.reached for test in goals_left(view, train)}
    return not goals.isdisjoint(line_ahead(view, train).hexes)


def drive(plan: State, train: Unit) -> list[str]:
    """Return the train's orders for its move and its next speed. The move is applied to `plan`."""
    line, name = line_ahead(plan, train), train_id(train)
    waits = train.due > plan.turn or train.disabled or hexes_run(plan, train)
    if waits or line.escapes or not has_goal_ahead(plan, train):
        return train_orders(plan, train)
    if train.hex is None:
        speed = _safe_speed(FASTEST, len(line.hexes) - 1)
        apply(plan, SpeedSet(name, speed))
        return [f"speed {name} {speed_name(speed)}", *run_orders(plan, plan.units[train.id], line, speed + 1)]
    line = short_of_enemies(plan, train, line)
    slowest = max(train.speed - NOTCH, 0)
    length = train.speed + (len(line.hexes) > train.speed + stopping_distance(slowest))
    speed = max(_safe_speed(min(train.speed + NOTCH, FASTEST), len(line.hexes) - length), slowest)
    orders = run_orders(plan, train, line, length)
    return orders + [f"speed {name} {speed_name(speed)}"] * bool(speed != train.speed and halves(plan, train))


def _safe_speed(most: int, room: int) -> int:
    return next((speed for speed in range(most, 0, -NOTCH) if stopping_distance(speed) <= room), 0)
