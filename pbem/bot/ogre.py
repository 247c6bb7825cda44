"""Moves an Ogre in a game with ramming: tries every path, and weighs ground gained, rams and shots."""

import random

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.bot.destinations import Navigator
from pbem.bot.movement import can_move
from pbem.bot.ogre_paths import HEX_WORTH, OgrePath, OgrePaths
from pbem.bot.targets import guns_of, targets_on
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.stacking import has_room


def ogre_order(
    plan: State, navigator: Navigator, ogre: Unit, shaken: set[str], rng: random.Random
) -> str | None:
    """Return the Ogre's move order and apply it to `plan`, or return None if the Ogre stays.

    The ids of rammed enemies that may or may not be destroyed are added to `shaken`.
    """
    if not can_move(plan, ogre):
        return None
    search = _OgrePathSearch(plan, navigator, ogre, shaken)
    paths = [
        path
        for path in search.paths(OgrePath(ogre, ogre.activity.spent, ogre.activity.rams))
        if path.ogre.fate or (path.ogre.hex and (not path.words or has_room(plan, ogre, path.ogre.hex)))
    ]
    best = max(paths, key=lambda path: search.worth(path) + rng.random() / 100, default=None)
    if best is None or not best.words:
        return None
    for event in (ev.Placed(best.ogre), *best.harm):
        apply(plan, event)
    shaken.update(event.unit for event in best.harm if isinstance(event, ev.Disabled))
    return f"move {ogre.id} {' '.join(best.words)}"


class _OgrePathSearch(OgrePaths):
    """Scores the paths that an Ogre can take this turn."""

    def __init__(self, plan: State, navigator: Navigator, ogre: Unit, shaken: set[str]) -> None:
        self.heading = navigator.heading(ogre, 0)
        super().__init__(navigator.goals, ogre, self.heading.exits if self.heading else {}, shaken)
        self.marks = [mark for foe in self.goals.foes() for mark in targets_on(plan, self.goals, foe)]
        self._standpoints: dict[Hex, float] = {}

    def worth(self, path: OgrePath) -> float:
        """Return a path's score: its gain from rams, plus the value of the hex in which it ends."""
        hex = path.ogre.hex
        if hex is None:
            return path.gain
        if hex not in self._standpoints:
            to_go = self.heading.cost(hex) if self.heading else 0
            self._standpoints[hex] = self._shooting(hex) - HEX_WORTH * to_go
        return path.gain + self._standpoints[hex] - len(path.words) / 50

    def _shooting(self, hex: Hex) -> float:
        """Estimate what the batteries and AP guns could gain from this hex.

        Missiles are left out, since they reach far enough anyway.
        """
        strength: dict[tuple[int, bool], int] = {}
        for gun in guns_of(self.plan, replace(self.start, hex=hex)):
            if gun.weapon not in ("missile", "rack"):
                key = (gun.range, gun.weapon == "ap")
                strength[key] = strength.get(key, 0) + gun.attack
        near = [(self.plan.board.distance(hex, mark.hex), mark) for mark in self.marks]
        total = 0.0
        for (reach, ap), attack in strength.items():
            worths = (
                mark.worth * mark.left
                for distance, mark in near
                if distance <= reach and (mark.soft or not ap) and mark.defense <= 2 * attack
            )
            total += min(attack, sum(worths) / 2)
        return total
