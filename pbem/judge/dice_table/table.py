"""A dice table in a home: starting it, reading what stands on it, and ending it."""

import re
import secrets
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import encode_events
from pbem.judge.dice_table.cards.dealer import RecordedDealer, Secrets
from pbem.judge.dice_table.lines import stored_lines
from pbem.judge.dice_table.records import table_record
from pbem.judge.dice_table.state import TableState
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, Host, remedy_for
from pbem.judge.games.start import add_game, game_name
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.moderator import public_reason
from pbem.judge.play.resolve import finish
from pbem.judge.policy.moderation_rules import moderation_events
from pbem.players import Player, read_address, read_player
from pbem.store.database import Database, damaged
from pbem.store.games import stored_secret
from pbem.store.home import Home
from pbem.store.ledger import Ledger
from pbem.trust.beacon import require_bls
from pbem.trust.chain import new_chain
from pbem.trust.commitments import commitment_to
from pbem.trust.records import MessageRecord, ModerationRecord, SheetRecord

MOST_SEATS = 50
_SIDE = re.compile(r"\w[\w.' -]{0,39}")


def new_table(
    home: Home,
    name: str,
    addresses: Iterable[tuple[str, str]],
    observers: Iterable[str] = (),
    host: Host = NO_HOST,
    notice: int | None = None,
) -> Game:
    """Start a dice table, making the home if need be.

    `addresses` pairs each side, which may have any name, with a mail address or `forum:Name`. With `notice`,
    the dice use the beacon's round of that many seconds later.
    """
    name, players, watchers = game_name(name), _players(addresses), list(map(read_address, observers))
    host_plays = host.plays(players.values(), remedy_for(notice))
    if notice:
        require_bls()
    with home.transaction(write=True, create=True) as db:
        ledger = add_game(db, name, "dice")
        for side, player in players.items():
            ledger.seat(side, player)
        for address in watchers:
            ledger.add_observer(address)
        ledger.keep_chain(chain := new_chain())
        commitment = ledger.commit({"secret": secrets.token_hex(32)})
        ledger.append(table_record(name, players, ledger.key, chain.anchor, commitment, host_plays, notice))
        ledger.queue_reports({})
        return Game(db, name)


def state_of(db: Database, game: Game) -> TableState:
    """Return what stands on the table, with every side's secrets."""
    state = TableState()
    for entry in game.entries:
        if not isinstance(record := entry.record, SheetRecord | MessageRecord):
            continue
        orders = record.orders or ""
        if "\n" in orders or not orders.startswith(("roll ", "say ")):  # most entries move nothing
            dealer = RecordedDealer(entry.seq, record, _secrets_of(db, game, entry.seq, record))
            state.play(record.side, stored_lines(orders, record.revision), dealer)
    return state


def _secrets_of(db: Database, game: Game, seq: int, record: SheetRecord | MessageRecord) -> Secrets:
    """Return the values that an entry commits to, after checking that the home still has them unchanged."""
    values = {}
    for seal, commitment in {**record.seals, "": record.commitment}.items():
        if commitment:
            if not (stored := stored_secret(db, game.id, seq, seal)) or commitment_to(*stored) != commitment:
                raise damaged(game.name, f"the hidden cards of entry {seq} are missing or have changed")
            values[seq, seal] = msgspec.json.decode(stored[1])
    return values


def end_table(db: Database, game: Game, reason: str, now: float, winner: str | None, is_draw: bool) -> None:
    """Close a table and open all its hidden cards, inside the caller's writing transaction."""
    if why := f"{game.name} is closed already." if game.state.result else game.halt:
        raise NotAllowed(why)
    side = winner and game.side_named(winner)
    record = ModerationRecord(
        "end", round(now), public_reason(game, reason), side, no_result=not (side or is_draw), events=[]
    )
    ledger = Ledger(db, game.id, game.name)
    ledger.append(replace(record, events=encode_events(moderation_events(record))))
    game.refresh(db)
    finish(ledger, game.state)
    ledger.queue_reports({})
    game.refresh(db)


def _players(addresses: Iterable[tuple[str, str]]) -> dict[str, Player]:
    players: dict[str, Player] = {}
    for typed, address in addresses:
        if not _SIDE.fullmatch(side := " ".join(typed.split())):
            raise InputError(f"{typed!a} cannot name a side. Use at most 40 letters, digits and spaces.")
        if side.lower() in map(str.lower, players):
            raise InputError(f"The side {side} is given two players.")
        players[side] = read_player(address.strip())
        if players[side].kind == "bot":
            raise InputError("The computer asks for no rolls. Give a mail address or forum:Name.")
    if not 1 <= len(players) <= MOST_SEATS:
        raise InputError(f"A dice table seats 1 to {MOST_SEATS}. Give each as --player NAME=ADDRESS.")
    return players
