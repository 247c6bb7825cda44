"""The luck report as plain text and as JSON."""

import textwrap
from fractions import Fraction
from typing import Any

from pbem.report.document.blocks import sanitized
from pbem.report.luck.tally import Luck, Tally
from pbem.text import counted

_BAR = 30  # characters
_USUAL, _RARE = Fraction(1, 10), Fraction(1, 100)
_KILLS = (
    "A kill destroys a unit or an Ogre's weapon, or hits its treads. Attacks that needed no die, and secret "
    "dice, are left out."
)
_HIGH = "A high die is one in the upper half of its faces, whether or not your game wants it high."
_CHANCE = (
    "Even fair dice give a side a 1 in 20 result, one way or the other, in about one game of ten. To test "
    "the dice themselves, use pbem verify."
)


def nouns(luck: Luck) -> tuple[str, str]:
    """Return what a hit is called, in the singular and the plural."""
    return ("high die", "high dice") if luck.is_dice_table else ("kill", "kills")


def verdict(luck: Luck, tally: Tally) -> str:
    """Return a side's luck in a few words, such as 'ordinary luck' or 'very unlucky'."""
    if not tally.tries:
        return "nothing to judge yet"
    tails = tally.tails()
    if min(tails) > _USUAL:
        return "ordinary luck"
    good, bad = ("high", "low") if luck.is_dice_table else ("lucky", "unlucky")
    return "very " * (min(tails) <= _RARE) + (good if tails.at_least < tails.at_most else bad)


def comparison(luck: Luck, tally: Tally) -> str:
    """Return sentences that compare a side's hits with the number expected, and say how likely that was."""
    if not tally.tries:
        return "No die yet was high or low." if luck.is_dice_table else "No die yet could have killed."
    tails, tries = tally.tails(), tally.tries.total()
    made = f"of {tries}" if luck.is_dice_table else f"from {counted(tries, 'attack')}"
    way, chance = ("more", tails.at_least) if tally.hits >= tally.expected else ("fewer", tails.at_most)
    return (
        f"{counted(tally.hits, *nouns(luck))} {made}, against {float(tally.expected):.1f} expected. "
        f"The chance of {tally.hits} or {way} is {_how_often(chance)}."
    )


def luck_text(luck: Luck) -> str:
    paragraphs = [f"Luck in {sanitized(luck.game)}"]
    for side, tally in luck.tallies.items():
        lines = [
            f"== {sanitized(side)}: {verdict(luck, tally)} ==",
            textwrap.fill(comparison(luck, tally), 72),
        ]
        if tally.tries:
            lines += _bars([("actual  ", tally.hits), ("expected", round(float(tally.expected), 1))])
        lines.append(textwrap.fill(_dice(tally), 72))
        if any(tally.faces):
            lines += _bars([(f"{face}:", count) for face, count in enumerate(tally.faces, 1)])
        paragraphs.append("\n".join(lines))
    paragraphs.append(textwrap.fill(f"{_HIGH if luck.is_dice_table else _KILLS} {_CHANCE}", 72))
    return "\n\n".join(paragraphs) + "\n"


def luck_json(luck: Luck) -> dict[str, Any]:
    sides = {
        side: {
            "dice": tally.dice.total(),
            "faces": tally.faces,
            "tries": tally.tries.total(),
            "high" if luck.is_dice_table else "kills": tally.hits,
            "expected": float(tally.expected),
            **{name: float(chance) for name, chance in tally.tails()._asdict().items()},
            "verdict": verdict(luck, tally),
        }
        for side, tally in luck.tallies.items()
    }
    return {"game": luck.game, "sides": sides}


def _how_often(chance: Fraction) -> str:
    if chance > _USUAL:
        return f"{round(chance * 100)} in 100"
    return "under 1 in a million" if chance * 10**6 < 1 else f"1 in {round(1 / chance):,}"


def _dice(tally: Tally) -> str:
    if not (number := tally.dice.total()):
        return "No dice rolled."
    average = sum(face * count for (_, face), count in tally.dice.items()) / number
    usual = sum((sides + 1) * count for (sides, _), count in tally.dice.items()) / 2 / number
    which = " Of the six-sided ones:" if 0 < sum(tally.faces) < number else ""
    return f"{counted(number, 'die', 'dice')} rolled, averaging {average:.2f} against {usual:.2f}.{which}"


def _bars(rows: list[tuple[str, float]]) -> list[str]:
    scale = min(1, _BAR / max(1, *(value for _, value in rows)))
    return [f"  {label} |{'#' * round(value * scale)} {value:g}" for label, value in rows]
