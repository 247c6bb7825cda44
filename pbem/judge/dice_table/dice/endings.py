"""Reading what follows the dice, or a result table's column: the modifiers, and then the purpose."""

import re

from pbem.errors import InputError
from pbem.judge.dice_table.dice.dice_text import ALONE, MARK, NUMBER, DiceText, number_in, short
from pbem.judge.dice_table.dice.notation import Term

SIGN = r"(?:\+ ?-|- ?\+|(?<! )--(?! )|[+-]|plus |minus )"
_DRM = r"(?:drms?|mod(?! \d)|modifiers?)(?![^\W\d])"
_SIGNED = rf"({SIGN}) ?({NUMBER})"
_LABELLED = rf"(?:(?:with|and|at) (?:an? )?)?(?:net |total )?(?:{_DRM}(?: of|:| ?=)? ?|{_SIGNED} ?{_DRM})"
_ODDS = r"\d+(?:-| to )\d+(?![\w+-])"
_UNKNOWN = (
    r"[+*/^÷!<>=]+ ?-?\d|\+|!|x ?\d+\b(?![:/-])|(?:times|divided by|multiplied by|min|max|read) \d"
    r"|±|zero(?:-| to )nine|0 (?:is|as|counts as|reads) (?:0|zero)\b"
    rf"|(?:plus|minus|less|add|subtract) {NUMBER}{ALONE}"
    rf"|{NUMBER} times\b|twice\b(?! as\b| the\b)|0+(?:-| to )9+\b|0 ?= ?0"
    r"|re-?roll(?:ing)? (?:\d+(?:'?s)?|ones|sixes|any|all|once|misses|doubles|on|(?:the )?(?:low|high)est)\b"
    rf"|(?:(?:keep|drop|take|pick|use) (?:the )?)?(?:best|worst|highest|lowest) {NUMBER}{ALONE}"
    rf"|(?:keep|drop|take|pick|use) (?:the )?(?:best|worst|highest|lowest)\b|(?:keep|drop) \d+{ALONE}"
    r"|count(?:ing)? (?:\d|hits|sixes|successes)|exploding\b|open[- ]ended\b|with (?:dis)?advantage\b"
    rf"|(?:dis)?advantage{MARK}|\d+ ?{_DRM}|{_DRM}:? ?[+-]?\d|(?:hits?|hitting) on \d+{ALONE}"
)

# `Sedan+1` may be a modifier, but `Ju-88` and `4+2` are not.
_STRAY = (
    r"(?:(?<![^ (\[,@=])[+-]|(?<=[^\W\d]/)[+-]|(?<=[^\W\d]{2})\+|\b(?:plus|minus) )\d{1,2}(?![\w:/-]|\.\d)"
    rf"|(?<![^ (\[,]){_DRM}:? ?[+-]? ?[1-9]\d?\b"
)


def sign_of(written: str) -> int:
    """Return 1 or -1 for a match of `SIGN`."""
    return -1 if written.count("-") == 1 or "minus" in written else 1


def read_modifiers(text: DiceText) -> list[Term]:
    """Read one modifier, or one list of them such as `(DRM +1, -2)`. If there is none, stay put."""
    return _in_brackets(text) or _labelled(text) or _plain(text)


def _signed(found: re.Match[str]) -> Term:
    return Term(sign_of(found[1] or ""), number_in(found[2]))


def _in_brackets(text: DiceText) -> list[Term]:
    start = text.at
    if found := text.take(r" ?([+-]?) ?[(\[](?=[^()\[\]]*[)\]])"):
        terms: list[Term] = []
        while more := _labelled(text) or [_signed(one) for one in [text.take(rf",? ?{_SIGNED}")] if one]:
            terms += more
        if terms and text.take(r" ?[)\]]") and found[1] != "-":
            return terms
    text.at = start
    return []


def _labelled(text: DiceText) -> list[Term]:
    start = text.at
    if not (found := text.take(rf"[,;]? ?(?:- (?={_DRM}))?{_LABELLED}")):
        return []
    if found[2]:
        return [_signed(found)]
    if not (found := text.take(rf"({SIGN})? ?(\d++)(?:{ALONE}|(?=/[+-]))")):
        text.at = start
        return []
    terms = [_signed(found)]
    while found := text.take(rf"(?:, ?|/| and )([+-])(\d++){ALONE}(?: ?{_DRM}(?! ?[+-]))?"):
        terms.append(_signed(found))
    return terms


def _plain(text: DiceText) -> list[Term]:
    start = text.at
    if not (found := text.take(rf" ?(?:with (?=[+-]\d))?{_SIGNED}(?:{ALONE}|(?=x ?\d))")):
        return []
    # A dash with a space after it is also how people begin a remark.
    is_dash = found[1] == "-" and ("- " in found[0] or "—" in text.between(start, text.at))
    is_remark = found[1] == "-" and re.match(r"\D|0\d{3}", found[2])  # `- two corps`, or the hex in `- 0304`
    is_column = found[0][0] == " " and text.sees(r" (?:columns?|cols?|shifts?|differential)\b")
    if text.has_purpose and (is_remark or is_column):
        text.at = start
        return []
    if text.has_purpose and is_dash and (odds := re.compile(_ODDS).match(text.text, found.start(2))):
        text.at = odds.end()
        if text.words_follow() or " to " in odds[0]:
            text.at = start
            return []
        raise text.dice_or_purpose(start, "two modifiers", f"{text.between(0, start)}-{odds[0]}")
    term = _signed(found)
    goes_on = (
        rf"{MARK}| ?[+-] ?\d*d?\d+{ALONE}|(?: ?[,;]| and)? ?(?:\d+ ?x ?)?\d*d[\d%]| x ?\d| {NUMBER} times"
    )
    if is_dash and text.words_follow(rf"{goes_on}| twice"):
        raise text.dice_or_purpose(start, f"a modifier of {term}", f"{text.between(0, start)} {term}")
    return [term]


def read_purpose(text: DiceText) -> str:
    """Return the rest of the words, without the mark before them.

    Raises `InputError` if they look like more of the dice, unless `for` or `#` says that they are not.
    """
    start = text.at
    if text.take(r"(?:[ ,;:.]|-+>?)*+(?:#+ ?(?:for(?: |:|$))?|for(?: |:|$))"):
        return text.after(text.at)
    advice = "If those words only say what the roll is for, put `for` before them."
    is_joined = start > 0 and text.sees(r"[^ ,;:(\[.-]|[:.-]\d") and not text.sees(r"-\d+(?:st|nd|rd|th)\b")
    text.take(r"(?:[ ,;:]|\.(?!\w)|->|-+(?!\d)|-(?=\d+(?:st|nd|rd|th|[:]\d)))*+")
    is_reroll = re.compile(r"r[or]?[<>=]?\d").match(text.cased, text.at)  # R5 is a hex
    if is_joined or is_reroll or text.sees(rf"[(\[]?(?:{_UNKNOWN})|-\d"):
        text.at = start
        raise text.unreadable(f"That is no notation that the table knows. {advice}")
    if stray := stray_modifier(text):
        raise InputError(
            f"`{short(text.typed)}` has two meanings: `{stray}` may change the roll, or only describe it. "
            f"To change it, put every modifier straight after `{short(text.between(0, start))}`. {advice}"
            if start
            else f"`{stray}` may change the roll, or only describe it. Put every modifier first. {advice}"
        )
    unmarked = re.split(r"#| for ", text.text[text.at :])[0]
    if times := re.search(r"(?<=[^\d ] )\(?(x\d\d?)\)?\.?$", unmarked):
        raise InputError(
            f"`{short(text.typed)}` has two meanings: `{times[1]}` may repeat the roll, or only describe it. "
            f"To repeat it, put that straight after the dice. {advice}"
        )
    if dice := re.search(r"(?<![\w-])\d+d\d+\b", unmarked):
        raise InputError(
            f"`{short(text.typed)}` has two meanings: `{short(dice[0])}` may be dice to roll, or only words. "
            f"To roll them, give them a line of their own. {advice}"
        )
    return text.after(text.at)


def stray_modifier(text: DiceText, marked_too: bool = False) -> str:
    """Return the first thing in the rest of the words that looks like a modifier, or "".

    The search stops at `for` or `#`, unless `marked_too`.
    """
    rest = text.text[text.at :]
    if not marked_too:
        rest = re.split(r"#| for ", rest)[0]
    found = re.search(_STRAY, rest)
    return short(text.between(text.at + found.start(), text.at + found.end())) if found else ""
