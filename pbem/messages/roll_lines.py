"""Reading the rolls that a mail asks of a dice table.

Every line that holds dice is rolled, or else the whole mail is refused.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.rolls import Request, read_request
from pbem.messages.subjects import bare_subject, is_judges_own
from pbem.messages.texts import PICTURE, Text, Texts
from pbem.orders import classify
from pbem.orders.lines import Line, read_lines
from pbem.orders.signatures import cut_signature

MOST_ROLLS = 20  # in one mail

_WRAP = 60  # mail programs wrap no earlier than this column
_START = r"(?:[-*•] ?|\d{1,2}[.)] )?(?:please,? )?"
_ORDER = re.compile(rf"{_START}(roll|salt)(?![^\W\d]{{2}})(?![a-z]\b)(?! lake\b):? ?(.*)", re.I)
_FOR = re.compile(r"(?:^| )for\b:? ?", re.I)
_COUNT = r"\d+|an?|one|two|three|four|five|six|another|more|some"
_DICE = re.compile(
    r"(?<![^\W_])(?:\d+ ?x ?)?(?:\d{0,3} ?d ?(?:(?!0[1-9])\d{1,5}(?:[kd][hl]?\d*|x\d+)?|%)|\d+df"
    r"|\d+[wtkк]\d+|[wtkк]6(?= [^\W\d]{2}))s?(?![^\W_])"  # as other languages write them
    rf"|\b(?:{_COUNT}) (?:[\w-]+ )?(?:dice|die)\b|^\W*(?:/r(?:oll)?|re-?roll|rol+|!roll)\b|\[(?:roll|dice)\b"
    r"|\b(?:(?:another|also|and|then) (?:an? )?(?:roll|one more)|same again) for\b",
    re.I,
)
# Stricter than _DICE: in a roll's purpose or a signature, a bare D6 is more likely a square or a postcode.
_SURELY_DICE = re.compile(
    r"\b\d+d(?:\d|%)|(?:\b(?:and|then|plus|also|roll|ps)|[,;/]r?) (?:an? )?d(?:[1-9]|%)"
    r"|[&+.:] (?:an? )?d\d+ for\b|\b(?:one|a|\d) (?:die|dice) for\b",
    re.I,
)


class NotRolled(Exception):
    """A mail's rolls are refused, and none was made. The arguments are the faults, a sentence each."""


class _Asked(NamedTuple):
    """A `roll` line, a `salt` line, or a line with dice that cannot be rolled (a fault)."""

    what: Literal["roll", "salt", "fault"]
    words: str
    fault: str = ""


def asks_for_rolls(texts: Texts) -> bool:
    """Return whether any unquoted line of the mail seems to ask for dice."""
    return any(_DICE.search(one.words) for text in texts.all for one in _asked_in(text))


def read_rolls(texts: Texts, subject: str) -> list[Request]:
    """Return the rolls that a mail asks for. Raises `NotRolled` if it asks for none, or has any fault."""
    found = [asked for text in texts.all if (asked := list(_asked_in(text)))]
    asked = found[0] if found else []
    salts = [one.words for one in asked if one.what == "salt"]
    faults = [*_doubts(texts, found), *["Give only one salt."] * (len(salts) > 1)]
    in_subject = not is_judges_own(bare_subject(subject)) and _SURELY_DICE.search(subject)
    if in_subject and not any(in_subject[0].lower() in f"roll {one.words.lower()}" for one in asked):
        faults.append("The subject has dice that the body does not ask for. Write every roll in the body.")
    requests: list[Request] = []
    for one in asked:
        try:
            if one.what == "fault":
                raise InputError(one.fault)
            if one.what == "roll":
                requests.append(_request(one.words, salts[0] if salts and not requests else None))
        except InputError as error:
            typed = f"roll {one.words}".strip() if one.what == "roll" else one.words
            faults.append(f'In "{typed[:200]}": {error}')
    if len(requests) > MOST_ROLLS:
        faults.append(f"One mail can ask for at most {MOST_ROLLS} rolls.")
    if faults or not requests:
        raise NotRolled(*faults[:MOST_ROLLS] or ["This mail asks for no roll, outside what it quotes."])
    return requests


def _request(words: str, salt: str | None) -> Request:
    dice, purpose = [*_FOR.split(words, 1), ""][:2]
    if _SURELY_DICE.search(purpose):
        raise InputError('What it is for has more dice in it. Give each roll a line that begins with "roll".')
    return read_request(dice, purpose, salt)


def _doubts(texts: Texts, found: list[list[_Asked]]) -> Iterator[str]:
    """Yield each reason to think that the mail asks for other rolls than those in its first text."""
    dice = {
        tuple(_FOR.split(one.words.lower(), 1)[0] for one in asked if one.what != "salt") for asked in found
    }
    if len(dice) > 1:
        yield "The mail's versions or attachments ask for different rolls. Send them once, as plain text."
    if any(text.may_be_cut for text in texts.all):
        yield "The mail seems to have been cut off."
    if any(text.rival for text in texts.all):
        yield "Some lines may belong to an earlier mail. Delete that mail from your reply."
    if unread := [each for each in texts.unread if each.kind != PICTURE]:
        yield f"An attachment is {unread[0].kind}, and could ask for rolls too. Leave it out."


def _asked_in(text: Text) -> Iterator[_Asked]:
    """Yield each `roll` or `salt` line, with wrapped lines joined, and a fault for other lines with dice."""
    cut = cut_signature(read_lines([line[:2_000] for line in text.marked.splitlines()])[0])
    current: _Asked | None = None
    above, ended = "", False
    for line in cut.lines:
        typed = "" if line.quoted else line.typed
        order = _ORDER.fullmatch(typed) or (_ORDER.fullmatch(line.text) if typed else None)
        holds_dice = bool(typed and _DICE.search(typed))
        if current and not order and not holds_dice and _runs_on(above, typed):
            current = current._replace(words=f"{current.words} {typed}")
        else:
            yield from filter(None, [current])
            current = None
            if order and not ended and not line.struck:
                current = _Asked("roll" if order[1].lower() == "roll" else "salt", order[2])
            elif holds_dice:
                yield _Asked("fault", typed, _why_not(line, ended))
        above, ended = typed, ended or typed.lower() == "end"
    yield from filter(None, [current])
    for line in cut.signature:
        if not line.quoted and _SURELY_DICE.search(line.typed):
            yield _Asked("fault", line.typed, "It stands below the mark that begins a signature.")


def _runs_on(above: str, line: str) -> bool:
    """Return whether `line` is the wrapped end of the `roll` or `salt` line above it.

    A roll's purpose is public, so a line is joined to it only if it can hardly be a name or an address.
    """
    if not line or above.lower().endswith(" for"):
        return bool(line)
    is_full = len(above) + 1 + len(line.split()[0]) > _WRAP and above[-1] not in ".!?"
    goes_on = (
        line[0].islower() or classify.dangles(above) or above.endswith((" at", " on", " in", " of", " by"))
    )
    return is_full and goes_on and "@" not in line


def _why_not(line: Line, ended: bool) -> str:
    if line.struck:
        return "It is struck out. Delete it, or its marks."
    if ended:
        return 'It stands below "end". Move it above, or delete it.'
    return 'It looks like a roll, but does not begin with the word "roll".'
