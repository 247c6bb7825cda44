"""Showing a hint on the map. Its lines are in the pick, so the player's own draft stays until it is taken."""

from collections.abc import Iterator

from pbem.board.hexes import Hex
from pbem.orders.members import action_of
from pbem.orders.model import Fire, Launch, Move, Overrun
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Question, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire.planning import PLANNED
from pbem.report.table.scene import move_paths, paths_of
from pbem.report.table.stakes import defeat_by_sheet

HINT = "hint"
"""("hint", *LINES) shows a whole sheet in place of the draft."""

_IN_ONE_VIEW = 14  # hexes


def hinted(draft: Draft, pick: Pick) -> Draft:
    """Return the draft that a hint's lines would make."""
    return Draft(draft.view, draft.side, Question(pick[1:]), draft.live)


def hint_panel(own: Draft, hint: Draft) -> tuple[Offer, Choice | None]:
    """Return the offer that lists a hint and plays it, and the button that drops it."""
    drop, check = Choice("Drop it"), hint.check(ends=True)
    if not check.accepted:
        return Offer(title="This hint is out of date", blocks=[Words("Tap Hint for a new one.")]), drop
    everything = tuple(range(len(own.lines)))
    warnings = defeat_by_sheet(hint.view, hint.side, hint.sheet(ends=True), check)
    changes = tuple(
        Choice(label, add=lines, drop=everything, pick=pick, phase=own.view.phase)
        for label, lines, pick in _ways_to_change(hint)
    )
    kept = hint.lines[: len(own.lines)] == own.lines
    subtitle = (
        "In place of your unsent orders" if not kept else "It goes on from your moves" * bool(own.lines)
    )
    blocks: list[Block] = [
        Choices(changes, layout="strip"),
        *(Words(warning, "harm") for warning in warnings),
        *_lines(hint),
    ]
    return Offer(
        title="The computer's hint",
        subtitle=subtitle or "Nothing is played yet",
        blocks=blocks,
        paths=move_paths(check.events, hint.view.phase == "second movement"),
        focus=_focus(hint),
        main=Choice("Play it", add=hint.lines, drop=everything, sends="turn", warnings=tuple(warnings)),
    ), drop


def _by_phase(hint: Draft) -> tuple[list[int], list[int], list[int]]:
    """Return the numbers of the lines of each phase: movement or set-up, fire, and second movement."""
    actions = [(order.line, action_of(order)) for order in hint.orders]
    fire = {line for line, action in actions if isinstance(action, Fire | Launch)}
    second = {line for line, action in actions if isinstance(action, Move | Overrun) and action.second} - fire
    first = set(range(1, len(hint.lines) + 1)) - fire - second
    return sorted(first), sorted(fire), sorted(second)


def _ways_to_change(hint: Draft) -> Iterator[tuple[str, tuple[str, ...], Pick]]:
    """Yield a button's label, lines and pick for each phase, as taps change only a draft's last phase."""
    taken: list[int] = []
    labels = ("Change moves" if hint.view.turn else "Change it", "Change attacks", "Change 2nd moves")
    for label, numbers, pick in zip(labels, _by_phase(hint), ((), (PLANNED,), ()), strict=True):
        if more := [number for number in numbers if number - 1 not in hint.closers]:
            taken = sorted(taken + more)
            yield label, tuple(hint.lines[number - 1] for number in taken), pick


def _lines(hint: Draft) -> Iterator[Words]:
    """Yield each line. The attacks come first, with their odds, since the map shows the moves better."""
    first, fire, second = _by_phase(hint)
    for title, numbers in (
        ("Attacks", fire),
        ("Moves, which come first" if fire else "", first),
        ("", second),
    ):
        if title and numbers:
            yield Words(title, "heading")
        for number in numbers:
            attacks = (one for one in hint.checked.forecasts if one.line == number and not one.fallback)
            odds = ", ".join(dict.fromkeys(one.odds for one in attacks))
            yield Words(hint.lines[number - 1] + f" ({odds})" * bool(odds))


def _focus(hint: Draft) -> list[Hex]:
    """Return the hexes of the hint's attacks or, with none, those where its units end."""
    before, distance = hint.view.units, hint.view.board.distance
    shots = {hex for path in paths_of(hint) if path.kind == "shot" for hex in path.hexes}
    force = hint.state.force(hint.side)
    ends = {one.hex for one in force if one.hex and (one.id not in before or before[one.id].hex != one.hex)}
    hexes = sorted(shots or ends)
    return [hex for hex in hexes if distance(hexes[0], hex) <= _IN_ONE_VIEW]
