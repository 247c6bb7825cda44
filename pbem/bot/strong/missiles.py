"""Launches cruise missiles wherever a blast, and the chance of getting there, are worth most (section 10)."""

import heapq
from collections import Counter
from collections.abc import Iterator
from math import ceil, exp, prod
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.cruise_missiles import blast_gain, launchers_of
from pbem.bot.distances import hexes_within
from pbem.bot.goals import LATE, PRIZE
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.courses import reach_of
from pbem.bot.strong.exchange import FARTHEST
from pbem.bot.strong.flight_paths import FlightPaths, waypoints
from pbem.bot.strong.missions.pickets import faces_missiles
from pbem.game.figures import armament, printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.missiles import MISSILE_POINTS, shots_at_missile

_MOST_AIMS = 10  # the hexes whose blast is worked out by the rules, out of a rough ranking of all
_MOST_SALVOS, _MOST_IN_A_SALVO = 3, 4
_ROUGH_KILL = ((1, 1, 1, 0.8, 0.5, 0.3), (1, 1, 0.6, 0.4, 0.15))  # by distance: a soft target, and any other
_FOR_THE_PRIZE = 8  # missiles that are fired at nothing else
_CHOOSY_TURNS = 8  # until this turn, a missile waits for a better target
_WORTH_KEEPING = 10  # what a missile must gain at first, beyond the points that its launch concedes


class _Flight(NamedTuple):
    path: list[Hex]  # from the crawler's hex, or from the hex where it enters the map
    survival: float
    gain: float  # if it arrives


def interception_orders(view: State, side: str) -> list[str]:
    """Return the standing order that makes face-down units fire at cruise missiles too, if it is needed."""
    missiles = faces_missiles(view, side) or any(view.type_of(foe).launched for foe in view.enemies(side))
    hidden = any(unit.hidden for unit in view.force(side))
    given = view.standing.get((side, "intercept")) == ("ALL",)
    return ["standing intercept all"] * (missiles and hidden and not given)


def launch_orders(aims: Aims) -> list[str]:
    """Return this turn's `launch` orders. Several go to one target if each is likely to be shot down."""
    plan, orders = aims.view, []
    launchers, blasts = launchers_of(plan, aims.side), list(plan.blasts)
    for _ in range(_MOST_SALVOS):
        if not launchers:
            break
        crawler = launchers[0]
        price = _price(aims, crawler, len(launchers), first=not blasts)
        flight = max(_flights(aims, crawler, blasts), key=lambda one: one.survival * one.gain, default=None)
        if not flight or flight.survival * flight.gain <= price:
            launchers = [other for other in launchers if other != crawler]
            continue
        count = 1 if crawler else min(ceil(0.5 / flight.survival), _MOST_IN_A_SALVO, len(launchers))
        *via, target = waypoints(plan.board, flight.path)[bool(crawler) :]
        words = ["launch", crawler.id if crawler else "offboard", *["via"] * bool(via), *via, "at", target]
        orders += [" ".join(words)] * count
        launchers = launchers[count:]
        blasts.append(target)
    return orders


def _price(aims: Aims, crawler: Unit | None, left: int, first: bool) -> float:
    """Return what a launch must be expected to gain, with this many missiles `left`."""
    view = aims.view
    conceded = aims.by_points * (MISSILE_POINTS if crawler else view.scenario.side(aims.side).missile_points)
    if first and crawler and _is_threatened(aims, crawler):
        return conceded
    if aims.has_quarry and not aims.by_points and left <= _FOR_THE_PRIZE and view.turn < LATE:
        return PRIZE
    return conceded + _WORTH_KEEPING * max(1 - view.turn / _CHOOSY_TURNS, 0)


def _is_threatened(aims: Aims, crawler: Unit) -> bool:
    view = aims.view
    reaches = ((foe.hex, reach_of(view, foe)) for foe in aims.foes() if armament(view, foe))
    return any(
        reach.range <= FARTHEST and view.board.distance(hex or "", crawler.hex or "") <= reach.within(0)
        for hex, reach in reaches
    )


def _flights(aims: Aims, crawler: Unit | None, blasts: list[Hex]) -> Iterator[_Flight]:
    """Yield the most promising flights of one missile."""
    plan = aims.view
    paths = FlightPaths(plan, aims.side, crawler.hex if crawler else None, blasts)
    risks = paths.risks
    rough: Counter[Hex] = Counter()
    for unit in (unit for unit in plan.units.values() if unit.hex):
        hostile = not plan.scenario.allied(aims.side, unit.side)
        worth = round(aims.worth(unit) if hostile else -3 * aims.stake(unit))
        hard = unit.sp or unit.treads
        kills = (0.9, 0.3) if hard else _ROUGH_KILL[bool(printed_defense(plan, unit))]
        for hex in hexes_within(plan.board, unit.hex or "", len(kills) - 1):
            rough[hex] += round(10 * worth * kills[plan.board.distance(hex, unit.hex or "")])
    hexes = [hex for hex in rough if hex in risks and rough[hex] > 0 and not (crawler and hex == crawler.hex)]
    for hex in heapq.nlargest(_MOST_AIMS, hexes, key=lambda hex: rough[hex] * exp(-risks[hex])):
        path = paths.to(hex)
        shots = shots_at_missile(plan, aims.side, path[bool(crawler) :], crawler is None)
        yield _Flight(path, prod(_miss(needs) for _, _, needs in shots) + 1e-9, blast_gain(aims, hex))


def _miss(needs: int) -> float:
    """Return the chance that two dice come to less than this."""
    return sum(a + b < needs for a in range(1, 7) for b in range(1, 7)) / 36
