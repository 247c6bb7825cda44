"""Cover from hulks: attacks on a unit that shelters behind a hulk take 1 or 2 from the die."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game.events import Event, MarkerSet
from pbem.game.markers import words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, die_modifier
from pbem.rules.combat.defense import Defender
from pbem.rules.engine.names import own_unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import option_subject
from pbem.rules.sheet import after_line
from pbem.rules.variants.peters.hulks import HULK, hulks_at
from pbem.rules.variants.peters.size import size_of

OPTION = "peters-hulk-cover"
_FRESH = "hulks made by this line"  # a hulk gives no cover from the order line that made it


@option_subject("shelter")
def _shelter(play: Play, words: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    if not words:
        raise Illegal(OPTION, "List who takes cover first, as in: standing shelter HWZ1, GEV2")
    return {"shelter": () if words == ("DEFAULT",) else tuple(own_unit(play, name).id for name in words)}


def _fresh(state: State) -> tuple[str, ...]:
    ids = state.markers.get(_FRESH)
    return ids if isinstance(ids, tuple) else ()


@damage.destroy.modify(OPTION)
def _destroy(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    hex = play.unit(unit_id).hex
    rule(play, unit_id, by)
    if hex and play.order and unit_id in words_at(play.state, HULK, hex):
        play.emit(MarkerSet(_FRESH, (*_fresh(play.state), unit_id)))


@after_line.modify(OPTION)
def _cool(rule: Callable[[Play, list[Event]], None], play: Play, events: list[Event]) -> None:
    """When an order line ends, let the hulks that it made begin to give cover."""
    rule(play, events)
    if _fresh(play.state):
        play.emit(MarkerSet(_FRESH))


@die_modifier.modify(OPTION)
def _cover(
    rule: Callable[[State, AttackStrength, Defender], int],
    state: State,
    force: AttackStrength,
    target: Defender,
) -> int:
    unit, modifier = target.unit, rule(state, force, target)
    if not unit.hex or force.kind in ("blast", "crash") or not hulks_at(state, unit.hex):
        return modifier
    if force.kind == "overrun" and state.scenario.allied(unit.side, state.to_move or unit.side):
        return modifier  # 8.03: the attackers have no cover
    cover = _sheltered(state, unit.hex, unit.side)
    # A rider is where its carrier is, and a group is as exposed as any of its squads.
    return modifier - min(cover.get(state.units[id].riding or id, 0) for id in (unit.id, *target.squads))


def _sheltered(state: State, hex: Hex, side: str) -> dict[str, int]:
    """Return, for each unit that finds room behind a hulk, what attacks on it take from the die.

    The largest hulk fills first.
    """
    units = [unit for unit in state.friends_at(hex, side) if not unit.riding and size_of(state, unit)]
    units.sort(key=lambda unit: _place_in_line(state, unit))
    cover: dict[str, int] = {}
    sizes = (size_of(state, hulk) for hulk in hulks_at(state, hex) if hulk.id not in _fresh(state))
    for room in sorted(sizes, reverse=True):
        behind, used = [], 0
        for unit in units:
            bulk = size_of(state, unit) * (unit.squads or 1)
            if unit.id not in cover and used + bulk <= room:
                behind.append(unit.id)
                used += bulk
        cover |= dict.fromkeys(behind, 2 if 2 * used < room else 1)
    return cover


def _place_in_line(state: State, unit: Unit) -> float:
    chosen = state.standing.get((unit.side, "shelter"), ())
    return chosen.index(unit.id) if unit.id in chosen else float("inf")
