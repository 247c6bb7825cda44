"""Words for the odds of an attack that has been made, with where its figures come from.

An event holds only the figures, so the rules are asked again about the position that it was made in.
"""

from collections.abc import Iterator

from pbem.game import events as ev
from pbem.game.state import State
from pbem.rules.combat.defense import Defender, defender, squad_defender
from pbem.rules.combat.infantry import groups_of
from pbem.rules.combat.origins import attack_origin, defense_origin


def unit_odds(state: State, event: ev.Attacked) -> str:
    """Return words such as '4 vs 9 (3 squads, tripled in town) is 1-2'."""
    unit, overrun = state.units[event.target], event.kind == "overrun"
    attack = _attack(event, attack_origin(state, event.shots, event.attack, unit, overrun))
    origin = defense_words(state, event)
    if event.part == "treads":
        odds = _explained(f"strength {attack} at {event.odds}", origin)
    elif overrun and origin == "1 squad":  # in an overrun every squad defends alone (8.04)
        odds = f"{attack} vs {event.defense:g} is {event.odds}"
    else:
        odds = f"{attack} vs {_explained(f'{event.defense:g}', origin)} is {event.odds}"
    return odds + f", {event.modifier:+} to the die" * bool(event.modifier)


def ground_odds(state: State, event: ev.GroundAttacked) -> str:
    """Return words such as '7 (4+3) vs 4 is 1-1'."""
    attack = _attack(event, attack_origin(state, event.shots, event.attack))
    return f"{attack} vs {event.defense:g} is {event.odds}"


def defense_words(state: State, event: ev.Attacked) -> str:
    """Return where the defense in this attack comes from, or "" if it is plain or no base rule gives it."""
    fitting = (
        one for one in _defenders(state, event) if event.part == "treads" or one.defense == event.defense
    )
    return next((defense_origin(state, one) for one in fitting), "")


def _defenders(state: State, event: ev.Attacked) -> Iterator[Defender]:
    """Yield each way in which the target may have defended, the likeliest first."""
    unit, overrun = state.units[event.target], event.kind == "overrun"
    cover = not (overrun and state.scenario.allied(unit.side, state.to_move or unit.side))  # 8.03
    if overrun and unit.squads:
        yield squad_defender(state, unit, (unit.id,), cover)
    members = defender(state, unit, event.part, cover).members
    yield from (member for member in members if unit.id in (member.unit.id, *member.squads))
    if unit.squads and not unit.riding:
        yield from (squad_defender(state, unit, group, cover) for group in groups_of(state, unit))
        # Spillover falls on the groups as they stood before the attack took any squad (7.121).
        yield from (squad_defender(state, unit, (unit.id,) * count, cover) for count in range(1, unit.squads))


def _attack(event: ev.Attacked | ev.GroundAttacked, origin: str) -> str:
    halved = f"half of {2 * event.attack:g}" * (event.kind == "spillover")  # 7.12
    return _explained(f"{event.attack:g}", origin or halved)


def _explained(figure: str, origin: str) -> str:
    return f"{figure} ({origin})" if origin else figure
