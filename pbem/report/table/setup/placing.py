"""Placing pieces in a set-up, and moving or removing those that are placed.

A tap on a placed piece only picks it. Stacking another there takes a button.
"""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.report.table import looking
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Shade, Words
from pbem.report.table.draft import Draft
from pbem.report.table.setup import shop
from pbem.report.table.setup.lineup import Laid, Lineup, line_for
from pbem.report.table.setup.stock import figures_of
from pbem.report.table.wording import why_refused
from pbem.text import capital


def taps_on_pieces(lineup: Lineup, *held: str) -> dict[Hex, list[Choice]]:
    """Return a tap for each hex with a piece. `held` is the pick for what could be stacked there."""
    return {one.hex: [Choice(one.hex, pick=("laid", one.hex, "0", *held))] for one in lineup.laid if one.hex}


def _in_hand(draft: Draft, lineup: Lineup, pick: Pick) -> Offer:
    """Answer ("piece", KEY), or ("piece", KEY, HEX) after a tap on a hex where it cannot go."""
    key, *tapped = pick[1:]
    piece = lineup.stock.pieces.get(key)
    if not piece or piece.reserve or not piece.way:  # the last one has just been placed
        return Offer()
    free, (drop, kept) = lineup.free_hexes(piece.words), lineup.change()
    taps = {hex: [Choice(hex, pick=("piece", key, hex))] for hex in draft.state.board.spots}
    for hex in free:
        taps[hex] = [Choice(hex, pick=("piece", key), add=(*kept, line_for(piece.words, hex)), drop=drop)]
    figures = figures_of(draft.state, piece.unit) if piece.unit else ""
    about = " ".join(filter(None, (figures and f"{capital(figures)}.", shop.limits_in_words(lineup))))
    hint = Words(about, "aside") if free else Words("No empty hex can take it.", "warning")
    if tapped and (reason := lineup.refusal(piece.words, draft.hex(tapped[0]))):
        hint = Words(why_refused(reason), "warning")
    strip, *reserves = shop.strips(draft, lineup, key)
    return Offer(
        title=f"{shop.name_of(piece)}: tap a hex",
        subtitle=shop.left_in_words(lineup, piece),
        blocks=[strip, *([hint] if hint.text else []), *reserves],
        taps=taps | taps_on_pieces(lineup, "piece", key),
        firm=True,
        shades=dict.fromkeys(free, "open"),
        main=Choice("Done"),
    )


def _picked(draft: Draft, lineup: Lineup, pick: Pick) -> Offer:
    """Answer ("laid", HEX, N, *HELD), for the Nth piece in a hex. HELD is what was in hand before."""
    hex, number, held = draft.hex(pick[1]), int(pick[2]), pick[3:]
    there = _at(lineup, hex)
    if not 0 <= number < len(there):
        return Offer()
    laid, back = there[number], held if held[:1] == ("piece",) else ()
    removal = lineup.change(without=laid)
    rest = lineup.after(removal)
    # Another piece may be paid for differently once this one is gone.
    trouble = why_refused(rest.problems[0].message) if rest.problems else ""
    free = [] if trouble else [one for one in rest.free_hexes(laid.words) if one != hex]
    taps = taps_on_pieces(lineup, "laid", hex, str(number))
    taps[hex] = [Choice(hex, pick=back)]
    for one in free:
        taps[one] = [Choice(one, pick=back, add=(*removal.add, line_for(laid.words, one)), drop=removal.drop)]
    remove = Choice("Remove", trouble, pick=back, add=removal.add, drop=removal.drop, off=bool(trouble))
    buttons = (remove, *_stacking(draft, lineup, hex, held))
    blocks: list[Block] = [Choices(buttons)]
    if there[1:]:
        chips = (
            Choice(
                _name(draft, one), face=_face(draft, one), pick=("laid", hex, str(n), *held), on=n == number
            )
            for n, one in enumerate(there)
        )
        blocks.append(Choices(tuple(chips), layout="strip"))
    blocks += looking.description(draft.state, laid.unit) if laid.unit else []
    blocks.append(Words(f"{hex}: {looking.terrain_in_words(draft.state, hex)}.", "aside"))
    shades: dict[Hex, Shade] = dict.fromkeys(free, "open")
    return Offer(
        title=_name(draft, laid),
        subtitle="Tap a shaded hex to move it there." if free else "It can move to no empty hex.",
        blocks=blocks,
        taps=taps,
        firm=True,
        shades=shades | {hex: "chosen"},
        main=Choice("Leave it here", pick=back),
    )


def _stacking(draft: Draft, lineup: Lineup, hex: Hex, held: Pick) -> list[Choice]:
    """Return the button that puts the piece that was in hand into this hex too, if the rules allow it."""
    if held[:1] == ("piece",):
        piece = lineup.stock.pieces.get(held[1])
        if not piece or lineup.refusal(piece.words, hex):
            return []
        drop, add = lineup.change(line_for(piece.words, hex))
        return [Choice(f"Stack a new {shop.name_of(piece)} here", pick=held[:2], add=add, drop=drop)]
    if held and held[1] != hex:
        for laid in _at(lineup, held[1])[int(held[2]) :][:1]:
            change = lineup.change(line_for(laid.words, hex), without=laid)
            if not lineup.after(change).problems:
                return [Choice(f"Stack {_name(draft, laid)} here", add=change.add, drop=change.drop)]
    return []


def _at(lineup: Lineup, hex: Hex) -> list[Laid]:
    return [one for one in lineup.laid if one.hex == hex]


def _name(draft: Draft, laid: Laid) -> str:
    if not laid.unit:
        return laid.words.capitalize()
    return capital(laid.unit.title) or draft.state.type_of(laid.unit).name


def _face(draft: Draft, laid: Laid) -> str:
    return draft.face(laid.unit) if laid.unit else ""


PICKS: dict[str, Callable[[Draft, Lineup, Pick], Offer]] = {"piece": _in_hand, "laid": _picked}
