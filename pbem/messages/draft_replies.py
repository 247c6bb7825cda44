"""Reading the rest of a reply to a draft: which draft it answers, and any sign that it wants a change."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from pbem.lazy_regex import lazy_regex
from pbem.messages.texts import Texts
from pbem.orders.clean import clean, is_message, unnumbered, visible
from pbem.orders.sheet import looks_like_orders
from pbem.orders.talk import is_surely_an_order
from pbem.orders.typos import nearest
from pbem.store.drafts import KeptDraft

_IN_SUBJECT = lazy_regex(r"(?: -|,) draft (\d{1,9})\b", re.I)
_TITLE = lazy_regex(r"^\W*your draft (\d{1,9}):", re.I | re.M)
_NUMBERED = lazy_regex(r"[-*• ]*(\d{1,4})[.):] ?(?=[a-z])", re.I)
_BEFORE_ORDER = lazy_regex(r"[-*• (]*(\d{1,4})[-.): ]+(.*)")
_VERBS = ("change", "drop", "remove", "delete", "replace")
_QUALMS = lazy_regex(
    r"\b(?:add|swap|skip|omit|cancel|scrap|undo|instead|except|without|unless|if|but|not|don.?t|never|wait|hold"
    r"|stop|actually|oops|later|tomorrow|tonight|lines?|(?:leave|take) out)\b|^no\b(?! problem| worries)"
)
_BARE_NUMBER = lazy_regex(r"(?:[^\W\d]+\W+){0,2}\d\d?\W*|\d\d?[.):].*")
_MORE = lazy_regex(r"^(?:and|also|plus)\b|^\+|\b(?:forgot|one more|as well|in addition)\b|\btoo\W*$", re.I)
_OPENING_LINES = 5
_FOOTER = lazy_regex(r"recipient|addressee|confidential|privileged|virus|disclaimer|unsubscribe|environment")
_END = lazy_regex(r"^[*_ ]*(?:--|_{10,}|end\.?)[*_\s]*$", re.I | re.M)
_SECOND_THOUGHTS = (
    "Your mail has words that may ask for a change, or for a delay, in a way that the judge does not know. "
    'Put each edit, and "go", on a line of its own. Talk is free below a line that says "end".'
)
_QUOTE_EDITED = (
    "The draft that your mail quotes differs from the one that the judge has, and a change inside a quote is "
    "never made. If you changed nothing, delete the quote from your reply."
)


def draft_answered(subject: str, texts: Texts) -> int | None:
    """Return the number of the draft that a mail replies to, by its subject or its quote; or None."""
    found = _IN_SUBJECT.search(subject) or _TITLE.search(texts.quoted)
    return int(found[1]) if found else None


def typed_numbers(texts: Texts) -> tuple[int, ...]:
    """Return the numbers that the sender has put before orders, as in a list."""
    numbered = filter(None, (_BEFORE_ORDER.match(line[:1_000]) for line in texts.unquoted.splitlines()))
    return tuple(int(found[1]) for found in numbered if is_surely_an_order(clean(visible(found[2]))[0]))


def says_more(texts: Texts) -> bool:
    """Return whether a mail's first words bring in more orders, as "Also..." or "I forgot:" do."""
    lines = (visible(line[:1_000]) for line in texts.unquoted.splitlines())
    own = [line for line in islice(filter(None, lines), _OPENING_LINES) if not is_message(line)]
    first = next((at for at, line in enumerate(own) if looks_like_orders(line)), len(own))
    return any(map(_MORE.search, own[: first + 1]))


def doubt_about(draft: KeptDraft | None, texts: Texts) -> str:
    """Return why a mail may not want the draft played as it is, or "". `texts` are without their commands."""
    if not draft:
        return ""
    if any(map(_has_qualm, _talk(texts.unquoted))):
        return _SECOND_THOUGHTS
    return _QUOTE_EDITED if _is_edited(draft, texts.quoted) else ""


def _talk(text: str) -> Iterator[str]:
    """Yield the lines above any signature, in lower case, without orders or a firm's footer."""
    lines = (visible(line[:1_000]).lower() for line in _END.split(text, 1)[0].splitlines())
    for _, paragraph in groupby(lines, bool):
        own = [line for line in paragraph if line and not _is_of_a_sheet(line)]
        yield from () if _FOOTER.search(" ".join(own)) else own


def _is_of_a_sheet(line: str) -> bool:
    return bool(re.match(r"#|orders \S+ turn \d", line)) or is_surely_an_order(unnumbered(clean(line)[0]))


def _has_qualm(line: str) -> bool:
    words = re.findall(r"[a-z]{3,}", line)
    counts = _BARE_NUMBER.fullmatch(re.sub(r"\b(?:turn|draft) \d+", "", line).strip())
    near = any(word.startswith(_VERBS) for word in words) or (
        words and nearest(words[0], _VERBS, strict=True)
    )
    return bool(counts or near or _QUALMS.search(line))


def _is_edited(draft: KeptDraft, quoted: str) -> bool:
    """Return whether the draft's orders, as a reply quotes them, have been typed over or have a gap."""
    title = _TITLE.search(quoted)
    if not title or int(title[1]) != draft.number:
        return False
    lines = quoted[title.end() :].splitlines()
    expected = 1
    for at, line in enumerate(lines):
        if (found := _NUMBERED.match(line)) and expected <= len(draft.lines):
            own = draft.lines[expected - 1]
            if int(found[1]) != expected:
                return not any(one.fault or is_message(one.text) for one in draft.lines)
            typed = [line[found.end() :], *lines[at + 1 : at + 40]]
            if not (own.fault or is_message(own.text) or _reads_as(own.text, typed)):
                return True
            expected += 1
    return False


def _reads_as(order: str, lines: Sequence[str]) -> bool:
    """Return whether the first few lines spell the order, however it was wrapped."""
    wanted, spelt = _letters(order), ""
    for line in lines:
        spelt += _letters(line)
        if len(spelt) >= len(wanted):
            break
    return spelt == wanted


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", clean(visible(text[:4_000]))[0].lower())
