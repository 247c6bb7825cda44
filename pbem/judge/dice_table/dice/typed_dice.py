"""Reading dice as wargamers write them, and telling them from the words that say what they are for."""

import re
from contextlib import suppress
from types import MappingProxyType

from pbem.errors import InputError, suggestion
from pbem.judge.dice_table.dice.dice_text import (
    ALONE,
    BREAK,
    EXAMPLES,
    MARK,
    NUMBER,
    DiceText,
    number_in,
    short,
)
from pbem.judge.dice_table.dice.endings import SIGN, read_modifiers, read_purpose, sign_of
from pbem.judge.dice_table.dice.faces import read_faces
from pbem.judge.dice_table.dice.notation import REVISION, Notation, Term, check_length, written
from pbem.judge.dice_table.dice.terms import NamedDice, read_term, refuse_late_target, take_target
from pbem.text import NUMBERS

__all__ = ["LONGEST_NAME", "is_free_name", "read_dice", "read_faces", "split_roll"]

LONGEST_NAME = 30  # of a die or a result table

_NONE: NamedDice = MappingProxyType({})
_RESERVED = (
    "a an and at d df dice die dr drm drop drs fate for fudge k keep minus mod modifier on percentile plus "
    "roll the thrice times twice with x"
)
_PLAIN_DICE = r"(?:\d+ ?[x#*] ?)?\d* ?d ?[\d%{]"

_Sum = tuple[int, tuple[Term, ...]]


def read_dice(typed: str, revision: int = REVISION, named: NamedDice = _NONE) -> Notation:
    """Parse text that is all dice. `named` has the faces of each named die. Raises `InputError`."""
    check_length(typed, "read")
    text = DiceText(typed, has_purpose=False)
    dice = _Reader(text, named, revision).dice()
    if not text.sees(r"[ ,;.]*$"):
        raise text.unreadable()
    terms = (term for _, terms in dice.sums for term in terms)
    if revision < 3 and any(t.from_zero or t.fate or t.explodes or t.target or t.faces for t in terms):
        raise InputError(f"`{short(typed)}` is not in revision {revision} of the dice notation.")
    return dice


def split_roll(words: str, named: NamedDice = _NONE) -> tuple[Notation, str]:
    """Return the dice in the words after `roll`, and their purpose or "". Raises `InputError`."""
    text = DiceText(words)
    if text.take(r"for\b:?"):
        return _purpose_first(text, named)
    dice = _Reader(text, named, REVISION).dice()
    check_length(text.between(0, text.at), "read")
    end, purpose = text.at, read_purpose(text)
    refuse_late_target(text, end, dice)
    return dice, purpose


def is_free_name(name: str) -> bool:
    """Whether a die or a result table can have this name: one word that could not be read as dice."""
    if len(name) > LONGEST_NAME or not re.fullmatch(r"[^\W\d_]\w*(?:-\w+)*", name):
        return False
    word = name.lower()
    if DiceText(name).text != word or word in NUMBERS or word in _RESERVED.split():
        return False
    if re.match(rf"[dx]\d|(?:dr|df|for)-|{NUMBER}-?side", word):
        return False
    with suppress(InputError):
        read_dice(word)
        return False
    return True


def _purpose_first(text: DiceText, named: NamedDice) -> tuple[Notation, str]:
    """Read `for weather: 1d6`."""
    colon = re.compile(r"(?<!drm)(?:(?<!\d):|:(?!\d))")
    colons = [found.start() for found in colon.finditer(text.text.partition("{")[0], text.at)]
    if not colons:
        raise text.unreadable("Put the dice first, as in `2d6 for the attack`.")
    return read_dice(text.after(colons[-1] + 1), named=named), text.between(text.at, colons[-1])


class _Reader:
    """Reads the throws of one roll, and stops where its purpose begins."""

    def __init__(self, text: DiceText, named: NamedDice, revision: int) -> None:
        self.text, self.named, self.revision = text, named, revision

    def dice(self) -> Notation:
        text = self.text
        text.take(r"[ ,;]*")
        if text.sees("$"):
            raise InputError(f"No dice are given. {EXAMPLES}")
        if not (first := self._sum()):
            if text.sees(rf"(?:\d+ ?[x#*] ?)?[ +\d-]{{0,99}}\d(?:{MARK}|[,;])"):
                raise InputError(f"`{short(text.typed)}` rolls no dice. {EXAMPLES}")
            word = re.search(r"[^\W\d_][\w-]{0,30}", text.text)
            hint = suggestion(word[0], self.named) if word else ""
            raise text.unreadable(hint.strip() or EXAMPLES)
        sums = [first]
        while another := self._another(sums[-1]):
            sums.append(another)
            Notation(tuple(sums)).within_limits()
        return Notation(tuple(sums)).within_limits()

    def _another(self, last: _Sum) -> _Sum | None:
        """Read a further throw, unless the words are more likely the purpose."""
        text, start = self.text, self.text.at
        if not (gap := text.take(r"(?: ?[,;])+ ?(?:and )?| and | & | (?![+-])")):
            return None
        begins, is_spaced = text.at, gap[0] == " "
        is_plain, is_counted = text.sees(_PLAIN_DICE), text.sees(rf"{NUMBER}|an? |[+-]")
        # `2d6 battle for Sedan` has no second throw, even if a die is named battle.
        is_word = text.has_purpose and not is_plain and not is_counted
        is_like_last = last[1][0].faces or text.text[:start].endswith("dr")
        if is_word and is_spaced and not (is_like_last and text.sees(rf"\S+{BREAK}")):
            text.at = start
            return None
        if is_word and not text.sees(rf"\S+?(?: dice| die)?{BREAK}"):
            text.at = start
            return None
        if not (found := self._sum()):
            text.at = start
            return None
        may_be_hex = re.fullmatch(r"d ?\d+", text.text[begins : text.at]) and (
            is_spaced or text.cased[begins] == "D"
        )
        more = rf"[ ,;]*{MARK}|(?: ?[,;]| and)? ?{_PLAIN_DICE}"
        if (
            (may_be_hex and text.words_follow(more))
            or (is_word and not is_like_last and found[1][0].faces)
            or (not is_plain and not is_like_last and text.words_follow(BREAK))
        ):
            dice = f"{text.between(0, start)}, {written(found[1])}" if may_be_hex else ""
            counted = f"{text.between(0, start)}, 1 {text.between(begins, text.at)}" if is_word else ""
            raise text.dice_or_purpose(start, "a second throw", dice or counted)
        return found

    def _sum(self) -> _Sum | None:
        text, start = self.text, self.text.at
        before = text.take(rf"(\d++) ?[x#*] ?|({NUMBER}) (?:times |(?=drs?\b))|(\d++)(?=drs?\b)")
        begins = text.at
        terms = self._terms()
        if not any(term.sides for term in terms):
            text.at = start
            return None
        times = number_in(before[1] or before[2] or before[3]) if before else 1
        if (again := self._repeats(begins)) is not None:
            if before:
                raise InputError(f"`{short(text.typed)}` says twice how many throws to make. Say it once.")
            times = again
            # `2d6 x 3 + 1` looks like arithmetic, so only a modifier that is called one may follow.
            while text.sees(r"[^#]{0,14}(?:drm|mod)") and (more := read_modifiers(text)):
                terms += more
        if not times:
            raise InputError(f"`{short(text.between(start, text.at))}` rolls no dice. {EXAMPLES}")
        self._check_alike(terms)
        return times, tuple(terms)

    def _terms(self) -> list[Term]:
        text = self.text
        terms: list[Term] = []
        while more := self._dice_term(terms) or (read_modifiers(text) if terms else self._first_number()):
            terms += more
            check_length(text.text[: text.at], "read")
        return terms

    def _first_number(self) -> list[Term]:
        found = self.text.take(r"([+-]?) ?(\d++)(?= ?[+-])")
        return [Term(sign_of(found[1]), int(found[2]))] if found else []

    def _dice_term(self, before: list[Term]) -> list[Term]:
        text, start = self.text, self.text.at
        sign = text.take(rf" ?({SIGN}) ?" if before else r"([+-]?) ?")
        begins = text.at
        is_plain = text.sees(_PLAIN_DICE)
        is_dash = bool(before and sign and sign[1] == "-" and text.has_purpose)
        # After a dash, `battle` or `DR` is a word of the purpose.
        is_remark = is_dash and not is_plain and not text.sees(r"\d")
        if not sign or is_remark or not (term := read_term(text, self.named, self.revision)):
            text.at = start
            return []
        term = term._replace(sign=sign_of(sign[1]))
        if before and (found := re.compile(r"(\d+) (d[\d%]+)").match(text.text, begins)):
            head = f"{text.between(0, start)}{'+' if term.sign > 0 else '-'}{found[1]}"
            raise text.two_meanings(
                ("more dice in the same sum", f"{head}{found[2]}"),
                ("a modifier and then a second throw", f"{head}, {found[2]}"),
            )
        may_be_words = not re.compile(r"\d+d").match(text.text, begins)
        if (
            is_dash
            and may_be_words
            and sign[0].endswith(" ")
            and text.words_follow(f"{BREAK}| {_PLAIN_DICE}")
        ):
            raise text.dice_or_purpose(start, "dice to subtract")
        return [term]

    def _repeats(self, begins: int) -> int | None:
        """Read how many times the throw is made, if that is said after it."""
        text, start = self.text, self.text.at
        if found := text.take(rf"(?:x| ?\*| times) ?(\d++){ALONE}"):
            dice, times = text.between(begins, start), found[1]
            raise text.two_meanings(
                (f"{times} separate throws", f"{dice} x{times}"),
                (f"one throw, which you then multiply by {times} yourself", f"{dice} for ... times {times}"),
            )
        times = (
            rf"x ?(\d++){ALONE}(?!-\d)|({NUMBER}) times\b|(\d++)x(?={MARK})|(twice|thrice)\b(?! as | the )"
        )
        if found := text.take(rf",? (?:{times})") or text.take(rf" ?\((?:{times})\)"):
            return 2 + (found[4] == "thrice") if found[4] else number_in(found[1] or found[2] or found[3])
        return None

    def _check_alike(self, terms: list[Term]) -> None:
        """Refuse a sum that mixes dice that are added with dice that are counted."""
        text, start = self.text, self.text.at
        if any(term.has_names for term in terms):
            if not all(term.has_names and term.sign > 0 for term in terms):
                raise InputError(
                    f"Named faces are counted and not added up, so `{short(text.between(0, start))}` "
                    "cannot be rolled. Put a comma before other dice, and leave out any modifier."
                )
            return
        targets = [term.target for term in terms if term.target]
        if targets and all(term.target and term.sign > 0 for term in terms):
            return
        if targets or (len(terms) > 1 and take_target(text)):
            needs = str(targets[0]) if targets else text.between(start, text.at).lstrip(", ")
            die = next(term for term in terms if term.sides)._replace(sign=1, target=None)
            plain = written([term._replace(target=None) for term in terms])
            raise text.two_meanings(
                ("a total to compare with that number", f"{plain} for {needs} {text.after(text.at)}"),
                ("a count of hits, with any modifier worked into the number", f"{written([die])}>=NUMBER"),
            )
