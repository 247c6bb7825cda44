import pytest
from support.case_runner import assert_case
from support.rule_cases import all_cases, position


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: f"{case['rule']} {case['name']}")
def test_case(case):
    assert_case(case, position(case))
