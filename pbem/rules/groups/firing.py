"""Sharing out the guns among a sheet's fire lines: `all`, a range, `rest` and `each`.

This is done once, as the fire phase begins, so that no die of that phase changes who is in a group.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.game.events import Shot
from pbem.game.trains import train_id
from pbem.orders.members import action_of, as_firer
from pbem.orders.model import Fire, Firer, Group, GroupOrder, Order, Target
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.fire import faults_of_attack
from pbem.rules.combat.firers import WEAPONS, gather, unfired
from pbem.rules.combat.targets import cannot_hit, find_target
from pbem.rules.engine.play import Ambiguous, Gone, Illegal, Play
from pbem.rules.groups.members import id_of
from pbem.rules.groups.roster import Listed, Picked, Roster, nobody
from pbem.text import listed

_Guns = Counter[tuple[str, str]]  # by unit and weapon


class GroupFire:
    """The attacks that each group's fire line comes to."""

    def __init__(self, play: Play, roster: Roster, lines: Sequence[Order]) -> None:
        self._play, self._roster, self._trial = play, roster, play.trial()
        self._held = roster.held(fire=True)
        self._named: _Guns = Counter()  # by any line so far
        self._used: _Guns = Counter()  # by the lines so far that have no condition
        self._found: dict[int, tuple[list[Fire], list[str]] | Illegal] = {}
        fire_lines = [line for line in lines if isinstance(action_of(line), Fire)]
        for line in fire_lines:
            if isinstance(line, Fire):
                self._count(line, self._used, self._named)
            elif isinstance(line, GroupOrder) and not _has_rest(line):
                self._plan(line, self._used, self._named)
        for line in fire_lines:
            if isinstance(line, GroupOrder) and _has_rest(line):
                self._plan(line, self._named)

    def orders_for(self, line: GroupOrder) -> list[Fire]:
        """Return the line's attacks, or raise the reason why it has none."""
        if isinstance(found := self._found[id(line)], Illegal):
            raise found
        attacks, passed_over = found
        if not attacks:
            self._play.note(" ".join(["No unit of this group can hit that.", *passed_over[:1]]), lasting=True)
        elif any(isinstance(member, Group) for member in line.members):
            firing = dict.fromkeys(firer.unit for attack in attacks for firer in attack.firers)
            self._play.spell_out(f"That is {listed(firing)}.")
        return attacks

    def _plan(self, line: GroupOrder, taken: _Guns, named: _Guns | None = None) -> None:
        try:
            attacks, _ = self._found[id(line)] = self._attacks(line, taken)
        except Illegal as fault:
            self._found[id(line)] = fault
            return
        for attack in attacks:
            self._count(attack, taken, named)

    def _count(self, attack: Fire, taken: _Guns, named: _Guns | None) -> None:
        for shot in (shot for firer in attack.firers for shot in self._shots(firer, [])):
            key = train_id(self._trial.unit(shot.unit)), shot.weapon
            taken[key] += shot.count * (attack.condition is None)
            if named is not None:
                named[key] += shot.count

    def _shots(self, firer: Firer, reasons: list[str]) -> list[Shot]:
        """Return the shots that a firer has by itself. If it has none, add the reason to `reasons`."""
        self._trial.claimed.clear()
        try:
            return gather(self._trial, Fire((firer,), (), line=0, text=""), lambda shot: True)
        except Illegal as fault:
            reasons.append(fault.message)
            return []

    def _attacks(self, line: GroupOrder, taken: _Guns) -> tuple[list[Fire], list[str]]:
        assert isinstance(line.order, Fire)
        fire = replace(line.order, line=line.line, text=line.text, condition=line.condition)
        members, reasons = self._roster.members(line), list[str]()
        firers: list[tuple[Firer, bool]] = []  # each with whether it may be passed over
        beside = taken.copy()  # with the guns that this line names beside its group
        self._count(
            replace(fire, firers=tuple(one for one in members if isinstance(one, Firer))), Counter(), beside
        )
        for member in members:
            if isinstance(member, Picked):
                firers += ((firer, True) for firer in self._guns_of(member, beside))
            else:
                firers.append((as_firer(member), False))
        targets = self._live(fire.targets)
        plan = self._one_by_one if line.each else self._combined
        attacks = plan(fire, firers, targets, taken, reasons)
        picked = [member.unit.id for member in members if isinstance(member, Picked)]
        firing = [id for one in attacks for firer in one.firers if (id := id_of(self._trial, firer))]
        self._roster.record(line, list(dict.fromkeys(firing + picked * (not _has_rest(line)))))
        _check_no_missiles(attacks, members)
        if not attacks and not any(self._play.in_doubt(id, "place") for id in picked):
            self._check_may_be_empty(line, firers, reasons)
        return attacks, reasons

    def _check_may_be_empty(
        self, line: GroupOrder, firers: list[tuple[Firer, bool]], reasons: list[str]
    ) -> None:
        """Raise Illegal for a line that nobody can carry out, unless it only mops up with `rest`."""
        armed = any(self._shots(firer, []) for firer, _ in firers)
        if _has_rest(line) and not armed:
            raise Ambiguous(
                None,
                "Every gun that can fire has an order already. If this is for those that turn out not to be "
                "needed, add it to their line with `else`. If not, take it out.",
            )
        mops_up = any(isinstance(member, Group) and member.mops_up for member in line.members)
        if not mops_up or len(self._roster.orders) == 1:
            raise nobody("hit that", reasons[::-1] or ["They are gone, or have other orders."])

    def _guns_of(self, picked: Picked, taken: _Guns) -> Iterator[Firer]:
        """Yield what a unit in a group may fire: the whole unit, or each kind of an Ogre's guns."""
        state, unit = self._trial.state, picked.unit
        left = {gun: count - taken[unit.id, gun] for gun, count in unfired(state, unit).items()}
        if unit.id in self._held or not left:
            return
        if state.type_of(unit).kind == "ogre":
            guns = (gun for gun in WEAPONS if left.get(gun, 0) > 0 and not (picked.rest and gun in MISSILES))
            yield from (Firer(unit.id, gun, left[gun]) for gun in guns)
        elif not any(taken[unit.id, gun] for gun in left) or (not picked.rest and min(left.values()) > 0):
            yield Firer(train_id(unit), None, None)

    def _live(self, targets: tuple[Target, ...]) -> list[Target]:
        """Return the targets that are still there. Raise Illegal if one is misnamed, or if none is left."""
        live, gone = [], []
        for target in targets:
            try:
                find_target(self._trial, target)
                live.append(target)
            except Gone as fault:
                gone.append(fault)
        if not live:
            raise gone[0]
        return live

    def _combined(
        self,
        fire: Fire,
        firers: list[tuple[Firer, bool]],
        targets: list[Target],
        _: _Guns,
        reasons: list[str],
    ) -> list[Fire]:
        """Return the one attack by the firers that can hit the first target that any of them can."""
        for target in targets:
            able = [firer for firer, picked in firers if not picked or self._hits(firer, target, reasons)]
            if able:
                return [replace(fire, firers=tuple(able))]
        return []

    def _hits(self, firer: Firer, target: Target, reasons: list[str]) -> bool:
        found = find_target(self._trial, target)
        faults = [cannot_hit(self._trial, shot, found) for shot in self._shots(firer, reasons)]
        reasons += (fault.message for fault in faults if fault)
        return None in faults

    def _one_by_one(
        self,
        fire: Fire,
        firers: list[tuple[Firer, bool]],
        targets: list[Target],
        taken: _Guns,
        reasons: list[str],
    ) -> list[Fire]:
        """Return an attack for each unit or Ogre gun. A group's unit keeps to what it can hurt."""
        attacks: list[Fire] = []
        for firer, picked in firers:
            for gun in self._singly(firer, taken):
                aims = [aim for aim in targets if self._hurts(gun, aim, reasons)] if picked else fire.targets
                if aims:
                    attacks.append(replace(fire, firers=(gun,), targets=tuple(aims), nth=len(attacks) + 1))
        return attacks

    def _singly(self, firer: Firer, taken: _Guns) -> list[Firer]:
        """Return a firer's guns one by one. Squads stay together, and so do AP guns (7.051)."""
        shots = self._shots(firer, []) if firer.weapon not in (None, "ap", "squad") else []
        count = firer.count or sum(shot.count - taken[shot.unit, shot.weapon] for shot in shots)
        return [replace(firer, count=1)] * count if shots and count > 0 else [firer]

    def _hurts(self, firer: Firer, target: Target, reasons: list[str]) -> bool:
        shots = self._shots(firer, reasons)
        faults = [faults_of_attack(self._trial, [shot], target) for shot in shots]
        reasons += (fault.message for some in faults for fault in some)
        return [] in faults


def _has_rest(line: GroupOrder) -> bool:
    return any(isinstance(member, Group) and member.scope == "rest" for member in line.members)


def _check_no_missiles(attacks: list[Fire], members: list[Listed]) -> None:
    """Refuse `all` if it could take in an Ogre's missiles, which once fired are gone (7.052)."""
    picked = {member.unit.id for member in members if isinstance(member, Picked) and not member.rest}
    for firer in (firer for attack in attacks for firer in attack.firers):
        if firer.unit in picked and firer not in members and firer.weapon in MISSILES:
            raise Ambiguous(
                "7.052",
                f"This could be with or without the missiles of {firer.unit}. Write `rest` for its guns "
                f"alone, or `rest, {firer.unit} all {firer.weapon}s` for both.",
            )
