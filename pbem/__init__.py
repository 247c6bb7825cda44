"""A play-by-email judge for Ogre and G.E.V.

The names in `__all__` are the public interface, which docs/developing/python.md describes. Each is imported
when it is first used, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbem.errors import InputError as InputError
    from pbem.game.loading.load import load_scenario as load_scenario
    from pbem.game.state import State as State
    from pbem.judge.games.game import Game as Game
    from pbem.judge.judge import Judge as Judge
    from pbem.judge.judge import Receipt as Receipt
    from pbem.judge.memory_game import Table as Table
    from pbem.judge.verify.transcript import verify as verify
    from pbem.orders.model import Sheet as Sheet
    from pbem.orders.sheet import read_sheet as read_sheet
    from pbem.report.briefing import Briefing as Briefing
    from pbem.report.maps import png_map as png_map
    from pbem.report.maps import svg_map as svg_map
    from pbem.report.maps import text_map as text_map
    from pbem.report.render import render_report as render_report
    from pbem.rules.adjudicate import adjudicate as adjudicate
    from pbem.rules.adjudicate import check as check
    from pbem.rules.adjudicate import opening as opening
    from pbem.rules.engine.dice import GivenDice as GivenDice
    from pbem.rules.engine.dice import RandomDice as RandomDice
    from pbem.rules.engine.ruling import Ruling as Ruling

_MODULES = {
    "errors": ["InputError"],
    "game.loading.load": ["load_scenario"],
    "game.state": ["State"],
    "judge.games.game": ["Game"],
    "judge.judge": ["Judge", "Receipt"],
    "judge.memory_game": ["Table"],
    "judge.verify.transcript": ["verify"],
    "orders.model": ["Sheet"],
    "orders.sheet": ["read_sheet"],
    "report.briefing": ["Briefing"],
    "report.maps": ["png_map", "svg_map", "text_map"],
    "report.render": ["render_report"],
    "rules.adjudicate": ["adjudicate", "check", "opening"],
    "rules.engine.dice": ["GivenDice", "RandomDice"],
    "rules.engine.ruling": ["Ruling"],
}
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"pbem.{module}"), name)
    raise AttributeError(f"module 'pbem' has no attribute {name!r}")
