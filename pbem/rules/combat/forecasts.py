"""The odds that a check shows for each attack."""

from pbem.game.events import Shot
from pbem.game.state import State
from pbem.orders.model import Fire
from pbem.rules.combat.attack import modified_results
from pbem.rules.combat.buildings import harm_to
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground, ground_odds
from pbem.rules.combat.firers import describe, force_of
from pbem.rules.combat.origins import attack_origin, defense_origin
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.odds import column
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Forecast


@hook
def forecast(
    play: Play, order: Fire, shots: tuple[Shot, ...], target: Defender | Ground, fallback: bool
) -> None:
    """Add an attack's odds to the check's forecasts, or add a note if the target has no odds to show."""
    state, attackers = play.state, describe(play.state, shots)
    if isinstance(target, Ground):
        if odds := ground_odds(play, shots, target):
            faces, strength = column(state, odds), force_of(state, shots, None).hard
            kills, harms = faces.count("X"), faces.count("D") * (target.feature != "bridge")
            outlook = (odds, kills / 6, harms / 6, fallback, not play.wavering)
            origin = attack_origin(state, shots, strength)
            play.forecasts.append(
                Forecast(order.line, attackers, target.name, strength, target.defense, *outlook, origin)
            )
    elif is_unknown(play, target.unit):
        play.note(f"{target.name} is face down. The shot reveals it, and is spent whatever it is (13.05).")
    elif target.unit.sp:
        play.note(
            f"{attackers} will take {harm_to(state, shots, target.unit)} of {target.name}'s SP (11.041)."
        )
    else:
        force = force_of(state, shots, target.unit)
        for member in target.members:
            if odds := force.odds_against(member):
                faces, strength = modified_results(state, force, odds, member), force.against(member)
                kills, harms = faces.count("X"), faces.count("D")
                if finishes(state, member):
                    kills, harms = kills + harms, 0
                defense = strength if member.part == "treads" else member.defense
                figures = (strength, defense, odds, kills / 6, harms / 6, fallback, not play.wavering)
                origins = attack_origin(state, shots, strength, target.unit), defense_origin(state, member)
                play.forecasts.append(Forecast(order.line, attackers, member.name, *figures, *origins))


def finishes(state: State, target: Defender) -> bool:
    """Return whether a D destroys the target, which is so for one squad or a disabled vehicle (7.11)."""
    kind = state.type_of(target.unit)
    return len(target.squads) == 1 or (target.unit.disabled and kind.kind != "cp" and not kind.treads)
