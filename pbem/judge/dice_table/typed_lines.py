"""Reading one line as a player typed it at a dice table. A line with no verb is a roll."""

import re
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.dice.typed_dice import read_dice, read_faces, split_roll
from pbem.judge.dice_table.lines import FacesLine, RollLine, TableLine, WordsLine
from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.typed_cards import COUNT, PIECES, CardNames, card_verb, read_card_line

LONGEST_LINE = 20_000
LONGEST_TEXT = 500  # of a purpose or a salt
LONGEST_SAY = 2_000

ROLL_VERB = re.compile(
    r"(?:[/!]r(?:oll)?|roll)(?![^\W\d]{2})(?![a-z]\b):? ?"
    r"|\[(?:roll|dice)(?:=(?P<label>[^\]]{0,500}))?\](?P<dice>[^\[]{0,300})\[/(?:roll|dice)\]",
    re.I,
)
WORDS_VERB = re.compile(r"(say|salt)(?:[:,] ?| |$)", re.I)
FACES_VERB = re.compile(r"faces (?:of |for )?(?!(?:of|for) )([\w-]+)(?: ?[:=] ?| )(.*,.*)", re.I)
# A bare D6 is left out: in a roll's purpose or a signature, it is more likely a square or a postcode.
SURELY_DICE = re.compile(
    r"\b\d+d(?:\d|%)|(?:\b(?:and|then|plus|also|roll|ps)|[,;/]r?) (?:an? )?d(?:[1-9]|%)"
    r"|[&+.:] (?:an? )?d\d+ for\b|\b(?:one|a|\d) (?:die|dice) for\b"
    r"|\b(?:and|then|plus|also|roll) (?:an? )?(?-i:DR|dr)\b",
    re.I,
)
_ROLLS_ON = re.compile(r"\b(?:and|then|also) roll for\b", re.I)


class TypedLine(NamedTuple):
    """A line as it was typed. `purpose` is set if a roll's purpose was given apart from its dice."""

    number: int | None
    text: str
    purpose: str | None = None


def read_line(text: str, state: TableState, purpose: str | None = None) -> TableLine:
    """Return the line that the text asks for at this table. Raises `InputError` with what is wrong."""
    if len(text) > LONGEST_LINE:
        raise InputError(f"A line can have at most {LONGEST_LINE:,} characters.")
    line: TableLine
    if found := WORDS_VERB.match(text):
        line = _words(found[1].lower(), text[found.end() :])
    elif found := FACES_VERB.fullmatch(text):
        line = FacesLine(found[1].lower(), read_faces(found[2]))
    elif card_verb(text):
        line = read_card_line(text, state)
    else:
        line = _roll(_without_verb(text), state, purpose)
    given = getattr(line, "purpose", "")
    if len(given) > LONGEST_TEXT:
        raise InputError(f"A purpose or a salt can have at most {LONGEST_TEXT} characters.")
    if purpose is None and (SURELY_DICE.search(given) or _ROLLS_ON.search(given)):
        raise InputError('What it is for has more dice in it. Give each roll a line that begins with "roll".')
    if purpose is None and _has_card_line(given, state):
        raise InputError("What it is for moves cards too. Give that a line of its own.")
    return line


def _words(verb: str, words: str) -> WordsLine:
    if verb == "say":
        if not 0 < len(words) <= LONGEST_SAY:
            raise InputError(f"Write 1 to {LONGEST_SAY:,} characters after `say`.")
        return WordsLine("say", words)
    if not words:
        raise InputError("The salt is empty. Give any words of your own.")
    if len(words) > LONGEST_TEXT:
        raise InputError(f"A purpose or a salt can have at most {LONGEST_TEXT} characters.")
    return WordsLine("salt", words)


def _without_verb(text: str) -> str:
    if not (found := ROLL_VERB.match(text)):
        return text
    rest = text[found.end() :].strip()
    if found["dice"] is None:
        return rest
    label, rest = (found["label"] or "").strip("\"' "), re.sub(r"^(?:for\b:?|[#:,-]) ?", "", rest, flags=re.I)
    return f"{found['dice']} for {label} {rest}" if label or rest else found["dice"]


def _roll(words: str, state: TableState, given: str | None) -> RollLine:
    words, name, column = " ".join(words.split()), "", ""
    first = re.match(r"(?:on )?(?:the )?([\w-]+)[:,]?(?: table\b)? ?", words, re.I)
    if first and (table := state.result_tables.get(first[1].lower())):
        name, (dice, column, purpose) = table.name, table.pick(words[first.end() :])
        if purpose and given is not None:
            raise InputError(f"`{purpose}` is neither a column of {name} nor a modifier.")
    elif given is not None:
        dice = read_dice(words, named=state.named_dice)
    else:
        dice, purpose = split_roll(words, state.named_dice)
        _refuse_late_table(purpose, state)
    if not (purpose := purpose if given is None else given):
        raise InputError("Say what the roll is for, so that nobody can choose that after seeing it.")
    return RollLine(dice, purpose, name, column)


def _refuse_late_table(purpose: str, state: TableState) -> None:
    """Refuse `roll 1d6 on crt 3-1`, which would look up no result."""
    if (found := re.match(r"on (?:the )?([\w-]+)", purpose, re.I)) and (
        name := found[1].lower()
    ) in state.result_tables:
        raise InputError(
            f"This may be a roll on the result table {name}, or plain dice. For the table, leave the dice "
            f"out: `roll {name} COLUMN for ...`. For plain dice, begin the purpose with other words."
        )


def _has_card_line(purpose: str, state: TableState) -> bool:
    """Return whether a purpose goes on to another order, which would be lost and might name a hidden card."""
    if not (purpose and state.decks):
        return False
    decks, names = "|".join(map(re.escape, state.decks)), CardNames(state)
    of_a_deck = rf"(?:from|to|in) (?:the )?(?:{decks})\b"
    moved = rf"#?[0-9]+(?:$|[,.)]| for )|{COUNT} (?:more )?{PIECES}\b|(?:.* )?{of_a_deck}|(?:{decks})\.?$"
    for join in re.finditer(r"(?:\b(?:and|then|also) |[,;.&] |\()(?:i )?", purpose, re.I):
        rest = purpose[join.end() :]
        what = rest.partition(" ")[2]
        if card_verb(rest) and (re.match(moved, what, re.I) or names.after_first(what) is not None):
            return True
        if re.match(rf"{COUNT} (?:more )?(?:{PIECES} )?from (?:the )?(?:{decks})\b", rest, re.I):
            return True
    return False
