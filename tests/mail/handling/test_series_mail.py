"""`join` and `standings` by mail."""

import pytest
from support.hosting import SKIRMISH, Terminal
from support.mail.post_office import BLUE, RED, Office, text, write

from pbem.judge.organizer import sign_up
from pbem.store.series import series_named

ANN = "ann.smith@example.net"


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


@pytest.fixture
def office(judge, pbem):
    """With the private tournament `spring` open for sign-up."""
    pbem("tournament new --name spring --sign-up", SKIRMISH)
    return Office(judge)


def entered(office, address=ANN):
    with office.judge.home.transaction() as db:
        return sign_up.entered_as(db, series_named(db, "spring"), address)


def answer(office, sender, body, subject="Hello", **headers):
    (mail,) = office.take(write(sender, body, subject, **headers))
    return text(mail)


@pytest.mark.parametrize(
    ("sender", "subject", "body", "name"),
    [
        (f"Ann Smith <{ANN}>", "join spring", "", "Ann Smith"),
        (f"Zoë Ö <{ANN}>", "Join Spring", "Count me in!\n\nSent from my iPhone", "Zoë Ö"),
        (f'"Smith, Ann" <{ANN}>', "Hi", "Hi all,\njoin spring\nThanks,\nAnn\n-- \njoin x", "Smith, Ann"),
        (f"Ann <{ANN}>", "join spring", "Hello, please join spring as Red Baron. Thanks!", "Red Baron"),
        (
            ANN,
            "Ogre",
            "I would love to play in this if you still have any room for me\njoin spring",
            "Player 1",
        ),
        (f'"{ANN}" <{ANN}>', "", "I'd like to join the spring tournament.", "Player 1"),
        (f'"ann.smith" <{ANN}>', "", "JOIN spring", "Player 1"),
    ],
)
def test_one_mail_enters_a_stranger(office, sender, subject, body, name):
    assert f"You are entered in spring as {name}." in answer(office, sender, body, subject)
    assert entered(office) == name
    assert "already" in answer(office, sender, "join spring as Someone Else")
    assert entered(office) == name


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("Join us!", {}),
        ("join INF1, INF9", {}),
        ("> join spring\nWhat is this about?", {}),
        ("I am afraid that with the new job I really do not have time to\njoin spring", {}),
        ("Join Zoom\nhttps://zoom.example/123", {}),
        ("join spring", {"Auto_Submitted": "auto-replied"}),
        ("join spring", {"Precedence": "bulk"}),
    ],
)
def test_other_mail_is_left_for_the_mailboxs_owner(office, body, headers):
    assert not office.room.concerns(write(ANN, body, **headers))


@pytest.mark.parametrize("body", ["Join", "join spring Ann"])
def test_a_try_to_join_is_told_how(office, body):
    assert '"join spring as Ann"' in answer(office, ANN, body) and not entered(office)


def test_the_standings_show_one_who_joins_in_the_same_mail(office):
    told = answer(office, ANN, "join spring as Rosa\nstandings")
    assert told.count("Rosa") == 2 and "no tournament" not in told


def test_each_refusal_says_why(office, pbem):
    answer(office, "bo@example.net", "join spring as Ann")
    assert 'taken. Write "join spring as"' in answer(office, f"Ann <{ANN}>", "join spring")
    assert "no mail address" in answer(office, ANN, f"join spring as {ANN}")
    unknown = answer(office, ANN, "join sprung")
    assert "no tournament called sprung" in unknown and "spring" not in unknown
    answer(office, "cy@example.net", "join spring")
    pbem("tournament start spring")
    office.post()
    assert "has started" in answer(office, ANN, "join spring")
    assert not entered(office)


def test_a_forged_join_enters_nobody_and_forgers_are_soon_unanswered(office):
    assert not office.take(write(ANN, "join spring", Authentication_Results="mx; dmarc=fail"))
    assert not entered(office)
    tagged = [office.take(write(f"bo+{n}@example.net", "join nothing")) for n in range(14)]
    assert sum(map(len, tagged)) == 10
    assert not office.take(write("bo@example.net", "join spring")) and not entered(office, "bo@example.net")
    many = [office.take(write(f"p{n}@example.net", "join nothing")) for n in range(55)]
    assert sum(map(len, many)) == 50
    assert "You are entered" in answer(office, ANN, "join spring")


def test_a_judge_that_checks_dkim_enters_nobody_unsigned(office, judge):
    assert not Office(judge, dkim=True).take(write(ANN, "join spring"))
    assert not entered(office)


def test_a_private_series_is_told_only_to_its_own(office, pbem):
    private, unknown = (answer(office, ANN, f"standings {name}") for name in ("spring", "autumn"))
    assert private.replace("spring", "autumn") == unknown
    assert "spring" not in answer(office, ANN, "standings")
    answer(office, "Bo <bo@example.net>", "join spring")
    assert "Bo" in answer(office, "bo@example.net", "", "Standings?")
    assert "standings" in answer(office, "bo@example.net", "help")
    pbem(f"tournament new --name open --public --player Red={RED} --player Blue={BLUE}", SKIRMISH)
    office.post()
    for body in ("standings", "standings for open"):
        told = answer(office, ANN, body)
        assert "Red" in told and "@" not in told and "spring" not in told


def test_a_player_joins_and_plays_in_one_mail(office):
    office.start()
    mails = office.reply(RED, "move INF1 0303\njoin spring as Rosa\nstandings")
    assert office.sheets() == [("red", "move INF1 0303")] and entered(office, RED) == "Rosa"
    assert any("You are entered" in text(mail) for mail in mails)
    assert "no tournament" not in text(office.reply(BLUE, "join INF1\npass")[0])
    told = answer(office, f"Bo <{BLUE}>", "Hi! Count me in.\n\nBo", "join spring")
    assert "You are entered" in told and "not played" not in told
