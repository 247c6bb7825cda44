"""Counting the results of the games or campaigns that `autoplay` has played."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.cli.look.wilson import wilson
from pbem.text import counted, listed


class Finish(NamedTuple):
    """How one game or campaign came out."""

    level: str | None  # None if it did not finish
    winner: str | None
    refused: int
    battles: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a campaign's finished ones, with their winners


class WinCounts:
    """The totals of many finishes. `battles` names all those of a campaign, and is empty for a scenario."""

    def __init__(self, sides: tuple[str, ...], battles: tuple[str, ...], finishes: Iterable[Finish]) -> None:
        self.games = self.refused = 0
        self.wins = dict.fromkeys(sides, 0)
        self.levels: Counter[str] = Counter()
        self.fought = dict.fromkeys(battles, 0)
        self.won = {battle: dict.fromkeys(sides, 0) for battle in battles}
        for finish in finishes:
            self._add(finish)

    def _add(self, finish: Finish) -> None:
        self.games += 1
        self.refused += finish.refused
        if finish.level is not None:
            self.levels[finish.level] += 1
        if finish.winner:
            self.wins[finish.winner] += 1
        for battle, winners in finish.battles:
            self.fought[battle] += 1
            for side in winners:
                self.won[battle][side] += 1

    def as_json(self, seed: int, strong: tuple[str, ...]) -> dict[str, object]:
        intervals = {side: wilson(count, self.games) for side, count in self.wins.items()}
        battles = {name: {"fought": count, "wins": self.won[name]} for name, count in self.fought.items()}
        return {
            "games": self.games,
            "finished": self.levels.total(),
            "refused_sheets": self.refused,
            "wins": self.wins,
            "intervals": {side: [round(end, 4) for end in ends] for side, ends in intervals.items()},
            "levels": dict(self.levels.most_common()),
            "seed": seed,
            "strong": strong,
        } | ({"battles": battles} if battles else {})

    def lines(self, seed: int, strong: tuple[str, ...]) -> Iterator[str]:
        ending = f"{self.levels.total()} finished, {counted(self.refused, 'sheet')} refused"
        yield f"{counted(self.games, 'campaign' if self.fought else 'game')} from seed {seed}: {ending}."
        for side, count in self.wins.items():
            low, high = wilson(count, self.games)
            who = f"{side} (strong)" if side in strong else side
            yield f"  {who} won {count} ({count / self.games:.0%}; 95% interval {low:.0%} to {high:.0%})"
        for level, count in self.levels.most_common():
            yield f"  {count:>5}  {level}"
        if self.fought:
            yield "Battles fought:"
        for battle, count in self.fought.items():
            wins = listed(f"{side} won {won}" for side, won in self.won[battle].items())
            yield f"  {count:>5}  {battle}" + f": {wins}" * bool(count)
