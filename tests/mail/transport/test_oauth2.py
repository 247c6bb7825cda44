"""XOAUTH2 with real mail servers, and tokens from a stand-in for the provider."""

import click
import pytest
from support.mail.host import PASSWORD, configure
from support.mail.servers import TokenServer


@pytest.fixture
def provider(host, authority, smtp, monkeypatch):
    monkeypatch.setenv("FIRST_TOKEN", "refresh-token-0")
    with TokenServer(authority, access=PASSWORD) as server:
        server.table = f"""[oauth2]
            token_url = "{server.url}/token"
            auth_url = "{server.url}/authorize"
            client_id = "the-judge"
            refresh_token_env = "FIRST_TOKEN"
            ca_file = "../ca.pem"
        """
        configure(smtp.table(password_env=""), server.table)
        yield server


def test_one_token_serves_both_servers_until_it_expires(host, mailbox, smtp, provider):
    configure(mailbox.table(password_env=""), smtp.table(password_env=""), provider.table)
    host.start()
    host.once()
    host.once()
    assert (len(smtp.mails), provider.issued) == (2, 1)


def test_a_token_that_imap_refuses_is_named(host, mailbox, provider):
    configure(mailbox.table(password_env=""), provider.table)
    provider.access = "for-another-mailbox"
    assert "--sign-in" in host.once(status=1)


def test_a_replaced_refresh_token_outlives_the_process(host, provider):
    provider.lifetime = 0
    for _ in range(3):
        host.said("setup --test")
    assert provider.issued == 3


def test_a_token_withdrawn_early_is_renewed(host, smtp, provider):
    host.said("setup --test")
    provider.access = smtp.password = "the-second-access-token"
    host.start()
    host.once()
    assert (len(smtp.mails), provider.issued) == (2, 2)


def test_a_lapsed_grant_keeps_the_mail_until_a_new_token_is_given(host, smtp, provider, monkeypatch):
    provider.lifetime = 0
    host.said("setup --test")
    provider.refresh = "given-afresh"
    host.start()
    said = host.once(status=1)
    assert "invalid_grant" in said
    assert "refresh-token" not in said
    monkeypatch.setenv("FIRST_TOKEN", "given-afresh")
    host.once()
    assert len(smtp.mails) == 2


def test_the_token_servers_certificate_is_checked(host, smtp, provider):
    configure(smtp.table(password_env=""), provider.table.replace('ca_file = "../ca.pem"', ""))
    assert "certificate that cannot be trusted" in host.said("setup --test", status=1)
    assert provider.issued == 0


def test_signing_in_gets_the_first_token(host, smtp, provider, monkeypatch, capsys):
    def browse(question):
        (url,) = [word for word in capsys.readouterr().out.split() if word.startswith(provider.url)]
        return provider.consent(url)

    monkeypatch.delenv("FIRST_TOKEN")
    host.start()
    assert "--sign-in" in host.once(status=1)
    monkeypatch.setattr(click, "prompt", lambda question: "http://localhost/?code=old&state=old")
    assert "not the address" in host.said("setup --sign-in", status=2)
    monkeypatch.setattr(click, "prompt", browse)
    provider.lifetime = 0
    assert "Signed in" in host.said("setup --sign-in")
    host.once()
    assert len(smtp.mails) == 2
