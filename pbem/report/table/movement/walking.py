"""Moving units to a hex with no enemy in it: alone, as a stack, onto friends, or at a risk."""

from collections.abc import Iterator

from pbem.board.hexes import Hex
from pbem.game.units import Unit
from pbem.report.table.answers import Block, Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.looking import terrain_in_words
from pbem.report.table.movement.legs import Leg, legs_of
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.text import counted, listed


class Walk:
    """Where some units, which share a hex or are all waiting to enter, can go together."""

    def __init__(self, movers: Movers, units: list[Unit]) -> None:
        self.movers, self.units, self.ids = movers, units, tuple(unit.id for unit in units)
        self.each = [legs_of(movers, unit) for unit in units]
        shared = (hex for hex in self.each[0] if all(hex in legs for legs in self.each))
        self.legs = {hex: [legs[hex] for legs in self.each] for hex in shared}
        self.friendly = [hex for hex in self.legs if movers.state.at(hex)]
        empty = [hex for hex in self.legs if not movers.state.at(hex)]
        self.empty = empty if empty and movers.fit(units, empty[0]) else []
        self.stacks = [hex for hex in self.friendly if movers.fit(units, hex)]
        # Once units have moved, a tap on a friend far more often means "now that one".
        self.fresh = not any(unit.activity.spent for unit in units)

    def on_the_map(self) -> Offer:
        """Return the hexes to tap, and a line on how much movement is left."""
        offer = self.taps([*self.empty, *self.stacks * self.fresh])
        if not self.units[0].hex:
            offer.focus = list(offer.taps)
        if not (self.empty or self.stacks):
            offer.blocks.append(
                Words(f"No free hex is in reach{' of them all' * (len(self.units) > 1)}.", "aside")
            )
        elif any(unit.hidden for unit in self.units):
            offer.blocks.append(Words("A unit that moves is turned face up.", "aside"))
        return Offer(subtitle=self._movement_left()) | offer

    def taps(self, hexes: list[Hex]) -> Offer:
        offer = Offer(taps={hex: [self._tap(hex)] for hex in hexes})
        offer.shades = {hex: "risky" if self._risks(hex) else "open" for hex in hexes}
        if risks := dict.fromkeys(risk for hex in hexes for risk in self._risks(hex)):
            offer.blocks.append(Words(f"Amber hexes: {', or '.join(risks)}."))
        return offer

    def _risks(self, hex: Hex) -> list[str]:
        return [leg.risk for leg in self.legs[hex] if leg.risk]

    def _tap(self, hex: Hex) -> Choice:
        legs = self.legs[hex]
        label = f"{'Move' if self.units[0].hex else 'Enter'} here"
        if any(leg.rolls for leg in legs):
            return Choice(label, pick=("chance", hex, *self.ids))
        return Choice(label, add=tuple(leg.line for leg in legs), pick=self.in_hand_after(legs))

    def in_hand_after(self, legs: list[Leg]) -> Pick:
        pairs = zip(self.units, legs, strict=True)
        ids = [unit.id for unit, leg in pairs if self.movers.goes_on(unit, leg.route)]
        return ("units", *ids) if ids else ()

    def _movement_left(self) -> str:
        unit = min(self.units, key=lambda unit: self.movers.points(unit) - unit.activity.spent)
        left = self.movers.points(unit) - unit.activity.spent
        bonus = any(leg.route.bonus for legs in self.legs.values() for leg in legs)
        if bonus and not left:
            return "Only the road bonus is left"
        points = counted(left, "point" if bonus else "movement point")
        return points + " left" * bool(unit.activity.spent) + ", +1 by road" * bonus

    def buttons(self) -> list[Choice]:
        """Return the button for the hexes with friends that a tap does not move to, if there are any."""
        if self.stacks and not self.fresh:
            return [Choice("Stack with a friend", pick=("onto", *self.ids))]
        return [Choice("Swap places", pick=("onto", *self.ids))] if any(self.swaps()) else []

    def swaps(self) -> Iterator[tuple[Hex, Choice]]:
        """Yield each exchange of hexes with a friend whose own is full, since neither could go first."""
        movers, (unit, *others) = self.movers, self.units
        full = (hex for hex in self.friendly if hex not in self.stacks and not self.legs[hex][0].rolls)
        for hex in full if unit.hex and not others else ():
            for friend in movers.own(*(there.id for there in movers.state.at(hex))):
                if movers.is_free(friend) and (route := movers.approach(friend, unit.hex or hex)):
                    venture = Venture(movers, self.legs[hex][0].line, movers.line(friend, route.path))
                    if venture.legal and not (route.risky or venture.uncertain or venture.crowding):
                        yield hex, Choice(f"Swap with {friend.id}", add=venture.lines)


def walk_of(movers: Movers, ids: Pick) -> Walk | None:
    """Return the walk of those units in a pick that can still move, or None if none can."""
    units = [unit for unit in movers.own(*ids) if movers.is_free(unit)]
    return Walk(movers, [unit for unit in units if unit.hex == units[0].hex]) if units else None


def onto_friends(draft: Draft, pick: Pick) -> Offer:
    """Answer ("onto", ID...): the hexes with friends that these units can join, or swap places with."""
    if not (walk := walk_of(movers_of(draft), pick[1:])):
        return Offer()
    offer = walk.taps(walk.stacks)
    for hex, choice in walk.swaps():
        offer.taps.setdefault(hex, []).append(choice)
        offer.shades[hex] = "risky" if walk.legs[hex][0].risk else "open"
    swaps = len(offer.taps) > len(walk.stacks)
    aims = listed(["stack there"] * bool(walk.stacks) + ["swap places"] * swaps, "or")
    heading = Offer(
        title=listed(walk.ids),
        subtitle=f"Tap a shaded friend to {aims}.",
        firm=True,
        shades={unit.hex: "chosen" for unit in walk.units if unit.hex},
        main=Choice("Cancel", pick=("units", *walk.ids)),
    )
    return heading | offer if offer.taps else Offer()


def chance(draft: Draft, pick: Pick) -> Offer:
    """Answer ("chance", HEX, ID...): ask before a move on which dice are rolled."""
    hex, walk = draft.hex(pick[1]), walk_of(movers_of(draft), pick[2:])
    if not walk or hex not in (*walk.empty, *walk.stacks):
        return Offer()
    venture = Venture(walk.movers, *(leg.line for leg in walk.legs[hex]))
    blocks: list[Block] = venture.notes()
    others = walk.taps([other for other in walk.empty if other != hex])
    return Offer(
        title=f"Move {listed(walk.ids)} to {hex}",
        subtitle=terrain_in_words(draft.state, hex),
        blocks=blocks,
        taps=others.taps,
        shades=others.shades | {hex: "chosen"},
        paths=venture.paths(),
        main=venture.button("Move and roll" if venture.sends else "Move", walk.in_hand_after(walk.legs[hex])),
    )
