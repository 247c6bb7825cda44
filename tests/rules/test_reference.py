"""The manual's pages on the rules keep step with the cases and the code."""

import re

from support.paths import ROOT
from support.rule_cases import all_cases, position, rules_of

from pbem.game.scenario.option_catalogue import catalogue
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check, opening

DOCS = ROOT / "docs"
RULES = (DOCS / "reference/rules.md").read_text("utf-8")
RULINGS = (DOCS / "reference/rulings.md").read_text("utf-8")
ORDERS = (DOCS / "playing/orders.md").read_text("utf-8")
LISTED = set(re.findall(r"^\| (\d+\.\d+) \|", RULES, re.M))
TESTED = {rule for case in all_cases() for rule in rules_of(case) if rule[0].isdigit()}  # not the variants


def test_every_listed_rule_has_a_case():
    assert len(LISTED) > 100
    assert not LISTED - TESTED


def test_every_case_names_a_rule_on_the_page():
    assert TESTED - set(re.findall(r"\d+\.\d+", RULES)) == set()


def test_each_link_to_a_ruling_finds_that_rule():
    sections = {
        heading.lower().replace(",", "").replace(" ", "-"): body
        for heading, body in re.findall(r"^## (.+)\n((?:(?!#).*\n)*)", RULINGS, re.M)
    }
    for rule, row in re.findall(r"^\| (\d+\.\d+) (\|.*)", RULES, re.M):
        for anchor in re.findall(r"rulings\.md#([\w-]+)", row):
            assert f"| {'1.01' if rule == '1.00' else rule} |" in sections[anchor]


def test_the_standing_orders_shown_are_accepted():
    case = {"rules": "gev", "red": ["HVY1 HVY 0505", "LASER1 LASER 0505"], "blue": ["O1 MARK-III 0510"]}
    orders = re.findall(r"^\| `(standing .+?)`", ORDERS, re.M)
    assert len(orders) > 10
    assert check(opening(position(case)).state, "red", read_sheet("\n".join(orders))).problems == ()


def test_every_option_is_in_the_manual():
    pages = "".join(page.read_text("utf-8") for page in (DOCS / "reference").glob("options*.md"))
    assert [id for id in catalogue() if f"`{id}`" not in pages] == []
