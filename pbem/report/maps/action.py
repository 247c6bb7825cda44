"""The moves, shots and losses in a briefing's chapters, reduced to what a map can show."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from pbem.board.hexes import Edge, Hex
from pbem.board.map import hexside_name
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.figures import ignores_disabling
from pbem.game.state import State
from pbem.game.trains import REAR, halves
from pbem.report.briefing import Briefing
from pbem.rules.engine.hiding import uncovered_name
from pbem.rules.engine.odds import AUTOMATIC

Result: TypeAlias = Literal["hit", "miss", "planned"]
_Attack = ev.Attacked | ev.Shelled | ev.Fired | ev.GroundAttacked
_AIMED = ("fire", "reaction")


class Trail(Struct):
    """The hexes that a unit passed through, starting with the one where it began."""

    side: str
    hexes: list[Hex]
    entered: Edge | None = None
    left: Edge | None = None


class Flight(Struct):
    """The hexes that a cruise missile passed over, starting with its crawler's hex if it had a crawler."""

    side: str
    hexes: list[Hex]
    entered: Edge | None = None
    exploded: bool = False


class FireLine(NamedTuple):
    """A line of fire, which stands for every shot from one hex at another."""

    origin: Hex
    target: Hex


class ShotGroup(Struct):
    """The shots along one line of fire. They are a hit if any of them hit."""

    result: Result
    firers: list[str] = []  # of each shot, with the hits first
    targets: list[str] = []  # likewise; empty for a shot at no unit


class Loss(Struct, frozen=True):
    """A unit that was destroyed or captured, and where."""

    unit: str
    side: str
    hex: Hex

    def in_words(self, view: State) -> str:
        """Return the loss as a legend lists it, with the type of an uncovered unit: "HVY-X2 at 0505"."""
        unit = view.units.get(self.unit)
        return f"{(unit and uncovered_name(view, unit)) or self.unit} at {self.hex}"


class Turn(Struct):
    """The moves and attacks in one side's turn, however many sheets it took."""

    side: str | None
    number: int
    trails: dict[str, Trail] = {}
    fire: dict[FireLine, ShotGroup] = {}
    rams: list[Hex] = []
    overruns: list[Hex] = []
    mines: list[Hex] = []  # where mines exploded
    flights: list[Flight] = []


class Action(Struct, frozen=True):
    """The recent turns and the losses that a map shows."""

    turns: list[Turn]  # oldest first, and no more than there are sides, or they would bury the map
    losses: list[Loss]


def action_of(briefing: Briefing) -> Action:
    """Return the moves, attacks and losses to draw, collected from the briefing's events."""
    state = briefing.before.copy()
    turns, losses = [Turn(state.to_move, state.turn)], []
    for event in (event for chapter in briefing.chapters for event in chapter.events):
        match event:
            case ev.TurnBegan():
                turns.append(Turn(event.side, event.turn))
            case ev.Destroyed() if event.hex:
                losses.append(Loss(event.unit, state.units[event.unit].side, event.hex))
            case ev.Captured() if hex := state.units[event.unit].hex:
                losses.append(Loss(event.unit, state.units[event.unit].side, hex))
            case ev.Moved() | ev.Withdrew() | ev.Escaped() | ev.Deserted():
                _follow(turns[-1].trails, state, event)
            case ev.Rammed() | ev.Reduced() if event.hex not in turns[-1].rams:
                turns[-1].rams.append(event.hex)
            case ev.OverrunBegan() if event.hex not in turns[-1].overruns:
                turns[-1].overruns.append(event.hex)
            case ev.MineExploded():
                turns[-1].mines.append(event.hex)
            case ev.Launched() | ev.Flew() | ev.Detonated():
                _fly(turns[-1].flights, state, event)
            case ev.Intercepted() if event.missile == "cruise":
                _aim(turns[-1].fire, state, (event.shot,), event.hex, "hit" if event.hit else "miss")
            case ev.Attacked() | ev.Shelled() | ev.Fired() | ev.GroundAttacked() if event.kind in _AIMED:
                target = event.target if isinstance(event, ev.Attacked | ev.Shelled) else ""
                _aim(
                    turns[-1].fire, state, event.shots, _aimed_at(state, event), _result(state, event), target
                )
        apply(state, event)
    eventful = [t for t in turns if t.trails or t.fire or t.rams or t.overruns or t.mines or t.flights]
    return Action(eventful[-len(state.scenario.sides) :], losses)


def _follow(
    trails: dict[str, Trail], state: State, event: ev.Moved | ev.Withdrew | ev.Escaped | ev.Deserted
) -> None:
    """Update the unit's trail with one step, withdrawal or exit."""
    unit = state.units[event.unit]
    if unit.id.endswith(REAR) and halves(state, unit)[0] is not unit:  # a train's rear follows its front
        return
    trail = trails.setdefault(unit.id, Trail(unit.side, [unit.hex] if unit.hex else []))
    if isinstance(event, ev.Escaped | ev.Deserted):
        trail.hexes = trail.hexes or [event.hex]
        trail.left = event.edge
    elif event.hex is None:
        trail.hexes.clear()
    elif isinstance(event, ev.Withdrew) and trail.hexes[-2:-1] == [event.hex]:
        trail.hexes.pop()
    elif not trail.hexes:
        edges = state.board.edges(event.hex)
        own = [edge for edge in state.scenario.side(unit.side).enter if edge in edges]
        trail.hexes, trail.entered = [event.hex], next(iter(own or edges), None)
    elif trail.hexes[-1] != event.hex:
        trail.hexes.append(event.hex)
    if len(trail.hexes) + bool(trail.entered) + bool(trail.left) < 2 or not trail.hexes:
        del trails[unit.id]


def _fly(flights: list[Flight], state: State, event: ev.Launched | ev.Flew | ev.Detonated) -> None:
    """Start a cruise missile's flight, extend it, or mark it as exploded."""
    if isinstance(event, ev.Launched):
        origin = state.units[event.unit].hex if event.unit else None
        flights.append(Flight(event.side, [origin] if origin else []))
    elif isinstance(event, ev.Detonated):
        flights[-1].exploded = True
    else:
        flight = flights[-1]
        if not flight.hexes:
            side, edges = state.scenario.side(flight.side), state.board.edges(event.path[0])
            flight.entered = next((edge for edge in side.missiles_enter or side.enter if edge in edges), None)
        flight.hexes += event.path


def _aimed_at(state: State, event: _Attack) -> Hex:
    """Return the hex to draw a shot to. For a stream bridge, that is one of the two banks."""
    if not isinstance(event, ev.GroundAttacked):
        return event.hex
    banks = (min(side) for side in state.board.streams if hexside_name(side) == event.place)
    return next(banks, event.place)


def _result(state: State, event: _Attack) -> Result:
    if isinstance(event, ev.Attacked | ev.GroundAttacked) and not event.roll and event.odds != AUTOMATIC:
        return "planned"  # a check rolls no dice
    return "hit" if _hit(state, event) else "miss"


def _hit(state: State, event: _Attack) -> bool:
    match event:
        case ev.Attacked():
            target, effect = state.units.get(event.target), event.effect or event.outcome
            shrugs = target is not None and ignores_disabling(state, target)
            return effect == "X" or (effect == "D" and not shrugs)
        case ev.GroundAttacked():
            return event.outcome == "X" or (event.outcome == "D" and event.feature == "terrain")
        case ev.Fired():
            return event.rule in ("13.013", "13.02")  # a road or bridge, at point-blank range
    return True


def _aim(
    fire: dict[FireLine, ShotGroup],
    state: State,
    shots: tuple[ev.Shot, ...],
    hex: Hex,
    result: Result,
    target: str = "",
) -> None:
    """Add each shot to the group from its unit's hex at this one."""
    for shot in shots:
        if (unit := state.units.get(shot.unit)) and unit.hex:
            group = fire.setdefault(FireLine(unit.hex, hex), ShotGroup(result))
            place = 0 if result == "hit" else len(group.firers)
            group.firers.insert(place, unit.id)
            group.targets.insert(place, target)
            if result == "hit":
                group.result = result
