import pytest
from support.browsing import chromium
from support.pad_user import PadUser


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def user(browser, tmp_path_factory):
    """A new tab costs more than most tests do."""
    return PadUser(browser, tmp_path_factory.mktemp("pad"))


@pytest.fixture
def pad(user):
    user.tab.faults.clear()
    yield user
    user.forget()
    assert not user.tab.faults
