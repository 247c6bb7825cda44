"""The entries that a peer writes. Each function runs inside the caller's writing transaction."""

import secrets

from pbem.errors import InputError
from pbem.game.events import Event, Secret, encode_events
from pbem.game.scenario.model import Scenario
from pbem.judge.games.game import Game
from pbem.judge.games.peer_seats import awaited, own_side
from pbem.judge.games.start import add_game, plain_scenario
from pbem.judge.play.resolve import as_stored
from pbem.judge.policy.stored_scenario import key_orders
from pbem.orders.model import Sheet
from pbem.orders.stored import read_stored
from pbem.players import Player, new_code
from pbem.rules import adjudicate as rules
from pbem.rules.engine.dice import GivenDice
from pbem.store.database import Database, damaged
from pbem.store.ledger import Ledger
from pbem.trust.chain import follows, new_chain
from pbem.trust.commitments import seal
from pbem.trust.entries import Entry
from pbem.trust.hashing import digest
from pbem.trust.peer_audit import peer_dice, peer_seed
from pbem.trust.records import (
    FORMAT,
    GameRecord,
    JoinRecord,
    MessageRecord,
    OrdersRecord,
    SheetRecord,
    StartRecord,
    faces_field,
)


def invite(db: Database, name: str, scenario: Scenario, side: str) -> None:
    """Create a peer game and write its first entry, which is the invitation.

    If the game begins with a roll, its opening events wait for a `start` entry, whose dice need both players.
    """
    ledger, chain, secret = _seat(db, name, scenario), new_chain(), secrets.token_hex(32)
    opening = rules.opening(scenario, dice := peer_dice(chain.anchor))
    ledger.keep_chain(chain)
    ledger.keep_sealed(seal(0, {"secret": secret}))
    record = GameRecord(
        format=FORMAT,
        game=name,
        key=ledger.key,
        dice="peers",
        side=side,
        anchor=chain.anchor,
        commitment=digest(secret),
        options=scenario.options,
        scenario=plain_scenario(scenario),
        key_orders=key_orders(scenario),
        revision=rules.REVISION,
        events=[] if dice.rolls else _open(opening.events),
    )
    ledger.append(record)


def join(db: Database, name: str, scenario: Scenario, side: str, invitation: Entry) -> None:
    """Store an invitation as a new game in this home, and write the entry that joins it."""
    ledger = _seat(db, name, scenario)
    ledger.keep(invitation)
    ledger.keep_chain(chain := new_chain())
    ledger.append(JoinRecord(side, ledger.key, chain.anchor))


def keep(db: Database, game: Game, entries: list[Entry]) -> None:
    """Store entries that came in a file, and have been checked."""
    ledger = Ledger(db, game.id, game.name)
    for entry in entries:
        ledger.keep(entry)
    game.refresh(db)


def answer(db: Database, game: Game) -> None:
    """Make the roll that this side owes, if any: the opening's, or that of the opponent's sheet."""
    newest, ledger = game.entries[-1].record, Ledger(db, game.id, game.name)
    if awaited(game) != own_side(game):
        return
    if isinstance(newest, JoinRecord) and not game.entries[0].events:
        dice = peer_dice(peer_seed(secret := ledger.secret(), newest.anchor))
        events = _open(rules.opening(game.scenario, dice).events)
        ledger.append(StartRecord(secret, tuple(dice.rolls), rules.REVISION, events, faces_field(dice.faces)))
    elif isinstance(newest, OrdersRecord):
        dice = peer_dice(peer_seed(newest.link, link := _next_link(ledger, game)))
        ruling = rules.adjudicate(game.state, newest.side, read_stored(newest.orders), dice)
        record = SheetRecord(
            side=newest.side,
            orders=newest.orders,
            salt=None,
            link=link,
            rolls=tuple(dice.rolls),
            faces=faces_field(dice.faces),
            revision=rules.REVISION,
            events=_open(ruling.events),
        )
        ledger.append(record)


def send(db: Database, game: Game, side: str, accepted: Sheet) -> None:
    """Write an accepted sheet's entry: orders for the opponent to roll, or a message that needs no dice."""
    ledger, sheet = Ledger(db, game.id, game.name), as_stored(accepted)
    if rules.plays(sheet):
        ledger.append(OrdersRecord(side, sheet.text, _next_link(ledger, game), rules.REVISION))
    else:
        events = rules.adjudicate(game.state, side, sheet, GivenDice(())).events
        ledger.append(MessageRecord(side, sheet.text, rules.REVISION, events=_open(events)))


def settle(db: Database, game: Game) -> None:
    """Read what was just written, and note whom the game waits for."""
    game.refresh(db)
    state = game.state.copy()
    state.awaiting = tuple(filter(None, [awaited(game)]))
    Ledger(db, game.id, game.name).settle(state, None)


def _seat(db: Database, name: str, scenario: Scenario) -> Ledger:
    """Add a game in which every side is a peer's, and return its ledger."""
    ledger = add_game(db, name, scenario.id)
    for side in scenario.side_names:
        ledger.seat(side, Player("peer", "", "", new_code()))
    return ledger


def _next_link(ledger: Ledger, game: Game) -> str:
    """Return this peer's next link. Sheet n uses link n of both chains, whoever sent it."""
    side, records = own_side(game), [entry.record for entry in game.entries]
    own = [one.anchor for one in records if isinstance(one, GameRecord | JoinRecord) and one.side == side]
    for record in records:
        if isinstance(record, OrdersRecord | SheetRecord) and (
            isinstance(record, OrdersRecord) == (record.side == side)
        ):
            own.append(record.link)
    if not follows(link := ledger.chain().link(len(own)), own[-1]):
        raise damaged(game.name, "its dice are not those that it committed to")
    return link


def _open(events: tuple[Event, ...]) -> list[object]:
    """Encode events for an entry, refusing any secret, since a peer game cannot keep one."""
    if any(isinstance(event, Secret) for event in events):
        raise InputError("The rules made a secret, which a peer game cannot keep, so nothing was played.")
    return list(encode_events(events))
