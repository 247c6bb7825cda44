"""Partial damage for Superheavies (13.07), under the option that gives them a record sheet.

While it has treads, such a Superheavy rams and is rammed as an Ogre is; see `ramming.takes_tread_damage`.
"""

from collections.abc import Callable

from pbem.game.events import DamageRolled, Disabled, WeaponLost
from pbem.game.scenario.tables import Outcome
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import suffer
from pbem.rules.combat.defense import Defender
from pbem.rules.engine.play import Play

_OPTION = "superheavy-damage"
_TREAD_DICE = {3: 2, 4: 4}


def _has_sheet(play: Play, unit: Unit) -> bool:
    kind = play.state.type_of(unit)
    return kind.kind == "armor" and bool(kind.treads)


@damage.disable.modify(_OPTION)
def _disable(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    """Disable a Superheavy. A second D does not destroy it, but only postpones its recovery."""
    if _has_sheet(play, unit := play.unit(unit_id)):
        play.emit(Disabled(unit_id, damage.recovery_turn(play, unit)))
    else:
        rule(play, unit_id, by)


@suffer.modify(_OPTION)
def _suffer(
    rule: Callable[..., None], play: Play, target: Defender, outcome: Outcome, strength: float, by: str | None
) -> None:
    """On an X against a Superheavy, roll for its damage instead of destroying it outright."""
    unit = play.unit(target.unit.id)
    if outcome != "X" or not _has_sheet(play, unit):
        rule(play, target, outcome, strength, by)
        return
    if (roll := play.roll()) is None:
        play.doubt(unit.id, "health")
        return
    play.emit(DamageRolled(unit.id, "13.07", roll))
    if roll.total == 6 or (roll.total <= 2 and not unit.weapons["gun"]):
        damage.destroy(play, unit.id, by)
        return
    if roll.total <= 2:
        play.emit(WeaponLost(unit.id, "gun"))
    elif roll.total == 5:
        damage.lose_treads(play, unit.id, unit.treads, by)
    elif treads := play.roll(_TREAD_DICE[roll.total]):
        play.emit(DamageRolled(unit.id, "13.07", treads))
        damage.lose_treads(play, unit.id, treads.total, by)
    damage.disable(play, unit.id, by)
