"""Briefings for the report tests, made by really playing sheets."""

from pbem.game.apply import fold
from pbem.game.loading.load import read_scenario
from pbem.orders.sheet import read_sheet
from pbem.report.briefing import Briefing, Chapter
from pbem.rules.adjudicate import adjudicate, check, opening
from pbem.rules.engine.dice import GivenDice

SKIRMISH = read_scenario("""
rules = "ogre"
map = { columns = 12, rows = 12 }
[[sides]]
name = "red"
escape = ["north"]
units = [
  { id = "O1", type = "MARK-III", at = "0505", treads = 31 },
  { id = "GEV1", type = "GEV", at = "0101" },
  { id = "INF8", type = "INF", at = "1001", squads = 3 },
]
[[sides]]
name = "blue"
units = [
  { id = "HVY1", type = "HVY", at = "0507" },
  { id = "MSL1", type = "MSL", at = "0707" },
  { id = "INF1", type = "INF", at = "0504", squads = 3 },
  { id = "O2", type = "MARK-IV", at = "0405" },
]
""")


def briefing(scenario, chapters, side, shown=1, **extras):
    """Return the briefing for `side`, with the last `shown` of the chapters as its news."""
    before, view = (
        fold(scenario, [event for chapter in known for event in chapter.events])
        for known in (chapters[:-shown], chapters)
    )
    news = tuple(chapters[-shown:])
    return Briefing(game="ridge-run", side=side, before=before, chapters=news, view=view, **extras)


def after(*sheets, dice=(), scenario=SKIRMISH, side="red", **extras):
    """Play each sheet for the side to move, and return the briefing on the last."""
    ruling, rolls = opening(scenario), GivenDice(dice)
    chapters = [Chapter(ruling.events, seq=0)]
    for text in sheets:
        mover, sheet = ruling.state.to_move, read_sheet(text)
        assert check(ruling.state, mover, sheet).problems == ()
        ruling = adjudicate(ruling.state, mover, sheet, rolls)
        chapters.append(Chapter(ruling.events, mover, len(chapters), sheet.text, sheet.salt))
    return briefing(scenario, chapters, side, **extras)


def flowed(text):
    """Return the text without its line breaks, so that a test does not depend on where they fall."""
    return " ".join(text.split())
