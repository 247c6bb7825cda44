"""Plays whole games with the computer on every side. Each sheet is read and checked like a player's."""

import random
from collections.abc import Callable, Container, Mapping
from typing import TypeAlias

from msgspec import Struct

from pbem.bot import plain
from pbem.bot.strong import player
from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project, view_of
from pbem.orders.model import Problem
from pbem.rules.adjudicate import adjudicate, opening
from pbem.rules.engine.dice import RandomDice
from pbem.rules.public_scenario import public_scenario

TURN_LIMIT = 200
_GAME = "autoplay"  # the game's name, which a `resign` order must give

Writer: TypeAlias = Callable[[State, str, random.Random, str], plain.CheckedSheet]
"""A player: from a view, a side, a source of chance and the game's name, it makes a sheet."""


class PlayedSheet(Struct, frozen=True):
    """One sheet of a computer-played game, with the events that it caused."""

    side: str
    text: str
    events: tuple[Event, ...]


class PlayedGame(Struct, frozen=True):
    """The record of a game that the computer played on every side."""

    sheets: tuple[PlayedSheet, ...]
    events: tuple[Event, ...]  # the opening's, then those of each sheet
    state: State
    refused: int  # 1 if a sheet was refused, or else 0; a refused sheet is the last, and has no events
    dropped: tuple[Problem, ...] = ()  # the problems of lines that the computer wrote and had to leave out


def play_game(
    scenario: Scenario,
    seed: int,
    turn_limit: int = TURN_LIMIT,
    strong: Container[str] = (),
    others: Mapping[str, Writer] | None = None,
) -> PlayedGame:
    """Play a game with the computer on every side. The same seed gives the same game.

    The game stops unfinished at a refused sheet, or after `turn_limit` turns. The `strong` sides have the
    strong player, those in `others` have the player given there, and the rest have the plain one.
    """
    dice = RandomDice(random.Random(f"dice {seed}"))
    rng = random.Random(f"orders {seed}")
    ruling = opening(scenario, dice)
    events = list(ruling.events)
    public = public_scenario(scenario)
    views = {side: view_of(public, events, side) for side in scenario.side_names}
    sheets = []
    refused = 0
    dropped: list[Problem] = []
    while (side := ruling.state.to_move) and ruling.state.turn <= turn_limit:
        compose = (others or {}).get(side, player.compose if side in strong else plain.compose)
        text, sheet, accepted, problems = compose(views[side], side, rng, _GAME)
        dropped += problems
        if not accepted:
            sheets.append(PlayedSheet(side, text, ()))
            refused = 1
            break
        ruling = adjudicate(ruling.state, side, sheet, dice)
        sheets.append(PlayedSheet(side, text, ruling.events))
        events += ruling.events
        for viewer, view in views.items():
            for event in project(ruling.events, viewer):
                apply(view, event)
    return PlayedGame(tuple(sheets), tuple(events), ruling.state, refused, tuple(dropped))
