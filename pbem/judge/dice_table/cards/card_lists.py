"""Lists of cards as lines spell them: `1-110`, `4 x German, End of turn`, `"4 Panzer"`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pbem.errors import InputError

MOST_CARDS = 1_000  # in one deck
LONGEST_NAME = 60

_NUMBER = r"(?:0|[1-9][0-9]{0,5})"
_ITEM = r'(?:"[^"]*"|[^,;"])+'
_RANGE = r"#?([0-9]{1,6}) ?(?:[-–—−]|\.\.+|…| to | through ) ?#?([0-9]{1,6})"
_COPIES_FIRST = r"([0-9]+)(?: ?[x×*] | ?×|x(?=[A-Z\"]|[a-z]{3}))(.+)"
_COPIES_LAST = r"(.+?) \(?[x×] ?([0-9]+)\)?"


def read_cards(text: str, is_new: bool = False) -> tuple[str, ...]:
    """Return the name of each card in a list. For cards that are `is_new`, doubtful names are refused."""
    text = re.sub("[“”„]", '"', text)
    if text.count('"') % 2:
        raise InputError("A quote mark is not closed.")
    cards: list[str] = []
    for item in filter(None, map(str.strip, re.findall(_ITEM, text))):
        copies, names = _item(item, is_new)
        if len(cards) + copies * len(names) > MOST_CARDS:
            raise InputError(f"A deck can have at most {MOST_CARDS:,} cards.")
        cards += [str(name) for name in names for _ in range(copies)]
    if not cards:
        raise InputError("No card is named.")
    return tuple(cards)


def _item(item: str, is_new: bool) -> tuple[int, range | list[str]]:
    """Return how many copies one item of a list asks for, and of which cards."""
    copies = "1"
    if found := re.fullmatch(_COPIES_FIRST, item) or re.fullmatch(r"([0-9]+) X (.+)", item):
        copies, item = found[1], found[2].strip()
    elif found := re.fullmatch(_COPIES_LAST, item):
        item, copies = found[1], found[2]
    elif is_new and (found := re.fullmatch(r"([0-9]{1,3}) (\D.*)", item)) and not re.fullmatch(_RANGE, item):
        raise InputError(
            f"`{item}` may be {found[1]} cards or one. Write `{found[1]} x {found[2]}` for several, "
            f'or `"{item}"` for one card of that name.'
        )
    if not (count := int(copies[:9])):
        raise InputError(f"`0 x {item}` is no card at all.")
    if found := re.fullmatch(_RANGE, item):
        if int(found[1]) > int(found[2]):
            raise InputError(f"`{item}` counts downwards. If it is one card's name, put it in quotes.")
        return count, range(int(found[1]), int(found[2]) + 1)
    if is_new and re.fullmatch(rf'[^"]+ {_RANGE}', item):
        raise InputError(
            f"`{item}` ends in a range of numbers. A deck's name is one word, and a comma comes before a "
            "range. If it is one card's name, put it in quotes."
        )
    if is_new and re.match(rf"(?:{_RANGE}|[0-9]+(?= [0-9]+\b)) ", item):
        raise InputError(
            f"`{item[:LONGEST_NAME]}` may be several cards or one. Put commas between cards, and nothing "
            "after the last. If it is one card's name, put it in quotes."
        )
    return count, [_name(item)]


def _name(item: str) -> str:
    name = item[1:-1].strip() if item[0] == item[-1] == '"' else re.sub(r"^#(?=[0-9]+$)", "", item)
    if not name or '"' in name:
        raise InputError(f"`{item[:LONGEST_NAME]}` cannot name a card. Quotes go around a whole name.")
    if len(name) > LONGEST_NAME:
        raise InputError(
            f"A card's name can have at most {LONGEST_NAME} characters. Put commas between the cards."
        )
    return name


def written_cards(names: Iterable[str]) -> str:
    """Return the cards, in their order, in the one spelling that a transcript stores."""
    return ", ".join(_written([(name, len(list(same))) for name, same in groupby(names)]))


def _written(runs: list[tuple[str, int]]) -> Iterator[str]:
    def series(at: int) -> tuple[bool, int]:
        """Return a key that single cards with consecutive numbers share."""
        name, copies = runs[at]
        return (True, int(name) - at) if copies == 1 and re.fullmatch(_NUMBER, name) else (False, at)

    for _, places in groupby(range(len(runs)), series):
        if len(group := [runs[at] for at in places]) > 2:
            yield f"{group[0][0]}-{group[-1][0]}"
            continue
        for name, copies in group:
            yield f"{copies} x " * (copies > 1) + (name if re.fullmatch(_NUMBER, name) else f'"{name}"')
