"""Reading a line about cards or chits, as a player typed it."""

import re
from collections.abc import Iterable
from typing import cast

from pbem.errors import InputError
from pbem.judge.dice_table.cards.card_lists import read_cards, written_cards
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
from pbem.text import listed

CARD_VERBS = {
    **{
        verb: verb
        for verb in ("deck", "draw", "take", "show", "discard", "return", "shuffle", "add", "remove")
    },
    **{"cup": "deck", "pull": "draw", "play": "show", "reveal": "show", "reshuffle": "shuffle"},
    "put": "put back",
}
"""The verb that each first word of a line stands for."""

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
COUNT = rf"(?:[0-9]{{1,9}}|an?|another|{'|'.join(_NUMBERS)})"
PIECES = r"(?:cards?|chits?|counters?|tiles?)"
TO_DECK = r"(?:from|out of|off|(?:back )?(?:to|into|in))(?: the| my)?"
_COMMENT = r"(?:^| )#(?![0-9]) ?(.*)"
_HIDES = (
    r"face[ -]?down|secretly|in secret|^hidden$|^secret$|^blind$|\b(?:my|opening|new|in|to) hand\b|^hand$"
)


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
        name = re.sub(r"^(?:the )?(.*?)(?:(?<=\w) (?:deck|cup))?\.?$", r"\1", words.lower())
        return ShuffleLine(_deck(name, state).name)
    what, deck, purpose = _split(re.sub("^back ", "", words, flags=re.I), verb, state)
    if verb in ("draw", "take"):
        # Any other comment is dropped, since it may well name a hidden card.
        purpose = purpose or (comment[1] if comment and verb == "draw" else "")
        _refuse_other_face(verb, purpose)
        return CountLine(cast(CountVerb, verb), _count(what, verb, deck), deck.name, purpose)
    cards = _spelled(read_cards(what, True), deck.names) if verb == "add" else _cards_of(deck, what)
    if verb in FACE_DOWN:
        _refuse_other_face(verb, purpose)
        for card in cards:
            if re.search(rf"(?<!\w){re.escape(card)}(?!\w)", purpose, re.I):
                raise InputError(f"What it is for is public, and names {written_cards([card])}. Reword it.")
    return CardsLine(cast(CardsVerb, verb), cards, deck.name, purpose)


def _outside_quotes(words: str) -> str:
    """Return the words with what stands in quotes blanked out, letter for letter."""
    return re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), words)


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
    cards = read_cards(re.sub(r"(?<=[0-9])\.$", "", found[2]), is_new=True)
    return CardsLine("deck", _spelled(cards, ()), found[1].lower())


def _split(words: str, verb: str, state: TableState) -> tuple[str, Deck, str]:
    """Return what a line moves, its deck and its purpose. A card's name may hold `from` or `for`."""
    bare = _outside_quotes(words)
    clauses = list(re.finditer(rf"(?:^| ){TO_DECK} (?=([\w-]+)((?: deck| cup)?))", bare, re.I))
    if named := next((one for one in clauses if one[1].lower() in state.decks), None):
        rest = words[named.end(2) :].strip()
        purpose = re.sub(r"^[,:-]? ?(?:for\b:? ?)?|^\.$", "", rest, count=1, flags=re.I).removeprefix(".")
        if purpose and verb in FACE_DOWN and not re.match(r",? ?for\b", rest, re.I):
            raise InputError(
                f"`{verb}` is face down, and `{purpose[:60]}` would be public. Leave that out, or put `for` "
                "before it. To discard a card face up, `show` it."
            )
        return words[: named.start()], state.decks[named[1].lower()], purpose.strip()
    mark = re.search(r"(?:^| )for\b:? ?", bare, re.I)
    what, purpose = (words[: mark.start()], words[mark.end() :]) if mark else (words, "")
    for deck in state.decks.values():
        if _spelling(words, deck.names) and len(state.decks) == 1:
            return words, deck, ""
        if verb in ("draw", "take") and re.search(rf"(?:^| ){re.escape(deck.name)}$", what, re.I):
            return what[: -len(deck.name)].strip(), deck, purpose
    last = next((one for one in clauses if one.end(2) == len(what.rstrip("."))), None)
    if last and not any(_spelling(what, deck.names) for deck in state.decks.values()):
        return what[: last.start()], _deck(last[1].lower(), state), purpose
    return what, _deck("", state, f"`{preposition(verb)} NAME`"), purpose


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
    count = int(word) if word.isdigit() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1
    if not count:
        raise InputError(f"`{verb} 0` moves no card.")
    return count


def _refuse_other_face(verb: str, purpose: str) -> None:
    if verb == "draw" and re.search(_HIDES, purpose, re.I):
        raise InputError(
            "This may be face up or hidden. Write `take` for your hidden hand. `draw` is face up, and then "
            "leave out the words that say otherwise."
        )
    if verb != "draw" and re.search("face[ -]?up", purpose, re.I):
        raise InputError(f"`{verb}` is hidden. For face up, write `{'draw' if verb == 'take' else 'show'}`.")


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
    return name.casefold().replace("’", "'")


def _spelling(typed: str, names: list[str]) -> str:
    """Return the name that was meant, whatever the case of its letters, or "" if there is none."""
    by_key = {_key(name): name for name in names}
    tries = (
        typed,
        typed.removesuffix("."),
        typed.lstrip("0"),
        re.sub("^(?:an?|the) ", "", typed, flags=re.I),
    )
    return next((by_key[_key(one)] for one in tries if _key(one) in by_key), "")


def _spelled(cards: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """Return new cards, with names that differ only in case spelled as the first of them is."""
    by_key = {_key(name): name for name in names}
    return tuple(by_key.setdefault(_key(card), card) for card in cards)
