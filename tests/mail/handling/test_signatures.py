"""DKIM, with a key and a DNS of the test's own."""

import time
from base64 import b64encode

import dkim
import dns.name
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from support.hosting import VOLLEY
from support.mail.post_office import DAY, RED, START, Office, reply, text, write

from pbem.judge.policy.terms import read_terms
from pbem.mail.reading.dkim import check_signature

KEY = rsa.generate_private_key(65537, 1024)
PRIVATE = KEY.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
RECORD = b"v=DKIM1; p=" + b64encode(
    KEY.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
)


def signed(raw, domain=b"example.org", **options):
    return dkim.sign(raw, b"mail", domain, PRIVATE, **options) + raw


@pytest.fixture
def office(judge):
    def dns(name, timeout):
        if office.dns_is_down:
            raise TimeoutError
        return RECORD

    office = Office(judge, dns, dkim=True)
    office.dns_is_down = False
    office.start(read_terms("1d", "forfeit", "0"))
    return office


@pytest.mark.parametrize(
    "spoil",
    [
        lambda raw: raw,
        lambda raw: signed(raw, b"example.net"),
        lambda raw: signed(raw, b"ample.org"),
        lambda raw: signed(raw, length=True),
        lambda raw: signed(raw).replace(b"HWZ1 at O1", b"HWZ1 at O2"),
        lambda raw: signed(raw, include_headers=[b"from"]),
        lambda raw: b"Subject: pass\n" + signed(raw, include_headers=[b"from", b"subject"]),
        lambda raw: b"Content-Type: text/html\n" + signed(raw),
        lambda raw: b"DKIM-Signature: ;;=\n" + raw,
        lambda raw: signed(raw, signature_algorithm=b"rsa-sha1"),
        # To dkimpy, a mail with bare CRs is one line above another mail, which is well signed.
        lambda raw: b"X: y\r" + raw.replace(b"\n", b"\r") + b"\r--\n" + signed(write(RED, "Lunch?")),
        lambda raw: b"From x\r" + raw.replace(b"\n", b"\r") + b"\r--\n" + signed(write(RED, "Lunch?")),
        # dkimpy skips this line, and Python's parser begins the body with it.
        lambda raw: signed(raw).replace(b"\n\n", b"\nFrom me\fpass\fend\n\n", 1),
    ],
)
def test_only_a_whole_aligned_signature_counts(office, spoil):
    raw = reply(office.newest[RED], VOLLEY)
    told, *_ = office.take(spoil(raw))
    assert "DKIM" in text(told) and office.sheets() == []
    office.take(b"From red@example.org Fri Jan 15 08:00:00 2027\n" + signed(signed(raw), b"example.net"))
    assert office.sheets() == [("red", VOLLEY)]


def test_a_signature_survives_the_line_ends_of_imap(office):
    office.take(signed(reply(office.newest[RED], VOLLEY).replace(b"\n", b"\r\n")))
    assert office.sheets() == [("red", VOLLEY)]


def test_a_dns_failure_holds_the_mail_and_the_deadline(office):
    office.dns_is_down = True
    told, host = office.take(signed(reply(office.newest[RED], VOLLEY)))
    assert "keeps it" in text(told) and "DKIM key" in text(host)
    assert office.wait(2 * DAY) == []
    office.dns_is_down = False
    office.wait(600)
    assert office.sheets() == [("red", VOLLEY)]


def test_a_held_mail_is_given_up_and_the_clock_goes_on_waiting(office):
    office.dns_is_down = True
    office.take(signed(reply(office.newest[RED], VOLLEY)))
    told, host = office.wait(3 * DAY)
    assert "not played" in text(told) and "clock waits" in text(host)
    assert office.wait(30 * DAY) == [] and not office.game.state.result


@pytest.mark.parametrize(("arrived", "played"), [(START, True), (START + 2 * DAY, False)])
def test_a_signature_expires_by_when_the_mail_arrived(office, monkeypatch, arrived, played):
    header = dkim.DKIM.gen_header
    expiry = (b"x", b"%d" % (START + DAY))
    monkeypatch.setattr(
        dkim.DKIM, "gen_header", lambda self, tags, *more: header(self, [expiry, *tags], *more)
    )
    monkeypatch.setattr(time, "time", lambda: office.now)
    raw = signed(reply(office.newest[RED], VOLLEY))
    office.now += 3 * DAY
    office.room.take(raw, arrived)
    assert bool(office.sheets()) == played


@pytest.mark.parametrize(
    "raw",
    [
        signed(write(RED, "pass"), canonicalize=(b"relaxed", b"relaxed")) + b" \t" * 50_000,
        signed(write(RED, "pass")).replace(b"v=1;", b"v=1; z= b" + b"\r\n " * 30_000 + b"z;"),
    ],
    ids=["body", "signature"],
)
def test_what_dkimpy_would_take_minutes_over_is_not_given_to_it(raw):
    asked = []
    assert check_signature(raw, RED, START, lambda name, timeout: asked.append(name)) == "bad"
    assert asked == []


def test_a_key_name_that_dns_cannot_hold_is_not_waited_for(monkeypatch):
    monkeypatch.setattr("dns.resolver.resolve", lambda name, *_, **__: dns.name.from_text(str(name)))
    assert check_signature(signed(write(RED, "pass")).replace(b"s=mail", b"s=a..b"), RED, START) == "bad"
