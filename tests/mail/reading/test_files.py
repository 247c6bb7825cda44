"""Files as people save them, parsed messages, limits, and bytes of every kind."""

import random
import subprocess
import sys
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.mail.turn_mails import (
    ENVELOPE,
    OLD,
    TURN,
    WROTE,
    alternative,
    assert_plays,
    assert_refused,
    divs,
    mail,
    meaning,
    mixed,
    multipart,
    part,
    quoted,
)

from pbem.mail.reading.files import sheet_from_file, texts_from_file
from pbem.messages import limits

HARD = TURN.replace(" ", "\xa0")
FILES = {
    "text": HARD,
    "page": f"<html><body>{divs(TURN)}</body></html>",
    "8-bit mail": mail(HARD).decode(),
    "multipart": mixed(part("Hello"), part(TURN, encoding="base64", name="t.txt")).decode(),
    "mbox": "From ogre@example.org Mon May  4 09:15:00 2026\n" + mail(TURN, encoding="base64").decode(),
    "typed heading": f"To: judge@example.org\nSubject: my turn\n\n{TURN}",
    "heading with no gap": f"To: judge@example.org\nSubject: my turn\n{TURN}",
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_however_it_was_saved(name):
    for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        for line_end in ("\n", "\r\n", "\r", "\r\r\n", "\n\n"):
            assert_plays(FILES[name].replace("\n", line_end).encode(encoding))


def test_the_name_does_not_decide():
    assert (
        sheet_from_file(TURN.encode(), "turn.eml").orders
        == sheet_from_file(mail(TURN), "turn.txt").orders
        != ()
    )


def test_an_order_is_not_taken_for_a_header():
    sheet = sheet_from_file(f"To: judge\nSubject: turn\nmove: HWZ1 0101\n\n{TURN}".encode())
    assert sheet.problems or len(sheet.orders) == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi\n" + TURN.encode(), "RTF"),
        (b"%PDF-1.4\n" + TURN.encode(), "PDF"),
        (b"PK\3\4" + bytes(50), "DOCX"),
        (b"\x78\x9f\x3e\x22" + TURN.encode(), "winmail.dat"),
        (bytes(range(256)), "not text"),
        (f"{FILES['mbox']}\n{FILES['mbox']}".encode(), "several mails"),
    ],
)
def test_other_files_are_asked_for_again(data, cause):
    assert [problem.line for problem in assert_refused(data, cause).problems] == [None]


def test_a_mail_from_pythons_own_writer_is_read():
    built = EmailMessage()
    built.set_content(HARD)
    built.add_attachment(TURN.encode("utf-16"), "application", "octet-stream", filename="zug für 3.txt")
    assert_plays(bytes(built))


@pytest.mark.parametrize(
    ("words", "charset"),
    [
        ("Žluťoučký kůň", "iso-8859-2"),
        ("İyi şanslar", "iso-8859-9"),
        ("Привет", "koi8-r"),
        ("Grüße", "latin1"),
        ("12→11", "utf-8"),
    ],
)
def test_a_message_keeps_its_letters(words, charset):
    assert_plays(mail(f"say {words}\n".encode(charset), f"text/plain; charset={charset}"), f"say {words}")


def test_quoted_and_unquoted_texts_come_apart():
    plain = mail(f"help\n\n{WROTE}\n> code k7m2q9x4tb\n")
    outlook = mail("help\n-----Original Message-----\ncode k7m2q9x4tb\n")
    html = alternative("", "<p>help</p><blockquote>code k7m2q9x4tb</blockquote>")
    for data in (plain, outlook, html):
        texts = texts_from_file(data)
        assert texts.unquoted.strip() == "help"
        assert texts.quoted.endswith("\ncode k7m2q9x4tb") or texts.quoted == "code k7m2q9x4tb"


def test_a_text_file_does_not_load_the_email_package():
    code = "import sys, pbem.mail.reading.files as e; e.sheet_from_file(b'pass'); "
    code += "sys.exit('email' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def nested(depth):
    inner = part(TURN)
    for _ in range(depth):
        inner = multipart("mixed", inner)
    return ENVELOPE + inner


def test_limits_are_exact():
    assert_plays(nested(limits.DEPTH))
    assert_plays(mixed(part(TURN), *[part("")] * (limits.PARTS - 1)))
    for data, cause in (
        (nested(limits.DEPTH + 1), "levels"),
        (mixed(*[part("")] * (limits.PARTS + 1)), "parts"),
    ):
        assert_refused(data, cause)


def test_huge_mail_is_refused():
    assert_refused(nested(1500), "levels")
    assert_refused(mail("x" * limits.MAIL_BYTES), "10,000,000 bytes")
    assert_refused(mail("x" * (limits.TEXT_BYTES + 1)), "bytes of text")
    assert_refused(mail("<b>" * (limits.TAGS + 1), "text/html"), "HTML tags")
    assert_refused(mail("a \n" * 2002, "text/plain; format=flowed"), "wrapped lines")
    assert_refused(mail("\n" * limits.MAIL_LINES), "lines")
    assert_refused(b"x\n" * (limits.TEXT_LINES + 1), "lines of text")
    assert_refused(mail(TURN, "text/plain" + '; a=";' * 1000), "Content-Type")


@pytest.mark.parametrize("data", [mixed(part(TURN, encoding="base64")), alternative(TURN, divs(TURN))])
def test_a_cut_multipart_never_plays_another_turn(data):
    whole = meaning(sheet_from_file(data))
    for length in range(len(data)):
        sheet = sheet_from_file(data[:length])
        assert sheet.problems or meaning(sheet) in ([], whole)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from([b"", ENVELOPE, mail("", "text/html"), mail("", encoding="base64")]), st.binary())
def test_any_bytes_give_a_sheet(head, data):
    assert all(problem.message.encode() for problem in sheet_from_file(head + data).problems)


SPLINTERS = [
    *b'\0 \xff \xef\xbb\xbf = ; " ( < > </ <!-- <![ &# -- * *0*='.split(),
    *(b"=?utf-8?b?", b"=?x?q?a?=", b"<td>", b"<tr>", b"<s>", b"<pre>"),
    *(b"\n", b"\r", b"\n\n", b" \n", b"; charset*=x''%ff", b"; boundary*=idna''%ff", b"; name*=a; name*0=b"),
    *(
        b"; charset=utf-7",
        b"+2AA-",
        b"\nContent-Type: message/rfc822\n",
        b"\nContent-Type: multipart/digest\n",
    ),
]


def mutated(rng):
    html = part(f"<table><tr><td>{divs(TURN)}</table><blockquote>{OLD}</blockquote>", "text/html")
    plain = part(f"{TURN}{WROTE}\n{quoted(OLD)}", "text/plain; format=flowed", "quoted-printable")
    file = part(TURN, encoding="base64", name="t.txt")
    whole = multipart("mixed", multipart("alternative", plain, html), file)
    data = bytearray(ENVELOPE + rng.choice([html, plain, file, whole]))
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data))
        at = max(data.find(b"\n", at), 0) if rng.random() < 0.5 else at
        data[at : at + rng.choice([0, 0, 1, 9])] = rng.choice(SPLINTERS)
    return bytes(data)


def test_mutated_mail_gives_a_sheet_that_can_be_written_out():
    rng = random.Random(1)
    played = 0
    for _ in range(400):
        sheet = sheet_from_file(mutated(rng))
        played += bool(sheet.text.encode()) and not sheet.problems
        assert all(problem.message.encode() for problem in sheet.problems)
    assert 0 < played < 400


def test_a_reply_code_stays_out_of_attached_orders():
    said = part("say my code is k7m2q9x4tb\npass", name="t.txt")
    for sheet in (
        sheet_from_file(mixed(part("orders g turn 1 code k7m2q9x4tb"), said)),
        sheet_from_file(mixed(said), codes=["k7m2q9x4tb"]),
    ):
        assert "my code is" in sheet.text
        assert "k7m2q9x4tb" not in sheet.text
