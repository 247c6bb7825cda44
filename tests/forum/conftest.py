"""The fixtures of the forum tests: the two mocks, and a club."""

import pytest
from support.forums.club import Club
from support.forums.discord import Channel
from support.forums.discourse import Forum


@pytest.fixture
def forum():
    with Forum() as forum:
        yield forum


@pytest.fixture
def channel():
    with Channel() as channel:
        yield channel


@pytest.fixture
def club(tmp_path, monkeypatch, capsys):
    return Club(tmp_path, monkeypatch, capsys)


@pytest.fixture
def topic(club, forum):
    """The topic of the game `duel`, which has had its first post. Ann is red, and is to move."""
    club.join(forum)
    club.new("--deadline", "3d", "--on-deadline", "forfeit")
    club("topic duel")
    club.serve()
    return forum.public_topics()[0]
