"""Carrying out the `place` and `reserve` lines of a set-up (section 1)."""

import re
from collections import Counter
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import suggestion
from pbem.game import ground
from pbem.game.events import MineLaid, Placed, TerrainChanged
from pbem.game.figures import printed_strength
from pbem.game.scenario.forces import Allowance, Given, Setup
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, id_order, new_unit
from pbem.orders.model import Place, Reserve
from pbem.rules.engine.ids import make_way, next_id
from pbem.rules.engine.names import hex_named, is_title
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.movement.stacking import has_room, stacking_limit
from pbem.rules.setup.budgets import RULE, Budgets, area
from pbem.rules.setup.deployment import apply_start_limits
from pbem.rules.setup.veterans import Veterans, unused_id
from pbem.text import counted, listed

_SCREENED_IDS = 100  # sides that cannot see each other number from 1, 101, 201...
_MARKERS = ("MINE", "ROAD MINE", "CRATER")


def zone_hexes(view: State, side: str) -> frozenset[Hex]:
    """Return the hexes in which the side may place what its main budget buys."""
    hexes = area(view.scenario, (view.scenario.side(side).setup or Setup()).zones) or view.board.spots
    return frozenset(hex for hex in hexes if view.terrain_at(hex) != "crater")


class SideSetup:
    """One side's set-up in progress: what it has placed, must still place and can still afford.

    A unit that is refused changes nothing.
    """

    def __init__(self, play: Play) -> None:
        self.setup = play.scenario.side(play.side).setup or Setup()
        self.budgets = Budgets(play.scenario, self.setup)
        self.owed = [given for given in self.setup.given for _ in range(given.count)]
        self.veterans = Veterans(play, self.setup)
        self.tried: set[str] = set()  # the types of refused units, not to be reported as missing too
        self._plain: set[str] = set()  # the type last named, if by its code: its ids then use the code
        self._given: list[tuple[Given, Hex]] = []
        self._single: set[tuple[str, Hex]] = set()  # the hexes that a one-to-a-hex budget has used
        self.strength: Counter[str] = Counter()
        self._markers: Counter[str] = Counter()  # the dummies and craters placed so far

    def copy(self) -> "SideSetup":
        """Return a twin, on which a line can be tried with no effect here."""
        twin = copy(self)
        twin.budgets, twin.veterans = copy(self.budgets), copy(self.veterans)
        for part in (twin, twin.budgets, twin.veterans):
            held = vars(part)
            held |= {name: one.copy() for name, one in held.items() if isinstance(one, dict | list | set)}
        return twin

    def place(self, play: Play, order: Place) -> None:
        """Carry out a `place` line. Every hex is tried, and the faults are raised together at the end."""
        faults = []
        if order.what in self.veterans.units:
            self._place_named(play, order)
            return
        code = order.what if order.what in _MARKERS else self._type(play, order.what)
        infantry = code not in _MARKERS and play.scenario.tables.units[code].kind == "infantry"
        each, squads = (order.count or 1, []) if code in _MARKERS else _per_hex(play, order, infantry)
        for text in order.hexes:
            try:
                for count in squads or [0] * each:
                    self.place_one(play, code, hex_named(play.state, text), count)
            except Illegal as fault:
                self.tried.add(code)
                faults.append(fault)
        if faults:
            raise Illegal(
                faults[0].rule, " ".join(list(dict.fromkeys(fault.message for fault in faults))[:5])
            )

    def reserve(self, play: Play, order: Reserve) -> None:
        """Carry out a `reserve` line. Infantry is counted in squads, and comes in counters of three."""
        for count, word in order.units:
            code = self._type(play, word)
            infantry = play.scenario.tables.units[code].kind == "infantry"
            for squads in _counters(count) if infantry else [0] * count:
                self.reserve_one(play, code, squads)

    def reserve_one(self, play: Play, code: str, squads: int) -> None:
        """Buy one counter that waits off the map."""
        name = self._payer(self.budgets.sellers(code, reserve=True), code, squads, f"Another {code}", True)
        budget = self.budgets.budgets[name]
        self.budgets.pay(name, code, squads)
        unit = replace(self._new(play, code, None, squads), due=budget.turn or 0, gate=budget.gate)
        self._add(play, unit, budget)

    def place_one(self, play: Play, code: str, hex: Hex, squads: int = 0) -> None:
        """Place one counter, mine or crater. A unit is bought only if no given unit or veteran fits."""
        if code in _MARKERS:
            self._place_marker(play, code, hex)
            return
        unit = self._new(play, code, hex, squads)
        givens = [given for given in self.owed if code in (given.type, given.instead and given.instead.type)]
        _check_ground(play.state, unit, hex)
        if givens:
            self._place_given(play, unit, hex, givens[0])
        elif veteran := self.veterans.next_of(code):
            self._place_veteran(play, replace(veteran, hex=hex), hex)
        elif squads and squads <= self.veterans.squads[code]:
            self._place_veteran(play, unit, hex)
        elif play.state.type_of(unit).kind == "dummy":
            _check_zone(play.state, hex, self.setup.zones)
            self._take_marker("dummies", "13.06")
            self._add(play, unit, None)
        else:
            self._buy(play, unit, hex)

    def check_complete(self, play: Play) -> None:
        """Refuse the set-up if a required unit is not placed, and note any budget that is left unspent."""
        for given, count in Counter(given for given in self.owed if given.type not in self.tried).items():
            name = given.title or play.scenario.tables.units[given.type].name
            hexes = area(play.scenario, given.zones) or zone_hexes(play.state, play.side)
            example = f"place {given.type} at {min(sorted(hexes), key=lambda hex: hex[-2:])}"
            missing = f"Your {name} is" if given.count == 1 else f"{count} of your {given.count} ({name}) are"
            play.fail(Illegal(RULE, f"{missing} not placed. Add a line such as: {example}"), None)
        if absent := self._veterans_missing(play):
            what, hex = absent[0]
            advice = f"Add a line such as: place {'1 ' * (' ' in what)}{what.split()[-1]} at {hex}"
            names = listed(name for name, _ in absent)
            play.fail(
                Illegal(RULE, f"You brought {names} to this battle, still to be placed. {advice}"), None
            )
        if self.veterans.can_repair and not play.problems:
            play.note(
                f"You have {counted(self.veterans.points, 'repair point')} unspent, which cannot be kept.",
                lasting=True,
            )
        for unspent in self.budgets.unspent() if not play.problems else ():
            play.note(f"You have {unspent} unspent, which cannot be added later.", lasting=True)

    def _type(self, play: Play, word: str) -> str:
        """Return the code of the unit type that a word names. Raise Illegal if there is none."""
        known = [code for budget in self.budgets.budgets.values() for code in budget.types]
        tables, titled = play.scenario.tables, [one for one in self.setup.given if is_title(word, one.title)]
        code = tables.type_named(word) or tables.type_named(re.sub(r"\bSQUADS?\b", "", word))
        if titled and code not in (*known, *(given.type for given in self.setup.given)):
            if titled[0] not in self.owed:
                raise Illegal(RULE, f"Your {titled[0].title} is placed already.")
            self.owed.sort(key=lambda given: given != titled[0])  # the first of its type is the one placed
            return titled[0].type
        if code:
            self._plain = {code} if word.upper() in (code, f"{code}S") else set()
            return code
        raise Illegal(
            RULE, f"There is no unit type {word}.{suggestion(word, known + [g.type for g in self.owed])}"
        )

    def _new(self, play: Play, code: str, hex: Hex | None, squads: int) -> Unit:
        """Return a new unit with the next free id, without placing it."""
        id = next_id(play, code, by_code=code in self._plain)
        if play.scenario.screened:
            prefix, first = id_order(id)[0], _SCREENED_IDS * play.scenario.side_names.index(play.side)
            own = (
                id_order(unit.id)
                for unit in play.state.force(play.side)
                if unit.id not in self.veterans.units
            )
            id = f"{prefix}{max((number for stem, number, _ in own if stem == prefix), default=first) + 1}"
        # A counter that goes face down has this id only for a moment, so no other need give it up.
        id = unused_id(play.scenario, id, play.state.units if hex and self.setup.camouflaged else ())
        return new_unit(play.scenario.tables.units[code], id, play.side, code, hex).with_figures(
            squads=squads or None
        )

    def _add(self, play: Play, unit: Unit, budget: Allowance | None) -> None:
        """Put the unit into the game, with any free riders that its budget provides."""
        make_way(play, unit.id)
        play.emit(Placed(apply_start_limits(play.scenario, unit)))
        if budget and (squads := budget.riders.get(unit.type)):
            rider = replace(
                self._new(play, "INF", unit.hex, squads), riding=unit.id, due=unit.due, gate=unit.gate
            )
            self._add(play, rider, None)

    def _place_given(self, play: Play, unit: Unit, hex: Hex, given: Given) -> None:
        state = play.state
        _check_zone(state, hex, () if given.anywhere else given.zones or self.setup.zones)
        for other, there in self._given:
            gap = state.board.distance(hex, there)
            if other.apart and gap < given.apart:
                raise Illegal(
                    RULE, f"{hex} is {gap} hexes from {there}, and these must be {given.apart} apart."
                )
            if other.one_per_hex and given.one_per_hex and not gap:
                raise Illegal(RULE, f"{hex} has its {other.type} already. These go one to a hex.")
        self.owed.remove(given)
        self._given.append((given, hex))
        piece = given if unit.type == given.type else given.instead or given
        unit = unit.with_figures(defense=piece.defense, sp=piece.sp, points=given.points)
        self._add(play, replace(unit, title=given.title), None)

    def _buy(self, play: Play, unit: Unit, hex: Hex) -> None:
        budgets, state = self.budgets, play.state
        sellers = budgets.sellers(unit.type, reserve=False)
        here = [
            name
            for name in sellers
            if hex in (area(state.scenario, budgets.zones(name, unit.type)) or (hex,))
        ]
        if sellers and not here:
            _check_zone(
                state, hex, tuple(zone for name in sellers for zone in budgets.zones(name, unit.type))
            )
        if here and not (here := [name for name in here if (name, hex) not in self._single]):
            raise Illegal(RULE, f"{hex} has a counter from this budget already. These go one to a hex.")
        squads = unit.squads - self.veterans.squads[unit.type]  # leftover veteran squads are free
        name = self._payer(here, unit.type, squads, f"{unit.type} in {hex}", False)
        self.strength.update(self._added_strength(state, unit, hex))
        budget = budgets.budgets[name]
        budgets.pay(name, unit.type, squads)
        self.veterans.squads[unit.type] = 0
        self._single |= {(name, hex)} if budget.one_per_hex else set()
        self._add(play, unit.with_figures(sp=budget.sp if unit.sp else None), budget)

    def _place_named(self, play: Play, order: Place) -> None:
        """Place a veteran that the order names by its id."""
        unit = self.veterans.units[order.what]
        if len(order.hexes) > 1 or order.count is not None:
            raise Illegal(RULE, f"{unit.id} is one counter. Write: place {unit.id} at {order.hexes[0]}")
        if unit.id in play.state.units or not (unit.id in self.veterans.unplaced or unit.squads):
            raise Illegal(RULE, f"{unit.id} is placed already, or waits off the map to enter by `move`.")
        self.tried.add(unit.type)
        hex = hex_named(play.state, order.hexes[0])
        if unit.squads > self.veterans.squads[unit.type]:
            raise Illegal(RULE, f"The squads of {unit.id} are placed already, in other counters.")
        _check_ground(play.state, unit, hex)
        self._place_veteran(play, replace(unit, hex=hex), hex)
        self.tried.discard(unit.type)

    def _place_veteran(self, play: Play, unit: Unit, hex: Hex) -> None:
        _check_zone(play.state, hex, self.setup.zones)
        self.strength.update(self._added_strength(play.state, unit, hex))
        if unit.squads:
            self.veterans.squads[unit.type] -= unit.squads
        else:
            self.veterans.unplaced.remove(unit.id)
        self._add(play, unit, None)

    def _veterans_missing(self, play: Play) -> list[tuple[str, Hex]]:
        """Return each veteran that is still to be placed, with a hex that it could go in.

        A veteran that fits in no hex is left out, and stays behind.
        """
        state, veterans, missing = play.state, self.veterans, []
        units = [veterans.units[id] for id in veterans.unplaced]
        units += [self._new(play, code, None, 1) for code in +veterans.squads]
        for unit in (unit for unit in units if unit.type not in self.tried):
            for hex in sorted(zone_hexes(state, play.side)):
                with suppress(Illegal):
                    _check_ground(state, unit, hex)
                    self._added_strength(state, unit, hex)
                    left = veterans.squads[unit.type]
                    missing.append((f"{left} {unit.type}" if left else unit.id, hex))
                    break
        return missing

    def _added_strength(self, state: State, unit: Unit, hex: Hex) -> dict[str, int]:
        """Return the attack strength that the unit adds to each limited zone. Raise Illegal if too much."""
        strength = printed_strength(state, unit)
        limited = [zone for zone in self.setup.strength_limits if hex in state.scenario.zone(zone)]
        for zone in limited:
            if (total := self.strength[zone] + strength) > (most := self.setup.strength_limits[zone]):
                over = f"{unit.type} in {hex} brings the {zone} area to {total} attack points"
                raise Illegal(RULE, f"{over}, and it may hold {most}. Place it elsewhere.")
        return dict.fromkeys(limited, strength)

    def _payer(self, names: list[str], code: str, squads: int, what: str, reserve: bool) -> str:
        """Return the first of these budgets that can pay for the counter. Raise Illegal if none can."""
        if not names:
            raise self.budgets.not_for_sale(code, reserve)
        for name in names:
            if not (reason := self.budgets.cannot_pay(name, code, squads)):
                return name
        raise Illegal(RULE, f"{what} {reason}.")

    def _take_marker(self, name: str, rule: str) -> None:
        if self._markers[name] == (most := getattr(self.setup, name)):
            raise Illegal(rule, f"You have {f'only {most}' if most else 'no'} {name} to place.")
        self._markers[name] += 1

    def _place_marker(self, play: Play, what: str, hex: Hex) -> None:
        state = play.state
        if what != "CRATER":
            lay_mine(play, hex, road=what == "ROAD MINE")
            return
        _check_no_crater(state, hex)
        if state.at(hex) or hex in state.board.rail_hexes or state.board.terrain[hex] == "water":
            raise Illegal("2.012", f"A crater cannot go on water, rails or a unit, as in {hex}.")
        self._take_marker("craters", "2.012")
        play.emit(TerrainChanged(hex, "crater"))


def lay_mine(play: Play, hex: Hex, road: bool = False) -> None:
    """Lay one of the mines that the side's set-up gives it (13.04)."""
    state, most = play.state, (play.scenario.side(play.side).setup or Setup()).mines
    _check_no_crater(state, hex)
    if road and not ground.has_way(state, hex):
        raise Illegal("13.04", f"{hex} has no road or railroad. Write: place mine at {hex}")
    if sum(state.mines.values()) - sum(play.start.mines.values()) >= most:
        raise Illegal("13.04", f"You have {f'only {most}' if most else 'no'} mines to place.")
    play.emit_secret(play.side, MineLaid(play.side, hex, road))


def _check_no_crater(state: State, hex: Hex) -> None:
    if state.terrain_at(hex) == "crater":
        raise Illegal("2.012", f"{hex} is a crater already.")


def _check_zone(state: State, hex: Hex, zones: tuple[str, ...]) -> None:
    hexes = area(state.scenario, zones)
    if hexes is not None and hex not in hexes:
        nearest = min(sorted(hexes), key=lambda other: state.board.distance(hex, other))
        areas = listed(dict.fromkeys(zones), "or")
        raise Illegal(RULE, f"{hex} is not in the {areas} area. The nearest hex that is: {nearest}.")


def _check_ground(state: State, unit: Unit, hex: Hex) -> None:
    """Raise Illegal if terrain, an enemy or the stacking limit keeps the unit from starting in the hex."""
    if state.terrain_at(hex) == "crater":
        raise Illegal("2.012", f"{hex} is a crater, where no unit may start.")
    swims = state.type_of(unit).mobility in ("ogre", "gev", "marine")
    if state.board.terrain[hex] == "water" and not (swims or ground.river_bridge(state, hex)):
        raise Illegal("2.016", f"{hex} is water, where only Ogres, GEVs and Marines may start.")
    if state.enemies_at(hex, unit.side) and not state.scenario.screened:
        raise Illegal("5.03", f"The enemy is in {hex}.")
    if not has_room(state, unit, hex):
        _, rule, limit = stacking_limit(state)
        raise Illegal(
            rule, f"{hex} already holds {listed(u.id for u in state.friends_at(hex, unit.side))}. {limit}."
        )


def _counters(squads: int) -> list[int]:
    """Divide squads into counters, and return the size of each: 7 gives [3, 3, 1]."""
    full, rest = divmod(squads, COUNTER_SQUADS)
    return [COUNTER_SQUADS] * full + [rest] * bool(rest)


def _per_hex(play: Play, order: Place, infantry: bool) -> tuple[int, list[int]]:
    """Return the count that a `place` line puts in each hex, and for infantry the size of each counter."""
    count = 1 if order.count is None else order.count
    most = stacking_limit(play.state)[0] // (1 if infantry else COUNTER_SQUADS)
    if not infantry and count > 1 and count == len(order.hexes):
        if most == 1:
            return 1, []
        advice = "For one in each hex leave out the number; for more, write a line for each hex."
        raise Ambiguous(RULE, f"This could be {count} in all, or {count} in each hex. {advice}")
    if not 1 <= count <= most:
        _, rule, limit = stacking_limit(play.state)
        raise Illegal(rule, f"This puts {count} in each hex that it lists. {limit}.")
    return count, _counters(count) if infantry else []
