import pytest
from support.hosting import SKIRMISH
from support.mail.post_office import BLUE, DAY, HOST, RED, Office, code, reply, text, write

NEW = f"Hello,\nNew basic Ridge-Run ogre=me\ndefense={BLUE}<mailto:{BLUE}> deadline=3d\nThanks"


@pytest.fixture
def office(judge):
    return Office(judge, may_start=(RED.upper(),))


def invited(office):
    (confirmation,) = office.take(write(RED, NEW))
    assert confirmation["To"] == RED
    return [mail["To"] for mail in office.reply(RED, "accept")]


def test_a_game_begins_when_everyone_has_accepted(office):
    assert invited(office) == [BLUE, RED]
    invitation = office.newest[BLUE]
    assert office.take(write(RED, "accept", invitation["Subject"])) == []
    assert len(office.reply(BLUE, "Hi!\nYes, thanks.")) == 2
    assert "ridge-run turn 0" in office.newest[BLUE]["Subject"] and "Mon 18 Jan" in text(office.newest[BLUE])
    assert code(office.newest[BLUE]) != code(invitation)


def test_an_invited_address_hears_nothing_more_until_it_accepts(office):
    invited(office)
    assert office.reply(BLUE, "Who is this?") == []
    assert invited(office) == [RED] and "earlier invitation" in text(office.newest[RED])
    assert [mail["To"] for mail in office.reply(BLUE, "decline")] == [RED]
    assert "closed" in text(office.reply(BLUE, "accept")[0])


def test_an_invitation_lapses(office):
    invited(office)
    assert office.wait(15 * DAY) == []
    assert "closed" in text(office.reply(BLUE, "accept")[0])


def test_against_the_computer_and_with_a_name_that_is_taken(office):
    for name in ("solo", "solo-2"):
        office.take(write(RED, "", "new basic solo ogre=me defense=bot"))
        (report,) = office.reply(RED, "accept")
        assert report["Subject"].startswith(f"{name} turn 1")


def test_only_those_whom_the_host_allows_may_start(office, judge):
    raw = write(BLUE, "new basic solo ogre=me defense=bot")
    assert not office.room.concerns(raw) and not office.room.concerns(write(BLUE, "help"))
    assert len(Office(judge, open_games=True).take(raw)) == 1
    assert "new basic" in text(office.take(write(RED, "help"))[0])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("new skirmish x red=me blue=bot", "no scenario"),
        ("new basic", "Nobody plays"),
        ("new basic x ogre=bot defense=bot", "Play one side"),
        ("new basic x ogre=me defense=forum:X", "mail address"),
        ("new basic x ogre=me defense=bot deadline=soon", "not a deadline"),
    ],
)
def test_a_faulty_request_is_explained(office, monkeypatch, line, why):
    monkeypatch.chdir(SKIRMISH.parent)
    (answer,) = office.take(write(RED, line))
    assert why in text(answer)


def test_the_hosts_own_board_is_used_once_it_is_sound(office, judge):
    board = judge.home.folder / "maps" / "ogre.toml"
    board.parent.mkdir(parents=True)
    office.take(write(RED, NEW))
    confirmation = office.newest[RED]
    board.write_text('base = "ogre"\nforrest = "0101"')
    office.take(reply(confirmation, "accept"))
    assert "forrest" in text(office.newest[HOST])
    assert "map has a fault" in text(office.newest[RED]) and "ogre.toml" not in text(office.newest[RED])

    board.write_text('base = "ogre"\ntitle = "Our own board"')
    assert [mail["To"] for mail in office.take(reply(confirmation, "accept"))] == [BLUE, RED]
    office.reply(BLUE, "accept")
    assert judge.open("ridge-run").scenario.map.title == "Our own board"
