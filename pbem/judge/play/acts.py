"""Changes to a game other than sheets: draws, vacations, new reply codes and links, and observers.

Each change runs inside the caller's writing transaction. All but `record_act` leave the game up to date.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.apply import apply
from pbem.game.events import encode_events
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.play import size_limits
from pbem.judge.play.resolve import finish
from pbem.players import read_address
from pbem.rules.turn.victory import sides_in_play
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.store.outbox import NEW_CODE, NEW_LINK, OBSERVER, Reader, Remarks, queue_report
from pbem.store.seats import drop_observer
from pbem.store.tokens import replace_token
from pbem.times import DAY
from pbem.trust.records import Act, ActRecord


class NotAllowed(InputError):
    """The game does not allow this act now. Nothing was written."""


def allowed(game: Game, act: ActRecord) -> ActRecord:
    """Return the act, or raise `NotAllowed` if the game forbids it."""
    objection = game.halt or game.act_rules.objection(game.state, act)
    if (
        objection := objection
        or game.moderation.objection(game.state, act)
        or size_limits.objection_to(game, act)
    ):
        raise NotAllowed(objection)
    return act


def record_act(ledger: Ledger, game: Game, act: ActRecord) -> None:
    """Append an act's entry, or raise `NotAllowed` if the game forbids it. The game is not refreshed."""
    state, events = game.state.copy(), game.act_rules.events(game.state, allowed(game, act))
    for event in events:
        apply(state, event)
    ledger.append(replace(act, events=encode_events(events)))
    finish(ledger, state)


def require_people(game: Game, sides: Iterable[str], to_agree_on: str) -> None:
    """Raise `NotAllowed` if the computer, which cannot agree to anything, plays one of these sides."""
    for side in sides:
        if game.players[side].kind == "bot":
            raise NotAllowed(f"{side} is played by the computer, who cannot agree to {to_agree_on}.")


def draw_record(game: Game, side: str, act: Act, now: float) -> ActRecord:
    """Return the record of a side's word on a draw, or raise `NotAllowed`."""
    if act == "offer draw":
        require_people(game, sides_in_play(game.state), "a draw")
    return allowed(game, ActRecord(act, side, round(now)))


def answer_draw(db: Database, game: Game, side: str, act: Act, now: float) -> None:
    """Offer, accept or decline a draw. The game is drawn when every side still in it has agreed."""
    ledger = Ledger(db, game.id, game.name)
    record_act(ledger, game, draw_record(game, side, act, now))
    ledger.queue_reports({})
    game.refresh(db)


def take_vacation(db: Database, game: Game, side: str, days: int, now: float) -> None:
    """Spend some of a side's vacation days, and put off its deadline by as many."""
    ledger = Ledger(db, game.id, game.name)
    record_act(ledger, game, ActRecord("vacation", side, round(now), days=days))
    clocks.add_time(db, game.id, side, days * DAY, now)
    ledger.queue_reports({})
    game.refresh(db)


def resend(db: Database, game: Game, reader: Reader, heading: str = "", note: str = "") -> None:
    """Queue the newest report again for one reader, if that reader has mail."""
    if not reader.recipient:
        return
    first = briefings.latest(game, reader.side or None).start
    queue_report(db, reader, first, Remarks((note,)) if note else None, heading)


def reader_of(game: Game, side: str) -> Reader:
    """Return a side's player as a recipient of reports."""
    return Reader(game.id, side, game.players[side].address)


def replace_exposed_code(db: Database, game: Game, side: str, how: str) -> None:
    """Give a side a new reply code, and send its report again with that code.

    `how` is a sentence that tells the player how others came to see the code.
    """
    Ledger(db, game.id, game.name).replace_code(side, "exposed")
    resend(db, game, reader_of(game, side), NEW_CODE, f"{how} This report has a new one.")
    game.refresh(db)


def replace_link(db: Database, game: Game, side: str, why: str) -> None:
    """Give a side a new link to the table, and mail its report again with that link.

    `why` is a sentence for the player. If a thief asked for the link, this mail lets the player back in.
    """
    replace_token(db, game.id, side)
    resend(db, game, reader_of(game, side), NEW_LINK, f"{why} Only the link in this report works now.")


def add_observer(db: Database, game: Game, typed: str) -> None:
    address = read_address(typed)
    if not Ledger(db, game.id, game.name).add_observer(address):
        raise InputError(f"{address} already observes {game.name}.")
    resend(db, game, Reader(game.id, OBSERVER, address))


def remove_observer(db: Database, game: Game, typed: str) -> None:
    if not drop_observer(db, game.id, read_address(typed)):
        raise InputError(f"{typed} does not observe {game.name}.")
