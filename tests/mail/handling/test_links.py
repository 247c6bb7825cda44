"""A link goes only to its player, and is replaced once anyone else may have it."""

from contextlib import closing
from email.message import EmailMessage

import pytest
from msgspec.structs import replace
from support.hosting import dump
from support.mail.post_office import BLUE, JUDGE, RED, WEB, Office, bounce, link, reply, text, write

from pbem.errors import InputError
from pbem.judge.backups.back_up import back_up
from pbem.judge.backups.restore import restore
from pbem.judge.play.moderator import Moderator
from pbem.report.render import render_report
from pbem.store.home import Home
from pbem.store.tokens import side_with_token, tokens_of

OTHER, WATCHER = "other@example.net", "watcher@example.org"


@pytest.fixture
def office(judge):
    office = Office(judge, web=WEB)
    office.start(observers=[WATCHER])
    return office


def opens(office, address):
    with office.judge.home.transaction() as db:
        return side_with_token(db, "duel", address.partition("#")[2])


def test_each_player_gets_their_own_link_at_the_top_and_no_pad(office):
    report, address = office.newest[RED], link(office.newest[RED])
    assert address.startswith("https://ogre.example.org/club/play/duel#")
    assert (opens(office, address), opens(office, link(office.newest[BLUE]))) == ("red", "blue")
    assert address in report.get_body(("plain",)).get_content().splitlines()[:8]
    assert f'href="{address}"' in report.get_body(("html",)).get_content()
    assert not list(report.iter_attachments())
    assert b"/play/" not in bytes(office.newest[WATCHER])


def test_a_link_lasts_through_the_game(office):
    first = link(office.newest[RED])
    office.reply(RED, "pass")
    office.reply(BLUE, "resign duel")
    assert link(office.newest[RED]) == first and opens(office, first)


def test_a_judge_with_no_table_sends_the_pad_and_no_link(judge):
    office = Office(judge)
    report, _ = office.start()
    assert not link(report) and "pad" in next(report.iter_attachments()).get_filename()
    assert "has no link" in text(office.reply(RED, "new link")[0])


@pytest.mark.parametrize("format", ["markdown", "bbcode", "json"])
def test_no_format_for_posting_has_the_link(office, format):
    briefing = replace(office.judge.briefing(office.game, "red"), link=link(office.newest[RED]))
    assert briefing.link[-20:] not in render_report(briefing, format)


def test_a_link_in_a_message_a_salt_or_a_faulty_line_is_masked(office):
    token = link(office.newest[RED]).partition("#")[2]
    mails = office.reply(RED, f"move HVY1 {token}\nfire {token.upper()} at O1", quote=False)
    mails += office.reply(RED, f"salt {token}\nsay See {token[:20]} {token[20:]} or {token[:-1]}\npass")
    assert "See [...] or [...]" in text(office.newest[BLUE])
    assert token[4:16] not in text(mails[0]).lower()
    assert token[4:16].encode() not in office.judge.export(office.game)
    assert sum(token[4:16] in row.lower() for row in dump(office.judge.home.folder)) == 1


def forwarded(report):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = OTHER, JUDGE, "Look at this"
    mail.set_content("See below.")
    mail.add_attachment(report.get_body(("html",)).get_content().encode(), "text", "html", filename="a.html")
    return bytes(mail)


LEAKS = {
    "a copy to another": lambda report: reply(report, "pass", Cc=OTHER),
    "a reply from another": lambda report: reply(report, "pass", From=OTHER),
    "only the code from another": lambda report: reply(report, "pass", quote=False, From=OTHER),
    "only the link from another": lambda report: write(OTHER, f"What is {link(report)}?"),
    "the link from the enemy": lambda report: write(BLUE, f"status\n\n> {link(report)}"),
    "a wrapped link": lambda report: write(OTHER, f"> {link(report)[:-9]}\n> {link(report)[-9:]}"),
    "an attachment": forwarded,
    "on request": lambda report: reply(report, "New link, please"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_link_is_replaced_and_only_its_player_gets_the_new_one(office, leak):
    old, blues = link(office.newest[RED]), link(office.newest[BLUE])
    mails = office.take(LEAKS[leak](office.newest[RED]))
    (report,) = [mail for mail in mails if link(mail) and opens(office, link(mail)) == "red"]
    assert report["To"] == RED and "Only the link in this report works now" in text(report)
    assert not opens(office, old) and opens(office, blues)
    assert OTHER not in [mail["To"] for mail in mails]


HARMLESS = {
    "a reply": lambda report: reply(report, "pass"),
    "a copy without it": lambda report: reply(report, "pass", quote=False, Cc=OTHER),
    "a bounce": lambda report: bounce(report, "failed") + link(report).encode(),
    "a request with no code": lambda report: write(RED, "new link", "duel"),
}


@pytest.mark.parametrize("mail", HARMLESS)
def test_a_link_is_kept(office, mail):
    old = link(office.newest[RED])
    office.take(HARMLESS[mail](office.newest[RED]))
    assert opens(office, old) == "red"


def test_a_responder_at_another_address_replaces_the_link_only_once(office):
    links = [link(office.newest[RED])]
    for _ in range(2):
        office.take(write(OTHER, f"I am away.\n> {links[-1]}", Auto_Submitted="auto-replied"))
        links.append(link(office.newest[RED]))
    assert links[0] != links[1] == links[2]


def test_a_new_player_gets_a_new_link_and_no_reason_may_quote_one(office):
    old = link(office.newest[RED])
    with office.judge.home.transaction(write=True) as db:
        game = office.judge.games.open(db, "duel")
        with pytest.raises(InputError, match="or a link"):
            Moderator(db, game, f"Use {old}", office.now)
        Moderator(db, game, "Red has left.", office.now).replace_player("red", OTHER)
    office.post()
    assert not opens(office, old) and not link(office.newest[RED])
    assert opens(office, link(office.newest[OTHER])) == "red"


def test_a_restore_replaces_every_link(office, tmp_path):
    back_up(office.judge.home, tmp_path / "copy")
    with closing(Home(tmp_path / "new")) as home:
        restore(tmp_path / "copy", home)
        with home.transaction() as new, office.judge.home.transaction() as old:
            assert len({*tokens_of(new, "duel").values(), *tokens_of(old, "duel").values()}) == 4
