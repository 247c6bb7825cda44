"""Builds order objects from the grammar's rules.

Lark calls these methods while it parses, so no parse tree is built.
"""

import re
from typing import Any, NamedTuple

from lark import Token, Transformer
from msgspec.structs import replace

from pbem.board.hexes import Hex, hex_name
from pbem.orders import limits, sentences
from pbem.orders import model as m
from pbem.orders.clean import message_text
from pbem.orders.model import OrderError
from pbem.orders.sentences import OGRE, Clause, Subject, with_how, with_subject

Items = list[Any]

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_MARKERS = {"CRATERS": "CRATER", "DUMMIES": "DUMMY", "MINES": "MINE", "ROAD MINES": "ROAD MINE"}
_PLURALS = {"secondary": "secondaries", "ap": "AP guns"}
_OGRE_NAME = re.compile(rf"O\d+|{OGRE}")


class End:
    """The parsed `end` line, which marks the end of a sheet's orders."""


class _Part(NamedTuple):
    name: str
    plural: bool = False


class _Weapons(NamedTuple):
    name: str
    number: int | None
    unit: str = ""
    uncounted: bool = False


class _Path(NamedTuple):
    steps: tuple[m.Step, ...] = ()
    exit: m.Exit | None = None
    back: bool = False
    manners: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()  # `to 0507 and 0607`


class _Via(m.Step, frozen=True):
    pass


def _part(name: str) -> Any:
    """Make the `Builder` method for a weapon's rule. It gives the name, and whether the word was plural."""
    return lambda _, words: _Part(name, words[-1][-1] in "sS" and words[-1].lower() != "flamethrowers")


def _lower(_: object, items: Items) -> str:
    return str(items[0].lower())


def _present(_: object, items: Items) -> bool:
    return True


def _tuple(_: object, items: Items) -> tuple[Any, ...]:
    return tuple([item for item in items if not isinstance(item, Token)])


def _name(part: _Part | None) -> str | None:
    return part.name if part else None


def _completed(target: m.Target | _Part, before: m.Target | None) -> m.Target:
    """Return a target. A part named alone belongs to the Ogre or train before it, or else to the only one."""
    if not isinstance(target, _Part):
        return target
    if isinstance(before, m.UnitTarget) and (before.part or _OGRE_NAME.fullmatch(before.unit)):
        return m.UnitTarget(before.unit, target.name, before.hex)
    if isinstance(before, m.HexTarget) and before.part:
        return m.HexTarget(before.hex, target.name)
    return m.UnitTarget("TRAIN" if target.name in ("front", "rear") else OGRE, target.name)


def _fire(items: Items, subject: Subject | None, *hows: bool | None) -> Clause:
    """Build a fire clause from its targets, each followed by its odds and its `until`, if it has them."""
    targets: list[m.Target] = []
    each = False
    for item in items:
        if isinstance(item, Token):  # `until` means one attack after another
            targets[-1], each = replace(targets[-1], until_disabled="disabled" in item.lower()), True
        elif isinstance(item, str):
            targets[-1] = replace(targets[-1], odds=item)
        elif type(item) is tuple:
            if item[1:]:
                raise OrderError(sentences.ONE_HEX, "ambiguous")
            targets.append(m.HexTarget(item[0]))
        else:
            targets.append(_completed(item, targets[-1] if targets else None))
    clause = Clause(m.Fire((), tuple(targets), line=0, text=""), subject, each)
    for how in hows:
        clause = with_how(how, clause)
    return clause


def _move(path: _Path, subject: Subject | None = None, second: bool | None = False) -> Clause:
    home = path.back and not path.steps  # a unit is away from where it began only after its first move
    order = m.Move("", path.steps, path.exit, bool(second) or home, back=path.back, line=0, text="")
    return Clause(_in_manner(order, path.manners) if path.manners else order, subject, hexes=path.hexes)


def _waypoints_first(steps: list[m.Step]) -> list[m.Step]:
    """Return the steps in the order that they are taken: `to 0508 via 0506` ends in 0508."""
    vias = [index for index, step in enumerate(steps) if isinstance(step, _Via)]
    if vias and (at := vias[0]) and steps[at - 1].how in ("to", "toward"):
        rest = steps[at:]
        if all(isinstance(step, _Via) or step.how == "enter" for step in rest):
            steps = [*steps[: at - 1], *rest, steps[at - 1]]
    return [m.Step("to", step.hex) if isinstance(step, _Via) else step for step in steps] if vias else steps


def _in_manner(move: m.Move, manners: tuple[str, ...]) -> m.Order:
    """Convert a move that has an option's verb in its path into that option's order.

    `move HVY1 0505 charge 0506` becomes `charge HVY1 0505 0506`. With `bail`, the order stays a move.
    """
    verb, bails = manners[0], manners == ("bail",)
    if manners[1:] or move.second or not (move.steps or verb == "jump") or (move.exit and not bails):
        raise OrderError(f"`{verb}` goes once in a first move, as in: move HVY1 0612 0611 {verb}")
    if bails:
        return replace(move, bail=True)
    words = []
    for step in move.steps:
        words += (
            [step.target] if step.target else [step.how.upper()] * (step.how != "enter") + [str(step.hex)]
        )
    return m.Special(verb, tuple(words), line=0, text="")


def _check_nesting(condition: m.Condition) -> None:
    level = [condition]
    for _ in range(limits.NESTING + 1):
        nested = [test.inner for test in level if isinstance(test, m.Not)]
        level = nested + [part for test in level if isinstance(test, m.And | m.Or) for part in test.parts]
        if not level:
            return
    raise OrderError(f"This condition is nested more than {limits.NESTING} deep. Write a simpler one.")


class Builder(Transformer[Token, Any]):
    """The Lark transformer, with one method for each rule of the grammar and one for the HEX terminal.

    Each order's `line` and `text` are left blank, for the code that reads the sheet to fill in.
    """

    main, secondary, ap, missile = _part("main"), _part("secondary"), _part("ap"), _part("missile")
    rack, gun, squad = _part("rack"), _part("gun"), _part("squad")
    edge = status = manner = special_verb = _lower
    second = again = back = lost = negation = each = kamikaze = _present
    hexes = priorities = left_out = _tuple

    # Words and numbers

    def numbered(self, items: Items) -> str:
        name = str(items[0].upper())
        return re.sub("[ -]", "", name) if items[0].type == "SPACED_ID" else name.rstrip("_")

    def name(self, items: Items) -> str:
        return "-".join(self.numbered([word]) for word in items).replace(" ", "-")

    def HEX(self, token: Token) -> Hex | None:
        return hex_name(token)

    def count(self, items: Items) -> int:
        word = items[0].lower()
        number = int(word) if word.isdigit() else _COUNTS.index(word) + 1 if word in _COUNTS else 1
        if not number:
            raise OrderError("A count must be 1 or more. Leave out what you do not want to use.")
        return number

    def amount(self, items: Items) -> int:
        if not items[0].isdigit():
            raise OrderError(f'Expected a number in place of "{items[0]}", as in: turn 3, O1 treads <= 30')
        return int(items[0])

    def kind(self, items: Items) -> str:
        name = " ".join(items).upper()
        return _MARKERS.get(name, name)

    def treads(self, items: Items) -> _Part:
        return _Part("treads")

    def counter(self, items: Items) -> str:
        unit, half = items
        return f"{unit} {half.name}"

    def half(self, items: Items) -> _Part:
        return _Part(items[0].lower())

    def measure(self, items: Items) -> _Part:
        return _Part("sp" if items[0].lower() == "sp" else "squads")

    # The sheet

    def header(self, items: Items) -> m.Header:
        game, turn, code = items
        return m.Header(0, game and game.lower(), turn, code and code.lower())

    def end(self, items: Items) -> End:
        return End()

    def pass_turn(self, items: Items) -> m.Order:
        return m.Pass(line=0, text="")

    def pause(self, items: Items) -> m.Order:
        return m.Pause(line=0, text="")

    def resign(self, items: Items) -> m.Order:
        return m.Resign(str(items[0]), line=0, text="")

    def say(self, items: Items) -> m.Order:
        return m.Say(self._message(items[0]), line=0, text="")

    def salt(self, items: Items) -> m.Order:
        return m.Salt(self._message(items[0]), line=0, text="")

    def _message(self, token: Token) -> str:
        if text := message_text(str(token)):
            return text
        raise OrderError("Expected some words, as in: say See you at the command post")

    def standing(self, items: Items) -> m.Order:
        return m.Standing(tuple(items[0].upper().replace(",", " ").split()), line=0, text="")

    # Sentences

    def sentence(self, items: Items) -> m.Order:
        return sentences.orders_of(items)

    def unit_first(self, items: Items) -> Clause:
        subject, how, clause = items
        return with_how(how, with_subject(subject, clause))

    def how_first(self, items: Items) -> Clause:
        how, subject, clause = items
        return self.unit_first([subject, how, clause])

    def together(self, items: Items) -> bool:
        return False

    def members(self, items: Items) -> Subject:
        *named, left_out = items
        members: list[m.Member] = []
        for item in named:
            if isinstance(item, _Weapons):
                item = m.Firer(item.unit, item.name, item.number)
            elif isinstance(item, Token):
                item = sentences.numbered_after(members[-1], item)
            members.append(item)
        uncounted = len(named) == 1 and isinstance(named[0], _Weapons) and named[0].uncounted
        return Subject(tuple(members), left_out or (), uncounted)

    def member(self, items: Items) -> Any:
        unit, half, weapons = items
        unit = f"{unit} {half.name}" if half else unit
        return weapons._replace(unit=unit) if weapons else unit

    def number(self, items: Items) -> Any:
        return items[0]

    def range(self, items: Items) -> m.Group:
        return sentences.range_in(items[0])

    def group(self, items: Items) -> m.Group:
        count, kind, hex = items
        return m.Group(kind=kind, hex=hex, count=count)

    some = group

    def both(self, items: Items) -> m.Group:
        return self.group([2, *items])

    def those_in(self, items: Items) -> m.Group:
        return self.group([None, *items])

    def everything(self, items: Items) -> m.Group:
        return m.Group(hex=items[0])

    def rest(self, items: Items) -> m.Group:
        return m.Group("rest", items[0])

    def they(self, items: Items) -> m.Group:
        return m.Group("they")

    # Set-up

    def place(self, items: Items) -> Clause:
        count, what, hexes = items
        return Clause(m.Place(what, hexes, count, line=0, text=""))

    def sample(self, items: Items) -> m.Order:
        return m.SampleSetup(line=0, text="")

    def reserve(self, items: Items) -> m.Order:
        return m.Reserve(tuple(zip(items[::2], items[1::2], strict=True)), line=0, text="")

    def special(self, items: Items) -> m.Order:
        verb, *words = (item for item in items if not isinstance(item, Token))
        return m.Special(verb, tuple(words), line=0, text="")

    def unit_special(self, items: Items) -> m.Order:
        subject, verb, *words = items
        order = self.special([re.sub("(?<=sh)es$|s$", "", verb.lower()), *words])
        return sentences.orders_of([Clause(order, subject)])

    def repaired(self, items: Items) -> str:
        return str(items[0].name).upper()

    def from_offboard(self, items: Items) -> str:
        return "OFFBOARD"

    def detail(self, items: Items) -> str:
        return str(items[0]).upper()

    def schedule(self, items: Items) -> m.Order:
        return m.Schedule(*items, line=0, text="")

    def arm(self, items: Items) -> m.Order:
        return m.Arm(*items[:2], line=0, text="")

    def ceasefire(self, items: Items) -> m.Order:
        return m.Ceasefire(line=0, text="")

    # Movement

    def move(self, items: Items) -> Clause:
        second, subject, again, path = items
        return _move(path, subject, second or again)

    def retreat(self, items: Items) -> Clause:
        second, subject, path = items
        return _move(path._replace(back=bool(path.steps) or path.back), subject, second)

    def enters(self, items: Items) -> Clause:
        return _move(items[1], items[0])

    def onward(self, items: Items) -> Clause:
        return _move(items[1], second=items[0])

    def goes(self, items: Items) -> Clause:
        path = items[-1]
        if path == _Path(path.steps) and all(step.how == "enter" for step in path.steps):
            hexes = tuple(step.hex for step in path.steps)
            return Clause(m.Verbless("", hexes, line=0, text=""), verbless=True)
        return _move(path)._replace(verbless=True)

    def ram_with(self, items: Items) -> Clause:
        return _move(_Path((self._step_at("ram", items[0]),)), items[1])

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

    def ram_hex(self, items: Items) -> m.Step:
        return m.Step("ram", items[0])

    def ram_unit(self, items: Items) -> m.Step:
        return m.Step("ram", items[1], items[0])

    def exit(self, items: Items) -> m.Exit:
        return m.Exit(items[0], bool(items[1]))

    def hold(self, items: Items) -> Clause:
        return Clause(m.Hold("", line=0, text=""), items[0])

    def hold_fire(self, items: Items) -> Clause:
        return Clause(m.Hold("", fire=True, line=0, text=""), items[0])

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

    # Fire

    def fire(self, items: Items) -> Clause:
        before, subject, after, targets, last = items
        clause = _fire(targets, subject, before, after, None if last == "disable" else last)
        if last != "disable":
            return clause
        assert isinstance(clause.order, m.Fire)
        if not all(isinstance(target, m.UnitTarget) for target in clause.order.targets):
            raise OrderError("Name the unit to disable, as in: fire HVY1 at HVY2 to disable")
        return clause._replace(order=replace(clause.order, disable=True))

    def to_disable(self, items: Items) -> str:
        return "disable"

    def fire_how(self, items: Items) -> Clause:
        return _fire(items[1], None, items[0])

    def attack(self, items: Items) -> Clause:
        targets, how, attackers = items
        each, subject, odds, fallbacks = attackers or (None,) * 4
        return _fire([*targets, *filter(None, [odds]), *(fallbacks or ())], subject, how, each)

    def aims(self, items: Items) -> Clause:
        (first, *others), how = items
        if type(first) is tuple and not others and how is None:
            return Clause(m.Verbless("", first, at=True, line=0, text=""))
        return _fire(items[0], None, how)

    def points_at(self, items: Items) -> Clause:
        target = _completed(items[-1], None)
        if isinstance(target, m.UnitTarget) and not target.part:
            name = target.unit
            raise OrderError(f"This could mean `toward {name}` or `fire at {name}`. Write one.", "ambiguous")
        return _fire([target], None)

    def weapons(self, items: Items) -> _Weapons:
        count, (name, plural) = items
        if count is None and plural:
            many = _PLURALS.get(name, name + "s")
            raise OrderError(f'How many {many}? Give a count, as in "2 {name}" or "all {name}".', "ambiguous")
        # `ap` with no count means every AP gun, since a target can be attacked with AP only once (7.051).
        return _Weapons(name, count or (None if name == "ap" else 1), uncounted=not count)

    def all_weapons(self, items: Items) -> _Weapons:
        return _Weapons(items[0].name, None)

    def odds(self, items: Items) -> str:
        return "-".join(str(int(number)) for number in re.findall(r"\d+", items[0]))

    def targets(self, items: Items) -> Items:
        return items

    attackers = targets

    def feature(self, items: Items) -> str:
        return "terrain" if items[0].type == "TERRAIN" else str(items[0].lower())

    def unit_target(self, items: Items) -> m.Target:
        return m.UnitTarget(items[0], _name(items[1]), items[2])

    def hex_target(self, items: Items) -> Any:
        hexes, part = items
        return m.HexTarget(hexes[0], part.name) if part and not hexes[1:] else hexes

    def part_target(self, items: Items) -> Any:
        return items[0]

    def ground_target(self, items: Items) -> m.Target:
        feature, *hexes = (item for item in _tuple(self, items) if item)
        if len(hexes) > 1 and feature != "bridge":
            raise OrderError(f"Name one hex, as in: fire HWZ1 at {feature} {hexes[0]}")
        return m.GroundTarget(feature, tuple(hexes))

    def launch(self, items: Items) -> Clause:
        unit, *flight = items
        clause = self.launches(flight)
        if unit or isinstance(clause.order, m.Special):
            return with_subject(Subject((unit or "OFFBOARD",)), clause)
        return clause

    def launches(self, items: Items) -> Clause:
        via, target, dives = items
        if dives:
            return Clause(
                m.Special("kamikaze", (*(("VIA", *via) if via else ()), "AT", target), line=0, text="")
            )
        if not hex_name(target):
            raise OrderError("A cruise missile is aimed at a hex, as in: launch MC1 at 0608")
        return Clause(m.Launch(None, via or (), target, line=0, text=""))

    def offboard(self, items: Items) -> None:
        return None

    # Conditions

    def conditional(self, items: Items) -> Any:
        _check_nesting(items[0])
        order = sentences.orders_of([items[1]]) if isinstance(items[1], Clause) else items[1]
        if isinstance(order, m.Sentence):
            raise OrderError("A condition covers one order. Give each unit a line of its own.")
        return replace(order, condition=items[0])

    def any_of(self, items: Items) -> m.Condition:
        return m.Or(tuple(items))

    def all_of(self, items: Items) -> m.Condition:
        return m.And(tuple(items))

    def negated(self, items: Items) -> m.Condition:
        return m.Not(items[0])

    def tested(self, items: Items) -> tuple[str, str | None]:
        return (items[0], _name(items[1])) if items[1:] else (OGRE, items[0].name)

    def has_status(self, items: Items) -> m.Condition:
        (unit, part), negated, status = items
        test = m.Is(unit, "disabled" if status == "disabled" else "destroyed", part)
        return m.Not(test) if bool(negated) != (status in ("alive", "survives")) else test

    def is_at(self, items: Items) -> m.Condition:
        (unit, _), negated, hex = items
        return m.Not(m.At(unit, hex)) if negated else m.At(unit, hex)

    def operator(self, items: Items) -> str:
        return str(items[0].replace("==", "="))

    def measures(self, items: Items) -> m.Condition:
        unit, part, operator, number = items
        return m.Compare(unit, part.name, operator, number)

    def compares(self, items: Items) -> m.Condition:
        (unit, part), operator, number = items
        if part is None:
            raise OrderError(f"Name what is counted, as in: if {unit} treads {operator} {number} then")
        return m.Compare(unit, part, operator, number)
