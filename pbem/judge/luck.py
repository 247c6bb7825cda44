"""Counting how lucky each side's dice have been, using only what a spectator may see."""

from pbem.errors import InputError
from pbem.game.events import decode_events
from pbem.judge.dice_table.log import rolls_in
from pbem.judge.games.game import Game
from pbem.judge.policy.moderation_rules import without_undone
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.judge.verify.evidence.signed import signed_entries
from pbem.judge.verify.transcript import verify
from pbem.report.luck.tally import Luck, Tally, tally_events
from pbem.trust.entries import record_of
from pbem.trust.records import GameRecord, Record


def luck_in_game(game: Game, side: str | None = None) -> Luck:
    """Return each side's luck in a stored game, or only that of `side`."""
    return _luck([record_of(entry.signed.fields()) for entry in game.entries], side)


def luck_in_transcript(data: bytes, side: str | None = None) -> Luck:
    """Return the luck shown in a transcript. Raises `InputError` if the transcript does not verify."""
    if failure := verify(data).failure:
        raise InputError(
            f"This transcript fails at entry {failure.entry}, so its luck means nothing. {failure.reason}"
        )
    return _luck([signed.record for signed in signed_entries(data)], side)


def _luck(records: list[Record], side: str | None) -> Luck:
    """Tally the dice in these records, leaving out those of undone entries.

    Only the entries' public `events` are read, so the result gives away no secret.
    """
    first = records[0]
    assert isinstance(first, GameRecord)
    scenario = scenario_of(first)
    if is_dice_table(first):
        tallies = {name: Tally() for name in scenario.side_names}
        for roll in rolls_in(records):
            for throw in roll.throws:
                if all(isinstance(shown, int) for shown in throw.read):  # named faces are not high or low
                    for face, sides in zip(throw.rolls, throw.sides, strict=True):
                        tallies[roll.side].count_high(face, sides)
    else:
        events = (
            event
            for record in without_undone(records)
            for event in decode_events(getattr(record, "events", ()))
        )
        tallies = tally_events(scenario, events)
    if side is not None:
        name = scenario.side(side.strip()).name
        tallies = {name: tallies[name]}
    return Luck(first.game, is_dice_table(first), tallies)
