"""The mail that goes out."""

import pytest
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, play
from support.mail.post_office import BLUE, DAY, HOST, JUDGE, RED, Office, code, read, reply, text

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.mail.sending.letters import MailContent, write_mail


def test_a_report_has_text_html_the_map_and_the_blank_sheet(office):
    report = office.newest[RED]
    (picture,) = (part for part in report.walk() if part.get_content_type() == "image/png")
    html = report.get_body(("html",)).get_content()
    assert picture.get_content().startswith(b"\x89PNG") and f'"cid:{picture["Content-ID"][1:-1]}"' in html
    assert all(f"orders duel turn 1 code {code(report)}" in form for form in (html, text(report)))
    assert report["Auto-Submitted"] == "auto-generated"
    assert code(report) not in office.newest[BLUE].as_string()


def test_reports_are_threaded_even_after_a_long_message_id(office):
    first, theirs = dict(office.newest), f"<{'x' * 150}@example.org>"
    office.room.take(
        reply(first[RED], VOLLEY).replace(b"Message-ID:", f"Message-ID: {theirs}\nX-Old:".encode())
    )
    red, blue = (letter.data.decode() for letter in office.room.due())
    assert f"In-Reply-To: {theirs}\r\nReferences: {first[RED]['Message-ID']} {theirs}\r\n" in red
    assert f"In-Reply-To: {first[BLUE]['Message-ID']}\r\n" in blue


def test_only_an_answer_is_marked_as_a_reply(office):
    assert [mail["Auto-Submitted"] for mail in office.reply(RED, VOLLEY)] == [
        "auto-replied",
        "auto-generated",
    ]
    assert [mail["Auto-Submitted"] for mail in office.reply(RED, "status")] == ["auto-replied"]


def test_a_subject_that_must_be_encoded_has_short_lines():
    subject = "duel turn 3 - game over, " + ", ".join(["überwältigender Sieg"] * 5)
    data = write_mail(MailContent(subject, "Won.\n"), JUDGE, RED, "<1@example.org>", [], 0)
    assert read(data)["Subject"] == subject and max(map(len, data.split(b"\r\n"))) <= 76


def test_a_long_report_is_not_clipped_and_has_no_long_line(office):
    for _ in range(3):
        play(office.judge, office.game, "blue", "\n".join([f"say {'<é&>' * 200}."] * 20))
    letter = next(office.room.due())
    mail = read(letter.data)
    html = mail.get_body(("html",))
    assert len(html.get_payload()) < 100_000 and f"code {code(mail)}" in html.get_content()
    assert next(mail.iter_attachments()).get_content().count("&lt;é&amp;&gt;") == 12_000
    assert letter.data.isascii() and b"\n" not in letter.data.replace(b"\r\n", b"")
    assert max(map(len, letter.data.split(b"\r\n"))) < 998


def test_a_sharp_s_stays_in_its_domain(judge):
    judge.new_game("duel", read_scenario(SKIRMISH.read_text()), {"red": "red@straße.example", "blue": "bot"})
    assert [letter.recipient for letter in Office(judge).room.due()] == ["red@xn--strae-oqa.example"]


def test_odd_text_and_addresses_stay_what_they_are(judge):
    level = r"=?utf-8?q?won?=\r\nBcc: x@example.net"
    victory = f'[[victory]]\nwinner = "red"\nlevel = "{level}"\nwhen = [{{ side = "blue", all = "escaped" }}]'
    position = SKIRMISH.read_text().replace("0505", "0510")
    players = {"red": "=?utf-8?q?red?=@example.org", "blue": "Blue@bücher.example"}
    game = judge.new_game("duel", read_scenario(f"{position}\n{victory}"), players)
    play(judge, game, "red", "pass")
    play(judge, game, "blue", "move O1 off")
    red, blue = Office(judge).room.due()
    assert b"To: =?utf-8?q?red?=@example.org\r\n" in red.data
    assert read(blue.data)["To"] == blue.recipient == "Blue@xn--bcher-kva.example"
    assert read(red.data)["Bcc"] is None and "q?won?" in read(red.data)["Subject"]


def test_queued_mail_never_carries_a_dead_code(judge):
    office = Office(judge)
    game = judge.new_game("duel", load_scenario(SKIRMISH), PLAYERS)
    first = read(next(office.room.due()).data)
    office.room.take(reply(first, "move HVY1 0909"))
    play(judge, game, "red", VOLLEY)
    play(judge, game, "blue", "pass")
    refusal, red, _ = office.post()
    assert code(refusal) is None and "has moved on" in text(refusal) and code(first) not in text(refusal)
    assert "Turn 1: red" in text(red) and "Turn 1: blue" in text(red)
    office.take(reply(red, VOLLEY))
    assert len(office.sheets()) == 3


@pytest.mark.parametrize("permanent", [False, True])
def test_a_failed_report_is_tried_again_later_under_the_same_id(office, permanent):
    office.room.take(reply(office.newest[RED], "resend"))
    (letter,) = office.room.due()
    office.room.failed(letter, "550 no such user", "recipient" if permanent else "passing")
    assert [mail["To"] for mail in office.post()] == [HOST] * permanent
    assert [each.id for each in office.room.due(everything=True)] == [letter.id]
    (again,) = office.wait(DAY)
    assert again["Message-ID"] == read(letter.data)["Message-ID"]
    assert list(office.room.due(everything=True)) == []
