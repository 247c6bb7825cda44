"""Words for where the figures of an attack come from, such as "3 squads, tripled in town".

The words are empty for a figure that is just as its counter has it.
"""

from collections.abc import Sequence

from pbem.game.events import Shot
from pbem.game.figures import printed_defense
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.firers import strength_of
from pbem.text import counted, listed

_FACTORS = {0.5: "halved", 2: "doubled", 3: "tripled"}


def attack_origin(
    state: State, shots: Sequence[Shot], figure: float, target: Unit | None = None, overrun: bool = False
) -> str:
    """Return how these shots come to this attack strength: "4+3", or "6, halved under water"."""
    if len(shots) == 1 and figure == strength_of(state, shots[0]):
        return ""
    printed = [strength_of(state, shot) for shot in shots]
    terms = "+".join(map(str, printed))
    if figure == sum(printed) or not any(printed):  # a command post has no printed attack (8.02)
        return terms if shots[1:] else ""
    causes = {
        "under water": target and submerged(state, target),  # 7.144
        "while disabled": overrun and any(state.units[shot.unit].disabled for shot in shots),  # 8.02
    }
    cause = listed(words for words, holds in causes.items() if holds) or "in an overrun" * overrun
    if not cause:  # AP guns add nothing against a hard target (7.051)
        hard = [term for shot, term in zip(shots, printed, strict=True) if shot.weapon != "ap"]
        return "+".join(map(str, hard)) + ", without the AP guns" if figure == sum(hard) else ""
    factor = _FACTORS.get(figure / sum(printed), "partly doubled" if figure > sum(printed) else "reduced")
    return f"{terms}, {factor} {cause}"


def defense_origin(state: State, target: Defender) -> str:
    """Return how the target comes to its defense strength: "3, doubled in town"."""
    unit = target.unit
    if target.part == "treads":
        return "only a 6 hits in town" * target.sheltered  # 7.142
    if target.cover == 1 and not (target.squads or target.why):
        return ""
    cover = (
        f"{_FACTORS[target.cover]} in {state.terrain_at(unit.hex)}" if target.cover > 1 and unit.hex else ""
    )
    changes = [cover] * bool(cover) + ["raised by an optional rule"] * bool(target.why)
    if target.squads:
        counters = dict.fromkeys(target.squads)
        plain = len(counters) == 1 and len(target.squads) == unit.squads and not changes
        return "" if plain else ", ".join([counted(len(target.squads), "squad"), *changes])
    weapons = state.scenario.tables.weapons
    printed = weapons[target.part].defense if target.part else printed_defense(state, unit)
    if not printed and not target.why:
        return "0, but at least 1 in town" * bool(target.defense and cover)  # 7.142
    return ", ".join([str(printed), *changes]) if changes else ""
