"""Seeded properties: wrapping never changes a turn, stored text reads back, and no text breaks the reader."""

import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pbem.orders import limits
from pbem.orders.parser import keywords
from pbem.orders.sheet import looks_like_orders, read_sheet

ORDERS = [
    "place 3 INF at 0603 0906",
    "place heavy tank at 0412, 1211",
    "reserve 8 HVY, 12 GEV",
    "move O1 0822 -> 0821 -> 0820 off south lost",
    "move GEV1 to G1-0614 through G1-0615",
    "move HVY1 0612 ram O1 at 0611",
    "overrun 0611 with GEV1, GEV2 targets HWZ, INF",
    "speed TRAIN1 4/5",
    "split INF1 1 as INF9",
    "join INF1, INF9 and INF2",
    "mount INF1 on HVY1",
    "fire HVY1, MSL1 at O1 main battery or else O1 treads else CP",
    "attack HVY1 with O1 main + 2 secondary",
    "fire HWZ1 at bridge 0611-0612",
    "if not (HVY1 destroyed or O1 treads <= 30) and O1 at 0101 then fire O1 missile rack at HWZ1",
    "if GEV2 disabled then second move GEV1 0615 0616",
    "second overrun 0611 with GEV1",
    "launch MC1 via 0610 0609 at 0608",
    "standing intercept none",
    "standing overrun targets HWZ, INF",
    "resign ridge-run",
]
PIECES = [
    *("HVY1", "HVY", "O1", "O", "CP", "TRAIN", "THOR", "0101", "822", "G1-0101", "1", "2", "0", "2B", "4/5"),
    *("#", "\n", "\n\n", "\n> ", "-- ", "*", "_", ".", ",", ":", "(", ")", "->", "<=", "[quote]", "[/quote]"),
    *(
        "[b]",
        "[/code]",
        "```",
        "&gt;",
        "\ufffd",
        "\u200d",
        "é",
        "İ",
        "ſ",
        "٣",
        "\x00",
        "\ud800",
        "say",
        "Thanks",
    ),
    *("turn 3 code k7m2q9x4tb", "k7m2q9x4tb"),
]


def meaning(sheet):
    return [replace(order, line=0) for order in sheet.orders]


def assert_sound(text):
    sheet = read_sheet(text)
    assert sheet.orders or sheet.problems
    assert all(problem.message for problem in sheet.problems)
    if not sheet.problems:
        again = read_sheet(sheet.text)
        assert (meaning(again), again.problems, again.ignored) == (meaning(sheet), (), ()), text
        assert looks_like_orders(text)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_order_wrapped_at_any_width_is_the_same_order(order, gap):
    whole = read_sheet(order)
    assert len(whole.orders) == 1
    words = order.split()
    cuts = {(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))}
    for width in range(1, len(order)):
        cuts.add(tuple(textwrap.wrap(order, width, break_long_words=False, break_on_hyphens=False)))
    for lines in sorted(cuts):
        sheet = read_sheet(f"Hi,\n{gap.join(lines)}\nThanks")
        assert (meaning(sheet), sheet.problems) == (meaning(whole), ()), lines


def mangled_sheet(rng):
    pieces = [*PIECES * 2, *sorted(keywords())]
    lines = []
    for order in rng.choices(
        [*ORDERS, "say a b", "salt a", "orders g turn 1", "pause", "end"], k=rng.randint(1, 3)
    ):
        words = order.split()
        for _ in range(rng.randint(0, 2)):
            at = rng.randint(0, len(words))
            words[at : at + rng.randint(0, 1)] = rng.choices(pieces, k=rng.randint(0, 2))
        lines.append("".join(word + rng.choice([" "] * 12 + ["", "\n"]) for word in words))
    return "\n".join(lines)


def test_a_mangled_sheet_is_refused_or_reads_back_the_same():
    rng = random.Random(1)
    for _ in range(1000):
        assert_sound(mangled_sheet(rng))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(["", "say ", "salt ", "move O1 0101\n", "orders ", "resign "]), st.text())
def test_any_text_is_refused_or_reads_back_the_same(start, text):
    assert_sound(start + text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("x" * (limits.TEXT_CHARACTERS + 1), "1,000,000 characters", id="text"),
        pytest.param("\n" * (limits.TEXT_LINES + 1), "20,000 lines", id="text lines"),
        pytest.param("pass\n" * (limits.SHEET_LINES + 1), "2,000 lines", id="sheet lines"),
        pytest.param("move O1" + " 0101" * 5000, "2,000 characters", id="line"),
        pytest.param("move O1" + " " * 5000 + "*" * 5000 + " 0101", "2,000 characters", id="padded line"),
        pytest.param("move O1" + "\n0101" * 1000, "2,000 characters", id="wrapped line"),
        pytest.param("move O1" + " 101" * 490, "2,000 characters", id="line as stored"),
        pytest.param(f"if {'not ' * 400}O1 destroyed then move O2 0101", "20 deep", id="nesting"),
        pytest.param(f"fire O1 {'9' * 1900} ap at INF1", "up to 99", id="number"),
    ],
)
def test_limits(text, cause):
    (problem,) = read_sheet(text).problems
    assert cause in problem.message
    assert len(problem.message) + len(problem.text) < 1000


def test_a_long_quote_and_a_long_disclaimer_are_no_fault():
    sheet = read_sheet("pass\n" + "This mail is private. " * 500 + "\n> Report" * 5000)
    assert (sheet.text, sheet.problems) == ("pass", ())


@pytest.mark.parametrize("mark", [",", ";", " ,", ",;"])
def test_any_word_may_stand_alone_before_a_mark(mark):
    for word in sorted(keywords()):
        assert_sound(f"{word}{mark}\n\npass")
