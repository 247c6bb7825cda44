"""Which weapons a fire order uses (7.05)."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from pbem.game.events import Shot
from pbem.game.figures import armament, damaged_laser
from pbem.game.ground import submerged, swimming
from pbem.game.state import State
from pbem.game.trains import halves
from pbem.game.units import Unit
from pbem.orders.model import Fire, Firer
from pbem.rules.combat.attack import MISSILES, AttackStrength
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import able_to, on_map, own_unit, unit_named
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.text import counted, listed, with_article

WEAPONS = ("main", "secondary", "gun", "squad", "ap", "missile", "rack")
_NOUNS = {"main": "main gun", "secondary": "secondary gun", "ap": "AP gun", "rack": "missile rack"}


def unfired(state: State, unit: Unit) -> dict[str, int]:
    """Return how many of each weapon the unit may still fire this turn."""
    fired, arms = unit.activity.fired, armament(state, unit)
    if not fired and "rack" not in arms:
        return arms
    ready = {weapon: count - fired.get(weapon, 0) for weapon, count in arms.items()}
    if "rack" in ready:  # the missiles that racks have fired are already off the record sheet
        ready["rack"] = min(unit.weapons["rack"] - fired.get("rack", 0), unit.weapons["internal"])
    return {weapon: count for weapon, count in ready.items() if count > 0}


def strength_of(state: State, shot: Shot) -> int:
    if shot.weapon in ("gun", "squad"):
        return state.type_of(state.units[shot.unit]).attack * shot.count
    return state.scenario.tables.weapons[shot.weapon].attack * shot.count


@hook
def hits_under_water(state: State, shot: Shot) -> bool:
    """Return whether this shot can hit a submerged unit, as howitzers and Ogre missiles can (7.144)."""
    return shot.weapon in MISSILES or state.type_of(state.units[shot.unit]).howitzer


@hook
def force_of(state: State, shots: Iterable[Shot], target: Unit | None) -> AttackStrength:
    """Combine these shots into one fire-phase attack, at half strength on a submerged target (7.144)."""
    shots = tuple(shots)
    hard = ap = 0
    for shot in shots:
        if shot.weapon == "ap":
            ap += strength_of(state, shot)
        else:
            hard += strength_of(state, shot)
    return AttackStrength(shots, hard / 2 if target and submerged(state, target) else hard, ap)


def cannot_fire(state: State, unit: Unit) -> Illegal | None:
    """Return the reason, other than being disabled, why the unit cannot fire at all; or None if it can."""
    carrier = state.type_of(state.units[unit.riding]) if unit.riding else None
    if carrier and carrier.inside:
        return Illegal("5.111", f"{unit.id} is inside {unit.riding}, and cannot fire until it dismounts.")
    if carrier and not unit.squads:
        return Illegal("9.07", f"{unit.id} is aboard the train, from which only infantry can fire.")
    if unit.hex in state.board.water and (swimming(state, unit) or submerged(state, unit)):
        return Illegal("7.144", f"{unit.id} is in the water, and cannot fire from there.")
    if damaged_laser(state, unit):
        return Illegal("12.07", f"{unit.id} is down to {unit.sp} SP, and can no longer fire.")
    return None


def describe(state: State, shots: Iterable[Shot]) -> str:
    """Return the firers of these shots in words, such as "HVY1 and O1 2 secondary"."""
    names = []
    for shot in shots:
        whole = armament(state, state.units[shot.unit]).get(shot.weapon) == shot.count
        if whole and shot.weapon in ("gun", "squad"):
            names.append(shot.unit)
        else:
            names.append(f"{shot.unit} {f'{shot.count} ' if shot.count > 1 else ''}{shot.weapon}")
    return listed(names)


def gather(play: Play, order: Fire, reaches: Callable[[Shot], bool]) -> list[Shot]:
    """Return the shots that a fire line names. In play, those that the dice have made impossible drop out.

    If the line names a whole train, the guns come from the halves that `reaches` accepts.
    """
    taken: dict[tuple[str, str], int] = {}
    faults = []
    for firer in order.firers:
        try:
            for unit, share in _shares(play, firer, reaches):
                _take(play, unit, share, taken, order)
        except Illegal as fault:
            faults.append(fault)
    if faults and (play.checking or not taken):
        raise faults[0]
    for dropped in faults:
        play.fail(dropped, order)
    return [Shot(unit, weapon, count) for (unit, weapon), count in taken.items()]


def _shares(play: Play, firer: Firer, reaches: Callable[[Shot], bool]) -> list[tuple[Unit, Firer]]:
    """Return the units that one firer in an order means, each with its share of the weapons named.

    These are the sender's own unit, an ally's unit that lends its fire (4.03), or the halves of a train.
    """
    state, unit = play.state, unit_named(play, firer.unit, True)
    if unit.side != play.side:
        lent = state.scenario.allied(unit.side, play.side) and state.standing.get((unit.side, "allies"))
        unit = unit if lent else own_unit(play, firer.unit)
    if state.type_of(unit).kind == "train" and " " not in firer.unit and unit.weapons["gun"]:
        return _train_shares(play, unit, firer, reaches)
    return [(unit, firer)]


def _train_shares(
    play: Play, unit: Unit, firer: Firer, reaches: Callable[[Shot], bool]
) -> list[tuple[Unit, Firer]]:
    state = play.state
    both = [half for half in halves(state, unit) if half.hex]
    both = [half for half in both if reaches(Shot(half.id, "gun", 1))] or both
    shares, wanted = [], firer.count
    for half in both:
        claimed = play.claimed[half.id, "gun"] if play.in_doubt(half.id, "fired") else 0
        ready = unfired(state, half).get("gun", 0) - claimed
        count = ready if wanted is None else wanted if half is both[-1] else min(ready, wanted)
        if count > 0:
            shares.append((half, replace(firer, count=count)))
            wanted = wanted and wanted - count
    return shares or [(unit, firer)]


def _take(play: Play, unit: Unit, firer: Firer, taken: dict[tuple[str, str], int], order: Fire) -> None:
    """Add the weapons that one firer names to `taken`. Raise Illegal if they cannot fire."""
    on_map(able_to(play, unit, "fire"))
    fault = cannot_fire(play.state, unit)
    if fault and not (
        play.unsure(unit.id, "place", "health") or play.unsure(unit.riding or unit.id, "place", "health")
    ):
        raise fault
    if unit.drained == play.state.turn:
        raise Illegal("12.06", f"{unit.id} fired in the enemy's turn, and so cannot attack in this one.")
    play.unsure(unit.id, "fired")
    weapon = weapon_named(play, unit, firer.weapon)
    stock = unfired(play.state, unit)
    had = taken.get((unit.id, weapon), 0)
    ready = stock.get(weapon, 0) - had
    free = ready
    if play.checking and order.condition is None:
        # Even if an earlier line might be skipped, two lines with no `if` may not use the same weapon.
        free = play.stock.setdefault(unit.id, stock).get(weapon, 0) - play.claimed[unit.id, weapon]
    wanted = firer.count if firer.count is not None else max(free, 1)
    if wanted < 1:
        raise Illegal("7.071", f"{unit.id} must fire at least one {_NOUNS.get(weapon, weapon)}.")
    if wanted > free and (play.checking or not free):
        raise _shortage(play, unit, weapon, wanted, free)
    if wanted > free:
        play.fail(_shortage(play, unit, weapon, wanted, free), order)
    if order.condition is None:
        play.claimed[unit.id, weapon] += wanted
    taken[unit.id, weapon] = had + min(wanted, ready)


def weapon_named(play: Play, unit: Unit, typed: str | None) -> str:
    """Return the unit's weapon that the typed word means, or its usual weapon if none was typed."""
    kind = play.state.type_of(unit)
    if typed in ("main", "secondary", "ap") and typed in kind.weapons and kind.kind == "ogre":
        return typed
    own = ["squad" if unit.squads else "gun"] if kind.attack else []
    if kind.weapons:
        own = [weapon for weapon in WEAPONS if weapon in own or weapon in kind.weapons]
    if not own or (kind.kind == "train" and not unit.weapons["gun"]):
        raise Illegal("7.05", f"{unit.id} is {with_article(kind.name)}, which has no attack strength.")
    if typed is None and kind.kind == "ogre":
        raise Ambiguous("7.04", f"Say which of {unit.id}'s weapons fire, as in: {unit.id} {own[0]}")
    if typed == "missile" and "rack" in own and not play.start.units[unit.id].weapons.get("missile"):
        return "rack"
    if typed is None or typed in own:
        return typed or own[0]
    if typed == "main" and "gun" in own:
        return "gun"
    advice = f"It has {listed(own)}." if kind.weapons else f"Write just {unit.id}."
    raise Illegal(
        "7.04", f"{unit.id} is {with_article(kind.name)}, which has no {_NOUNS.get(typed, typed)}. {advice}"
    )


def _shortage(play: Play, unit: Unit, weapon: str, wanted: int, free: int) -> Illegal:
    """Return the error for ordering more of a weapon to fire than the unit has available."""
    noun = _NOUNS.get(weapon, weapon)
    owned = armament(play.start, play.start.units.get(unit.id, unit)).get(weapon, 0)
    rule = {"missile": "7.052", "rack": "7.053"}.get(weapon, "7.05")
    if not owned or (not play.checking and not armament(play.state, unit).get(weapon)):
        advice = " Its stored missiles fire from a rack." if unfired(play.state, unit).get("rack") else ""
        return Illegal(rule, f"{unit.id} has no {noun} left to fire.{advice}")
    if wanted > owned:
        noun = "stored missile" if weapon == "rack" and owned < unit.weapons["rack"] else noun
        return Illegal(rule, f"{unit.id} has only {counted(owned, noun)}, not {wanted}.")
    advice = "Each fires once a turn. For a second choice of target, use `else`."
    if owned == 1 and weapon in ("gun", "squad"):
        return Illegal(rule, f"{unit.id} has already been ordered to fire. {advice}")
    return Illegal(rule, f"{unit.id} has {counted(max(free, 0), noun)} not yet used, not {wanted}. {advice}")
