"""Cruise missiles: launch, flight and interception (10.02, 10.03, 10.05)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import get_args

from pbem.board.hexes import Edge, Hex
from pbem.board.straight_lines import straight_path
from pbem.game.events import Flew, Fratricide, Intercepted, Launched, Shot, ShotDown
from pbem.game.figures import armament, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.orders.limits import LAUNCHES
from pbem.orders.model import Launch
from pbem.rules.combat import damage, lasers
from pbem.rules.combat.attack import MISSILES, spend_missiles
from pbem.rules.combat.blast import detonate, doubt_blast, reached
from pbem.rules.combat.firers import cannot_fire, unfired
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.names import active_unit, hex_named, on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import interception
from pbem.text import listed, with_article

MISSILE_POINTS = 12  # 10.06
FRATRICIDE_RANGE = 6  # 10.021
BEST_BONUS = 3  # 10.032
DANGER_RANGE = 7  # a laser waits for the best bonus until the missile is this near a friend
_EARLIER_BLASTS = "blasts"  # put in doubt when a check cannot tell where earlier missiles went off

Arrival = Callable[[], None]


def launch(play: Play, order: Launch, instead: Arrival | None = None) -> None:
    """Carry out a `launch` line. If `instead` is given, it is called on arrival in place of the explosion."""
    if order.condition:
        raise Illegal("10.021", "A turn's missiles are all written down beforehand, so a launch has no `if`.")
    if play.start.launched:
        raise Illegal("10.021", "All of a turn's launches go on one sheet, and this turn's has been played.")
    play.claimed[play.side, "launch"] += 1
    if play.claimed[play.side, "launch"] > LAUNCHES:
        raise Illegal(None, f"The limit is {LAUNCHES} launches in a turn. Keep the rest for the next.")
    crawler = _crawler(play, order.unit) if order.unit else None
    path = flight_path(play, order, crawler)
    play.unsure(_EARLIER_BLASTS, "place")
    reveal(play, [crawler] if crawler else [])
    play.emit(Launched(play.side, crawler.id if crawler else None))
    damage.score(
        play,
        crawler or play.side,
        MISSILE_POINTS if crawler else play.scenario.side(play.side).missile_points,
    )
    if play.checking:
        play.note(f"The missile flies {' '.join(path)}.")
    if blast := _blast_near(play.state, path[-1]):
        play.note(f"It is lost: its target is within 6 hexes of the explosion in {blast} (10.021).")
        play.emit(Fratricide(blast))
    else:
        (_foresee_flight if play.checking else _fly)(play, path, crawler is None, instead)


def _crawler(play: Play, name: str) -> Unit:
    unit = active_unit(play, name, "launch")
    kind = play.state.type_of(unit)
    if not kind.launched or (play.checking and play.claimed[unit.id, "cruise"]):
        raise Illegal(
            "10.02", f"{unit.id} is {with_article(kind.name)}, and has no cruise missile to launch."
        )
    if fault := cannot_fire(play.state, unit):
        raise fault
    play.claimed[unit.id, "cruise"] += 1
    return unit


def flight_path(play: Play, order: Launch, crawler: Unit | None) -> list[Hex]:
    """Return the hexes that the missile flies over, in straight legs from waypoint to waypoint.

    A missile from off the board enters at the first waypoint.
    """
    state = play.state
    points = [hex_named(state, hex) for hex in (*order.via, order.target)]
    if crawler:
        play.unsure(crawler.id, "place")
        points.insert(0, on_map(crawler))
    else:
        _check_offboard(play, points[0])
    path = [points[0], *(hex for a, b in pairwise(points) for hex in straight_path(state.board, a, b))]
    if twice := next((hex for index, hex in enumerate(path) if hex in path[:index]), None):
        raise Illegal("10.02", f"This path, {' '.join(path)}, crosses {twice} twice. A missile may not.")
    if crawler and len(path) == 1:
        raise Illegal("10.02", f"{crawler.id} is in {path[0]}. A missile must fly at least one hex.")
    return path[1:] if crawler else path


def missile_edges(state: State, name: str) -> Sequence[Edge]:
    """Return the edges by which the side's missiles come onto the map (10.05)."""
    side = state.scenario.side(name)
    return side.missiles_enter or side.enter or get_args(Edge)


def _check_offboard(play: Play, first: Hex) -> None:
    """Raise Illegal unless the side has a missile off the board that may enter at this hex (10.05)."""
    side = play.scenario.side(play.side)
    play.claimed[side.name, "cruise"] += 1
    if play.claimed[side.name, "cruise"] > play.start.offboard[side.name]:
        raise Illegal("10.05", "You have no cruise missile left off the board.")
    edges = missile_edges(play.state, play.side)
    if not set(play.state.board.edges(first)) & set(edges):
        advice = "Begin its path with a hex there: launch offboard via HEX at TARGET"
        raise Illegal("10.05", f"Your missiles enter on the {listed(edges, 'or')} edge. {advice}")


def _blast_near(state: State, hex: Hex) -> Hex | None:
    """Return the hex of a blast this turn that would destroy a missile over this hex, or None (10.021)."""
    return next(
        (blast for blast in state.blasts if state.board.distance(blast, hex) <= FRATRICIDE_RANGE), None
    )


def _bonus(flown: int, offboard: bool) -> int:
    """Return the bonus to hit a missile: +1 after 10 hexes of flight, +2 after 15, +3 after 20 (10.032)."""
    return BEST_BONUS if offboard else sum(flown > hexes for hexes in (10, 15, 20))


def _clear_part(state: State, path: list[Hex]) -> list[Hex]:
    """Return the path up to where it comes too near an earlier explosion (10.021)."""
    return list(takewhile(lambda hex: not _blast_near(state, hex), path))


def _fly(play: Play, path: list[Hex], offboard: bool, instead: Arrival | None) -> None:
    """Fly a missile along its path, with the enemy firing at it, until it is lost or arrives."""
    tried: set[str] = set()
    clear, told = _clear_part(play.state, path), 0  # `told` counts the hexes that events have shown
    for flown, hex in enumerate(clear, 1):
        bonus = _bonus(flown, offboard)
        for shot, needs in _interceptors(play.state, play.side, hex, bonus, tried):
            if told < flown:
                play.emit(Flew(tuple(path[told:flown])))
                told = flown
            if _shot_down(play, shot, hex, needs, bonus):
                return
    if clear[told:]:
        play.emit(Flew(tuple(clear[told:])))
    if clear != path and (blast := _blast_near(play.state, path[len(clear)])):
        play.emit(Fratricide(blast))
    elif instead:
        instead()
    else:
        detonate(play, path[-1])


def shots_at_missile(state: State, side: str, path: list[Hex], offboard: bool) -> list[tuple[str, Hex, int]]:
    """Return each shot that a missile would draw: its unit, the hex flown over, and the roll that hits."""
    tried: set[str] = set()
    return [
        (shot.unit, hex, needs - _bonus(flown, offboard))
        for flown, hex in enumerate(_clear_part(state, path), 1)
        for shot, needs in _interceptors(state, side, hex, _bonus(flown, offboard), tried)
    ]


def _foresee_flight(play: Play, path: list[Hex], offboard: bool, instead: Arrival | None) -> None:
    """In a check, note who could fire at the missile and what it would hit, and put the outcome in doubt."""
    state, clear = play.state, _clear_part(play.state, path)
    if threats := shots_at_missile(state, play.side, path, offboard):
        shooters = dict.fromkeys(f"{unit} in {hex} (on {needs})" for unit, hex, needs in threats)
        play.note(f"It can be shot at by {listed(shooters)}, and explodes there on a 6 if hit (10.03).")
    if clear == path and instead:
        instead()
    elif clear == path:
        _tell_blast(play, path[-1])
    else:
        lost = path[len(clear)]
        play.note(
            f"It is lost in {lost}, within 6 hexes of the explosion in {_blast_near(state, lost)} (10.021)."
        )
    # With secrets, a standing order or a hidden unit may bring it down anywhere.
    ends = clear if state.scenario.has_secrets else [hex for _, hex, _ in threats]
    if not (ends or instead) and clear == path:
        detonate(play, path[-1])
    for hex in dict.fromkeys((*ends, *clear[-1:])) if ends else ():
        doubt_blast(play, hex)
    for name in (name for name, _, _ in threats if interception(state, play.unit(name)) == "ALL"):
        play.doubt(name, "health")  # an Ogre may spend a missile on it
    if ends or play.wavering:
        play.doubt(_EARLIER_BLASTS, "place")


def _tell_blast(play: Play, hex: Hex) -> None:
    caught = [
        f"{unit.id}{' (yours)' * (unit.side == play.side)}: {odds}" for unit, odds in reached(play.state, hex)
    ]
    play.note(f"The blast in {hex} would reach {', '.join(caught) or 'no unit'} (10.04).")


def _might_reach(state: State, hex: Hex) -> list[Unit]:
    """Return the units that might fire on this hex: every laser, and any other within the longest range."""
    kinds, weapons = state.scenario.tables.units, state.scenario.tables.weapons
    beams = {code for code, kind in kinds.items() if kind.laser}
    ranges = [kind.range for kind in kinds.values() if not kind.laser] + [
        gun.range for gun in weapons.values()
    ]
    near = [unit for unit in state.near(hex, max(ranges)) if unit.type not in beams]
    return near + [unit for unit in state.units.values() if unit.type in beams and unit.hex]


def _interceptors(
    state: State, side: str, hex: Hex, bonus: int, tried: set[str]
) -> Iterator[tuple[Shot, int]]:
    """Yield each shot at a missile over this hex, with the total that it needs to hit.

    Each weapon fires at its first chance, lasers first, and is then added to `tried`. No unit looks ahead
    along the missile's path.
    """
    units = [
        unit
        for unit in _might_reach(state, hex)
        if not (unit.disabled or state.scenario.allied(side, unit.side))
    ]
    for unit in sorted(units, key=lambda unit: (not state.type_of(unit).laser, id_order(unit.id))):
        kind, order = state.type_of(unit), interception(state, unit)
        if order == "NONE" or cannot_fire(state, unit):
            continue
        if kind.laser and not (
            lasers.covers(state, unit, hex) and _worth_firing(state, unit, hex, bonus, order)
        ):
            continue
        arms = armament(state, unit) | {"rack": unfired(state, unit).get("rack", 0)}
        for weapon in ("main", "secondary", "gun", "squad", *(MISSILES if order == "ALL" else ())):
            key = f"{unit.id} {weapon}"
            if not arms.get(weapon) or key in tried:
                continue
            figures = weapon_of(state, unit, weapon)
            if state.board.distance(on_map(unit), hex) <= figures.range:
                tried.add(key)
                yield from [
                    (Shot(unit.id, weapon, 1), _needs(weapon, figures.attack, bool(kind.laser)))
                ] * arms[weapon]


def _worth_firing(state: State, laser: Unit, hex: Hex, bonus: int, order: str) -> bool:
    """Return whether a laser fires at the missile now, instead of waiting for a better bonus."""
    friends = (unit.hex for unit in state.units.values() if state.scenario.allied(unit.side, laser.side))
    near = any(friend and state.board.distance(friend, hex) <= DANGER_RANGE for friend in friends)
    return near or bonus == BEST_BONUS or order == "EARLY"


def _needs(weapon: str, attack: int, laser: bool) -> int:
    """Return the two-dice total that a weapon needs to hit a cruise missile (10.032)."""
    if laser or weapon in MISSILES:
        return lasers.NEEDS
    if weapon in ("main", "secondary"):
        return 10
    return 11 if weapon == "squad" or attack >= 3 else 12


def _shot_down(play: Play, shot: Shot, hex: Hex, needs: int, bonus: int) -> bool:
    """Roll one shot at a cruise missile, and return whether it hit. A hit may set it off (10.033)."""
    if (roll := play.roll(2)) is None:
        return False
    reveal(play, [unit := play.unit(shot.unit)])
    hit = roll.total + bonus >= needs
    play.emit(Intercepted(shot, hex, needs, roll, hit, bonus))
    spend_missiles(play, (shot,), play.side)
    if play.state.type_of(unit).laser:
        lasers.drain(play, unit)
    if hit and (fuse := play.roll()):  # 10.033
        play.emit(ShotDown(hex, fuse))
        if fuse.total == 6:
            detonate(play, hex)
    return hit
