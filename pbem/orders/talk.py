"""Lines that are no orders and yet say what is wanted: headings, requests for a check, and near misses."""

import re

from pbem.orders import sniff
from pbem.orders.model import Ceasefire, Heading, Order, Pass, Pause, Resign, Salt, Say, Standing
from pbem.orders.parser import parse_line
from pbem.orders.slips import nearest

ONLY_A_CHECK = (
    "This asks for a check, so nothing was played. To play the orders, send them again without this line."
)
GAME = "GAME"
"""Stands in a message for the game's name, which only the judge knows."""

_LONGEST = 300  # characters; a longer line is none of these
_SENTENCES = re.compile(r"[.!?,;:()]+(?: |$)| -+ |\(")

_POLITE = (
    r"(?:(?:hi|hello|hey|judge|please|pls|plz|kindly|just|only|first|but|and|so|double|sanity|quick|a|this is"
    r"|(?:can|could|would|will) you|(?:can|could) i (?:get|have)|i (?:d|would) like(?: you)?(?: to)?"
    r"|i (?:just |only )?(?:want|need)(?: you)?(?: to)?|i m|i am|do|run|for) )*+"
)
_ORDERS = r"(?:orders?|moves?|turn(?: \d+)?|sheet|set ?up|plan|odds|lines|following|below|ones?)"
_CHECK = re.compile(
    rf"{_POLITE}(?:check(?:ing)?|cheque|verify|validate|review|preview|look over)"
    rf"(?: (?:this|these|that|those|it|them|only|first|please|pls|plz|for me|before|legality)\b(?! out).*"
    r"| (?:if|whether) (?:this|these|it|they|i can)\b.*"
    rf"| (?:(?:if |whether |of )?(?:my|the) )?(?:\w+ )?{_ORDERS}\b.*)?"
    rf"|{_POLITE}(?:dry ?run|draft(?: {_ORDERS}| only)?|test (?:only|run|this|these)|not final)(?: please)?"
    r"|(?:just|only) a test"
    rf"|(?:is|are|would|will) (?:this|these|that|it|they|my|the)(?: {_ORDERS})?(?: all| be)?"
    r" (?:legal|valid|allowed|ok|okay|right|correct|work)\b.*"
    rf"|{_POLITE}(?:do )?(?:not|don t|dont) (?:play|submit|run|process|roll)(?: (?:this|these|it|them|yet)\b.*)?"
    r"|what (?:are|would be) (?:the|my) (?:odds|chances) (?:for|with|on|if|here)\b.*"
)
_GIVING_UP = re.compile(
    r"(?:(?:ok|okay|well|so|then|and) )*(?:(?:i|we) (?:hereby |will |ll |must |want to |wish to |d like to "
    r"|would like to |have to |am going to |m going to )?(?:resign|give up|surrender|concede|forfeit)"
    r"(?: (?:th\w+ )?(?:game|one|match)| now| [\w-]+)?|(?:i (?:am|m) )?(?:resigning|giving up)|give up|surrender"
    r"|concede|forfeit|resignation)"
)
_PASSING = re.compile(
    r"(?:i|we) (?:will |ll |just )*pass(?: (?:this|my|the) (?:turn|time))?|no (?:orders|moves?)(?: this turn)?"
)

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TURN = re.compile(
    rf"(?<![\w-])(?:turn\W{{0,3}}(\d{{1,4}}|{'|'.join(_NUMBERS)})|(\d{{1,3}})(?:st|nd|rd|th) turn)(?!\w)",
    re.I,
)
_TITLE_MARKS = re.compile(r"^(?:[#*_=]|-{2}|\[(?:b|u|size|color|center|h\d))|:\W*$|\d ?[:–—-] ", re.I)
_NAME = re.compile(r"[\w-]*\w")
_TITLE_WORDS = frozenset(
    """a about again amended and are at attached below corrected enclosed final finally fire first fixed
    follow follows for from full game gev here hi hello i in is it last late latest m move movement moves my
    new next now of ogre on order orders our pbem phase play re real revised s second sheet sorry the these
    this to updated your""".split()  # noqa: SIM905
)


def asks_for_check(text: str) -> bool:
    """Whether a line asks that the orders be looked at, and not played."""
    return any(_CHECK.fullmatch(_with_check_mended(words)) for words in _sentences(text))


def advice_on(text: str) -> str | None:
    """Why a line of talk cannot be passed over, and what to write in its place."""
    if asks_for_check(text):
        return ONLY_A_CHECK
    sentences = _sentences(text)
    if any(map(_GIVING_UP.fullmatch, sentences)):
        return f'To give the game up, write "resign {GAME}" on a line of its own. If not, delete this line.'
    if any(map(_PASSING.fullmatch, sentences)):
        return 'For an empty turn, write just "pass" on a line of its own. If not, delete this line.'
    return None


def _sentences(text: str) -> list[str]:
    if len(text) > _LONGEST or sniff.verb_of(text) in ("say", "salt"):
        return []
    return [" ".join(sniff.words_of(sentence)) for sentence in _SENTENCES.split(text)]


def _with_check_mended(sentence: str) -> str:
    """With "chek" and the like put right. Chuck is a name."""
    words = sentence.split()
    return " ".join(
        "check" if word != "chuck" and nearest(word, ["check"], strict=True) else word for word in words
    )


def heading_in(typed: str, text: str, line: int | None) -> Heading | None:
    """The heading that a line is, or that one of its sentences is. `text` is the line without its markup."""
    if len(text) > _LONGEST or not _TURN.search(text):
        return None
    if not typed.endswith(("!", "?")) and (whole := _heading(typed, text, line)):
        return whole
    found = (_heading("", sentence, line) for sentence in _SENTENCES.split(text))
    plain = next((one for one in found if one and not one.names and not one.side), None)
    return plain and Heading(line, typed, plain.turn)


def heading_in_subject(subject: str) -> Heading | None:
    """`subject` is without its `Re:`."""
    found = _heading(f"# {subject}", subject[:_LONGEST], None)
    return found and Heading(
        None, re.sub(r"\bcode \w+", "code [...]", subject, flags=re.I), found.turn, found.names
    )


def _heading(typed: str, text: str, line: int | None) -> Heading | None:
    if not (found := _TURN.search(text)):
        return None
    number = (found[1] or found[2]).lower()
    before, after = (_names_in(part) for part in (text[: found.start()], text[found.end() :]))
    is_title = bool(_TITLE_MARKS.search(typed))
    too_many = len(before) > 1 or len(after) > 1
    if (too_many and not is_title) or any(word in sniff.VERBS for word in before[:1]):
        return None
    if line is not None and len(before) > 3:  # a sentence that ends in a colon
        return None
    turn = _NUMBERS.index(number) if number in _NUMBERS else int(number)
    # A plain word names the game only right before "turn": "Hi Bo, here is turn 2" names none.
    nearest_words = re.findall(r"[\w-]+|[.,!?]", text[: found.start()].lower().replace("orders", ""))[-1:]
    names = tuple(name for name in before if name in nearest_words or re.search(r"[-_\d]", name))
    return Heading(line, typed, turn, names, "" if is_title or not after else after[0])


def _names_in(text: str) -> tuple[str, ...]:
    words = _NAME.findall(re.sub(r"\w+['’]s\b", "", text.lower()))
    return tuple(word for word in words if word not in _TITLE_WORDS)


def is_surely_an_order(text: str) -> bool:
    """Whether a line is an order even where talk is free. "Join us, today" and "Say no to drugs" are not."""
    order = parse_line(text) if sniff.verb_of(text) else None
    if isinstance(order, Say | Salt):
        return text[0].islower()
    if isinstance(order, Standing):
        return sniff.lacks_standing(text.partition(" ")[2].removeprefix("overrun "))
    if isinstance(order, Order):
        return isinstance(order, Pass | Pause | Resign | Ceasefire) or sniff.names_something(text)
    return sniff.is_nearly_an_order(text)
