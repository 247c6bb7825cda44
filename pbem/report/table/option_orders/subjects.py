"""The standing orders that matter in a game, each with the words that it can be given."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of, weapon_name
from pbem.report.table.unit_types import possible_types
from pbem.rules.engine.odds import AUTOMATIC
from pbem.text import listed


class Token(NamedTuple):
    """A word that a standing order can hold, as the judge stores it."""

    word: str
    label: str
    unit: Unit | None = None  # shown by its picture


class Field(NamedTuple):
    """Tokens of which the player takes one, any, some in order, or a series that may repeat."""

    title: str
    takes: Literal["one", "any", "order", "series"]
    terms: list[Token]
    phrase: str = "{}"  # tells the terms that are taken


class Topic(NamedTuple):
    """A standing order. A preset is a whole setting, and the first is the default."""

    key: str
    title: str
    presets: list[Token]
    fields: tuple[Field, ...] = ()
    units: tuple[Unit, ...] = ()  # those that can have a setting of their own


def subjects_of(view: State, side: str) -> list[Topic]:
    """Return the side's standing orders that could change something in this game."""
    scenario = view.scenario
    hostile = [name for name in scenario.side_names if not scenario.allied(side, name)]
    force = [unit for unit in units_of(view, side) if not unit.fate]
    own, ours, theirs = _named(force), possible_types(view, [side]), possible_types(view, hostile)
    foes = _named(unit for name in hostile for unit in units_of(view, name) if not unit.fate)
    kinds, armed = {kind.kind for kind in ours.values()}, tuple(u for u in own if _is_armed(view, u))
    options = {name for id, one in catalogue().items() if id in scenario.options for name in one.standing}
    overruns, found = scenario.uses_overruns, []
    if "react" in options:
        found.append(_reaction(view, armed, ours, theirs, foes))
    if theirs and (overruns or "peters-overrun" in scenario.options):
        terms = [*_type_terms(theirs), *_part_terms(view, theirs, foes), *_unit_terms(foes)]
        default = _default("Whatever should score most")
        found.append(Topic("targets", "What to shoot first in an overrun", [default], (_in_order(terms),)))
    if overruns and theirs and "ogre" in kinds:
        vehicles = {code: kind for code, kind in theirs.items() if kind.kind not in ("infantry", "building")}
        terms = [*_type_terms(vehicles), *_unit_terms(u for u in foes if not (u.squads or u.sp))]
        presets = [_default("The best vehicle, never an Ogre"), Token("NONE", "Nothing")]
        found.append(Topic("ram", "What your Ogres ram in an overrun", presets, (_in_order(terms),)))
    if scenario.rules == "gev" and "infantry" in kinds:
        presets = [_default("In threes"), Token("2", "In twos"), Token("1", "Singly")]
        sizes = Field("Or each group's size in turn", "series", [Token(n, n) for n in "123"], "Groups of {}")
        found.append(Topic("groups", "How squads in one hex defend", presets, (sizes,)))
    if (
        overruns
        and "infantry" in kinds
        and any(kind.carries or kind.kind == "train" for kind in ours.values())
    ):
        found.append(
            Topic("riders", "Riders in an overrun", [_default("Dismount"), Token("STAY", "Stay aboard")])
        )
    lasers = any(kind.laser for kind in ours.values())
    missiles = any(view.offboard[name] for name in hostile) or any(kind.launched for kind in theirs.values())
    if missiles or (lasers and any(kind.kind == "ogre" for kind in theirs.values())):
        found.append(_interception(armed, lasers))
    if any(kind.kind == "train" for kind in theirs.values()):
        some = Field("Or only these", "any", _unit_terms(own))
        presets = [_default("Nobody"), Token("ALL", "Every unit on the track")]
        found.append(Topic("track", "Who stands in the train's way", presets, (some,)))
    if asleep := _unit_terms(unit for unit in own if unit.asleep):
        found.append(
            Topic("alert", "Who rolls first to be alerted", [_default("By number")], (_in_order(asleep),))
        )
    if "shelter" in options and own:
        first = _in_order(_unit_terms(own))
        found.append(Topic("shelter", "Who shelters first behind a hulk", [_default("By number")], (first,)))
    if "detonate" in options:
        found += [_detonation(unit) for unit in own if view.type_of(unit).kind == "ogre"]
    if scenario.team_of(side)[1:]:
        found.append(Topic("allies", "Allies may fire your units", [_default("No"), Token("YES", "Yes")]))
    return found


def _default(label: str) -> Token:
    return Token("", label)


def _in_order(terms: list[Token]) -> Field:
    return Field("Or tap these, first choice first", "order", terms)


def _interception(armed: tuple[Unit, ...], lasers: bool) -> Topic:
    presets = [
        _default("Fire, but no Ogre missiles or face-down units"),
        Token("NONE", "Hold fire"),
        Token("ALL", "Fire everything"),
        *[Token("EARLY", "Lasers fire as soon as they can"), Token("CRUISE", "Lasers ignore Ogre missiles")]
        * lasers,
    ]
    return Topic("intercept", "Fire at missiles", presets, units=armed)


def _reaction(
    view: State,
    armed: tuple[Unit, ...],
    ours: dict[str, UnitType],
    theirs: dict[str, UnitType],
    foes: list[Unit],
) -> Topic:
    weapons = (
        view.scenario.tables.weapons.values() if any(kind.kind == "ogre" for kind in ours.values()) else ()
    )
    reach = min(max((one.range for one in (*ours.values(), *weapons)), default=0), 99)
    types = [Token(code, kind.name) for code, kind in theirs.items()]
    fields = (
        Field(
            "Worst odds",
            "one",
            [Token(odds, odds) for odds in (*view.scenario.tables.results, AUTOMATIC)],
            "at {} or better",
        ),
        Field(
            "Longest range", "one", [Token(f"range {n}", str(n)) for n in range(1, reach + 1)], "within {}"
        ),
        Field("Only at these", "any", [*types, *_unit_terms(foes)], "only at {}"),
    )
    presets = [_default("Fire, unless face down"), Token("hold", "Hold fire"), Token("fire", "Fire")]
    return Topic("react", "Reaction fire", presets, fields, armed)


def _detonation(ogre: Unit) -> Topic:
    treads = [Token(f"at {n} treads", str(n)) for n in range(ogre.treads + 1)]
    fields = (
        Field("", "any", [Token("when rammed", "When rammed")]),
        Field(
            "When attacked and left with this many treads, or fewer", "one", treads, "at {} treads or fewer"
        ),
    )
    return Topic(f"detonate {ogre.id}", f"When {ogre.id} blows itself up", [_default("Never")], fields)


def _named(units: Iterable[Unit]) -> list[Unit]:
    """Return the units that an order can name. A train goes by its front half."""
    return [unit for unit in units if not unit.id.endswith(REAR) and unit.type != "DUMMY"]


def _is_armed(view: State, unit: Unit) -> bool:
    return bool(view.type_of(unit).attack or any(unit.weapons.values()))


def _type_terms(types: dict[str, UnitType]) -> list[Token]:
    terms = [Token(code, kind.name) for code, kind in types.items() if kind.kind != "ogre"]
    ogres = [Token(code, kind.name) for code, kind in types.items() if kind.kind == "ogre"]
    return terms + [Token("OGRE", "Any Ogre")] * bool(ogres) + ogres * (len(ogres) > 1)


def _part_terms(view: State, types: dict[str, UnitType], foes: list[Unit]) -> Iterator[Token]:
    def parts(weapons: dict[str, int]) -> list[str]:
        return [*(part for part in view.scenario.tables.weapons if weapons.get(part)), "treads"]

    anywhere = (part for kind in types.values() if kind.kind == "ogre" for part in parts(kind.weapons))
    yield from (Token(part, f"Ogre {weapon_name(view, part)}") for part in dict.fromkeys(anywhere))
    ogres = [unit for unit in foes if view.type_of(unit).kind == "ogre"]
    for ogre in ogres if ogres[1:] else ():
        yield from (Token(f"{ogre.id} {p}", f"{ogre.id} {weapon_name(view, p)}") for p in parts(ogre.weapons))


def _unit_terms(units: Iterable[Unit]) -> list[Token]:
    return [Token(unit.id, unit.id, unit) for unit in units]


def in_words(subject: Topic, words: tuple[str, ...]) -> str:
    """Return a setting in plain words. One that was typed may hold words that no field has."""
    if preset := next((one for one in subject.presets if one.word == " ".join(words)), None):
        return preset.label
    phrases, rest = [], list(words)
    for field in subject.fields:
        labels = {term.word: term.label for term in field.terms}
        only = len(subject.fields) == 1
        if taken := [labels.get(word, word) for word in words if only or word in labels]:
            phrases.append(
                field.phrase.format(listed(taken) if field.takes == "any" else ", then ".join(taken))
            )
        rest = [word for word in rest if not only and word not in labels]
    text = ", ".join([*phrases, *(word.lower() if word.isalpha() else word for word in rest)])
    return text[:1].upper() + text[1:]
