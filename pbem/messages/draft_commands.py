"""Finding `go`, `change`, `drop` and `add` in the body of a mail. Each has a line to itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.judge.drafts.edits import Edit
from pbem.lazy_regex import lazy_regex
from pbem.messages.commands import lines_not_meant, runs_on
from pbem.messages.texts import Text, Texts, is_quoted
from pbem.orders import limits
from pbem.orders.classify import dangles
from pbem.orders.clean import clean, is_message, visible
from pbem.orders.lines import read_lines
from pbem.orders.sheet import looks_like_orders
from pbem.orders.unwrapping.unwrap import unwrap_lines

_GO = lazy_regex(
    r"(?:(?:ok|okay|yes|yep|please|pls|good|great|fine|then|now|and|looks good)[ ,.!]+){0,3}go"
    r"(?:[ ,.!]+(?:ahead|now|please|pls|thanks|thank you|and play it)){0,3}[^\w?]*"
)
_LINE = r"(?:lines? ?)?(?:no\.? ?|number )?#?"
_SOME = r"\d{1,4}(?: ?[-–] ?\d{1,4})?"
_SEVERAL = rf"{_SOME}(?:(?:,? (?:and|&) |, ?| ){_SOME})*"
_START = r"(?:[-*•] ?)?(?:(?:please|also|and|then),? ){0,2}"
_DROP = lazy_regex(rf"{_START}(?:drop|delete|remove):? ?{_LINE}({_SEVERAL})(?:,? please)?[.!]*", re.I)
_THEN_GO = lazy_regex(rf"^(drop {_SOME})[ ,.;]{{1,3}}(?:and |then )?go[.!]?[ \t\r]*$", re.I | re.M)
_CHANGE = lazy_regex(
    rf"{_START}(?:change|replace) ?{_LINE}(\d{{1,4}})(?:(?: (?:to|with|into)\b)?[:.,]?(?: |$)|:)", re.I
)
_ADD = lazy_regex(rf"{_START}add(?:[:,]? |:|$)", re.I)
_SIGNATURE = lazy_regex(r"[*_]*--[*_]*|_{10,}|end\.?", re.I)
_SIGN_OFF = lazy_regex(
    r"(?:thanks|thank you),|(?:cheers|(?:\w+ )?regards|best(?: wishes)?|yours\b.*|sincerely)\W*|sent from .*",
    re.I,
)
_WRAPPED = 80  # the most lines that one order is wrapped over, if its line ends are doubled
_WIDEST = 86  # mail programs wrap no later than this column
_SHORT = 400  # characters; no `go` or `drop` is longer
_LONGEST = 2 * limits.ORDER_CHARACTERS

_UNSURE = {
    "wrapped": "It is not clear where one of your edits ends, so the draft was not played.",
    "misplaced": "An edit of yours stands in a sentence, or below your sign-off, and was not made.",
    "go": 'Your "go" may be part of a sentence or a signature. Make it the first line of your reply.',
    "struck": "Some of your mail is hidden or struck through, so nothing was done.",
    "damaged": "Your mail is cut off, or has orders that may be an earlier mail's, so nothing was played.",
}


class DraftCommands(NamedTuple):
    """What a mail says of its sender's draft."""

    go: bool = False
    edits: tuple[Edit, ...] = ()
    doubt: str = ""  # why the mail may mean something else


def take_draft_commands(texts: Texts) -> tuple[DraftCommands, Texts]:
    """Return the commands in a mail's body, and the texts with their lines left blank."""
    found, body = _take(texts.body)
    shown, html = _take(texts.html) if texts.html else (found, None)
    if not (found.go or found.edits or found.doubt):
        found = shown
    elif texts.html and texts.html.unseen and found != shown:
        found = DraftCommands(go=True, doubt=_UNSURE["struck"])
    if (found.go or found.edits) and any(text.may_be_cut or text.rival for text in texts.all):
        found = found._replace(doubt=_UNSURE["damaged"])
    return found, replace(texts, body=body, html=html)


def _take(text: Text) -> tuple[DraftCommands, Text]:
    lines = _THEN_GO.sub(r"\1\ngo", text.marked).splitlines()
    not_meant = lines_not_meant(lines)
    edits: list[Edit] = []
    go = stray_go = ended = signed = False
    doubt, above, quote, resume = "", "", "", 0
    for number, line in enumerate(lines):
        typed = visible(line[:_LONGEST])
        if number < resume:
            continue
        if is_quoted(line) or number in not_meant:
            above, quote = "", typed.lstrip("> ")
            continue
        misplaced = ended or _is_tail(above, typed)
        if _is_go(typed) and (misplaced or signed or _is_tail(quote, typed)):
            stray_go |= not ended
        elif _is_go(typed):
            go, lines[number], typed = True, "", ""
        elif (found := _edit_at(lines, number)) and misplaced:
            doubt = _UNSURE["misplaced"]
        elif found and len(edits) <= limits.SHEET_LINES:
            edits += found.edits
            resume, doubt = number + found.length, doubt or _UNSURE["wrapped"] * found.unsure
            # Of all orders, only a message can run on into a line that reads as a command.
            typed = f"say {visible(lines[resume - 1][:_LONGEST])}" * is_message(found.edits[-1].text)
            lines[number:resume] = [""] * found.length
        above, quote, ended = typed, "", ended or bool(_SIGNATURE.fullmatch(typed))
        signed = signed or bool(_SIGN_OFF.fullmatch(typed))
    found_here = DraftCommands(go, tuple(edits), doubt or _UNSURE["go"] * (stray_go and not go))
    return found_here, replace(text, marked="\n".join(lines)) if go or edits else text


def _is_tail(above: str, line: str) -> bool:
    """Return whether a line may be the end of the sentence above. A very wide line was not wrapped."""
    return runs_on(above, line) and (len(above) <= _WIDEST or dangles(above))


def _is_go(typed: str) -> bool:
    return "go" in typed[:_SHORT].lower() and bool(_GO.fullmatch(clean(typed)[0].lower()))


class _Found(NamedTuple):
    """The edits that begin on one line."""

    edits: list[Edit]
    length: int = 1  # in lines, as a mail program may have wrapped it
    unsure: bool = False  # whether the next line may belong to it too


def _edit_at(lines: list[str], number: int) -> _Found | None:
    """Return the edits on a line, with the lines that it is wrapped onto, or None if it holds none."""
    typed = visible(lines[number][:_LONGEST])
    if len(typed) <= _SHORT and (drop := _DROP.fullmatch(typed)):
        return _Found([Edit("drop", line) for line in _numbers(drop[1])])
    if not (head := _CHANGE.match(typed) or _ADD.match(typed)):
        return None
    is_added = not _CHANGE.match(typed)
    # Spaces take the place of the command, because a line's width is evidence that it was wrapped.
    own = [" " * head.end() + typed[head.end() :], *_until_command(lines, number + 1)]
    read = unwrap_lines(read_lines(own)[0])[:2]
    # A bullet or a mark of emphasis would spoil the middle of a joined order.
    text = "".join(one.text if one.lines[1:] and not one.is_message else one.typed for one in read[:1])
    if is_added and not looks_like_orders(text):
        return None  # "Add me to your list"
    edit = Edit("add", text=text) if is_added else Edit("change", int(head[1]), text)
    return _Found([edit], read[0].lines[-1].number if read else 1, any(one.doubt for one in read))


def _until_command(lines: list[str], start: int) -> Iterator[str]:
    for line in lines[start : start + _WRAPPED]:
        typed = visible(line[:_SHORT])
        if _is_go(typed) or any(pattern.match(typed) for pattern in (_DROP, _CHANGE, _ADD)):
            return
        yield line


def _numbers(typed: str) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", typed):
        low, high = sorted((int(first), int(last or first)))
        yield from range(low, min(high, low + limits.SHEET_LINES) + 1)
