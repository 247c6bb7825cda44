"""Builds order objects from the grammar's rules.

Lark calls these methods while it parses, so no parse tree is built.
"""

import re
from typing import Any, Literal, NamedTuple

from lark import Token, Transformer
from msgspec.structs import replace

from pbem.board.hexes import Hex, hex_name
from pbem.orders import limits
from pbem.orders import model as m
from pbem.orders.clean import message_text

Items = list[Any]

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_MARKERS = {"CRATERS": "CRATER", "DUMMIES": "DUMMY", "MINES": "MINE", "ROAD MINES": "ROAD MINE"}
_PLURALS = {"secondary": "secondaries", "ap": "AP guns"}


class OrderError(Exception):
    """The error for a line that cannot be an order, even though it may fit the grammar."""

    def __init__(self, message: str, kind: Literal["unreadable", "ambiguous"] = "unreadable") -> None:
        super().__init__(message)
        self.kind = kind


class End:
    """The parsed `end` line, which marks the end of a sheet's orders."""


class _Part(NamedTuple):
    name: str
    plural: bool = False


class _Weapons(NamedTuple):
    name: str
    number: int | None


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


def _firers(items: Items, unit: str | None = None) -> tuple[m.Firer, ...]:
    """Build the firers of an attack. A weapon named alone belongs to the unit before it."""
    firers = []
    for named, weapons in items:
        unit = named or unit
        if unit is None:
            raise OrderError(f"Name the unit before its weapon, as in: fire O1 {weapons.name} at HVY1")
        firers.append(m.Firer(unit, *weapons) if weapons else m.Firer(unit, None, None))
    return tuple(firers)


def _own_firers(unit: str, items: Items | None) -> tuple[m.Firer, ...]:
    """Build the firers of a line that begins with its unit, such as `O1 fires main at HVY1`."""
    if items and items[0][0] not in (None, unit):
        raise OrderError(f"Put the verb first when several units fire, as in: fire {unit}, MSL1 at O1 main")
    return _firers(items or [(unit, None)], unit)


def _targets(items: Items) -> tuple[m.Target, ...]:
    """Build the targets of an attack. A part named alone belongs to the target before it."""
    targets: list[m.Target] = []
    for item in items:
        if not isinstance(item, _Part):
            targets.append(item)
        elif targets and not isinstance(targets[-1], m.GroundTarget):
            targets.append(replace(targets[-1], part=item.name))
        else:
            raise OrderError(f"Name the target before its part, as in: fire HVY1 at O1 {item.name}")
    return tuple(targets)


def _in_manner(move: m.Move, manners: list[str]) -> m.Order:
    """Convert a move that has an option's verb in its path into that option's order.

    `move HVY1 0505 charge 0506` becomes `charge HVY1 0505 0506`. With `bail`, the order stays a move.
    """
    verb, bails = manners[0], manners == ["bail"]
    if manners[1:] or move.second or not (move.steps or verb == "jump") or (move.exit and not bails):
        raise OrderError(f"`{verb}` goes once in a first move, as in: move HVY1 0612 0611 {verb}")
    if bails:
        return replace(move, bail=True)
    words = [move.unit]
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
    edge = feature = status = manner = _lower
    second = lost = all = negation = to_disable = _present
    units = hexes = priorities = firers = targets = _tuple

    # Words and numbers

    def unit(self, items: Items) -> str:
        name = str(items[0].upper())
        return re.sub("[ -]", "", name) if items[0].type == "SPACED_ID" else name

    def HEX(self, token: Token) -> Hex | None:
        return hex_name(token)

    def count(self, items: Items) -> int:
        word = items[0].lower()
        number = int(word) if word.isdigit() else _COUNTS.index(word) + 1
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

    # Set-up

    def place(self, items: Items) -> m.Order:
        count, what, hexes = items
        return m.Place(what, hexes, count, line=0, text="")

    def reserve(self, items: Items) -> m.Order:
        return m.Reserve(tuple(zip(items[::2], items[1::2], strict=True)), line=0, text="")

    def special(self, items: Items) -> m.Order:
        verb, *words = (item for item in items if not isinstance(item, Token))
        return m.Special(verb, tuple(words), line=0, text="")

    def special_verb(self, items: Items) -> str:
        return str(items[0]).lower()

    def repaired(self, items: Items) -> str:
        return str(items[0].name).upper()

    def from_offboard(self, items: Items) -> str:
        return "OFFBOARD"

    def detail(self, items: Items) -> str:
        return str(items[0]).upper()

    def schedule(self, items: Items) -> m.Order:
        return m.Schedule(*items, line=0, text="")

    def arm(self, items: Items) -> m.Order:
        return m.Arm(*items, line=0, text="")

    def ceasefire(self, items: Items) -> m.Order:
        return m.Ceasefire(line=0, text="")

    # Movement

    def move(self, items: Items) -> m.Order:
        second, unit, (steps, exit, manners) = items
        order = m.Move(unit, steps, exit, bool(second), line=0, text="")
        return _in_manner(order, manners) if manners else order

    def unit_moves(self, items: Items) -> m.Order:
        unit, second, path = items
        return self.move([second, unit, path])

    def path(self, items: Items) -> tuple[tuple[m.Step, ...], m.Exit | None, list[str]]:
        exit = items[-1] if isinstance(items[-1], m.Exit) else None
        manners = [item for item in items if type(item) is str]
        return tuple([item for item in items if type(item) is m.Step]), exit, manners

    def step(self, items: Items) -> str:
        return str(items[0])

    def enter(self, items: Items) -> m.Step:
        return m.Step("enter", items[0])

    def head_for(self, items: Items) -> m.Step:
        return m.Step("to", items[0])

    def pass_through(self, items: Items) -> m.Step:
        return m.Step("through", items[0])

    def ram_hex(self, items: Items) -> m.Step:
        return m.Step("ram", items[0])

    def ram_unit(self, items: Items) -> m.Step:
        return m.Step("ram", items[1], items[0])

    def exit(self, items: Items) -> m.Exit:
        return m.Exit(items[0], bool(items[1]))

    def overrun(self, items: Items) -> m.Order:
        second, hex, units, targets = items
        return m.Overrun(hex, units, targets or (), bool(second), line=0, text="")

    def priority(self, items: Items) -> str:
        return " ".join(item if isinstance(item, str) else item.name.upper() for item in items if item)

    def speed(self, items: Items) -> m.Order:
        return m.Speed(items[0], f"{int(items[1])}/{int(items[-1])}", line=0, text="")

    def split(self, items: Items) -> m.Order:
        return m.SplitOff(*items, line=0, text="")

    def join(self, items: Items) -> m.Order:
        return m.Join((items[0], *items[1]), line=0, text="")

    def mount(self, items: Items) -> m.Order:
        return m.Mount(*items, line=0, text="")

    def dismount(self, items: Items) -> m.Order:
        return m.Dismount(*items, line=0, text="")

    # Fire

    def fire(self, items: Items) -> m.Order:
        firers, targets, disable = _firers(items[0]), _targets(items[1]), any(items[2:])
        if disable and not all(isinstance(target, m.UnitTarget) for target in targets):
            raise OrderError("Name the unit to disable, as in: fire HVY1 at HVY2 to disable")
        return m.Fire(firers, targets, disable, line=0, text="")

    def attack(self, items: Items) -> m.Order:
        targets, firers, fallbacks = items
        return self.fire([firers, targets + (fallbacks or ())])

    def unit_fires(self, items: Items) -> m.Order:
        unit, firers, targets = items
        return m.Fire(_own_firers(unit, firers), _targets(targets), line=0, text="")

    def unit_attacks(self, items: Items) -> m.Order:
        unit, targets, firers = items
        return self.unit_fires([unit, firers, targets])

    def firer(self, items: Items) -> tuple[str | None, _Weapons | None]:
        return (items[0], items[1]) if len(items) == 2 else (None, items[0])

    def weapons(self, items: Items) -> _Weapons:
        count, (name, plural) = items
        if count is True:
            return _Weapons(name, None)
        if count is None and plural:
            many = _PLURALS.get(name, name + "s")
            raise OrderError(f'How many {many}? Give a count, as in "2 {name}" or "all {name}".', "ambiguous")
        # `ap` with no count means every AP gun, since a target can be attacked with AP only once (7.051).
        return _Weapons(name, count or (None if name == "ap" else 1))

    def unit_target(self, items: Items) -> m.Target:
        return m.UnitTarget(items[0], _name(items[1]))

    def hex_target(self, items: Items) -> m.Target:
        return m.HexTarget(items[0], _name(items[1]))

    def part_target(self, items: Items) -> Any:
        return items[0]

    def ground_target(self, items: Items) -> m.Target:
        feature, *hexes = (item for item in _tuple(self, items) if item)
        if len(hexes) > 1 and feature != "bridge":
            raise OrderError(f"Name one hex, as in: fire HWZ1 at {feature} {hexes[0]}")
        return m.GroundTarget(feature, tuple(hexes))

    def launch(self, items: Items) -> m.Order:
        unit, via, target = items
        return m.Launch(unit, via or (), target, line=0, text="")

    def dive(self, items: Items) -> m.Order:
        unit, via, target = items
        words = (unit or "OFFBOARD", *(("VIA", *via) if via else ()), "AT", target)
        return m.Special("kamikaze", words, line=0, text="")

    def offboard(self, items: Items) -> None:
        return None

    # Conditions

    def conditional(self, items: Items) -> Any:
        _check_nesting(items[0])
        return replace(items[1], condition=items[0])

    def any_of(self, items: Items) -> m.Condition:
        return m.Or(tuple(items))

    def all_of(self, items: Items) -> m.Condition:
        return m.And(tuple(items))

    def negated(self, items: Items) -> m.Condition:
        return m.Not(items[0])

    def has_status(self, items: Items) -> m.Condition:
        unit, part, negated, status = items
        test = m.Is(unit, "disabled" if status == "disabled" else "destroyed", _name(part))
        return m.Not(test) if negated else test

    def is_at(self, items: Items) -> m.Condition:
        unit, negated, hex = items
        return m.Not(m.At(unit, hex)) if negated else m.At(unit, hex)

    def operator(self, items: Items) -> str:
        return str(items[0].replace("==", "="))

    def compares(self, items: Items) -> m.Condition:
        unit, part, operator, number = items
        return m.Compare(unit, part.name, operator, number)
