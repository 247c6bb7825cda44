"""A checked sheet's lines, numbered, each with what it came to, its odds and its notes.

Whatever stands under a line is written as a comment, so that the whole list can be pasted back as a sheet.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from pbem.game.state import State
from pbem.report.checks.advice import named
from pbem.report.document.blocks import Block, CodeBlock, Item, unbroken
from pbem.report.document.vocabulary import own_words
from pbem.report.document.wrapping import wrapped
from pbem.rules.engine.ruling import Check, Forecast

_NOTE = re.compile(r"Line (\d+): (.*)", re.S)
_WIDTH = 66  # a reply that quotes these lines must not wrap them


def numbered_lines(view: State, texts: Mapping[int, str], check: Check, plain: bool) -> list[Block]:
    """Return the lines in `texts` under their numbers. With `plain`, they are laid out for plain text."""
    faulty, say = {problem.line for problem in check.problems}, own_words(view)
    remarks: dict[int, list[str]] = defaultdict(list)
    for line, remark in (*check.came_to, *_attacks(view, texts, check), *_line_notes(check)):
        if line not in faulty:
            remarks[line].append(say(remark))
    if not plain:
        return [
            Item(
                f"{n}. {text}", [f"# {one}" for one in remarks[n]], tone="warning" if n in faulty else "plain"
            )
            for n, text in texts.items()
        ]
    lines = []
    for number, text in texts.items():
        lines.append(wrapped(text, f"{number}. ", "   ", _WIDTH))
        lines += [wrapped(one, "   # ", "   #   ", _WIDTH) for one in remarks[number]]
    return [CodeBlock("\n".join(lines).splitlines(), exact=True)]


def loose_notes(check: Check) -> list[str]:
    """Return the notes that stand under no one line."""
    return [note for note in check.notes if not _NOTE.fullmatch(note)]


def odds_in_words(view: State, forecast: Forecast) -> str:
    """Return an attack's strength, odds and chances as a sentence."""
    name, _, part = forecast.target.partition(" ")
    unit = view.units.get(name)
    if part == "treads":
        against, chances = "on treads", [f"{forecast.kill:.0%} to hit"]
    else:
        against, chances = (
            f"against {_figure(forecast.defense, forecast.defense_from)}",
            [f"{forecast.kill:.0%} to kill"],
        )
    if forecast.harm:
        lesser = "take a squad" if unit and view.type_of(unit).kind == "infantry" else "disable"
        chances.append(f"{forecast.harm:.0%} to {lesser}")
    outlook = ", ".join(map(unbroken, chances))
    strength = _figure(forecast.attack, forecast.attack_from)
    return f"Strength {strength} {against}, odds {forecast.odds}: {outlook}."


def _figure(value: float, origin: str) -> str:
    return f"{value:g} ({origin})" if origin else f"{value:g}"


def _line_notes(check: Check) -> Iterator[tuple[int, str]]:
    return ((int(found[1]), found[2]) for note in check.notes if (found := _NOTE.fullmatch(note)))


def _attacks(view: State, texts: Mapping[int, str], check: Check) -> Iterator[tuple[int, str]]:
    """Yield each line's attacks. Those on one target at the same odds share a sentence."""
    alike: dict[tuple[int, bool, str, str], list[Forecast]] = defaultdict(list)
    for one in check.forecasts:
        alike[one.line, one.fallback, one.target, odds_in_words(view, one)].append(one)
    for (line, fallback, target, odds), forecasts in alike.items():
        firers = {one.attackers for one in forecasts}
        who = named(firers) + (f", {len(forecasts)} attacks" if forecasts[1:] else "")
        mark = "" if all(one.certain for one in forecasts) else " *"
        is_repeat = texts.get(line) == f"fire {who} at {target}"
        yield line, f"{odds}{mark}" if is_repeat else f"{'Else ' * fallback}{who} at {target}: {odds}{mark}"
