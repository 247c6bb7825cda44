from pathlib import Path

import pytest

from pbem.errors import InputError
from pbem.settings import Settings, load_settings

TOP = 'address = "judge@example.org"\n'
CLEAN = f"""{TOP}
[smtp]
host = "smtp.example.org"
port = 587
security = "starttls"
user = "judge"
password_env = "PBEM_PASSWORD"
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "judge.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path)

    return load


def test_no_file_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path) == Settings()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "utf-16"),
        (CLEAN.replace("[smtp]", "[SMTP]").replace("starttls", "StartTLS").replace("host", "Host"), "utf-8"),
        (CLEAN.replace('"judge"', '" judge"').replace("587", '"587"'), "cp1252"),
        (CLEAN.replace("password_env", "password-env").replace("PBEM_", "$PBEM_"), "utf-8"),
        (CLEAN.replace("judge@example.org", "The Judge <judge@example.org>"), "utf-8"),
        (CLEAN.replace("port = 587", ""), "utf-8"),
        (CLEAN.replace('security = "starttls"', ""), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(load, text, encoding):
    assert load(text, encoding) == load(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("security", "secuirty"), "Did you mean security?"),
        (CLEAN.replace("[smtp]", "[stmp]"), "Did you mean smtp?"),
        (CLEAN.replace('"judge"', "“judge”"), "curly quote"),
        (CLEAN.replace("starttls", "yes"), "tls"),
        (CLEAN.replace("starttls", "none"), "unencrypted"),
        (CLEAN.replace("587", "70000"), "`port`"),
        (CLEAN.replace("587", "true"), "smtp.port"),
        (CLEAN.replace("smtp.example.org", "smtp.example.org:587"), "`host`"),
        (CLEAN.replace('user = "judge"', ""), "needs a `user`"),
        (CLEAN.replace(TOP, ""), "`address` is missing"),
        (CLEAN.replace("judge@example.org", "judge"), "`address` must be a mail address"),
        (CLEAN.replace('"PBEM_PASSWORD"', '"hunter2 hunter2"'), "not the secret itself"),
        (CLEAN + 'password = "hunter2"', "password_env"),
        ('folder = "mail"\n' + CLEAN, "in place of"),
        ("poll_seconds = 0", "poll_seconds"),
        ('[oauth2]\nclient_id = "x"\ntoken_url = "http://example.org/token"', "https://"),
        ('[web]\nlisten = "127.0.0.1:8080"', "url"),
        ('[web]\nurl = "ogre.example.org"', "`url` is the address"),
        ('[web]\nurl = "https://ogre.example.org/#top"', "`url` is the address"),
        ('[web]\nurl = "https://ogre.example.org"\nlisten = "8080"', "`listen`"),
        ('[web]\nurl = "https://ogre.example.org"\nlisten = "[::1]:80800"', "`listen`"),
        ("address = judge", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(load, text, cause):
    with pytest.raises(InputError) as error:
        load(text)
    assert cause in str(error.value)
    assert "judge.toml" in str(error.value)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_a_password_may_go_unencrypted_to_loopback(load, host):
    assert load(CLEAN.replace("starttls", "none").replace("smtp.example.org", host)).smtp.security == "none"


def test_a_server_with_no_login_may_be_unencrypted(load):
    assert load(f'{TOP}[smtp]\nhost = "relay.example.org"\nsecurity = "none"').smtp.port == 25


def test_paths_start_from_the_home(load, tmp_path):
    assert load(f'{TOP}folder = "mail"').folder == tmp_path / "mail"
    assert Path(load(f'{CLEAN}ca_file = "ca.pem"').smtp.ca_file) == tmp_path / "ca.pem"


def test_the_table_listens_on_loopback_and_may_be_reached_under_a_path(load):
    web = load('[web]\nurl = "https://example.org/ogre/"').web
    assert web.socket_address == ("127.0.0.1", 8080) and not web.is_unencrypted
    assert web.link("duel", "abc") == "https://example.org/ogre/play/duel#abc"
    assert load('[web]\nurl = "http://192.168.1.5:8080"').web.is_unencrypted
