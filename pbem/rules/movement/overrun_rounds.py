"""The fire rounds of an overrun, until one side is left or neither can hurt the other (8.04 to 8.07)."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.figures import armament, movement_points
from pbem.game.ground import submerged, swimming
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import MISSILES, attack, needs_die
from pbem.rules.combat.buildings import shell
from pbem.rules.combat.lasers import drain
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Play
from pbem.rules.movement import ramming
from pbem.rules.movement.overrun_fire import (
    Volley,
    ap_key,
    best_volley,
    last_weapon,
    rank,
    targets_among,
    weapons_of,
)

SHOTS_AT_A_BUILDING = 2  # 11.042
ROUNDS_WHEN_DISARMED = 2  # 8.051


def fight(play: Play, hex: Hex, wanted: tuple[str, ...] = (), victim: str | None = None) -> None:
    """Fight an overrun in this hex to its end, if both sides have units there.

    `wanted` lists the attacker's preferred targets, and `victim` is the unit that its Ogre means to ram.
    """
    overrun, everyone = _Fight(play, hex, wanted, victim), play.state.at(hex)
    if not overrun.camp(True) or not overrun.camp(False):
        return
    try:
        overrun.run()
    except _Unforeseeable:
        for unit in everyone:
            play.doubt(unit.id, "health")
            if unit.riding:  # it may be left behind
                play.doubt(unit.id, "place")


@hook
def ram_in_overrun(play: Play, ogre: Unit, target: Unit) -> None:
    """Resolve the one ram that an Ogre may make in an overrun (8.052)."""
    if ramming.takes_tread_damage(play.state, target):
        ramming.collide(play, ogre, target, counts=False)
    else:
        play.emit(ev.Rammed(ogre.id, target.id, on_map(target), counts=False))
        damage.destroy(play, target.id, by=ogre.side)


@hook
def within_ram(state: State, ogre: Unit, target: Unit) -> bool:
    """Return whether an Ogre can ram the target in an overrun: both are submerged, or neither is (8.07)."""
    return submerged(state, target) == submerged(state, ogre)


def gets_off(state: State, rider: Unit, carrier: Unit) -> bool:
    """Return whether a rider gets off as an overrun begins (8.061). None gets off to swim."""
    shut_in = is_cargo(state, rider) or state.type_of(carrier).inside
    stays = state.standing.get((rider.side, "riders")) == ("STAY",)
    return not (shut_in or stays or swimming(state, replace(rider, riding=None)))


class _Unforeseeable(Exception):
    """Raised in a check when the rest of the fight depends on dice or on secrets."""


class _Fight:
    """One overrun in progress."""

    def __init__(self, play: Play, hex: Hex, wanted: tuple[str, ...], victim: str | None) -> None:
        self.play, self.state, self.hex = play, play.state, hex
        self.wanted, self.victim = wanted, victim
        self.out: set[str] = set()  # disarmed Ogres that have dropped out
        self.disarmed: Counter[str] = Counter()  # the enemy fire rounds that each disarmed Ogre has faced
        # The shots fired at buildings, by weapon and its number among the unit's weapons of that kind.
        self.shelled: Counter[tuple[ev.Shot, int]] = Counter()

    def camp(self, attackers: bool) -> list[Unit]:
        """Return the attacking units, or the defending units, that are still in the fight."""
        units = (unit for unit in self.state.at(self.hex) if unit.id not in self.out)
        return [unit for unit in units if self.state.scenario.allied(self.play.side, unit.side) == attackers]

    def run(self) -> None:
        play, state = self.play, self.state
        self._foresee()
        if play.checking and state.scenario.has_secrets:  # the enemy's standing orders are secret
            raise _Unforeseeable
        reveal(play, state.at(self.hex))
        camps = (tuple(u.id for u in self.camp(side) if not is_cargo(state, u)) for side in (True, False))
        play.emit(ev.OverrunBegan(self.hex, *camps))
        for unit in state.at(self.hex):
            if unit.riding and gets_off(state, unit, play.unit(unit.riding)):
                play.emit(ev.Dismounted(unit.id, unit.riding))
        idle = 0
        for half in count():
            idle = 0 if self._round(half // 2 + 1, attackers=bool(half % 2)) else idle + 1
            if self._decided() or idle == 2:
                play.emit(ev.OverrunEnded(self.hex, stalemate=not self._decided()))
                return

    def _foresee(self) -> None:
        """Raise _Unforeseeable if the hex, or any unit in it, is in doubt."""
        names = (self.hex, *(unit.id for unit in self.state.at(self.hex)))
        if any(self.play.in_doubt(name, "health", "place") for name in names):
            raise _Unforeseeable

    def _decided(self) -> bool:
        """Return whether the fight is over because one side has no units left, or only buildings.

        Each attacking weapon first gets its two shots at the defender's buildings (11.042).
        """
        attackers, defenders = self.camp(True), self.camp(False)
        if all(unit.sp for unit in attackers) or not defenders:
            return True
        shots = Counter(shot for unit in attackers for shot in weapons_of(self.state, unit))
        guns = ((shot, number + 1) for shot, total in shots.items() for number in range(total))
        return all(unit.sp for unit in defenders) and not any(map(self._may_shell, guns))

    def _round(self, number: int, attackers: bool) -> bool:
        """Play one side's fire round, and return whether it made any attack that could do harm."""
        play = self.play
        play.emit(ev.RoundBegan(number, attackers))
        disarmed = list(filter(self._disarmed, self.camp(not attackers)))
        shots = [shot for unit in self.camp(attackers) for shot in weapons_of(self.state, unit)]
        acted = self._sweep(shots, attackers)
        ap_spent: Counter[str] = Counter()
        while shots:
            self._foresee()
            used = self._shoot(shots, attackers, ap_spent)
            acted |= bool(used)
            for shot in used or shots[:1]:
                shots.remove(shot)
        for ogre in self.camp(attackers) if number == 1 else ():
            self._foresee()
            acted |= self._ram(play.unit(ogre.id), attackers)
        self._foresee()
        for ogre in disarmed:
            self.disarmed[ogre.id] += 1
            if self.disarmed[ogre.id] == ROUNDS_WHEN_DISARMED and not play.unit(ogre.id).fate:
                self.out.add(ogre.id)
                play.emit(ev.Disengaged(ogre.id))
        return acted

    def _disarmed(self, unit: Unit) -> bool:
        """Return whether the unit is an Ogre with no weapon left to fight with (8.051)."""
        state = self.state
        if state.type_of(unit).kind != "ogre":
            return False
        return not (weapons_of(state, unit) or (submerged(state, unit) and armament(state, unit)))

    def _sweep(self, shots: list[ev.Shot], attackers: bool) -> bool:
        """Destroy swimming infantry (8.07) and an unarmed train (9.04) with no roll. Return True if any."""
        play, state = self.play, self.state
        afloat = [shot for shot in shots if not submerged(state, play.unit(shot.unit))]
        regular = [s for s in afloat if s.weapon != "ap" and state.type_of(play.unit(s.unit)).kind != "cp"]
        swept = False
        for unit in self.camp(not attackers):
            train = state.type_of(unit).kind == "train" and not armament(state, unit)
            firers = regular if train else afloat if swimming(state, unit) else []
            if firers and not play.unit(unit.id).fate:
                swept = True
                play.emit(ev.Swept(unit.id, "9.04" if train else "8.07"))
                damage.destroy(play, unit.id, by=play.unit(firers[0].unit).side)
        return swept

    def _shoot(self, shots: list[ev.Shot], attackers: bool, ap_spent: Counter[str]) -> list[ev.Shot]:
        """Fire the first of these shots, and return all the shots that its attack used."""
        play, state = self.play, self.state
        firer, enemies = play.unit(shots[0].unit), self.camp(not attackers)
        if firer.fate:
            return []
        wanted = self.wanted * (firer.side == play.side) + state.standing.get((firer.side, "targets"), ())
        targets = list(targets_among(state, enemies, cover=attackers))  # 8.03
        living = [shot for shot in shots if not play.unit(shot.unit).fate]
        volley = best_volley(state, living, targets, wanted, ap_spent)
        building = min((u for u in enemies if u.sp), key=lambda u: rank(state, u, None, wanted), default=None)
        if building and self._may_shell(gun := (shots[0], shots.count(shots[0]))):
            place = rank(state, building, None, wanted)
            if not volley or place < rank(state, volley.target.unit, volley.target.part, wanted):
                self.shelled[gun] += 1
                shell(play, (shots[0],), building, "overrun")
                return shots[:1]
        return self._fire(volley, attackers, ap_spent) if volley else []

    def _fire(self, volley: Volley, attackers: bool, ap_spent: Counter[str]) -> list[ev.Shot]:
        play, (force, target) = self.play, volley
        if play.checking and needs_die(force, target):
            raise _Unforeseeable
        attack(play, force, target)
        for shot in force.shots:
            if shot.weapon == "ap" and play.unit(target.unit.id).squads == target.unit.squads:
                ap_spent[ap_key(shot, target)] += 1
            if self.state.type_of(unit := play.unit(shot.unit)).laser and not attackers:
                drain(play, unit)
        return [ev.Shot(shot.unit, shot.weapon, 1) for shot in force.shots for _ in range(shot.count)]

    def _may_shell(self, gun: tuple[ev.Shot, int]) -> bool:
        """Return whether this weapon may still fire at a building (11.042)."""
        state, (shot, _) = self.state, gun
        unit = self.play.unit(shot.unit)
        if shot.weapon == "ap" or submerged(state, unit) or state.type_of(unit).kind == "cp":
            return False
        if shot.weapon in MISSILES:  # each is a weapon of its own, and fires once
            return last_weapon(state, unit, soft=False)
        return self.shelled[gun] < SHOTS_AT_A_BUILDING

    def _ram(self, ogre: Unit, attackers: bool) -> bool:
        """Let an Ogre make its one ram, and return whether it did (8.052).

        By default it rams the most valuable vehicle that is not an Ogre.
        """
        state = self.state
        if state.type_of(ogre).kind != "ogre" or ogre.fate or ogre.stuck or not movement_points(state, ogre):
            return False
        wanted = (self.victim,) if attackers and self.victim else state.standing.get((ogre.side, "ram"), ())
        victims = [unit for unit in self.camp(not attackers) if self._rammable(ogre, unit, wanted)]
        if wanted == ("NONE",) or not victims:
            return False
        victim = min(victims, key=lambda unit: (rank(state, unit, None, wanted), -damage.worth(state, unit)))
        ram_in_overrun(self.play, ogre, victim)
        return True

    def _rammable(self, ogre: Unit, unit: Unit, wanted: tuple[str, ...]) -> bool:
        state, kind = self.state, self.state.type_of(unit).kind
        if unit.riding or not within_ram(state, ogre, unit):
            return False
        if kind == "ogre":
            return rank(state, unit, None, wanted) < len(wanted)
        # An armed train is like any other unit (9.04). An unarmed one is rammed under 9.05.
        return kind in ("armor", "transport", "cp") or (kind == "train" and bool(armament(state, unit)))
