"""The fixtures that tests in several folders share: a home, a game, a postroom and mail servers."""

import pytest
import trustme
from support.hosting import start
from support.mail.dovecot import Dovecot
from support.mail.host import PASSWORD, Host, Mailbox
from support.mail.post_office import Office
from support.mail.servers import Smtp

from pbem.judge.judge import Judge


@pytest.fixture
def judge(tmp_path):
    with Judge(tmp_path / "home") as judge:
        yield judge


@pytest.fixture
def game(judge):
    return start(judge)


@pytest.fixture
def office(judge):
    """With the game `duel` begun, and red to move."""
    office = Office(judge)
    office.start()
    return office


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def host(tmp_path, monkeypatch, capsys, authority):
    return Host(tmp_path, monkeypatch, capsys, authority)


@pytest.fixture
def mailbox(authority):
    with Dovecot(authority, PASSWORD) as server:
        yield Mailbox(server)


@pytest.fixture
def smtp(authority):
    with Smtp(authority, PASSWORD) as server:
        yield server
