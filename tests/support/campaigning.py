"""A small campaign, whose first battle starts with a damaged Ogre on the map."""

from pbem.judge.series.campaigns.load import load_campaign
from pbem.judge.series.campaigns.running import start_campaign
from support.hosting import PLAYERS, play
from support.paths import TESTS
from support.series.looking import series_status

WAR = TESTS / "fixtures" / "campaign" / "war.toml"
GUARD = "place CP at 0101\nplace HVY at 0201\nplace HWZ1 at 0301\nplace 2 INF at 0401 0501"


def begin(judge, terms=None, campaign=None, **players):
    game = start_campaign(
        judge.home, "war", campaign or load_campaign(WAR), (PLAYERS | players).items(), terms
    )
    judge.play_bots(game)
    return game


def give_up(judge, name, side):
    return play(judge, judge.open(name), side, f"resign {name}")


def course(judge):
    return [(one.battle, one.game) for one in series_status(judge.home, "war").battles]


def raid(judge, **more):
    """Return the second battle, in which blue, having won the first, sends its Ogre at red's survivors."""
    begin(judge, **more)
    give_up(judge, "war-1", "red")
    return judge.open("war-2")
