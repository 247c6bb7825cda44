"""A report is short enough to read on a phone."""

import pytest

from bench.reports import LIMITS, medians, reports


@pytest.mark.parametrize(
    ("scenario", "player"), [("basic", "plain"), ("basic", "strong"), ("ceasefire-collapse", "strong")]
)
def test_the_median_report_is_within_its_limit_for_each_side_and_way(scenario, player):
    found = medians(scenario, player, range(2))
    assert len(found) == 6 and max(found.values()) <= LIMITS[scenario]


def test_no_line_is_wider_than_72_columns():
    lines = (line for *_, text in reports("ceasefire-collapse", "plain", 0) for line in text.splitlines())
    assert max(map(len, lines)) <= 72
