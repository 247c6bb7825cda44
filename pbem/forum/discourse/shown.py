"""Names for what a post of the judge's has shown to a side.

A post carries no reply code. It counts as an answer to a report or a draft only if it was made after it.
"""

from pbem.judge.games.game import Game


def asks_for_turn(shows: list[str]) -> bool:
    return any(what.startswith("turn ") for what in shows)


def turn_of(game: Game, side: str) -> str:
    """Name the sheet that is awaited from a side. Whatever replaces its reply code makes it another."""
    return f"turn {game.players[side].code}"


def draft_of(side: str, number: int) -> str:
    return f"draft {number} of {side}"


GAME, TOPIC = "game", "topic"
"""Every report shows the game, and a public one its topic. What follows such a post is not old history."""
