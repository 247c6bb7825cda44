"""Aims cruise missiles where a blast would cost the enemy most, well clear of friendly units."""

from pbem.board.hexes import Hex
from pbem.board.straight_lines import straight_path
from pbem.bot.distances import distances, edge_hexes
from pbem.bot.goals import Goals
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.blast import reached
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.combat.missiles import FRATRICIDE_RANGE, MISSILE_POINTS
from pbem.rules.engine.odds import chances

_FRIEND = 4  # a friendly loss weighs this many times as much as an enemy loss
_MARGIN = 2  # an early launch must gain this many times the missile's price, as it may be shot down
_CHOOSY_TURNS = 8  # from this turn on, the margin is dropped
_MOST_AIMS = 12  # only this many hexes, those with the most enemy value nearby, are evaluated
_CROWD = 2  # the radius, in hexes, that counts as nearby


def launchers_of(plan: State, side: str) -> list[Unit | None]:
    """Return the crawlers that can launch now, and None for each missile that is off the board."""
    crawlers = (unit for unit in plan.force(side) if plan.type_of(unit).launched and unit.hex)
    ready = [unit for unit in crawlers if not unit.disabled and not cannot_fire(plan, unit)]
    return [] if plan.launched else [*ready, *[None] * plan.offboard[side]]


def launch_orders(goals: Goals) -> list[str]:
    """Return a `launch` order for each cruise missile that has a worthwhile target."""
    plan = goals.view
    if not (launchers := launchers_of(plan, goals.side)):
        return []
    orders: list[str] = []
    blasts = list(plan.blasts)
    for gain, target in sorted(((blast_gain(goals, hex), hex) for hex in _aims(goals)), reverse=True):
        if _near(plan, (target,), blasts):
            continue
        for launcher in [*filter(None, launchers), *[None] * (None in launchers)]:
            price = MISSILE_POINTS if launcher else plan.scenario.side(goals.side).missile_points
            if gain <= price * goals.by_points * (_MARGIN if plan.turn < _CHOOSY_TURNS else 1):
                continue
            start = launcher.hex if launcher and launcher.hex else _entry(goals, target)
            path = (target, *straight_path(plan.board, start, target), start)
            if (launcher and start == target) or _near(plan, path, blasts):
                continue
            source = launcher.id if launcher else "offboard" + f" via {start}" * (start != target)
            orders.append(f"launch {source} at {target}")
            launchers.remove(launcher)
            blasts.append(target)
            break
    return orders


def _aims(goals: Goals) -> list[Hex]:
    """Return the enemy hexes with the most enemy value nearby and no unit of this side nearby."""
    board = goals.view.board
    foes = [(foe.hex, goals.worth(foe)) for foe in goals.foes() if foe.hex]
    to_friends = distances(board, (unit.hex for unit in goals.view.force(goals.side)))
    crowds = {
        hex: sum(worth for other, worth in foes if board.distance(hex, other) <= _CROWD)
        for hex, _ in foes
        if to_friends.get(hex, _CROWD + 1) > _CROWD
    }
    return sorted(crowds, key=crowds.__getitem__, reverse=True)[:_MOST_AIMS]


def blast_gain(goals: Goals, hex: Hex) -> float:
    """Return a blast's expected gain in victory points, or 0 if it would reach a guarded unit."""
    plan, gain = goals.view, 0.0
    for unit, odds in reached(plan, hex):
        if odds == "unknown":
            share = 1 / max(plan.board.distance(hex, unit.hex or hex) - 1, 1)
        else:
            share = 1 if odds == "destroyed" else chances(plan, odds)[0]
        if not plan.scenario.allied(goals.side, unit.side):
            gain += share * goals.worth(unit)
        elif unit in goals.wards:
            return 0
        else:
            gain -= share * _FRIEND * damage.worth(plan, unit)
    return gain


def _entry(goals: Goals, target: Hex) -> Hex:
    """Return the edge hex from which an off-board missile passes fewest units on its way to the target.

    Enemies shoot at the missile, and it may then fall on friends.
    """
    plan, side = goals.view, goals.view.scenario.side(goals.side)
    edges = set(side.missiles_enter or side.enter)
    gates = [hex for hex in edge_hexes(plan.board) if not edges or edges & set(plan.board.edges(hex))]
    to_units = distances(plan.board, (unit.hex for unit in plan.units.values()))

    def exposure(gate: Hex) -> int:
        return sum(max(0, 4 - to_units[hex]) for hex in straight_path(plan.board, gate, target))

    return min(gates[:: len(gates) // 5 + 1], key=exposure)


def _near(plan: State, path: tuple[Hex, ...], blasts: list[Hex]) -> bool:
    """Whether any hex of the path is close enough to an earlier blast for fratricide (10.021)."""
    return any(plan.board.distance(hex, blast) <= FRATRICIDE_RANGE for blast in blasts for hex in path)
