"""The table `[web]` of judge.toml, as hosts type it."""

import pytest
from support.hosting import Terminal

from pbem.errors import InputError
from pbem.settings import Web, load_settings, read_settings

URL = "https://ogre.example.org"


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "judge.toml").write_text(f'poll_seconds = 0\n[web]\nurl = "{URL}"')
    return Terminal(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('listen = "127.0.0.1:9000"', 'write url = "http://localhost:9000"'),
        ('url = "http://[1:2:3]"', "`url` is"),
        (f'url = "{URL}:99999"', "`url` is"),
        (f'url = "{URL}"\nlisten = "127.0.0.1:0"', "`listen` is"),
        (f'url = "{URL}"\nlisten = "[1:2:3]:80"', "`listen` is"),
    ],
)
def test_an_address_that_cannot_work_is_refused(tmp_path, typed, words):
    with pytest.raises(InputError, match=words):
        read_settings(f"[web]\n{typed}", tmp_path)


def test_a_scheme_may_have_capitals(tmp_path):
    assert read_settings('[web]\nurl = "Https://example.org/Ogre/"', tmp_path).web == Web(
        "https://example.org/Ogre"
    )


@pytest.mark.parametrize("choices", ["--provider folder", "--address judge@gmail.com"])
def test_setting_up_a_mailbox_keeps_the_table(tmp_path, pbem, choices):
    pbem(f"setup --force --no-test {choices}")
    assert load_settings(tmp_path / "home").web == Web(URL)
