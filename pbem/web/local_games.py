"""The games that `pbem play` begins. Their players have no address, so no mail is ever queued for them."""

import re
from itertools import count

from pbem.game.scenario.model import Scenario
from pbem.judge.games.start import plan_game, start_game
from pbem.store.database import Database
from pbem.store.games import first_free_name


def start_local_game(db: Database, scenario: Scenario, side: str | None) -> str:
    """Start a game, as `side` against the computer or with None at one screen, and return its name."""
    own = scenario.side_names if side is None else [scenario.side(side.strip()).name]
    players = dict.fromkeys(scenario.side_names, "bot")
    players |= {name: f"forum:Player {number}" for number, name in enumerate(own, 1)}
    stem = "-".join(re.findall("[a-z0-9]+", scenario.id.lower()[:35])) or "game"
    name = first_free_name(db, (f"{stem}-{number}" for number in count(1)))
    start_game(db, plan_game(name, scenario, players.items(), None)._replace(access="local"))
    return name
