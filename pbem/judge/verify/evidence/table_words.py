"""Checking that the words of a dice table's report say just what its entries say."""

import re
import time
from collections.abc import Iterator, Sequence

from pbem.judge.dice_table.log import Told
from pbem.judge.dice_table.proof import TITLE
from pbem.judge.dice_table.report import LOG_TITLES, TITLES_BELOW_LOG, headline, log_blocks
from pbem.judge.verify.evidence.exact_words import Wording, letters, plain
from pbem.judge.verify.evidence.feet import Mismatch, squeezed
from pbem.judge.verify.evidence.proofs import Ending, endings_in, seems_a_report
from pbem.report.document.blocks import Block, CodeBlock, Item, Paragraph, sanitized
from pbem.trust.beacon import due_at
from pbem.trust.fault import quoted
from pbem.trust.records import NoticeRecord

# The titles that may stand above and below a report's log, and the start of a hand that the end opens.
_ABOVE = tuple(letters(title.lower()) for title in LOG_TITLES)
_BELOW = tuple(letters(title.lower()) for title in (*TITLES_BELOW_LOG, TITLE))
_OPENED_HAND = re.compile(r"at[\s>]+the[\s>]+end,[^.].{0,60}?\sholds\s.{1,20000}?\sfrom[\s>]+[\w-]+\.", re.S)
_NEARBY = 400  # characters in which to look for a title

# Words that only the log has. They are looked for in what is left when the true ones are taken out.
# They keep to the log's own grammar, since whoever passes a report on also writes of dice and cards.
_CARD = r'(?:\d+ x )?(?:"[^"]{1,200}"|\d+(?:-\d+)?)'
_CARDS = rf"(?:\d+ hidden cards?|{_CARD}(?:(?:,| and) {_CARD})*+) (?:from|to|in) [\w-]+(?:\.| for\b)"
_CLAIM = re.compile(
    r"#(?P<number>\d{1,9}) ?:.{1,45}?rolls"
    r"|\brolls (?P<dice>\S{0,9}d[\d%f{]\S*) (?:for|on)\b(?:.{0,600}? (?P=dice):|[^.,:;]{1,40}: \d+(?![\w:]))"
    r"| gets .{1,400}?\(roll \d+\)|this is entry \d+ of the transcript|\bresult: \""
    rf"|\b(?:draws|takes(?= \d+ hidden)|shows|discards|returns|puts back|removes|holds) {_CARDS}"
    r"|are sealed, for round \d|the host closes the table|exactly as hashed"
)
# A hand and the decks quote the names of cards, which may be any words.
_CARD_LISTS = re.compile(r'(?:your hand, |the decks now)(?:"[^"]*+"|(?!to ask for|to check|proof:)[^"])*+')
_JUDGES_SUBJECT = re.compile(
    r" code \w+ - | gets .* on (?:\S*d[\df]|its dice)| gets .*\(roll \d+\)|\brolls \d+ to \d+"
    r"| - (?:the table is closed|(?:news|a message) from )"
)


def check_log(wording: Wording, run: Sequence[Told], source: str, is_whole: bool = True) -> list[range]:
    """Return where a report's log stands in its text. Raises `Mismatch` unless it tells just this `run`.

    `source` names where the run is from. Unless `is_whole`, the log may have begun with earlier entries.
    """
    blocks = list(log_blocks(list(run)))
    if not is_whole:  # the notes below a log speak of its earlier entries too
        blocks = [block for block in blocks if isinstance(block, Item)]
    places = list(wording.places(line for block in blocks for line in _lines(block)))
    ends = any(told.verb == "end" for told in run)
    if found := [place for place in places if not is_whole or _stands_alone(wording.text, place, ends)]:
        return found
    if not blocks:
        return []
    for told in run:
        if told.item in blocks and not any(wording.places(_lines(told.item))):
            raise Mismatch(told.seq, _changed(told, source))
    what = "Something was added to its log" if places else "Its log has other lines, or another order"
    raise Mismatch(run[-1].seq, f"{what}, so it is not as {source} has it: the text was changed.")


def check_rest(wording: Wording, logs: list[range], told: Sequence[Told], last: int, source: str) -> int:
    """Raise `Mismatch` if the text, outside its `logs`, tells of a roll or a card that is not in `told`.

    Return the number of dice in the rolls that it quotes. `last` is the report's head.
    """
    true, dice = list(logs), 0
    by_words: dict[tuple[str, ...], list[range]] = {}
    summed_up = set(re.findall(r"\(roll\W+(\d+)\)", wording.text))
    for one in told:
        for words in _tellings(one, summed_up):
            if words not in by_words:
                by_words[words] = list(wording.places(words))
                true += by_words[words]
        dice += len(one.roll.rolls) if one.roll and by_words[tuple(_lines(one.item))] else 0
    rest = _without(wording.text, true)
    if any(one.verb == "end" for one in told) and not any(one.verb == "opening" for one in told):
        rest = _OPENED_HAND.sub("", rest)  # a proof stops short of the opening
    rest = re.sub(r"\s[\s>|]*", " ", rest)
    rest = _CARD_LISTS.sub(lambda cards: re.sub('"[^"]*"', '"card"', cards[0]), rest)
    if false := _CLAIM.search(rest):
        for one in told:
            if one.roll and str(one.roll.number) == false["number"]:
                raise Mismatch(one.seq, _changed(one, source))
        near = quoted(rest[max(0, false.start() - 20) : false.end() + 40].strip())
        what = f"roll #{false['number']}" if false["number"] else "something"
        raise Mismatch(last, f"It tells of {what} that {source} does not have, at {near}.")
    return dice


def check_subject(subject: str, game: str, runs: Sequence[Sequence[Told]], last: int) -> None:
    """Raise `Mismatch` if a subject has the form of the judge's, but sums up none of these runs."""
    rest = " ".join(plain(subject).split())
    for run in runs:
        true = re.escape(" ".join(plain(headline(run)).split()))
        # Mail programs and people add to a subject: `[Fwd: ...]`, `... [EXTERNAL]`, `Look (was: ...)`.
        rest = re.sub(rf"(?<![\w-]){re.escape(game)}(?: code \w+)? - {true}(?!\w| \w|, )", "", rest)
    if _JUDGES_SUBJECT.search(rest[:2_000]):
        right = f" It should be {quoted(f'{game} - {headline(runs[-1])}')}." if runs else ""
        raise Mismatch(last, f"Its subject does not say what was signed.{right}")


def check_versions(versions: Sequence[Sequence[str]], last: int) -> None:
    """Raise `Mismatch` if a mail program might show some other text in place of the report."""
    for texts in versions:
        endings = (endings_in(squeezed(text)) for text in texts)
        if len({frozenset((one.foot, one.letters is None) for one in each) for each in endings}) > 1:
            raise Mismatch(last, "Its plain text and its HTML differ: only one of them has the whole report.")


def check_notice(text: str, game: str, seq: int, notice: NoticeRecord) -> None:
    """Raise `Mismatch` unless the text of a beacon's notice has the side, round and time that were signed."""
    due, rest = time.gmtime(due_at(notice.round)), squeezed(text)
    for what, words in {
        "side": f"from {notice.side} in {game}",
        "round": f"round {notice.round} of",
        "time": time.strftime("%d %b %Y, %H:%M:%S UTC", due),
        "commitment": notice.commitment,
    }.items():
        if squeezed(words) not in rest:
            raise Mismatch(seq, f"Its {what} is not that of the signed notice: the text was changed.")


def own_endings(text: str, told: Sequence[Told]) -> list[Ending]:
    """Return the endings of the reports in a text, but not those that the players' own words imitate."""
    tellings = (words for one in told for words in _tellings(one, set()))
    if imitations := [words for words in tellings if seems_a_report("\n".join(words))]:
        wording = Wording(text)
        text = _without(wording.text, [place for words in imitations for place in wording.places(words)])
    return list(endings_in(squeezed(text)))


def _lines(block: Block) -> list[str]:
    match sanitized(block):
        case Item(text, details, quote):
            return [text, quote, *details]
        case Paragraph(text):
            return [text]
        case CodeBlock(lines):
            return lines
    return []


def _tellings(told: Told, summed_up: set[str]) -> Iterator[tuple[str, ...]]:
    """Yield the lines of each way in which a report may rightly tell this."""
    yield tuple(_lines(told.item))
    if told.verb == "salt":
        yield tuple(line for block in log_blocks([told]) for line in _lines(block))
    if told.roll and str(told.roll.number) in summed_up:  # the subject, above a forwarded mail
        yield (headline([told]),)


def _stands_alone(text: str, place: range, ends_table: bool) -> bool:
    """Return whether nothing but its title is above a log, and nothing but the next section below it."""
    below = letters(text[place.stop : place.stop + _NEARBY])
    is_last = below.startswith(_BELOW + ("attheend",) * ends_table)
    return is_last and letters(text[max(0, place.start - _NEARBY) : place.start]).endswith(_ABOVE)


def _without(text: str, places: list[range]) -> str:
    pieces, at = [], 0
    for place in sorted(places, key=lambda place: place.start):
        pieces.append(text[at : place.start])
        at = max(at, place.stop)
    return "\0".join([*pieces, text[at:]])


def _changed(told: Told, source: str) -> str:
    what = f"roll #{told.roll.number}" if told.roll else f"`{told.verb}` in entry {told.seq}"
    true = " ".join(filter(None, _lines(told.item)))
    return f"Its {what} is not as {source} has it: the text was changed. What was signed is: {true[:1_000]}"
