"""Reading a line about cards or chits, as a player typed it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import cast

from pbem.errors import InputError
from pbem.judge.dice_table.cards.card_lists import LONGEST_NAME, read_cards, written_cards
from pbem.judge.dice_table.cards.decks import Deck
from pbem.judge.dice_table.lines import (
    DECK_NAME,
    FACE_DOWN,
    CardsLine,
    CardsVerb,
    CountLine,
    CountVerb,
    ShuffleLine,
    preposition,
)
from pbem.judge.dice_table.state import TableState
from pbem.text import NUMBERS, listed

CARD_VERBS = {
    **{
        verb: verb
        for verb in ("deck", "draw", "take", "show", "discard", "return", "shuffle", "add", "remove")
    },
    **{"cup": "deck", "pull": "draw", "play": "show", "reveal": "show", "reshuffle": "shuffle"},
    "put": "put back",
}
"""The verb that each first word of a line stands for."""

COUNT = rf"(?:[0-9]{{1,9}}|an?|another|{'|'.join(NUMBERS)})"
PIECES = r"(?:cards?|chits?|counters?|tiles?)"
TO_DECK = r"(?:from|out of|off|(?:back )?(?:to|into|in))(?: the| my)?"
_COMMENT = r"(?:^| )#(?![0-9]) ?(.*)"
_HIDES = r"face[ -]?down|secretly|in secret|(?:^|\()(?:hidden|secret|blind)\)?$"
_INTO_HAND = r"\b(?:my|opening|new|in|to) hand\b|^hand$"
_MORE_CARDS = r"(?:and|then|plus|also|twice|thrice|again)\b|[x×] ?[0-9]|[\W0-9]"


class CardNames:
    """The names of all a table's cards, other than numbers. They are public, wherever the cards are."""

    def __init__(self, state: TableState) -> None:
        self.keys = {_key(name) for deck in state.decks.values() for name in deck.names if not name.isdigit()}

    def after_first(self, words: str) -> str | None:
        """Return what follows the longest name that the words begin with, or None if there is no name."""
        words = _key(words[: 2 * LONGEST_NAME]).lstrip("\"“'‘")
        ends = [end.end() for end in re.finditer(r"\w(?!\w)|[.!?)]", words)]
        return next((words[end:] for end in reversed(ends) if words[:end] in self.keys), None)

    def any_in(self, line: str) -> bool:
        starts = re.finditer(r"(?<!\w)\w", line[:200])
        return any(self.after_first(line[start.start() :]) is not None for start in starts)


def card_verb(text: str) -> str | None:
    """Return the verb of a line that begins as one about cards does."""
    return CARD_VERBS.get(text.partition(" ")[0].lower().rstrip(":."))


def read_card_line(text: str, state: TableState) -> CardsLine | CountLine | ShuffleLine:
    """Return the line about cards that the text asks for. Raises `InputError` with what is wrong."""
    verb, words = str(card_verb(text)), re.sub("[“”„]", '"', text.partition(" ")[2])
    comment = re.search(_COMMENT, _outside_quotes(words))
    words = words[: comment.start() if comment else None].strip()
    if verb == "deck":
        return _new_deck(words)
    if verb == "shuffle":
        return _shuffle(words, state)
    what, deck, purpose = _split(re.sub("^back ", "", words, flags=re.I), verb, state)
    if verb in ("draw", "take"):
        # Any other comment is dropped, since it may well name a hidden card.
        purpose = purpose or (comment[1] if comment and verb == "draw" else "")
        _refuse_other_face(verb, purpose)
        return CountLine(cast(CountVerb, verb), _count(what, verb, deck), deck.name, purpose)
    cards = _new_cards(what, deck.names) if verb == "add" else _cards_of(deck, what)
    _refuse_other_face(verb, purpose)
    if verb in FACE_DOWN:
        for card in cards:
            if re.search(rf"(?<!\w){re.escape(card)}(?!\w)", purpose, re.I):
                raise InputError(f"What it is for is public, and names {written_cards([card])}. Reword it.")
    return CardsLine(cast(CardsVerb, verb), cards, deck.name, purpose)


def _outside_quotes(words: str) -> str:
    """Return the words with what stands in quotes blanked out, letter for letter."""
    return re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), words)


def _shuffle(words: str, state: TableState) -> ShuffleLine:
    discards = rf"(?:the )?discard(?:s| pile)(?: {TO_DECK} |$)"
    found = re.fullmatch(rf"(?:{discards}|the )?([\w-]*)(?: deck| cup)?[.!]?", words.lower())
    if not found:
        raise InputError(
            "Write only `shuffle` and the deck's name. To shuffle in just one card, `return` it from your "
            "hand, or `put back` one that is face up."
        )
    return ShuffleLine(_deck(found[1], state).name)


def _new_deck(words: str) -> CardsLine:
    found = re.fullmatch(rf"({DECK_NAME})(?: ?[:=] ?| )(?:(?:of|with) )?(?:{PIECES} (?=[0-9]))?(.+)", words)
    if not found:
        raise InputError(
            "Give the deck a name of one word, and then its cards: `deck events 1-110`, or "
            "`deck cup 4 x German, End of turn`."
        )
    if size := re.fullmatch(rf"([0-9]+) {PIECES}\.?", found[2], re.I):
        return CardsLine("deck", read_cards(f"1-{size[1]}"), found[1].lower())
    if found[2].isdigit():
        raise InputError(
            f"That may be {found[2]} cards, or one card called {found[2]}. Write `1-{found[2]}` for so many, "
            f'or `"{found[2]}"` for the one.'
        )
    return CardsLine("deck", _new_cards(found[2], ()), found[1].lower())


def _split(words: str, verb: str, state: TableState) -> tuple[str, Deck, str]:
    """Return what a line moves, its deck and its purpose. A card's name may hold `from` or `for`."""
    bare = _outside_quotes(words)
    clauses = list(re.finditer(rf"(?:^| ){TO_DECK} (?=([\w-]+)((?: deck| cup)?))", bare, re.I))
    if named := next((one for one in clauses if one[1].lower() in state.decks), None):
        purpose = _purpose(words[named.end(2) :].strip(), verb)
        return words[: named.start()], state.decks[named[1].lower()], purpose
    mark = re.search(r"(?:^| )for\b:? ?", bare, re.I)
    what, purpose = (words[: mark.start()], words[mark.end() :]) if mark else (words, "")
    for deck in state.decks.values():
        if _spelling(words, deck.names) and len(state.decks) == 1:
            return words, deck, ""
        if verb in ("draw", "take") and re.search(rf"(?:^| ){re.escape(deck.name)}$", what, re.I):
            return what[: -len(deck.name)].strip(), deck, purpose
    last = next((one for one in clauses if one.end(2) == len(what.rstrip("."))), None)
    if last and not any(_spelling(what, deck.names) for deck in state.decks.values()):
        if verb in ("return", "put back") and last[1].lower() == "hand" and "from" not in last[0].lower():
            raise InputError("A card goes into a hand only by `take`, and then the dice pick it.")
        return what[: last.start()], _deck(last[1].lower(), state), purpose
    return what, _deck("", state, f"`{preposition(verb)} NAME`"), purpose


def _purpose(rest: str, verb: str) -> str:
    """Return the purpose in the words after a deck's name. Without `for`, they may be meant otherwise."""
    if found := re.match(r"[,:-]? ?(?:for\b:? ?|(?:please)?[.!,]?$)", rest, re.I):
        return rest[found.end() :]
    _refuse_other_face(verb, rest := re.sub(r"^[:–—-] ?|^\((?=[^\W0-9].*\)$)|\)$", "", rest))
    if verb in FACE_DOWN:
        raise InputError(
            f"`{verb}` is face down, and `{rest[:60]}` would be public. Leave that out, or put `for` "
            "before it. To discard a card face up, `show` it."
        )
    is_plain = not re.match(_MORE_CARDS, rest, re.I) and not card_verb(rest)
    if (verb == "draw" and is_plain) or (verb == "show" and rest.lower().startswith("as ")):
        return rest
    raise InputError(
        f"`{rest[:60]}` may ask for more, or be what this is for. Give it a line of its own, or put `for` "
        "before it to tell everyone."
    )


def _deck(name: str, state: TableState, how: str = "its name") -> Deck:
    """Return the deck of this name. At a table with one deck, the name may be left out."""
    if name in state.decks or name not in ("", "deck", "cup", "hand", "pile") or not state.decks:
        return state.deck(name)
    if len(state.decks) > 1:
        raise InputError(f"Say which deck, with {how}: {listed(state.decks, 'or')}.")
    return next(iter(state.decks.values()))


def _count(what: str, verb: str, deck: Deck) -> int:
    if not (found := re.fullmatch(rf"({COUNT})?(?: more)? ?{PIECES}?\.?", what, re.I)):
        raise InputError(
            f"Give a number, as in `{verb} 2 from {deck.name}`. The dice pick the cards, so none is named."
        )
    word = (found[1] or "1").lower()
    count = int(word) if word.isdigit() else NUMBERS.get(word, 1)
    if not count:
        raise InputError(f"`{verb} 0` moves no card.")
    return count


def _refuse_other_face(verb: str, purpose: str) -> None:
    if verb == "show" and re.search(_HIDES, purpose, re.I):
        raise InputError(
            "This would show the card to everyone. Keep it until it is to be seen, or `discard` it face down."
        )
    if verb == "draw" and re.search(f"{_HIDES}|{_INTO_HAND}", purpose, re.I):
        raise InputError(
            "This may be face up or hidden. Write `take` for your hidden hand. `draw` is face up, and then "
            "leave out the words that say otherwise."
        )
    if verb in ("take", *FACE_DOWN) and re.search("face[ -]?up", purpose, re.I):
        raise InputError(f"`{verb}` is hidden. For face up, `{'draw' if verb == 'take' else 'show'}` it.")


def _cards_of(deck: Deck, what: str) -> tuple[str, ...]:
    """Return the cards that a list names, as the deck spells them. `and` or a space may stand for a comma."""
    if whole := _spelling(what, deck.names):
        return (whole,)
    if re.fullmatch(rf"(?!{PIECES}){COUNT} {PIECES}", what, re.I):
        raise InputError("Name each card. Nobody else is told which, unless you `show` it.")
    what = re.sub(rf"^(?:the |my )?{PIECES} (?=[#0-9])|(?<=,) and |(?<=[0-9\"])\.$", "", what, flags=re.I)
    if re.fullmatch(r'(?:#?[0-9]+|"[^"]*")(?:,? (?:and |& )?(?:#?[0-9]+|"[^"]*"))+', what, re.I):
        what = ", ".join(re.findall(r'[0-9]+|"[^"]*"', what))
    cards: list[str] = []
    for typed in read_cards(what):
        parts = [_spelling(part, deck.names) for part in re.split(" and | & ", typed, flags=re.I)]
        cards += [one] if (one := _spelling(typed, deck.names)) else parts if all(parts) else [typed]
    return tuple(cards)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold()).replace("’", "'")


def _spelling(typed: str, names: list[str]) -> str:
    """Return the name that was meant, whatever the case of its letters, or "" if there is none."""
    by_key = {_key(name): name for name in names}
    tries = (
        typed,
        typed.removesuffix("."),
        typed.removesuffix("!"),
        typed.strip("'‘’"),
        typed.lstrip("0"),
        re.sub("^(?:an?|the) ", "", typed, flags=re.I),
    )
    return next((by_key[_key(one)] for one in tries if _key(one) in by_key), "")


def _new_cards(text: str, names: Iterable[str]) -> tuple[str, ...]:
    """Return the new cards in a list, with names that differ only in case spelled as the first of them is."""
    text = re.sub(r"(?:(?<=[0-9\"])|(?<=[a-z]{3}))\.$", "", text)
    if last_and := re.search(r"(?<=,) and (?=[^,]+$)", _outside_quotes(text)):
        text = text[: last_and.start()] + text[last_and.end() :]
    by_key = {_key(name): name for name in names}
    return tuple(by_key.setdefault(_key(card), card) for card in read_cards(text, is_new=True))
