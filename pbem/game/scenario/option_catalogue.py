"""The catalogue of optional rules, and which of them go together."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, convert

from pbem.errors import InputError, suggestion


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    needs: tuple[str, ...] = ()  # these switch on with it. The name of a whole set needs every member
    conflicts: dict[str, str] = {}  # another option, or "rules=gev", and the reason
    verbs: tuple[str, ...] = ()  # the orders that only it allows
    standing: tuple[str, ...] = ()  # the subjects of its standing orders
    markers: tuple[str, ...] = ()  # those that a scenario may put on hexes for it
    instead_of: str = ""  # a rulebook option whose counters it uses, under a rule of its own
    changes: dict[str, Any] = {}  # to the scenario, as a version would state them


@cache
def catalogue() -> dict[str, Option]:
    # Imported here, since a game with no option never reads TOML.
    from pbem.toml_files.read import shipped, shipped_names

    files = sorted(shipped_names("options"), key=lambda name: name != "base")
    return {id: convert(table, Option) for name in files for id, table in shipped(f"options/{name}").items()}


def role_of(id: str) -> str:
    """The rulebook option that this one stands in for, or else itself."""
    return (catalogue()[id].instead_of if id in catalogue() else "") or id


def with_needs(ids: Iterable[str], own: Iterable[str] = (), above: tuple[str, ...] = ()) -> list[str]:
    """These options, each after all that it needs. `own` are a scenario's variations.

    Two options may need each other: `above` are those whose needs are being followed.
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
    present = dict.fromkeys([*ids, f"rules={rules}"])
    for id in present:
        for other, reason in catalogue()[id].conflicts.items() if id in catalogue() else ():
            if other in present:
                rival = f"the {rules} rules" if other.startswith("rules=") else f"the option {other}"
                raise InputError(f"The option {id} conflicts with {rival}: {reason}")
