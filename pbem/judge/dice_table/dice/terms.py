"""Reading dice of one kind, such as `2d6`, `three dice`, `4d6 drop lowest` or `12d6 hits on 5+`."""

import re
from collections.abc import Mapping

from pbem.errors import InputError
from pbem.judge.dice_table.dice.dice_text import ALONE, BREAK, NUMBER, DiceText, number_in, short
from pbem.judge.dice_table.dice.faces import read_faces
from pbem.judge.dice_table.dice.notation import MOST_SIDES, Notation, Target, Term, written

NamedDice = Mapping[str, tuple[str, ...]]

_COUNT = rf"(?:(?P<count>{NUMBER}) ?|(?P<pair>a pair of )|(?P<one>an? |the ))?"
_DICE = r"(?:dice|die)\b"
_MORE = r"\+(?! ?\d| ?d[\d%])| or (?:more|higher|better|above|over)\b"
_LESS = r" or (?:less|lower|below|under)\b"
_HITS_ON = r"(?:hits?|hitting|to hit|success(?:es)?) (?:on|at) (?:an? )?"
_TARGETS = (
    rf" ?(?:{_HITS_ON})?(?P<test>[<>]=?|=[<>=]?) ?(?P<number>-?\d++){ALONE}(?:\+(?! ?\d| ?d[\d%]))?",
    rf",? {_HITS_ON}(?P<number>\d++)(?:'?s)?(?:(?P<more>{_MORE})|(?P<less>{_LESS})"
    rf"|(?: ?- ?| to )(?P<to>\d++){ALONE}|(?: or | and |, ?|/)(?P<next>\d++)(?:'?s)?{ALONE}|{ALONE})",
    r" (?:on |at )?(?P<number>\d++)(?P<more>\+)(?!\w| \d++(?!\w))",
    rf" ?\((?:{_HITS_ON})?(?P<number>\d++)(?P<more>\+)\)",
)
_LATE_TARGET = re.compile(
    r"(?:(?P<need>\b(?:need(?:s|ed|ing)?|target(?: number)?|tn):? (?:an? )?)"
    r"|(?P<test>[<>]=?) ?|(?<![^ (\[,@]))"
    rf"(?P<number>\d{{1,5}}+)(?:(?P<more>{_MORE})|(?P<less>{_LESS})|(?P<plural>'?s\b)|{ALONE}(?!-\d))"
)


def read_term(text: DiceText, named: NamedDice, revision: int) -> Term | None:
    """Read the dice at this place, with what is kept or counted. If there are none, stay put."""
    start = text.at
    count = text.take(_COUNT)
    assert count
    number = number_in(count["count"]) if count["count"] else 2 if count["pair"] else 1
    term = _numbered(text, number, revision) or _in_words(text, number, bool(count[0]))
    if not (term := term or _with_faces(text, number, named)):
        text.at = start
        return None
    typed = short(text.between(start, text.at))
    if not term.number:
        raise InputError(f"`{typed}` rolls no dice.")
    if not 2 <= term.sides <= MOST_SIDES:
        raise InputError(f"A die has 2 to {MOST_SIDES:,} sides, so `{typed}` cannot be rolled.")
    text.take(rf" {_DICE}(?={BREAK}| (?:keep|drop|hit|read|drm|with|x ?\d|[<>=(]))")
    term = _counting_hits(text, _keeping(text, _exploding(text, _read_from_zero(text, term))))
    if term.has_names and (term.keep or term.target):
        raise InputError(f"`{typed}` has named faces, so none is the highest and none is a hit by number.")
    if term.explodes + bool(term.keep) + bool(term.target) > 1:
        raise InputError(f"`{typed}` can explode, keep some dice or count hits, but only one of these.")
    return term


def _numbered(text: DiceText, number: int, revision: int) -> Term | None:
    if found := text.take(r"d(?:0+-([1-9]\d*+)|[(\[]0+-([1-9]\d*)[)\]])"):
        return Term(1, number, int(found[1] or found[2]) + 1, from_zero=True)
    if found := text.take(r"d ?(\d++|%)(?:['’]?s\b)?"):
        sides = 100 if found[1] == "%" else int(found[1])
        return Term(1, number, sides, digits=len(str(sides)) if revision > 1 and sides in (66, 666) else 1)
    return Term(1, number, 3, fate=True) if text.take(r"df(?:\b|(?=[kd][hl\d]|x\d))") else None


def _in_words(text: DiceText, number: int, is_counted: bool) -> Term | None:
    if found := text.take(rf"({NUMBER})[- ]?side(?:d(?: {_DICE})?|rs?)\b"):
        sides = number_in(found[1])
        return Term(1, number, sides) if sides not in (66, 666) else None  # d66 is not one die
    if is_counted and text.take(_DICE):
        return Term(1, number, 6)
    if text.take(rf"(?:fate|fudge) {_DICE}"):
        return Term(1, number, 3, fate=True)
    if number == 1 and text.take(rf"percentile(?: {_DICE})?\b"):
        return Term(1, 1, 100)
    if number == 1 and (found := text.take(r"drs?(?:\b|(?=x\d))")):
        if (cased := text.cased[found.start() : found.start() + 2]) not in ("DR", "dr"):
            raise text.two_meanings(("two dice", "DR"), ("one die", "dr"))
        return Term(1, 2 if cased == "DR" else 1, 6)
    return None


def _with_faces(text: DiceText, number: int, named: NamedDice) -> Term | None:
    if found := text.take(r"d(?: (?=\{|[^,]*,))?(?:\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\))"):
        faces = read_faces(text.between(found.start() + 1, found.end()))
        return Term(1, number, len(faces), faces=faces)
    for name in sorted(named, key=len, reverse=True):
        if name in text.text and text.take(rf"(?:d )?{re.escape(name)}(?!\w|-[^\W\d])(?: {_DICE})?"):
            return Term(1, number, len(named[name]), faces=named[name])
    return None


def _read_from_zero(text: DiceText, term: Term) -> Term:
    start = text.at
    reading = r"(?:read|reading|numbered)(?: as| from)? "
    span = rf"(\d++)(?: ?- ?| to |\.\.)(\d++){ALONE}"
    found = text.take(rf" ?[(\[](?:{reading})?{span}[)\]]") or text.take(rf",? (?:{reading})?{span}")
    if not found or term.faces or term.fate:
        text.at = start
        return term
    low, high, is_said = int(found[1]), int(found[2]), re.search(reading, found[0])
    if (low, high) == (0, term.sides - 1):
        return term._replace(from_zero=True, digits=1)
    if is_said and (low, high) == (1, term.sides) and not term.from_zero:
        return term
    text.at = start
    if is_said or (low, high) in ((0, 9), (0, 99)):
        raise text.unreadable(f"That die reads 1 to {term.sides}, or 0 to {term.sides - 1}.")
    return term  # odds, as in `1d6 3-1 Sedan`


def _exploding(text: DiceText, term: Term) -> Term:
    start = text.at
    if text.take(r" explod(?:ing|es?)\b"):
        if text.words_follow(BREAK):
            raise text.dice_or_purpose(start, "dice that explode")
    elif not text.take("!"):
        return term
    if term != Term(1, term.number, term.sides):
        raise InputError(f"Only ordinary dice can explode, and `{short(written([term]))}` cannot.")
    return term._replace(explodes=True)


def _keeping(text: DiceText, term: Term) -> Term:
    start = text.at
    end = r"(?:the )?(?P<end>high(?:est|er)?|low(?:est|er)?|[hl])"
    some = rf"(?: ?(?P<some>{NUMBER})(?!(?:st|nd|rd|th)\b|[:/.]\d|(?<= \d)-\d [^\W\d]))?"
    verb = r"(?P<verb>keep(?:ing)?|drop(?:ping)?|take(?= (?:the )?(?:high|low)e)|k|d)"
    found = text.take(rf"(?: |, (?=keep|drop))?{verb}(?: ?{end})?{some}(?![^\W\dx]|x[^\W\d])")
    if not found or (not found["end"] and found["verb"][0] == "d"):
        text.at = start
        return term
    if found[0][0] in " ," and text.words_follow(BREAK):
        if not found["end"] and not found["some"]:  # `2d6 K company`, `1d6 keep the bridge`
            text.at = start
            return term
        is_hex = len(found["verb"]) == 1 and text.cased[found.start("verb")].isupper()
        if is_hex or (found["end"] in ("high", "low") and not found["some"]):
            raise text.dice_or_purpose(start, "keeping only some of the dice")
    drops, is_low = found["verb"][0] == "d", (found["end"] or "h")[0] == "l"
    chosen = number_in(found["some"] or "1")
    kept = term.number - chosen if drops else chosen
    if not 1 <= kept <= term.number:
        advice = " If those words say what the roll is for, put `for` before them." * text.has_purpose
        typed = short(text.between(0, text.at))
        raise InputError(f"`{typed}` must keep at least one die, and no more than it rolls.{advice}")
    return term._replace(keep=kept if drops == is_low else -kept)


def take_target(text: DiceText) -> re.Match[str] | None:
    """Pass over the number that a die needs for a hit, if one is written here."""
    return next(filter(None, map(text.take, _TARGETS)), None)


def refuse_late_target(text: DiceText, start: int, dice: Notation) -> None:
    """Refuse `6d6 needing 5+`: an unmarked purpose, from `start` on, that may ask for a count of hits."""
    term = next(term for term in reversed(dice.sums[-1][1]) if term.sides)
    if term.number == 1 or term.target or term.has_names:
        return
    for found in _LATE_TARGET.finditer(re.split(r"#|\bfor\b", text.text[start:])[0]):
        number = int(found["number"])
        if any(found.group("need", "test", "more", "less", "plural")) and number in term.values:
            test = found["test"] or ("<=" if found["less"] else ">=")
            raise text.two_meanings(
                ("a count of hits", f"{written([term])}{test}{number} for ..."),
                ("a total", f"{text.between(0, start)} for {text.after(start).lstrip(' ,;:-–—')}"),
            )


def _counting_hits(text: DiceText, term: Term) -> Term:
    start = text.at
    if not (found := take_target(text)):
        return term
    if term.has_names:
        return term._replace(target=Target("=", 0))  # the caller refuses it
    values, dice = term.values, written([term])
    target = _target(text, found.groupdict(), min(values), max(values), dice)
    met = {target.is_met(value) for value in values}
    if len(met) == 1:
        fault = "every die would be a hit" if True in met else "no die could be a hit"
        example = f"{dice}{target.test}{sorted(values)[len(values) // 2]}"
        raise text.two_meanings(
            ("a total to compare with that number", f"{dice} for {text.after(start).lstrip(', ')}"),
            (f"a count of hits ({fault} here, so name a number that one die may miss or meet)", example),
        )
    return term._replace(target=target)


def _target(text: DiceText, parts: dict[str, str | None], lowest: int, highest: int, dice: str) -> Target:
    number, test = int(parts["number"] or 0), parts.get("test")
    if test in (">", "<"):
        return Target(f"{test}=", number + (1 if test == ">" else -1))
    if test:
        return Target(">=" if ">" in test else "<=" if "<" in test else "=", number)
    if parts.get("more") or parts.get("less"):
        return Target(">=" if parts["more"] else "<=", number)
    last = int(parts.get("to") or parts.get("next") or number)
    if last >= number and (not parts.get("next") or last == number + 1):
        if last >= highest:
            return Target(">=", number)
        if number == lowest:
            return Target("<=", last)
    if last != number:
        raise InputError(f"Hits are counted from one end of the die, as in `{dice}>=5` or `{dice}<=2`.")
    raise text.two_meanings(
        (f"hits on {number} or more", f"{dice}>={number}"), (f"hits on {number} or less", f"{dice}<={number}")
    )
