"""Finding commands, such as `status`, in a mail.

A command is a whole line, so a word in a sentence is never taken for one.
"""

import difflib
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from pbem.lazy_regex import lazy_regex
from pbem.messages.subjects import asks_for_check, bare_subject, is_judges_own
from pbem.messages.texts import Text, Texts, is_quoted
from pbem.orders import classify, talk
from pbem.orders.clean import clean, visible
from pbem.orders.lines import read_lines
from pbem.orders.plain_sheet import read_plain
from pbem.orders.sheet import looks_like_orders

SERIES_WORDS = ("join", "standings")
"""The commands that are about a tournament or a campaign, and not about one game."""

HINT_WORDS = ("hint", "drop hint")

OWN = "mine"
"""The argument of an `offer undo` that asks for the sender's own last sheet."""

_LAST = (
    r"(?:it|that|mine|my own|my last"
    r"|(?:(?:my(?: own)?|the|that|a) )?(?:last |previous )?(?:turn|move|sheet|orders))"
)
_PATTERNS = {
    "help": r"help",
    "hint": r"(?:(?:give|send) me |(?:can|could|may) i (?:have|get) )?(?:an? |another )?hint",
    "drop hint": r"(?:drop|delete|remove) (?:the |that |this |your )?hint",
    "status": r"status(?: ([\w-]+))?",
    "resend": r"re-?send(?: report)?(?: ([\w-]+))?",
    "transcript": r"transcript(?: ([\w-]+))?",
    "luck": r"luck(?: report)?(?: ([\w-]+))?",
    "offer draw": r"(?:i )?(?:offer|propose) (?:a )?draw|draw offer",
    "accept draw": r"(?:i )?accept (?:the |a |your )?draw(?: offer)?|draw accept(?:ed)?",
    "decline draw": r"(?:i )?(?:decline|refuse|reject|withdraw) (?:the |a |your |my )?draw(?: offer)?",
    "offer undo": rf"(?:(?:i )?(?:offer|propose|request|ask(?: for)?) (?:an? |to )?)?(?:take {_LAST} back"
    rf"|(?:undo|take[ -]?back)(?:[:,]? (?:of |for )?{_LAST}| (?:to |of )?(?:my )?turn (\d{{1,4}}))?)",
    "accept undo": r"(?:i )?(?:accept|agree to) (?:the |an |your )?undo|undo accept(?:ed)?",
    "decline undo": r"(?:i )?(?:decline|refuse|reject|withdraw) (?:the |an |your |my )?undo",
    "new link": r"(?:send (?:me )?)?(?:an? )?new link|(?:replace|reset) (?:my |the )?link",
    "confirm": r"(?:i )?confirm(?: (?:the )?head)?:? \W?([0-9a-f]{8,80})\W?",
    "vacation": r"vacation(?: (?:for )?(\d{1,4} ?[a-z]{0,5}))?",
}
_COMPILED = {word: lazy_regex(pattern) for word, pattern in _PATTERNS.items()}
_PLEASE = lazy_regex(r"^please,? |,? please$")
_ABOUT_A_GAME = ("status", "resend", "transcript", "luck")
_CHECK_FIRST = lazy_regex(r"check[: ]+(?!turn\b)", re.I)
_WRAPPED_HEAD = lazy_regex(
    r"^([ \t]*(?:i )?confirm(?: the)?(?: head)?:?)\s{1,9}(?=[0-9a-f]{32})", re.I | re.M
)
_LONGEST = 110
_WRAP = 60  # mail programs wrap no earlier than this column


class Command(NamedTuple):
    """A command found in a mail, in its standard wording, such as "offer draw"."""

    word: str
    argument: str = ""
    public_name: str = ""  # the name that a `join` asks to play under


def take_commands(
    subject: str,
    texts: Texts,
    games: Collection[str],
    about_series: Callable[[str], Command | None] = lambda _: None,
) -> tuple[list[Command], Texts]:
    """Return the commands in a mail's subject and texts, and the texts with those lines left blank.

    `games` are the names of the games that a command may name. `about_series` reads a line as `join` or
    `standings`, where those can be answered.
    """
    subject = bare_subject(subject)
    first = None if is_judges_own(subject) else _command(subject, games) or about_series(subject)
    found = [Command("check")] if asks_for_check(subject) else list(filter(None, [first]))

    def without_commands(text: Text) -> Text:
        lines = _WRAPPED_HEAD.sub(r"\1 ", text.marked).splitlines()
        above, ended = "", False
        not_meant = lines_not_meant(lines)
        for number, line in enumerate(lines):
            if line.replace("\xa0", " ") == "-- ":
                break
            typed = "" if is_quoted(line) or number in not_meant else visible(line[:1000])
            command = (_command(typed, games) or about_series(typed)) if typed else None
            # A newcomer's last sentence may well have no full stop.
            is_apart = command and command.word in SERIES_WORDS and not _leads_on(above)
            # `check` counts wherever it stands: to miss it would play a turn that was not meant.
            if command and (
                command.word == "check" or not (ended or (runs_on(above, typed) and not is_apart))
            ):
                found.append(command)
                lines[number] = typed = ""
            elif (mark := _CHECK_FIRST.match(typed)) and _is_order(typed[mark.end() :]):
                found.append(Command("check"))
                lines[number] = _CHECK_FIRST.sub("", visible(line), count=1)
            above, ended = typed, ended or typed.lower().rstrip(".") == "end"
        return replace(text, marked="\n".join(lines))

    rest = replace(
        texts,
        body=without_commands(texts.body),
        html=texts.html and without_commands(texts.html),
        attachments=tuple(map(without_commands, texts.attachments)),
    )
    return list(dict.fromkeys(found)), rest


def lines_not_meant(lines: list[str]) -> set[int]:
    """Return the indexes of the lines that markup shows to be quoted or struck out."""
    if not re.search("[\\[<~]|>>>", "\n".join(lines)):
        return set()
    return {line.number - 1 for line in read_lines(lines)[0] if line.quoted or line.struck}


def _command(line: str, games: Collection[str]) -> Command | None:
    if read_plain(line):
        return None
    if talk.asks_for_check(clean(line)[0]):
        return Command("check")
    if len(line) > _LONGEST:
        return None
    words = _PLEASE.sub("", clean(line)[0].lower().rstrip(" .!?:"))
    for word, pattern in _COMPILED.items():
        if match := pattern.fullmatch(words):
            if word == "hint" and line.rstrip(" *_").endswith(":"):  # it leads on to some advice
                return None
            argument = (match[1] if match.groups() else "") or ""
            if argument and word in _ABOUT_A_GAME:  # "Status quo" is talk
                near = [argument] if argument in games else difflib.get_close_matches(argument, games, 1, 0.8)
                return Command(word, near[0]) if near else None
            if word == "offer undo" and not argument and re.search(r"\b(?:my|mine)\b", words):
                return Command(word, OWN)
            return Command(word, argument)
    return None


def _is_order(text: str) -> bool:
    """Return whether the text is an order. "orders below" and "if you can" only begin like one."""
    return bool(classify.verb_of(text)) and looks_like_orders(text)


def _leads_on(above: str) -> bool:
    """Return whether a line is a message or a sentence that plainly goes on in the next."""
    is_unfinished = classify.dangles(above) and len(f"{above} standings") > _WRAP
    return is_unfinished or classify.verb_of(above) in ("say", "salt")


def runs_on(above: str, line: str) -> bool:
    """Return whether `line` may be the wrapped end of the message or sentence in the line `above`."""
    if (
        not above
        or above[0] == "#"
        or above[-1] in ".!?:"
        or classify.verb_of(above) not in (None, "say", "salt")
    ):
        return False
    return classify.dangles(above) or len(above) + 1 + len(line.partition(" ")[0]) > _WRAP
