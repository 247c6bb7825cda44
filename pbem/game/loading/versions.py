"""Merging a scenario with the stems that it extends, and with the changes of its variations and options."""

from collections.abc import Iterable
from typing import Any

from pbem.errors import InputError, suggestion
from pbem.game.scenario.option_catalogue import catalogue, with_needs
from pbem.toml_files.read import shipped, shipped_names
from pbem.toml_files.records import lower_keys

_MAP_STARTS = ("base", "sheets")  # a version that gives either replaces both
_MERGED_BY = {"sides": "name", "victory": "level"}


def full_table(table: dict[str, Any], options: Iterable[str], *later: dict[str, Any]) -> dict[str, Any]:
    """Return a scenario's complete TOML table.

    The layers are merged in this order: its stems, `table`, the tables in `later`, the chosen variations, and
    the options' changes.
    """
    whole: dict[str, Any] = {}
    for layer in (*map(shipped, _stems(table)), table, *later):
        whole = merged(whole, {key: value for key, value in layer.items() if key != "extends"}, "")
    variations = whole.pop("variations", {})
    if not (isinstance(variations, dict) and all(isinstance(one, dict) for one in variations.values())):
        raise InputError("Each of the `variations` is a table with a name, as [variations.more-tanks].")
    variations = {name.lower(): lower_keys(changes) for name, changes in variations.items()}
    asked = [str(option).strip().lower() for option in options]
    for name in (name for name in variations if name in (*asked, *_options_of(whole))):
        whole = merged(whole, {key: value for key, value in variations[name].items() if key != "about"}, "")
    ids = with_needs([*_options_of(whole), *asked], variations)
    for id in (id for id in ids if id not in variations):
        whole = merged(whole, catalogue()[id].changes, "")
    about = {name: changes.get("about", "") for name, changes in variations.items()}
    return whole | {"options": ids, "variations": about}


def _options_of(table: dict[str, Any]) -> list[str]:
    return [str(option).strip().lower() for option in _listed(table.get("options", ()))]


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _stems(table: dict[str, Any]) -> list[str]:
    """Return every scenario that the table extends, each once and after its own stems."""
    found = []
    for stem in (str(name).lower() for name in _listed(table.get("extends", []))):
        if stem not in shipped_names(""):
            raise InputError(f"There is no scenario `{stem}` to extend.{suggestion(stem, shipped_names(''))}")
        found += [*_stems(shipped(stem)), stem]
    return list(dict.fromkeys(found))


def merged(stem: Any, changes: Any, key: str) -> Any:
    """Return the TOML value `stem` with `changes` merged into it. `key` is the key that holds the value.

    Tables merge key by key, sides by name and victory levels by level. Anything else is replaced.
    """
    if isinstance(stem, dict) and isinstance(changes, dict):
        spelling = {name.lower(): name for name in stem}
        changes = {spelling.get(name.lower(), name): value for name, value in changes.items()}
        if key == "map" and any(name.lower() in _MAP_STARTS for name in changes):
            stem = {name: value for name, value in stem.items() if name not in _MAP_STARTS}
        return stem | {name: merged(stem.get(name), value, name) for name, value in changes.items()}
    if key in _MERGED_BY and stem and isinstance(changes, list) and all(isinstance(c, dict) for c in changes):
        items = {item[_MERGED_BY[key]].lower(): item for item in stem}
        for change in changes:
            name = str(lower_keys(change).get(_MERGED_BY[key])).lower()
            change = lower_keys(change)
            after = str(change.pop("after", "")).lower()
            items[name] = merged(items.get(name), change, "")
            if after in items:  # a new side or level that is not to come last
                order = [other for other in items if other != name]
                order.insert(order.index(after) + 1 if after != name else len(order), name)
                items = {other: items[other] for other in order}
        return list(items.values())
    return changes
