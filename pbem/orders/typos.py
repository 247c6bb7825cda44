"""Helps to recognise typos: look-alike letters, and words that are nearly right."""

import unicodedata
from collections.abc import Iterable

_LOOK_ALIKES = str.maketrans(
    "аеорсухіѕјкмтнвԁԛԝАВЕКМНОРСТХУІЅЈοναιρτυκΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "aeopcyxisjkmthbdqwABEKMHOPCTXYISJovaiptukABEZHIKMNOPTYX",
)


def latin(text: str) -> str:
    """Return the text with look-alike and accented letters replaced by plain Latin ones."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_LOOK_ALIKES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def nearest(word: str, choices: Iterable[str], strict: bool = False) -> str | None:
    """Return the choice nearest to `word` and within two typos of it, or None.

    A three-letter choice allows one typo, and a shorter one never matches. `strict` allows one typo, which
    must keep the first letter unless that letter is damaged or swapped with the next.
    """
    best, fewest = None, 3
    for choice in choices:
        allowed = 1 if strict or len(choice) < 4 else 2
        if abs(len(choice) - len(word)) > allowed or len(choice) < 3:
            continue
        if strict and word[0] not in (choice[0], "\ufffd") and sorted(word) != sorted(choice):
            continue
        slips = _slips(word, choice, allowed)
        if slips <= allowed and slips < fewest:
            best, fewest = choice, slips
    return best


def _slips(a: str, b: str, most: int) -> int:
    """Count the letters added, dropped, changed or swapped between two words. Stops searching past `most`."""
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    if not a or not b:
        return len(a) + len(b)
    if not most:
        return 1
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return 1 + min(_slips(x, y, most - 1) for x, y in rests)
