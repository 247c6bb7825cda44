"""Disabling: a second roll may turn an X on a vehicle with no record sheet into a D."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.events import MarkerSet, OptionApplied, Shot
from pbem.game.scenario.tables import Outcome
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Fire, Special
from pbem.rules.combat.attack import suffer
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.forecasts import forecast
from pbem.rules.engine.names import unit_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.variants.peters.size import is_vehicle
from pbem.text import with_article

OPTION = "peters-disabling"
NEEDS = 5


def _may_be_spared(state: State, unit: Unit) -> bool:
    return is_vehicle(state, unit) and not state.type_of(unit).treads


def _declaration(side: str, name: str) -> str:
    return f"{side} would disable {name}"


@verb("disable", OPTION, None, first=True)
def _declare(play: Play, order: Special) -> None:
    """Carry out `disable HVY2, GEV1`: for the rest of this turn, an X on them is likelier to become a D."""
    state = play.state
    if state.phase == "setup":
        raise Illegal(OPTION, "`disable` belongs in a turn.")
    for name in (word for word in order.words if word != "AND"):
        unit = None if name in ("WITH", "AT") or name.isdigit() else unit_named(play, name, own=False)
        if unit is None or state.scenario.allied(play.side, unit.side):
            advice = "Fire at them in lines of their own."
            raise Illegal(OPTION, f"After `disable`, name only the enemy vehicles to spare. {advice}")
        kind = state.type_of(unit)
        if kind.kind != "unknown" and not _may_be_spared(state, unit):
            only = "Only a vehicle with no record sheet can be disabled by a kill."
            raise Illegal(OPTION, f"{unit.id} is {with_article(kind.name)}. {only}")
        play.emit_secret(play.side, MarkerSet(_declaration(play.side, unit.id), state.turn))


def _needs(play: Play, unit: Unit, by: str | None) -> int:
    """Return the least roll that turns an X on the unit into a D, which is 1 lower after `disable`."""
    keys = (_declaration(play.side, name) for name in (unit.id, unit.alias) if name)
    declared = by in (None, play.side) and any(play.state.markers.get(key) == play.state.turn for key in keys)
    return NEEDS - declared


@suffer.modify(OPTION)
def _suffer(
    rule: Callable[..., None], play: Play, target: Defender, outcome: Outcome, strength: float, by: str | None
) -> None:
    unit = target.unit
    if outcome == "X" and _may_be_spared(play.state, unit):
        needs = _needs(play, unit, by)
        if roll := play.roll():
            outcome = "D" if roll.total >= needs else "X"
            result = "it is a D" if outcome == "D" else "it stands"
            play.emit(OptionApplied(OPTION, f"The X on {unit.id} is only a D on {needs}+: {result}.", roll))
        elif not unit.disabled or play.state.type_of(unit).kind == "cp":  # else a second D kills too
            play.doubt(unit.id, "health")
            return
    rule(play, target, outcome, strength, by)


@forecast.modify(OPTION)
def _forecast(
    rule: Callable[..., None],
    play: Play,
    order: Fire,
    shots: tuple[Shot, ...],
    target: Defender | Ground,
    fallback: bool,
) -> None:
    """In a check's forecast, move the chance that an X becomes a D from `kill` to `harm`."""
    first = len(play.forecasts)
    rule(play, order, shots, target, fallback)
    if isinstance(target, Ground) or not _may_be_spared(play.state, unit := target.unit):
        return
    if unit.disabled and play.state.type_of(unit).kind != "cp":
        return
    for index, odds in enumerate(play.forecasts[first:], first):
        if odds.target == unit.id:
            spared = odds.kill * (7 - _needs(play, unit, None)) / 6
            play.forecasts[index] = replace(odds, kill=odds.kill - spared, harm=odds.harm + spared)
