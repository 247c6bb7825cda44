"""The strip of pieces in a set-up, and what is left to spend on them."""

from collections import Counter

from pbem.report.table.answers import Block, Choice, Choices
from pbem.report.table.draft import Draft
from pbem.report.table.setup.lineup import Lineup, line_for
from pbem.report.table.setup.stock import Piece, Purse
from pbem.text import capital, counted

_SINGULAR = {"armor units": "armor unit", "dummies": "dummy"}


def strips(draft: Draft, lineup: Lineup, held: str = "") -> list[Block]:
    """Return every piece, in an order that never changes, and then the reserves that have been bought."""
    purses = lineup.stock.purses
    # Infantry is listed last, where it would be out of sight on a phone.
    pieces = sorted(
        lineup.stock.pieces.values(), key=lambda one: (not purses[one.ways[0].purse].owed, one.code != "INF")
    )
    placed = tuple(_chip(draft, lineup, piece, held) for piece in pieces if not piece.reserve)
    waiting = tuple(_chip(draft, lineup, piece, held) for piece in pieces if piece.reserve)
    blocks: list[Block] = [Choices(placed, layout="strip")] if placed else []
    if waiting:
        blocks.append(Choices(waiting, "Buy reserves, to enter later" * bool(placed), "strip"))
    if bought := _reserves(draft, lineup):
        blocks.append(Choices(bought, "Your reserves. Tap one to give it back.", "strip"))
    return blocks


def name_of(piece: Piece) -> str:
    if piece.unit and piece.unit.title and piece.way and piece.way.given:
        mobile = piece.code != piece.way.given.type
        return capital(piece.unit.title) + f" ({piece.name})" * mobile
    return f"{piece.name}, {counted(piece.squads, 'squad')}" if piece.squads else piece.name


def _chip(draft: Draft, lineup: Lineup, piece: Piece, held: str) -> Choice:
    way = piece.way or piece.ways[-1]
    purse = lineup.stock.purses[way.purse]
    detail = f"costs {way.cost:g}" if purse.kind == "budget" else f"{purse.left:g} left"
    name, face = name_of(piece), draft.face(piece.unit) if piece.unit else ""
    if piece.reserve:
        drop, add = lineup.change(line_for(piece.words))
        return Choice(f"Reserve {name}", detail, face, add=add, drop=drop, off=not way.open)
    on = piece.key == held
    return Choice(name, detail, face, pick=() if on else ("piece", piece.key), on=on, off=not way.open)


def _reserves(draft: Draft, lineup: Lineup) -> tuple[Choice, ...]:
    waiting = [one for one in lineup.laid if not one.hex]
    counts, last = Counter(one.words for one in waiting), {one.words: one for one in waiting}
    chips = []
    for piece in lineup.stock.pieces.values():
        if piece.reserve and piece.unit and piece.words in last:
            drop, add = lineup.change(without=last[piece.words])
            label, detail = f"Give back {name_of(piece)}", f"have {counts[piece.words]}"
            chips.append(Choice(label, detail, draft.face(piece.unit), add=add, drop=drop))
    return tuple(chips)


def next_owed(lineup: Lineup) -> Choice | None:
    """Return the button that takes up a piece which must still be placed."""
    for piece in lineup.stock.pieces.values():
        if piece.way and lineup.stock.purses[piece.way.purse].owed:
            return Choice(f"Place {piece.unit.id if piece.unit else piece.code}", pick=("piece", piece.key))
    return None


def left_in_words(lineup: Lineup, first: Piece | None = None) -> str:
    """Return what is left in each purse. Those that pay for `first` lead, as the line may be cut short."""
    leading = {way.purse for way in first.ways} if first else set()
    purses = sorted(lineup.stock.purses.items(), key=lambda pair: (pair[0] not in leading, pair[1].owed))
    amounts = [_amount(purse).replace(" units", "").replace(" unit", "") for _, purse in purses if purse.left]
    return f"Left: {', '.join(amounts)}" if amounts else "Nothing is left to spend" * bool(purses)


def unspent(lineup: Lineup) -> list[str]:
    """Return each amount that could still buy or place something."""
    useful = {way.purse for piece in lineup.stock.pieces.values() for way in piece.ways if way.open}
    return [_amount(purse) for key, purse in lineup.stock.purses.items() if key in useful and purse.left]


def _amount(purse: Purse) -> str:
    if purse.owed:
        return purse.label if purse.total == 1 else f"{purse.left:g} x {purse.label}"
    noun, bracket, name = purse.label.partition(" (")
    noun = _SINGULAR.get(noun, noun.removesuffix("s")) if purse.left == 1 else noun
    return f"{purse.left:g} {noun}{bracket}{name}"


def limits_in_words(lineup: Lineup) -> str:
    """Return how full each zone with a strength limit is. What a side is given does not count."""
    limits = lineup.side_setup.setup.strength_limits
    return " ".join(
        f"The {zone} area has {lineup.side_setup.strength[zone]} of its {most} attack points."
        for zone, most in limits.items()
    )
