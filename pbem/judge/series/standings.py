"""A table of standings, for a campaign or a tournament."""

from collections.abc import Iterable

from msgspec import Struct

from pbem.store.series import Outcome
from pbem.text import counted, listed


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

    @property
    def merit(self) -> tuple[float, int, int]:
        """The key for ranking: score, then victory points, then fewest points conceded."""
        return self.score, self.points, -self.conceded


def standings(names: Iterable[str], results: Iterable[tuple[Outcome, float]]) -> list[Placing]:
    """Return the standings, best first.

    Each result is an outcome and the score for winning that game. A draw scores half as much.
    """
    rows = {name: Placing(name) for name in names}
    for outcome, worth in results:
        for name, points in outcome.points.items():
            row, won, drawn = rows[name], name in outcome.winners, not outcome.winners
            row.score += worth * (won + drawn / 2)
            row.won, row.drawn, row.lost = row.won + won, row.drawn + drawn, row.lost + (not (won or drawn))
            row.points += points
            row.conceded += sum(outcome.points.values()) - points
    for row in rows.values():
        row.place = 1 + sum(other.merit > row.merit for other in rows.values())
    return sorted(rows.values(), key=lambda row: row.place)


def leaders(rows: list[Placing]) -> tuple[str, ...]:
    return tuple(row.name for row in rows if row.place == 1)


def winner_in_words(rows: list[Placing], kind: str) -> str:
    """Say who has won or shares the campaign or tournament. `kind` is the word for which it is."""
    if len(first := leaders(rows)) > 1:
        return f"{listed(first)} share the {kind}"
    return f"{first[0]} wins the {kind}" + " on victory points" * (rows[0].score == rows[1].score)


def result_in_words(outcome: Outcome | None) -> str:
    if not outcome:
        return "in play"
    return (
        f"won by {listed(outcome.winners)} ({outcome.level})"
        if outcome.winners
        else f"drawn ({outcome.level})"
    )


def in_sentences(rows: list[Placing]) -> list[str]:
    """Return the standings as sentences, which suit a report that may be read on a phone."""
    return [
        f"Place {row.place}: {row.name}, with score {row.score:g} ({counted(row.points, 'victory point')})."
        for row in rows
    ]


def in_columns(rows: list[Placing]) -> list[str]:
    """Return the standings as the lines of a table.

    The name comes last, so that a long name or wide characters cannot push a figure into the wrong column.
    """
    return ["place  score  won  drawn  lost  VP for  against  player"] + [
        f"{row.place:5}  {row.score:5g}  {row.won:3}  {row.drawn:5}  {row.lost:4}  {row.points:6}  "
        f"{row.conceded:7}  {row.name}"
        for row in rows
    ]
