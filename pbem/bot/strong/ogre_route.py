"""Recognises the kind of game that the strong player knows, and predicts the Ogre's route to the CP."""

from functools import lru_cache

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.bot.distances import costs_to_goals, distances
from pbem.bot.goals import Goals
from pbem.game.figures import armament, movement_points, printed_defense, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit

_TREADS_A_TURN = 4  # a guess at the treads that the Ogre loses each turn on the way
_HORIZON = 8  # the most turns to look ahead


def besieger(view: State) -> Unit | None:
    """Return the game's only Ogre if it is mobile and alone on its side, or else None.

    The game must have two sides, a plain map, and the Ogre rules with no options or secrets.
    """
    scenario = view.scenario
    if scenario.rules != "ogre" or scenario.options or scenario.has_secrets or not view.board.plain:
        return None
    ogres = [unit for unit in view.units.values() if view.type_of(unit).kind == "ogre"]
    if len(scenario.sides) != 2 or len(ogres) != 1 or scenario.allied(*scenario.side_names):
        return None
    alone = list(view.force(ogres[0].side)) == ogres and not scenario.side(ogres[0].side).setup
    return ogres[0] if alone and movement_points(view, ogres[0]) else None


def siege_of(view: State) -> "Siege | None":
    """Return the game as a `Siege`, or None if it is not one.

    The Ogre must be able to reach the one thing that it has to destroy: a fixed, unarmored CP.
    """
    if (ogre := besieger(view)) is None:
        return None
    foes = list(view.enemies(ogre.side))
    prizes = list(filter(Goals(view, ogre.side).is_prize, foes))
    if len(prizes) != 1 or any(view.type_of(foe).kind not in ("armor", "infantry", "cp") for foe in foes):
        return None
    post = prizes[0]
    if not post.hex or printed_defense(view, post) or movement_points(view, post):
        return None
    siege = Siege(view, ogre, post.hex)
    return siege if ogre.hex is None or ogre.hex in siege.to_go else None


@lru_cache(maxsize=1024)
def ranges(board: Board, hex: Hex) -> dict[Hex, int]:
    """Return the distance in hexes from this hex to every other."""
    return distances(board, [hex])


class Siege:
    """A game of one Ogre against a CP in the hex `post`, with the Ogre's distances and expected route."""

    def __init__(self, view: State, ogre: Unit, post: Hex) -> None:
        self.view, self.ogre, self.post = view, ogre, post
        self.to_go = costs_to_goals(view, ogre, {post: 0}, ()).cost
        self.to_post = ranges(view.board, post)
        self.weapons = {name: weapon_of(view, ogre, name) for name in armament(view, ogre)}
        self.reach = max((gun.range for name, gun in self.weapons.items() if name != "missile"), default=0)
        self._onward: dict[Hex, Hex] = {}

    def speed(self, treads: int) -> int:
        """Return the Ogre's movement points with this many treads, taking it to have at least one."""
        return movement_points(self.view, replace(self.ogre, treads=max(treads, 1)))

    def course(self, hex: Hex, treads: int) -> list[Hex]:
        """Return where the Ogre would end each turn after leaving `hex`, until it can hit the CP."""
        stops: list[Hex] = []
        while len(stops) < _HORIZON and (not stops or self.to_post[hex] > self.reach):
            treads -= _TREADS_A_TURN
            for _ in range(self.speed(treads)):
                hex = self._step(hex)
            stops.append(hex)
        return stops

    def _step(self, hex: Hex) -> Hex:
        if hex not in self._onward:
            board = self.view.board
            x, y = board.spots[self.post]

            def remoteness(near: Hex) -> tuple[float, int]:
                spot = board.spots[near]
                return self.to_go[near], 3 * (spot.x - x) ** 2 + (spot.y - y) ** 2

            ways = (near for near in (hex, *board.neighbours(hex)) if near in self.to_go)
            self._onward[hex] = min(ways, key=remoteness, default=hex)
        return self._onward[hex]
