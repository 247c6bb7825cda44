"""Importing the code of the optional rules and of the errata, which the base rules never refer to."""

from importlib import import_module

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.rules.combat import superheavy, train_wrecks  # noqa: F401 (each registers its modifiers)
from pbem.rules.engine import hooks
from pbem.rules.movement import mines  # noqa: F401 (it registers its modifier)

_SETS = ("getgen", "moriya", "peters")


def load(options: tuple[str, ...]) -> None:
    """Import the variants that these options need, so that their changes to the rules are registered.

    All the variants are imported or none, and always in one order, so that their modifiers always wrap a rule
    in the same order.
    """
    if options in hooks.loaded:
        return
    if any(option.startswith(_SETS) for option in options):
        for name in _SETS:
            import_module(f"pbem.rules.variants.{name}")
    hooks.loaded.add(options)


def with_errata(state: State, revisions: range) -> State:
    """Return a copy of the state in which the mistakes of these revisions are switched on, as options."""
    for revision in reversed(revisions):
        import_module(f"pbem.rules.errata.revision_{revision}")
    options = (*state.scenario.options, *(f"{hooks.ERRATA} {revision}" for revision in revisions))
    load(options)
    mistaken = state.copy()
    mistaken.scenario = replace(state.scenario, options=options)
    return mistaken


def check_options(scenario: Scenario) -> None:
    """Load a scenario's options. Raise InputError if one has a reserved name or two replace one rule."""
    for option in scenario.options:
        if option.startswith(hooks.ERRATA):
            raise InputError(f"`{option}` cannot name an option.")
    load(scenario.options)
    for point, options in hooks.replacements.items():
        if len(rivals := [option for option in options if option in scenario.options]) > 1:
            rule = point.replace("_", " ")
            raise InputError(
                f"The options {' and '.join(rivals)} conflict: each replaces the rule for {rule}."
            )
