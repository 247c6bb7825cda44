"""Rendering reports, replies to checks and blank sheets as strings."""

import json
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.state import State
from pbem.orders.model import Sheet
from pbem.report.briefing import Briefing
from pbem.report.compose import compose, game_help, news
from pbem.report.document.blocks import Document, Paragraph, sanitized
from pbem.report.document.markup import html_text
from pbem.report.document.posts import Markup, is_markup, posts
from pbem.report.document.templating import template
from pbem.report.document.vocabulary import own_words, reworded
from pbem.report.document.wrapping import packed, wrapped
from pbem.report.sections.blank_sheet import blank_sheet
from pbem.rules.engine.ruling import Check
from pbem.text import listed

__all__ = [
    "Format",
    "blank_sheet",
    "lay_out",
    "render_check",
    "render_help",
    "render_link",
    "render_news",
    "render_posts",
    "render_private_message",
    "render_report",
    "render_text_and_html",
    "render_thread_post",
]

Format: TypeAlias = Literal["text", "html", "markdown", "bbcode", "bgg", "json"]

_TEMPLATES = {"text": "document.txt.j2", "html": "document.html.j2"}


def render_report(briefing: Briefing, format: Format = "text", map_src: str | None = None) -> str:
    """Return the reader's report in the given format.

    `map_src` is where an HTML report finds its map: a file name, a `cid:` or a data URL.
    """
    if format not in get_args(Format):
        raise InputError(f"There is no format `{format}`. Give {listed(get_args(Format), 'or')}.")
    if format == "json":
        from pbem.report.json_view import report_facts

        return json.dumps(report_facts(briefing), indent=2) + "\n"
    if is_markup(format):
        return render_posts(briefing, format)[0]
    return lay_out(_report(briefing), format, map_src)


def render_text_and_html(briefing: Briefing, map_src: str | None) -> tuple[str, str]:
    """Return the report in both formats, for little more than the work of one."""
    document = _report(briefing)
    return lay_out(document, "text"), lay_out(document, "html", map_src)


def render_posts(briefing: Briefing, format: Markup, limit: int | None = None) -> list[str]:
    """Return the report as forum posts of at most `limit` characters each, with no reply code or link."""
    return posts(_report(replace(briefing, code=None, link=None)), format, limit)


def render_thread_post(
    briefing: Briefing, asked: Sequence[Briefing], offers: Sequence[str], format: Markup, limit: int
) -> list[str]:
    """Return the `thread_post` in parts of at most `limit` characters each."""
    from pbem.report.thread_post import thread_post

    return posts(_in_own_words(thread_post(briefing, asked, offers), briefing), format, limit)


def render_private_message(briefing: Briefing, link: str | None, format: Markup, limit: int) -> list[str]:
    """Return a side's report as private messages on a forum, with no reply code."""
    return posts(_report(replace(briefing, code=None, link=link)), format, limit)


def render_link(game: str, side: str, link: str, format: Markup) -> list[str]:
    """Return a private message that only gives a player their link to the table."""
    either = Paragraph("You can play any turn there, or on the forum. Use it in place of any older link.")
    return posts(Document(headline=f"You play {side} in {game}.", link=link, lead=[either]), format)


def render_news(briefing: Briefing) -> str:
    """Return only what happened and who is to play, as plain text."""
    return lay_out(_in_own_words(news(briefing), briefing), "text")


def render_help(briefing: Briefing) -> str:
    """Return the game's rules, and examples of the reader's orders, as plain text."""
    return lay_out(_in_own_words(game_help(briefing), briefing), "text")


def render_check(view: State, side: str, sheet: Sheet, check: Check) -> str:
    """Return the reply to a check as plain text: a refusal, or a legal sheet's odds and advice."""
    from pbem.report.check_reply import CheckReply

    return lay_out(CheckReply(view, side, sheet, check).document(), "text")


def lay_out(document: Document, format: Format, map_src: str | None = None) -> str:
    """Return a document as text, as HTML or in a forum's markup."""
    if is_markup(format):
        return posts(document, format)[0]
    helpers = {"wrap": wrapped, "pack": packed, "escape": html_text}
    return template(_TEMPLATES[format]).render(document=sanitized(document), map_src=map_src, **helpers)


def _report(briefing: Briefing) -> Document:
    return _in_own_words(compose(briefing), briefing)


def _in_own_words(document: Document, briefing: Briefing) -> Document:
    return reworded(document, own_words(briefing.view, briefing.game))
