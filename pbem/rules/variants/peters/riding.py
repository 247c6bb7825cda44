"""Infantry riding on top of a vehicle, in place of 5.112. Infantry inside a truck follows the rulebook."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.events import OptionApplied, Shot
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Fire
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.firers import force_of
from pbem.rules.combat.forecasts import forecast
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.play import Play
from pbem.rules.variants.peters import tacnukes
from pbem.rules.variants.peters.lost_orders import lose_orders
from pbem.text import listed

OPTION = "peters-riding"
HIT_UP_TO, KILLED_UP_TO = 3, 4


def _on_top(state: State, carrier: Unit) -> list[Unit]:
    kind = state.type_of(carrier)
    return state.riders(carrier) if kind.carries and not kind.inside and kind.kind != "train" else []


def _rolls_for_riders(state: State, force: AttackStrength, target: Defender) -> bool:
    """Whether a die decides if the attack strikes the riders as well as their carrier.

    The die is rolled only if the attack could hurt both. Spillover and reaction fire have rules of their own.
    """
    both = target.riders and _on_top(state, target.unit) and all(map(force.odds_against, target.members))
    return bool(both) and force.kind not in ("spillover", "reaction")


@attack.modify(OPTION)
def _attack(rule: Callable[..., None], play: Play, force: AttackStrength, target: Defender) -> None:
    riders = _on_top(play.state, carrier := target.unit)
    if not riders or tacnukes.OPTION in play.under_way:
        rule(play, force, target)
        return
    if _rolls_for_riders(play.state, force, target) and not _exposed(play, carrier, riders):
        target = replace(target, riders=None)
    with play.during(OPTION):  # the result is read for the riders before they roll to get clear
        rule(play, force, target)
    if play.unit(carrier.id).fate:
        _jump_clear(play, carrier, riders, play.unit(force.shots[0].unit).side if force.shots else force.by)
    elif play.in_doubt(carrier.id, "health"):
        _doubt(play, riders)


def _doubt(play: Play, riders: list[Unit]) -> None:
    for rider in riders:
        play.doubt(rider.id, "health")


def _exposed(play: Play, carrier: Unit, riders: list[Unit]) -> bool:
    """Roll for whether the attack on the carrier strikes its riders too."""
    if (roll := play.roll()) is None:
        _doubt(play, riders)
        return False
    reveal(play, [play.unit(carrier.id)])
    hit, names = roll.total <= HIT_UP_TO, listed(rider.id for rider in riders)
    text = f"The attack on {carrier.id} strikes {names} too on 1-{HIT_UP_TO}: it does{'' if hit else ' not'}."
    play.emit(OptionApplied(OPTION, text, roll))
    return hit


@damage.destroy.modify(OPTION)
def _destroy(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    carrier = play.unit(unit_id)
    riders = _on_top(play.state, carrier) if carrier.hex else []
    rule(play, unit_id, by)
    if not {OPTION, tacnukes.OPTION} & set(play.under_way):
        _jump_clear(play, carrier, riders, by)


def _jump_clear(play: Play, carrier: Unit, riders: list[Unit], by: str | None) -> None:
    """Roll for each rider of a destroyed carrier, which either dies or loses its orders."""
    for id in [rider.id for rider in riders if not play.unit(rider.id).fate]:
        if (roll := play.roll()) is None:
            play.doubt(id, "health")
            continue
        dies = roll.total <= KILLED_UP_TO
        fate = "does" if dies else "gets clear, with no orders"
        text = f"{id} dies with {carrier.id} on 1-{KILLED_UP_TO}: it {fate}."
        play.emit(OptionApplied(OPTION, text, roll))
        if dies:
            damage.destroy(play, id, by)
        else:
            lose_orders(play, play.unit(id))


@forecast.modify(OPTION)
def _forecast(
    rule: Callable[..., None],
    play: Play,
    order: Fire,
    shots: tuple[Shot, ...],
    target: Defender | Ground,
    fallback: bool,
) -> None:
    rule(play, order, shots, target, fallback)
    state = play.state
    if isinstance(target, Ground) or not _rolls_for_riders(
        state, force_of(state, shots, target.unit), target
    ):
        return
    if not (tacnukes.OPTION in state.scenario.options and tacnukes.nuke_of(state, shots)):
        odds, share = play.forecasts[-1], HIT_UP_TO / 6
        play.forecasts[-1] = replace(odds, kill=odds.kill * share, harm=odds.harm * share)
        play.note(f"If {target.name} is destroyed, its riders also die on 1-{KILLED_UP_TO}.")
