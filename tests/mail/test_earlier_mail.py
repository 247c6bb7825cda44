"""Earlier mail is never played, in any language. A report's blank sheet that was filled in is."""

import html

import pytest
from turn_mails import OLD, TURN, alternative, assert_plays, assert_refused, divs, html_mail, mail, quoted

import pbem
from pbem.mail.extract import sheet_from_file
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_check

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
        lambda report: filled(report).replace("\nend", "\nend\nplace HVY at 1003"),
        lambda report: filled(report).replace("== Victory ==", "== Victory ==\nplace HVY at 1003"),
        lambda report: f"{TURN}\n{WROTE.replace('WHO', JUDGE)}\n{report}\nfire HWZ1 at O1 main",
    ],
)
def test_orders_in_two_places_are_not_half_played(report, spoil):
    assert sheet_from_file(mail(spoil(report))).problems


def test_the_html_version_shows_what_the_plain_one_left_unmarked():
    page = f"<div>Not yet.</div><blockquote>{divs(OLD)}</blockquote>"
    assert_refused(alternative(f"Not yet.\n\n{OLD}", page), "quoted")


def test_the_html_version_shows_where_a_message_was_wrapped():
    said = "say I have been thinking all week about it, and I will meet you in\n0611 after 3 turns"
    assert_plays(alternative(said, divs(said.replace("\n", " "))), said.replace("\n", " "))
