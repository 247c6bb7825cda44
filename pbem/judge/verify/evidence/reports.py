"""Checking a report's text against a transcript: its head, the head's signature, and the dice it quotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.verify.evidence.feet import FOOT, Foot, Mismatch, foot_of, squeezed
from pbem.judge.verify.evidence.forks import accusation
from pbem.judge.verify.evidence.signed import Signed, signers
from pbem.text import counted
from pbem.trust.keys import signed_by
from pbem.trust.records import GameRecord
from pbem.trust.report_signature import Stamp

_DICE = re.compile(
    r"#(?P<one>\d{1,5})(?:rolls|=)(?P<face>\d{1,5})"
    r"|dice#(?P<first>\d{1,5})-\d+roll(?P<faces>\d{1,5}(?:\+\d{1,5})*)=(?P<total>\d{1,9})"
    r"|thesediceareinentry(?P<seq>\d{1,9})of|\(diceofentry(?P<title>\d{1,9})\)"
)


class ReportMatch(NamedTuple):
    """What was confirmed about a report that fits the transcript."""

    entries: list[int]  # the entry that is the head of each report in the text
    signed: bool  # whether every one of those heads is signed
    dice: int  # how many dice the text quotes, all of them correctly

    def __str__(self) -> str:
        signed = "rightly signed" if self.signed else "not signed, so it could prove no fork"
        dice = f" It quotes {counted(self.dice, 'die', 'dice')}, as rolled." if self.dice else ""
        return f"It belongs to this history: its head is entry {max(self.entries)}, and is {signed}.{dice}"


def check_report(history: list[Signed], text: str) -> ReportMatch:
    """Check a report's text against the transcript, and raise `Mismatch` if it does not fit.

    The text may hold several reports, as a forum thread does.
    """
    first = history[0].record
    assert isinstance(first, GameRecord)
    text = squeezed(text)
    for words in sorted(_players_words(history), key=len, reverse=True):
        text = text.replace(words, "")
    if not (feet := [foot_of(found) for found in FOOT.finditer(text)]):
        raise InputError("It has no head of its own. Give the whole report, with its last lines.")
    heads = [check_foot(history, first.game, foot) for foot in feet]
    dice = sum(_check_dice(history, report) for report in FOOT.split(text)[:: FOOT.groups + 1])
    return ReportMatch(heads, all(foot.signature for foot in feet), dice)


def _players_words(history: list[Signed]) -> Iterator[str]:
    """Yield the players' messages, salts and the like that could be mistaken for the judge's own words."""
    for signed in history:
        fields = signed.entry.fields()
        said = [event.get("text") for event in fields.get("events", ()) if isinstance(event, dict)]
        for words in (
            squeezed(text)
            for text in [*map(fields.get, ("salt", "reason", "name")), *said]
            if isinstance(text, str)
        ):
            if FOOT.search(words) or _DICE.search(words):
                yield words


def check_foot(history: list[Signed], game: str, foot: Foot) -> int:
    """Check the head and signature at the foot of a report, and return the number of the head's entry."""
    entries = [signed.entry for signed in history]
    hashes, head, last = [entry.hash for entry in entries], foot.head, len(entries) - 1
    if not foot.signature:
        if head not in hashes:
            raise Mismatch(
                last + 1, f"Its head is none of entries 0 to {last}, and has no signature to test."
            )
        return hashes.index(head)
    stamp = Stamp(game, seq := foot.seq, head)
    if foot.game.replace("_", "") != game.replace("_", ""):
        raise Mismatch(0, f"It is a report of {foot.game}, and this is the transcript of {game}.")
    known = signers(entries)
    if not (key := next((key for key in known if stamp.is_by(key, foot.signature)), None)):
        raise Mismatch(
            min(seq, last + 1), "Its signature is by no key of this game: it is forged or damaged."
        )
    if seq > last:
        reason = f"It has {known[key]}'s signature on entry {seq}, but this transcript ends at entry {last}"
        raise Mismatch(last + 1, f"{reason}. The transcript is older than the report, or was cut short.")
    if hashes[seq] == head:
        return seq
    if any(signed_by(key, entry.sig, entry.body) for entry in entries[seq:]):
        raise Mismatch(seq, accusation(known[key], key, seq, hashes[seq], head), proof=True)
    raise Mismatch(
        seq, f"Its entry {seq} is another. Give both players' transcripts to see who signed twice."
    )


def _check_dice(history: list[Signed], report: str) -> int:
    """Check the dice that one report quotes, and return how many there are.

    Each sheet's dice are numbered from 1. A section's title names their entry. In the longer wording a line
    below them does, which may come before the last of them.
    """
    seq: int | None = None  # of the dice being read, once it has been named
    unnamed: list[re.Match[str]] = []
    checked: set[tuple[int, int]] = set()
    titled = False
    for found in _DICE.finditer(report):
        if found["title"]:
            seq, quotes, titled = int(found["title"]), [], True
        elif titled and not found["seq"]:
            quotes = [found]
        elif found["seq"]:
            seq, quotes, unnamed = int(found["seq"]), unnamed, []
        elif seq is None or (int(found["one"] or found["first"]) == 1 and (seq, 1) in checked):
            seq, quotes = None, []
            unnamed.append(found)
        else:
            quotes = [found]
        for quote in quotes:
            assert seq is not None
            checked.update(_check_quote(history, seq, quote))
    return len(checked)


def _check_quote(history: list[Signed], seq: int, quote: re.Match[str]) -> Iterator[tuple[int, int]]:
    rolls = getattr(history[seq].record, "rolls", ()) if seq < len(history) else ()
    faces = [int(face) for face in (quote["face"] or quote["faces"]).split("+")]
    for number, face in enumerate(faces, int(quote["one"] or quote["first"])):
        true = rolls[number - 1] if 0 < number <= len(rolls) else "no such die"
        if face != true:
            raise Mismatch(
                seq, f"It gives die #{number} of entry {seq} as {face}; the transcript has {true}."
            )
        yield seq, number
    if quote["total"] and int(quote["total"]) != sum(faces):
        raise Mismatch(seq, f"It adds up the dice from #{quote['first']} of entry {seq} wrongly.")
