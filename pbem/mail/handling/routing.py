"""Deciding what kind of mail has come, and passing it to its handler, all inside one transaction."""

from pathlib import Path
from typing import NamedTuple

from pbem.judge.games.open_games import OpenGames
from pbem.judge.play.thinking import Thinker
from pbem.mail.handling import bounces, leaked_codes, replies
from pbem.mail.handling.answer import MailAnswer
from pbem.mail.handling.incoming import IncomingMail
from pbem.mail.handling.invitations import Lobby
from pbem.mail.handling.player_mail import PlayerMail
from pbem.mail.reading.envelope import Envelope
from pbem.messages.commands import Command
from pbem.players import mailbox
from pbem.settings import Settings
from pbem.store import outbox
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.seats import Seat, find_code
from pbem.text import fill
from pbem.times import DAY

_SAME_ABSENCE = 30 * DAY
_BULK = (
    'Your mail was not played, because its "Precedence" header marks it as bulk mail, which programs send. '
    "Send it again without that header, and not through a list."
)


class Handled(NamedTuple):
    """The result of handling a mail."""

    summary: str  # for the log
    game: str | None = None  # the name of a game in which it may have become the computer's turn


class Router:
    """The sorter of one mail, which may be a bounce, automatic, for the `Lobby`, or from a player."""

    def __init__(
        self,
        db: Database,
        games: OpenGames,
        settings: Settings,
        maps: tuple[Path, ...],
        envelope: Envelope,
        arrived: float,
        now: float,
    ) -> None:
        self._db, self._settings, self._arrived, self._now = db, settings, arrived, now
        self._games, self._maps = games, maps
        self.envelope, self.mail = envelope, IncomingMail(db, envelope)

    def is_related(self) -> bool:
        """Return whether the mail is for the judge at all."""
        envelope, mail = self.envelope, self.mail
        if envelope.is_ours:  # a host who plays gets reports in this very mailbox
            return False
        if envelope.is_bounce:
            return bounces.bounce_details(self._db, envelope) is not None
        if envelope.is_automatic:
            return bool(mail.codes or mail.others_links)
        if mail.is_about_a_game or mail.is_about_a_series:
            return True
        return self._lobby().is_addressed or self._asks_how_to_start()

    def seat_by_headers(self) -> Seat | None:
        """Return the sender's seat, found from the headers alone; None for a stranger or a program.

        This is whom to answer if the body cannot be trusted or read.
        """
        mail = self.mail
        codes = filter(None, (find_code(self._db, token) for token in mail.in_subject))
        seats = [code.seat for code in codes if mailbox(code.seat.address) == mail.sender] or mail.seats
        return seats[0] if seats and not self.envelope.is_by_program else None

    def handle(self, thinker: Thinker) -> Handled:
        """Handle the mail, and mark whatever is queued for its sender as a reply to it."""
        before = outbox.newest(self._db)
        handled = self._handle(thinker)
        self._thread(before)
        return handled

    def tell_sender(self, heading: str, text: str) -> None:
        """Queue a short answer to the sender, if registered, without reading the mail's body or its game.

        The answer carries no reply code.
        """
        if seat := self.seat_by_headers():
            before = outbox.newest(self._db)
            answer = MailAnswer(self._db, seat.address, "no code", self._now)
            answer.add(heading, fill(text))
            answer.queue(self._arrived)
            self._thread(before)

    def turn_away(self, why: str) -> None:
        """Leave the mail unplayed, whatever it says, and replace any reply code that it shows to have leaked.

        If it has orders and a working code, that side's clock is stopped and the host is told `why`.
        """
        self._replace_leaked_codes()
        if self.mail.proven and (self.mail.tries_orders or self.mail.surely_gives_orders):
            bounces.note_unplayed(self._db, self._settings, self.mail.named[0], why, self._now)

    def note_fault(self, why: str) -> None:
        """Stop the sender's clocks and tell the host, for a mail whose body makes the judge fail.

        Unlike `turn_away`, this reads only the headers.
        """
        codes = filter(None, (find_code(self._db, token) for token in self.mail.in_subject))
        seats = [code.seat for code in codes if not code.ended and code.seat in self.mail.seats]
        for seat in seats or [seat for seat in self.mail.seats if seat.awaited]:
            bounces.note_unplayed(self._db, self._settings, seat, why, self._now)

    def _handle(self, thinker: Thinker) -> Handled:
        db, envelope, mail = self._db, self.envelope, self.mail
        if envelope.is_bounce:
            address, reason = bounces.bounce_details(db, envelope) or ("", "")
            if bounces.is_only_delayed(envelope):
                bounces.note_delay(db, self._settings, address, self._now)
                return Handled(f"a delay of mail to {address}")
            bounces.note_bounce(db, self._settings, address, reason, self._now)
            return Handled(f"a bounce of mail to {address}")
        if envelope.is_automatic and (mail.surely_gives_orders or mail.is_bulk_from_a_person):
            self.turn_away("its headers or its subject say that a program sent it")
            self.tell_sender("not played", _BULK)
            return Handled("orders in a mail that is marked as automatic, not played")
        if envelope.is_automatic or mail.is_away_notice:
            if self._is_new_responder():
                self._replace_leaked_codes()
            return Handled("an automatic mail, neither played nor answered")
        leaked = self._replace_leaked_codes()
        if (lobby := self._lobby()).is_addressed:
            return Handled(lobby.handle(), lobby.started)
        if mail.codes and not mail.own_codes and not leaked:
            self._warn_owner(mail.codes[0].seat)
        if mail.seats:
            player_mail = PlayerMail(db, self._games, self._settings, mail, self._arrived, self._now, thinker)
            return Handled(player_mail.handle(), player_mail.game.name if player_mail.game else None)
        if mail.is_about_a_series:
            from pbem.mail.handling.series_mail import answer_stranger

            return Handled(answer_stranger(db, self._settings, mail, self._arrived, self._now))
        if mail.codes:
            seat, replaced = mail.codes[0].seat, "; its code is replaced" * leaked
            why = f"not played, as it is not from the registered address{replaced}"
            return Handled(f"{seat.name}, {seat.side}: {why}")
        if mail.links:
            return Handled(
                f"{mail.links[0].name}, {mail.links[0].side}: a stranger had its link, now replaced"
            )
        answer = MailAnswer(db, mail.sender, "no code", self._now)
        answer.add("help", replies.help_text(self._settings, mail.sender))
        answer.queue(self._arrived)
        return Handled(f"{mail.sender}: help")

    def _replace_leaked_codes(self) -> bool:
        """Replace each working code and link in the mail that is not its sender's. Return whether a code was.

        The sender knows such a code, and could easily forge its owner's From line.
        """
        db, mail, replaced = self._db, self.mail, False
        sender = mail.sender or "an unclear address"
        codes = [code for code in mail.codes if code not in mail.own_codes and not code.ended]
        # Whoever has a working code has most likely seen the report, and so its link as well.
        linked = [code.seat for code in codes if self._settings.web]
        answers = {
            seat: MailAnswer(db, seat.address, "code", self._now) for seat in mail.others_links + linked
        }
        for seat, answer in answers.items():
            why = f"A mail from {sender} showed that your link had reached that address."
            leaked_codes.replace_link(db, self._games.open(db, seat.name), seat, why, answer, self._now)
        for code in codes:
            seat = code.seat
            how = (
                f"A mail with your reply code came from {sender}. Nothing in it was played for you. If you "
                f"wrote it, send it again from {seat.address}, in reply to this. That code no longer works."
            )
            answer = answers.get(seat) or MailAnswer(db, seat.address, "code", self._now)
            if leaked_codes.replace_code(db, self._games.open(db, seat.name), code, how, answer, self._now):
                replaced = True
                if mail.surely_gives_orders and not mail.own_codes:
                    bounces.note_unplayed(db, self._settings, seat, f"it came from {sender}", self._now)
        return replaced

    def _is_new_responder(self) -> bool:
        """Record an automatic mail that has another address's working code or link; else return False.

        Return True only if its sender has sent no such mail for 30 days. An auto-responder that answers every
        report is reading the player's own mail, and must not use up each new code.
        """
        key = f"automatic mail from {self.mail.sender}"
        mail = self.mail
        if not mail.others_links and all(code in mail.own_codes or code.ended for code in mail.codes):
            return False
        last = float(recall(self._db, key) or 0)
        remember(self._db, key, str(self._now))
        return self._now - last > _SAME_ABSENCE

    def _warn_owner(self, seat: Seat) -> None:
        """Tell a code's owner that it came from another address, most often the player's other account."""
        game, answer = (
            self._games.open(self._db, seat.name),
            MailAnswer(self._db, seat.address, "no code", self._now),
        )
        text = (
            f"A mail with a reply code of yours came from {self.mail.sender or 'an unclear address'}. It was "
            f"not played, and changed nothing. If you wrote it, send it again from {seat.address}."
        )
        answer.add("not played", fill(text), fill(replies.expected(game, seat.side)))
        answer.queue(self._arrived, game, seat.side)

    def _lobby(self) -> Lobby:
        return Lobby(self._db, self._settings, self._maps, self.mail, self._now)

    def _asks_how_to_start(self) -> bool:
        mail = self.mail
        if Command("help") not in mail.commands:
            return False
        return replies.may_start(self._settings, mail.sender) or bool(mail.known_series.own)

    def _thread(self, before: int) -> None:
        """Mark the mails queued for the sender since the id `before` as replies to this mail."""
        outbox.mark_as_answers(self._db, before, self.mail.sender, self.envelope.message_id)
