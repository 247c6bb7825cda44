"""Telling a dice table's lines about cards from talk that only begins like one, such as "Take care"."""

import difflib
import re

from pbem.judge.dice_table.state import TableState
from pbem.judge.dice_table.typed_cards import CARD_VERBS, COUNT, PIECES, TO_DECK, card_verb

_ANY_VERB = "|".join(CARD_VERBS)


class CardWords:
    """The names of a table's decks and cards, with those of any deck that the mail itself makes."""

    def __init__(self, state: TableState, text: str) -> None:
        new = re.findall(r"^\W*(?:deck|cup) ([\w-]{1,30})", text, re.I | re.M)[:100]
        self._decks = f"(?:{'|'.join(map(re.escape, [*state.decks, *new])) or '(?!)'})(?![\\w-])"
        self._cards = {name.casefold() for deck in state.decks.values() for name in deck.names}

    def is_order(self, line: str) -> bool:
        """Return whether a line is meant as an order about cards, rightly written or not."""
        words = re.split(r" #(?![0-9])", line.partition(" ")[2])[0].strip().lower()
        if not (verb := card_verb(line)):
            return False
        if re.search(rf"(?:^|\b{TO_DECK} ){self._decks}", words, re.I):
            return True
        if verb == "deck":
            return bool(re.match(r"\S+ .*[0-9] ?x" if line[0] in "Cc" else r"\S+$|\S+ .*[0-9,]", words))
        if verb == "shuffle":
            return len(words.split()) <= 2
        if verb in ("draw", "take"):
            shape = rf"[0-9]|(?:{COUNT} )?(?:more )?(?:{PIECES}\b|from \S+(?:$| for ))|(?:one|two|three)\.?$"
            return bool(re.match(shape, words))
        is_surely = verb == "discard" or line.lower().startswith("put back")
        from_a_deck = line.lower().startswith("show") and re.search(r". from \S+$", words)
        return bool(is_surely or from_a_deck or self._begins_with_card(words))

    def is_stray(self, line: str) -> bool:
        """Return whether a line that is no order has one inside it, or would be one but for a slip."""
        first, _, rest = line.partition(" ")
        if not card_verb(line) and len(first) > 3:
            near = difflib.get_close_matches(
                first.lower()[:20], ["deck", "draw", "take", "show", "discard", "return", "shuffle"], 1, 0.75
            )
            if near and (rest or len(first) > 5) and self.is_order(f"{near[0]} {rest}"):
                return bool(
                    re.search(rf"[0-9]|{self._decks}", rest, re.I) or self._begins_with_card(rest) or not rest
                )
        inside = (
            rf"\b(?:{_ANY_VERB})(?:s|ing)? (?:[^ ]+ ){{0,12}}{TO_DECK} {self._decks}|[0-9] from {self._decks}"
            rf"|\b(?:draw|take|pull) {COUNT} {PIECES}\b|\b(?:re)?shuffle (?:the )?{self._decks}"
            r"|\b(?:and|then|also) (?:draw|take|show|discard|return) #?[0-9]+(?:$|[.,]| for )"
        )
        return bool(re.search(inside, line[:2_000], re.I))

    def _begins_with_card(self, words: str) -> bool:
        words = re.sub(rf"^(?:the |my )?(?:{PIECES} )?", "", words.casefold()[:200])
        starts = (words[: end.start()] for end in re.finditer(r"$|[,.]| (?:and|for|from|to|in|&) ", words))
        return bool(re.match(r'["“]|#?[0-9]+(?![\w:])', words)) or any(
            start in self._cards for start in starts
        )
