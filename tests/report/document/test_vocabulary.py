"""A scenario's own words and look, as Moriya's redesign has them."""

import re

from support.rule_cases import position
from support.staging import Stage

from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.maps import svg_map, text_map
from pbem.report.render import render_check, render_report
from pbem.rules.engine.dice import GivenDice

RULEBOOK = re.compile(r"\b(treads?|craters?|ridges?|squads?|batter(y|ies)|AP|GEV\d*|HVY\d*|Heavy)\b", re.I)


def test_no_report_or_map_has_the_rulebooks_names():
    stage = Stage("moriya-basic", "moriya")
    briefings = [stage.briefing("defense")]
    stage.set_up()
    briefings += [stage.briefing("ogre"), stage.briefing("defense")]
    for briefing in briefings:
        lettering = " ".join(re.findall(r">([^<]+)<", svg_map(briefing)))
        reports = [render_report(briefing, format) for format in ("text", "markdown", "bbcode")]
        for text in (*reports, text_map(briefing), lettering):
            assert not RULEBOOK.findall(text)
    assert all(word in lettering for word in ("JEEP1", "Tank", "building", "row of trees", "L45"))


def test_a_players_own_words_are_kept():
    case = {
        "options": ["moriya-ww2"],
        "map": {"crater": "0506"},
        "red": ["HVY1 HVY 0505"],
        "blue": ["O1 MK3 0909"],
    }
    table = Table(position(case), GivenDice(()))
    refused = table.play(read_sheet("move HVY1 0506"))
    assert "0506 is a building" in render_check(refused.view, refused.side, refused.sheet, refused.check)
    table.play(read_sheet("say Mind your treads\npass"))
    assert "Mind your treads" in render_report(table.briefing("blue"))
