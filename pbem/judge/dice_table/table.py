"""Setting up a dice table in a home, and rolling at it."""

import re
import secrets
from collections.abc import Iterable, Sequence

from pbem.errors import InputError
from pbem.judge.dice_table.records import roll_record, table_record
from pbem.judge.dice_table.rolls import Request, TableRoll, rolls_in
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, SAY_SO, Host
from pbem.judge.games.start import add_game, game_name
from pbem.judge.play.resolve import next_link
from pbem.judge.play.size_limits import is_full
from pbem.orders.reply_codes import HIDDEN
from pbem.players import Player, read_address, read_player, secrets_of
from pbem.store.database import Database
from pbem.store.home import Home
from pbem.store.ledger import Ledger
from pbem.trust.chain import new_chain
from pbem.trust.dice import SeededDice, seed_of

MOST_SEATS = 50
_SIDE = re.compile(r"\w[\w.' -]{0,39}")


def new_table(
    home: Home,
    name: str,
    addresses: Iterable[tuple[str, str]],
    observers: Iterable[str] = (),
    host: Host = NO_HOST,
) -> Game:
    """Start a dice table, making the home if need be.

    `addresses` pairs each side, which may have any name, with a mail address or `forum:Name`.
    """
    name, players, watchers = game_name(name), _players(addresses), list(map(read_address, observers))
    host_plays = host.plays(players.values(), SAY_SO)
    with home.transaction(write=True, create=True) as db:
        ledger = add_game(db, name, "dice")
        for side, player in players.items():
            ledger.seat(side, player)
        for address in watchers:
            ledger.add_observer(address)
        ledger.keep_chain(chain := new_chain())
        commitment = ledger.commit({"secret": secrets.token_hex(32)})
        ledger.append(table_record(name, players, ledger.key, chain.anchor, commitment, host_plays))
        ledger.queue_reports({})
        return Game(db, name)


def roll(db: Database, game: Game, side: str, requests: Sequence[Request]) -> list[TableRoll]:
    """Roll each request with its own entry and link, queue the reports, and return the new rolls.

    This runs inside the caller's writing transaction.
    """
    if not game.is_dice_table:
        raise InputError(f"{game.name} is not a dice table: its dice are rolled by its orders.")
    side = game.scenario.side(" ".join(side.split())).name
    if game.halt:
        raise InputError(game.halt)
    check_requests(game, side, requests)
    ledger = Ledger(db, game.id, game.name)
    for request in [_without_codes(game, request) for request in requests]:
        link = next_link(ledger, game)
        salts = [*(record.salt for _, record in game.sheets()), request.salt]
        dice = SeededDice(seed_of(link, (salt for salt in salts if salt is not None)))
        ledger.append(roll_record(side, request, link, map(dice.roll, request.dice.faces)))
        game.refresh(db)
    ledger.replace_code(side, "played")
    ledger.queue_reports({})
    game.refresh(db)
    made = rolls_of(game)
    return made[len(made) - len(requests) :]


def check_requests(game: Game, side: str, requests: Sequence[Request]) -> None:
    """Raise `InputError` if the transcript is full, or a salt comes with any but the side's first roll."""
    if is_full(game):
        raise InputError(f"The transcript of {game.name} is as long as one may be. Start a new table.")
    has_rolled = any(record.side == side for _, record in game.sheets())
    if any(request.salt is not None for request in requests[0 if has_rolled else 1 :]):
        raise InputError(f"A salt counts only with a first roll, and {side} has made that. Leave it out.")


def rolls_of(game: Game) -> list[TableRoll]:
    return rolls_in(entry.record for entry in game.entries)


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


def _without_codes(game: Game, request: Request) -> Request:
    codes = secrets_of(game.players.values())
    salt = request.salt and codes.sub(HIDDEN, request.salt)
    return request._replace(purpose=codes.sub(HIDDEN, request.purpose), salt=salt)
