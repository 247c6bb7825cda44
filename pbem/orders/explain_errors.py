"""Explains why a line could not be parsed: what was expected, and a likely fix or an example."""

import re
import unicodedata

from lark.exceptions import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from pbem.orders.building.line_parser import line_parser
from pbem.orders.classify import guessed_verb, lacks_standing, may_name_units, stated_verb, words_of
from pbem.orders.members import action_of
from pbem.orders.model import (
    HoldBack,
    Order,
    OrderError,
    Place,
    Reserve,
    Resign,
    Salt,
    Say,
    Sentence,
    Standing,
    Verbless,
)
from pbem.orders.parser import is_unfinished, keywords, parse_line
from pbem.orders.typos import latin, nearest
from pbem.orders.words import VERBS, part_named
from pbem.orders.write import write_order
from pbem.text import listed

EXAMPLES = {
    "move": "move HVY1 0612 0611",
    "second": "second move GEV1 0615 0616",
    "fire": "fire HVY1, MSL1 at O1 main else O1 treads",
    "attack": "attack O1 main with HVY1, MSL1",
    "if": "if HVY1 destroyed then fire O1 missile at HWZ1",
    "place": "place HVY at 0412 1211",
    "reserve": "reserve 8 HVY, 12 GEV",
    "schedule": "schedule TRAIN1 turn 6",
    "arm": "arm TRAIN1 with 2 guns",
    "ceasefire": "ceasefire",
    "detonate": "detonate O1",
    "mines": "mines 0611 0712",
    "bail": "bail INF1",
    "shove": "shove HVY1 0611",
    "clear": "clear 0611 with INF1, INF2",
    "repair": "repair 0611 with INF1",
    "demolish": "demolish 0611 with INF1 to 0612",
    "level": "level INF1 roof",
    "disable": "disable HVY2",
    "group": "group HVY1, HVY2",
    "charge": "charge HVY1 0612 0611",
    "kamikaze": "kamikaze MC1 at HVY2",
    "jump": "jump O1 0611",
    "overrun": "overrun 0611 with GEV1, GEV2",
    "launch": "launch MC1 via 0610 0609 at 0608",
    "split": "split INF1 1 as INF9",
    "join": "join INF1, INF9",
    "mount": "mount INF1 on HVY1",
    "dismount": "dismount INF1",
    "speed": "speed TRAIN1 4/5",
    "standing": "standing groups 2",
    "say": "say See you at the command post",
    "salt": "salt any words you like",
    "pass": "pass",
    "pause": "pause",
    "resign": "resign your-game",
    "orders": "orders ridge-run turn 3",
    "end": "end",
    "ram": "move HVY1 0612 ram 0611",
}

# The grammar's terminals in a player's words. Synonyms are left out.
_EXPECTED = {
    "ID": "a name such as HVY1",
    "HEX": "a hex such as 0612",
    "NUMBER": "a number up to 99",
    "MAIN": "a part such as main",
    "GAME": "the game's name",
    "CODE": "the reply code",
    "TEXT": "some words",
    "CHOICE": "a choice",
    "LESSTHAN": "a comparison such as <=",
    "RPAR": '")"',
    "_MOVE": '"move"',
    "_FIRE": '"fire"',
    **{word.upper(): f'"{word}"' for word in ("at", "with", "else", "then", "destroyed", "disabled")},
    **{word.upper(): f'"{word}"' for word in ("as", "turn", "code", "to")},
    "_TOWARD": '"toward"',
    "RAM": '"ram"',
    "OFF": '"off"',
    "$END": "the end of the line",
}
_MOST_EXPECTED = 6
_PIECE = re.compile(r"\w+|\S")
_AS_DIGITS = str.maketrans("oOlI", "0011")
_TALK = 'If it is not an order, start it with "say" or "#", or put "end" above it.'


def explain(text: str, error: UnexpectedInput) -> str:
    """Return the message that tells a player why this line failed to parse, and how to mend it."""
    position = _position(text, error)
    verb = stated_verb(text)
    found = piece[0][:30] if (piece := _PIECE.search(text, position)) else ""
    if odd := next((letter for letter in text if letter.isalpha() and not letter.isascii()), None):
        cause = f'"{odd}" is not a plain letter ({unicodedata.name(odd, "unknown").lower()}).'
    elif verb is None and not _begins_well(text[:position]):
        position = 0
        cause = (
            f'Expected an order such as move, fire or place, but the line begins "{text.split()[0][:30]}".'
        )
    else:
        before = " ".join(text[:position].split()[-3:])[-40:]
        instead = f'found "{found}"' if found else "the line ends there"
        cause = f'Expected {_expected(text[:position])} after "{before}", but {instead}.'
    if fixed := _repair(text, position) or (position and _repair(text, 0)):
        return f"{cause} Did you mean: {fixed}"
    words = words_of(text)
    meant = verb or guessed_verb(text) or (VERBS.get(nearest(words[0], VERBS) or "") if words else None)
    if "ram" in words and (meant in (None, "move") or not verb):
        meant = "ram"
    return " ".join(filter(None, (cause, _hint(verb, found, words), f"Example: {EXAMPLES[meant or 'move']}")))


def slip_in(text: str) -> str | None:
    """Return advice for a line that may parse only because a mistyped verb passes for a unit's name."""
    if fixed := _repair(text, 0):
        return f'Expected an order, but the line begins "{text.split()[0][:30]}". Did you mean: {fixed}'
    return None


def _begins_well(start: str) -> bool:
    """Whether the part of a line that did parse is enough to show that it began as an order does."""
    words = words_of(start)
    return len(words) > 1 and (words[0] in keywords() or may_name_units(words[0]))


def _position(text: str, error: UnexpectedInput) -> int:
    """Return the index of the word or character at which parsing failed."""
    position = error.pos_in_stream or 0
    if is_unfinished(error) or position >= len(text):  # the text may have lost a comma at its end
        return len(text)
    if isinstance(error, UnexpectedCharacters | UnexpectedToken) and text[position].isalnum():
        while position and text[position - 1].isalnum():
            position -= 1
    return position


def _expected(start: str) -> str:
    """Return, in a player's words, what could follow `start`, the part of a line that did parse."""
    try:
        tokens = list(line_parser().lex(start))
        if any(token.type == "LONG_FIRE" for token in tokens):
            return _expected(f"{start} ")  # word by word, it shows what else could follow
        accepted = line_parser().accepted_after(tokens)
    except (UnexpectedInput, OrderError):
        return "something else"
    names = [name for terminal, name in _EXPECTED.items() if terminal in accepted]
    if len(names) > _MOST_EXPECTED:  # a number or a weapon can follow nearly any unit
        names = [name for name in names if name not in (_EXPECTED["NUMBER"], _EXPECTED["MAIN"])][
            :_MOST_EXPECTED
        ]
    return listed(names or ['"on"' if "ON" in accepted else "something else"], "or")


def _hint(verb: str | None, found: str, words: list[str]) -> str:
    found = found.lower()
    if verb == "if" and found in VERBS and "then" not in words:
        return 'Put "then" between the condition and the order.'
    if verb == "if" and VERBS.get(found) in ("say", "salt", "pass", "pause", "resign", "place", "standing"):
        return f'"{found}" cannot have a condition.'
    if found == "if":
        return "A condition goes first: if ... then, and then the order."
    if verb and found in VERBS:
        return "Write one order on each line."
    if "then" in words and words[-1] != "then" and part_named(words[-1]):
        return "For a second choice of target write `else`, and for an attack by each unit, `each`."
    if found.isdigit() and len(found) > 4:
        return "A hex has four digits, and a space between it and the next."
    return "" if any(letter.isdigit() for word in words for letter in word) and verb else _TALK


def _repair(text: str, position: int) -> str | None:
    """Return the order that the line would be with one word corrected, or None.

    The result is only ever suggested, never played.
    """
    if lacks_standing(text) and isinstance(order := parse_line(f"standing {text}"), Order):
        return write_order(order)
    plain = latin(text)
    guesses = [plain] if plain != text else []
    pieces = list(_PIECE.finditer(plain))
    at = next((index for index, piece in enumerate(pieces) if piece.end() > position), len(pieces))
    # A misspelt word may pass for a unit's name, so the parser can stop a word or two late.
    for piece in reversed(pieces[max(0, at - 2) : at + 1]):
        word = piece[0]
        if word.lower() in keywords():
            continue
        if any(letter.isdigit() for letter in word):
            fixes = [word.translate(_AS_DIGITS)] if word[0].isdigit() or len(word) == 4 else []
            fixes += [f"O{word[1]}"] if len(word) == 2 and word[0] == "0" else []
        else:
            choices = VERBS if piece.start() == 0 else sorted(keywords())
            fixes = [fix for fix in choices if nearest(word.lower(), (fix,))]
            fixes.sort(key=lambda fix: not nearest(word.lower(), (fix,), strict=True))
        guesses += [plain[: piece.start()] + fix + plain[piece.end() :] for fix in fixes[:4]]
    if position == 0 and len(pieces) > 1:
        rest = plain[pieces[0].end() :].lstrip(" ,")
        guesses += [f"move {plain}", f"fire {plain}", rest, f"move {rest}", f"fire {rest}"]
    for guess in guesses if len(text) < 200 else ():
        order = parse_line(guess)
        if isinstance(order, Order) and not (_invents_unit(order, guess) or _says_too_little(order)):
            return write_order(order)
    return None


def _says_too_little(order: Order) -> bool:
    """Whether a guess parses only as a form that nearly any few words fit, and so is no likely meaning."""
    orders = order.orders if isinstance(order, Sentence) else (order,)
    return any(isinstance(action_of(one), HoldBack | Verbless) for one in orders)


def _invents_unit(order: Order, guess: str) -> bool:
    """Whether the guess parses only by taking some stray word for a name."""
    if isinstance(order, Say | Salt | Standing | Resign | Place | Reserve):
        return False
    return any(token.type == "WORD" and token.lower() != "cp" for token in line_parser().lex(guess))
