"""Setting standing orders by taps. They are sent at once, in or out of turn, and leave the draft alone.

The picks are ("standing",) for the list, ("standing", KEY, UNITS) for one order, and that with "edit" and
some words for a setting that is not yet saved. UNITS is empty for the whole side.
"""

from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.option_orders.subjects import Field, Topic, in_words, subjects_of
from pbem.report.table.wording import why_refused
from pbem.rules import adjudicate as rules
from pbem.text import counted, listed

STANDING = "standing"
_EDIT = "edit"
_Words = tuple[str, ...]


def standing_picked(draft: Draft, pick: Pick) -> Offer:
    view = draft.view
    over = view.result or draft.side in view.resigned
    subjects = {} if over else {subject.key: subject for subject in subjects_of(view, draft.side)}
    if pick[1:] and (subject := subjects.get(pick[1])):
        named = set(pick[2].split(","))
        ids = [unit.id for unit in subject.units if unit.id in named]
        return _editor(draft, subject, ids, pick[4:] if pick[3:] else None)
    rows = tuple(
        Choice(one.title, _summary(draft, one), pick=(STANDING, one.key, "")) for one in subjects.values()
    )
    return Offer(
        title="Standing orders",
        subtitle="They choose for you in the enemy's turn.",
        blocks=[Choices(rows, layout="rows") if rows else Words("None would change anything in this game.")],
        main=Choice("Done"),
    )


def _stored(draft: Draft, subject: Topic, id: str = "") -> _Words:
    return draft.view.standing.get((draft.side, f"{subject.key} {id}".strip()), ())


def _summary(draft: Draft, subject: Topic) -> str:
    apart = sum(bool(_stored(draft, subject, unit.id)) for unit in subject.units)
    exceptions = f" ({counted(apart, 'exception')})" * bool(apart)
    return in_words(subject, _stored(draft, subject)) + exceptions


def _line(subject: Topic, ids: list[str], words: _Words) -> str:
    return " ".join((STANDING, subject.key, *ids, ", ".join(filter(None, words)) or "default"))


def _editor(draft: Draft, subject: Topic, ids: list[str], edited: _Words | None) -> Offer:
    """Return the panel for one order. A preset is sent at one tap, and any other setting by Save."""
    here = (STANDING, subject.key, ",".join(ids))
    settings = {_stored(draft, subject, id) for id in ids or [""]}
    stored = next(iter(settings)) if len(settings) == 1 else None
    known = {term.word for field in subject.fields for term in field.terms}
    preset = edited is None and any((one.word,) == stored for one in subject.presets)
    words = (
        ()
        if preset
        else tuple(word for word in (stored or () if edited is None else edited) if word in known)
    )
    presets = (
        Choice(
            "As the rest" if ids and not one.word else one.label,
            pick=here,
            add=(_line(subject, ids, (one.word,)),),
            sends="aside",
            on=edited is None and stored is not None and " ".join(stored) == one.word,
        )
        for one in subject.presets
    )
    blocks: list[Block] = [*_whose(draft, subject, ids), Choices(tuple(presets))]
    blocks += [_field(draft, field, words, (*here, _EDIT)) for field in subject.fields if field.terms]
    main, shown = Choice("Back", pick=(STANDING,)), stored
    if edited is not None:
        line = _line(subject, ids, words)
        checked = rules.check(draft.view, draft.side, read_sheet(line))
        main, shown = Choice("Save", pick=here, add=(line,), sends="aside", tone="go"), words
        if checked.problems:
            main = Choice("Save", why_refused(checked.problems[0].message), off=True)
        elif checked.state:  # the judge reads an Ogre and then a part as one target
            shown = checked.state.standing.get((draft.side, " ".join((subject.key, *ids[:1]))), ())
        blocks.append(Choices((Choice("Cancel", pick=here),)))
    setting = (
        "Each has its own"
        if shown is None
        else in_words(subject, shown)
        if shown or not ids
        else "As the rest"
    )
    return Offer(
        title=subject.title + f": {listed(ids)}" * bool(ids),
        subtitle=f"{'Now' if edited is None else 'To save'}: {setting}",
        blocks=blocks,
        main=main,
    )


def _whose(draft: Draft, subject: Topic, ids: list[str]) -> list[Block]:
    """Return the switches for the units that the setting is for."""
    chips = [Choice("All units", pick=(STANDING, subject.key, ""), on=not ids)]
    for unit in subject.units:
        pick = (STANDING, subject.key, ",".join(sorted({*ids} ^ {unit.id})))
        detail = "its own" if _stored(draft, subject, unit.id) else "as all"
        chips.append(Choice(unit.id, detail, draft.faces.of(draft.view, unit), pick, on=unit.id in ids))
    return [Choices(tuple(chips), layout="strip")] if subject.units else []


def _field(draft: Draft, field: Field, words: _Words, edit: Pick) -> Block:
    rivals, chips = {term.word for term in field.terms if field.takes == "one"}, []
    for term in field.terms:
        if field.takes == "series":
            chips.append(Choice(f"Add a {term.label}", pick=(*edit, *words, term.word)))
            continue
        on, rest = term.word in words, [word for word in words if word != term.word and word not in rivals]
        place = (f"no. {words.index(term.word) + 1}" if on else "-") * (field.takes == "order")
        face = draft.faces.of(draft.view, term.unit) if term.unit else ""
        chips.append(Choice(term.label, place, face, (*edit, *rest, *[term.word] * (not on)), on=on))
    if field.takes == "series":
        chips.append(Choice("Start again", pick=edit, off=not words))
    return Choices(tuple(chips), field.title, "strip")
