"""Ending the turn at the table, after asking about whatever the player may have overlooked."""

import re

from msgspec.structs import replace

from pbem.game.events import Paused
from pbem.game.trains import train_id
from pbem.game.units import RESTED
from pbem.orders.model import Resign
from pbem.report.checks.advice import named
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import settling
from pbem.report.table.fire.battery import battery_of
from pbem.report.table.fire.offers import unfired_guns
from pbem.report.table.movement import offers as movement
from pbem.report.table.stakes import defeat_by_sheet, losses
from pbem.report.table.wording import why_refused
from pbem.rules import adjudicate as rules
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.ruling import Check
from pbem.text import listed

_END = ("end",)


def way_on(draft: Draft) -> Choice:
    """Return the button that leads on from the draft's phase."""
    battery = battery_of(draft)
    if battery.uncovers:
        return Choice("Send moves", pick=_END)
    if draft.phase == "second movement" or battery.state.result or not movement.has_second_moves(draft):
        return Choice("End turn", pick=_END)
    if battery.play.problems:  # the movement phase cannot end like this
        return Choice("Second moves", pick=_END)
    warnings = (*losses(draft.view, battery.play.events).values(), *_idle_guns(draft))
    return Choice("Second moves", phase="second movement", warnings=warnings)


def ending(draft: Draft, pick: Pick) -> Offer:
    """Answer that button: send the turn once its warnings are accepted, or say what it still needs."""
    battery, filler = battery_of(draft), () if draft.plays or draft.closers else ("pass",)
    sheet = draft.sheet(*filler, ends=True)
    check = rules.check(draft.view, draft.side, sheet)
    if check.problems:
        return _refusal(draft, check)
    stops = any(isinstance(event, Paused) for event in check.events)
    if any(isinstance(order, Resign) for order in sheet.orders):
        return Offer(now=Choice("Resign", sends="turn", warnings=("You give up the game.",)))
    if battery.uncovers and not stops and (step := settling.end_of_moves(draft, battery, ())):
        return Offer(now=replace(step, detail=""))  # the moves were all sent before, with a pause
    warnings = (
        *defeat_by_sheet(draft.view, draft.side, sheet, check),
        *_losses(draft, check),
        *((*_still_off_the_map(draft), *_held_back(check)) if stops and battery.uncovers else ()),
        *(() if stops else _idle_guns(draft) or _nothing_done(draft)),
    )
    label = ("Send moves" if battery.uncovers else "Send") if stops else "End turn"
    return Offer(now=Choice(label, add=filler, sends="turn", warnings=warnings))


def typed_in_full(draft: Draft) -> Offer:
    """Return the panel for a draft that was typed with its own ending, to which no tap can add."""
    words = listed(f'"{draft.lines[number].strip()}"' for number in draft.closers)
    unplayed = [Words("The lines below the pause will not be played.", "warning")] * bool(
        draft.sheet().unplayed
    )
    more = Choice("Add more orders", f"This takes out {words}", drop=draft.closers)
    return Offer(
        title="Your typed orders are ready",
        blocks=[*unplayed, Choices((more,))],
        main=Choice("Send them", pick=_END, tone="go"),
    )


def _refusal(draft: Draft, check: Check) -> Offer:
    """Say why the turn cannot end, and lead to the unit or the line at fault, such as a train that is due."""
    fault = check.problems[0]
    named_first = (draft.state.units.get(word) for word in re.findall(r"[\w-]+", fault.message))
    own = next((unit.id for unit in named_first if unit and unit.side == draft.side and not unit.fate), "")
    ways = [Choice(f"Go to {own}", pick=("units", own))] * bool(own)
    if fault.line and draft.lines:
        ways.append(Choice("Take that back", drop=(min(fault.line, len(draft.lines)) - 1,)))
    main, *others = ways or [Choice("Back")]
    reasons = dict.fromkeys(why_refused(problem.message) for problem in check.problems)
    blocks: list[Block] = [Words(reason, "warning") for reason in reasons]
    blocks += [Choices(tuple(others))] * bool(others)
    return Offer(title="The turn is not ready", blocks=blocks, main=main)


def _idle_guns(draft: Draft) -> tuple[str, ...]:
    guns = unfired_guns(draft)
    units = {shot.unit for shot in guns if shot.weapon not in MISSILES}
    if units:
        return (
            f"{named(units)} {'have' if len(units) > 1 else 'has'} a target in range, and can still fire.",
        )
    return (f"{named(shot.unit for shot in guns)} can still fire a missile.",) if guns else ()


def _nothing_done(draft: Draft) -> tuple[str, ...]:
    view = draft.view
    fresh = view.phase == "movement" and all(unit.activity == RESTED for unit in view.force(draft.side))
    if draft.plays or draft.closers or not fresh:
        return ()
    could = draft.phase != "movement" or any(
        movement.can_move(draft, unit) for unit in view.force(draft.side)
    )
    return ("You have not moved or fired in this turn.",) if could else ()


def _still_off_the_map(draft: Draft) -> tuple[str, ...]:
    waiting = [unit for unit in draft.state.force(draft.side) if not unit.hex and not unit.riding]
    ids = [unit.id for unit in waiting if movement.can_move(draft, unit)]
    return (f"{named(ids)} will stay off the map in this turn.",) if ids else ()


def _held_back(check: Check) -> tuple[str, ...]:
    """Warn of typed lines that come after the uncovering, where the turn stops (13.05)."""
    held = any("will not be played yet" in note for note in check.notes)
    return ("Only the moves will be played. Give the other orders again when you see the enemy.",) * held


def _losses(draft: Draft, check: Check) -> list[str]:
    """Return what the ends of the turn's phases would cost the side."""
    assert check.state
    told = losses(draft.view, check.events)
    after = (check.state.units.get(unit.id) for unit in draft.state.force(draft.side))
    gone = {train_id(unit) for unit in after if unit and unit.fate == "destroyed"} - told.keys()
    return [*told.values(), *[f"You lose {named(gone)} as the turn ends."] * bool(gone)]
