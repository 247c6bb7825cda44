"""A peer's side of a game: starting, joining, taking the opponent's file and sending a sheet.

Each step is one transaction, so no die is shown before the entry that fixes it is stored.
"""

from typing import NamedTuple

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import FACE_UP, Scenario
from pbem.judge.games.game import Game
from pbem.judge.games.peer_seats import awaited, opponent, own_side
from pbem.judge.games.start import game_name
from pbem.judge.peers import entries as write
from pbem.judge.play import repeated_mail
from pbem.judge.play.acceptance import Verdict, accept
from pbem.judge.verify.evidence.forks import first_difference, fork_between
from pbem.judge.verify.peer_game import PeerHistory, objection
from pbem.judge.verify.reading import read_entries
from pbem.judge.verify.results import Failure
from pbem.judge.verify.unrefereed import first_failure
from pbem.orders.model import Salt, Sheet
from pbem.rules.adjudicate import REVISION
from pbem.store.database import Database
from pbem.store.games import has_game
from pbem.store.home import Home
from pbem.trust.entries import Entry
from pbem.trust.peer_audit import is_peer_game
from pbem.trust.records import MessageRecord, OrdersRecord


class Refused(Exception):
    """A file or a sheet was not taken, and nothing was changed. The message says why."""


class Taken(NamedTuple):
    """The result of taking in an opponent's file."""

    game: Game
    new: range  # the entries that the file brought, and the answer to them
    length: int  # the number of entries in the file


def start_game(home: Home, name: str, scenario: Scenario, side: str) -> Game:
    """Start a peer game in which this home plays `side`. Its transcript is then the invitation."""
    if why := objection(scenario):
        openly = f"Add `--option {FACE_UP}` to play it with nothing hidden, or play"
        raise InputError(
            f"{why} {openly if len(scenario.sides) == 2 else 'Play'} it with a referee: `pbem new`."
        )
    name, side = game_name(name), scenario.side(side.strip()).name
    with home.transaction(write=True, create=True) as db:
        write.invite(db, name, scenario, side)
        write.settle(db, game := Game(db, name))
    return game


def join_game(home: Home, data: bytes) -> Taken:
    """Join the peer game of an invitation. Joining again with the same invitation changes nothing."""
    entries, name = _read(data)
    history = _checked(entries[:1], 0)
    with home.transaction(write=True, create=True) as db:
        if has_game(db, name):
            return _take(db, Game(db, name), entries)
        if len(entries) > 1:
            raise InputError(
                f"Somebody has joined {name} already. If it was you, give the --home that you used."
            )
        scenario = history.state.scenario
        side = next(side for side in scenario.side_names if side not in history.audit.keys)
        write.join(db, name, scenario, side, entries[0])
        write.settle(db, game := Game(db, name))
        if len({entry.signed.fields()["key"] for entry in game.entries}) == 1:
            raise InputError("This invitation is signed with your own key. It is for your opponent to join.")
    return Taken(game, range(len(game.entries)), 1)


def take_file(home: Home, data: bytes) -> Taken:
    """Check what is new in the opponent's file, store it, and answer the sheet that it ends with."""
    entries, name = _read(data)
    if home.file.exists():
        with home.transaction(write=True) as db:
            if has_game(db, name):
                return _take(db, Game(db, name), entries)
    how = "To play it, use `pbem peer join`." if len(entries) == 1 else "Give the --home that you play it in."
    raise InputError(f"There is no game `{name}` in this home. {how}")


def open_game(home: Home, name: str) -> Game:
    """Open a stored peer game. Raises `InputError` if the game has a referee."""
    with home.transaction() as db:
        game = Game(db, name)
    if not game.is_peer_game:
        raise InputError(f"{game.name} is not a peer game: it has a referee.")
    return game


def send_sheet(home: Home, game: Game, sheet: Sheet, seen: int | None = None) -> Verdict:
    """Check a sheet, and sign it if it is accepted.

    `seen` is the number of entries in the file that the sheet replies to.
    """
    salts = [order for order in sheet.orders if isinstance(order, Salt)]
    sheet = replace(sheet, orders=tuple(order for order in sheet.orders if order not in salts))
    with home.transaction(write=True) as db:
        game.refresh(db)
        side = own_side(game)
        _require_free(game)
        if seen is not None and _overtaken(game, seen, sheet):
            raise Refused(
                "The game has moved on since that file, so these orders were not sent. If you mean them for "
                f"the game as it stands, use `pbem peer turn {game.name} ORDERS`."
            )
        if awaited(game) not in (side, None):
            raise Refused(f"These orders were not sent: {game.name} is waiting for {opponent(game, side)}.")
        verdict = repeated_mail.unless_repeated(db, game, accept(game, side, sheet))
        if verdict.check.accepted:
            repeated_mail.note_played(db, game, sheet.mail, len(game.entries))
            write.send(db, game, side, verdict.sheet)
            write.settle(db, game)
    check, notes = verdict.check, ("Your salt was left out: peers need none.",) * bool(salts)
    return replace(
        verdict, check=replace(check, notes=check.notes + notes, lasting_notes=check.lasting_notes + notes)
    )


def _require_free(game: Game) -> None:
    """Refuse to sign anything while the game is held after a restore.

    The home may have forgotten an entry that it signed, and a second entry with that number would be proof of
    cheating.
    """
    if game.unconfirmed:
        raise Refused(
            f"{game.halt} Nothing was signed. Ask your opponent for the newest file that either of you sent "
            f"(`pbem export` writes it), and run: pbem resume {game.name} --transcript FILE"
        )


def _overtaken(game: Game, seen: int, sheet: Sheet) -> bool:
    """Return whether orders, or this same message, were sent after the first `seen` entries.

    Running last week's command again must not play last week's orders.
    """
    since = [entry.record for entry in game.entries[seen:]]
    said = (record.orders for record in since if isinstance(record, MessageRecord))
    return any(isinstance(record, OrdersRecord) for record in since) or sheet.text in said


def _read(data: bytes) -> tuple[list[Entry], str]:
    """Return the entries of a peer game's file, and the game's name."""
    entries, damage = read_entries(data)
    if damage:
        raise _refusal(damage)
    if not is_peer_game(entries):
        raise InputError("This is not the file of a peer game. `pbem verify` checks any transcript.")
    return entries, game_name(str(entries[0].fields().get("game")))


def _take(db: Database, game: Game, entries: list[Entry]) -> Taken:
    """Check that the file's entries fit the stored game, then store and answer the new ones."""
    _require_free(game)
    own = [entry.signed for entry in game.entries]
    shared = first_difference(own, entries)
    if fork := fork_between(own, entries):
        raise Refused(
            f"{fork} Nothing was changed. Keep this file: with your own transcript (`pbem export`), it "
            "shows the same to anyone who gives both to `pbem verify`."
        )
    _checked(entries, min(len(own), len(entries)) if shared is None else shared)
    if shared == 0:
        raise InputError(f"This home has another game that is also named {game.name}. Give another --home.")
    if shared is not None:
        raise Refused(f"Nothing was changed: entry {shared} is not from the player who joined {game.name}.")
    if entries[len(own) :]:
        write.keep(db, game, entries[len(own) :])
        write.answer(db, game)
        write.settle(db, game)
    return Taken(game, range(len(own), len(game.entries)), len(entries))


def _checked(entries: list[Entry], settled: int) -> PeerHistory:
    """Check the entries, trusting the rulings of the first `settled`. Raises `Refused` at a fault."""
    history = PeerHistory(settled=settled)
    failure = first_failure(history, entries)
    # Only for what the audit passed, so that a damaged file is not mistaken for a newer one.
    for entry in entries[settled : len(history.audit.hashes)]:
        if (revision := entry.fields().get("revision", 0)) > REVISION:
            raise InputError(
                f"Your opponent plays by revision {revision} of the rules, and this pbem has revision "
                f"{REVISION}. Upgrade pbem, and give it the file again."
            )
    if failure:
        raise _refusal(failure)
    return history


def _refusal(failure: Failure) -> Refused:
    return Refused(f"FAILED at entry {failure.entry}. {failure.reason} Nothing was changed. Keep the file.")
