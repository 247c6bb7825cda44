"""Players on a forum that the judge cannot see, so that the moderator starts and enforces their deadlines."""

from pbem.judge.games.game import Game
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.thinking import Thinker
from pbem.store.database import Database
from pbem.store.forums.topics import topic_of
from pbem.times import date_in_words


def start_clocks(db: Database, game: Game, now: float) -> None:
    """Start the forum players' deadlines, because their report is about to be posted."""
    for side, clock in game.clocks.items():
        if clock.stage == "unsent" and game.players[side].kind == "forum":
            clock.running_until(clock.due_if_sent(now)).save(db)
    game.refresh(db)


def time_out(db: Database, game: Game, typed: str, now: float, thinker: Thinker) -> None:
    """Act on a forum player's passed deadline: begin the grace or, if that is over, follow the policy."""
    from pbem.judge.play.deadlines import act_on_clock

    side = game.scenario.side(typed.strip()).name
    if game.players[side].kind != "forum":
        raise NotAllowed(
            f"{side} is no forum player. `pbem serve` runs the deadlines of those who play by mail."
        )
    if topic_of(db, game.id):  # orders may be waiting in a post that has not been read
        raise NotAllowed(f"`pbem serve` runs the deadlines of {game.name}, as it reads the game's topic.")
    clock = game.clocks.get(side)
    if not clock or not clock.due_at:
        why = "It starts when `pbem post` writes the report." if clock else game.halt or ""
        raise NotAllowed(f"No deadline is running for {side}. {why}".strip())
    if clock.stage == "missed":
        raise NotAllowed(f"{side} has missed this deadline already, and the game waits.")
    if now < (end := (clock.next_at or 0) if clock.stage == "late" else clock.due_at):
        raise NotAllowed(f"{side} has until {date_in_words(end)}.")
    act_on_clock(db, game, clock, now, now, thinker)
    game.refresh(db)
    if (late := game.clocks.get(side)) and late.stage == "late":
        late._replace(next_at=round(now) + late.grace).save(db)
        game.refresh(db)
