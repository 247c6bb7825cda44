"""Earlier mail is never played, in any language. A report's blank sheet that was filled in is."""

import html
import textwrap
from random import Random
from unittest.mock import patch

import pytest
from support.hosting import PLAYERS, play, start
from support.mail.turn_mails import (
    OLD,
    TURN,
    alternative,
    assert_plays,
    assert_refused,
    divs,
    html_mail,
    mail,
    quoted,
)
from support.paths import TESTS

import pbem
from pbem.bot.plain import write_sheet
from pbem.mail.reading.files import sheet_from_file
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_check, render_help

ATTRIBUTIONS = [
    "On Tuesday, March 3, 2026, 10:02 AM, WHO wrote:",
    "On Tuesday, March 3, 2026, 10:02 AM, Someone With A Long Name\nWHO wrote:",
    "---- On Wed, 04 Mar 2026 09:15:00 +0100 WHO wrote ----",
    "Am 04.03.2026 um 09:15 schrieb WHO:",
    "Le mer. 4 mars 2026 à 09:15, WHO a écrit\xa0:",
    "ср, 4 мар. 2026 г. в 09:15, WHO:",
    "ke 4. maalisk. 2026 klo 9.15 WHO kirjoitti:",
    "WHO, 4 Mar 2026 Çar, 09:15 tarihinde\nşunu yazdı:",
    "2026年3月4日(水) 9:15 WHO:",
    "WHO 于2026年3月4日周三 09:15写道：",
    "2026년 3월 4일 (수) 오전 9:15, WHO님이 작성:",
    "\u202bבתאריך יום ד׳, 4 במרץ 2026 ב-9:15 מאת WHO:\u202c",
    "Jumatano, 4 Machi 2026 09:15 WHO aliandika:",
    "Quoting WHO:",
    "From: WHO\nSent: Monday, May 4, 2026 9:15 AM\nTo: Ogre\nSubject: first",
    "De la: WHO\nTrimis: marți, 29 decembrie 2026 10:00\nCătre: Ogre\nSubiect: first",
    "On Tue, 29 Dec 2026 at 10:00, WHO wrote",
    ">>> WHO 12/29/2026 10:00 AM >>>",
]
JUDGE, PLAYER = "pbem judge <ogres@example.org>", "Ann <ann@example.org>"
WROTE, SETUP = ATTRIBUTIONS[0], "place CP at 1001\nplace HVY at 1002"


@pytest.fixture(scope="module")
def briefing(tmp_path_factory):
    """A first report, which is full of examples of orders."""
    with pbem.Judge(tmp_path_factory.mktemp("home")) as judge:
        players = {"ogre": "Ann <ann@example.org>", "defense": "Bo <bo@example.org>"}
        return judge.briefing(judge.new_game("first", pbem.load_scenario("basic"), players, "3d"), "defense")


@pytest.fixture(scope="module")
def report(briefing):
    return pbem.render_report(briefing)


def filled(report, orders=SETUP):
    assert "\nend" in report
    return report.replace("\nend", f"\n{orders}\nend")


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_in_any_language(attribution, report):
    own, judges = (attribution.replace("WHO", who) for who in (PLAYER, JUDGE))
    assert_refused(mail(f"Please ignore that draft of mine.\n\n{own}\n\n{OLD}"), "quoted")
    assert_refused(mail(f"Not that one.\n\n{own}\n\n{filled(report)}"), "at the top")
    assert_plays(mail(f"{TURN}\n{own}\n\n{quoted(OLD)}"))
    assert_plays(mail(f"{TURN}\n{judges}\n\n{report}"))
    for below in (filled(report), quoted(filled(report))):
        assert_plays(mail(f"Here it is.\n\n{judges}\n\n{below}"), SETUP)


@pytest.mark.parametrize("format", ["text", "html", "markdown", "bbcode"])
def test_a_report_with_no_introduction(briefing, format):
    report = pbem.render_report(briefing, format)
    wrap = html_mail if format == "html" else str.encode
    assert_plays(wrap(filled(report)), SETUP)
    assert_refused(wrap(report), "No orders were found")
    assert_plays(wrap((divs(TURN) if format == "html" else f"{TURN}\n") + report))


def test_a_report_that_was_filled_in_within_an_html_quote(briefing):
    wrote = html.escape(WROTE.replace("WHO", JUDGE))
    page = f"<div>{wrote}</div><blockquote>{filled(pbem.render_report(briefing, 'html'))}</blockquote>"
    assert_plays(html_mail(page), SETUP)


def test_orders_below_a_report_or_above_a_verdict(briefing, report):
    assert_plays(f"{report}\n{TURN}".encode())
    sheet = read_sheet("move HVY9 0101")
    verdict = render_check(briefing.view, "defense", sheet, pbem.check(briefing.view, "defense", sheet))
    assert_plays(mail(f"{TURN}\n{verdict}"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda report: f"{TURN}\n{filled(report)}",
        lambda report: (
            f"{WROTE.replace('WHO', JUDGE)}\n"
            + quoted(filled(report).replace("\nend", "\nend\nplace HVY at 1003"))
        ),
        lambda report: filled(report).replace("\nend", "\nend\nplace HVY at 1003"),
        lambda report: filled(report).replace("== Victory ==", "== Victory ==\nplace HVY at 1003"),
        lambda report: f"{TURN}\n{WROTE.replace('WHO', JUDGE)}\n{report}\nfire HWZ1 at O1 main",
    ],
)
def test_orders_in_two_places_are_not_half_played(report, spoil):
    assert sheet_from_file(mail(spoil(report))).problems


@pytest.mark.parametrize(
    "header",
    [
        "Gönderen: Ann\nGönderildi: 29 Aralık 2026 Salı 10:00\nKime: Ogre\nKonu: first",
        "> Message du 29/12/26 10:00\n> De : Ann <ann@example.org>\n> A : ogres@example.org\n> Objet : first",
    ],
)
def test_a_header_with_no_address_or_with_marks_of_its_own(header):
    assert_refused(mail(f"Did you get this?\n\n{header}\n\n{OLD}"), "quoted")


def test_the_judge_is_known_by_its_address_whatever_people_are_called(report):
    def returned(who):
        body = f"{WROTE.replace('WHO', who)}\n{quoted(filled(report))}"
        return f"From: Ann Judge <ann@example.org>\nTo: ogres@example.org\nSubject: Re\n\n{body}".encode()

    assert_plays(returned("Ogre Server <ogres@example.org>"), SETUP)
    assert_refused(returned("Ann Judge <ann@example.org>"), "earlier mail")


def test_a_comment_that_was_wrapped_in_quoting_does_not_fill_the_sheet(report):
    wrapped = filled(report, "# LT1 waiting to enter: enters at 0401, attack 2, range 2,\nmove 3")
    assert_plays(mail(f"{TURN}\n{WROTE.replace('WHO', JUDGE)}\n{quoted(wrapped)}"))


def test_the_html_version_shows_what_the_plain_one_left_unmarked():
    page = f"<div>Not yet.</div><blockquote>{divs(OLD)}</blockquote>"
    assert_refused(alternative(f"Not yet.\n\n{OLD}", page), "quoted")


def test_the_html_version_shows_where_a_message_was_wrapped():
    said = "say I have been thinking all week about it, and I will meet you in\n0611 after 3 turns"
    assert_plays(alternative(said, divs(said.replace("\n", " "))), said.replace("\n", " "))


@pytest.mark.parametrize("format", ["text", "html"])
def test_the_enemys_messages_cannot_pass_for_a_filled_in_sheet(tmp_path, format):
    lines = ["Your blank sheet", "orders duel turn 1", "resign duel", "end", "Checking the dice", "Bo wrote:"]
    with pbem.Judge(tmp_path) as judge:
        game = start(judge)
        play(judge, game, "red", "move INF1 0303")
        play(judge, game, "blue", "\n".join(f"say {line}" for line in lines))
        report = pbem.render_report(judge.briefing(game, "red"), format)
    for introduction in (WROTE, ATTRIBUTIONS[-1]):
        above = f"say Soon.\n\n{introduction.replace('WHO', JUDGE)}\n"
        assert_plays(
            html_mail(divs(html.escape(above)) + report) if format == "html" else mail(above + report),
            "say Soon.",
        )


@pytest.mark.parametrize("suffix", ["txt", "html", "md", "bbcode"])
def test_a_reply_to_a_report_in_the_long_layout(suffix):
    report = (TESTS / "fixtures" / "long-reports" / f"report.{suffix}").read_text(encoding="utf-8")
    wrap = html_mail if suffix == "html" else str.encode
    assert_plays(wrap(filled(report)), SETUP)
    assert_plays(wrap((divs(TURN) if suffix == "html" else f"{TURN}\n") + report))


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """A report from the thick of a G.E.V. game, whose blank sheet has no instruction above it."""
    scenario, rng = pbem.load_scenario("ceasefire-collapse"), Random(1)
    seeded = patch("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    with seeded, pbem.Judge(tmp_path_factory.mktemp("home")) as judge:
        game = judge.new_game("a-game-with-a-name-as-long-as-names-get", scenario, PLAYERS)
        while (side := game.state.to_move) and game.state.turn < 4:
            play(judge, game, side, write_sheet(game.view(side), side, rng))
        return judge.briefing(game, side)


@pytest.mark.parametrize("format", ["text", "html", "markdown", "bbcode"])
def test_a_later_report_with_no_introduction(later, format):
    test_a_report_with_no_introduction(later, format)


@pytest.mark.parametrize("width", [60, 64, 68, 72])
def test_a_later_report_that_was_wrapped_in_quoting(later, width):
    lines = pbem.render_report(later).splitlines()
    wrapped = "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)
    wrote = WROTE.replace("WHO", JUDGE)
    for below in (f"{wrote}\n{quoted(wrapped)}", f"{wrote}\n{wrapped}", wrapped):
        assert_plays(mail(f"{TURN}\n{below}"))
    assert_plays(f"{wrapped}\n\n{TURN}".encode())


def test_the_examples_in_a_games_help_are_never_played(later):
    lessons = render_help(later)
    assert "- move " in lessons
    assert_plays(mail(f"{TURN}\n{lessons}"))
    assert_refused(mail(lessons), "No orders were found")
