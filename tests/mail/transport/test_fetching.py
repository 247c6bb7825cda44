"""The mailbox, on a real Dovecot."""

import socketserver
import sqlite3
import threading
from datetime import UTC, datetime, timedelta

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError
from support.hosting import VOLLEY
from support.mail.dovecot import Dovecot
from support.mail.host import (
    JUDGE,
    PASSWORD,
    RED,
    Mailbox,
    configure,
    reply,
    sheets,
    table,
    text_of,
    until,
    written,
)

from pbem.mail.postroom import Postroom
from pbem.messages.limits import MAIL_BYTES

LUNCH = written("friend@example.org", "Lunch?", "Noon would suit me.").as_bytes()


@pytest.fixture
def turn(host, mailbox, smtp):
    """Red's reply to the first report."""
    configure(mailbox.table(), smtp.table())
    host.start()
    host.once()
    return reply(smtp.to(RED)[-1], VOLLEY)


@pytest.fixture
def taken(monkeypatch):
    """The size and the arrival time of each mail that the postroom is given."""
    calls, take = [], Postroom.take
    monkeypatch.setattr(
        Postroom, "take", lambda self, raw, at: calls.append((len(raw), at)) or take(self, raw, at)
    )
    return calls


def test_unrelated_mail_is_untouched_and_opened_mail_is_played(host, mailbox, smtp, turn):
    mailbox.put(LUNCH)
    mailbox.put(turn, flags=[b"\\Seen"])
    assert "Left alone 1 mail" in host.once()
    assert len(sheets("home")) == 1
    assert smtp.to("friend@example.org") == []
    with mailbox.client() as client:
        client.select_folder("INBOX", readonly=True)
        assert client.get_flags([1]) == {1: (b"\\Recent",)}
    assert host.once() == "Took 0 mails and sent 0.\n"


def test_only_the_watched_folder_is_read(host, mailbox, smtp, turn):
    configure(mailbox.table(folder="Ogré", security="starttls", port=mailbox.server.plain_port), smtp.table())
    with mailbox.client() as client:
        client.create_folder("Ogré")
    mailbox.put(turn)
    host.once()
    assert sheets("home") == []
    mailbox.put(turn, "Ogré")
    host.once()
    assert len(sheets("home")) == 1


def test_a_renumbered_folder_loses_nothing_and_repeats_nothing(host, mailbox, smtp, turn):
    configure(mailbox.table(folder="Ogre"), smtp.table())
    with mailbox.client() as client:
        client.create_folder("Ogre")
    for data in (LUNCH, LUNCH, turn):
        mailbox.put(data, "Ogre")
    host.once()
    told = len(smtp.mails)
    with mailbox.client() as client:
        client.delete_folder("Ogre")
        client.create_folder("Ogre")
    mailbox.put(turn, "Ogre")
    mailbox.put(reply(smtp.to("blue@example.org")[-1], "pass"), "Ogre")
    host.once()
    assert [sheet.side for sheet in sheets("home")] == ["red", "blue"]
    assert len(smtp.mails) == told + 2


def test_an_emptied_folder_is_not_searched(host, mailbox, turn, monkeypatch):
    def refuse(self, criteria):  # as Proton Mail Bridge does
        raise IMAPClientError("SEARCH failed: no such message")

    mailbox.put(LUNCH)
    host.once()
    with mailbox.client() as client:
        client.select_folder("INBOX")
        client.delete_messages([1])
        client.expunge()
    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "search", refuse)
        host.once()
    mailbox.put(turn)
    assert "Took UID 2" in host.once()


def test_the_servers_arrival_time_counts_and_years_of_old_mail_are_not_read(host, mailbox, turn, taken):
    arrived = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=2)
    mailbox.put(written(RED, "help", "help").as_bytes(), msg_time=arrived - timedelta(days=400))
    mailbox.put(turn, msg_time=arrived)
    host.once()
    assert [at for _, at in taken] == [arrived.timestamp()]


def test_an_oversized_mail_is_refused_without_fetching_it_all(host, mailbox, smtp, turn, taken):
    mailbox.put(turn + (b"> " + b"x" * 900 + b"\r\n") * (MAIL_BYTES // 800))
    host.once()
    assert [size for size, _ in taken] == [MAIL_BYTES + 1]
    assert sheets("home") == []
    assert "too large" in text_of(smtp.to(RED)[-1])


def test_a_mail_is_not_taken_until_it_is_committed(host, mailbox, turn, monkeypatch):
    def full_disk(*args, **kwargs):
        raise sqlite3.OperationalError("database or disk is full")

    mailbox.put(turn)
    with monkeypatch.context() as patch:
        patch.setattr("pbem.store.ledger.Ledger.queue_reports", full_disk)
        assert "disk is full" in host.once(status=2)
    assert sheets("home") == []
    host.once()
    assert len(sheets("home")) == 1


def test_a_mail_that_the_server_cannot_read_blocks_no_other_and_is_not_forgotten(host, mailbox, smtp, turn):
    mailbox.put(written(RED, "help", "help").as_bytes())
    (stuck,) = mailbox.server.folder.glob("mail/judge/[nc]*/*")
    stuck.chmod(0)
    mailbox.put(turn)
    assert "UID 1" in host.once(status=1)
    assert len(sheets("home")) == 1
    stuck.chmod(0o600)
    assert "Took UID 1" in host.once()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"ca_file": ""}, "certificate that cannot be trusted"),
        ({"password_env": "WRONG"}, f"refused the login of {JUDGE}"),
        ({"password_env": ""}, "needs a login"),
        ({"folder": "Inbx"}, "Did you mean INBOX?"),
    ],
)
def test_trouble_in_fetching_is_named_and_does_not_stop_sending(
    host, mailbox, smtp, monkeypatch, keys, cause
):
    monkeypatch.setenv("WRONG", "wrong")
    configure(mailbox.table(**keys), smtp.table())
    host.start()
    assert cause in host.once(status=1)
    assert len(smtp.mails) == 2 + ("folder" in keys)  # and the host hears of a missing folder


def test_no_deadline_passes_while_the_mailbox_is_down(host, mailbox, turn, monkeypatch):
    ticks = []
    monkeypatch.setattr(Postroom, "tick", lambda self, fetched_at: ticks.append(fetched_at) or [])
    host.once()
    mailbox.server.stop()
    assert "stays in the mailbox" in host.once(status=1)
    assert [tick is None for tick in ticks] == [False, True]


def test_a_server_without_idle_is_polled(host, authority, smtp):
    with Dovecot(authority, PASSWORD, "imap_capability = IMAP4rev1") as server:
        mailbox = Mailbox(server)
        configure(mailbox.table(), smtp.table(), top="poll_seconds = 0.2")
        host.start()
        with host.serving():
            mailbox.put(reply(until(lambda: smtp.to(RED))[-1], VOLLEY))
            until(lambda: len(smtp.mails) == 4)
    assert len(sheets("home")) == 1


def test_a_server_that_is_unavailable_has_not_refused_the_password(host):
    class Busy(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"* OK [CAPABILITY IMAP4rev1] Ready\r\n")
            for line in self.rfile:
                tag, command = line.split()[:2]
                answer = b"NO [UNAVAILABLE] Try later" if command == b"LOGIN" else b"OK Done"
                self.wfile.write(b"* CAPABILITY IMAP4rev1\r\n%s %s\r\n" % (tag, answer))

    with socketserver.TCPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        configure(table("imap", server.server_address[1], "none", ca_file=""))
        said = host.once(status=1)
    assert "is unavailable for now" in said and "password" not in said
