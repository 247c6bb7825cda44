"""What the judge does with a mail from a player or an observer, inside the transaction that takes it."""

from functools import partial

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.judge.drafts.desk import DraftRequest
from pbem.judge.drafts.hint_desk import take_request
from pbem.judge.drafts.keeping import live_draft
from pbem.judge.drafts.lines import sheet_of
from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.judge.play import acts, repeated_mail
from pbem.judge.play.thinking import Thinker
from pbem.judge.upkeep.host_alerts import tell_host
from pbem.mail.handling import bounces, leaked_codes, replies
from pbem.mail.handling.answer import Allowance, MailAnswer
from pbem.mail.handling.incoming import IncomingMail
from pbem.messages.commands import SERIES_WORDS, Command
from pbem.messages.game_commands import contradiction_in, game_commands_among, run_game_command
from pbem.players import untagged
from pbem.report.render import render_check
from pbem.settings import Settings
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.drafts import store_draft
from pbem.store.outbox import is_paused_at_table
from pbem.store.seats import Seat, clear_bouncing
from pbem.text import counted, fill

_QUESTIONS = ("help", "status", "resend", "transcript", "luck", *SERIES_WORDS)  # these need no reply code
_MOST_REPORTS = 10  # for one `resend` or `transcript` that names no game
_MOST_LISTED = 50
_COPIED = "Your mail went to others too, and showed them your reply code."
_LINK_COPIED = "Your mail went to others too, and showed them your link."
_RUNS_AGAIN = {
    "bounce": "Your clock waited while your reports were not arriving. It runs again from this one.",
    "mail": "An earlier mail of yours could not be played, so your clock waited. It now runs again.",
}


class PlayerMail:
    """The handler of one mail from a player or an observer."""

    def __init__(
        self,
        db: Database,
        games: OpenGames,
        settings: Settings,
        mail: IncomingMail,
        arrived: float,
        now: float,
        thinker: Thinker,
    ) -> None:
        self._db, self._settings, self._mail, self._arrived, self._now = db, settings, mail, arrived, now
        self._open, self._thinker = partial(games.open, db), thinker
        self._words = {command.word for command in mail.commands}
        self._done: list[str] = []
        self._refused = False
        live = [seat for seat in mail.seats if seat.side and not seat.over]
        seats = [seat for seat in mail.named if seat.side] or live
        # Between two games the judge does not guess, even to choose which code to offer.
        self._seat = seats[0] if len({seat.game for seat in seats}) == 1 else None
        self.game = self._seat and self._open(self._seat.name)
        self._for_desk = mail.tries_orders or mail.writing.speaks_of_hint
        allowance: Allowance = "no code" if not mail.proven else "orders" if self._for_desk else "code"
        self._answer = MailAnswer(db, (self._seat or mail.seats[0]).address, allowance, now)

    def handle(self) -> str:
        """Do what the mail asks, queue the answer, and return a line for the log."""
        mail = self._mail
        if mail.proven and not self._answer.capped:
            self._start_clocks_again()
        if "new link" in self._words and self.game and self._seat and mail.proven:
            self._new_link(self.game, self._seat)
        has_commands = bool(self._words.difference(_QUESTIONS))
        if mail.tries_orders or not self._words or has_commands or self._asks_of_table():
            if self.game and self._seat and mail.proven and self._confirms(self.game):
                self._confirm(self.game, self._seat.side)
            elif self.game and self._seat and mail.proven:
                self._act(self.game, self._seat.side)
            else:
                self._turn_away()
        self._replace_exposed_codes()
        for command in mail.commands:
            if command.word in _QUESTIONS and command.word not in SERIES_WORDS:
                self._ask(command)
        if mail.is_about_a_series:
            from pbem.mail.handling.series_mail import SeriesMail

            self._done += SeriesMail(self._db, self._settings, mail, self._answer).handle()
        if self._seat and mail.proven and mail.tries_orders and self._refused and self._answer.capped:
            why = "it was refused after so many others that no answer was sent"
            bounces.note_unplayed(self._db, self._settings, self._seat, why, self._now)
        self._answer.queue(self._arrived, self.game, self._seat.side if self._seat else "", self._refused)
        whose = f"{self._seat.name}, {self._seat.side}" if self._seat else mail.sender
        capped = " (too many answers, so none is sent)" * (self._answer.capped and "played" not in self._done)
        return f"{whose}: {', '.join(self._done)}{capped}"

    def _tell(self, heading: str, *paragraphs: str) -> None:
        """Add paragraphs to the answer, and their heading to the line for the log."""
        self._done.append(heading)
        self._answer.add(heading, *paragraphs)

    def _start_clocks_again(self) -> None:
        """Restart the sender's clocks that were stopped for trouble with mail, since mail works again."""
        bounced = clear_bouncing(self._db, self._mail.sender)
        for seat in self._mail.seats if bounced else filter(None, [self._seat]):
            if why := clocks.end_wait(
                self._db, seat.game, seat.side, None if seat == self._seat else "bounce"
            ):
                acts.resend(self._db, self._open(seat.name), seat.reader, note=_RUNS_AGAIN[why])

    def _new_link(self, game: Game, seat: Seat) -> None:
        if self._settings.web:
            why = "You asked for a new link."
            leaked_codes.replace_link(self._db, game, seat, why, self._answer, self._now)
            self._done.append("new link")
        else:
            self._tell("no link", "This game is not played in a browser, so it has no link.")

    def _act(self, game: Game, side: str) -> None:
        """Carry out the mail's orders and commands, unless this same mail has been played already."""
        digest, first = self._mail.envelope.digest, len(game.entries)
        if why := repeated_mail.objection(self._db, game, digest):  # the host has submitted it by hand
            self._tell("not played", fill(why))
            return
        self._obey(game, side)
        if len(game.entries) > first:
            repeated_mail.note_played(self._db, game, digest, first)

    def _obey(self, game: Game, side: str) -> None:
        """Roll the mail's dice, or deal with its sheet or draft and then, if that is played, its commands."""
        mail, game_commands = self._mail, game_commands_among(self._mail.commands)
        if game.is_dice_table:
            self._roll(game, side)
            return
        draft = live_draft(self._db, game, side)
        request = mail.draft_request(draft)
        meant = sheet_of(draft.lines) if draft and mail.writing.speaks_of_draft else mail.sheet
        if why := not request.check and contradiction_in(game_commands, meant):
            self._tell("refused", fill(why))
            request = replace(request, check=True)
        has_sheet = self._for_desk or "check" in self._words or not self._words
        if self._take(game, side, request) if has_sheet else not why:
            for command in game_commands:
                self._do(game, side, command)
            return
        self._refused = True
        if game_commands:
            left = " and ".join(f'"{command.word}"' for command in game_commands)
            self._answer.add("not done", fill(f"Nothing was done about {left} either."))

    def _confirms(self, game: Game) -> bool:
        """Return whether to treat the mail as a confirmation of a restored game's head.

        A held game takes nothing but `confirm`, so any other reply is told how to write that.
        """
        return bool(game.unconfirmed) or ("confirm" in self._words and not self._mail.tries_orders)

    def _confirm(self, game: Game, side: str) -> None:
        heads = [each.argument for each in self._mail.commands if each.word == "confirm"]
        unplayed = " Your orders were not played." * self._mail.tries_orders
        if not heads:
            self._tell("not played", fill(f"{game.halt} {replies.HOW_TO_CONFIRM}{unplayed}"))
            return
        from pbem.judge.backups import confirmation

        try:
            confirmation.confirm(self._db, game, [side], heads[0], "mail", self._now)
        except InputError as why:
            self._tell("not confirmed", fill(f"{why}{unplayed}"))
            if isinstance(why, confirmation.UnknownHead):
                text = f"{side} has the head {heads[0]}. {why} See pbem resume --help."
                tell_host(self._db, self._settings, f"{game.name} has lost turns", text, self._now)
            return
        if game.holds or unplayed:
            self._tell("confirmed", fill(f"Your head is confirmed.{unplayed} {game.halt or ''}"))
        else:
            self._done.append("confirmed")

    def _roll(self, game: Game, side: str) -> None:
        from pbem.mail.handling import dice_table

        if self._words.difference(_QUESTIONS, ["new link"]):
            refusal = dice_table.NO_COMMANDS
        elif self._mail.tries_orders or not self._words or self._asks_of_table():
            refusal = dice_table.play_mail(self._db, game, side, self._mail, self._now)
        else:  # it only asks for a new link
            return
        if refusal:
            self._refused = True
            self._tell("not rolled", *map(fill, refusal))
        else:
            self._done.append("played")

    def _asks_of_table(self) -> bool:
        """Return whether a mail to a dice table has a line for it, which no command beside it may hide."""
        if not (self.game and self.game.is_dice_table):
            return False
        from pbem.mail.handling import dice_table

        return dice_table.has_lines(self._db, self.game, self._mail)

    def _take(self, game: Game, side: str, request: DraftRequest) -> bool:
        """Hand the mail's sheet, edits or `go` to the desk and word the answer. Return whether it played."""
        mail = self._mail
        reply = take_request(self._db, game, side, request, self._now, not self._answer.capped, self._thinker)
        if reply.played:
            game.refresh(self._db)
            self._done.append("played")
            return True
        unknown = f"{replies.not_understood(mail.request)} {replies.COMMANDS}"
        advice = "" if self._for_desk or request.check else fill(unknown)
        if answer := reply.answer:
            self._answer.draft = answer
            self._tell(replies.draft_heading(answer), advice)
        elif verdict := reply.verdict:
            shown = render_check(verdict.view, side, verdict.sheet, verdict.check)
            self._tell("refused", shown, fill(reply.notice), advice)
        elif mail.writing.speaks_of_hint:
            self._tell("no hint", fill(f"Nothing was played. {reply.notice}"))
        else:
            self._tell(
                "not played", fill(f"Nothing was played. {reply.notice} {replies.expected(game, side)}")
            )
        return False

    def _do(self, game: Game, side: str, command: Command) -> None:
        try:
            run_game_command(self._db, game, side, command, self._now, "played" in self._done)
            self._done.append(command.word)
        except acts.NotAllowed as why:
            self._tell(f"no {command.word.split()[-1]}", fill(f'"{command.word}" was not done. {why}'))

    def _turn_away(self) -> None:
        """Answer a mail that has no working reply code, and so changes nothing."""
        mail, self._refused = self._mail, True
        if not any(seat.side for seat in mail.seats):
            self._tell("observer", fill(replies.OBSERVER))
            return
        if not (mail.tries_orders or mail.commands):
            self._tell("not understood", fill(f"{replies.not_understood(mail.request)} {replies.COMMANDS}"))
            return
        why = replies.why_not_played(mail.proof, bool(mail.typed_code))
        if self.game and self.game.state.result:  # its last report has no code
            why = "Your mail changed nothing: a finished game takes no orders, and no turn is taken back."
        if self.game and self._seat:
            self._tell("not played", fill(f"{why} {replies.expected(self.game, self._seat.side)}"))
            # The code went stale with no report to replace it, if the turn was begun at the table.
            if mail.proof and not self._answer.capped and is_paused_at_table(self._db, self.game.id):
                acts.resend(self._db, self.game, self._seat.reader)
        else:
            self._tell("not played", fill(f"{why} {replies.WHICH_GAME}"), self._status(mail.seats))

    def _replace_exposed_codes(self) -> None:
        """Replace the sender's codes and links in the mail, if it also went to anyone but the judge."""
        mail, judge = self._mail, untagged(self._settings.address)
        others = {untagged(each) for each in mail.envelope.recipients} - {untagged(mail.sender), judge}
        if len(others) <= (not judge):  # a judge that does not know its address is still one recipient
            return
        for seat in (seat for seat in mail.links if seat not in mail.others_links):
            leaked_codes.replace_link(
                self._db, self._open(seat.name), seat, _LINK_COPIED, self._answer, self._now
            )
            self._done.append("link replaced")
        for code in mail.own_codes:
            seat = code.seat
            game = self._open(seat.name)
            if leaked_codes.replace_code(self._db, game, code, _COPIED, self._answer, self._now):
                self._done.append("code replaced")
                if seat == self._seat and self._answer.draft:  # the answer shows it, with the new code
                    store_draft(self._db, seat.game, seat.side, self._answer.draft.draft)

    def _ask(self, command: Command) -> None:
        """Answer a command that changes no game: help, status, luck, transcript or resend."""
        mail = self._mail
        chosen = [seat for seat in mail.seats if seat.name == command.argument]
        seats = chosen or mail.named or [seat for seat in mail.seats if not seat.over] or mail.seats
        seats = seats[:_MOST_REPORTS]
        if command.word == "help":
            side = self._seat.side if self._seat else ""
            self._tell("help", replies.help_text(self._settings, mail.sender, self.game, side))
        elif command.word == "status":
            self._tell("status", self._status(chosen or mail.seats))
        elif command.word == "luck":
            from pbem.judge.luck import luck_in_game
            from pbem.report.luck.words import luck_text

            games = dict.fromkeys(seat.name for seat in seats)
            self._tell("luck", *(luck_text(luck_in_game(self._open(name))) for name in games))
        elif command.word == "transcript":
            self._answer.transcripts += dict.fromkeys(seat.name for seat in seats)
            self._tell("transcript", fill(replies.TRANSCRIPT))
        else:
            self._done.append("resend")
            copies = MailAnswer(self._db, mail.sender, "code" if mail.proven else "resend", self._now)
            for seat in seats if copies.spend() else ():
                clocks.end_wait(self._db, seat.game, seat.side, "bounce")
                acts.resend(self._db, self._open(seat.name), seat.reader)

    def _status(self, seats: list[Seat]) -> str:
        lines = [replies.status_line(self._db, seat) for seat in seats[:_MOST_LISTED]]
        if more := seats[_MOST_LISTED:]:
            lines.append(f"And {counted(len(more), 'more game')}.")
        return "\n".join(lines)
