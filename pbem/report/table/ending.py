"""Ending the turn at the table, after asking about whatever the player may have overlooked."""

from msgspec.structs import replace

from pbem.game.events import Paused
from pbem.game.trains import train_id
from pbem.game.units import RESTED
from pbem.report.checks.advice import named
from pbem.report.table.answers import Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import settling
from pbem.report.table.fire.battery import battery_of
from pbem.report.table.fire.offers import unfired_guns
from pbem.report.table.movement import offers as movement
from pbem.report.table.stakes import defeat_by_sheet, losses
from pbem.rules import adjudicate as rules
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.ruling import Check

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
    return Choice("Second moves", phase="second movement", warnings=_idle_guns(draft))


def ending(draft: Draft, pick: Pick) -> Offer:
    """Answer that button: send the turn once its warnings are accepted, or say what it still needs."""
    battery, filler = battery_of(draft), () if draft.lines else ("pass",)
    sheet = draft.sheet(*filler, ends=True)
    check = rules.check(draft.view, draft.side, sheet)
    if check.problems:
        return _refusal(draft, check)
    stops = any(isinstance(event, Paused) for event in check.events)
    if battery.uncovers and not stops and (step := settling.end_of_moves(draft, battery, ())):
        return Offer(now=replace(step, detail=""))  # the moves were all sent before, with a pause
    warnings = (
        *defeat_by_sheet(draft.view, draft.side, sheet, check),
        *_losses(draft, check),
        *(_still_off_the_map(draft) if stops else _idle_guns(draft) or _nothing_done(draft)),
    )
    return Offer(
        now=Choice("Send moves" if stops else "End turn", add=filler, sends="turn", warnings=warnings)
    )


def _refusal(draft: Draft, check: Check) -> Offer:
    """Say why the turn cannot end, and lead to the unit at fault, such as a train that is due."""
    unit = draft.state.units.get(check.problems[0].message.split()[0])
    own = unit.id if unit and unit.side == draft.side and not unit.fate else ""
    return Offer(
        title="The turn is not ready",
        blocks=[Words(problem.message, "warning") for problem in check.problems],
        main=Choice(f"Go to {own}", pick=("units", own)) if own else Choice("Back"),
    )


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
    if draft.lines or not fresh:
        return ()
    could = draft.phase != "movement" or any(
        movement.can_move(draft, unit) for unit in view.force(draft.side)
    )
    return ("You have not moved or fired in this turn.",) if could else ()


def _still_off_the_map(draft: Draft) -> tuple[str, ...]:
    waiting = [unit for unit in draft.state.force(draft.side) if not unit.hex and not unit.riding]
    ids = [unit.id for unit in waiting if movement.can_move(draft, unit)]
    return (f"{named(ids)} will stay off the map in this turn.",) if ids else ()


def _losses(draft: Draft, check: Check) -> list[str]:
    """Return what the ends of the turn's phases would cost the side."""
    assert check.state
    told = losses(draft.view, check.events)
    after = (check.state.units.get(unit.id) for unit in draft.state.force(draft.side))
    gone = {train_id(unit) for unit in after if unit and unit.fate == "destroyed"} - told.keys()
    return [*told.values(), *[f"You lose {named(gone)} as the turn ends."] * bool(gone)]
