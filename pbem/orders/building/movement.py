"""Builds the clauses of a movement phase: moves and their paths, overruns, riding and the like."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex, hex_name
from pbem.orders import model as m
from pbem.orders.building.clauses import Clause, Subject, with_subject
from pbem.orders.building.units import UnitBuilder
from pbem.orders.building.words import Items, lower, present, without_marks
from pbem.orders.model import OrderError


class _Path(NamedTuple):
    steps: tuple[m.Step, ...] = ()
    exit: m.Exit | None = None
    back: bool = False
    manners: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()  # `to 0507 and 0607`


class _Via(m.Step, frozen=True):
    """A `via` step, which is a `to` step once it stands in its place."""


def _move(path: _Path, subject: Subject | None = None, second: bool | None = False) -> Clause:
    home = path.back and not path.steps  # a unit is away from where it began only after its first move
    order = m.Move("", path.steps, path.exit, bool(second) or home, back=path.back, line=0, text="")
    return Clause(_in_manner(order, path.manners) if path.manners else order, subject, hexes=path.hexes)


def _closing_in(path: _Path) -> _Path:
    """Return the path of `HVY1 rams O1`, which first brings the unit up to its target."""
    first = path.steps[0] if path.steps else None
    if not first or first.how not in m.RAMS or path.manners:
        return path
    approach = m.Step("toward", first.hex, None if first.hex else first.target)
    return path._replace(steps=(approach, replace(first, how="ramming"), *path.steps[1:]))


def _waypoints_first(steps: list[m.Step]) -> list[m.Step]:
    """Return the steps in the order that they are taken: `to 0508 via 0506` ends in 0508."""
    vias = [index for index, step in enumerate(steps) if isinstance(step, _Via)]
    if vias and (at := vias[0]) and steps[at - 1].how in ("to", "toward", *m.RAMS):
        rest = steps[at:]
        if all(isinstance(step, _Via) or step.how == "enter" for step in rest):
            steps = [*steps[: at - 1], *rest, steps[at - 1]]
    return [m.Step("to", step.hex) if isinstance(step, _Via) else step for step in steps] if vias else steps


def _in_manner(move: m.Move, manners: tuple[str, ...]) -> m.Order:
    """Convert a move that has an option's verb in its path into that option's order.

    `move HVY1 0505 charge 0506` becomes `charge HVY1 0505 0506`. With `bail`, the order stays a move.
    """
    verb, bails = manners[0], manners == ("bail",)
    steered = move.back or any(step.how in m.DIRECTIONS for step in move.steps)
    if (
        manners[1:]
        or move.second
        or steered
        or not (move.steps or verb == "jump")
        or (move.exit and not bails)
    ):
        raise OrderError(f"`{verb}` goes once in a first move, as in: move HVY1 0612 0611 {verb}")
    if bails:
        return replace(move, bail=True)
    words = []
    for step in move.steps:
        how = "ram" if step.how in m.RAMS else step.how
        words += [step.target] if step.target else [how.upper()] * (how != "enter") + [str(step.hex)]
    return m.Special(verb, tuple(words), line=0, text="")


class MovementBuilder(UnitBuilder):
    """The methods for the grammar's rules of movement."""

    edge = manner = lower
    second = again = back = lost = present
    priorities = without_marks

    def move(self, items: Items) -> Clause:
        second, subject, again, path = items
        return _move(path, subject, second or again)

    def plain_move(self, items: Items) -> m.Move:
        second, _, rest = items[0].upper().partition("MOVE ")
        unit, *hexes = rest.split()
        steps = tuple([m.Step("enter", hex) for hex in hexes])
        return m.Move(unit, steps, None, bool(second), line=0, text="")

    def retreat(self, items: Items) -> Clause:
        second, subject, path = items
        return _move(path._replace(back=bool(path.steps) or path.back), subject, second)

    def enters(self, items: Items) -> Clause:
        return _move(items[1], items[0])

    def onward(self, items: Items) -> Clause:
        return _move(_closing_in(items[1]), second=items[0])

    def goes(self, items: Items) -> Clause:
        path = items[-1]
        if path == _Path(path.steps) and all(step.how == "enter" for step in path.steps):
            hexes = tuple(step.hex for step in path.steps)
            return Clause(m.Verbless("", hexes, line=0, text=""), verbless=True)
        return _move(_closing_in(path))._replace(verbless=True)

    def placed_in(self, items: Items) -> Clause:
        path, *hexes = items
        listed = self.goes([path]).order if path else m.Verbless("", (), line=0, text="")
        if not isinstance(listed, m.Verbless):
            raise OrderError("Leave `and` out of a path, as in: move HVY1 0612 0611")
        return Clause(m.Place("", (*listed.hexes, *hexes), line=0, text=""))

    def ram_with(self, items: Items) -> Clause:
        return _move(_closing_in(_Path((self._step_at("ram", items[1]),))), items[2])

    def path(self, items: Items) -> _Path:
        steps = [item for item in items if isinstance(item, m.Step)]
        manners = tuple([item for item in items if type(item) is str])
        hexes = next((item for item in items if type(item) is tuple), ())
        steps += [m.Step("to", hex) for hex in hexes[:1]]
        return _Path(tuple(_waypoints_first(steps)), items[-1], bool(items[0]), manners, hexes)

    def exit_path(self, items: Items) -> _Path:
        return _Path(exit=items[0])

    def back_path(self, items: Items) -> _Path:
        return _Path(back=True)

    def step(self, items: Items) -> str:
        return str(items[0])

    def enter(self, items: Items) -> m.Step:
        return m.Step("enter", items[0])

    def head_for(self, items: Items) -> m.Step:
        return m.Step("to", items[0])

    def head_for_each(self, items: Items) -> tuple[Hex, ...]:
        return tuple(items)

    def via(self, items: Items) -> m.Step:
        return _Via("to", items[0])

    def toward(self, items: Items) -> m.Step:
        return self._step_at("toward", items[0])

    def toward_edge(self, items: Items) -> m.Step:
        return m.Step("toward", None, edge=items[0])

    def away(self, items: Items) -> m.Step:
        return self._step_at("away from", items[0])

    def _step_at(self, how: Any, name: str) -> m.Step:
        return m.Step(how, name) if hex_name(name) else m.Step(how, None, name)

    def pass_through(self, items: Items) -> m.Step:
        return m.Step("through", items[0])

    def ram(self, items: Items) -> str:
        return "ram" if items[0].lower() == "ram" else "ramming"

    def ram_hex(self, items: Items) -> m.Step:
        return m.Step(*items)

    def ram_unit(self, items: Items) -> m.Step:
        how, unit, hex = items
        return m.Step(how, hex, unit)

    def ram_aside(self, items: Items) -> m.Step:
        return m.Step("ramming", None, items[1])

    def exit(self, items: Items) -> m.Exit:
        return m.Exit(items[0], bool(items[1]))

    def hold(self, items: Items) -> Clause:
        return Clause(m.HoldBack("", line=0, text=""), items[0])

    def stays_in(self, items: Items) -> Clause:
        return _move(_Path((m.Step("to", items[0]),)))

    def no_move(self, items: Items) -> Clause:
        return self.hold([None])._replace(verbless=True)

    def no_fire(self, items: Items) -> Clause:
        return self.hold_fire([None])._replace(verbless=True)

    def hold_fire(self, items: Items) -> Clause:
        return Clause(m.HoldBack("", fire=True, line=0, text=""), items[0])

    def overrun(self, items: Items) -> Clause:
        second, hex, subject, targets = items
        return Clause(m.Overrun(hex, (), targets or (), bool(second), line=0, text=""), subject)

    def overruns(self, items: Items) -> Clause:
        second, hex, targets = items
        return self.overrun([second, hex, None, targets])

    def priority(self, items: Items) -> str:
        return " ".join(item if isinstance(item, str) else item.name.upper() for item in items if item)

    def speed(self, items: Items) -> Clause:
        return with_subject(Subject((items[0],)), self.speeds(items[1:]))

    def speeds(self, items: Items) -> Clause:
        low, high = map(int, re.findall(r"\d+", " ".join(items)))
        return Clause(m.Speed("", f"{low}/{high}", line=0, text=""))

    def split(self, items: Items) -> Clause:
        return with_subject(Subject((items[0],)), self.splits(items[1:]))

    def splits(self, items: Items) -> Clause:
        return Clause(m.SplitOff("", items[0], items[-1], line=0, text=""))

    def join(self, items: Items) -> Clause:
        first, others = items
        return Clause(m.Join((), line=0, text=""), others._replace(members=(first, *others.members)))

    def joins(self, items: Items) -> Clause:
        return Clause(m.Join((items[0],), line=0, text=""))

    def mount(self, items: Items) -> Clause:
        return with_subject(items[0], self.mounts(items[1:]))

    def mounts(self, items: Items) -> Clause:
        return Clause(m.Mount("", items[0], line=0, text=""))

    def dismount(self, items: Items) -> Clause:
        return Clause(m.Dismount("", line=0, text=""), items[0])

    def dismounts(self, items: Items) -> Clause:
        return self.dismount([None])
