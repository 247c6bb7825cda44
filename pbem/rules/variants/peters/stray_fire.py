"""Tacnukes that come down where they were not aimed: scatter, and ranging fire."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.board.straight_lines import straight_path
from pbem.game.events import Attacked, Event, Fired, GroundAttacked, OptionApplied, Shot
from pbem.game.figures import weapon_of
from pbem.game.state import State
from pbem.orders.model import Fire
from pbem.rules.combat.attack import attack, spend_missiles
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.fire import fire_shots
from pbem.rules.combat.firers import describe
from pbem.rules.combat.lasers import intercept_ogre_missiles
from pbem.rules.combat.targets import find_target
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.names import on_map
from pbem.rules.engine.odds import AUTOMATIC
from pbem.rules.engine.play import Gone, Illegal, Play
from pbem.rules.variants.peters import tacnukes
from pbem.rules.variants.peters.tacnukes import Nuke, burst
from pbem.text import counted, listed

SCATTER, RANGING = "peters-scatter", "peters-ranging-fire"
_DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


def _come_down(play: Play, option: str, nuke: Nuke, hex: Hex) -> None:
    """Land the template in this hex, on a target that the dice pick from the units there."""
    state = play.state
    reveal(play, state.at(hex))
    buildings = [Defender(unit, 0) for unit in state.at(hex) if unit.sp]
    choices = tacnukes.exposed(state, nuke, hex) + buildings
    if play.checking and choices[1:]:
        _doubt_around(play, hex, 2 * (SCATTER in play.scenario.options and not nuke.scattered))
        return
    target = _by_lot(play, option, choices) if choices else None

    def strike() -> None:
        if target and target.unit.sp:
            tacnukes.hit_building(play, nuke, target.unit)
        elif target:
            attack(play, tacnukes.full_strength_force(nuke), target)

    burst(play, nuke, hex, target, strike)


def _by_lot(play: Play, option: str, choices: list[Defender]) -> Defender:
    """Pick one of the targets by dice, each with an equal chance. A result left over is rolled again."""
    count = 1 + (len(choices) > 6) + (len(choices) > 36)
    share = 6**count // len(choices)
    while choices[1:] and (roll := play.roll(count)):
        index: int = sum((die - 1) * 6**place for place, die in enumerate(reversed(roll.dice))) // share
        result = choices[index].name if index < len(choices) else "nobody, so it is rolled again"
        names = listed(choice.name for choice in choices)
        play.emit(OptionApplied(option, f"Of {names}, the lot falls on {result}.", roll))
        if index < len(choices):
            return choices[index]
    return choices[0]


def _doubt_around(play: Play, centre: Hex, radius: int) -> None:
    """In a check, record that any hex or unit within `radius` of the centre may be damaged."""
    hexes = {centre}
    for _ in range(radius):
        hexes |= {near for hex in hexes for near in play.state.board.neighbours(hex)}
    for hex in hexes:
        for name in (hex, *(unit.id for unit in play.state.at(hex))):
            play.doubt(name, "health")


@burst.modify(SCATTER)
def _scatter(
    rule: Callable[..., None],
    play: Play,
    nuke: Nuke,
    centre: Hex,
    target: Defender | Ground | None,
    strike: Callable[[], None],
) -> None:
    """Land the template a second time, nearby, if the attack on its target had no effect."""
    results: list[Attacked | GroundAttacked] = []

    def watched_strike() -> None:
        before = len(play.events)
        strike()
        results.extend(_on_target(play.events[before:]))

    rule(play, nuke, centre, target, watched_strike)
    if nuke.scattered or not results or any(result.odds == AUTOMATIC for result in results):
        return
    if play.checking:
        play.note("If it misses, the tacnuke scatters by up to 2 hexes.")
        _doubt_around(play, centre, 2 + (nuke.size == 3))
    elif all(result.outcome == "NE" for result in results) and (hex := _drift(play, nuke, centre)):
        _come_down(play, SCATTER, nuke._replace(scattered=True), hex)


def _on_target(events: list[Event]) -> list[Attacked | GroundAttacked]:
    """Return the events of the first attack among `events`: one for the target, and one for any riders."""
    attacks = [event for event in events if isinstance(event, Attacked | GroundAttacked)]
    return [one for one in attacks if type(one) is type(attacks[0]) and one.roll == attacks[0].roll]


def _drift(play: Play, nuke: Nuke, centre: Hex) -> Hex | None:
    """Roll for where a miss lands, and return the hex, or None if it stays put or leaves the map.

    The miss stops short at the limit of its weapons' range.
    """
    way, far = play.roll(), play.roll(2)
    assert way and far
    play.emit(OptionApplied(SCATTER, f"The miss scatters {_DIRECTIONS[way.total - 1]}.", way))
    hex: Hex | None = centre
    for _ in range((far.total > 2) + (far.total > 7)):
        onward = hex and _beside(play.state, hex, way.total - 1)
        if onward and any(play.state.board.distance(start, onward) > reach for start, reach in nuke.ranges):
            break
        hex = onward
    end = "It leaves the map." if hex is None else "It is spent." if hex == centre else f"It lands in {hex}."
    play.emit(OptionApplied(SCATTER, end, far, hex))
    return None if hex == centre else hex


def _beside(state: State, hex: Hex, direction: int) -> Hex | None:
    spot = state.board.spots[hex].around()[direction]
    return next((near for near in state.board.neighbours(hex) if state.board.spots[near] == spot), None)


@fire_shots.modify(RANGING)
def _fire_shots(rule: Callable[..., None], play: Play, order: Fire, shots: list[Shot]) -> None:
    """Fire the weapons that are in range, and then the rest. Shots that fall short in one hex combine."""
    landings = {shot: _falls_short_in(play, order, shot) for shot in shots}
    try:
        if in_range := [shot for shot in shots if not landings[shot]]:
            rule(play, order, in_range)
    except Illegal as fault:
        if play.checking or in_range == shots:
            raise
        play.fail(fault, order)
    for hex in dict.fromkeys(filter(None, landings.values())):
        short = (shot for shot in shots if landings[shot] == hex)
        able = (shot for shot in short if not (play.unit(shot.unit).fate or play.unit(shot.unit).disabled))
        _fall_short(play, tuple(able), hex)


def _falls_short_in(play: Play, order: Fire, shot: Shot) -> Hex | None:
    """Return the hex where a shot lands if none of the order's targets is in range, or else None.

    That hex is the last one in range on the way to the first target.
    """
    state, unit = play.state, play.unit(shot.unit)
    if not tacnukes.template_size(state, shot) or play.in_doubt(unit.id, "place"):
        return None
    start, reach, goals = on_map(unit), weapon_of(state, unit, shot.weapon).range, []
    for typed in order.targets:
        try:
            target = find_target(play, typed)
        except Gone:
            continue
        except Illegal:
            return None
        hexes = target.hexes if isinstance(target, Ground) else (on_map(target.unit),)
        goals.append(min((state.board.distance(start, hex), hex) for hex in hexes))
    if not goals or min(goals)[0] <= reach:
        return None
    return straight_path(state.board, start, goals[0][1])[reach - 1]


def _fall_short(play: Play, shots: tuple[Shot, ...], hex: Hex) -> None:
    reveal(play, [play.unit(shot.unit) for shot in shots])
    if not (nuke := tacnukes.nuke_of(play.state, intercept_ogre_missiles(play, shots, hex))):
        return
    there = counted(len(play.state.at(hex)), "unit")
    short = f"the fire of {describe(play.state, shots)} falls in {hex}, which holds {there}"
    play.note(f"The target is out of range, so {short}.")
    play.emit(Fired(nuke.shots, hex, RANGING))
    play.emit(OptionApplied(RANGING, f"The target is out of range, and the fire falls in {hex}.", hex=hex))
    _come_down(play, RANGING, nuke._replace(size=1), hex)  # Peters gives ranging fire the smallest template
    spend_missiles(play, nuke.shots)
