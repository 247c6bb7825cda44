"""Lists the paths that an Ogre can take in a game with ramming, with what each one's rams cost and gain."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from pbem.board.hexes import Edge, Hex
from pbem.bot.distances import RISK
from pbem.bot.goals import Goals
from pbem.bot.targets import TREAD_WORTH
from pbem.game import events as ev
from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import armament, movement_points, printed_defense
from pbem.game.units import Unit
from pbem.rules.combat.buildings import RAM_TREADS
from pbem.rules.movement.ramming import RAMS_PER_TURN, parted_by_water
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.terrain import step_terrain

HEX_WORTH = 3.0
"""What a step nearer to its goal is worth to an Ogre, in victory points."""
_ESCAPE_WORTH = 1000.0
_MOST_STEPS = 5  # paths multiply sixfold with each step

_Harm: TypeAlias = ev.Destroyed | ev.Disabled | ev.SquadsLost


class OgrePath(NamedTuple):
    """A possible move of the Ogre, with what it costs and gains."""

    ogre: Unit  # the Ogre after the move, with its new hex and treads
    spent: int  # movement points
    rams: int
    words: tuple[str, ...] = ()  # the words of the order that follow the unit's id
    gain: float = 0
    harm: tuple[_Harm, ...] = ()  # the least harm that the move does to the enemy
    ended: bool = False  # the Ogre can go no further this turn


class OgrePaths:
    """The paths open to one Ogre. It may leave the map at `exits`, and rams no enemy that is in `shaken`."""

    def __init__(self, goals: Goals, ogre: Unit, exits: Mapping[Hex, Edge], shaken: set[str]) -> None:
        self.plan, self.goals, self.start = goals.view, goals, ogre
        self.exits, self.shaken = exits, shaken

    def paths(self, path: OgrePath) -> Iterator[OgrePath]:
        """Yield this path and every legal path that begins with it."""
        yield path
        ogre = path.ogre
        left = allowance(self.plan, ogre, False) - path.spent  # a ram can slow the Ogre at once (6.04)
        if path.ended or left < 1 or len(path.words) == _MOST_STEPS:
            return
        if edge := self.exits.get(ogre.hex or ""):
            gone = replace(ogre, hex=None, fate="escaped")
            yield path._replace(ogre=gone, words=(*path.words, "off", edge), gain=path.gain + _ESCAPE_WORTH)
        if ogre.hex and (again := self._contact(path, ogre.hex, 1)):
            yield from self.paths(again)
        for hex in self.plan.board.neighbours(ogre.hex) if ogre.hex else entry_hexes(self.plan, ogre):
            step = step_terrain(self.plan, ogre, ogre.hex, hex)
            dear = step.cost > left and path.spent  # a first step is always affordable (5.09)
            if step.barred or step.under or dear or hex in path.words or hex == self.start.hex:
                continue
            if not self.plan.enemies_at(hex, ogre.side):
                onward = _advanced(path, hex, step.cost, -HEX_WORTH * RISK[step.hazard])
                yield from self.paths(onward._replace(ended=step.halts))
            elif not step.halts and (contact := self._contact(path, hex, step.cost)):
                yield from self.paths(contact)

    def _contact(self, path: OgrePath, hex: Hex, cost: int) -> OgrePath | None:
        """Extend the path onto the enemy in this hex, if there is just one and the rules allow it."""
        enemies = self.plan.enemies_at(hex, self.start.side)
        if len(enemies) != 1 or enemies[0].id in self.shaken:
            return None
        foe, kind = enemies[0], self.plan.type_of(enemies[0])
        if parted_by_water(self.plan, path.ogre, foe, OrderedStep(hex)):
            return None
        if foe.squads:
            return self._reduce(path, foe, hex, cost)
        if hex in path.words or path.rams >= RAMS_PER_TURN or kind.kind in ("unknown", "train"):
            return None
        return (
            self._collide(path, foe, hex)
            if foe.treads or foe.sp or kind.kind == "ogre"
            else self._ram(path, foe, hex, cost)
        )

    def _reduce(self, path: OgrePath, foe: Unit, hex: Hex, cost: int) -> OgrePath | None:
        """Extend the path onto infantry, which loses a squad if the Ogre has an AP gun (6.06)."""
        squads = foe.squads - path.words.count(hex)
        if not squads or not path.ogre.weapons.get("ap"):
            return None if hex == path.ogre.hex else _advanced(path, hex, cost)
        harm = ev.SquadsLost(foe.id, 1) if squads > 1 else ev.Destroyed(foe.id, hex)
        return _advanced(path, hex, cost, self.goals.worth(foe) / foe.squads, harm)

    def _ram(self, path: OgrePath, foe: Unit, hex: Hex, cost: int) -> OgrePath | None:
        """Extend the path with a ram on an armor unit or a CP (6.02, 6.03)."""
        plan, kind = self.plan, self.plan.type_of(foe)
        treads = printed_defense(plan, foe) if kind.kind == "cp" else kind.treads_to_ram
        sure = kind.kind != "armor" or foe.disabled or not movement_points(plan, foe)
        harm = ev.Destroyed(foe.id, hex) if sure else ev.Disabled(foe.id, plan.turn + 1)
        worth = self.goals.worth(foe) * (1 if sure else 0.75)
        return self._pay(_advanced(path, hex, cost, worth, harm), treads, self.goals.is_prize(foe))

    def _collide(self, path: OgrePath, foe: Unit, hex: Hex) -> OgrePath | None:
        """Extend the path with a ram on an Ogre or a building (6.05, 11.043).

        The rammer stays where it was, and moves no more.
        """
        own, other = self.plan.type_of(path.ogre), self.plan.type_of(foe)
        if path.rams or path.ogre.hex in (None, hex):
            return None
        if foe.sp:
            treads, worth = RAM_TREADS, min(3.5 * own.building_dice / foe.sp, 1) * self.goals.worth(foe)
        else:
            treads = 5 if other.size > own.size else 3
            worth = min(3.5 * own.ram_dice, foe.treads) * TREAD_WORTH
        if (foe.treads or foe.sp) and armament(self.plan, path.ogre).keys() <= {"ap"}:
            worth += 2 * treads * TREAD_WORTH  # it has no other way to fight
        return self._pay(path._replace(words=(*path.words, hex), gain=path.gain + worth, ended=True), treads)

    def _pay(self, path: OgrePath, treads: int, at_any_price: bool = False) -> OgrePath | None:
        """Return the path with a ram's cost in treads taken off, or None if the cost is too high.

        An Ogre gives its last treads only for a unit that decides the game, or if it has only AP guns left.
        """
        left = max(0, path.ogre.treads - treads)
        armed = armament(self.plan, path.ogre).keys() - {"ap"}
        if not left and armed and not at_any_price:
            return None
        ogre = replace(path.ogre, treads=left)
        return path._replace(ogre=ogre, rams=path.rams + 1, gain=path.gain - treads * TREAD_WORTH)


def _advanced(path: OgrePath, hex: Hex, cost: int, gain: float = 0, *harm: _Harm) -> OgrePath:
    ogre = replace(path.ogre, hex=hex)
    return OgrePath(
        ogre, path.spent + cost, path.rams, (*path.words, hex), path.gain + gain, path.harm + harm
    )
