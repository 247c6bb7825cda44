"""Finding the lines that a mail, a post or a file asks a dice table to play.

Every line that holds dice or moves cards is played, or else the whole mail is refused.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.play import LinesRefused
from pbem.judge.dice_table.results.result_table_files import read_result_table
from pbem.judge.dice_table.results.result_tables import ResultTable
from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.typed_cards import card_verb
from pbem.judge.dice_table.typed_lines import (
    FACES_VERB,
    LONGEST_LINE,
    ROLL_VERB,
    SURELY_DICE,
    WORDS_VERB,
    TypedLine,
)
from pbem.messages.card_lines import CardWords
from pbem.messages.subjects import bare_subject, is_judges_own
from pbem.messages.texts import PICTURE, Text, Texts
from pbem.orders import classify
from pbem.orders.clean import message_text
from pbem.orders.forum_tags import MENTIONS
from pbem.orders.lines import Line, read_lines
from pbem.orders.model import Problem
from pbem.orders.signatures import cut_signature

_WRAP = range(61, 81)  # the columns at which mail programs wrap
_START = re.compile(r"(?:[-*•] ?|\d{1,2}[.)] )?(?:please,? )?", re.I)
_COUNT = r"\d+|an?|one|two|three|four|five|six|another|more|some"
_DICE = re.compile(
    r"(?<![^\W_])(?:\d+ ?x ?)?(?:\d{0,3} ?d ?(?:(?!0[1-9])\d{1,5}(?:[kd][hl]?\d*|x\d+)?|%)|\d+df"
    r"|\d+[wtkк]\d+|[wtkк]6(?= [^\W\d]{2}))s?(?![^\W_])"  # as other languages write them
    rf"|\b(?:{_COUNT}) (?:[\w-]+ )?(?:dice|die)\b|^\W*(?:/r(?:oll)?|re-?roll|rol+|!roll)\b|\[(?:roll|dice)\b"
    r"|\b(?:(?:another|also|and|then) (?:an? )?(?:roll|one more)|same again) for\b"
    r"|\bd\{|^(?:and |then )?(?:an? )?(?:dr ?(?:[-+]\d|for\b)|(?-i:DR|dr)(?:$| [a-z]))",
    re.I,
)
_MARKED = re.compile(r"(?:[*_`]{1,3}|\[(?:b|i|c|code)\]){1,3}(.*?)(?:[*_`]{1,3}|\[/(?:b|i|c|code)\]){0,3}")
_ONLY_TALK = re.compile(r"salt lake\b|salt in(?:to)? \w+ wounds?\b|say,|roll on\W*$", re.I)
_TABLE_FILE = re.compile(r"\.(?:csv|tsv|toml)$", re.I)
_LEADS_ON = re.compile(
    r" (?:at|on|in|of|by|to|from|with|into|onto|near|against|vs\.?|versus|across|towards?|around|between)$"
)
_END_OF_LIST = re.compile(r"(?:[^,]+, )*(?:and )?#?[0-9]+ from \S+")
_SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|thx|cheers|(?:best|kind|warm) (?:regards|wishes)|regards|best|bye"
    r"|good luck)(?:[,.!]* ?(?-i:[A-Z])\w*)?[,.!]*",
    re.I,
)
_STRAY_DICE = 'It looks like a roll, but does not begin with the word "roll".'
_STRAY_CARDS = (
    'It seems to move cards. If so, begin with "draw", "take", "show" or the like, and then a number or a '
    'card\'s exact name. If it is talk for everyone, put "say" before it.'
)
_MAY_BE_WRAPPED = (
    "The line below may be its wrapped end. If so, end this line with a comma, between two cards. If not, "
    "leave a blank line between them."
)
_MAY_BE_ORDER = (
    "The line below may be its wrapped end, or a line of its own. Join them, or leave a blank line "
    "between them."
)
_MAY_NAME_CARD = (
    "The line below names a card, and everyone would see it if it is this one's wrapped end. Shorten this "
    "line, or leave a blank line between them."
)


class Asked(NamedTuple):
    """What a mail asks of a table: its lines, and the result tables that it has attached."""

    lines: list[TypedLine]
    tables: list[ResultTable]


class _Found(NamedTuple):
    """A line to play or, with a `fault`, one that seems to ask for something and cannot be played."""

    number: int
    text: str
    fault: str = ""


def asks_of_table(texts: Texts, state: TableState | None = None) -> bool:
    """Return whether a mail seems to ask for dice or cards. Given the table's `state`, it knows the names."""
    found = (one for text in texts.all for one in _found_in(text, state or TableState()))
    if state:
        return any(found) or any(_TABLE_FILE.search(text.name) for text in texts.attachments)
    return any(_DICE.search(one.text) or ROLL_VERB.match(one.text) or _is_whole(one.text) for one in found)


def _is_whole(line: str) -> bool:
    return bool(card_verb(line) and re.match(r"\w+ \S+ from \S+(?:$| for )|deck ", line, re.I))


def read_asked(texts: Texts, subject: str, name: str, state: TableState) -> Asked:
    """Return what a mail asks of the table `name`. Raises `LinesRefused` if that is in any doubt."""
    files = [text for text in texts.attachments if _TABLE_FILE.search(text.name)]
    versions = [found for text in texts.all if text not in files and (found := list(_found_in(text, state)))]
    found = versions[0] if versions else []
    doubts = [*_doubts(texts, versions), *_misdirections(texts, subject, name, found)]
    tables = []
    for file in files:
        try:
            tables.append(read_result_table(file.name, file.marked))
        except InputError as error:
            doubts.append(f"The attached {file.name} cannot be a result table. {error}")
    problems = [Problem(None, doubt, "ambiguous") for doubt in doubts]
    problems += [
        Problem(one.number, one.fault, "unreadable", text=one.text[:200]) for one in found if one.fault
    ]
    if problems:
        raise LinesRefused(*problems)
    return Asked([TypedLine(one.number, one.text) for one in found], tables)


def _doubts(texts: Texts, versions: list[list[_Found]]) -> Iterator[str]:
    """Yield each reason to think that the mail asks for other things than those in its first text."""
    if (
        len({tuple(_gist(one.text) for one in found if not WORDS_VERB.match(one.text)) for found in versions})
        > 1
    ):
        yield "The mail's versions or attachments ask for different rolls. Send them once, as plain text."
    if any(text.may_be_cut for text in texts.all):
        yield "The mail seems to have been cut off."
    if any(text.rival for text in texts.all):
        yield "Some lines may belong to an earlier mail. Delete that mail from your reply."
    if unread := [each for each in texts.unread if each.kind != PICTURE]:
        yield f"An attachment is {unread[0].kind}, and could ask for rolls too. Leave it out."


def _gist(line: str) -> str:
    """Return the part of a line that two versions of a mail must share. A purpose may be wrapped in one."""
    return re.sub(r"[\s*_]", "", re.split(r" for\b| # ", line.lower())[0][: None if card_verb(line) else 40])


def _misdirections(texts: Texts, subject: str, name: str, found: list[_Found]) -> Iterator[str]:
    in_subject = not is_judges_own(bare_subject(subject)) and SURELY_DICE.search(subject)
    if in_subject and not any(in_subject[0].lower() in one.text.lower() for one in found):
        yield "The subject has dice that the body does not ask for. Write every roll in the body."
    header = re.search(r"^orders ([\w-]+) (?:turn \d+ )?code ", texts.unquoted, re.I | re.M)
    if header and header[1].lower() != name:
        yield f"Its first line names {header[1][:40]}, and this table is {name}."


def _found_in(text: Text, state: TableState) -> Iterator[_Found]:
    """Yield each line to play, with wrapped lines joined, and a fault for any other with dice or cards."""
    cut = cut_signature(read_lines([line[: LONGEST_LINE + 1] for line in text.marked.splitlines()])[0])
    words = CardWords(state, text.unquoted)
    current: _Found | None = None
    above, ended = "", False
    for line in cut.lines:
        typed = "" if line.quoted or re.match(r"#(?:$|[ #])", line.typed) else line.typed
        order = _order_in(line, words) if typed else None
        stray = _stray(typed, words) if typed and not order else None
        in_list = bool(current and (FACES_VERB.match(current.text) or words.ends_in_list(current.text)))
        if in_list and stray and above.endswith(",") and _END_OF_LIST.fullmatch(typed):
            stray = None
        if current and typed and not stray and _may_run_on(current.text, above, typed, bool(order), in_list):
            doubt = _MAY_BE_ORDER if order else _doubt_of_joining(current.text, above, typed, words, in_list)
            whole = f"{current.text} {typed}"[: LONGEST_LINE + 1]
            current = current._replace(text=whole, fault=current.fault or doubt)
        else:
            yield from filter(None, [current])
            current = None
            if order and not ended and not line.struck:
                current = _Found(line.number, order)
            elif stray or (order and not (ended and WORDS_VERB.match(order))):
                yield _Found(line.number, typed, _why_not(line, ended) or stray or "")
        above, ended = typed, ended or (typed.lower().rstrip(".") == "end" and not current)
    yield from filter(None, [current])
    for line in cut.signature:
        if not line.quoted and (SURELY_DICE.search(line.typed) or words.is_stray(line.typed)):
            yield _Found(line.number, line.typed, "It stands below the mark that begins a signature.")


def _order_in(line: Line, words: CardWords) -> str | None:
    """Return the line without its bullet or markup, if it begins as an order does."""
    typed = _START.sub("", MENTIONS.sub("", line.typed), count=1)
    if marked := _MARKED.fullmatch(typed):
        typed = marked[1].strip()
    cleaned = _START.sub("", line.text, count=1) + (f" # {line.comment.strip()}" if line.comment else "")
    for text in (typed, cleaned):
        begins = WORDS_VERB.match(text) or ROLL_VERB.match(text) or FACES_VERB.fullmatch(text)
        if (begins or words.is_order(text)) and not _ONLY_TALK.match(text):
            return message_text(text)
    return None


def _stray(typed: str, words: CardWords) -> str | None:
    return _STRAY_DICE if _DICE.search(typed[:2_000]) else _STRAY_CARDS if words.is_stray(typed) else None


def _may_run_on(whole: str, above: str, line: str, is_order: bool, in_list: bool) -> bool:
    """Return whether `line` may be the wrapped end of the order `whole`, whose last line was `above`.

    What is joined may be public, so it is joined only if it can hardly be a name or an address.
    """
    is_full = len(above) < _WRAP.stop and len(above) + 1 + len(line.split()[0]) >= _WRAP.start
    if is_order:
        is_unfinished = classify.dangles(above) or re.search(r"(?: I|will|'ll|shall|can|must)$", above)
        return (in_list and above.endswith(",")) or bool(is_full and is_unfinished)
    if _SIGN_OFF.fullmatch(line):
        return False
    if above.lower().endswith(" for") or (in_list and re.search(r"(?:,| x| from| to)$", above)):
        return True
    if not is_full or "@" in line:
        return False
    if WORDS_VERB.match(whole) and (line[-1] in ".!?" or len(line) >= _WRAP.start):
        return True
    if above[-1] in ".!?" and not _LEADS_ON.search(above):
        return False
    return in_list or _reads_on(above, line) or bool(WORDS_VERB.match(whole) and len(line.split()) > 3)


def _reads_on(above: str, line: str) -> bool:
    return bool(line[0].islower() or classify.dangles(above) or _LEADS_ON.search(above))


def _doubt_of_joining(whole: str, above: str, line: str, words: CardWords, in_list: bool) -> str:
    """Return why a line that may be an order's wrapped end cannot just be joined to it, or else ""."""
    if in_list:
        is_more = re.search(r", \S|\d|\bfrom\b", line) and "," in whole
        return "" if is_more or _reads_on(above, line) or above.endswith((",", " x")) else _MAY_BE_WRAPPED
    # A note to oneself below a long line would publish the hidden card that it names.
    is_new_thought = not (classify.dangles(above) or _LEADS_ON.search(above) or WORDS_VERB.match(whole))
    return _MAY_NAME_CARD if is_new_thought and words.names.any_in(line) else ""


def _why_not(line: Line, ended: bool) -> str:
    if line.struck:
        return "It is struck out. Delete it, or its marks."
    return 'It stands below "end". Move it above, or delete it.' * ended
