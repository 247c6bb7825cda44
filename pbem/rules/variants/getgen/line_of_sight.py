"""Fire at a target that is out of sight (2.03 to 2.09)."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import OptionApplied, Shot
from pbem.game.figures import printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender, cover_of
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.firers import force_of
from pbem.rules.combat.sight import obstacle
from pbem.rules.combat.targets import adjusted_target
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.variants.getgen.geometry import blocking_hexes
from pbem.text import listed

_OPTION = "getgen-line-of-sight"
_UNAFFECTED = ("ogre", "building", "unknown")  # fire at a building always hits


def _obstacle(
    rule: Callable[..., str], state: State, viewer: Unit, hex: Hex, target: Unit | None = None
) -> str:
    """Return what blocks the viewer's line of sight to the hex, or "" if nothing does.

    A laser keeps the rulebook's line of fire, and an Ogre sees and is seen over everything (2.09).
    """
    kinds = [state.type_of(unit).kind for unit in (viewer, target) if unit]
    if "ogre" in kinds or state.type_of(viewer).laser:
        return rule(state, viewer, hex, target)
    for between in blocking_hexes(state, on_map(viewer), hex):
        return f"the {state.terrain_at(between)} in {between} blocks the line"
    return rule(state, viewer, hex, target)


obstacle.modify(_OPTION)(_obstacle)
obstacle.modify("getgen-reaction-fire")(_obstacle)


@adjusted_target.modify(_OPTION)
def _against(
    rule: Callable[..., Defender | Ground], play: Play, shots: tuple[Shot, ...], target: Defender | Ground
) -> Defender | Ground:
    """Add 1 to the defense of a target that none of the firers can see."""
    state, target = play.state, rule(play, shots, target)
    firers = [play.unit(id) for id in dict.fromkeys(shot.unit for shot in shots)]
    _check_company(state, firers, target)
    if not isinstance(target, Defender) or state.type_of(target.unit).kind in _UNAFFECTED:
        return target
    unit = target.unit
    reasons = [obstacle(state, firer, on_map(unit), unit) for firer in firers]
    if not all(reasons):  # 2.06: one firer that sees the target directs the rest
        return target
    unseen = f"{target.unit.id} is out of sight of {listed(firer.id for firer in firers)}"
    why = f"{unseen}, as {listed(dict.fromkeys(reasons))}: +1 to its defense."
    harder = replace(_harder(state, target), why=why)
    play.note(why)
    force = force_of(state, shots, target.unit)
    if _may_clear(play, firers, target) and not any(map(force.odds_against, harder.members)):
        return target  # a check refuses only what is too weak whatever the dice
    return harder


def _check_company(state: State, firers: list[Unit], target: Defender | Ground) -> None:
    """Refuse an attack that combines Ogres with other units (2.09).

    Fire at treads never combines, so for that target they may share an order line.
    """
    ogres = [unit.id for unit in firers if state.type_of(unit).kind == "ogre"]
    if isinstance(target, Defender) and (target.part, state.type_of(target.unit).kind) == ("treads", "ogre"):
        return
    if 0 < len(ogres) < len(firers):
        raise Illegal(
            "Getgen 2.09", f"Ogres combine their fire only with Ogres. Give {ogres[0]} a line of its own."
        )


def _may_clear(play: Play, firers: list[Unit], target: Defender) -> bool:
    """Whether earlier dice may move a firer, or level the terrain in its way."""
    hex = on_map(target.unit)
    between = [one for unit in firers for one in blocking_hexes(play.state, on_map(unit), hex)]
    return any(play.unsure(unit.id, "place") for unit in firers) or any(
        play.unsure(one, "health") for one in between
    )


def _harder(state: State, target: Defender) -> Defender:
    """Return the target and its riders with 1 added to their defense.

    The 1 is added before the terrain multiplies (2.04), so a town's least defense of 1 is not kept.
    """
    base = target.defense if printed_defense(state, target.unit) else 0
    riders = target.riders and _harder(state, target.riders)
    return replace(target, defense=base + cover_of(state, target.unit), riders=riders)


@attack.modify(_OPTION)
def _attack(rule: Callable[..., None], play: Play, force: AttackStrength, target: Defender) -> None:
    if target.why:
        play.emit(OptionApplied(_OPTION, target.why))
    rule(play, force, target)
