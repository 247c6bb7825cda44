"""Writing the mail that the judge sends: headers, text, HTML and the map."""

import quopri
import secrets
from collections.abc import Iterable, Sequence
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from typing import NamedTuple, cast

from pbem.judge.games.game import Game
from pbem.players import deliverable, mailbox
from pbem.report import maps
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import sanitized
from pbem.report.document.templating import template
from pbem.report.pad.page import render_pad
from pbem.report.render import blank_sheet, lay_out, render_report, render_text_and_html
from pbem.report.sections.blank_sheet import next_turn
from pbem.store.database import Database
from pbem.text import listed

_HTML_BYTES = 95_000  # as sent; Gmail clips at 102 KB
_LONGEST_LINE = 998  # RFC 5322
_EXCERPT = 8_000  # bytes of text shown when the HTML is too long; escaping makes it at most five times that
_WRITING = SMTP.clone(cte_type="7bit", max_line_length=76)
_NO_ADDRESS = "pbem@localhost"


class MailContent(NamedTuple):
    """What a mail holds: its subject, its text and HTML, the map, and the attached files."""

    subject: str
    text: str
    html: str = ""
    picture: bytes = b""
    files: Sequence[tuple[str, bytes]] = ()


def message_id(token: str, judge: str) -> str:
    """Return the Message-ID for a queued mail's token, in the domain of the judge's address."""
    return f"<pbem.{token}@{mailbox(judge or _NO_ADDRESS).rpartition('@')[2]}>"


def subject_line(game: str, turn: int, code: str | None, *headings: str) -> str:
    """Return the subject of a mail about a game.

    It begins as the blank sheet does, so a plain reply carries the game, the turn and the reply code.
    """
    return f"{game} turn {turn}{f' code {code}' if code else ''} - {', '.join(filter(None, headings))}"


def report_content(briefing: Briefing, heading: str, picture_id: str) -> MailContent:
    """Render a report for mailing: as text and HTML, with the map.

    HTML that is long enough for Gmail to clip is attached, and a short page takes its place.
    """
    view, side = briefing.view, briefing.side
    if view.result:
        state = f"game over, {view.result.level}"
    elif briefing.halt:
        state = "on hold"
    elif side in view.awaiting:
        state = f"your {'move' if view.turn else 'set-up'} as {side}"
    else:
        state = f"waiting for {listed(view.awaiting)}"
    turn = next_turn(view, side) if side and briefing.code else view.turn
    try:
        picture = maps.png_map(briefing)
    except Exception:  # The report lists every unit, and a turn must not wait for a picture.
        picture = b""
    source = f"cid:{picture_id.strip('<>')}" if picture else None
    (text, html), files = render_text_and_html(briefing, source), []
    text += "" if picture else "\nThe map could not be drawn.\n"
    if len(quopri.encodestring(html.encode()).replace(b"\n", b"\r\n")) > _HTML_BYTES:
        files.append((f"{briefing.game}-report.html", render_report(briefing, "html").encode()))
        html = _short_page(
            text, blank_sheet(briefing) if side in view.awaiting else "", source, briefing.link
        )
    return MailContent(
        subject_line(briefing.game, turn, briefing.code, heading, state), text, html, picture, files
    )


def pad_file(briefing: Briefing, judge: str) -> list[tuple[str, bytes]]:
    """Return the order pad as an attachment if the reader's sheet is awaited and there is no link, or []."""
    if briefing.link or briefing.view.result or briefing.side not in briefing.view.awaiting:
        return []
    try:
        page = render_pad(briefing, judge and deliverable(judge), packed=True)
    except Exception:  # Orders can be typed, so a turn must not wait for it.
        return []
    return [(f"{briefing.game}-turn-{briefing.view.turn}-pad.html", page.encode())]


def _short_page(text: str, sheet: str, map_src: str | None, link: str | None) -> str:
    """Return the HTML that stands in for a long report: its start, the blank sheet and the map."""

    def excerpt(whole: str) -> str:
        return whole.encode()[:_EXCERPT].decode(errors="ignore").rpartition("\n")[0]

    sheet = sheet if len(sheet.encode()) <= _EXCERPT else f"{excerpt(sheet)}\n\nend"
    return template("mail/long.html.j2").render(start=excerpt(text), sheet=sheet, map_src=map_src, link=link)


def picture_id(own_id: str) -> str:
    """Return the Content-ID of the map in the mail whose Message-ID is `own_id`."""
    return own_id.replace("<pbem.", "<map.")


def write_mail(
    content: MailContent,
    judge: str,
    recipient: str,
    own_id: str,
    thread: Iterable[str],
    now: float,
    answers: bool = False,
) -> bytes:
    """Return a complete mail as bytes, ready to send.

    `thread` holds the Message-IDs before this one, ending with the one that it follows. `answers` is whether
    the mail replies to one that the judge received.
    """
    mail = EmailMessage(_WRITING)
    sender, recipient = deliverable(judge or _NO_ADDRESS), deliverable(recipient)
    # Set raw, because the parser would decode what only looks like an encoded word.
    mail.set_raw("From", f"pbem judge <{sender}>")
    mail.set_raw("To", recipient)
    subject = sanitized(content.subject).replace("=?", "= ?")[:300]
    if subject.isascii():
        mail["Subject"] = subject
    else:  # Folded here, as the width below would make encoded words longer than RFC 2047 allows.
        mail.set_raw("Subject", Header(subject, "utf-8", 76, "Subject").encode())
    mail["Date"] = formatdate(now, usegmt=True)
    mail.set_raw("Message-ID", own_id)
    if earlier := list(dict.fromkeys(thread)):
        mail.set_raw("In-Reply-To", earlier[-1])
        mail.set_raw("References", " ".join(earlier))
    mail["Auto-Submitted"] = "auto-replied" if answers else "auto-generated"  # RFC 3834
    mail["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    plain = content.text.isascii() and all(len(line) < 200 for line in content.text.splitlines())
    mail.set_content(content.text, cte="7bit" if plain else "quoted-printable")
    if content.html:
        mail.add_alternative(content.html, subtype="html", cte="quoted-printable")
    if content.picture:
        page = cast(EmailMessage, mail.get_body(("html",)))
        page.add_related(
            content.picture, "image", "png", cid=picture_id(own_id), filename="map.png", disposition="inline"
        )
        page.set_param("type", "text/html")
    for name, data in content.files:
        _attach(mail, name, data)
    for part in mail.walk():
        if part.is_multipart():  # or the whole mail would be searched, to be sure of a boundary
            part.set_boundary(f"=_{secrets.token_hex(12)}")
    # At the usual width, long Message-IDs would be encoded and threads would break.
    policy = _WRITING.clone(max_line_length=_LONGEST_LINE, utf8=not (sender + recipient).isascii())
    return mail.as_bytes(policy=policy)


def _attach(mail: EmailMessage, name: str, data: bytes) -> None:
    """Attach a file. A page goes as it is if mail can carry it so, since base64 would add a third to it."""
    if not name.endswith(".html"):
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    elif data.isascii() and all(len(line) < _LONGEST_LINE for line in data.splitlines()):
        mail.add_attachment(data.decode(), "html", cte="7bit", filename=name)
    else:
        mail.add_attachment(data, "text", "html", filename=name, params={"charset": "utf-8"})


def table_content(
    db: Database, game: Game, entries: range, side: str | None, link: str | None
) -> MailContent:
    """Render the mail that reports these entries of a dice table."""
    from pbem.judge.dice_table.report import headline, table_document, told_of

    code = side and game.players[side].code
    document = table_document(db, game, entries, side, code, link)
    subject = f"{game.name}{f' code {code}' if code else ''} - {headline(told_of(game, entries))}"
    return MailContent(subject, lay_out(document, "text"), lay_out(document, "html"))
