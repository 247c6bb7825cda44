import pytest

pytest.register_assert_rewrite("support.case_runner")
