"""Answering the table: each kind of pick goes to the module that knows it, and the parts are put together."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.state import State
from pbem.report.document.vocabulary import Reword, own_words
from pbem.report.pages.board_drawing import marks_of
from pbem.report.table import looking, picking, reference
from pbem.report.table.answers import (
    Answer,
    Block,
    Choice,
    Choices,
    Offer,
    Pick,
    Question,
    Words,
    block_in,
    choice_in,
)
from pbem.report.table.danger import danger
from pbem.report.table.draft import Draft
from pbem.report.table.ending import ending, typed_in_full, way_on
from pbem.report.table.fire import offers as fire
from pbem.report.table.hint import HINT, hint_panel, hinted
from pbem.report.table.movement import offers as movement
from pbem.report.table.movement.movers import has_moved
from pbem.report.table.option_orders import offers as option_orders
from pbem.report.table.scene import counters_of, paths_of
from pbem.report.table.setup.offers import set_up

_LOOKS: dict[str, Callable[[Draft, Pick], Offer]] = {
    "hex": picking.hex_picked,
    "units": picking.units_picked,
    "danger": danger,
    "aims": reference.aims,
    "forces": reference.forces,
}
_ORDERS = {"end": ending, **movement.PICKS, **fire.PICKS, **option_orders.PICKS}
_ANY_TIME = ("standing",)
_LIST = "list"  # ("list", HEX, *PICK) lists what a tap on the hex could mean, with PICK in hand


def answer(view: State, side: str, question: Question, live: bool = True) -> Answer:
    """Return what the draft does, and what can be done next with the pick in hand.

    Only the side's view is read, and no die is rolled. Raises `InputError` for a pick that means nothing.
    """
    draft, pick = Draft(view, side, question, live), question.pick
    listing = draft.hex(pick[1]) if pick[:1] == (_LIST,) and pick[1:] else None
    pick = pick[2:] if listing else pick
    try:
        if pick[:1] == (HINT,) and draft.playing:
            own, draft = draft, hinted(draft, pick)
            offer, end = hint_panel(own, draft)
        else:
            offer, end = _offer(draft, pick)
    except (ValueError, LookupError) as error:  # too few words, or ones that the judge never gave
        raise InputError(f"The pick {' '.join(pick)[:80]!r} means nothing here.") from error
    if listing:
        offer = _listed(draft, offer, listing, pick)
    say = own_words(view)
    counters = counters_of(draft.state, draft.faces, frozenset() if pick[:1] == (HINT,) else _spent(draft))
    return Answer(
        title=say(offer.title),
        subtitle=say(offer.subtitle),
        blocks=[block_in(say, block) for block in _gathered(offer.blocks)],
        taps={hex: _tap(draft, offer, hex, pick, say) for hex, choices in offer.taps.items() if choices},
        shades=offer.shades,
        paths=list(dict.fromkeys(paths_of(draft) + offer.paths)),
        tags=marks_of(draft.state) | offer.tags,
        focus=offer.focus,
        counters=counters,
        faces=draft.faces.drawn(known=view),
        phase=draft.phase,
        held=offer.held,
        idle=offer.idle and not listing,
        main=offer.main and choice_in(say, offer.main),
        end=end,
        now=offer.now and choice_in(say, offer.now),
    )


def _offer(draft: Draft, pick: Pick) -> tuple[Offer, Choice | None]:
    """Return the offer for a pick, and the button that leads on."""
    kind = pick[0] if pick else ""
    if draft.faults:
        return _mending(draft), None
    if draft.playing and not draft.view.turn:
        offer, finish = set_up(draft, pick)
        if kind in _LOOKS:  # the pieces stay within reach
            offer = _LOOKS[kind](draft, pick) | replace(offer, focus=[])
        return _ORDERS[kind](draft, pick) if kind in _ANY_TIME else offer, finish
    if draft.closers:
        return ending(draft, pick) if kind == "end" else typed_in_full(draft), None
    end = way_on(draft) if draft.playing else None
    if kind in _LOOKS:
        return _LOOKS[kind](draft, pick), end
    if kind and (draft.playing or kind in _ANY_TIME):
        offer = _ORDERS[kind](draft, pick)
        return offer if offer.title else offer | picking.nothing(draft), end
    return picking.nothing(draft), end


def _mending(draft: Draft) -> Offer:
    """Explain the faults of a draft that was typed, or that the position has left behind."""
    lines = {min(fault.line, len(draft.lines)) - 1 for fault in draft.faults if fault.line}
    lines = lines or set(draft.closers) or {len(draft.lines) - 1}
    blocks: list[Block] = [
        Words(f"{fault.text}: {fault.message}" if fault.text else fault.message, "warning")
        for fault in draft.faults
    ]
    label = "Take out these lines" if len(lines) > 1 else "Take out this line"
    return Offer(title="These orders cannot be played", blocks=blocks, main=Choice(label, drop=tuple(lines)))


def _gathered(blocks: list[Block]) -> list[Block]:
    """Return the blocks with all their loose buttons in one row, where the first of them was."""
    loose = [one for one in blocks if isinstance(one, Choices) and one.layout == "wrap" and not one.title]
    if not loose[1:]:
        return blocks
    row = Choices(tuple(choice for one in loose for choice in one.choices))
    return [row if one is loose[0] else one for one in blocks if not any(one is other for other in loose[1:])]


def _spent(draft: Draft) -> frozenset[str]:
    """Return the reader's units that have had their move, and have nothing to fire at."""
    if not (draft.playing and draft.view.turn) or draft.faults:
        return frozenset()
    force = list(draft.state.force(draft.side))
    moved = {unit.id for unit in force if has_moved(unit)}
    if draft.phase != "movement":
        moved |= {unit.id for unit in force if not movement.can_move(draft, unit)}
    return frozenset(moved and moved - fire.still_armed(draft))


def _tap(draft: Draft, offer: Offer, hex: Hex, pick: Pick, say: Reword) -> Choice:
    """Return what a tap on the hex does. Where it could mean two things, neither takes it."""
    first, *others = offer.taps[hex]
    friends = not offer.firm and any(unit.side == draft.side for unit in draft.state.at(hex))
    return Choice(hex, pick=(_LIST, hex, *pick)) if others or friends else choice_in(say, first)


def _listed(draft: Draft, offer: Offer, hex: Hex, pick: Pick) -> Offer:
    """Return the offer with its panel replaced by all that a tap on the hex could mean."""
    choices, there = offer.taps.get(hex, []), draft.state.at(hex)
    rows = (picking.row_for(draft, unit) for unit in there)
    own = any(unit.side == draft.side for unit in there)
    blocks: list[Block] = [
        Choices(tuple(choices)),
        Choices(tuple(rows), "Or take up a unit that is here" if own else "In this hex", "rows"),
    ]
    only_move = len(choices) == 1 and not (choices[0].sends or choices[0].off)
    return replace(
        offer,
        title=f"{offer.title} to {hex}?" if only_move and pick[:1] == ("units",) else f"Hex {hex}",
        subtitle=looking.terrain_in_words(draft.state, hex),
        blocks=blocks[only_move:],
        shades=offer.shades | {hex: "chosen"},
        focus=[hex],
        main=replace(choices[0], tone="go") if only_move else Choice("Back", pick=pick),
    )
