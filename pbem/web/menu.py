"""The shipped scenarios and their options, as the lobby offers them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.loading.versions import full_table
from pbem.game.scenario.option_catalogue import catalogue
from pbem.rules.options import check_options
from pbem.toml_files.read import shipped

_FIRST = ("basic", "advanced")


class MenuVersion(Struct):
    """One scenario."""

    id: str
    title: str
    summary: str
    sides: list[str]


class MenuFamily(Struct):
    """A scenario with its other versions, the plainest first."""

    title: str
    heading: str  # the game or the rule set that it belongs to
    versions: list[MenuVersion]


@cache
def families() -> list[MenuFamily]:
    """Return every shipped scenario, from the simplest. An id that extends another's is a version of it."""
    ids, found = sorted(scenario_ids(), key=lambda id: (id.count("-"), id)), dict[str, MenuFamily]()
    for id in [*_FIRST, *(id for id in ids if id not in _FIRST)]:
        table = full_table(shipped(id), ())
        title, sides = table["title"], [side["name"] for side in table["sides"]]
        stem = next(other for other in ids if f"{id}-".startswith(f"{other}-"))
        rule_set, colon, rest = title.partition(": ")
        heading = f"{rule_set}'s variant" if colon else "Ogre" if table["rules"] == "ogre" else "G.E.V."
        family = found.setdefault(stem, MenuFamily(rest or title, heading, []))
        family.versions.append(MenuVersion(id, title, table["summary"].replace("`", ""), sides))
    return sorted(found.values(), key=lambda family: (family.heading != "Ogre", family.heading != "G.E.V."))


def options_for(id: str, maps: tuple[Path, ...]) -> Iterator[tuple[str, str]]:
    """Yield each option that can be added to a shipped scenario, with a line about it."""
    plain = load_scenario(id, (), maps)
    offered = plain.variations | {name: option.about for name, option in catalogue().items()}
    for name, about in offered.items():
        if name not in plain.options:
            with suppress(InputError):
                check_options(load_scenario(id, [name], maps))
                yield name, about.replace("`", "")
