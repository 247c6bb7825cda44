import itertools

import pytest
from support.browsing import chromium
from support.table.person import Person, Tab, phone_context
from support.table.serving import serving

_numbers = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def game():
    """A name that no other game on the shared server has."""
    return f"game-{next(_numbers)}"


@pytest.fixture
def sit(browser):
    """Open a link on a phone of its own, or in another tab of `beside`'s phone."""
    tabs = []

    def sit(link, beside=None, **device):
        tabs.append(Tab(beside.tab.page.context if beside else phone_context(browser, **device)))
        return Person(tabs[-1], link)

    yield sit
    for context in {tab.page.context for tab in tabs}:
        context.close()
    assert not [fault for tab in tabs for fault in tab.faults]
