"""The catalogue of optional rules, and which of them go together."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, convert

from pbem.errors import InputError, suggestion


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    """One optional rule's entry in the catalogue."""

    about: str
    needs: tuple[str, ...] = ()  # options that it switches on; a whole set lists all its members
    conflicts: dict[str, str] = {}  # another option, or "rules=gev", and the reason
    verbs: tuple[str, ...] = ()  # the orders that only it allows
    standing: tuple[str, ...] = ()  # the subjects of its standing orders
    markers: tuple[str, ...] = ()  # the markers that a scenario may put on hexes for it
    instead_of: str = ""  # a rulebook option whose counters it uses, under a rule of its own
    changes: dict[str, Any] = {}  # what it changes in the scenario, as TOML to be merged in


@cache
def catalogue() -> dict[str, Option]:
    """Return every option by its id, with the rulebook's options first."""
    # Imported here, since a game with no option never reads TOML.
    from pbem.toml_files.read import shipped, shipped_names

    files = sorted(shipped_names("options"), key=lambda name: name != "base")
    return {id: convert(table, Option) for name in files for id, table in shipped(f"options/{name}").items()}


def role_of(id: str) -> str:
    """Return the id of the rulebook option that this option stands in for, or else `id` itself."""
    return (catalogue()[id].instead_of if id in catalogue() else "") or id


def with_needs(ids: Iterable[str], own: Iterable[str] = (), above: tuple[str, ...] = ()) -> list[str]:
    """Return these options and all that they need, each after the options that it needs.

    `own` names the scenario's variations. `above` holds the options whose needs are being followed, which
    ends the recursion where two options need each other.
    """
    found: dict[str, None] = {}
    for id in (id for id in ids if id not in above):
        if id not in own and id not in catalogue():
            hint = suggestion(id, [*catalogue(), *own]) or " `pbem options` lists them."
            raise InputError(f"There is no option `{id}`.{hint}")
        needs = () if id in own else catalogue()[id].needs
        found |= dict.fromkeys([*with_needs(needs, above=(*above, id)), id])
    return list(found)


def check_conflicts(ids: Iterable[str], rules: str) -> None:
    """Raise `InputError` if one of these options conflicts with another, or with the base rules."""
    present = dict.fromkeys([*ids, f"rules={rules}"])
    for id in present:
        for other, reason in catalogue()[id].conflicts.items() if id in catalogue() else ():
            if other in present:
                rival = f"the {rules} rules" if other.startswith("rules=") else f"the option {other}"
                raise InputError(f"The option {id} conflicts with {rival}: {reason}")
