"""The switches of an attack's panel: which target in the hex, and which guns."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.scenario.tables import UNKNOWN
from pbem.report.table.answers import Block, Choice, Choices, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.fire.battery import Battery
from pbem.report.table.fire.intent import Intent
from pbem.report.table.fire.marks import Mark
from pbem.report.table.unit_types import possible_types
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.names import on_map
from pbem.text import capital, counted

_PLAIN = ("gun", "squad")


def target_strips(draft: Draft, battery: Battery, intent: Intent, marks: Sequence[Mark]) -> list[Choices]:
    """Return a strip of all that can be aimed at in the hex, unless there is only one thing."""
    several = len({mark.unit.id for mark in marks if mark.unit}) > 1
    chips = []
    # An Ogre's treads are the usual target after its first weapon, so they must not be out of sight.
    for mark in (*marks[:1], *sorted(marks[1:], key=lambda mark: several or mark.part != "treads")):
        chip = Choice(mark.name, pick=replace(intent, target=mark.name, again=False).pick)
        if (unit := mark.unit) and mark.part:
            left = unit.treads if mark.part == "treads" else unit.weapons[mark.part]
            chip = replace(chip, label=_part(mark.part, unit.id * several), detail=f"{left} left")
        elif unit:
            chip = replace(chip, face=draft.face(unit))
        else:
            chip = replace(chip, label=_short_name(mark))
        chips.append(replace(chip, on=mark.name == intent.target))
    return [Choices(tuple(chips), layout="strip")] if chips[1:] else []


def parts_if_ogre(battery: Battery, mark: Mark) -> list[str]:
    """Return the weapons that a face-down target would have if it were an Ogre, of a type that it may be."""
    state = battery.state
    if not (mark.unit and mark.unit.type == UNKNOWN):
        return []
    ogres = [kind for kind in possible_types(state, [mark.unit.side]).values() if kind.kind == "ogre"]
    return [part for part in state.scenario.tables.weapons if any(kind.weapons.get(part) for kind in ogres)]


def blind_parts(battery: Battery, intent: Intent, mark: Mark) -> list[Block]:
    """Return the switches for those weapons. With none named, the shot goes to the treads (13.05)."""
    parts = parts_if_ogre(battery, mark)
    chosen = intent.part if intent.part in parts else ""
    chips = (
        Choice(_part(part or "treads", ""), pick=replace(intent, part=part).pick, on=part == chosen)
        for part in ("", *parts)
    )
    return [Choices(tuple(chips), "If it is an Ogre, hit its", "strip")] if parts else []


def _short_name(mark: Mark) -> str:
    """Return a name for a mark on the ground that tells it from the others in its hex."""
    return capital(mark.words.removeprefix("the ").removesuffix(f" in {mark.hex}"))


def _part(name: str, owner: str) -> str:
    name = "AP" if name == "ap" else name
    return f"{owner} {name}" if owner else capital(name)


class GunSwitches:
    """The switches for the guns that can join an attack."""

    def __init__(self, draft: Draft, battery: Battery, intent: Intent, able: Sequence[Shot]) -> None:
        self._draft, self._state, self._intent, self._able = draft, battery.state, intent, able
        self._counts = {(shot.unit, shot.weapon): shot.count for shot in intent.shots or ()}

    def _count(self, gun: Shot) -> int:
        return self._counts.get((gun.unit, gun.weapon), 0)

    def _with(self, counts: dict[Shot, int]) -> Pick:
        shots = (replace(gun, count=counts.get(gun, self._count(gun))) for gun in self._able)
        return replace(self._intent, shots=tuple(shot for shot in shots if shot.count), again=False).pick

    def strip(self) -> Choices:
        """Return a counter for each unit, and a button for each kind of an Ogre's weapons that adds one."""
        several, chips = len({gun.unit for gun in self._able}) > 1, []
        for gun in sorted(self._able, key=lambda gun: gun.weapon in MISSILES):
            count = self._count(gun)
            if gun.weapon in _PLAIN:
                face = self._draft.face(self._state.units[gun.unit])
                pick = self._with({gun: 0 if count else gun.count})
                chips.append(Choice(gun.unit, face=face, pick=pick, on=bool(count)))
                continue
            name, pick = (
                _part(gun.weapon, gun.unit * several),
                self._with({gun: (count + 1) % (gun.count + 1)}),
            )
            chips.append(Choice(name, f"{count} of {gun.count}", pick=pick, on=bool(count)))
            if gun.count > 2:
                chips.append(Choice("\N{MINUS SIGN}", pick=self._with({gun: count - 1}), off=not count))
        return Choices(tuple(chips), layout="strip")

    def shares(self) -> list[Block]:
        """Return a button for each counter with several squads or guns, which changes how many fire."""
        chips = []
        for gun in self._able:
            if gun.weapon in _PLAIN and gun.count > 1:
                count = self._count(gun)
                pick = self._with({gun: count - 1 if count > 1 else gun.count})
                chips.append(Choice(gun.unit, f"{count} of {counted(gun.count, gun.weapon)}", pick=pick))
        return [Choices(tuple(chips), "How many fire", "strip")] if chips else []

    def taps(self) -> dict[Hex, list[Choice]]:
        """Return, for each hex with guns that could join, the choice that takes them all in or out."""
        by_hex: dict[Hex, list[Shot]] = {}
        for gun in self._able:
            by_hex.setdefault(on_map(self._state.units[gun.unit]), []).append(gun)
        return {hex: [self._toggle(guns)] for hex, guns in by_hex.items()}

    def _toggle(self, guns: list[Shot]) -> Choice:
        if any(map(self._count, guns)):
            return Choice("Leave out", pick=self._with(dict.fromkeys(guns, 0)))
        joining = {gun: gun.count for gun in guns if gun.weapon not in MISSILES} or {guns[0]: 1}
        return Choice("Join the attack", pick=self._with(joining))
