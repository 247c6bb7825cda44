"""What a first report teaches about the set-up: what to buy, where it goes, and a sample."""

import re

from pbem.game.scenario.forces import Allowance, Given, GivenType, Setup
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.report.document.blocks import Block, CodeBlock, Item, Paragraph, Section, unbroken
from pbem.report.document.phrases import printed_figures, zone_in_words
from pbem.report.sections.veterans import survivors
from pbem.rules.setup.budgets import price, sum_in_words
from pbem.rules.setup.sample_setup import draft_setup
from pbem.text import capital, counted, listed


def setting_up(view: State, side: str, setup: Setup, in_thread: bool = False) -> list[Section]:
    """Return the sections that explain a side's set-up. Some may be empty.

    `in_thread` is for a post that the enemy reads too.
    """
    return [
        survivors(view, side, setup),
        Section("Your set-up: what to buy", _buying(view.scenario, setup)),
        Section("Your set-up: where", _placing(view.scenario, setup)),
        Section("Your set-up: tricks and traps", _tricks(view, setup)),
        Section("A sample set-up", _sample(view, side, setup, in_thread)),
    ]


def budget_in_words(budget: Allowance) -> str:
    """Return what a budget allows, such as '12 armor units and 20 squads of infantry'."""
    sums = [
        sum_in_words(sum, getattr(budget, sum))
        for sum in ("points", "armor", "infantry")
        if getattr(budget, sum)
    ]
    return listed(sums) + " of infantry" * bool(budget.infantry)


def _buying(scenario: Scenario, setup: Setup) -> list[Block]:
    blocks: list[Block] = []
    if setup.funded:
        blocks.append(
            Paragraph(f"You have {budget_in_words(setup)} to spend{_terms(scenario, setup, main=True)}.")
        )
        blocks += [_for_sale(scenario, setup, code) for code in _affordable(scenario, setup)]
    for name, budget in setup.allowances.items():
        if budget.funded:
            more = "" if budget.prices else budget_in_words(budget)
            more = more or f"{budget.armor:g} to spend"
            blocks.append(
                Paragraph(f"For your {name} you have {more}{_terms(scenario, budget, main=False)}.")
            )
            special = budget.prices or not setup.funded
            blocks += [_for_sale(scenario, budget, code) for code in _affordable(scenario, budget) if special]
    blocks += [_given(scenario, given) for given in setup.given]
    if setup.train_guns:
        guns = (
            f"Each armor unit that you give up, to at most {setup.train_guns}, puts a 4/2 gun on each half."
        )
        blocks.append(Item("Guns for the train (9.031)", [guns, "arm TRAIN1 with 2 guns"]))
    return blocks


def _terms(scenario: Scenario, budget: Allowance, main: bool) -> str:
    """Return the end of the sentence about a budget, which says when or where its units are placed."""
    if budget.reserve:
        turn = f" from turn {budget.turn}" if budget.turn else ""
        return f", on units that enter later{turn}. Choose them now with `reserve`"
    where = f", to place in {_zones(scenario, budget.zones)}" if budget.zones and not main else ""
    return where + ", one counter to a hex" * budget.one_per_hex


def _zones(scenario: Scenario, zones: tuple[str, ...]) -> str:
    return listed((zone_in_words(scenario, name) for name in zones), "or")


def _affordable(scenario: Scenario, budget: Allowance) -> list[str]:
    prices = {code: price(budget, code, scenario.tables.units[code]) for code in budget.types}
    return [code for code, (sum, cost) in prices.items() if 0 < cost <= getattr(budget, sum)]


def _for_sale(scenario: Scenario, budget: Allowance, code: str) -> Item:
    kind = scenario.tables.units[code]
    sum, cost = price(budget, code, kind)
    details = [capital(printed_figures(kind)) if not kind.sp else f"{budget.sp or kind.sp} SP"]
    if code in budget.most:
        details.append(f"You may take at most {budget.most[code]}.")
    if code in budget.riders:
        details.append(f"Each comes with {counted(budget.riders[code], 'squad')} aboard, free.")
    if code in budget.also_in:
        details.append(f"It may also start in {zone_in_words(scenario, budget.also_in[code])}.")
    name = kind.name if kind.name.upper() in (code, kind.stem) else f"{code}, {kind.name}"
    return Item(f"{name}: costs {f'{cost:g}' if budget.prices else sum_in_words(sum, cost)}", details)


def _piece(scenario: Scenario, piece: GivenType) -> str:
    figures = f" with defense {piece.defense}" if piece.defense else f" of {piece.sp} SP" if piece.sp else ""
    return f"{piece.type}, {scenario.tables.units[piece.type].name}{figures}"


def _given(scenario: Scenario, given: Given) -> Item:
    """Return the item for units that the side gets free and must place."""
    where = f"in {_zones(scenario, given.zones)}" if given.zones else "with the rest"
    where = "anywhere on the map" if given.anywhere else where
    details = [f"You must place {'them' if given.count > 1 else 'it'}, {where}."]
    if given.one_per_hex:
        details.append("They go one to a hex.")
    if given.apart:
        details.append(f"Keep it {given.apart} hexes from the others.")
    if given.instead:
        details.append(f"You may take instead: {_piece(scenario, given.instead)}.")
    if given.points:
        details.append(f"The enemy scores {given.points} for one.")
    title = f" ({given.title})" if given.title else ""
    return Item(f"{f'{given.count} x ' * (given.count > 1)}{_piece(scenario, given)}{title}: free", details)


def _placing(scenario: Scenario, setup: Setup) -> list[Block]:
    places = setup.given or (setup.carried and not setup.reserve)
    if not (places or any(not budget.reserve for budget in setup.budgets.values())):
        return []
    blocks: list[Block] = [Paragraph("Set up in these zones:" if setup.zones else "Set up anywhere.")]
    for name in dict.fromkeys((*setup.zones, *setup.strength_limits)):
        most = setup.strength_limits.get(name)
        limit = "" if most is None else f", with at most {most} attack strength in all"
        blocks.append(Item(f"{capital(name)}: {zone_in_words(scenario, name)}{limit}."))
    stacking = (
        "Only one counter goes in a hex, and none"
        if scenario.rules == "ogre"
        else "Five units fit in a hex, and none goes"
    )
    numbers = "A hex number is its column, then its row."
    counters = "Each hex that you list gets one counter, and an infantry counter has 1 to 3 squads."
    return [*blocks, Paragraph(f"{numbers} {stacking} in a crater. {counters}")]


def _sample(view: State, side: str, setup: Setup, in_thread: bool) -> list[Block]:
    lines = draft_setup(view, side)
    if lines == ["pass"]:
        return [Paragraph("You have nothing to place. Send `pass`, with your salt.")]
    order = " Free units of one type are taken in the order listed above." * (len(setup.given) > 1)
    if in_thread and _is_hidden(view.scenario, side, setup):
        how = f"Your set-up is secret, so these lines show only the form. Fill in the hexes.{order}"
        ready = f"Or write {unbroken('`use the sample setup`')} for one that is legal, though not clever."
        forms = (re.sub(r"(?<= turn )\d+$", "N", re.sub(" at .*", " at HEX", line)) for line in lines)
        return [Paragraph(how), CodeBlock(list(dict.fromkeys(forms))), Paragraph(ready)]
    whole = f"To take it as it is, write {unbroken('`use the sample setup`')}."
    how = f"This is legal, though not clever. {whole} Or copy it and change it.{order}"
    return [Paragraph(how), CodeBlock(lines)]


def _is_hidden(scenario: Scenario, side: str, setup: Setup) -> bool:
    """Return whether any of the side's set-up is kept from the enemy."""
    scheduled = any(unit.latest for unit in scenario.side(side).units)
    hides = scenario.screened or setup.camouflaged or setup.dummies or setup.mines or scheduled
    return scenario.has_secrets and bool(hides)


def _tricks(view: State, setup: Setup) -> list[Block]:
    """Return items for the side's camouflage, dummies, mines and craters."""
    blocks: list[Block] = []
    if setup.camouflaged:
        hidden = (
            "Your counters start face down, with names like X1 in place of their ids. The enemy sees only"
            " their hexes. One turns up when it moves or fires, or when an enemy enters or fires on its hex."
            " Until then it does not shoot at missiles unless you give it a standing order."
        )
        blocks.append(Item("Camouflage (13.05)", [hidden]))
    if setup.dummies:
        dummy = "They are free, and look like any face-down counter. One that is turned up is taken off."
        blocks.append(
            Item(f"{counted(setup.dummies, 'dummy', 'dummies')} (13.06)", [dummy, "place dummy at HEX"])
        )
    if setup.mines:
        secret = view.scenario.has_secrets
        mine = (
            f"The enemy {'knows how many, but not where' if secret else 'sees them'}."
            f" One goes off on a {'secret ' * secret}roll of 6 when any unit enters"
            " its hex, even yours; for an Ogre, on 5 or 6. It destroys a vehicle or one squad, or takes a die"
            " of an Ogre's treads."
        )
        lines = [mine, "place mine at HEX"]
        if view.board.road_hexes or view.board.rail_hexes:
            road = "A road mine is sure to go off under a unit that follows the road or rails, and cuts them."
            lines += [road, "place road mine at HEX"]
        blocks.append(Item(f"{counted(setup.mines, 'mine')} (13.04)", lines))
    if setup.craters:
        crater = "No unit can enter one, and everyone sees it. None may go on water, rails or a unit."
        blocks.append(Item(f"{counted(setup.craters, 'crater')} (2.012)", [crater, "place crater at HEX"]))
    return blocks
