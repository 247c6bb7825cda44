"""Taking turns back. An undo is one more entry: the links that were shown stay used, and the salts stay."""

from pbem.judge.games.game import Game
from pbem.judge.play.acts import NotAllowed, allowed, record_act, require_people
from pbem.rules.turn.victory import one_team, sides_in_play
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.store.outbox import end_pause
from pbem.store.series import series_of
from pbem.trust.records import Act, ActRecord, ModerationRecord, UndoRecord


def first_entry_to_undo(game: Game, side: str | None = None, turn: int | None = None) -> int:
    """Return the first entry to take back: the first sheet of `turn`, or else the newest sheet or correction.

    With no `turn`, the computer's sheets are skipped unless its side is named, since it would only play
    again.
    """
    steps = {seq: whose for seq, whose in game.moderation.steps.items() if side in (None, whose)}
    if turn is not None:
        found = [seq for seq, whose in steps.items() if whose and game.entries[seq].turn == turn][:1]
    else:
        found = [
            seq for seq, whose in steps.items() if side or not whose or game.players[whose].kind != "bot"
        ]
    if not found:
        which = f" from {side}" * bool(side) + f" in turn {turn}" * (turn is not None)
        raise NotAllowed(f"{game.name} has no sheet{which} to take back.")
    return found[-1]


def take_back(db: Database, ledger: Ledger, game: Game, undo: UndoRecord) -> None:
    """Append an undo, and start the clocks afresh.

    Every reply code is replaced, so that a mail written for the undone position cannot be played.
    """
    undone = {side for seq, side in game.moderation.steps.items() if side and seq >= undo.first}
    ledger.append(undo)
    end_pause(db, game.id)
    for side in undone.difference(game.clocks):
        clocks.keep_last_date(db, game.id, side)
    for side in game.players:
        ledger.replace_code(side, "undone")
    game.refresh(db)
    ledger.halt(undo.at)  # so that each clock starts afresh
    if not game.moderation.paused:
        ledger.settle(game.state, None)


def in_tournament(db: Database, game: Game) -> bool:
    series = series_of(db, game.name)
    return series is not None and series.kind == "tournament"


def lone_undo(game: Game, side: str, now: float, turn: int | None = None, ranked: bool = False) -> UndoRecord:
    """Return the record of a lone player's undo, or raise `NotAllowed`. A tournament's game is `ranked`."""
    if game.state.result:
        raise NotAllowed(
            "The game is over, and its transcript is closed. Its last turn cannot be taken back."
        )
    if game.halt:
        raise NotAllowed(game.halt)
    if ranked:
        raise NotAllowed("This game counts in a tournament, so only the moderator can take a turn back.")
    if game.moderation.lone_player(game.state) != side:
        raise NotAllowed(
            "This game's transcript does not say that the computer is your only opponent. The moderator "
            "can take the turn back, or sign for later turns that it is, with `pbem replace`."
        )
    undo = UndoRecord(first_entry_to_undo(game, side, turn), round(now), None, side)
    objection = game.moderation.objection(game.state, undo)
    if objection := objection or game.act_rules.objection_to_next(undo, game.name):
        raise NotAllowed(objection)
    return undo


def take_back_alone(db: Database, game: Game, side: str, now: float, turn: int | None = None) -> None:
    """Take the game back to before a lone player's last sheet, or before their first sheet of `turn`."""
    undo = lone_undo(game, side, now, turn, in_tournament(db, game))
    take_back(db, ledger := Ledger(db, game.id, game.name), game, undo)
    ledger.queue_reports({})
    game.refresh(db)


def answer_undo(
    db: Database, game: Game, side: str, act: Act, now: float, turn: int | None, own: bool = False
) -> None:
    """Offer, accept or decline an undo. The undo is made when every side that must agree has done so.

    An offer is for the game's last sheet, or with `own` for the side's last, or for its first of `turn`. It
    replaces a different offer that only this side has agreed to.

    A player who is alone with the computer has nobody to ask, so an offer takes the turn back at once.
    """
    if act == "offer undo" and side == game.lone_person:
        take_back_alone(db, game, side, now, turn)
        return
    ledger = Ledger(db, game.id, game.name)
    record = undo_word(game, side, act, now, turn, own)
    if _replaces_offer(game, record):
        record_act(ledger, game, ActRecord("decline undo", side, record.at))
        game.refresh(db)
    record_act(ledger, game, record)
    game.refresh(db)
    if game.moderation.offered and game.moderation.agreed(game.state):
        take_back(db, ledger, game, UndoRecord(game.moderation.offered, round(now), None))
    ledger.queue_reports({})
    game.refresh(db)


def undo_word(
    game: Game, side: str, act: Act, now: float, turn: int | None = None, own: bool = False
) -> ActRecord:
    """Return the record of a side's word on an undo that needs consent, or raise `NotAllowed`."""
    first = None
    if act == "offer undo":
        require_people(game, sorted(game.moderation.must_agree(game.state)), "an undo")
        if one_team(game.state, sides_in_play(game.state)) and not game.state.result:
            raise NotAllowed("No opponent is left in the game to agree to an undo. Ask the moderator.")
        first = first_entry_to_undo(game, side if own or turn is not None else None, turn)
    if act == "accept undo" and _a_consent_is_void(game):
        raise NotAllowed(
            'A player who agreed to that undo has been replaced. Write "decline undo", '
            "and it can be offered again."
        )
    record = ActRecord(act, side, round(now), first=first)
    if first and _replaces_offer(game, record):
        allowed(game, ActRecord("decline undo", side, record.at))
        if objection := game.moderation.objection_to_offer(first):
            raise NotAllowed(objection)
        return record
    if first and game.moderation.offered and not game.halt:
        raise NotAllowed(_on_offer_already(game, side, first))
    return allowed(game, record)


def _replaces_offer(game: Game, record: ActRecord) -> bool:
    """Return whether the record offers another undo than the one that only its side has asked for."""
    return game.moderation.for_undo == {record.side} and record.first not in (None, game.moderation.offered)


def _on_offer_already(game: Game, side: str, first: int) -> str:
    """Tell a side that asks for an undo whose sheet the one on offer goes back to, and what it can do."""
    offered = game.moderation.offered or 0
    whose, turn = game.moderation.steps[offered], game.entries[offered].written
    sheet = "your sheet" if whose == side else f"{whose}'s sheet"
    words = (
        f"An undo is on offer already, back to before {sheet} of {f'turn {turn}' if turn else 'the set-up'}."
    )
    if side not in game.moderation.for_undo:
        another = ' To ask for another, first write "decline undo" by itself.' * (first != offered)
        return f'{words} To agree, write "accept undo" instead.{another}'
    return f'{words} You have agreed to it, and can withdraw with "decline undo" by itself.'


def _a_consent_is_void(game: Game) -> bool:
    """Return whether a side has been given to a new player since it agreed to the undo on offer."""
    unchecked = set(game.moderation.for_undo)
    for record in (entry.record for entry in reversed(game.entries)):
        if isinstance(record, ActRecord) and record.act in ("offer undo", "accept undo"):
            unchecked.discard(record.side)
        elif isinstance(record, ModerationRecord) and record.act == "replace" and record.side in unchecked:
            return True
    return False
