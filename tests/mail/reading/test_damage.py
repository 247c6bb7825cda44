"""Each way that mail damages orders gives the clean turn, or a refusal that names the cause."""

import base64

import pytest
from support.mail.turn_mails import (
    ENVELOPE,
    LINES,
    OLD,
    TURN,
    WROTE,
    alternative,
    assert_plays,
    assert_refused,
    divs,
    html_mail,
    mail,
    mixed,
    multipart,
    part,
    quoted,
)

HARD = TURN.replace(" ", "\xa0")
FLOWED = "text/plain; format=flowed"
PICTURE = part(b"\x89PNG\r\n\x1a\n\0\0", "image/png", "base64", "map.png", "inline")
TNEF = part(b"\x78\x9f\x3e\x22\0\0", "application/ms-tnef", "base64", "winmail.dat")
BYTES = "application/octet-stream"
OUTLOOK = (
    "From: Judge <judge@example.org>\nSent: Monday, May 4, 2026 9:15 AM\nTo: Ogre\nSubject: ridge-run\n\n"
)
TOP, REST = "\n".join(LINES[:2]) + "\n", "\n".join(LINES[2:]) + "\n"
HISTORIES = {
    "English": "_" * 32 + "\n" + OUTLOOK,
    "bold": "*From:* Judge\n*Sent:* Monday\n*To:* Ogre\n",
    "double-spaced": OUTLOOK.replace("\n", "\n\n"),
    "German": "Von: Judge\nGesendet: Montag, 4. Mai 2026 09:15\nAn: Ogre\nBetreff: ridge-run\n",
    "French": "De\xa0: Judge\nEnvoyé\xa0: lundi 4 mai 2026 09:15\nÀ\xa0: Ogre\nObjet\xa0: ridge-run\n",
    "Spanish": "De: Judge\nEnviado el: lunes\nPara: Ogre\nAsunto: ridge-run\n",
    "Chinese": "发件人：Judge\n发送时间：2026年5月4日\n",
    "an unlisted language": "Saatja: judge@example.org\nSaadetud: 4. mai 9:15\nAdressaat: O\nTeema: x\n",
    "Original Message": "-----Original Message-----\n",
    "Original Message in German": "-------- Ursprüngliche Nachricht --------\n",
    "Gmail's forward": "---------- Forwarded message ---------\n",
}

PLAYED = {
    "1 soft breaks": mail("", encoding="quoted-printable") + TURN.replace("1107", "11=\n07=20").encode(),
    "2 base64": mail(TURN, encoding="base64"),
    "3 cp1252 as Latin-1": mail(TURN.replace("2 09", "2–09").encode("cp1252"), "text/plain; charset=latin1"),
    "3 UTF-8 as ASCII": mail(HARD, "text/plain; charset=us-ascii"),
    "4 no charset": mail(HARD.encode("cp1252"), "text/plain"),
    "4 unknown charset": mail(HARD, "text/plain; charset=x-unknown"),
    "4 a codec that is no charset": mail(TURN, "text/plain; charset=rot13"),
    "4 labelled UTF-16 wrongly": mail(TURN, "text/plain; charset=utf-16"),
    "4 Japanese": mail(TURN.replace(" ", "\u3000").encode("iso-2022-jp"), "text/plain; charset=iso-2022-jp"),
    "5 UTF-16": mixed(part("Moves attached."), part(TURN.encode("utf-16"), "text/plain", "base64", "t.txt")),
    "5 UTF-16 with no mark": mixed(part(TURN.encode("utf-16-be"), BYTES, "base64", "t.txt")),
    "6 joined files": mail(f"\ufeff{TOP}\ufeff{REST}"),
    "7 hard spaces": mail(HARD.replace(",\xa0", ",\u202f ")),
    "8 invisible characters": mail(
        TURN.replace("move", "mo\xadve\u200b").replace("1105", "\u200e1105\ufe0f")
    ),
    "9 arrows and dashes": mail(TURN.replace("1104 1105 1106", "1104 → 1105 — 1106")),
    "10 capitals and stops": mail("".join(f"{line.capitalize()}.\n" for line in LINES)),
    "12 tel in plain text": mail(TURN.replace("0912 0913", "0912 0913<tel:0912%200913>")),
    "12 tel in HTML": html_mail(divs(TURN).replace("0912 0913", '<a href="tel:09120913">0912 0913</a>')),
    "13 HTML only": html_mail(divs(TURN)),
    "14 empty plain part": alternative("", divs(TURN)),
    "14 stub plain part": alternative("Please view this mail in HTML.", divs(TURN)),
    "14 both versions": alternative(TURN, divs(TURN)),
    "14 plain lines run together": alternative("".join(LINES), divs(TURN)),
    "15 flowed": mail(TURN.replace(" 11", " \n11").replace("second ", "second \n"), FLOWED),
    "15 DelSp": mail(TURN.replace("1107", "11 \n07").replace("else", "else  \n"), FLOWED + "; DelSp=Yes"),
    "15 stuffed": mail("".join(f" {line}\n" for line in LINES), FLOWED),
    "15 a quote that ends in a space": mail(f"> your turn \n{TURN}", FLOWED),
    "15 spaces that the player left": mail("Hello \n" + TURN.replace("\n", " \n"), FLOWED),
    "16 hard wrap": mail(TURN.replace(" 1107", "\n1107").replace(" else", "\nelse")),
    "17 doubled line ends": mail(TURN.replace("\n", "\r\r\n")),
    "17 odd line ends": mail(TURN.replace("\n", "\u2028")),
    "18 bullets": mail("".join(f"• {line}\n" for line in LINES)),
    "18 numbers and bold": mail(
        "".join(f"{n}. {x}\n" for n, x in enumerate(LINES, 1)).replace("fire", "*fire*")
    ),
    "19 quoted": mail(f"{TURN}\n{WROTE}\n{quoted(OLD)}"),
    "19 wrapped attribution": mail(TURN + WROTE.replace("<", "<\n") + "\n" + quoted(OLD)),
    "19 Yahoo's unmarked plain version": alternative(
        f"{TURN}  {WROTE}\n{OLD}",
        f'{divs(TURN)}<div class="ydp1yahoo_quoted">{WROTE}{divs(OLD)}</div>'.replace(
            "<judge@example.org>", "&lt;judge@example.org&gt;"
        ),
    ),
    **{f"20 {name}": mail(f"{TURN}\n{block}{OLD}") for name, block in HISTORIES.items()},
    **{f"20 {name} in a text file": f"{TURN}\n{block}{OLD}".encode() for name, block in HISTORIES.items()},
    "21 below the quote": mail(f"{WROTE}\n{quoted(OLD)}\n{TURN}"),
    "21 inside the quote": mail(f"{WROTE}\n> Moves?\n{TOP}> Fire?\n{REST}> Bye\n"),
    "21 around the quote": mail(f"{TOP}\n{WROTE}\n{quoted(OLD)}\n{REST}"),
    "22 signature": mail(f"Hello,\n\n{TURN}\n-- \nOgre\nThis mail is confidential.\n"),
    "22 markers": mail(f"Hello\norders\n{TURN}end\nFire safety officer, room 0101\n"),
    "23 TNEF beside plain text": mixed(part(TURN), TNEF),
    "24 split around a picture": mixed(part(TOP), PICTURE, part(REST)),
    "24 split by Exchange": mixed(part(TOP), PICTURE, part(REST, name="ATT00001.txt")),
    "24 nested by Apple Mail": ENVELOPE
    + multipart(
        "alternative",
        part("Here you are."),
        multipart(
            "mixed", part("<p>Here you are.", "text/html"), part(TURN, name="t.txt", disposition="inline")
        ),
    ),
    "24 octet-stream": mixed(part("Orders attached."), part(TURN, BYTES, "base64", "TURN.TXT")),
    "24 the same twice": mixed(part(TURN.upper()), part("\n" + TURN, name="t.txt")),
    "24 a file with no orders": mixed(part(TURN), part("Nice game so far.", name="note.txt")),
    "25 list footer": mail(f"{TURN}\n{'_' * 47}\nOgre mailing list\nogre-list@example.org\n"),
    "25 list footer as a part": mixed(part(TURN), part("_" * 47 + "\nTo unsubscribe, write to us.\n")),
    "26 BBCode": mail(f"[quote=Judge]{OLD}[/quote]\n[code]\n{TURN}[/code]\n"),
    "26 code fence": mail(f"```\n{TURN.replace('0912 ', '0912 -&gt; ')}```\n"),
    "27 forwarded beside new orders": mixed(part(TURN), part(mail(OLD), "message/rfc822")),
    "27 forwarded as a file": mixed(part(TURN), part(mail(OLD), BYTES, "base64", "old")),
}

REFUSED = {
    "2 cut in a group": (mail(TURN, encoding="base64")[:-8], "base64"),
    "2 cut at a line's end": (mail(TURN, encoding="base64").rsplit(b"\n", 2)[0] + b"\n", "cut off"),
    "2 stray characters": (mail(TURN, encoding="base64").replace(b"bW92", b"bW*2"), "base64"),
    "2 cut multipart": (mixed(part(TURN)).partition(b" 1105\n")[0], "cut off"),
    "4 undecodable bytes": (mail(TURN.encode().replace(b"0913", b"09\x8113")), "damaged bytes"),
    "4 footer in another encoding": (mail(HARD.encode() + b"\n-- \nCaf\xe9\n"), "damaged bytes"),
    "1 padded soft break": (
        mail("", encoding="quoted-printable") + TURN.replace("1107", "11= \n07").encode(),
        "11",
    ),
    "2 base64 in chunks": (
        mail("", encoding="base64") + b"".join(base64.encodebytes(f"{line}\n".encode()) for line in LINES),
        "base64",
    ),
    "4 undecodable last hex": (mail(TURN.encode() + b"11\x8104\n"), "damaged bytes"),
    "11 autocorrected": (mail(TURN.replace("fire", "fired up")), "fired"),
    "11 look-alike letter": (mail(TURN.replace("second", "s\u0435cond")), "GEV2"),
    "14 versions differ": (alternative(TOP, divs(TURN)), "HTML version"),
    "15 an order joined to a say": (mail(f"say hello \n{TURN}", FLOWED), "ends in a space"),
    "19 all quoted": (mail(f"{WROTE}\n{quoted(TURN)}"), "quoted"),
    "20 all below the block": (mail(f"Thanks\n\n{OUTLOOK}{TURN}"), "quoted"),
    "20 rival blocks": (mail(f"{TURN}\n{WROTE}\n\n{OLD}"), "two blocks"),
    "20 rival sheets": (mail(f"orders ridge-run turn 3\n{TURN}\norders ridge-run turn 2\n{OLD}"), "orders"),
    "23 TNEF alone": (mixed(part(""), TNEF), "winmail.dat"),
    "24 RTF": (mixed(part("See the file."), part(r"{\rtf1 pass}", "text/rtf", name="t.rtf")), "RTF"),
    "24 RTF named .txt": (mixed(part(r"{\rtf1 pass}", BYTES, name="t.txt")), "RTF"),
    "24 DOCX": (mixed(part(b"PK\3\4", BYTES, "base64", "t.docx")), "DOCX"),
    "24 PDF": (mixed(part("%PDF-1.7", "application/pdf", name="t.pdf")), "PDF"),
    "24 a picture alone": (mixed(PICTURE), "picture"),
    "24 body and file differ": (mixed(part(TOP), part(TURN, name="t.txt")), "t.txt"),
    "24 two files differ": (mixed(part(TOP, name="a.txt"), part(REST, name="b.txt")), "differ"),
    "24 a slip in the body": (mixed(part("mvoe HWZ1 0101"), part(TURN, name="t.txt")), "differ"),
    "24 another turn": (
        mixed(part("orders g turn 2"), part(f"orders g turn 3\n{TURN}", name="t.txt")),
        "turn",
    ),
    "27 forwarded alone": (mixed(part("See below."), part(mail(TURN), "message/rfc822")), "forwarded"),
}


@pytest.mark.parametrize("name", PLAYED)
def test_plays_the_clean_turn(name):
    assert_plays(PLAYED[name])


@pytest.mark.parametrize("name", REFUSED)
def test_is_refused_with_the_cause(name):
    assert_refused(*REFUSED[name])


def test_quoted_printable_is_decoded_once():
    assert_plays(mail("say 1=41\n", encoding="quoted-printable"), "say 1=41")


def test_a_wrapped_say_stays_one_order():
    said = "say " + "it is a long way to the command post, " * 2 + "so I will "
    assert_plays(mail(f"{said}\npass\n", FLOWED), said + "pass")


def test_a_header_in_the_body_serves_for_the_attachment():
    sheet = assert_plays(mixed(part("orders ridge-run turn 3 code k7m2q9x4tb"), part(TURN, name="t.txt")))
    assert (sheet.header.game, sheet.header.turn, sheet.header.code) == ("ridge-run", 3, "k7m2q9x4tb")


def test_an_unread_document_is_owned_up_to():
    sheet = assert_plays(mixed(part(TURN), part("%PDF-1.7", "application/pdf", name="more.pdf")))
    assert "more.pdf" in sheet.ignored[-1]


def test_lines_keep_the_numbers_they_had_when_typed():
    text = f"{WROTE}\n> Your turn.\n\nmove HVY3 \n0912\nfier HVY3 at O1 main\n"
    assert [problem.line for problem in assert_refused(mail(text, FLOWED), "fier").problems] == [5]
