"""Going into an enemy's hex other than to overrun it: to ram, to drive over infantry, or to pass."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.looking import terrain_in_words
from pbem.report.table.movement.losses import outcomes
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.movement.routes import Route
from pbem.text import listed


class Thrust(NamedTuple):
    """One legal way for a unit to go into an enemy's hex."""

    unit: Unit
    route: Route
    words: str  # the last step, as an order has it
    verb: str
    target: str
    venture: Venture

    @property
    def label(self) -> str:
        again = self.unit.hex == self.route.path[-1] and self.unit.activity.spent
        return f"{self.verb} {self.target}{' again' if again else ''}"

    @property
    def attacks(self) -> bool:
        return not self.verb.startswith("Move in")

    @property
    def pick(self) -> Pick:
        return "ram", self.route.path[-1], self.unit.id, self.words

    def choice(self) -> Choice:
        """Return the button that leads to the thrust's panel, or makes it if there is nothing to ask."""
        venture = self.venture
        if self.verb == "Ram" or venture.uncertain or venture.sends or venture.crowding or venture.defeat:
            return Choice(self.label, pick=self.pick)
        return Choice(self.label, add=venture.lines, pick=self.in_hand_after())

    def in_hand_after(self) -> Pick:
        after = self.venture.play.unit(self.unit.id)
        stopped = after.fate or after.activity.halted or not self.venture.movers.goes_on(after)
        return () if stopped else ("units", after.id)


def thrusts(movers: Movers, unit: Unit, hex: Hex) -> Iterator[Thrust]:
    """Yield the different things that a unit which is free to move can do to the enemy in a hex."""
    state = movers.state
    enemies = state.enemies_at(hex, unit.side)
    if not enemies or not (route := movers.approach(unit, hex)):
        return
    overruns, seen = state.scenario.uses_overruns, set()
    known = (enemy for enemy in enemies if not (overruns and is_unknown(movers.play, enemy)))
    rams = [f"ram {enemy.id}" for enemy in known if not (enemy.riding or enemy.squads)]
    for words in (*[hex] * (not overruns), *rams, *[f"through {hex}"] * (unit.hex != hex)):
        thrust = _thrust(movers, unit, route, words)
        if thrust and thrust.venture.crowding and unit.hex != hex:  # it may have stopped short, on a friend
            full = frozenset(near for near in state.board.neighbours(hex) if not movers.fit([unit], near))
            other = movers.approach(unit, hex, full)
            thrust = _thrust(movers, unit, other, words) if other else thrust
        if thrust and thrust.label not in seen and _can_end(thrust):
            seen.add(thrust.label)
            yield thrust


def _thrust(movers: Movers, unit: Unit, route: Route, words: str) -> Thrust | None:
    *way, hex = route.path
    venture = Venture(movers, movers.line(unit, tuple(way), words))
    if not venture.legal:
        return None
    events, enemies = venture.play.events, movers.state.enemies_at(hex, unit.side)
    names = listed(enemy.id for enemy in enemies if not enemy.riding)
    if rammed := [one.target for one in events if isinstance(one, ev.Rammed) and one.counts]:
        return Thrust(unit, route, words, "Ram", rammed[0], venture)
    if words.startswith("ram"):
        ruled = not movers.state.scenario.uses_overruns and venture.uncovers
        return Thrust(unit, route, words, "Ram", words.removeprefix("ram "), venture) if ruled else None
    if any(isinstance(event, ev.Reduced) for event in events):
        return Thrust(unit, route, words, "Drive over", names, venture)
    if venture.uncovers:
        rams = words == hex and movers.state.type_of(unit).kind == "ogre"
        return Thrust(unit, route, words, "Ram" if rams else "Move in on", names, venture)
    fights = any(venture.play.in_doubt(enemy.id, "health") for enemy in enemies)
    return Thrust(unit, route, words, "Run down" if fights else "Move in with", names, venture)


def _can_end(thrust: Thrust) -> bool:
    """Return whether the unit may stop where the thrust leaves it, or else attacks and can go on."""
    if not thrust.venture.crowding:
        return True
    return thrust.attacks and bool(thrust.in_hand_after())


def first_ram(movers: Movers, hex: Hex) -> Thrust | None:
    """Return a ram on the hex by the unit best fitted for it, or None if no unit can make one."""
    return next(_rams_by_each(movers, hex), None)


def _rams_by_each(movers: Movers, hex: Hex) -> Iterator[Thrust]:
    state = movers.state
    free = [unit for unit in units_of(state, movers.side) if not unit.fate and movers.is_free(unit)]
    if state.scenario.uses_overruns and not _can_be_rammed(movers, hex):
        return
    for unit in sorted(free, key=lambda unit: (not unit.treads, state.type_of(unit).points)):
        ways = (one for one in thrusts(movers, unit, hex) if one.attacks)
        if not unit.squads and (thrust := next(ways, None)):
            yield thrust


def _can_be_rammed(movers: Movers, hex: Hex) -> bool:
    """Return False if it is not worth trying every unit's ram, in a game with overruns."""
    enemies = movers.state.enemies_at(hex, movers.side)
    large = any(enemy.sp or movers.is_train(enemy) for enemy in enemies)
    return large or "peters-ramming" in movers.state.scenario.options


def ram(draft: Draft, pick: Pick) -> Offer:
    """Answer ("ram", HEX, UNIT, STEP): what that way into the hex would do, and the other ways."""
    movers, (_, name, id, words) = movers_of(draft), pick
    hex, units = draft.hex(name), [unit for unit in movers.own(id) if movers.is_free(unit)]
    ways = [thrust for unit in units for thrust in thrusts(movers, unit, hex)]
    if not ways:
        return Offer()
    thrust = next((one for one in ways if one.words == words), ways[0])
    blocks, lost = _forecast(thrust)
    if ways[1:]:
        chips = (Choice(one.label, pick=one.pick, on=one is thrust) for one in ways)
        blocks.append(Choices(tuple(chips), layout="strip"))
    if (others := list(_rams_by_each(movers, hex)))[1:]:
        rammers = (
            Choice(one.unit.id, face=draft.face(one.unit), pick=one.pick, on=one.unit.id == id)
            for one in others
        )
        blocks.append(Choices(tuple(rammers), "Ram with", "strip"))
    venture = thrust.venture
    warnings = (f"{id} is destroyed by its own ram.",) * (id in lost)
    label = thrust.verb if thrust.attacks else "Move in"
    return Offer(
        title=f"{thrust.label} with {id}" if thrust.attacks else f"Move {id} into {hex}",
        subtitle=f"{hex}: {terrain_in_words(draft.state, hex)}",
        blocks=blocks,
        shades={**{unit.hex: "helper" for unit in units if unit.hex}, hex: "foe"},
        paths=venture.paths(),
        focus=[hex],
        main=venture.button(label, thrust.in_hand_after(), warnings),
    )


def _forecast(thrust: Thrust) -> tuple[list[Block], set[str]]:
    """Return what the thrust would do, and the units that it is sure to destroy."""
    unit, venture, movers = thrust.unit, thrust.venture, thrust.venture.movers
    after = venture.play.unit(unit.id)
    halt = f" If it is armed, {unit.id} stops short." * (not thrust.attacks)
    blocks: list[Block] = [Words(f"The enemy here is face down, and will be turned up.{halt}")]
    lost = {unit.id} if after.fate else set()
    if not venture.uncovers:
        way = thrust.route.path[:-1]
        before = movers.trial(movers.line(unit, way)).state if way else movers.state
        blocks, lost = outcomes(before, unit.side, movers.line(unit, (), thrust.words))
    if after.activity.halted and not after.fate:
        blocks.append(Words(f"This ends the move of {unit.id}.", "aside"))
    if venture.crowding:
        blocks.append(Words(f"{unit.id} cannot stay in {after.hex}, and must then move on.", "warning"))
    return [*blocks, *venture.notes()], lost
