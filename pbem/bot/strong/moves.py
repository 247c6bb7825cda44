"""Lists each unit's possible moves for the search, and writes the orders for those that it chooses."""

from collections.abc import Iterator, Mapping

from pbem.board.hexes import Hex
from pbem.bot.distances import distances, walk
from pbem.bot.movement import can_move
from pbem.bot.strong.exchange import Exchange
from pbem.bot.strong.going import FoundWay, going_of
from pbem.bot.strong.missions.errands import Mission, Missions
from pbem.bot.strong.movers import Bodies, batteries_of, party_of
from pbem.bot.strong.ramming import follow, ramming_options, words_left
from pbem.bot.strong.search import OFF, Mover, PossibleMove, Search
from pbem.bot.strong.volleys import all_targets
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.units import COUNTER_SQUADS, Unit
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.stacking import stacking_limit

_BOGGING = {None: 0.0, "disabled": 0.2, "stuck": 0.5}  # the share of its stake that a unit risks
_LOST_SHOT = 0.7  # and what it risks by bogging down before it has fired
_OVERRUN = 0.2  # an enemy less likely than this to survive this turn's overruns is no target
_STAYING_OUT = 1000.0  # decides whether a unit enters the map


class Moves:
    """One movement phase of the strong player's."""

    def __init__(self, missions: Missions, survival: Mapping[str, float]) -> None:
        """`survival` is as for an `Exchange`."""
        self.missions, self.aims, self.plan = missions, missions.aims, missions.view
        self.second = self.plan.phase == "second movement"
        marks = [] if self.second else all_targets(self.aims)
        self.exchange = Exchange(
            self.aims, (m for m in marks if survival.get(m.name, 1) > _OVERRUN), survival
        )
        self.walls = {foe.hex for foe in self.aims.foes() if foe.hex}
        self.walls |= self.plan.mines_known_to(self.aims.side)
        self.shaken: set[str] = set()  # the enemies that a ram may have destroyed
        self._rests: dict[tuple[int, Hex], list[tuple[float, Hex]]] = {}

    def orders(self) -> Iterator[tuple[list[str], bool]]:
        """Yield each unit's move order, with whether it rams, and apply it to the plan."""
        plan, team = self.plan, self.plan.scenario.team_of(self.aims.side)
        units = [u for side in team for u in plan.force(side) if not u.riding and (u.hex or self._is_free(u))]
        # Ogres choose first, and then those nearest to the enemy, which makes room for the rest.
        gaps = distances(plan.board, sorted(self.walls))
        units.sort(key=lambda unit: (not unit.treads, not unit.hex, gaps.get(unit.hex or "", 0)))
        search = Search(self.exchange, [*map(self._mover, units)], stacking_limit(plan)[0])
        for mover, choice in search.best_plan().items():
            option = choice.option
            if words := words_left(plan, option.run) if option.run else option.words:
                self._apply(mover.unit, option)
                order = " ".join(("second move" if self.second else "move", mover.unit.id, *words))
                yield [order], bool(option.run and option.run.rams)

    def _is_free(self, unit: Unit) -> bool:
        mine = unit.side == self.aims.side and bool(unit.hex or not self.second)
        return mine and not self._has_moved(unit) and can_move(self.plan, unit, self.second)

    def _has_moved(self, unit: Unit) -> bool:
        return bool(unit.activity.spent or unit.activity.rams) and self.plan.type_of(unit).kind != "train"

    def _mover(self, unit: Unit) -> Mover:
        plan, aims, here = self.plan, self.aims, unit.hex or OFF
        kind, bodies = plan.type_of(unit), Bodies(aims, unit)
        if self._has_moved(unit):
            options = [self._option(unit, bodies, here, FoundWay(0, ()))]
        elif not self._is_free(unit):
            options = [PossibleMove(here, (), 0, [(0, here)])]
        elif kind.kind == "ogre" and not plan.scenario.uses_overruns:
            options = [*ramming_options(aims, unit, self.missions.of(unit), self.exchange.prey)]
        else:
            options = [*self._options(unit, bodies)]
        if not unit.hex:
            worth = _STAYING_OUT if aims.stays_out(unit) else -_STAYING_OUT
            options.insert(0, PossibleMove(OFF, (), 0, [(worth, OFF)], fires=False))
        takes_room = not unit.sp and kind.kind != "train"
        bulk = sum(one.squads or COUNTER_SQUADS for one in party_of(plan, unit)) * takes_room
        guns = [] if self.second or unit.side != aims.side else batteries_of(aims, unit)
        return Mover(unit, bulk, guns, options, bodies)

    def _options(self, unit: Unit, bodies: Bodies) -> Iterator[PossibleMove]:
        plan, mission = self.plan, self.missions.of(unit)
        points = allowance(plan, unit, self.second)
        ways = going_of(plan, unit).ways_of(plan, unit, points, self.walls)
        for hex, way in sorted(ways.items(), key=lambda pair: pair[1].cost):
            yield self._option(unit, bodies, hex, way)
        if exit := _way_out(mission, ways, points):
            yield PossibleMove(
                OFF, (*ways[exit].path, "off", mission.exits[exit]), 0, [(mission.gone, OFF)], False
            )

    def _option(self, unit: Unit, bodies: Bodies, hex: Hex, way: FoundWay) -> PossibleMove:
        plan, kind, mission = self.plan, self.plan.type_of(unit), self.missions.of(unit)
        stops = self.second or way.halts or unit.activity.halted or unit.disabled or not kind.second_move
        rests = [(mission[hex], hex)] if stops else self._second_moves(unit, bodies, mission, hex)
        wet = kind.mobility in ("infantry", "ogre") and plan.terrain_at(hex) == "water"  # 7.144
        risk = _BOGGING[way.hazard] * bodies.stake + _LOST_SHOT * bool(way.hazard)
        return PossibleMove(hex, way.path, -risk, rests, not wet)

    def _second_moves(
        self, unit: Unit, bodies: Bodies, mission: Mission, hex: Hex
    ) -> list[tuple[float, Hex]]:
        if (key := (id(mission), hex)) not in self._rests:
            points = allowance(self.plan, unit, True)
            ways = going_of(self.plan, unit).ways(hex, points, self.walls)
            rests = [(mission[end] - _BOGGING[way.hazard] * bodies.stake, end) for end, way in ways.items()]
            rests += [(mission.gone, OFF)] * bool(_way_out(mission, ways, points))
            self._rests[key] = sorted(rests, reverse=True)
        return self._rests[key]

    def _apply(self, unit: Unit, option: PossibleMove) -> None:
        plan = self.plan
        if option.run:
            follow(plan, option.run)
            self.shaken.update(event.unit for event in option.run.harm if isinstance(event, ev.Disabled))
            return
        walk(plan, unit.id, option.words if option.hex else option.words[:-2])
        if not option.hex and (exit := plan.units[unit.id].hex):
            for one in reversed(party_of(plan, plan.units[unit.id])):
                apply(plan, ev.Escaped(one.id, exit, self.missions.of(unit).exits[exit]))


def _way_out(mission: Mission, ways: Mapping[Hex, FoundWay], points: int) -> Hex | None:
    """Return an exit that can be reached with a point to spare for leaving the map, or None."""
    exits = (hex for hex in ways if hex in mission.exits) if mission.exits else ()
    return next((hex for hex in exits if ways[hex].cost < points and not ways[hex].halts), None)
