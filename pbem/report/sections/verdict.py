"""Why a game ended as it did: how it came to stop, and the scenario's conditions that gave the result."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.game.events import CeasefireOffered
from pbem.game.scenario.objectives import Criterion, VictoryLevel
from pbem.game.state import NO_RESULT, Result, State
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, Item
from pbem.report.document.phrases import points_in_words
from pbem.report.sections.objectives import FATES, criterion_in_words
from pbem.rules.turn import victory
from pbem.rules.turn.criteria import tested_units
from pbem.text import capital, listed

_FIGURES = ("strength", "escaped", "lead")
_CLAUSES = ("all", "any", "none", "reached", *_FIGURES)
_OUTSIDE_THE_RULES = {
    "victory by resignation": "{losers} resigned",
    "victory by forfeit": "{losers} missed the deadline, and so forfeited",
    "victory by ruling": "the moderator ruled so",
    "draw by ruling": "the moderator ruled so",
    "draw by agreement": "every side agreed to it",
}


def verdict(briefing: Briefing) -> list[Block]:
    """Return items that say who won and why, or nothing if the game goes on."""
    view = briefing.view
    if not (result := view.result):
        return []
    if result == Result(None, NO_RESULT):
        return [Item("The moderator ended the game with no result, so it counts for nobody.")]
    team = view.scenario.team_of(result.winner) if result.winner else ()
    outcome = f"{capital(listed(team))} {'win' if team[1:] else 'wins'}" if team else "Nobody wins"
    if level := _level_of(view, result):
        ending = "" if level.at_once else _ending(briefing)
        return _by_level(view, level, outcome) + [Item(f"The game ended when {ending}.")] * bool(ending)
    if why := _OUTSIDE_THE_RULES.get(result.level):
        losers = listed(side for side in view.order if side in view.resigned)
        return [Item(f"{outcome}, because {why.format(losers=losers)}.")]
    ending = _ending(briefing)
    return [Item(f"{outcome}, because {ending}." if ending else f"{outcome}.")]


def _level_of(view: State, result: Result) -> VictoryLevel | None:
    """Return the victory level that gave the result. Several may share a name."""
    named = [one for one in victory.levels(view) if Result(one.winner, one.level) == result]
    return max(named, key=lambda one: victory.meets_level(view, one), default=None)


def _by_level(view: State, level: VictoryLevel, outcome: str) -> list[Block]:
    """Return the level's own conditions, and what the levels that are tried before it lacked."""
    met, missed = [clause for test in level.when for clause in _clauses(test)], _missed(view, level)
    on_points = [clause.lead is not None for clause in (*met, *missed)]
    if on_points and all(on_points):
        # A level may be won by the side that holds the other's lead down.
        own = [one for one in met if level.winner and view.scenario.allied(one.side, level.winner)]
        margins = [f"{capital(_fact(view, one, one in met))}." for one in own or missed or met]
        return [Item(f"{outcome} on points: {points_in_words(view)}.", margins, joint="")]
    reasons, lacks = [_fact(view, one, True) for one in met], [_fact(view, one, False) for one in missed]
    blocks: list[Block] = [Item(f"{outcome}, because {listed(reasons or lacks) or 'no other result fits'}.")]
    if reasons and lacks:
        blocks.append(Item(f"Also, {listed(lacks)}."))
    return blocks + [Item(f"Points: {points_in_words(view)}.")] * any(on_points)


def _ending(briefing: Briefing) -> str:
    """Return what stopped a game that was played out, or "" if face-down counters hide it."""
    view = briefing.view
    last = [event for chapter in briefing.chapters[-1:] for event in chapter.events]
    if any(isinstance(event, CeasefireOffered) for event in last) and not _sides_gone(view, view.turn):
        return "the sides agreed to a ceasefire"
    gone = _sides_gone(view, view.turn) or _sides_gone(view, view.turn + 1)  # a siege ends between turns
    return f"{listed(gone)} had no fighting units left on the map" if gone else ""


def _sides_gone(view: State, turn: int) -> list[str]:
    left = victory.sides_in_play(view, turn)
    return [side for side in view.order if side not in left]


def _missed(view: State, level: VictoryLevel) -> list[Criterion]:
    """Return a condition that each earlier level lacked. Of those that differ only in a figure, the last."""
    missed: dict[Criterion, Criterion] = {}
    levels = victory.levels(view)
    for earlier in levels[: levels.index(level)]:
        clauses = [clause for test in earlier.when for clause in _clauses(test)]
        # A face-down counter may hide which of several conditions failed, but a lone one must have.
        seen = [one for one in clauses if _is_seen(view, one)]
        failed = [one for one in seen if not victory.meets_test(view, one)] if clauses[1:] else clauses
        for clause in failed[:1]:
            figures = {name: 0 for name in _FIGURES if getattr(clause, name) is not None}
            missed[replace(clause, **figures)] = clause
    # That a side was not wiped out goes without saying, if there is more to say.
    telling = [one for one in missed.values() if one != Criterion(one.side, all="destroyed")]
    return telling if telling or level.when else list(missed.values())


def _clauses(test: Criterion) -> Iterator[Criterion]:
    """Yield a test's conditions one at a time."""
    for name in _CLAUSES:
        if (value := getattr(test, name)) not in (None, ""):
            yield Criterion(test.side, test.type, test.half, **{name: value})


def _is_seen(view: State, test: Criterion) -> bool:
    """Return whether the view shows all that the test looks at."""
    units = tested_units(view, Criterion(test.side))
    return test.lead is not None or all(view.type_of(unit).kind != "unknown" for unit in units)


def _fact(view: State, test: Criterion, met: bool) -> str:
    """Return one condition as a fact about this game, with the game's own figure."""
    scenario, units = view.scenario, tested_units(view, test)
    what = f"{test.side} {scenario.tables.units[test.type].name if test.type else 'unit'}"
    if test.lead is not None:
        lead = victory.lead_of(view, test.side)
        stands = f"leads by {lead}" if lead > 0 else f"trails by {-lead}" if lead else "is level"
        needed = f"a lead of {test.lead}" if test.lead > 0 else f"to trail by at most {-test.lead}"
        needed = needed if test.lead else "to be level"
        return f"{test.side} {stands}, " + (
            f"and needed {needed} for this result" if met else f"but needed {needed} to do better"
        )
    if (least := test.strength if test.escaped is None else test.escaped) is not None:
        total = victory.surviving_strength if test.escaped is None else victory.escaped_strength
        bound = f"at least {least}" if met else f"less than {least}"
        figure = (
            f"{total(view, units)} attack strength ({bound})"
            if _is_seen(view, test)
            else f"{bound} attack strength"
        )
        return f"the {'surviving' if test.escaped is None else 'escaped'} {what}s total {figure}"
    if test.reached and test.half:
        return f"the {test.half} of the {what} has {'' if met else 'not '}been in {test.reached}"
    if test.reached:
        return f"{'a' if met else 'no'} {what} has been in {test.reached}"
    fate = test.all or test.any or test.none or ""
    state = FATES.get(fate, f"is {fate}")
    if test.half or (len(units) == 1 and _is_seen(view, test)):
        name = f"the {test.half} of the {what}" if test.half else f"the {what}" if test.type else units[0].id
        return f"{name} {state if met != bool(test.none) else state.replace(' ', ' not ', 1)}"
    if met:
        return criterion_in_words(scenario, test)
    return f"{'not every' if test.all else 'no' if test.any else 'at least one'} {what} {state}"
