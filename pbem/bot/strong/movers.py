"""Describes a unit to the search: its guns, and what kind of target it makes in each hex."""

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.exchange import FARTHEST, Body, wearing
from pbem.bot.strong.ogre_parts import part_worths
from pbem.bot.strong.search import ReadyGun
from pbem.bot.strong.volleys import missile_price, spare_missiles
from pbem.bot.targets import guns_of
from pbem.game.figures import printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.defense import cover_of

_OGRE = 240.0  # an Ogre's stake: so great that its losses are in proportion to the fire


class Bodies(dict[Hex, Body]):
    """A unit as a target in each hex, worked out when it is first asked for."""

    def __init__(self, aims: Aims, unit: Unit) -> None:
        view = self.view = aims.view
        self.unit, self._covers = unit, dict[str, int]()
        if view.type_of(unit).kind == "ogre":
            self.stake, self._rate = _OGRE, _loss_to_a_point(aims, unit) / _OGRE
        else:
            self.stake = sum(map(aims.stake, party_of(view, unit)))
            self._rate = (
                2 / unit.sp if unit.sp else wearing(printed_defense(view, unit), 1 / (unit.squads or 2))
            )

    def __missing__(self, hex: Hex) -> Body:
        if (terrain := self.view.terrain_at(hex)) not in self._covers:
            self._covers[terrain] = cover_of(self.view, replace(self.unit, hex=hex))
        self[hex] = body = Body(hex, self.stake, self._rate / self._covers[terrain], bool(self.unit.squads))
        return body


def _loss_to_a_point(aims: Aims, ogre: Unit) -> float:
    """Return what a point of the enemy's attack strength would cost an Ogre, if it were well aimed."""
    worths, weapons = part_worths(aims, ogre), aims.view.scenario.tables.weapons
    most = max(
        worth / (max(weapons[part].defense, 1) if part in weapons else 1) for part, worth in worths.items()
    )
    return (min(most, 1.5 * worths["treads"]) if aims.own.objective(ogre) else most) / 3


def party_of(view: State, unit: Unit) -> list[Unit]:
    """Return the unit and its riders."""
    return [unit, *view.riders(unit)] if view.type_of(unit).carries else [unit]


def batteries_of(aims: Aims, unit: Unit) -> list[ReadyGun]:
    """Return the guns that the unit and its riders could fire from dry land, with AP guns first, in pairs."""
    view = aims.view
    dry = next((hex for hex, terrain in view.board.terrain.items() if terrain != "water"), unit.hex)
    guns = [gun for one in party_of(view, unit) for gun in guns_of(view, replace(one, hex=dry, under=False))]
    spare = spare_missiles(aims, unit) if unit.treads else 0
    batteries = [ReadyGun(2, 1, True)] * round(sum(gun.attack for gun in guns if gun.weapon == "ap") / 2)
    for gun in sorted(guns, key=lambda gun: gun.range):
        if gun.weapon != "ap" and gun.range <= FARTHEST:
            batteries.append(ReadyGun(gun.attack, gun.range, False, missile_price(gun, spare)))
            spare -= gun.weapon == "missile"
    return batteries
