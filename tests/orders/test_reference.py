"""Every example that a player is shown can be read."""

import re

import pytest
from support.paths import ROOT

from pbem.orders.classify import verb_of
from pbem.orders.explain_errors import EXAMPLES
from pbem.orders.model import Order
from pbem.orders.parser import keywords, parse_line
from pbem.orders.sheet import read_sheet
from pbem.orders.words import VERBS

PAGE = (ROOT / "docs/playing/orders.md").read_text("utf-8")


def table(heading):
    rows = PAGE.split(f"| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [re.findall("`(.+?)`", row) for row in rows]


@pytest.mark.parametrize("block", re.findall(r"```orders\n(.*?)```", PAGE, re.DOTALL))
def test_each_block_is_read_line_for_line(block):
    sheet = read_sheet(block)
    lines = [" ".join(line.partition("#")[0].split()) for line in block.splitlines()]
    assert sheet.problems == ()
    assert sheet.text.splitlines() == [line for line in lines if line.split()[0] not in ("orders", "end")]


def test_the_tables():
    for (order,) in table("Order"):
        assert read_sheet(order).text == order
    for typed, plain in table("Typed"):
        assert read_sheet(typed).text == plain
    refused = [row[0] for row in table("You write") if read_sheet(f"fire O1 {row[0]} at INF1").problems]
    assert refused == ["secondaries"]


@pytest.mark.parametrize("example", EXAMPLES.values())
def test_the_examples_in_refusals(example):
    assert not isinstance(parse_line(example), Exception)


def test_every_order_that_a_keyword_opens_is_known_for_one():
    """Otherwise it would be taken for the wrapped end of the line above."""
    endings = ("", "HVY1", "HVY1 0101", "HVY at 0101", "at O1", "to 0101", "HVY1 at O1", "O1 with HVY1")
    lines = [f"{word} {ending}".strip() for word in keywords() for ending in endings]
    assert [line for line in lines if isinstance(parse_line(line), Order) and not verb_of(line)] == []
    assert not [word for word in VERBS if getattr(parse_line(word), "token", None) == word]
    assert set(VERBS.values()) <= set(EXAMPLES)
