"""Finds the towns, bridges and rails that are worth attacking."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.goals import Goals
from pbem.bot.train import line_ahead
from pbem.game import ground
from pbem.game.scenario.objectives import Feat
from pbem.rules.combat.demolition import Ground, bridges_at
from pbem.rules.movement.train import trains_of

_TRACK_WORTH = 30  # the worth, in victory points, of a cut that stops a train
_LEAD_TURNS = 1.5  # track is cut at least this many turns ahead of a running train


class GroundObjective(NamedTuple):
    """A town hex, bridge or rail hex to attack, and what destroying it is worth."""

    ground: Ground
    worth: float
    lesser: float = 0  # what a D is worth, as a share of an X
    stops_train: bool = False

    @property
    def posts(self) -> tuple[Hex, ...]:
        """The hexes from which a unit destroys this target automatically, and survives (13.013, 13.02)."""
        place = self.ground
        if place.feature == "terrain":
            return ()
        return tuple(hex for hex in place.hexes if place.feature == "road" or hex != place.place)


def sites_of(goals: Goals) -> list[GroundObjective]:
    """Return the ground targets that the side gains by attacking, and that the options let it damage."""
    options = goals.view.scenario.options
    found = [*_bridges(goals)] if "bridge-damage" in options else []
    if "terrain-damage" in options:
        found += [*_rails(goals), *_towns(goals), *_track(goals)]
    return list({site.ground.place: site for site in found if site.worth > 0}.values())


def points_for(goals: Goals, feat: Feat, *hexes: Hex) -> int:
    """Return the points that the side is awarded for doing the feat in any of these hexes."""
    scenario = goals.view.scenario
    return sum(
        award.worth(goals.view.turn)
        for award in goals.awards(feat)
        if not award.zone or not scenario.zone(award.zone).isdisjoint(hexes)
    )


def _towns(goals: Goals) -> Iterator[GroundObjective]:
    view = goals.view
    for hex in view.board.spots if goals.awards("rubbled town") or goals.awards("damaged town") else ():
        if view.terrain_at(hex) == "town":
            rubble, damaged = (points_for(goals, feat, hex) for feat in ("rubbled town", "damaged town"))
            if view.damage_at(hex) == "damaged":
                yield GroundObjective(Ground("terrain", hex, (hex,)), rubble - damaged, 1)
            else:
                yield GroundObjective(Ground("terrain", hex, (hex,)), max(rubble, damaged), 0.5)


def _bridges(goals: Goals) -> Iterator[GroundObjective]:
    view, board = goals.view, goals.view.board
    if goals.awards("river bridge") or goals.awards("stream bridge"):
        for hex in sorted({*board.river_bridges(), *map(min, board.stream_bridges())}):
            for bridge in bridges_at(view, hex):
                feat: Feat = "river bridge" if bridge.place in board.spots else "stream bridge"
                yield GroundObjective(bridge, points_for(goals, feat, *bridge.hexes))


def _rails(goals: Goals) -> Iterator[GroundObjective]:
    for hex in sorted(goals.view.board.rail_hexes) if goals.awards("rail") else ():
        if _can_cut(goals, hex):
            yield GroundObjective(Ground("road", hex, (hex,)), points_for(goals, "rail", hex), 1)


def _track(goals: Goals) -> Iterator[GroundObjective]:
    """Yield the rail hexes at which to cut off a hunted train, while its escape line is still whole."""
    view = goals.view
    for side in view.scenario.side_names:
        for train in trains_of(view, side):
            if goals.is_quarry(train) and (line := line_ahead(view, train)).escapes:
                lead = min(int(_LEAD_TURNS * train.speed), len(line.hexes) - 1)
                for hex in line.hexes[max(lead, 0) :]:
                    if _can_cut(goals, hex):
                        yield GroundObjective(Ground("road", hex, (hex,)), _TRACK_WORTH, 1, stops_train=True)


def _can_cut(goals: Goals, hex: Hex) -> bool:
    return ground.has_way(goals.view, hex) and goals.view.board.terrain[hex] != "water"
