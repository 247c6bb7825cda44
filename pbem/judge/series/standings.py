"""A table of standings, for a campaign or a tournament."""

from collections.abc import Iterable

from msgspec import Struct

from pbem.game.state import NO_RESULT
from pbem.store.series import Outcome
from pbem.text import counted, listed

_TIE_BREAKS = ("", "", " on victory levels", " by giving up fewer games", *[" on victory points"] * 2)


class Placing(Struct):
    """One row of the standings: a player's place, score and results."""

    name: str
    place: int = 1  # shared by those who are level in everything
    score: float = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0  # victory points that this player scored
    conceded: int = 0  # victory points that this player's opponents scored
    levels: int = 0  # the sum of `Outcome.levels`
    gave_up: int = 0  # games resigned, forfeited, lost by a ruling or left to a stand-in
    byes: int = 0  # that scored
    note: str = ""  # why the player cannot win, such as "withdrew"

    @property
    def merit(self) -> tuple[float, ...]:
        """The key for ranking. Those who cannot win come last, and `_TIE_BREAKS` names the rest."""
        return not self.note, self.score, self.levels, -self.gave_up, self.points, -self.conceded

    def add(self, outcome: Outcome, worth: float) -> None:
        """Count one of this player's games. `worth` is the score for winning it, and a draw scores half."""
        if outcome.level == NO_RESULT or (outcome.idle and self.name in outcome.winners):
            return
        won, drawn = self.name in outcome.winners, not outcome.winners
        self.score += worth * (won + drawn / 2)
        self.won, self.drawn, self.lost = self.won + won, self.drawn + drawn, self.lost + (not (won or drawn))
        self.points += outcome.points[self.name]
        self.conceded += sum(outcome.points.values()) - outcome.points[self.name]
        self.levels += outcome.levels.get(self.name, 0)
        self.gave_up += self.name in outcome.gave_up


def tallied(names: Iterable[str], results: Iterable[tuple[Outcome, float]]) -> dict[str, Placing]:
    """Return each player's row, with no place yet. Each result is an outcome and the score for winning it."""
    rows = {name: Placing(name) for name in names}
    for outcome, worth in results:
        for name in outcome.points:
            rows[name].add(outcome, worth)
    return rows


def ranked(rows: dict[str, Placing]) -> list[Placing]:
    """Give each row its place, and return them best first. Those who are level keep their order."""
    for row in rows.values():
        row.place = 1 + sum(other.merit > row.merit for other in rows.values())
    return sorted(rows.values(), key=lambda row: row.place)


def leaders(rows: list[Placing]) -> tuple[str, ...]:
    """Return the names in first place, or none if nobody has earned it or everyone has left."""
    counts = any(row.won or row.drawn for row in rows)
    # Absentees can all have lost with nobody having won. Then only a bye can earn first place.
    counts |= any(row.lost for row in rows) and any(row.byes for row in rows)
    return tuple(row.name for row in rows if counts and row.place == 1 and not row.note)


def winner_in_words(rows: list[Placing], kind: str, early: bool = False) -> str:
    """Say who has won or shares the campaign or tournament. `kind` is the word for which it is.

    It is `early` if the moderator ended it.
    """
    if not (first := leaders(rows)):
        words = f"nobody wins the {kind}"
    elif first[1:]:
        words = f"{listed(first)} share the {kind}"
    else:
        steps = zip(_TIE_BREAKS, rows[0].merit, rows[1].merit, strict=True)
        words = f"{first[0]} wins the {kind}" + next(how for how, own, other in steps if own != other)
    return "the moderator ended it early, and " * early + words


def result_in_words(outcome: Outcome | None) -> str:
    if not outcome:
        return "in play"
    if outcome.level == NO_RESULT:
        return NO_RESULT
    if not outcome.winners:
        return f"drawn ({outcome.level})"
    unearned = ", which scores nothing, as both were absent" * outcome.idle
    return f"won by {listed(outcome.winners)} ({outcome.level}){unearned}"


def in_sentences(rows: list[Placing]) -> list[str]:
    """Return the standings as sentences, which suit a report that may be read on a phone."""

    def tie_breaks(row: Placing) -> str:
        levels = [f"victory levels {row.levels:+}"] * bool(row.levels)
        gave_up = [f"{counted(row.gave_up, 'game')} given up"] * bool(row.gave_up)
        return ", ".join([*levels, *gave_up, counted(row.points, "victory point")])

    return [
        f"Place {row.place}: {_named(row)}, with score {row.score:g} ({tie_breaks(row)})." for row in rows
    ]


def in_columns(rows: list[Placing]) -> list[str]:
    """Return the standings as the lines of a table. The last three figures appear only if someone has one.

    The name comes last, so that a long name or wide characters cannot push a figure into the wrong column.
    """
    fields = {"place": "place", "score": "score", "won": "won", "drawn": "drawn", "lost": "lost"}
    fields |= {"VP for": "points", "against": "conceded"}
    for heading, field in (("levels", "levels"), ("gave up", "gave_up"), ("byes", "byes")):
        if any(getattr(row, field) for row in rows):
            fields[heading] = field
    return ["  ".join([*fields, "player"])] + [
        "  ".join([*(f"{getattr(row, field):{len(head)}g}" for head, field in fields.items()), _named(row)])
        for row in rows
    ]


def _named(row: Placing) -> str:
    return f"{row.name} ({row.note})" if row.note else row.name
