"""Counting each side's dice and kills, and working out how likely that many kills were."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.rules.combat.attack import results, shifted
from pbem.rules.combat.defense import defender


class Tails(NamedTuple):
    """The chances that the same tries would give at most, and at least, as many hits as they did."""

    at_most: Fraction
    at_least: Fraction


class Tally:
    """One side's dice, tries and hits.

    A try is a roll that could have killed or not, and a hit is one that did. At a dice table, a try is a die
    that could be high or low, and a hit is a high one.
    """

    def __init__(self) -> None:
        self.dice: Counter[tuple[int, int]] = Counter()  # the number of dice, by (sides, face shown)
        self.tries: Counter[Fraction] = Counter()  # the number of tries, by their chance of a hit
        self.hits = 0

    @property
    def expected(self) -> Fraction:
        """The number of hits that the tries would give on average."""
        return sum((chance * number for chance, number in self.tries.items()), Fraction())

    @property
    def faces(self) -> list[int]:
        """How often a six-sided die showed 1, 2 and so on."""
        return [self.dice[6, face] for face in range(1, 7)]

    def count_try(self, chance: Fraction, hit: bool) -> None:
        """Count a try with this chance of a hit, unless its outcome was certain."""
        if 0 < chance < 1:
            self.tries[chance] += 1
            self.hits += hit

    def count_high(self, face: int, sides: int) -> None:
        """Count a die at a dice table, where a face in the upper half is a hit."""
        self.dice[sides, face] += 1
        if 2 * face != sides + 1:  # the middle face of an odd die is neither
            self.count_try(Fraction(1, 2), 2 * face > sides)

    def tails(self) -> Tails:
        """Return the exact chances of at most, and of at least, this many hits.

        Tries are grouped by their chance. The largest group may be huge, so its counts are never stored
        whole.
        """
        *others, largest = self.tries.most_common()[::-1] or [(Fraction(1, 2), 0)]
        ways = [1]
        for group in others:
            more = [0] * (len(ways) + group[1])
            for hits, weight in enumerate(_ways(*group)):
                for before, old in enumerate(ways):
                    more[hits + before] += weight * old
            ways = more
        fewer = exactly = 0
        for hits, weight in zip(range(self.hits + 1), _ways(*largest), strict=False):
            rest = self.hits - hits
            fewer += weight * sum(ways[:rest])
            exactly += weight * sum(ways[rest : rest + 1])
        whole = prod(chance.denominator**number for chance, number in self.tries.items())
        return Tails(Fraction(fewer + exactly, whole), Fraction(whole - fewer, whole))


class Luck(NamedTuple):
    """Every side's tally in one game or at one dice table."""

    game: str
    is_dice_table: bool
    tallies: dict[str, Tally]


def tally_events(scenario: Scenario, events: Iterable[ev.Event]) -> dict[str, Tally]:
    """Return each side's tally. `events` are those of a whole game, as the reader may see them."""
    state, tallies = State(scenario), {side: Tally() for side in scenario.side_names}
    counted: ev.Roll | None = None
    mover = scenario.side_names[0]
    for event in events:
        if isinstance(event, ev.Played):
            mover, counted = event.side, None
        # A carrier and its riders share a roll (5.112), which counts once, for the carrier.
        if isinstance(roll := getattr(event, "roll", None), ev.Roll) and roll != counted:
            counted = roll
            if not isinstance(event, ev.OrderRolled):  # the roll for the first move belongs to no side
                tally = tallies[_roller(state, event) or mover]
                tally.dice.update((6, face) for face in roll.dice)
                if kills := _killing_faces(state, event):
                    tally.count_try(Fraction(sum(kills), 6), kills[roll.total - 1])
        apply(state, event)
    return tallies


def _roller(state: State, event: ev.Event) -> str | None:
    """Return the side that the event's roll belongs to, or None if the event does not show it."""
    shots = [event.shot] if isinstance(event, ev.Intercepted) else getattr(event, "shots", ())
    names = [*(shot.unit for shot in shots), getattr(event, "unit", "")]
    units = (state.units[name] for name in names if name in state.units)
    return getattr(event, "side", None) or next((unit.side for unit in units), None)


def _killing_faces(state: State, event: ev.Event) -> list[bool]:
    """Return, for each face of the die, whether it would destroy the target or hit its treads.

    The list is empty if the event is not a try for a kill.
    """
    if not isinstance(event, ev.Attacked | ev.Rammed) or event.target not in state.units:
        return []
    unit = state.units[event.target]
    if isinstance(event, ev.Rammed):  # 6.02; a ram on anything with treads rolls for how many it takes
        on_armor = state.type_of(unit).kind == "armor" and not unit.treads
        single = event.roll is not None and len(event.roll.dice) == 1
        return [face > 3 for face in range(1, 7)] if on_armor and single else []
    if not event.shots and state.scenario.allied(unit.side, state.to_move or unit.side):
        return []  # a blast or a crash that falls on one's own side is no try for a kill
    kind = state.type_of(unit)
    target = replace(defender(state, unit, event.part), unit=unit, defense=event.defense)
    frail = unit.disabled and kind.kind != "cp" and not kind.treads
    deadly = ("X", "D") if frail or (unit.squads == 1 and not event.group) else ("X",)  # 7.11
    faces = shifted(results(state, event.odds, target, event.kind), event.modifier)
    return [face in deadly for face in faces]


def _ways(chance: Fraction, number: int) -> Iterator[int]:
    """Yield the number of ways in which `number` tries give 0 hits, 1 hit and so on.

    There are `chance.denominator ** number` ways in all.
    """
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    weight: int = miss**number
    for hits in range(number + 1):
        yield weight
        weight = weight * (number - hits) * hit // ((hits + 1) * miss)
