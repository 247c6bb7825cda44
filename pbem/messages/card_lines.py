"""Telling a dice table's lines about cards from talk that only begins like one, such as "Take care"."""

import difflib
import re

from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.typed_cards import CARD_VERBS, COUNT, PIECES, TO_DECK, CardNames, card_verb

_ANY_VERB = "|".join(CARD_VERBS)
_MISTYPED = ["deck", "draw", "take", "show", "discard", "return", "shuffle"]
_MOST_COMPARED = 50  # names, with one that may be misspelled
_LAST_WORDS = 600  # characters, which hold a deck's name and any purpose
_LEAD_IN = re.compile(
    r"(?:(?:[a-z]\)|[0-9]{1,2}:|(?:i|we)(?:['’]ll)?|will|and|then|also|now|next|first|ok|so|ps:?),? ){1,4}",
    re.I,
)
_THEN = r"(?:[.!]?$| ?[,(:–—-]| (?:and|for|from|as|face|please|&)\b)"  # what may follow an order's cards
_ON_THE_MAP = (
    r"(?:step|loss|hit|hex|unit|arm(?:y|ie)|corp|division|space|area|point|casualtie|day|week|minute)e?s?\b"
)
_NUMBERED = rf"#?[0-9]+(?![\w:])(?! (?:\S+ )?{_ON_THE_MAP})"  # "Take 2 step losses" is talk
_COUNTED = rf"(?:{COUNT} )?(?:more )?(?:{PIECES}\b|from \S+(?:$| for ))|{COUNT}(?: more)?\.?$"
_NEW_DECK = r"(?!(?:is|was|has|looks|seems|feels|must|should|will) )\S+"


class CardWords:
    """The names of a table's decks and cards, with those of any deck that the mail itself makes."""

    def __init__(self, state: TableState, text: str) -> None:
        new = re.findall(r"^\W*(?:deck|cup) ([\w-]{1,30})", text, re.I | re.M)[:100]
        self._decks = f"(?:{'|'.join(map(re.escape, [*state.decks, *new])) or '(?!)'})(?![\\w-])"
        self._has_decks = bool(state.decks or new)
        self.names = CardNames(state)

    def is_order(self, line: str) -> bool:
        """Return whether a line is meant as an order about cards, rightly written or not."""
        words = re.split(r" #(?![0-9])", line.partition(" ")[2])[0].strip().lower()
        if not (verb := card_verb(line)):
            return False
        if verb == "deck":
            cards = r".*(?:[0-9] ?[-–x×]|,.*,|:)|: | \S+, " if line[:3].lower() == "cup" else ""
            return bool(re.match(f"{_NEW_DECK}(?:{cards})", words))
        if re.search(rf"(?:^|\b{TO_DECK} ){self._decks}", words, re.I):
            return True
        if verb == "shuffle":
            return bool(re.fullmatch(r"(?:the )?(?:\S*|\S+ (?:deck|cup|pile)\.?)", words))
        if verb in ("draw", "take"):
            loosely = rf"|{_NUMBERED}|{COUNT} {self._decks}" * self._has_decks
            return bool(re.match(_COUNTED + loosely, words, re.I))
        if verb == "add":  # "Add 1 for the river" is about a roll
            return bool(re.match(r"[0-9]+(?:\.?$| ?[-–x×,]| to \S+$)|\S+ to \S+$", words)) and self._has_decks
        if line.lower().startswith("show") and re.search(r". from \S+$", words):
            return True
        is_surely = verb == "discard" or line.lower().startswith("put back")
        return self._has_decks and (is_surely or self._begins_with_card(words))

    def is_stray(self, line: str) -> bool:
        """Return whether a line that is no order has one inside it, or would be one but for a slip."""
        line = line[:2_000]
        inside = (
            rf"\b(?:{_ANY_VERB})(?:s|ing)? (?:[^ ]+ ){{0,12}}{TO_DECK} {self._decks}|[0-9] from {self._decks}"
            rf"|\b(?:draw|take|pull) {COUNT} {PIECES}\b|\b(?:re)?shuffle (?:the )?{self._decks}"
            r"|\b(?:and|then|also) (?:draw|take|show|discard|return) #?[0-9]+(?:$|[.,]| for )"
            r"|deck [\w-]+:? [0-9]+ ?(?:[-–] ?[0-9]|[x×] )"
        )
        if re.search(inside, line, re.I):
            return True
        lead_in = _LEAD_IN.match(line)
        rest = line[lead_in.end() :] if lead_in else line
        is_led = bool(lead_in and self._has_decks and self.is_order(rest))
        return is_led or self._has_mistyped_verb(rest) or (self._has_decks and self._is_nearly_order(rest))

    def ends_in_list(self, order: str) -> bool:
        """Return whether an order about cards, as far as it goes, ends in a list of them."""
        if (verb := card_verb(order)) in (None, "deck", "draw", "take", "shuffle"):
            return verb == "deck"
        return not re.search(rf" {TO_DECK} {self._decks}| for (?-i:[a-z])", order[-_LAST_WORDS:], re.I)

    def _has_mistyped_verb(self, line: str) -> bool:
        first, _, rest = line.partition(" ")
        if card_verb(line) or len(first) <= (3 if rest else 5):
            return False
        near = difflib.get_close_matches(first.lower()[:20], _MISTYPED, 1, 0.75)
        if near == ["deck"]:
            return bool(re.match(r"\S+ [0-9]+ ?[-–x×]", rest))
        names_cards = (
            not rest or re.search(rf"[0-9]|{self._decks}", rest, re.I) or self._begins_with_card(rest)
        )
        return bool(near and names_cards and self.is_order(f"{near[0]} {rest}"))

    def _is_nearly_order(self, line: str) -> bool:
        """Return whether a line asks for cards in words that the table lacks, or misspells its card."""
        if re.match(rf"(?:deal|pick)(?: me)? {COUNT}(?: {PIECES}\b|\.?$)|draw(?: again)?\.?$", line, re.I):
            return True
        if card_verb(line) == "add":
            return len(line.split()) == 2
        if card_verb(line) not in ("show", "return"):
            return False
        named = re.split(r" for | as |[,.!(]", line.partition(" ")[2].casefold())[0].strip()
        alike = [name for name in self.names.keys if name[:1] == named[:1]][:_MOST_COMPARED]
        return self.names.after_first(line.partition(" ")[2]) is not None or bool(
            difflib.get_close_matches(named[:60], alike, 1, 0.8)
        )

    def _begins_with_card(self, words: str) -> bool:
        bare = re.sub(rf"^(?:the |my )?(?:{PIECES} )?", "", words.casefold()[:200])
        rests = (self.names.after_first(one) for one in (words, bare))
        follows = rf"[\"”'’]?(?:{_THEN}| (?:back|to|in|into) )"
        return bool(re.match(rf'["“][^"”]*["”]{_THEN}|{_NUMBERED}', bare)) or any(
            rest is not None and re.match(follows, rest) for rest in rests
        )
