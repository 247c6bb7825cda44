"""The guns that a draft leaves unfired, and what each of them can hit."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from pbem.board.hexes import Hex
from pbem.game.events import Attacked, Shot
from pbem.game.figures import weapon_of
from pbem.game.trains import train_id
from pbem.game.units import Unit
from pbem.orders.model import Fire
from pbem.report.document.phrases import in_sheet_order, units_of
from pbem.report.legality import checked_on
from pbem.report.table.draft import Draft
from pbem.report.table.fire.marks import Mark, enemy_marks
from pbem.report.table.movement.movers import has_moved
from pbem.rules.advice.aiming import ready_shots
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.fire import target_met
from pbem.rules.combat.targets import cannot_hit, open_group
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.turn.arrivals import sides_to_uncover
from pbem.rules.turn.sequence import begin_phase


class Battery:
    """One side's fire phase after a draft. A `Shot` here is all of one unit's guns of a kind."""

    def __init__(self, draft: Draft) -> None:
        self.side, self._orders, self._events = draft.side, draft.orders, draft.checked.events
        self.uncovers = _stops_to_uncover(draft)
        self.play = draft.rehearsal.fork()  # with the draft's doubts, and any faults of its movement phase
        in_time = draft.playing and bool(draft.view.turn) and draft.phase != "second movement"
        if in_time:
            begin_phase(self.play, "fire")
            self.play.settle()
        self.state = self.play.state
        self.is_open = in_time and not (self.uncovers or self.state.result)
        self.best_case = self.play.trial()  # a unit whose place is in doubt would reach everything
        self._able: dict[str, list[Shot]] = {}

    @cached_property
    def guns(self) -> list[Shot]:
        """The weapons that a new line may name: the side's own, and then those that allies lend (4.03)."""
        state, side = self.state, self.side
        team = state.scenario.team_of(side)
        sides = [side, *(ally for ally in team if ally != side and state.standing.get((ally, "allies")))]
        units = [unit for name in sides for unit in units_of(state, name) if unit.hex and self.is_open]
        return [shot for unit in units for shot in self._ready(unit)]

    def _ready(self, unit: Unit) -> list[Shot]:
        counts = {shot.weapon: shot.count for shot in ready_shots(self.best_case, unit)}
        # A check takes back a shot that earlier dice may cancel, but no other line may have its gun.
        stock, claimed = self.play.stock.get(unit.id, counts), self.play.claimed
        free = {
            name: min(count, stock.get(name, 0) - claimed[unit.id, name]) for name, count in counts.items()
        }
        return [Shot(unit.id, weapon, count) for weapon, count in in_sheet_order(free) if count > 0]

    def is_spare(self, shot: Shot) -> bool:
        """Return whether the guns are the side's own, and have no order that hangs on a condition."""
        unit = self.state.units[shot.unit]
        return unit.side == self.side and self._pledged.isdisjoint(
            (train_id(unit), weapon) for weapon in (None, shot.weapon)
        )

    @cached_property
    def _pledged(self) -> set[tuple[str, str | None]]:
        orders = (order for order in self._orders if isinstance(order, Fire) and order.condition)
        return {(firer.unit.split()[0], firer.weapon) for order in orders for firer in order.firers}

    @cached_property
    def _maybe_strafed(self) -> set[tuple[str, str]]:
        """Each Ogre and counter of an AP attack that the check has taken back, as it may not be made."""
        attacks = (event for event in self._events if isinstance(event, Attacked) and event.kind == "fire")
        pairs = {(shot.unit, one.target) for one in attacks for shot in one.shots if shot.weapon == "ap"}
        return {(ogre, id) for ogre, id in pairs if id not in self.state.units[ogre].activity.ap_targets}

    @cached_property
    def _ranges(self) -> dict[Hex, list[tuple[int, int]]]:
        """By hex, the place in `guns` and the range of each gun there."""
        found: dict[Hex, list[tuple[int, int]]] = {}
        for place, shot in enumerate(self.guns):
            unit = self.state.units[shot.unit]
            found.setdefault(on_map(unit), []).append((place, weapon_of(self.state, unit, shot.weapon).range))
        return found

    def near(self, hexes: Sequence[Hex]) -> list[Shot]:
        """Return the guns that are near enough to any of these hexes to be worth asking the rules about."""
        distance, places = self.state.board.distance, set[int]()
        for hex in hexes:
            for origin, ranges in self._ranges.items():
                gap = distance(origin, hex)
                places.update([place for place, reach in ranges if gap <= reach])
        return [self.guns[place] for place in sorted(places)]

    def able(self, mark: Mark) -> list[Shot]:
        """Return the guns that can be fired at the mark, though they may be too weak to hurt it."""
        key = mark.unit.id if mark.unit else mark.name  # what reaches one part of an Ogre reaches all
        if key not in self._able:
            self._able[key] = [shot for shot in self.near(mark.hexes) if self._hits(shot, mark.found)]
        return self._able[key]

    def reaches(self, mark: Mark, ids: Sequence[str]) -> bool:
        """Return whether any of these units can be fired at the mark."""
        return any(self._hits(shot, mark.found) for shot in self.near(mark.hexes) if shot.unit in ids)

    def out_of_range(self, hex: Hex) -> list[Shot]:
        """Return the guns that could be fired toward the hex and fall short, if an option allows that."""
        if "peters-ranging-fire" not in self.state.scenario.options:
            return []
        near = self.near((hex,))
        return [shot for shot in self.guns if shot not in near and shot.weapon != "ap"]

    def _hits(self, shot: Shot, target: Defender | Ground) -> bool:
        play = self.best_case
        if shot.weapon != "ap" or isinstance(target, Ground):
            return not cannot_hit(play, shot, target)
        if (shot.unit, target.unit.id) in self._maybe_strafed:
            return False
        return not cannot_hit(play, shot, target) or bool(open_group(play, [shot], target))

    def met(self, mark: Mark, shots: Sequence[Shot]) -> Defender | Ground | None:
        """Return the mark as it defends against these shots, or None if they make no legal attack on it."""
        try:
            return target_met(self.best_case, list(shots), mark.typed) if shots else None
        except Illegal:
            return None

    def pools(self, shots: list[Shot]) -> list[list[Shot]]:
        """Return these guns, and then the Ogres' and the others' apart, as an option may not let them mix."""
        ogres = [shot for shot in shots if self.state.type_of(self.state.units[shot.unit]).kind == "ogre"]
        others = [shot for shot in shots if shot not in ogres]
        return [shots, others, ogres] if ogres and others else [shots]

    def can_hurt(self, mark: Mark) -> bool:
        return any(self.met(mark, pool) for pool in self.pools(self.able(mark)))

    @cached_property
    def targets(self) -> list[list[Mark]]:
        """The marks of each enemy that the side's spare guns can reach, if the guns in reach can hurt it."""
        hexes = sorted({unit.hex for unit in self.state.enemies(self.side) if unit.hex}) if self.guns else []
        marks = [mark for hex in hexes if self.near((hex,)) for mark in enemy_marks(self.best_case, hex)]
        enemies = [list(parts) for _, parts in groupby(marks, lambda mark: mark.unit)]
        reached = (marks for marks in enemies if any(map(self.is_spare, self.able(marks[0]))))
        return [marks for marks in reached if any(map(self.can_hurt, marks))]

    @cached_property
    def choices(self) -> Counter[Shot]:
        """How many enemies each gun could help to hurt."""
        return Counter(shot for marks in self.targets for shot in self.able(marks[0]))

    def tried(self, *lines: str) -> Play:
        """Check these lines as the next of the draft. Any problems are in the result."""
        play = self.play.fork()
        play.problems += self.play.problems
        return checked_on(play, *lines)


def battery_of(draft: Draft) -> Battery:
    return draft.once(Battery)


def _stops_to_uncover(draft: Draft) -> bool:
    """Return whether the side has begun the moves after which the enemy's camouflage comes off (13.05)."""
    if not (draft.playing and sides_to_uncover(draft.view, draft.side)):
        return False
    return draft.state.units != draft.view.units or any(map(has_moved, draft.view.force(draft.side)))
