"""Removing the secrets from a scenario, so that anybody may see it."""

from random import Random

from msgspec.structs import replace

from pbem.game.events import Placed, Secret
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.rules.engine.dice import RandomDice
from pbem.rules.engine.play import Play
from pbem.rules.options import check_options
from pbem.rules.setup.opening import begin_game


def public_scenario(scenario: Scenario) -> Scenario:
    """Return the scenario without its mines, or any unit that the rules place in secret.

    Each side learns of its own mines and hidden units from events.
    """
    if not scenario.has_secrets:
        return scenario
    check_options(scenario)
    begin_game(play := Play(State(scenario), scenario.sides[0].name, RandomDice(Random(0))))
    secrets = (event.inner for event in play.events if isinstance(event, Secret))
    hidden = {event.unit.id for event in secrets if isinstance(event, Placed)}
    sides = (
        replace(side, units=tuple(u for u in side.units if u.id not in hidden), mines="", road_mines="")
        for side in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))
