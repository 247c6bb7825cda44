"""Holding an attack to the odds that its order announces (7.08)."""

from pbem.game.events import Shot
from pbem.orders.model import Fire
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.engine.names import on_map
from pbem.rules.engine.odds import odds_of
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.ruling import Forecast

Foreseen = dict[int, tuple[Forecast, bool]]
"""By a target's place in its line: its forecast, and whether the dice could make the odds better."""


def may_weaken(play: Play, target: Defender | Ground) -> bool:
    """In a check, return whether earlier dice may have taken a squad or some cover from the target."""
    if isinstance(target, Ground):
        return play.in_doubt(target.place, "health")
    hex = on_map(target.unit)
    squads = [unit.id for unit in play.state.at(hex) if unit.squads and target.squads]
    return any(play.in_doubt(name, "health") for name in (hex, *squads))


def may_drop_out(play: Play, shots: list[Shot]) -> bool:
    """In a check, return whether earlier dice may leave the attack with only some of these shots."""
    partial = len(shots) > 1 or shots[0].count > 1
    return partial and any(play.in_doubt(shot.unit, "place", "health", "fired") for shot in shots)


def check_announced(order: Fire, foreseen: Foreseen, may_be_worse: bool) -> None:
    """Raise Illegal if the odds against a target are certain to be other than the order says.

    Odds at the end of a line with fallbacks may be meant for its first target.
    """
    for index, target in enumerate(order.targets):
        meant = [index, 0] if index == len(order.targets) - 1 and not order.targets[0].odds else [index]
        found = [foreseen[place] for place in meant if place in foreseen]
        if target.odds and found and not any(_fits(target.odds, *one, may_be_worse) for one in found):
            real = found[0][0]
            why = (
                "treads are always attacked at 1-1"
                if real.target.endswith(" treads")
                else f"{real.attack:g} against {real.defense:g}"
            )
            raise Illegal(
                "7.08",
                f"The odds on {real.target} are {real.odds} ({why}), not {target.odds}. "
                "Change the attack, or the odds that you give.",
            )


def _fits(announced: str, forecast: Forecast, may_be_better: bool, may_be_worse: bool) -> bool:
    said, real = _ratio(announced), _ratio(forecast.odds)
    return said == real or (may_be_better if said > real else may_be_worse)


def _ratio(odds: str) -> float:
    """Return odds as a number, rounded as the combat table does: 8-4 and 5-2 are both 2."""
    attack, defense = map(int, (odds_of(*map(int, odds.split("-"))) or "0-1").split("-"))
    return attack / defense
