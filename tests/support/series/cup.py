"""A small tournament, and short ways to move it on."""

from pbem.game.loading.load import read_scenario
from pbem.judge.play.moderator import Moderator
from pbem.judge.series.overview import games_in_play, series_file
from pbem.judge.series.tournaments.running import start_tournament
from pbem.judge.verify.transcript import verify
from pbem.store.series import series_named
from support.campaigning import give_up
from support.series.looking import series_status

NAMES = ("ann", "bob", "cy", "dee", "eve", "flo", "gus")
FIELD = """rules = "ogre"\nmap = { columns = 9, rows = 9 }
[[sides]]
name = "red"
units = [{ id = "HWZ1", type = "HWZ", at = "0101" }]
[[sides]]
name = "blue"
units = [{ id = "HVY1", type = "HVY", at = "0909" }]"""
"""Red's force is worth 12 points, and blue's 6."""


def act(judge, function, *arguments, name="cup"):
    """Call a function that takes the database and a series, in a transaction of its own."""
    with judge.home.transaction(write=True) as db:
        return function(db, series_named(db, name), *arguments)


def moderate(judge, name, method, *arguments):
    game = judge.open(name)
    with judge.home.transaction(write=True) as db:
        getattr(Moderator(db, game, "For a test.", 0), method)(*arguments)


class Cup:
    def __init__(self, judge, players=4, scenario=None, **flags):
        self.judge = judge
        entrants = [(name, f"{name}@example.org") for name in NAMES[:players]]
        start_tournament(judge.home, "cup", scenario or read_scenario(FIELD), entrants, **flags)

    @property
    def status(self):
        return series_status(self.judge.home, "cup")

    @property
    def rows(self):
        return {row.name: row for row in self.status.standings}

    @property
    def playing(self):
        return act(self.judge, games_in_play)

    def play_round(self):
        """End each game in play with a win for the name that comes first in the alphabet."""
        status = self.status
        for game in status.rounds[status.round - 1].games:
            if not game.outcome:
                give_up(self.judge, game.game, game.sides[max(game.sides)])

    def play_out(self):
        while self.playing:
            self.play_round()
        return self.verified()

    def file(self):
        return act(self.judge, series_file)

    def verified(self):
        """Assert that the tournament's file verifies with the home's standings, and return the status."""
        found, status = verify(self.file(), self.judge.key()), self.status
        assert found.ok, found.failure
        assert (list(found.standings), found.result and found.result.level) == (
            status.standings,
            status.result,
        )
        return status
