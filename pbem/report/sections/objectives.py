"""What a first report says of the scenario: its objectives, its special rules and how it is won."""

from collections.abc import Iterator

from pbem.game.scenario.forces import Reinforcements
from pbem.game.scenario.model import Scenario, Side
from pbem.game.scenario.objectives import Award, Criterion
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.state import State
from pbem.report.document.blocks import Block, Item, Paragraph, Section
from pbem.report.document.phrases import level_in_words, zone_in_words
from pbem.rules.turn.last_buildings import last_siege_turn
from pbem.rules.turn.victory import levels, points_decide
from pbem.text import capital, counted, listed

FATES = {
    "escaped": "has escaped",
    "ok": "is in action",
    "waiting": "has yet to enter",
    "trapped": "is trapped by cut rails",
}
_ON_THE_LAND = {
    "damaged town": "town hex damaged",
    "rubbled town": "town hex destroyed",
    "river bridge": "river bridge destroyed",
    "stream bridge": "stream bridge destroyed",
    "rail": "hex of railroad cut",
}


def objective_sections(view: State, reader: str | None) -> list[Section]:
    """Return the sections on the scenario's objectives, victory levels and special rules."""
    return [_objective(view, reader), _victory(view), _rules(view)]


def _objective(view: State, reader: str | None) -> Section:
    scenario = view.scenario
    blocks: list[Block] = [Paragraph(scenario.summary)] if scenario.summary else []
    for side in sorted(scenario.sides, key=lambda side: side.name != reader):
        if side.objective:
            whose = f"You ({side.name})" if side.name == reader else side.name
            blocks.append(Item(f"{whose}: {side.objective}"))
    teams = [listed(team) for team in dict.fromkeys(map(scenario.team_of, scenario.side_names)) if team[1:]]
    blocks += [Paragraph(f"One team: {team}. They win or lose together.") for team in teams]
    return Section("Objectives", blocks)


def _rules(view: State) -> Section:
    scenario = view.scenario
    blocks: list[Block] = []
    if scenario.rules == "gev":
        contact = "overruns" if scenario.uses_overruns else "ramming"
        blocks.append(Paragraph(f"This game has the G.E.V. rules: stacking, spillover fire and {contact}."))
    if scenario.map.stand_in:
        blocks.append(Paragraph("The map is a stand-in drawn for this judge, and is not the printed one."))
    blocks += map(Item, _special_rules(scenario))
    if scenario.options:
        blocks.append(Paragraph("These options are on:"))
        about = {id: option.about for id, option in catalogue().items()} | scenario.variations
        blocks += [Item(f"{option}: {about.get(option, 'on')}") for option in sorted(scenario.options)]
    return Section("Rules in this game", blocks)


def _special_rules(scenario: Scenario) -> Iterator[str]:
    if scenario.screened:
        yield "The sides set up at the same time, and see each other's forces only when all are in."
    if scenario.roll_for_first:
        yield "After the set-up, a die says who moves first."
    for side in scenario.sides:
        yield from _side_rules(scenario, side)
    if scenario.ceasefire is not None:
        quiet = counted(scenario.ceasefire, "turn")
        yield f"After {quiet} each without combat, the game ends if every side's turn says `ceasefire`."


def _side_rules(scenario: Scenario, side: Side) -> Iterator[str]:
    name = capital(side.name)
    if side.setup and side.setup.uncovered:
        yield f"{name}'s camouflage comes off after the first movement phase, and that turn stops there."
    for unit in side.units:
        if unit.latest:
            turns = f"a turn from {unit.turn or 1} to {unit.latest}"
            how = "in secret" if scenario.has_secrets else "openly"
            yield f"{unit.id} enters on {turns}, which {side.name} chooses {how}."
        elif unit.turn and unit.turn > 1:
            yield f"{unit.id} cannot {'move' if unit.at else 'enter'} before turn {unit.turn}."
    if hold := side.hold:
        yield f"{name}'s units in {zone_in_words(scenario, hold.zone)} cannot move before turn {hold.turn}."
    if alert := side.alert:
        yield (
            f"Each {listed(alert.types, 'or')} in {zone_in_words(scenario, alert.zone)} starts disabled. "
            f"From turn {alert.turn}, {alert.rolls} of them roll each turn, and wake on a 1. "
            "`standing alert` says which."
        )
    if side.reinforcements:
        yield f"{name} rolls for reinforcements {_reinforcements(side.reinforcements)}"


def _reinforcements(table: Reinforcements) -> str:
    times = " and then ".join({1: "once", 2: "twice"}.get(n, f"{n} times") for n in table.rolls)
    counts = ((one.count * (one.squads or 1), one.type) for one in table.units)
    units = (f"{die}: {f'{count} ' * (count > 1)}{type}" for die, (count, type) in enumerate(counts, 1))
    gates = (f"{die}: {gate}" for die, gate in enumerate(table.gates, 1))
    return (
        f"{times} {'by turns' if table.rolls[1:] else 'a turn'}, from turn {table.turn}. One die says what "
        f"({', '.join(units)}), and another where ({', '.join(gates)}). They may wait off the map."
    )


def _victory(view: State) -> Section:
    scenario = view.scenario
    if not scenario.victory:
        return Section("Victory", [Paragraph("The game runs until one side has nothing left on the map.")])
    ending = "The game ends when one side is gone"
    for side in scenario.sides:
        if side.plays_on:
            who = "its train" if side.plays_on == "train" else "it"
            goals = dict.fromkeys(
                f"reach {test.reached}" for test in scenario.goals if test.side == side.name
            )
            ending += f"; {side.name} may play on alone while {who} can {listed([*goals, 'escape'], 'or')}"
        if turn := last_siege_turn(scenario, side.name):
            ending += f"; until turn {turn} ends, {side.name} is not gone while it has a building"
    blocks: list[Block] = [Paragraph(f"{ending}. The first level that fits is the result.")]
    for level in levels(view):
        tests = listed(criterion_in_words(scenario, test) for test in level.when) or "any other ending"
        blocks.append(
            Item(
                f"{capital(level_in_words(level))}: {tests}.{' This ends the game at once.' * level.at_once}"
            )
        )
    if points_decide(view):
        blocks.append(
            Paragraph("Each side scores for the enemy units that it destroys, and double for those captured.")
        )
        blocks += [Item(_award(scenario, award)) for award in scenario.awards]
    return Section("Victory", blocks)


def criterion_in_words(scenario: Scenario, test: Criterion) -> str:
    """Return one condition of a victory level in words."""
    what = f"{test.side} {scenario.tables.units[test.type].name if test.type else 'unit'}"
    clauses = [
        f"{f'the {test.half} of the' if test.half else quantity} {what} "
        + (FATES.get(fate, f"is {fate}") if quantity != "no" or not test.half else f"is not {fate}")
        for quantity, fate in (("every", test.all), ("at least one", test.any), ("no", test.none))
        if fate
    ]
    if test.reached:
        who = "it" if clauses else f"the {test.half} of the {what}" if test.half else f"a {what}"
        clauses.append(f"{who} has been in {test.reached}")
    if test.strength is not None:
        clauses.append(f"the surviving {what}s total {test.strength} or more attack strength")
    if test.escaped is not None:
        clauses.append(f"the escaped {what}s total {test.escaped} or more attack strength")
    if test.lead is not None:
        margin = f"ahead by {test.lead} or more" if test.lead > 0 else f"behind by {-test.lead} at most"
        clauses.append(f"{test.side} is {margin if test.lead else 'level or ahead'} in victory points")
    return listed(clauses)


def _award(scenario: Scenario, award: Award) -> str:
    """Return a sentence that says what earns an award of victory points, and how many."""
    steps = [f"{points} up to turn {turn}" for turn, points in award.by_turn]
    steps += [f"{award.points}{' later' * bool(steps)}"] * bool(award.points)
    kind = scenario.tables.units.get(award.type)
    unit = "unit" if not kind else "half of the train" if kind.kind == "train" else kind.name
    place = f" in {zone_in_words(scenario, award.zone)}" if award.zone else ""
    feats = {
        "escape": f"each {unit} that leaves{f' by the {award.edge} edge' if award.edge else ''}",
        "destroyed": f"each enemy {unit} destroyed",
        "stranded": f"each {unit} that ends with the track cut on both sides",
        "holding": "holding the map at the end",
    } | {
        feat: f"{'having every' if award.all else 'each'} {words}{place}"
        for feat, words in _ON_THE_LAND.items()
    }
    when = " in its own turn" * award.own_turn
    verb = f"loses {-award.points}" if award.points < 0 and not award.by_turn else f"scores {listed(steps)}"
    return f"{capital(award.side)} {verb} for {feats[award.feat]}{when}."
