"""Recognises talk that must not be ignored: a request for a check, or an order put in everyday words.

"Talk" is any text that is not an order, such as a greeting.
"""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify
from pbem.orders.model import Ceasefire, Order, Pass, Pause, Resign, Salt, Say, Standing
from pbem.orders.parser import parse_line
from pbem.orders.typos import nearest

ONLY_A_CHECK = (
    "This asks for a check, so nothing was played. To play the orders, send them again without this line."
)
GAME = "GAME"
"""The placeholder in a problem's message for the game's name, which only the judge knows."""

LONGEST = 300  # characters; a longer line is not searched for requests or headings
SENTENCES = lazy_regex(r"[.!?,;:()]+(?: |$)| -+ |\(")

_POLITE = (
    r"(?:(?:hi|hello|hey|judge|please|pls|plz|kindly|just|only|first|but|and|so|double|sanity|quick|a|this is"
    r"|(?:can|could|would|will) (?:you|someone|somebody|anyone)|(?:can|could) i (?:get|have)|(?:do you )?mind"
    r"|i (?:d|would) like(?: you)?(?: to)?|(?:i )?(?:just |only )?(?:want|need)(?: you)?(?: to)?|i m|i am|do"
    r"|run|for) )*+"
)
_ORDERS = r"(?:orders?|moves?|turn(?: \d+)?|sheet|set ?up|plan|odds|lines|following|below|ones?)"
_LEGAL = r"(?:legal|valid|allowed|ok|okay|right|correct|work)\b(?! (?:with|by|for) you| if\b)"
_CHECK = lazy_regex(
    rf"{_POLITE}(?:(?:re ?)?check(?:ing)?|chk|cheque|verify|validate|review|preview|look over"
    r"|(?:take|have) a look(?: at)?)"
    r"(?: (?:this|these|that|those|it|them|only|first|please|pls|plz|before|legality|again|now"
    r"|for (?:me|errors|mistakes|typos|problems)|and (?:let|tell|report|confirm))\b(?! out).*"
    r"| (?:if|whether) (?:this|these|it|they|i can)\b.*"
    rf"| (?:(?:if |whether |of )?(?:my|the) )?(?:\w+ )?{_ORDERS}\b.*)?"
    rf"|{_POLITE}(?:dry ?run|draft(?: {_ORDERS}| only)?|test (?:only|run|this|these)|odds (?:only|please)"
    rf"|(?:these are )?not (?:my )?final(?: {_ORDERS})?(?: yet)?)(?: please)?"
    r"|(?:just|only) a test|can i do (?:this|that)|(?:i )?(?:just|only) (?:want |need )?the odds"
    rf"|(?:is|are|would|will|does|do) (?:this|these|that|it|they|my|the)(?: {_ORDERS})?(?: all| be| look)?"
    rf" {_LEGAL}.*"
    rf"|{_POLITE}(?:know|see|ask|tell me|let me know) (?:if|whether) (?:this is|these are) {_LEGAL}.*"
    rf"|{_POLITE}(?:do )?(?:not|don t|dont) (?:play|submit|run|process|roll)"
    r"(?: (?:this|these|it|them|yet)\b.*)?"
    r"|what (?:are|would be) (?:the|my) (?:odds|chances) (?:for|with|on|if|here)\b.*"
    # German, French, Spanish, Portuguese, Italian and Dutch, without their accents
    r"|(?:\w+ ){0,4}(?:(?:uber)?prufen?|verifie[rz]|revisa|revisar|verifica|verificar|controlla|controleer)"
    r"(?: \w+){0,4}"
)
_CHECK_ALONE = (["what", "are", "the", "odds"], ["test"])  # beside other words, these are only talk
# A company's mail footer also says "check", as in "check for viruses".
_FOOTER = lazy_regex(r"virus|malware|viren|print|druck|imprim|details by|any attachments", re.I)
_NOT_FOR_PLAY = lazy_regex(
    rf"{_POLITE}(?:ignore|disregard|scrap|cancel) "
    rf"(?:(?:this|these)(?: {_ORDERS})?|the (?:{_ORDERS} )?(?:below|following))"
    r"|(?:here|this)(?: s| is)? what i (?:sent|played|posted) (?:last \w+|before|earlier)"
    rf"|(?:my|the) {_ORDERS} (?:from |of |for )?last (?:turn|time) (?:was|were)"
)
_AROUND_AN_ORDER = lazy_regex(
    r"^(?:(?:(?:p\W? ?){1,2}s|edit(?:ed)?|eta|add(?:ed)?|update|correction|addendum|nb|btw|oops|sorry|oh|and"
    r"|also|plus|finally|please|(?:i |nearly |almost )*forgot(?: to)?)\b\W*+)++"
    r"|(?:[ ,.!]{1,3}(?:please|pls|thanks|thank you|too|as well)){1,3}\W{0,3}$",
    re.I,
)
_GIVING_UP = lazy_regex(
    r"(?:(?:ok|okay|well|so|then|and) )*(?:(?:i|we) (?:hereby |will |ll |must |want to |wish to |d like to "
    r"|would like to |have to |am going to |m going to )?(?:resign|give up|surrender|concede|forfeit)"
    r"(?: (?:th\w+ )?(?:game|one|match)| now| [\w-]+)?"
    r"|(?:i (?:am|m) )?(?:resigning|giving up)|give up|surrender"
    r"|concede|forfeit|resignation)"
)
_PASSING = lazy_regex(
    r"(?:i|we) (?:will |ll |just )*pass(?: (?:this|my|the) (?:turn|time))?"
    r"|no (?:orders|moves?)(?: this turn)?"
)


def asks_for_check(text: str) -> bool:
    """Whether a line asks for the orders to be checked, and not played."""
    if not any(sentences := _sentences(text)) or _FOOTER.search(text):
        return False
    mended = map(_with_check_mended, sentences)
    return classify.words_of(text) in _CHECK_ALONE or any(map(_CHECK.fullmatch, mended))


def advice_on(text: str) -> str | None:
    """Return why a line of talk cannot be ignored and what to write instead, or None if it can be."""
    if asks_for_check(text):
        return ONLY_A_CHECK
    sentences = _sentences(text)
    if any(map(_GIVING_UP.fullmatch, sentences)):
        return f'To give the game up, write "resign {GAME}" on a line of its own. If not, delete this line.'
    if any(map(_NOT_FOR_PLAY.fullmatch, sentences)):
        return "This says that the orders are not to be played. If they are, delete this line."
    if _is_vacation_mistyped(text):
        return 'For more time, write "vacation 5" or the like on a line of its own. If not, delete this line.'
    if any(map(_PASSING.fullmatch, sentences)):
        return 'For an empty turn, write just "pass" on a line of its own. If not, delete this line.'
    return None


def _is_vacation_mistyped(text: str) -> bool:
    found = re.fullmatch(r"(\w{6,10}) \d{1,3}(?: days?)?\.?", text.lower())
    return bool(found and found[1] != "vacation" and nearest(found[1], ["vacation"]))


def _sentences(text: str) -> list[str]:
    if len(text) > LONGEST or classify.verb_of(text) in ("say", "salt"):
        return []
    return [" ".join(classify.words_of(sentence)) for sentence in SENTENCES.split(text)]


def _with_check_mended(sentence: str) -> str:
    """Return the sentence with typos such as "chek" corrected to "check". The name Chuck is left alone."""
    words = sentence.split()
    return " ".join(
        "check" if word != "chuck" and nearest(word, ["check"], strict=True) else word for word in words
    )


def is_an_afterthought(text: str) -> bool:
    """Whether a line is an order with chatty words around it: "PS: also fire HVY1 at O1 main, thanks"."""
    bare = _AROUND_AN_ORDER.sub("", text[:LONGEST])
    return bare != text and isinstance(parse_line(bare), Order) and classify.names_something(bare)


def is_surely_an_order(text: str) -> bool:
    """Whether a line is an order even in a place where any talk is allowed, such as a signature.

    "Join us, today" and "Say no to drugs" are not.
    """
    order = parse_line(text) if classify.verb_of(text) else None
    if isinstance(order, Say | Salt):
        return text[0].islower()
    if isinstance(order, Standing):
        return classify.lacks_standing(text.partition(" ")[2].removeprefix("overrun "))
    if isinstance(order, Order):
        return isinstance(order, Pass | Pause | Resign | Ceasefire) or classify.names_something(text)
    return classify.is_nearly_an_order(text) or is_an_afterthought(text)
