"""Who is writing, and who is answered."""

import base64

import pytest
from support.hosting import VOLLEY, dump
from support.mail.post_office import BLUE, HOST, HOUR, JUDGE, RED, Office, bounce, code, reply, text, write

PLAYED = [("red", VOLLEY)]


def recipients(mails):
    return sorted(mail["To"] for mail in mails)


def by_hand(subject, sender=RED, more=""):
    return f"From: {sender}\r\nTo: {JUDGE}\r\nSubject: {subject}\r\n{more}\r\n{VOLLEY}\r\n".encode()


def encoded(words):
    return f"=?utf-8?b?{base64.b64encode(words.encode()).decode()}?="


@pytest.mark.parametrize(
    "mail",
    [
        lambda report: reply(report, VOLLEY),
        lambda report: reply(report, VOLLEY, Subject="my turn"),
        lambda report: write(RED, f"orders duel turn 1 code {code(report).upper()}\n{VOLLEY}"),
        lambda report: by_hand(f"AW: [wargames] Re: {report['Subject']}"),
        lambda report: by_hand(f"{encoded('Ré: code ' + code(report)[:4])}\r\n {encoded(code(report)[4:])}"),
        lambda report: by_hand(f"Re: duel turn 1 code {code(report)[:5]}\r\n {code(report)[5:]}"),
        lambda report: by_hand(report["Subject"], '"Red, R. <x@example.net>" <RED@Example.ORG> (home)'),
        lambda report: by_hand(report["Subject"], f"Postmaster General <{RED}>", "Auto-Submitted: no\r\n"),
        lambda report: by_hand(report["Subject"], f"{RED} <{RED}>"),
        lambda report: b"From red@example.org Fri Jan 15 08:00:00 2027\n" + reply(report, VOLLEY),
    ],
)
def test_the_code_is_found_and_the_turn_is_played(office, mail):
    raw = mail(office.newest[RED])
    assert office.room.concerns(raw)
    assert recipients(office.take(raw)) == [BLUE, RED]
    assert office.sheets() == PLAYED


@pytest.mark.parametrize(
    "sender",
    ["x@example.net", f'"{RED}" <x@example.net>', f"{RED} <x@example.net>", f"<{RED}>, <x@example.net>", ""],
)
def test_a_code_from_another_address_is_replaced_and_the_stranger_hears_nothing(office, sender):
    report = office.newest[RED]
    told, host = office.take(by_hand(report["Subject"], sender, f"Reply-To: {RED}\r\n"))
    assert (told["To"], host["To"], office.sheets()) == (RED, HOST, [])
    assert code(told) not in (None, code(report)) and "no longer works" in text(told)
    office.take(reply(report, "resign duel"))  # with a forged From line
    assert office.sheets() == []
    office.take(reply(told, VOLLEY))
    assert office.sheets() == PLAYED


def test_a_code_beside_the_senders_own_has_leaked_too(office):
    leaked = code(office.newest[RED])
    office.reply(BLUE, f"say Is {leaked} yours?")
    assert office.game.players["red"].code != leaked


@pytest.mark.parametrize(
    ("results", "played"),
    [
        (["mx.example.org; spf=softfail; dmarc=fail (p=NONE) header.from=example.org"], False),
        (["mx.example.org; dkim=none", "mx.example.org; DMARC = Fail", "forger; dmarc=pass"], False),
        (['mx.example.org; spf=none smtp.mailfrom="x;dmarc=pass"@example.net', "mx; dmarc=fail"], False),
        (["mx.example.org; arc=pass (i=1; dmarc=fail); dmarc=pass", "relay; dmarc=fail"], True),
        (["mx.example.org; dmarc=none"], True),
    ],
)
def test_mail_that_the_judges_server_marks_as_forged_is_not_played(office, results, played):
    raw = reply(office.newest[RED], VOLLEY)
    mails = office.take("".join(f"Authentication-Results: {one}\n" for one in results).encode() + raw)
    assert bool(office.sheets()) == played and (played or "dmarc=fail" in text(mails[0]))
    office.take(raw)
    assert office.sheets() == PLAYED


def test_forged_questions_do_not_use_up_a_players_resend(office):
    for _ in range(15):
        office.take(write(RED, "status"))
    (report,) = office.take(write(RED, "resend"))
    assert "your move as red" in report["Subject"]


@pytest.mark.parametrize(
    ("body", "subject", "words"),
    [
        ("staus", "Hello", "Did you mean status?"),
        ("Hi,\nshow board\n\nSent from my phone", "Hello", '"resend"'),
        ("", "scoreboard", '"status"'),
        ("Could you tell me whose turn it is, please?", "A question", '"status"'),
    ],
)
def test_a_players_unknown_command_is_answered(office, body, subject, words):
    (told,) = office.take(write(RED, body, subject))
    assert "no command that it knows" in text(told) and words in text(told)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("I resign", 'write "resign duel"'),
        ("I give up, well played.", "resign duel"),
        ("Thanks!", "No orders"),
    ],
)
def test_a_player_is_told_the_real_cause(office, body, words):
    (told,) = office.reply(RED, body)
    assert words in text(told) and "are quoted" not in text(told) and office.sheets() == []


def test_the_opponent_cannot_use_a_code_and_is_not_sent_it(office):
    report = office.newest[RED]
    mails = {mail["To"]: mail for mail in office.take(by_hand(report["Subject"], BLUE))}
    assert office.sheets() == []
    assert code(report) not in mails[BLUE].as_string()


@pytest.mark.parametrize("header", ["", "orders duel turn 1 code b2bbbbbbbb\n"])
def test_a_forged_from_line_is_answered_only_at_the_registered_address(office, header):
    (told,) = office.take(write(RED, header + VOLLEY, Reply_To="x@example.net", Cc="x@example.net"))
    assert (told["To"], told["Cc"], office.sheets()) == (RED, None, [])
    office.reply(RED, VOLLEY)
    assert office.sheets() == PLAYED


@pytest.mark.parametrize(
    "raw",
    [write("x@example.net", "status\npass", "duel"), write(RED, "Lunch on Friday?"), b"", b"\xff\0" * 99],
)
def test_unrelated_mail_is_left_alone(office, raw):
    before = dump(office.judge.home.folder)
    assert not office.room.concerns(raw) and not office.room.take(raw).related
    assert dump(office.judge.home.folder) == before


def test_the_judge_leaves_its_own_reports_for_a_host_who_plays(office):
    assert not office.room.concerns(bytes(office.newest[RED]))


def test_a_stale_mail_is_not_played_as_the_next_turn(office):
    first = office.newest[RED]
    office.reply(RED, VOLLEY)
    office.reply(BLUE, "pass")
    second = office.newest[RED]
    for stale in (reply(first, VOLLEY), reply(second, f"orders duel code {code(first)}\n{VOLLEY}")):
        (told,) = office.take(stale)
        assert "turn 2 is expected from red" in text(told) and len(office.sheets()) == 2
    office.take(reply(first, VOLLEY, Subject=second["Subject"]))  # the older code is only quoted
    assert len(office.sheets()) == 3


def test_the_same_mail_counts_once_even_if_it_would_now_be_legal(office):
    early, turn = reply(office.newest[BLUE], "pass"), reply(office.newest[RED], VOLLEY)
    office.take(early)
    office.take(turn)
    before = dump(office.judge.home.folder)
    for raw in (early, turn):
        assert office.take(b"Received: by example.org\r\n" + raw.replace(b"\n", b"\r\n")) == []
    assert dump(office.judge.home.folder) == before


def test_after_a_refusal_the_same_code_works(office):
    report = office.newest[RED]
    (refusal,) = office.reply(RED, "move HVY1 0909")
    assert "does not touch 0909" in text(refusal) and code(refusal) == code(report)
    office.take(reply(report, VOLLEY))
    assert office.sheets() == PLAYED


def test_a_damaged_mail_is_refused_with_the_cause(office):
    raw = by_hand(office.newest[RED]["Subject"], more="Content-Type: multipart/mixed; boundary=b\r\n")
    (refusal,) = office.take(raw)
    assert "cut off or damaged" in text(refusal)


@pytest.mark.parametrize("body", ["move HVY1 0909", "say Hello", "status"])
def test_a_reply_with_other_recipients_replaces_the_code(office, body):
    report = office.newest[RED]
    mails = office.reply(RED, body, Cc=BLUE)
    assert not any(code(report) in mail.as_string() for mail in mails)
    (told,) = office.take(reply(report, VOLLEY))
    assert "had seen it" in text(told)
    office.reply(RED, VOLLEY)
    assert office.sheets() == PLAYED


def test_a_copy_to_oneself_keeps_the_code_and_a_copied_turn_still_plays(office):
    before = code(office.newest[RED])
    assert [code(mail) for mail in office.reply(RED, "status", Cc=RED.upper())] == [before]
    assert recipients(office.reply(RED, VOLLEY, Cc=BLUE)) == [BLUE, RED]
    assert office.sheets() == PLAYED


def test_one_address_plays_both_sides_and_many_games(judge):
    office = Office(judge)
    red, blue = office.start(blue=RED)
    other, _ = office.start(name="other")
    for report, orders in ((red, VOLLEY), (other, "pass"), (blue, "pass")):
        office.take(reply(report, orders))
    assert (office.sheets(), office.sheets("other")) == ([*PLAYED, ("blue", "pass")], [("red", "pass")])
    (told,) = office.take(write(RED, "pass"))
    assert code(told) is None and "other (red)" in text(told)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied; by=x"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: duel"},
        {"From": "MAILER-DAEMON@example.org"},
        {"From": "Mail <postmaster@example.org>"},
    ],
)
def test_automatic_mail_is_neither_played_nor_answered(office, headers):
    assert set(recipients(office.reply(RED, VOLLEY, **headers))) <= {HOST}
    assert office.sheets() == []


@pytest.mark.parametrize(
    "subject",
    [
        *("Autosvar: {}", "[Auto-Reply] {}", "Re: {} [Auto-Reply]", "Automatiskt svar: {}", "Автоответ: {}"),
        *("Out of Office Re: {}", "Réponse automatique : {}", "Abwesend: {}", "自动回复：{}", "Autoreply"),
        *("Automaattinen vastaus: {}", "Odpowiedź automatyczna: {}", "[EXT] Fuera de la oficina: {}"),
        *("Vacation: {}", "I am on holiday Re: {}", "Ferie: Re: {}"),
    ],
)
def test_an_away_notice_gets_no_answer(office, subject):
    report = office.newest[RED]
    assert office.take(reply(report, "Jag är borta.", Subject=subject.format(report["Subject"]))) == []


@pytest.mark.parametrize("name", ["auto", "away", "check", "draft", "ooo"])
def test_a_games_name_makes_no_away_notice_and_no_check(judge, name):
    office = Office(judge)
    office.start(name=name)
    office.reply(RED, VOLLEY)
    assert office.sheets(name) == PLAYED


def test_an_away_notice_from_elsewhere_shows_a_leak_but_starts_no_loop(office):
    def away():
        return reply(office.newest[RED], "Away.", From="friend@example.net", Auto_Submitted="auto-replied")

    leaked = office.newest[RED]
    assert recipients(office.take(away())) == [RED]
    assert office.take(away()) == []
    office.take(reply(leaked, "resign duel"))
    office.reply(RED, VOLLEY)
    assert office.sheets() == PLAYED


def test_the_host_hears_once_of_a_bouncing_player(office):
    report = office.newest[RED]
    assert office.take(bounce(report, "delayed")) == []
    (told,) = office.take(bounce(report, "failed"))
    assert told["To"] == HOST and RED in text(told) and "no such user" in text(told)
    assert code(report) not in told.as_string()
    assert office.take(bounce(report, "failed", 1)) == []


def test_answers_are_capped_but_a_turn_never_is(office):
    report = office.newest[RED]
    assert sum(len(office.take(write(RED, "resend"))) for _ in range(12)) == 10
    assert sum(len(office.take(reply(report, "I am away."))) for _ in range(12)) == 10
    mails = [mail for _ in range(22) for mail in office.take(reply(report, "move HVY1 0909"))]
    assert recipients(mails) == [HOST] + [RED] * 20
    assert "will be silent" in text(office.newest[RED])
    assert recipients(office.take(reply(report, VOLLEY))) == [BLUE, RED]
    office.now += HOUR
    assert len(office.take(write(RED, "status"))) == 1
