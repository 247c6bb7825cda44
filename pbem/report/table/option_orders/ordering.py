"""Giving an order that only an option allows: a button on the unit, a target, and a panel that asks."""

from collections.abc import Iterator, Sequence

from pbem.board.hexes import Hex
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.report.checks.advice import named
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Shade, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import settling
from pbem.report.table.fire.battery import battery_of
from pbem.report.table.option_orders.verbs import VERBS, Form
from pbem.report.table.scene import move_paths
from pbem.report.table.stakes import defeat_by_sheet
from pbem.report.table.wording import plain_notes, why_refused
from pbem.rules.engine.option_orders import verb_for
from pbem.rules.engine.ruling import Check
from pbem.rules.turn.arrivals import sides_to_uncover
from pbem.text import listed

OPTION = "option"  # ("option", VERB, "ID,ID"), then a form's line, and then any helpers or exit


def buttons_for(draft: Draft, units: list[Unit]) -> Iterator[Choice]:
    """Yield a button for each verb that these units can use now."""
    ids = [unit.id for unit in units]
    for word in _verbs_now(draft):
        verb = VERBS[word]
        crews = [ids] if verb.together else []
        crews += [[id] for id in ids if ids[1:] or not crews]
        for crew in crews:
            if form := next(_legal(draft, word, crew), None):
                whose = f" ({crew[0]})" * (crew != ids)
                if verb.manner == "quiet":
                    yield Choice(form.label + whose, add=(_line(form, crew),), pick=("units", *ids))
                else:
                    yield Choice(verb.label + whose, pick=(OPTION, word, ",".join(crew)))
                if crew == ids:
                    break


def _verbs_now(draft: Draft) -> list[str]:
    """Return the verbs of the game's options whose phase can still be played on this sheet."""
    options = draft.view.scenario.options
    words = {word for id, option in catalogue().items() if id in options for word in option.verbs}
    phases = {None, draft.phase}
    if draft.phase == "movement" and not sides_to_uncover(draft.view, draft.side):
        phases.add("fire")
    return [word for word in VERBS if word in words and _phase_of(draft, word) in phases]


def _phase_of(draft: Draft, word: str) -> str | None:
    return verb_for(draft.rehearsal, Special(word, (), line=0, text="")).phase


def _line(form: Form, crew: Sequence[str], exit: Hex = "") -> str:
    return form.line.format(crew=", ".join(dict.fromkeys(crew)), exit=f" to {exit}" * bool(exit))


def _works(draft: Draft, form: Form, crew: Sequence[str], exit: Hex = "") -> bool:
    play = draft.tried(_line(form, crew, exit))
    return play is not None and form.remark in " ".join(play.notes)


def _legal(draft: Draft, word: str, crew: list[str]) -> Iterator[Form]:
    """Yield the forms that the rules allow this crew, if need be with help."""
    for form in VERBS[word].forms(draft.state, draft.unit(crew[0])):
        if _help_needed(draft, form, crew) is not None:
            yield form


def _help_needed(draft: Draft, form: Form, crew: list[str]) -> list[str] | None:
    """Return helpers with which the order is legal, or None if there are none."""
    found: list[str] = []
    if _works(draft, form, crew):
        return found
    for id in form.helpers:
        if id not in crew and not (form.hex and _is_busy(draft.unit(id))):
            found.append(id)
            if _works(draft, form, [*crew, *found]):
                return found
            if not form.hex:  # it is not for lack of strength
                break
    return None


def _is_busy(unit: Unit) -> bool:
    return bool(unit.activity.spent or unit.activity.handled or unit.activity.entered or unit.disabled)


def option_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer a pick for one of the verbs: with its targets, or with what the chosen one would do."""
    _, word, names, *chosen = pick
    verb, crew = VERBS[word], names.split(",")
    units = [draft.state.units.get(id) for id in crew]
    if word not in _verbs_now(draft) or not all(u and u.side == draft.side and not u.fate for u in units):
        return Offer()
    if chosen:
        forms = (form for form in verb.forms(draft.state, draft.unit(crew[0])) if form.line == chosen[0])
        return next((_asking(draft, pick[:3], form, chosen[1:]) for form in forms), Offer())

    def choice_for(form: Form) -> Choice:
        helpers = _help_needed(draft, form, crew) if form.hex else None
        return Choice(form.label, pick=(*pick, form.line, *(helpers or ())))

    legal = list(_legal(draft, word, crew))
    if not legal[1:]:
        return option_picked(draft, choice_for(legal[0]).pick) if legal else Offer()
    offer = Offer(
        title=f"{verb.label}: {listed(crew)}",
        subtitle="Tap a hex ringed in red.",
        blocks=[Choices(tuple(map(choice_for, legal)), layout="strip"), Words(verb.about, "aside")],
        firm=True,
        main=Choice("Back", pick=("units", *crew)),
    )
    for form in legal:
        if form.hex:
            offer.taps.setdefault(form.hex, []).append(choice_for(form))
            offer.shades[form.hex] = "target"
    return offer


def _asking(draft: Draft, start: Pick, form: Form, extras: list[str]) -> Offer:
    """Return the panel that says what an order would do. `extras` are its helpers, or its way out."""
    verb, own, pick = VERBS[start[1]], start[2].split(","), (*start, form.line)
    helpers = [id for id in form.helpers if id in extras and id not in own]
    exit = next((hex for hex in form.exits if hex in extras), "")
    crew, back = [*own, *helpers], ("units", *own)
    line = _line(form, crew, exit)
    checked = draft.check(line)
    fresh = checked.notes[len(draft.checked.notes) :] if checked.accepted else ()
    blocks: list[Block] = [Words(note) for note in plain_notes(fresh)]
    main = _button(draft, start[1], form, line, checked, (*pick, *extras))
    blocks = [Words(main.detail, "warning")] * bool(main.detail) + blocks + [Words(verb.about, "aside")]
    offer = Offer(title=form.label, subtitle=f"With {listed(crew)}", blocks=blocks, firm=True, main=main)
    switches = [
        Choice(
            id, face=draft.face(draft.unit(id)), pick=(*pick, *sorted(set(helpers) ^ {id})), on=id in helpers
        )
        for id in form.helpers
        if id not in own
    ]
    if switches:
        offer.blocks.insert(0, Choices(tuple(switches), layout="strip"))
    offer.blocks.append(Choices((Choice("Cancel", pick=back),)))
    offer.shades = _harmed(draft, checked) | {hex: "helper" for id in crew if (hex := draft.unit(id).hex)}
    if play := draft.tried(line):
        offer.paths = move_paths(play.events, draft.phase == "second movement")
    if form.hex:
        offer.shades[form.hex] = "target"
    for hex in (hex for hex in form.exits if _works(draft, form, crew, hex)):
        offer.taps[hex] = [Choice(f"Leave by {hex}", pick=(*pick, hex) if hex != exit else pick)]
        offer.shades[hex] = "chosen" if hex == exit else "open"
        offer.subtitle = (
            f"{crew[0]} will leave by {exit}." if exit else "Tap a shaded hex to choose the way out."
        )
    return offer


def _button(draft: Draft, word: str, form: Form, line: str, checked: Check, pick: Pick) -> Choice:
    verb, own = VERBS[word], pick[2].split(",")
    # Some faults show only when the phase ends, such as a hex that is too full.
    late = (one for one in draft.check(line, ends=True).problems if one.line == len(draft.lines) + 1)
    if problem := next(iter(checked.problems), None) or next(late, None):
        return Choice(verb.label, why_refused(problem.message), off=True)
    if not draft.tried(line):
        return Choice(verb.label, "It is too late in the turn for this.", off=True)
    if _phase_of(draft, word) == "fire" and (
        first := settling.step_before(draft, battery_of(draft), pick, own)
    ):
        return first
    lost = [unit.id for unit in _lost(draft, checked) if draft.state.scenario.allied(unit.side, draft.side)]
    warnings = [f"This destroys your own {named(lost)}."] * bool(lost)
    if lost:
        warnings += defeat_by_sheet(draft.view, draft.side, draft.sheet(line), checked)
    acts = bool(form.hex or lost)  # and does not only declare
    return Choice(
        verb.label,
        add=(line,),
        pick=("units", *own),
        sends="part" if draft.live and verb.manner == "rolls" and acts else None,
        warnings=tuple(warnings),
        tone="harm" if warnings else "go",
    )


def _lost(draft: Draft, checked: Check) -> list[Unit]:
    after = checked.state.units if checked.state and checked.accepted else {}
    return [unit for id, unit in draft.state.units.items() if unit.hex and after.get(id, unit).fate]


def _harmed(draft: Draft, checked: Check) -> dict[Hex, Shade]:
    return {unit.hex: "blast" for unit in _lost(draft, checked) if unit.hex}
