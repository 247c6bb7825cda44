"""Builds the clauses of the fire phase: attacks and their targets, and launches."""

import re
from typing import Any

from lark.lexer import Token
from msgspec.structs import replace

from pbem.board.hexes import hex_name
from pbem.orders import model as m
from pbem.orders.building.clauses import Clause, Subject, with_how, with_subject
from pbem.orders.building.units import UnitBuilder
from pbem.orders.building.words import Items, Part, present, without_marks
from pbem.orders.members import OGRE, OGRE_NAME
from pbem.orders.model import OrderError
from pbem.orders.verbless import ONE_HEX


def _completed(target: m.Target | Part, before: m.Target | None) -> m.Target:
    """Return a target. A part named alone belongs to the Ogre or train before it, or else to the only one."""
    if not isinstance(target, Part):
        return target
    if target.owner:
        return replace(target.owner, part=target.name)
    if isinstance(before, m.UnitTarget) and (before.part or OGRE_NAME.fullmatch(before.unit)):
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
                raise OrderError(ONE_HEX, "ambiguous")
            targets.append(m.HexTarget(item[0]))
        else:
            targets.append(_completed(item, targets[-1] if targets else None))
    clause = Clause(
        m.Fire((), tuple(targets), line=0, text=""),
        subject,
        each,
        plural=isinstance(items[0], Part) and items[0].plural,
    )
    for how in hows:
        clause = with_how(how, clause)
    return clause


def _plain_firer(text: str) -> m.Firer:
    """Return the firer that "HVY1", "O1 MAIN" or "O1 2 SECONDARY" names."""
    unit, *weapons = text.split()
    if not weapons:
        return m.Firer(unit, None, None)
    return m.Firer(unit, weapons[-1].lower(), int(weapons[0]) if weapons[1:] else 1)


def _plain_target(text: str) -> m.UnitTarget:
    unit, _, part = text.partition(" ")
    return m.UnitTarget(unit, part.lower() or None)


class FireBuilder(UnitBuilder):
    """The methods for the grammar's rules of fire."""

    kamikaze = present

    def fire(self, items: Items) -> Clause:
        before, subject, after, targets, last = items
        clause = _fire(targets, subject, before, after, None if last == "disable" else last)
        if last != "disable":
            return clause
        assert isinstance(clause.order, m.Fire)
        if not all(isinstance(target, m.UnitTarget) for target in clause.order.targets):
            raise OrderError("Name the unit to disable, as in: fire HVY1 at HVY2 to disable")
        return clause._replace(order=replace(clause.order, disable=True))

    def plain_fire(self, items: Items) -> m.Fire:
        firers, _, targets = items[0].upper().removeprefix("FIRE ").partition(" AT ")
        return m.Fire(
            tuple(map(_plain_firer, firers.split(", "))),
            tuple(map(_plain_target, targets.split(" ELSE "))),
            line=0,
            text="",
        )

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
        return _fire([*filter(None, items[-2:])], None)._replace(verbless=True)

    def weapon_and_target(self, items: Items) -> Clause:
        weapons, unit, odds = items
        return _fire([m.UnitTarget(unit, odds=odds)], self.members([weapons, None]))

    def same_weapon(self, items: Items) -> Clause:
        return _fire(items[-1], Subject((m.Firer("", "", items[-2]),)))

    def odds(self, items: Items) -> str:
        return "-".join(str(int(number)) for number in re.findall(r"\d+", items[0])[-2:])

    def targets(self, items: Items) -> Items:
        return items

    attackers = targets

    def feature(self, items: Items) -> str:
        return "terrain" if items[0].type == "TERRAIN" else str(items[0].lower())

    def unit_target(self, items: Items) -> Any:
        unit, part, hex = items
        target = m.UnitTarget(unit, None, hex)
        return part._replace(owner=target) if part else target

    def hex_target(self, items: Items) -> Any:
        hexes, part = items
        return m.HexTarget(hexes[0], part.name) if part and not hexes[1:] else hexes

    def part_target(self, items: Items) -> Any:
        if items[1:] and self.count(items) > 1:
            raise OrderError("An attack has one target. For several, write `each`, or a line for each.")
        return items[-1]._replace(plural=False) if items[1:] else items[-1]

    def ground_target(self, items: Items) -> m.Target:
        feature, *hexes = (item for item in without_marks(self, items) if item)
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
