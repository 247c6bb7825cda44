"""Builds whole lines: sentences, conditions, set-up orders, options' orders and the sheet's own lines."""

import re
from typing import Any

from lark.lexer import Token
from msgspec.structs import replace

from pbem.orders import limits
from pbem.orders import model as m
from pbem.orders.building.clauses import Clause, bare_units, with_how, with_subject
from pbem.orders.building.fire import FireBuilder
from pbem.orders.building.movement import MovementBuilder
from pbem.orders.building.sentences import orders_of
from pbem.orders.building.words import Items, Part, lower, present
from pbem.orders.clean import message_text
from pbem.orders.members import OGRE
from pbem.orders.model import OrderError

_MARKERS = {"CRATERS": "CRATER", "DUMMIES": "DUMMY", "MINES": "MINE", "ROAD MINES": "ROAD MINE"}


class End:
    """The parsed `end` line, which marks the end of a sheet's orders."""


def _clauses(item: Clause | list[Clause]) -> list[Clause]:
    return item if isinstance(item, list) else [item]


def _check_nesting(condition: m.Condition) -> None:
    level = [condition]
    for _ in range(limits.NESTING + 1):
        nested = [test.inner for test in level if isinstance(test, m.Not)]
        level = nested + [part for test in level if isinstance(test, m.And | m.Or) for part in test.parts]
        if not level:
            return
    raise OrderError(f"This condition is nested more than {limits.NESTING} deep. Write a simpler one.")


class Builder(MovementBuilder, FireBuilder):
    """The Lark transformer, with one method for each rule of the grammar.

    Each order's `line` and `text` are left blank, for the code that reads the sheet to fill in.
    """

    status = special_verb = lower
    negation = each = present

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
        return orders_of([one for item in items for one in _clauses(item)])

    def unit_first(self, items: Items) -> Clause:
        subject, how, clause = items
        return with_how(how, with_subject(subject, clause))

    def how_first(self, items: Items) -> Clause:
        how, subject, clause = items
        return self.unit_first([subject, how, clause])

    def last(self, items: Items) -> Any:
        return items[-1]

    def bare_units(self, items: Items) -> list[Clause]:
        return bare_units(items[0], treads=bool(items[1]))

    def together(self, items: Items) -> bool:
        return False

    # Set-up and options

    def place(self, items: Items) -> Clause:
        count, what, hexes = items
        return Clause(m.Place(what, hexes, count, line=0, text=""))

    def kind(self, items: Items) -> str:
        name = " ".join(word.rstrip("_") for word in items).upper()
        return _MARKERS.get(name, name)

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
        return orders_of([Clause(order, subject)])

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

    # Conditions

    def conditional(self, items: Items) -> Any:
        _check_nesting(items[0])
        order = items[1] if isinstance(items[1], m.Order) else orders_of(_clauses(items[1]))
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
        return (items[0], items[1] and items[1].name) if items[1:] else (OGRE, items[0].name)

    def measure(self, items: Items) -> Part:
        return Part("sp" if items[0].lower() == "sp" else "squads")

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
