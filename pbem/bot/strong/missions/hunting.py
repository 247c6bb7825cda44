"""Leads units with no other errand towards a target that is near, rich, and near the rest of the force."""

from collections.abc import Iterator
from functools import cached_property

from pbem.board.hexes import Hex
from pbem.bot.distances import CostField, costs_to_goals, hexes_within
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.courses import gun_range
from pbem.bot.strong.going import speed
from pbem.game import ground
from pbem.game.figures import printed_strength
from pbem.game.units import Unit

_FOCUS = 0.6  # how much a target's distance from the whole force counts, beside the unit's own distance

# These are detours, in movement points.
_MOST_PULL = 8  # towards an enemy that cannot fire back
_SHUN = 5  # a raider's, to a town or bridge in place of an armed enemy
_SIDE_SHOW = 4  # any other side's, to an enemy in place of a town or bridge


class Hunt:
    """A side's ways to its targets, for one turn."""

    def __init__(self, aims: Aims) -> None:
        self.aims, self.view = aims, aims.view
        self._fields: dict[tuple[object, ...], CostField] = {}

    def to_go(self, unit: Unit) -> CostField:
        """Return each hex's cost, in movement points, to where the unit could fire at its best target."""
        view, kind, reach = self.view, self.view.type_of(unit), gun_range(self.view, unit)
        if (key := (kind.mobility, kind.kind, kind.howitzer, reach)) not in self._fields:
            posts: dict[Hex, float] = {}
            for handicap, hexes in sorted(self._targets(kind.howitzer, reach), reverse=True):
                posts.update(dict.fromkeys(hexes, handicap))
            if kind.mobility in ("infantry", "ogre"):  # they cannot fire from the water (7.144)
                posts = {hex: cost for hex, cost in posts.items() if view.board.terrain[hex] != "water"}
            self._fields[key] = costs_to_goals(view, unit, posts, ())
        return self._fields[key]

    def _targets(self, howitzer: bool, reach: int) -> Iterator[tuple[float, tuple[Hex, ...]]]:
        """Yield a handicap for each target, and the hexes from which it can be attacked."""
        view, aims = self.view, self.aims
        for foe in aims.foes():
            if foe.hex and (howitzer or not ground.submerged(view, foe)):
                armed = printed_strength(view, foe) and not foe.disabled
                detour = _SHUN * aims.raids if armed else -min(aims.worth(foe) / 3, _MOST_PULL)
                yield self._remoteness(foe.hex) + detour, hexes_within(view.board, foe.hex, reach)
        for site in aims.own.navigator.sites:
            detour = -min(site.worth, _MOST_PULL) / 2 if aims.raids else _SIDE_SHOW
            posts = site.posts or hexes_within(view.board, site.ground.place, reach)
            yield self._remoteness(site.ground.hexes[0]) + detour, posts

    def _remoteness(self, hex: Hex) -> float:
        return (
            _FOCUS * sum(self.view.board.distance(hex, own) for own in self._force) / max(len(self._force), 1)
        )

    @cached_property
    def _force(self) -> list[Hex]:
        """The hexes of a sample of the side's vehicles."""
        view = self.view
        hexes = [u.hex for u in view.force(self.aims.side) if u.hex and speed(view, u) and not u.squads]
        return hexes[:: len(hexes) // 8 + 1]
