"""The train: its runs along the rails, its speed, and uncoupling."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.entry_exit import entry_hexes
from pbem.game.state import State
from pbem.game.trains import SPEEDS, halves, speed_name, train_id
from pbem.game.units import Unit
from pbem.orders.model import Speed
from pbem.report.legality import tried
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.looking import terrain_in_words
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.rules.movement.routes import armed
from pbem.rules.movement.train import ahead, finish_run, hexes_run, trains_of
from pbem.text import counted

_Path = tuple[Hex, ...]
_ABOUT_SPEED = "That is how many hexes it goes in a turn. Later it can change by only one step a turn."


def lead_of(state: State, half: Unit) -> Unit:
    return halves(state, half)[0]


def can_run(movers: Movers, half: Unit) -> bool:
    """Return whether this is the leading half of a train that may go further in this phase."""
    state = movers.state
    if not movers.open or movers.second or lead_of(state, half).id != half.id or movers.hindrance(half):
        return False
    return hexes_run(state, half) <= half.speed


def _speed_lines(draft: Draft, lead: Unit) -> tuple[int, ...]:
    """Return the draft's lines that set this train's speed, counted from 0."""
    orders = (order for order in draft.orders if isinstance(order, Speed))
    return tuple(order.line - 1 for order in orders if order.unit in (train_id(lead), lead.type))


def _needs_speed(movers: Movers, lead: Unit) -> bool:
    """Return whether the train waits to enter, and would do so at 0/1 only because nobody has chosen."""
    return not (lead.hex or lead.speed or _speed_lines(movers.draft, lead))


def _onward(state: State, lead: Unit) -> list[Hex]:
    """Return the hexes worth trying as the train's next. The rules say which of them it may enter."""
    if not lead.hex:
        return [hex for hex in entry_hexes(state, lead) if hex in state.board.rail_hexes]
    train = halves(state, lead)
    behind = [] if lead.speed else _behind(state, train)
    return [*ahead(state, lead), *behind]


def _behind(state: State, train: list[Unit]) -> list[Hex]:
    last, taken = train[-1].hex or "", [half.hex for half in train]
    near = state.board.neighbours(last) if last else ()
    linked = [hex for hex in near if frozenset((last, hex)) in state.board.rails and hex not in taken]
    return [hex for hex in linked if hex not in ahead(state, train[0])]


def _runs(
    movers: Movers, lead: Unit, path: _Path = (), state: State | None = None
) -> Iterator[tuple[_Path, Venture]]:
    """Yield each path that the train may begin to take, however short, and what it does."""
    state = state or movers.state
    for hex in _onward(state, lead_of(state, lead)):
        venture = Venture(movers, _line(lead, *path, hex))
        if venture.legal:
            yield (*path, hex), venture
            after = venture.play.state
            # A check takes back steps that a die may prevent, so the count of hexes must stop it too.
            if halves(after, lead) and len(path) + hexes_run(movers.state, lead) < lead.speed:
                yield from _runs(movers, lead, (*path, hex), _at(after, lead, (*path, hex)))


def _at(state: State, lead: Unit, path: _Path) -> State:
    """Return the position with the train's front facing along the path, which a doubt may have undone."""
    front = lead_of(state, lead)
    if path[1:] and front.behind != path[-2]:
        state = state.copy()
        state.put(replace(front, hex=path[-1], behind=path[-2]))
    return state


def _line(lead: Unit, *words: str) -> str:
    return " ".join(("move", train_id(lead), *words))


def _is_whole(venture: Venture, lead: Unit) -> bool:
    """Return whether the run is as long as the train's speed demands (9.02)."""
    ids, ends = _ids(venture, lead), (ev.Destroyed, ev.Escaped, ev.Deserted)
    if any(isinstance(event, ends) and event.unit in ids for event in venture.play.events):
        return True  # though a check takes that back, if a die comes first
    ending = venture.play.trial()
    ending.moved_by = venture.play.moved_by
    for half in halves(ending.state, lead)[:1]:
        finish_run(ending, half)
    steps = sum(isinstance(event, ev.Moved) and event.unit == lead.id for event in venture.play.events)
    return not ending.problems or steps + hexes_run(venture.movers.state, lead) >= lead.speed


def _is_wrecked(venture: Venture, lead: Unit) -> bool:
    return any(
        isinstance(event, ev.Destroyed) and event.unit in _ids(venture, lead) for event in venture.play.events
    )


def _ids(venture: Venture, lead: Unit) -> list[str]:
    return [half.id for half in halves(venture.movers.state, lead)]


def way_off(movers: Movers, half: Unit) -> Venture | None:
    """Return the train's run off the map, or else off the end of the line; or None if it has neither."""
    lead = lead_of(movers.state, half)
    if not can_run(movers, lead):
        return None
    board = movers.state.board
    runs = [(path, run.play.state) for path, run in _runs(movers, lead) if halves(run.play.state, lead)]
    ends = [
        path
        for path, state in ([((), movers.state)] if lead.hex else []) + runs
        if any(board.edges(part.hex) for part in halves(state, lead) if part.hex)
        or not ahead(state, lead_of(state, lead))
    ]
    ventures = (Venture(movers, _line(lead, *path, off)) for off in ("off", "off lost") for path in ends)
    return next((venture for venture in ventures if venture.legal and _is_whole(venture, lead)), None)


def way_to_overrun(movers: Movers, half: Unit, hex: Hex) -> _Path | None:
    """Return the hexes that an armed train enters before it joins an overrun of this one, or None."""
    if _needs_speed(movers, half):
        return None
    if not (can_run(movers, half) and armed(movers.state, half) and hex in movers.state.board.rail_hexes):
        return None
    paths = (path[:-1] for path, _ in _runs(movers, half) if path[-1] == hex)
    return next(
        (path for path in paths if not any(movers.state.enemies_at(one, half.side) for one in path)), None
    )


def runs_of(movers: Movers, half: Unit) -> Offer:
    """Return the hexes in which the train can end its run, and its other orders."""
    lead = lead_of(movers.state, half)
    offer = Offer(blocks=speeds(movers, lead), firm=True)
    if not can_run(movers, lead):
        return offer
    if _needs_speed(movers, lead):
        return Offer(subtitle="Choose a speed") | offer | Offer(blocks=[Words(_ABOUT_SPEED, "aside")])
    for path, venture in _runs(movers, lead):
        if _is_whole(venture, lead):
            hex, risky = (
                path[-1],
                venture.uncertain or venture.sends or bool(venture.play.notes) or _is_wrecked(venture, lead),
            )
            label = f"Run by {path[-2]}" if path[1:] else "Run here"
            run = Choice(label, pick=("run", lead.id, *path)) if risky else Choice(label, add=venture.lines)
            offer.taps.setdefault(hex, []).append(run)
            offer.shades[hex] = "risky" if risky else offer.shades.get(hex, "open")
    offer.focus = list(offer.taps)
    words = [Words(_distance(movers.state, lead, bool(offer.taps)))]
    words += [Words("Amber hexes: a wreck or a fight on the way.")] * ("risky" in offer.shades.values())
    # The speeds of a train that enters have just been tapped, and stay where they were.
    offer.blocks = [*words, *offer.blocks] if lead.hex else [*offer.blocks, *words]
    return offer


def _distance(state: State, lead: Unit, anywhere: bool) -> str:
    run, tap = hexes_run(state, lead), " Tap a shaded hex." if anywhere else " No such run ends on the map."
    if not lead.hex:
        return f"It enters at speed {speed_name(lead.speed)}.{tap}"
    if not lead.speed:
        return f"At speed 0/1 it may stand, or go one hex either way.{tap}"
    gone = f", and has gone {run}" * bool(run)
    return f"It must go {lead.speed} or {counted(lead.speed + 1, 'hex', 'hexes')}{gone}.{tap}"


def buttons(movers: Movers, half: Unit) -> list[Choice]:
    venture = Venture(movers, f"split {train_id(half)}")
    pick = ("units", train_id(half))
    return [Choice("Uncouple", add=venture.lines, pick=pick)] if movers.open and venture.legal else []


def changes_speed(draft: Draft, state: State) -> list[Unit]:
    """Return the trains whose speed can be set for the next turn.

    On the sheet that brings a train on, a `speed` line would mean the speed at which it enters.
    """
    return [
        train
        for train in trains_of(state, draft.side)
        if train.hex and draft.view.units.get(train.id, train).hex
    ]


def speeds(movers: Movers, lead: Unit) -> list[Block]:
    """Return a switch for each speed: to enter at, or in the turn's last phase to take for the next turn."""
    draft, name = movers.draft, train_id(lead)
    entering = not lead.hex and can_run(movers, lead)
    if not entering and lead not in changes_speed(draft, movers.state):
        return []
    if not (entering or movers.second):
        return [Words(f"Speed {speed_name(lead.speed)}. It can be changed at the end of the turn.", "aside")]
    drop, now = _speed_lines(draft, lead), None if _needs_speed(movers, lead) else lead.speed
    chips = (
        Choice(speed, add=(line,), drop=drop, pick=("units", lead.id) * entering, on=value == now)
        for speed, value in SPEEDS.items()
        if tried(movers.state, draft.side, line := f"speed {name} {speed}")
    )
    return [Choices(tuple(chips), "" if entering else f"Speed of {name} in the next turn", "strip")]


def run(draft: Draft, pick: Pick) -> Offer:
    """Answer ("run", TRAIN, HEX...): ask before a run that may wreck the train."""
    movers, path = movers_of(draft), pick[2:]
    leads = [unit for unit in movers.own(pick[1]) if movers.is_train(unit) and can_run(movers, unit)]
    found = ((lead, one) for lead in leads for way, one in _runs(movers, lead) if way == path)
    for lead, venture in (pair for pair in found if _is_whole(pair[1], pair[0])):
        name = train_id(lead)
        warnings = (f"This run wrecks {name}.",) * _is_wrecked(venture, lead)
        doubt: list[Block] = [
            Words(warnings[0] if warnings else "There may be a crash on the way.", "warning")
        ]
        return Offer(
            title=f"Run {name} to {path[-1]}",
            subtitle=terrain_in_words(draft.state, path[-1]),
            blocks=venture.notes() or doubt,
            shades={path[-1]: "risky"},
            paths=venture.paths(),
            main=venture.button("Run", warnings=warnings),
        )
    return Offer()
