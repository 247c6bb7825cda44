"""The queue, through a real SMTP server."""

import signal
from pathlib import Path

import pytest
from support.hosting import SKIRMISH, VOLLEY
from support.mail.host import BLUE, HOST, JUDGE, PASSWORD, RED, configure, reply, sheets, text_of, until
from support.mail.servers import Smtp


def recipients(smtp):
    return sorted(recipient for recipient, _ in smtp.mails)


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_each_letter_goes_once(host, authority, security):
    with Smtp(authority, PASSWORD, security) as smtp:
        configure(smtp.table())
        host.start()
        host.once()
        host.once()
    assert recipients(smtp) == [BLUE, RED]


def test_a_server_may_need_no_login(host, authority):
    with Smtp(authority, None, "none") as smtp:
        configure(smtp.table(user="", password_env="", ca_file=""))
        host.start()
        host.once()
    assert recipients(smtp) == [BLUE, RED]


def test_without_smtp_mail_waits(host, smtp):
    host.start()
    assert "keeps its 2 mails" in host.once()
    configure(smtp.table())
    host.once()
    assert recipients(smtp) == [BLUE, RED]


def test_a_mistyped_home_is_not_made(host):
    assert "no games" in host.once(status=2)
    assert not Path("home").exists()


@pytest.mark.parametrize(
    ("keys", "status", "cause"),
    [
        ({"ca_file": ""}, 1, "certificate that cannot be trusted"),
        ({"ca_file": "missing.pem"}, 2, "Cannot read the `ca_file`"),
        ({"ca_file": "judge.toml"}, 2, "holds no certificate"),
        ({"security": "tls"}, 1, "did not agree on encryption"),
        ({"password_env": "WRONG"}, 1, "app password"),
        ({"password_env": "NOT_SET"}, 2, "NOT_SET"),
        ({"password_env": "", "user": ""}, 1, "wants a login"),
    ],
)
def test_a_fault_in_the_settings_drops_nothing(host, smtp, monkeypatch, keys, status, cause):
    monkeypatch.setenv("WRONG", "wrong")
    configure(smtp.table(**keys))
    host.start()
    assert cause in host.once(status)
    assert PASSWORD not in smtp.logins
    configure(smtp.table())
    host.once()
    assert recipients(smtp) == [BLUE, RED]


def test_starttls_is_insisted_on(host, authority):
    with Smtp(authority, PASSWORD, "none") as smtp:
        configure(smtp.table(security="starttls"))
        host.start()
        assert "does not offer STARTTLS" in host.once(status=1)
    assert smtp.logins == smtp.mails == []


def test_a_dead_server_drops_nothing_however_often_it_is_tried(host, smtp):
    configure(smtp.table())
    host.start()
    smtp.stop()
    for _ in range(12):
        said = host.once(status=1)
    assert "refused the connection" in said
    assert "kept" in said
    smtp.start()
    host.once()
    assert recipients(smtp) == [BLUE, RED]


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("RCPT", "450 4.2.0 Greylisted"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "552 5.2.2 Mailbox size limit exceeded"),
        ("DATA", "421 4.3.2 Closing down"),
        ("DATA", "550 5.4.5 Daily limit exceeded"),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException"),
        ("DATA", "554 5.6.0 Message refused"),
        ("DATA", "552 5.3.4 Message too big"),
        ("RCPT", "553 5.1.8 Domain of sender address does not exist"),
        ("RCPT", "550 Administrative prohibition"),
        ("DATA", "hang up"),
    ],
)
def test_a_refusal_that_is_not_the_recipients_is_tried_again_and_blocks_nothing(host, smtp, step, answer):
    configure(smtp.table())
    host.start()
    smtp.answers[step, RED] = answer
    for _ in range(6):
        assert "Kept in the queue" in host.once(status=1)
    assert "bounces" not in host("status")
    told = [HOST] * answer.startswith("5")
    assert recipients(smtp) == [BLUE, *told]
    smtp.answers.clear()
    host.once()
    assert recipients(smtp) == [BLUE, *told, RED]


@pytest.mark.parametrize(
    ("step", "answer"),
    [("RCPT", "550 5.1.1 User unknown in relay recipient table"), ("RCPT", "550 No such user \x1b[2J")],
)
def test_a_lasting_refusal_is_reported_to_the_host(host, smtp, step, answer):
    configure(smtp.table())
    host.start()
    smtp.answers[step, RED] = answer
    said = host.once(status=1)
    assert "Refused:" in said
    assert "\x1b" not in said
    assert RED in text_of(smtp.to(HOST)[0])
    assert recipients(smtp) == [BLUE, HOST]


def test_a_refused_sender_is_no_letters_fault(host, smtp):
    configure(smtp.table())
    host.start()
    smtp.answers["MAIL", JUDGE] = f"553 5.7.1 Not yours, despite {PASSWORD}"
    assert f"takes no mail from {JUDGE}" in host.once(status=1)
    smtp.answers.clear()
    host.once()
    assert recipients(smtp) == [BLUE, RED]


def test_a_server_that_is_slow_to_accept_a_letter_gets_it_once(host, smtp, monkeypatch):
    monkeypatch.setattr("pbem.mail.transport.smtp.TIMEOUT", 1)
    configure(smtp.table())
    host(f"new --game duel --player red={RED} --player blue=bot", SKIRMISH)
    smtp.delay = 1.5
    host.once()
    assert recipients(smtp) == [RED]


@pytest.mark.parametrize("utf8", [True, False])
def test_a_judges_address_that_needs_smtputf8_is_no_letters_fault(host, authority, utf8):
    with Smtp(authority, PASSWORD, utf8=utf8) as smtp:
        configure(smtp.table())
        settings = Path("home/judge.toml")
        settings.write_text(settings.read_text().replace(JUDGE, "jüdge@example.org", 1), "utf-8")
        host.start()
        for line in ("setup --test", "serve --once"):
            said = host.said(line, status=0 if utf8 else 1)
            assert ("takes no mail from jüdge" in said) != utf8 and "Refused" not in said


def test_two_services_send_each_letter_once_and_stop_cleanly(host, smtp):
    configure(smtp.table())
    with host.serving(log="one.log") as one, host.serving(log="two.log") as two:
        until(lambda: all("Serving" in Path(log).read_text() for log in ("one.log", "two.log")))
        for number in range(4):
            host(f"new --game g{number} --player red=r{number}@example.org --player blue={BLUE}", SKIRMISH)
        until(lambda: len(smtp.mails) >= 8)
        one.send_signal(signal.SIGTERM)
        two.send_signal(signal.SIGINT)
        assert (one.wait(30), two.wait(30)) == (0, 0)
    host.once()
    assert recipients(smtp) == [BLUE] * 4 + [f"r{number}@example.org" for number in range(4)]
    assert Path("one.log").read_text().endswith("Stopped.\n")


def test_a_silent_server_does_not_hold_up_fetching(host, smtp, mailbox):
    configure(mailbox.table(), smtp.table(), top="poll_seconds = 0.2")
    host.start()
    smtp.delay = 600
    with host.serving():
        (report,) = until(lambda: smtp.to(RED))
        mailbox.put(reply(report, VOLLEY))
        until(lambda: sheets("home"))
    assert recipients(smtp) == [RED]
