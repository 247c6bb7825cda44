"""Resolving an accepted sheet: its dice, its ruling and its entry."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import Event, Paused, encode_events
from pbem.game.state import State
from pbem.judge.games.concealment import public_record
from pbem.judge.games.game import Game
from pbem.judge.policy.act_rules import as_forfeit
from pbem.judge.series.advance import game_over
from pbem.orders.model import Sheet
from pbem.orders.stored import read_stored
from pbem.rules import adjudicate as rules
from pbem.rules.engine.dice import GivenDice
from pbem.rules.engine.ruling import Check, Ruling
from pbem.store.database import damaged
from pbem.store.ledger import Ledger
from pbem.store.outbox import end_pause
from pbem.trust.chain import follows
from pbem.trust.dice import SeededDice, seed_of
from pbem.trust.records import (
    AnchorRecord,
    GameRecord,
    MessageRecord,
    SheetRecord,
    StandIn,
    faces_field,
)


class Unstorable(InputError):
    """An accepted sheet would not read the same from the transcript, so it is not played."""


def resolve(
    ledger: Ledger,
    game: Game,
    side: str,
    accepted: Sheet,
    by: StandIn | None = None,
    beacon: str | None = None,
    at_table: bool = False,
    checked: Check | None = None,
) -> Ruling:
    """Roll an accepted sheet's dice, apply the rules, append the sheet's entry, and return the ruling.

    Nobody can see the dice until the caller's transaction commits. `by` is set if the judge wrote the sheet
    after a missed deadline. `beacon` is the signature of the round that the game's notice waits for.
    A sheet that is sent `at_table`, from a browser, restarts no deadline if it only pauses the turn.
    `checked` is the check that has just accepted the sheet, whose work need not be done again.
    """
    sheet = as_stored(accepted)
    if not rules.plays(sheet):
        ruling = rules.adjudicate(game.state, side, sheet, GivenDice(()))
        _append(ledger, game, MessageRecord(side, sheet.text, rules.REVISION, events=[]), ruling.events)
        return ruling
    link, dice = sheet_dice(ledger, game, sheet.salt, beacon)
    ruling = rules.adjudicate(game.state, side, sheet, dice, checked)
    if by == "forfeit":
        ruling = as_forfeit(ruling)
    record = SheetRecord(
        side=side,
        orders=sheet.text,
        salt=sheet.salt,
        link=link,
        rolls=tuple(dice.rolls),
        faces=faces_field(dice.faces),
        revision=rules.REVISION,
        events=[],
        by=by,
        round=game.notice.round if game.notice else None,
        beacon=beacon,
    )
    _append(ledger, game, record, ruling.events)
    if not game.notice:  # with a notice, the code was replaced when the sheet was announced
        ledger.replace_code(side, "table" if at_table else "played")
    if not (paused := keeps_turn(ruling, side)):
        end_pause(ledger.db, game.id)
    finish(ledger, ruling.state, None if at_table and paused else side)
    return ruling


def keeps_turn(ruling: Ruling, side: str) -> bool:
    """Return whether a side's sheet has only paused its turn."""
    return side in ruling.state.awaiting and any(isinstance(event, Paused) for event in ruling.events)


def finish(ledger: Ledger, state: State, played: str | None = None) -> None:
    """Store whom the game waits for. If it is over, open its commitments and let its series go on."""
    ledger.settle(state, played)
    ledger.close_if_over(state)
    if state.result:
        advance_series(ledger, state)


def advance_series(ledger: Ledger, state: State) -> None:
    """Let the campaign or tournament of a game that has just ended go on, if it has one."""
    with ledger.mail_after_reports():  # a battle's end is told before the next one's start
        game_over(ledger.db, ledger.name, state)


def _append(ledger: Ledger, game: Game, record: SheetRecord | MessageRecord, events: Sequence[Event]) -> None:
    """Append a sheet's entry, keeping its secrets out of the public fields.

    In a game with secrets every sheet is committed to alike, whether or not it hides anything.
    """
    if has_secrets := game.state.scenario.has_secrets:
        whole = {"orders": record.orders, "events": encode_events(events)}
        record = replace(record, orders=None, commitment=ledger.commit(whole))
    elif game.notice:
        record = replace(record, unsealed=ledger.open_newest())
    ledger.append(public_record(ledger, record, events, has_secrets, game.moderation.undone))


def as_stored(sheet: Sheet) -> Sheet:
    """Return the sheet as a verifier will read it back from its entry, which is the form that is played.

    Raises `Unstorable` if that form would give different orders.
    """
    stored = read_stored(sheet.text)
    typed, again = ([replace(order, line=0) for order in one.orders] for one in (sheet, stored))
    if stored.problems or typed != again:
        raise Unstorable(
            "These orders would read differently once stored. Write them one to a line, plainly."
        )
    return stored


def sheet_dice(ledger: Ledger, game: Game, salt: str | None, beacon: str | None) -> tuple[str, SeededDice]:
    """Return the link and the dice of the next sheet, which may bring a salt and a round of the beacon."""
    link, salts = next_link(ledger, game), [*(record.salt for _, record in game.sheets()), salt]
    return link, SeededDice(seed_of(link, (one for one in salts if one is not None), beacon), ledger.secret())


def next_link(ledger: Ledger, game: Game) -> str:
    """Return the link for the next sheet, after checking that it follows the last link or the anchor."""
    links: list[str] = []  # the newest chain's anchor, and its links that have been revealed
    for entry in game.entries:
        if isinstance(entry.record, GameRecord | AnchorRecord):
            links = [entry.record.anchor]
        elif isinstance(entry.record, SheetRecord):
            links.append(entry.record.link)
    link = ledger.chain().link(len(links))
    if not follows(link, links[-1]):
        raise damaged(game.name, "its dice are not those that it committed to")
    return link
