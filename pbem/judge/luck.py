"""A game's luck, from what a spectator may see of it."""

from pbem.errors import InputError
from pbem.game.events import decode_events
from pbem.judge.dice_table.rolls import rolls_in
from pbem.judge.games.game import Game
from pbem.judge.policy.moderation_rules import still_standing
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.judge.verify.evidence.signed import signed_entries
from pbem.judge.verify.transcript import verify
from pbem.report.luck.tally import Luck, Tally, tally_events
from pbem.trust.records import GameRecord, Record


def luck_in_game(game: Game, side: str | None = None) -> Luck:
    return _luck([entry.record for entry in game.entries], side)


def luck_in_transcript(data: bytes, side: str | None = None) -> Luck:
    if failure := verify(data).failure:
        raise InputError(
            f"This transcript fails at entry {failure.entry}, so its luck means nothing. {failure.reason}"
        )
    return _luck([signed.record for signed in signed_entries(data)], side)


def _luck(records: list[Record], side: str | None) -> Luck:
    """An entry's own `events` hold no secret, so neither can this. Dice that were undone do not count."""
    first = records[0]
    assert isinstance(first, GameRecord)
    scenario = scenario_of(first)
    if is_dice_table(first):
        tallies = {name: Tally() for name in scenario.side_names}
        for roll in rolls_in(records):
            for face, sides in zip(roll.rolls, roll.request.dice.faces, strict=True):
                tallies[roll.side].count_high(face, sides)
    else:
        events = (
            event
            for record in still_standing(records)
            for event in decode_events(getattr(record, "events", ()))
        )
        tallies = tally_events(scenario, events)
    if side is not None:
        name = scenario.side(side.strip()).name
        tallies = {name: tallies[name]}
    return Luck(first.game, is_dice_table(first), tallies)
