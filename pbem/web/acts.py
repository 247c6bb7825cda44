"""What a player can do at the table besides sending a sheet: draws, undos, and asking for a new link."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, TypeAlias

from pbem.judge.games.game import Game
from pbem.judge.play import acts, undos
from pbem.messages.commands import OWN, Command
from pbem.messages.game_commands import run_game_command
from pbem.store.database import Database
from pbem.trust.records import Act

TableAct: TypeAlias = Literal[
    "offer draw",
    "accept draw",
    "decline draw",
    "offer undo",
    "offer undo mine",
    "accept undo",
    "decline undo",
    "undo",
    "new link",
]

_DRAWS: tuple[Act, ...] = ("accept draw", "decline draw", "offer draw")
_UNDOS: tuple[Act, ...] = ("accept undo", "decline undo", "offer undo")
_COMMANDS = {"undo": Command("offer undo"), "offer undo mine": Command("offer undo", OWN)}


def open_acts(game: Game, side: str) -> list[tuple[str, str]]:
    """Return each act that the side may take now, with a sentence on what it would do."""
    new_link = ("new link", "Replace your link, so that every copy of the old one stops working.")
    return [*_undos(game, side), *_draws(game, side), new_link]


def take_act(db: Database, game: Game, side: str, act: TableAct, now: float) -> None:
    """Carry out an act inside the caller's writing transaction. Raises `NotAllowed` if it cannot be done."""
    if act == "new link":
        acts.replace_link(db, game, side, "A new link was asked for at the table.")
    elif game.is_dice_table:
        raise acts.NotAllowed(f"{game.name} is a dice table, which has no draws and takes nothing back.")
    else:
        run_game_command(db, game, side, _COMMANDS.get(act, Command(act)), now, played=False)


def _draws(game: Game, side: str) -> Iterator[tuple[str, str]]:
    for act in _DRAWS:
        with suppress(acts.NotAllowed):
            record = acts.draw_record(game, side, act, 0)
            if act == "offer draw":
                yield act, "Offer a draw. The offer lapses if the other side plays on."
            elif act == "decline draw":
                own = side in game.act_rules.for_draw
                yield act, "Withdraw your offer of a draw." if own else "Decline the draw, and play on."
            elif game.act_rules.events(game.state, record):
                yield act, "Agree to the draw, which ends the game."
            else:
                yield act, "Agree to the draw. The game ends once every side has agreed."


def _undos(game: Game, side: str) -> Iterator[tuple[str, str]]:
    if side == game.lone_person:
        with suppress(acts.NotAllowed):
            first = undos.lone_undo(game, side, 0).first
            yield "undo", f"Take back {_sheet(game, side, first)}. The dice will be new ones."
        return
    for act in _UNDOS:
        with suppress(acts.NotAllowed):
            first = undos.undo_word(game, side, act, 0).first or game.moderation.offered or 0
            if act == "decline undo":
                own = side in game.moderation.for_undo
                yield act, "Withdraw your request for an undo." if own else "Decline the undo, and play on."
            else:
                verb = "Ask" if act == "offer undo" else "Agree"
                theirs = act == "offer undo" and game.moderation.steps[first] != side
                stays = " Nothing of yours goes back." * theirs
                yield (
                    act,
                    f"{verb} to take back {_sheet(game, side, first)}.{stays} The dice will be new ones.",
                )
    with suppress(acts.NotAllowed):
        first = undos.undo_word(game, side, "offer undo", 0, own=True).first or 0
        if first != undos.first_entry_to_undo(game):
            yield (
                "offer undo mine",
                f"Ask to take back {_sheet(game, side, first)}. The dice will be new ones.",
            )


def _sheet(game: Game, reader: str, first: int) -> str:
    """Describe what an undo takes back, given its first entry."""
    whose, turn = game.moderation.steps[first], game.entries[first].written
    own = [seq for seq, side in game.moderation.steps.items() if side == whose]
    orders = "last orders" if first == own[-1] else "orders"
    words = f"your {orders}" if whose == reader else f"the {orders} of {whose}"
    since = ", and all that was played since" * (first != max(game.moderation.steps))
    return f"{words}, {f'from turn {turn}' if turn else 'from the set-up'}{since}"
