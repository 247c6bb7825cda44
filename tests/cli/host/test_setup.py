"""`pbem setup`. A preset is only ever written, never connected to."""

import io
from pathlib import Path

import pytest
from support.mail.host import HOST, JUDGE, PASSWORD, configure

from pbem.mail.transport.providers import PROVIDERS
from pbem.settings import load_settings

HOME = Path("home")


@pytest.fixture
def answer(monkeypatch):
    return lambda *lines: monkeypatch.setattr(
        "sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines))
    )


@pytest.mark.parametrize("name", [name for name, provider in PROVIDERS.items() if provider.domains])
def test_the_address_picks_a_preset(host, name):
    provider = PROVIDERS[name]
    more = [] if provider.app_password else ["--client-id", "the-judge"]
    said = host(f"setup --no-test --address judge@{provider.domains[0].upper()}", *more)
    settings = load_settings(HOME)
    assert (str(settings.imap), str(settings.smtp)) == (provider.imap, provider.smtp)
    assert "none" not in (settings.imap.security, settings.smtp.security)
    assert ("--sign-in" if settings.oauth2 else "app password") in said
    assert bool(settings.oauth2) != bool(settings.smtp.password_env)


def test_options_write_a_file_that_works(host, mailbox, smtp):
    said = host.said(
        f"setup --address {JUDGE} --host-address {HOST} --ca-file ca.pem --password-env MAIL_SECRET"
        f" --imap 127.0.0.1:{mailbox.server.port} --imap-security TLS --smtp 127.0.0.1:{smtp.port}"
    )
    assert said.count("works:") == 2
    assert smtp.mails == []
    assert PASSWORD not in (HOME / "judge.toml").read_text()
    host.start()
    host.once()
    assert len(smtp.mails) == 2


def test_answers_write_a_file_and_a_failed_test_says_why(host, smtp, answer, monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    answer("judge", JUDGE, "", "", f"127.0.0.1:{smtp.port}", "", HOST)
    said = host.said("setup", status=1)
    for words in ("not a mail address", "app password", "certificate that cannot be trusted", "setup --test"):
        assert words in said
    assert load_settings(HOME).host == HOST


def test_both_servers_are_tested_though_the_first_fails(host, mailbox, smtp):
    configure(mailbox.table(), smtp.table())
    mailbox.server.stop()
    said = host.said("setup --test", status=1)
    assert "refused the connection" in said
    assert "works:" in said


def test_a_file_is_replaced_only_when_asked(host, answer):
    host("setup --folder first")
    assert "--force" in host("setup --folder second", status=2)
    answer("n")
    host("setup", status=2)
    answer("y")  # and then no more answers
    assert "Nothing was written" in host("setup", status=2)
    assert load_settings(HOME).folder.name == "first"
    host("setup --folder second --force")
    assert load_settings(HOME).folder.name == "second"
    answer("y", "folder", "")
    host("setup")
    assert load_settings(HOME).folder == HOME / "mailbox"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--test", "There is no"),
        ("--test --address judge@example.org", "no other option"),
        ("--provider gmail", "--address"),
        ("--address judge@example.org", "--imap and --smtp"),
        ("--address judge --smtp smtp.example.org", "mail address"),
        ("--address judge@outlook.com", "--client-id"),
        ("--address judge@example.org --smtp smtp.example.org --smtp-security none", "unencrypted"),
        ("--folder post --smtp smtp.example.org", "in place of servers"),
    ],
)
def test_wrong_use_writes_nothing(host, options, cause):
    assert cause in host(f"setup {options}", status=2)
    assert not HOME.exists()


@pytest.mark.parametrize("line", ["setup --test", "serve --once"])
def test_dkim_is_refused_where_the_provider_rewrites_mail(host, line):
    Path("home").mkdir()
    Path("home/judge.toml").write_text('address = "judge@hotmail.com"\ndkim = true\n')
    assert "would refuse honest turns" in host(line, status=2)
