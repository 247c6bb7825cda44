"""Plays one rule case, and asserts what the case expects."""

from pbem.game.apply import fold
from pbem.game.events import Skipped, decode_events, encode_events
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import summary
from pbem.report.maps import svg_map
from pbem.report.render import render_report
from pbem.rules.engine.dice import GivenDice
from support.rule_cases import settings


def assert_case(case, scenario):
    assert case.keys() & {"then", "refused"}, "the case expects nothing"
    rolls = [int(die) for die in case.get("dice", "").split()]
    dice = GivenDice(rolls)
    table = Table(scenario, dice)
    problems = ()
    for text in case["sheets"]:
        assert not problems
        sender, _, rest = text.partition(": ")
        sent = (read_sheet(rest), sender) if sender in scenario.side_names else (read_sheet(text),)
        problems = table.play(*sent).check.problems

    refusals = [f"{problem.line or '-'} {problem.rule or '-'}" for problem in problems]
    assert refusals == case.get("refused", []), problems
    assert dice.used == len(rolls), "dice were left over"

    briefing = table.briefing(case.get("reader"))
    events = [event for chapter in briefing.chapters for event in chapter.events]
    skipped = [event for event in events if isinstance(event, Skipped)]
    assert [event.rule or "-" for event in skipped] == case.get("skipped", []), skipped

    facts = summary(briefing.view)
    subjects = facts["units"] | {"game": facts | (facts["result"] or {})} | facts
    for line in case.get("then", []):
        name, *words = line.split()
        wanted = {key: str(value).replace("_", " ") for key, value in settings(words).items()}
        got = {key: str(subjects.get(name, {}).get(key)) for key in wanted}
        assert (name, got) == (name, wanted)

    told = " ".join([*(problem.message for problem in problems), render_report(briefing, "text")])
    for words in case.get("says", []):
        assert words in " ".join(told.split())
    assert svg_map(briefing).rstrip().endswith("</svg>")
    assert fold(scenario, decode_events(encode_events(table.events))) == table.state
