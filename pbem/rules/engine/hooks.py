"""Hooks: the rule functions that an option may wrap or replace."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from pbem.game.scenario.model import Scenario


class _InGame(Protocol):
    @property
    def scenario(self) -> Scenario: ...


G = TypeVar("G", bound=_InGame)
P = ParamSpec("P")
R = TypeVar("R")
_Rule = Callable[..., Any]

ERRATA = "errata of revision"
"""The prefix of the option that switches on a revision's mistakes. No scenario may name such an option."""

loaded: set[tuple[str, ...]] = set()
"""The combinations of options whose code has been imported, and so has registered its changes."""

replacements: dict[str, list[str]] = {}
"""The options that replace each hook, by the hook's name. No two for one hook can be on together."""

changed: dict[str | None, set[str]] = {}
"""The names of the hooks that each loaded option wraps or replaces."""


class Hook(Protocol[G, P, R]):
    """A rule function that options can change, as `@hook` returns it."""

    def __call__(self, game: G, /, *args: P.args, **kwargs: P.kwargs) -> R: ...

    def modify(
        self, option: str | None
    ) -> Callable[[Callable[Concatenate[Callable[Concatenate[G, P], R], G, P], R]], None]:
        """Return a decorator that wraps the rule while the option is on, or always if `option` is None.

        The decorated function receives the rule as modified so far, followed by the rule's own arguments.
        """

    def replace(self, option: str) -> Callable[[Callable[Concatenate[G, P], R]], None]:
        """Return a decorator that replaces the rule while the option is on. Modifiers still apply."""


def hook(base: Callable[Concatenate[G, P], R]) -> Hook[G, P, R]:
    """Decorate a rule so that options can change it. Its first argument must be a State or a Play."""
    changes = _Changes(base)
    call = _caller(base, changes.chains.get, changes.chain)
    vars(call).update(modify=changes.modify, replace=changes.replace)
    return cast(Hook[G, P, R], wraps(base)(call))


def _caller(base: _Rule, known: _Rule, build: _Rule) -> _Rule:
    """Return a function with the rule's own parameters, which calls the rule as the game's options have it.

    An order calls some forty hooks, and passing `*args` on would cost five times as much.
    """
    callers: tuple[_Rule, ...] = (
        lambda a: (known(a.scenario.options) or build(a.scenario.options))(a),
        lambda a, b: (known(a.scenario.options) or build(a.scenario.options))(a, b),
        lambda a, b, c: (known(a.scenario.options) or build(a.scenario.options))(a, b, c),
        lambda a, b, c, d: (known(a.scenario.options) or build(a.scenario.options))(a, b, c, d),
        lambda a, b, c, d, e: (known(a.scenario.options) or build(a.scenario.options))(a, b, c, d, e),
    )
    code = base.__code__
    if code.co_kwonlyargcount or code.co_argcount > len(callers):
        raise TypeError(f"The hook {base.__name__} may have up to {len(callers)} plain parameters.")
    call = callers[code.co_argcount - 1]
    call.__code__ = call.__code__.replace(co_varnames=code.co_varnames[: code.co_argcount])
    call.__defaults__ = base.__defaults__
    return call


class _Changes:
    """The modifiers and replacements that options have registered for one hook."""

    def __init__(self, base: _Rule) -> None:
        self._base = base
        self._replaced: dict[str, _Rule] = {}
        self._modifiers: list[tuple[str | None, _Rule]] = []
        self.chains: dict[tuple[str, ...], _Rule] = {}

    def modify(self, option: str | None) -> Callable[[_Rule], None]:
        def register(modifier: _Rule) -> None:
            self._modifiers.append((option, modifier))
            changed.setdefault(option, set()).add(self._base.__name__)
            self.chains.clear()

        return register

    def replace(self, option: str) -> Callable[[_Rule], None]:
        def register(rule: _Rule) -> None:
            self._replaced[option] = rule
            replacements.setdefault(self._base.__name__, []).append(option)
            changed.setdefault(option, set()).add(self._base.__name__)
            self.chains.clear()

        return register

    def chain(self, options: tuple[str, ...]) -> _Rule:
        """Build, cache and return the rule as these options change it."""
        if options not in loaded:  # Going on would play the base rule where an option changes it.
            raise RuntimeError(f"A rule was used before `pbem.rules.options.load` was given {options}.")
        rule = next((rule for option, rule in self._replaced.items() if option in options), self._base)
        # A mistake was part of the rule itself, so the options' modifiers go around it.
        in_order = sorted(self._modifiers, key=lambda pair: not (pair[0] or "").startswith(ERRATA))
        for option, modifier in in_order:
            if option is None or option in options:
                rule = partial(modifier, rule)
        self.chains[options] = rule
        return rule
