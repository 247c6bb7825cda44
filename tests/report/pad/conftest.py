import pytest
from support.browsing import Phone, chromium

from pbem.judge.judge import Judge


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_phone(browser, tmp_path_factory):
    """A new tab costs more than most tests do."""
    return Phone(browser, tmp_path_factory.mktemp("phone"))


@pytest.fixture
def phone(shared_phone):
    shared_phone.faults.clear()
    yield shared_phone
    shared_phone.page.evaluate("localStorage.clear()")
    assert not shared_phone.faults


@pytest.fixture
def judge(tmp_path):
    with Judge(tmp_path / "home") as judge:
        yield judge
