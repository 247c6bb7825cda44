"""What the judge's answers say. No line is a command or an order, in case a reply carries it back."""

import re

from pbem.errors import suggestion
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.players import mailbox
from pbem.report.document.templating import template
from pbem.report.render import render_help
from pbem.report.sections.blank_sheet import next_turn
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.drafts import DraftAnswer
from pbem.store.seats import ReplyCode, Seat
from pbem.text import counted, fill, listed
from pbem.times import date_in_words

COMMANDS = (
    'Besides orders, the judge knows "help", "status", "resend", "check", "hint", "transcript", "luck", '
    '"offer draw", "accept draw", "offer undo" and "vacation 5", each on a line of its own.'
)
FAULT = "The judge could not deal with your mail, and nothing in it was played."
HOW_TO_CONFIRM = 'Reply with the word "confirm" and then the head from the newest report that you have.'
OBSERVER = (
    'You observe, and so have no orders to give. You may write "status", "resend", "transcript" or '
    '"standings" instead.'
)
TRANSCRIPT = "The signed transcript is attached. With pbem verify, anyone can check its dice and rulings."
WHICH_GAME = 'Reply to the newest report of the game that you mean, or write "resend" to get it again.'

_KNOWN = (
    "help",
    "status",
    "resend",
    "transcript",
    "luck",
    "standings",
    "check",
    "hint",
    "offer draw",
    "accept draw",
    "offer undo",
    "vacation",
    "new link",
)
_ENDED = {
    "played": "Its reply code has been used already, so it is a repeat or an answer to an older report.",
    "table": "Its reply code was used up by orders that you played at the table, in a browser. Those stand.",
    "missed": "Its reply code was replaced when the deadline was missed.",
    "exposed": "Its reply code was replaced, because other people, or another address, had seen it.",
    "restored": "Its reply code was replaced when the judge was restored from a backup.",
    "undone": "Its reply code was replaced when a turn was undone.",
    "replaced": "Its reply code was replaced when the side got a new player.",
}


def may_start(settings: Settings, sender: str) -> bool:
    """Return whether the settings let this address start a game by mail."""
    return bool(sender) and (settings.open_games or sender in map(mailbox, settings.may_start))


def help_text(settings: Settings, sender: str, game: Game | None = None, side: str = "") -> str:
    """Return the answer to `help`: the commands, and then the rules and examples for the sender's game."""
    from pbem.game.loading.load import scenario_ids

    scenarios = fill(f"The scenarios are {listed(scenario_ids())}.") if may_start(settings, sender) else ""
    lessons = ""
    if game and not game.is_dice_table:
        end = len(game.entries)
        lessons = render_help(brief(game, side or None, range(end, end)))
    return template("mail/help.txt.j2").render(scenarios=scenarios, lessons=lessons, links=settings.web)


def not_understood(request: str) -> str:
    """Return the answer to a mail with no order or command, suggesting the command nearest to `request`.

    The request itself may hold a reply code, so it is not repeated.
    """
    words = re.findall(r"[a-z]+", request.lower())
    hint = suggestion(" ".join(words[:2]), _KNOWN) or suggestion("".join(words[:1]), _KNOWN)
    return f"The judge found no order and no command that it knows in your mail.{hint}"


def draft_heading(answer: DraftAnswer) -> str:
    """Return the words in the subject of a draft's answer. A reply carries its number back in them."""
    refused = answer.problems or answer.halt
    state = "refused" if refused else "loses the game" if answer.draft.warned else "checked"
    state = "a hint" if answer.is_hint and state == "checked" else state
    return f"draft {answer.draft.number}, {state}{'' if refused else ', not played'}"


def why_not_played(code: ReplyCode | None, typed: bool) -> str:
    """Return the answer to a mail with no working reply code.

    `code` is the sender's code in the mail, if any, and `typed` is whether its `orders` line has a code.
    """
    if code and code.ended:
        why = _ENDED[code.ended]
    elif typed:
        why = 'The reply code in its "orders" line is not yours.'
    else:
        why = "It carries no reply code of yours."
    return f"Your mail was not played, and changed nothing. {why}"


def expected(game: Game, side: str) -> str:
    """Return a sentence or two on what the game expects next from a side."""
    state = game.state
    if state.result and game.is_dice_table:
        return f"The table {game.name} is closed."
    if state.result:
        return f"The game {game.name} is over: {state.result.level}."
    if game.halt:
        return f"{game.halt} {HOW_TO_CONFIRM}" if side in game.unconfirmed else game.halt
    if game.is_dice_table:
        return f'To roll at {game.name}, reply to its newest mail; the command "resend" brings a copy.'
    turn = next_turn(state, side)
    waiting = "" if side in state.awaiting else f", after {listed(state.awaiting)} has played"
    return (
        f"In {game.name}, turn {turn}{'' if turn else ', the set-up,'} is expected from {side}{waiting}. "
        'See your newest report before you send anything again; the command "resend" brings a copy.'
    )


def status_line(db: Database, seat: Seat) -> str:
    """Return one game's line in the answer to `status`."""
    from pbem.store.overview import overview

    (game,) = overview(db, seat.name)
    if game.is_dice_table:
        state = f"a dice table, {counted(game.turn, 'roll')}" + ", closed" * bool(game.result)
    elif game.result:
        state = f"over, {game.result}"
    else:
        whose = (
            "your move"
            if seat.side in game.awaiting
            else f"waiting for {game.halted or listed(game.awaiting)}"
        )
        due = f", due {date_in_words(game.due_at)}" if game.due_at else ""
        state = f"{f'turn {game.turn}' if game.turn else 'set-up'}, {whose}{due}"
    return fill(f"{game.name} ({seat.side or 'observer'}): {state}.", "- ")
