"""Choosing which of a mail's texts is the sheet. They are never merged: all that hold orders must agree."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pbem.lazy_regex import lazy_regex
from pbem.messages.attributions import plain
from pbem.messages.limits import PLAIN_TEXT
from pbem.messages.returned_reports import find_report
from pbem.messages.subjects import asks_for_check, bare_subject
from pbem.messages.texts import PICTURE, Text, Texts, Unread
from pbem.orders.clean import clean
from pbem.orders.headings import heading_in, heading_in_subject
from pbem.orders.model import CheckWanted, Header, Order, Problem, Salt, Say, Sheet
from pbem.orders.sheet import NO_ORDERS, looks_like_orders, read_sheet
from pbem.orders.talk import advice_on
from pbem.players import CODE

_UNIT_OR_HEX = lazy_regex(r"\b[a-z]++\d|\b\d{3,4}\b", re.I)
_CODE = lazy_regex(rf"\b{CODE}\b")
_MOST_CODES = 50
_HEADER_PARTS = ("game", "turn", "code")
_FILLED_EARLIER = "The orders in the quoted report may be an earlier mail's, which is never played."
_WHERE = 'Write them at the top of your reply, with no ">" in front.'


class _Reading(NamedTuple):
    """One text of a mail, read as a sheet."""

    place: str  # where the text is, in words for an error message
    sheet: Sheet
    holds_orders: bool  # or an attempt at one; "Moves attached" is neither


def sheet_from_texts(texts: Texts, codes: Iterable[str] = ()) -> Sheet:
    """Return the sheet in a mail's body or attachments, or a sheet whose problem says why there is none.

    `codes` are the reply codes to hide wherever the sheet's text is repeated.
    """
    codes = tuple(codes)
    readings = [_body(texts, codes), *(_read(text, codes) for text in texts.attachments)]
    holding = [each for each in readings if each.holds_orders]
    if not holding:
        return _no_orders(texts, [each.sheet for each in readings])
    chosen = holding[0]
    for other in holding[1:]:
        if _meaning(other.sheet) != _meaning(chosen.sheet):
            return _rivals(
                f"The orders in {chosen.place} differ from those in {other.place}. Send one sheet."
            )
    # A header may stand alone in the body, above attached orders.
    headers = [h for each in readings if (h := each.sheet.header) and (each.holds_orders or h.turn or h.code)]
    for key in _HEADER_PARTS:
        if len({getattr(header, key) for header in headers} - {None}) > 1:
            return _rivals(f"The mail and its attachments differ on the {key}. Send one sheet.")
    header = _merged(headers)
    if len(readings) > 1 and header and header.code and header.code not in codes:
        return sheet_from_texts(texts, (*codes, header.code))  # to hide it in the other texts too
    # The body's words about attached orders count as if they stood above them.
    body = Sheet() if chosen is readings[0] else readings[0].sheet
    asked = tuple(problem for problem in body.problems if advice_on(problem.text))
    note = (*body.ignored, *(problem.text for problem in body.problems if problem.text))
    titles = filter(None, (heading_in(line.text, clean(line.text)[0], line.line) for line in body.talk))
    # Logos in signatures are too common to mention.
    unread = [f"({_described(each)}; it was not read)" for each in texts.unread if each.kind != PICTURE]
    return replace(
        chosen.sheet,
        header=header,
        problems=asked + chosen.sheet.problems,
        ignored=(*note, *chosen.sheet.ignored, *unread),
        talk=body.talk + chosen.sheet.talk,
        headings=(*titles, *chosen.sheet.headings),
    )


def refusal(message: str) -> Sheet:
    """Return a sheet with no orders and one problem: that it is unreadable, for the reason in `message`."""
    return Sheet(problems=(Problem(None, message, "unreadable"),))


def _rivals(message: str) -> Sheet:
    """Return a sheet that is refused because it is unclear which orders were meant."""
    return Sheet(problems=(Problem(None, message, "ambiguous"),))


def _read(text: Text, codes: tuple[str, ...]) -> _Reading:
    place = f"the attachment {text.name}" if text.name else "the body of the mail"
    if text.may_be_cut and not any(
        line.strip().lower() in ("end", "--") for line in text.marked.splitlines()
    ):
        message = (
            "The mail seems to be cut off, so orders may be missing. Send it again with `end` below them."
        )
        return _Reading(place, refusal(message), True)
    sheet = read_sheet(text.marked, codes)
    if text.rival:
        line = re.sub(r"\bcode \w+", "code ...", text.rival[:80])
        if sheet.orders:
            cause = f'There are two blocks of orders, and the one below "{line}" is not marked as quoted.'
        else:
            cause = f'The orders below "{line}" may be an earlier mail\'s, and quoted text is never played.'
        advice = "Delete the earlier mail from your reply, and write all your orders at the top."
        return _Reading(place, _rivals(f"{cause} {advice}"), True)
    holds_orders = bool(sheet.orders) or any(
        _UNIT_OR_HEX.search(problem.text) if problem.line else looks_like_orders(text.marked)
        for problem in sheet.problems
    )
    if text.unseen:
        unseen = " ".join(text.unseen)
        for code in (*codes, sheet.header and sheet.header.code):
            unseen = re.sub(re.escape(code), "...", unseen, flags=re.I) if code else unseen
        sheet = replace(sheet, ignored=(*sheet.ignored, f"(hidden or struck through) {unseen[:300]}"))
    return _Reading(place, sheet, holds_orders)


def _body(texts: Texts, codes: tuple[str, ...]) -> _Reading:
    """Read the body's plain version, or its HTML version if the plain one has no orders.

    If the two versions hold different orders, neither is played.
    """
    first = _read(texts.body, codes)
    if texts.html is None:
        return first
    html = _read(texts.html, codes)
    if not first.holds_orders:
        return html if html.holds_orders or not texts.body.marked.strip() else first
    comparable = texts.html.unseen or not html.sheet.problems
    if comparable and not first.sheet.problems and _moves(first.sheet) != _moves(html.sheet):
        cause = ", in which some text is hidden or struck through" if texts.html.unseen else ""
        message = f"The mail's plain version has other orders than its HTML version{cause}. {PLAIN_TEXT}"
        return first._replace(sheet=_rivals(message))
    return first


def _meaning(sheet: Sheet) -> tuple[list[Order], list[str]]:
    """Return a sheet's orders and problems in a form that ignores spelling and layout, for comparing."""
    orders = [replace(order, line=0, text="") for order in sheet.orders]
    return orders, [problem.text.lower() or problem.message for problem in sheet.problems]


def _moves(sheet: Sheet) -> list[Order]:
    """Return a sheet's orders except `say` and `salt`.

    A plain version rewrites the links, emphasis and emoji in their free text.
    """
    return [order for order in _meaning(sheet)[0] if not isinstance(order, Say | Salt)]


def _merged(headers: list[Header]) -> Header | None:
    if not headers:
        return None
    known = {key: value for h in headers for key in _HEADER_PARTS if (value := getattr(h, key))}
    return replace(headers[0], **known)


def _no_orders(texts: Texts, sheets: list[Sheet]) -> Sheet:
    """Return a sheet whose problem gives the likeliest reason that the mail has nothing to play."""
    unread = [each for each in texts.unread if each.kind != PICTURE]
    if not unread:
        for sheet in sheets:
            if any(problem.line for problem in sheet.problems):
                return sheet
        for lines in (text.quoted.splitlines() for text in texts.all):
            if report := find_report(list(map(plain, lines))):
                filled = looks_like_orders("\n".join(lines[number] for number in report.sheet))
                cause = _FILLED_EARLIER if filled else NO_ORDERS
                return replace(sheets[0], problems=refusal(f"{cause} {_WHERE}").problems)
        if any(looks_like_orders(text.quoted) for text in texts.all):
            return refusal(
                f"All the orders here are quoted from an earlier mail, which is never played. {_WHERE}"
            )
    if unread := unread or list(texts.unread):
        return refusal(f"No orders were found: {_described(unread[0])}. {PLAIN_TEXT}")
    return sheets[0]


def _described(unread: Unread) -> str:
    return f"{'the attachment ' + unread.name if unread.name else 'a part of the mail'} is {unread.kind}"


def sheet_from_saved_texts(texts: Texts, codes: Iterable[str] = ()) -> Sheet:
    """Return the sheet in the texts of a file, such as a saved mail.

    No reply code vouches for the sheet's game and turn, so the mail's subject is read for them too.
    """
    sheet, subject = sheet_from_texts(texts, codes), bare_subject(texts.subject)
    if asks_for_check(subject):
        message = "The subject of this mail asks for a check, so nothing was played. See `pbem check`."
        sheet = replace(sheet, problems=(CheckWanted(None, message, "ambiguous"), *sheet.problems))
    headings = filter(None, [heading_in_subject(subject)])
    found = _CODE.findall(" ".join([subject, *(text.marked for text in texts.all)]).lower())
    byline = replace(sheet.byline, sender=texts.sender, codes=tuple(dict.fromkeys(found))[:_MOST_CODES])
    return replace(sheet, headings=(*headings, *sheet.headings), mail=texts.digest, byline=byline)
