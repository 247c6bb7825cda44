"""The foot of a dice table's mail or post, with which `pbem verify` checks it alone."""

from collections.abc import Iterator

from pbem.judge.dice_table.log import count_rolls
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.report.document.blocks import Block, CodeBlock, Paragraph, Section
from pbem.report.sections.proof import proof_section
from pbem.trust.hashing import digest
from pbem.trust.records import GameRecord, OpeningRecord, Ruled
from pbem.trust.roll_proof import MOST_PROVED, RollProof, abridged, packed

MOST_PROVED_IN_LOG = 10
"""The most entries that a printout of a table's whole log carries a proof for."""

TITLE = "To check this"
ABOVE_PROOF = "Save it whole as a file, and give that to pbem verify:"
"""`pbem verify` finds the proof between these words and the signed foot."""

_COLUMNS = 64  # so that it stays whole when it is quoted a few times


def proof_sections(game: Game, entries: range, most: int = MOST_PROVED) -> list[Section]:
    """Return the last sections of a report on these entries: their proof, and the signed foot.

    For more than `most` entries, or a proof that is too long, the first says what to do instead.
    """
    foot = proof_section(brief(game, None, entries[-1:]))
    if not (run := _carried(game, entries)):
        return [foot]
    blocks: list[Block]
    if len(run) <= most and (letters := packed(_proof_of(game, run), game.signer)):
        blocks = [Paragraph(ABOVE_PROOF), CodeBlock(_in_lines(letters), exact=True)]
    else:
        one = f"The host gets the proof of a single roll from pbem report {game.name} --turn NUMBER."
        blocks = [
            Paragraph(f"This is too long to carry its proof, so pbem verify needs the transcript. {one}")
        ]
    return [Section(TITLE, blocks), foot]


def provable_runs(game: Game, entries: range) -> Iterator[range]:
    """Divide the entries into runs that are each short enough to carry their proof."""
    for start in range(0, len(entries), MOST_PROVED):
        run = entries[start : start + MOST_PROVED]
        if len(carried := _carried(game, run)) < 2 or packed(_proof_of(game, carried), game.signer):
            yield run
        else:
            yield from provable_runs(game, range(run.start, middle := carried[len(carried) // 2].seq))
            yield from provable_runs(game, range(middle, run.stop))


def _carried(game: Game, entries: range) -> list[StoredEntry]:
    """Leave out the first entry and the opening, which prove nothing without all that lies between them."""
    told = game.entries[entries.start : entries.stop]
    return [entry for entry in told if not isinstance(entry.record, GameRecord | OpeningRecord)]


def _proof_of(game: Game, run: list[StoredEntry]) -> RollProof:
    start = run[0].seq
    opened = {one.seq for entry in run if isinstance(entry.record, Ruled) for one in entry.record.unsealed}
    salts = (record.salt for entry, record in game.sheets() if entry.seq < start)
    return RollProof(
        game=game.name,
        key=game.key,
        entries=abridged([entry.signed for entry in run]),
        earlier=[game.entries[seq].signed.fields() for seq in sorted(opened) if seq < start],
        salts=tuple(digest(salt) for salt in salts if salt is not None),
        roll=1 + count_rolls(entry.record for entry in game.entries[:start]),
        beacon=game.dice_source == "beacon",
        host_plays=game.host_plays,
    )


def _in_lines(letters: str) -> list[str]:
    """Cut the proof into lines of even length, since a short last line might pass for a word or a code."""
    count = -(-len(letters) // _COLUMNS)
    return [letters[len(letters) * at // count : len(letters) * (at + 1) // count] for at in range(count)]
