"""HTML mail is read as its writer saw it."""

import pytest
from support.mail.turn_mails import (
    LINES,
    OLD,
    TURN,
    alternative,
    assert_plays,
    assert_refused,
    divs,
    html_mail,
)

NEW, EARLIER = divs(TURN), divs(OLD)
WROTE = "On Mon, 4 May 2026 at 09:15, Judge &lt;judge@example.org&gt; wrote:"


def rows(cell):
    return "".join("<tr>" + "".join(map(cell.format, line.split())) + "</tr>" for line in LINES)


PAGES = {
    "breaks": "<BR/>".join(LINES),
    "open paragraphs": "<p>" + "<p>".join(LINES),
    "list": "<ol><li>" + "<li>".join(LINES) + "</ol>",
    "table": f"<table>{rows('<td>{}</td>')}</table>",
    "Outlook's table": f"<table>{rows('<td> <p>{}<o:p></o:p></p> </td>')}</table>",
    "layout table": f"<table><tr><td>{NEW}</td></tr></table>",
    "first line bare": f"<div>{LINES[0]}{divs(TURN.partition(chr(10))[2])}</div>",
    "pre": f"<pre>{TURN}</pre>",
    "pre-wrap": f'<div style="white-space: pre-wrap">{TURN}</div>',
    "no tags": TURN,
    "wrapped source": NEW.replace(" ", "\n"),
    "entities": NEW.replace(" ", "&nbsp;").replace("O1", "&#79;1"),
    "spans within words": NEW.replace("1107", '<b>11</b><span title="a>b">07</span>'),
    "head": f"<!DOCTYPE html><head><title>pass</title><style>p>b{{}}</style></head><!--<p>pass-->{NEW}",
    "Word's conditions": f"<![if !supportLists]><![endif]><!--[if mso]>{EARLIER}<![endif]-->{NEW}",
    "hidden": f'{NEW}<div style="DISPLAY: none">{EARLIER}</div><p hidden>pass</p>',
    "hidden by class": f'<style>.x {{display:none}}</style>{NEW}<div class="x">{EARLIER}</div>',
    "size zero": f'<div style="font-size:0px">pass<div style="font-size:0.9em">{NEW}</div></div>',
    "struck line": f"<s>{EARLIER}</s>{NEW}",
    "struck paragraphs": f"<s><p>{OLD.replace(chr(10), '<p>')}</s>{NEW}<STRIKE><p>pass</p></STRIKE>",
    "struck hex": NEW.replace("0913", '<span style="text-decoration:line-through">0812</span> 0913'),
    "blockquote": f'{NEW}<div>{WROTE}</div><blockquote type="cite">{EARLIER}</blockquote>',
    "below nested quotes": f"<blockquote><blockquote>x</blockquote>{EARLIER}</blockquote>{NEW}",
    "Gmail": f'{NEW}<div class="gmail_quote">{WROTE}<blockquote>{EARLIER}</blockquote></div>',
    "Gmail, inline": f'<div class="gmail_quote">{WROTE}<blockquote>{EARLIER}</blockquote>{NEW}</div>',
    "Gmail, no blockquote": f'{NEW}<div class="gmail_quote">{EARLIER}</div>',
    "Gmail's indent": f'<blockquote style="margin:0 0 0 40px;border:none">{NEW}</blockquote>',
    "Yahoo": f'{NEW}<div class="yahoo_quoted">{EARLIER}</div>',
    "Outlook on the web": f'{NEW}<hr><div id="divRplyFwdMsg">Judge</div>{EARLIER}',
    "Outlook": f"{NEW}<p><b>From:</b> Judge<br><b>Sent:</b> Monday<br><b>To:</b> Ogre</p>{EARLIER}",
}


@pytest.mark.parametrize("name", PAGES)
def test_plays_the_clean_turn(name):
    assert_plays(html_mail(PAGES[name]))


def test_a_bare_less_than_sign_is_text():
    order = "if O1 treads <= 30 then fire HVY3 at O1 main"
    assert_plays(html_mail(f"<p>{order}</p>"), order)


def test_struck_text_is_owned_up_to():
    assert "move HWZ1 0101" in " ".join(assert_plays(html_mail(PAGES["struck line"])).ignored)


def test_the_plain_version_cannot_bring_struck_orders_back():
    assert_refused(alternative(OLD + TURN, PAGES["struck line"]), "struck through")


def test_orders_only_in_a_blockquote_are_refused():
    assert_refused(html_mail(f"<blockquote>{NEW}</blockquote>"), "quoted")


@pytest.mark.parametrize("end", ["<div>move HVY1 0101", "<div", "<!-- ", "<style>", "<a href='x"])
def test_cut_html_is_refused(end):
    assert_refused(html_mail(NEW + end), "cut off")
