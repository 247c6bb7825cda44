"""The attack that the table proposes, so that a target and then Roll is enough.

These are judgements of play, not rules. Every attack that they weigh is put to the rules.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.game.events import Shot
from pbem.report.table.fire.battery import Battery
from pbem.report.table.fire.marks import Mark
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.buildings import harm_to
from pbem.rules.combat.demolition import Ground, ground_odds
from pbem.rules.combat.firers import force_of, strength_of
from pbem.rules.engine.hiding import is_unknown

_COLUMNS = (None, "1-2", "1-1", "2-1", "3-1", "4-1", "5-1")
_EVEN, _SURE = _COLUMNS.index("1-1"), len(_COLUMNS) - 1
_Guns = tuple[Shot, ...]


def likeliest(battery: Battery, marks: Sequence[Mark], hand: Sequence[str] = ()) -> Mark:
    """Return the mark to begin with: the first that the guns can hurt, if possible unaided."""

    def rank(mark: Mark) -> tuple[bool, ...]:
        able = battery.able(mark)
        held = [shot for shot in able if shot.unit in hand or not hand]
        guns = [shot for shot in held if shot.weapon not in MISSILES]
        return (*(bool(battery.met(mark, pool)) for pool in (guns, held)), battery.can_hurt(mark), bool(able))

    return max(marks, key=rank)


def proposed(battery: Battery, mark: Mark, hand: Sequence[str] = ()) -> _Guns:
    """Return the guns for an attack on the mark. If none can hurt it, return all that reach it.

    Missiles, allies' guns and those with another order are taken only when no attack can do without them.
    """
    able = battery.able(mark)
    spare = [shot for shot in able if battery.is_spare(shot)]
    guns = [shot for shot in spare if shot.weapon not in MISSILES]
    held = [shot for shot in spare if shot.unit in hand]
    tiers = [[shot for shot in held if shot in guns], held] * bool(held) + [guns, spare, able]
    for tier in tiers:
        for pool in battery.pools(tier):
            if battery.met(mark, pool):
                return _enough(battery, mark, pool, hand)
    return tuple(able)


def _enough(battery: Battery, mark: Mark, pool: list[Shot], hand: Sequence[str]) -> _Guns:
    """Return the least of these guns that gives the odds that the target deserves."""
    state, scarce = battery.state, any(shot.weapon in MISSILES for shot in pool)
    if mark.part == "treads" or (mark.unit and is_unknown(battery.best_case, mark.unit)):
        singles = (Shot(one.unit, one.weapon, one.count if one.weapon == "squad" else 1) for one in pool)
        legal = [shot for shot in singles if battery.met(mark, [shot])]
        best = min(legal or pool, key=lambda one: (one.weapon in (*MISSILES, "ap"), -strength_of(state, one)))
        return (best,)
    if isinstance(mark.found, Ground):  # one gun on the spot may do it all (13.013)
        ones = sorted(
            (Shot(one.unit, one.weapon, 1) for one in pool), key=lambda one: strength_of(state, one)
        )
        if sure := next((one for one in ones if _worth(battery, mark, (one,)) == _SURE), None):
            return (sure,)
    ways = _ways(battery, pool, hand)
    # A gun with several enemies in range owes each of them a share. An Ogre's weapon is best shot at 1-1.
    share = sum(
        strength_of(state, shot) / (1 if _is_whole(shot, hand) else battery.choices[shot] or 1)
        for shot in pool
    )
    modest = scarce or (mark.part and not all(_is_whole(shot, hand) for shot in pool))
    fair = max((total for total in ways if total <= share), default=0)
    goal = max(_EVEN, 0 if modest else _worth(battery, mark, ways[fair]))
    goal = min(goal, _worth(battery, mark, tuple(pool)))
    enough = (ways[total] for total in sorted(ways) if _worth(battery, mark, ways[total]) >= goal)
    return next(enough, tuple(pool))


def _is_whole(shot: Shot, hand: Sequence[str]) -> bool:
    """Return whether these are the ordinary guns of a unit in hand, which the player means to fire."""
    return shot.unit in hand and shot.weapon in ("gun", "squad")


def _ways(battery: Battery, pool: list[Shot], hand: Sequence[str]) -> dict[int, _Guns]:
    """Return, for each total strength, the guns that make it up and are least wanted elsewhere."""
    best: dict[int, tuple[int, _Guns]] = {0: (0, ())}
    for shot in pool:
        each = strength_of(battery.state, Shot(shot.unit, shot.weapon, 1))
        price = 0 if shot.unit in hand else each * battery.choices[shot] + 1000 * (shot.weapon in MISSILES)
        for total, (cost, guns) in list(best.items()):
            for count in range(1, shot.count + 1):
                more, dearer = total + each * count, cost + price * count + 1
                if more not in best or dearer < best[more][0]:
                    best[more] = dearer, (*guns, Shot(shot.unit, shot.weapon, count))
    return {total: guns for total, (_, guns) in best.items()}


def _worth(battery: Battery, mark: Mark, shots: _Guns) -> int:
    """Return the column of an attack, or the SP that it takes from a building; or -1 if it is not legal."""
    if (target := battery.met(mark, shots)) is None:
        return -1
    if isinstance(target, Ground):
        return _COLUMNS.index(ground_odds(battery.best_case, shots, target))
    if target.unit.sp:
        return harm_to(battery.state, shots, target.unit)
    return _COLUMNS.index(force_of(battery.state, shots, target.unit).odds_against(target))


def still_able(chosen: Iterable[Shot], able: Iterable[Shot]) -> _Guns:
    """Return as many of the chosen guns as are among those able to fire, in the order of those."""
    wanted = Counter({(shot.unit, shot.weapon): shot.count for shot in chosen})
    shots = (Shot(one.unit, one.weapon, min(one.count, wanted[one.unit, one.weapon])) for one in able)
    return tuple(shot for shot in shots if shot.count > 0)
