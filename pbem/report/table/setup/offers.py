"""The set-up at the table: a strip of pieces, one tap for each that is placed, and a button to finish."""

from pbem.report.table.answers import Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.setup import placing, preparations, shop
from pbem.report.table.setup.lineup import Lineup
from pbem.report.table.wording import why_refused
from pbem.rules.setup.sample_setup import draft_setup
from pbem.text import listed

_PICKS = {**placing.PICKS, **preparations.PICKS}
_SUGGESTED = ("suggested",)
_IN_ONE_VIEW = 11  # hexes


def set_up(draft: Draft, pick: Pick) -> tuple[Offer, Choice]:
    """Answer any pick while the reader sets up. Return also the button that finishes the set-up."""
    lineup = Lineup(draft.view, draft.side, draft.lines, draft.orders)
    finish = _finish(draft, lineup)
    # Any other pick may be left from a turn that was undone.
    offer = _PICKS[pick[0]](draft, lineup, pick) if pick and pick[0] in _PICKS else Offer()
    offer = offer if offer.title else _nothing(draft, lineup, finish)
    hexes = [one.hex for one in lineup.laid if one.hex] if pick == _SUGGESTED else []
    # The middle of a scattered force may be empty ground.
    if hexes and all(draft.view.board.distance(hexes[0], hex) <= _IN_ONE_VIEW for hex in hexes):
        offer.focus = hexes
    return offer, finish


def _nothing(draft: Draft, lineup: Lineup, finish: Choice) -> Offer:
    """Say what there is to do, and lead to it."""
    extras = preparations.buttons(draft, lineup)
    if not (lineup.stock.pieces or extras):
        ready = Choice("I am ready", add=finish.add, sends="turn", tone="go")
        return Offer(title="Set up", blocks=[Words("You have nothing to place.")], main=ready)
    places = any(not piece.reserve for piece in lineup.stock.pieces.values())
    hint = "Tap a piece, then a hex." if places else "Tap a piece to buy it."
    main = None
    if not lineup.orders:
        sample = tuple(draft_setup(draft.view, draft.side))
        main = Choice("Suggest a set-up", pick=_SUGGESTED, add=sample, tone="go")
        hint += " Or take a suggestion."
    elif finish.off:
        main, hint = shop.next_owed(lineup) or preparations.next_owed(draft, lineup), finish.detail
    elif not finish.warnings:
        hint = "Tap Finish, or a piece to move it." if places else "Tap Finish to play."
    strip, *reserves = shop.strips(draft, lineup) or [Words("You have nothing to place.")]
    return Offer(
        title="Set up your forces",
        subtitle=shop.left_in_words(lineup),
        blocks=[strip, *reserves, Words(hint), *extras],
        taps=placing.taps_on_pieces(lineup),
        firm=True,
        main=main,
    )


def _finish(draft: Draft, lineup: Lineup) -> Choice:
    add = () if lineup.orders else ("pass",)
    if problems := (draft.check(*add) if add else draft.checked).problems:
        return Choice("Finish", why_refused(problems[0].message), off=True)
    unspent = shop.unspent(lineup) + preparations.unspent(lineup)
    warnings = (f"You still have {listed(unspent)}. What you leave is lost.",) if unspent else ()
    return Choice("Finish", add=add, sends="turn", warnings=warnings, tone="plain" if unspent else "go")
