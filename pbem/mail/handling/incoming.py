"""One mail as the judge reads it: its codes, its commands, its sheet, and the seats that they point to."""

import re
from email import policy
from email.utils import parseaddr
from functools import cached_property

from msgspec.structs import replace

from pbem.judge.drafts.desk import DraftRequest
from pbem.lazy_regex import lazy_regex
from pbem.mail.handling.series_requests import KnownSeries
from pbem.mail.reading.envelope import Envelope
from pbem.mail.reading.links import tokens_in
from pbem.mail.reading.parts import texts_of_mail
from pbem.messages.choose_sheet import refusal
from pbem.messages.commands import SERIES_WORDS, Command
from pbem.messages.game_commands import game_commands_among
from pbem.messages.limits import Unreadable
from pbem.messages.series_commands import series_command
from pbem.messages.subjects import bare_subject
from pbem.messages.texts import PICTURE, Text, Texts
from pbem.messages.writing import Writing
from pbem.orders.clean import visible
from pbem.orders.model import Sheet
from pbem.players import CODE, mailbox
from pbem.store.database import Database
from pbem.store.drafts import KeptDraft
from pbem.store.games import is_dice_table
from pbem.store.seats import ReplyCode, Seat, find_code, seats_of
from pbem.store.tokens import seat_with_token

_MOST_CODES = 100
_LONGEST_NAME = 60
_TERSE = 200  # letters
_CODE = lazy_regex(rf"(?<![a-z0-9]){CODE}(?![a-z0-9])")
_BROKEN_CODE = lazy_regex(rf"code:?({CODE})")  # in a subject with its spaces taken out
_AWAY = lazy_regex(
    r"out of (?:the )?office|auto(?:matic|mated)?[ -]?(?:reply|response)|automatically generated", re.I
)
_PLEASANTRY = lazy_regex(r"(?:hi|hello|hey|dear)\b.{0,20}$|--$|sent from |get outlook ", re.I)
_JUDGES_BUSINESS = lazy_regex(
    r"\b(?:games?|turns?|orders?|moves?|maps?|reports?|deadlines?|rolls?|dice|score|standings?|rules?|commands?"
    r"|codes?|judge|pbem|ogre|opponent|status|help|resend|transcript|vacation|draw|undo|resign)\b",
    re.I,
)


def codes_in(text: str) -> list[str]:
    """Return the distinct words in a text that have the shape of a reply code."""
    return list(dict.fromkeys(_CODE.findall(visible(text).lower())))[:_MOST_CODES]


class IncomingMail:
    """One incoming mail, with what can be worked out from it about its sender, game and orders.

    Nothing here changes the home. The body is read only when it is needed.
    """

    def __init__(self, db: Database, envelope: Envelope) -> None:
        self._db, self.envelope, self.sender = db, envelope, envelope.sender
        self.seats = seats_of(db, self.sender)
        self.known_series = KnownSeries(db, self.sender)
        self._unreadable: Sheet | None = None

    @cached_property
    def texts(self) -> Texts:
        """The mail's decoded texts. They are empty if the mail is unreadable, and `sheet` then says why."""
        try:
            return texts_of_mail(self.envelope.data)
        except Unreadable as error:
            self._unreadable = refusal(str(error))
            return Texts(Text(""))

    @cached_property
    def in_subject(self) -> list[str]:
        """The words in the subject that have the shape of a code."""
        subject = self.envelope.subject
        return codes_in(subject) + _BROKEN_CODE.findall(subject.lower().replace(" ", ""))

    @cached_property
    def tokens(self) -> list[str]:
        """The words with the shape of a code: from the subject, then the sender's text, then quoted text."""
        parts = [text.unquoted for text in self.texts.all] + [text.quoted for text in self.texts.all]
        return list(dict.fromkeys(self.in_subject + codes_in("\n".join(parts))))

    @cached_property
    def codes(self) -> list[ReplyCode]:
        """The reply codes in the mail that the judge has given to anyone, current or old."""
        return [found for token in self.tokens if (found := find_code(self._db, token))]

    @cached_property
    def own_codes(self) -> list[ReplyCode]:
        """The reply codes in the mail that were given to its sender."""
        return [code for code in self.codes if mailbox(code.seat.address) == self.sender]

    @cached_property
    def links(self) -> list[Seat]:
        """The mail players' seats that a link in the mail still opens."""
        seats = (seat_with_token(self._db, token) for token in tokens_in(self.envelope))
        return [seat for seat in seats if seat and seat.address]

    @property
    def others_links(self) -> list[Seat]:
        """Those of `links` that are not the sender's."""
        return [seat for seat in self.links if mailbox(seat.address) != self.sender]

    @cached_property
    def writing(self) -> Writing:
        """The mail's commands, its sheet and its word on a draft."""
        games, codes = {seat.name for seat in self.seats}, [code.code for code in self.codes]
        return Writing(self.texts, self.envelope.subject, games, codes, self._series_command)

    def draft_request(self, draft: KeptDraft | None) -> DraftRequest:
        """Return what the mail asks of the judge's desk, given the draft that its side has."""
        return replace(self.writing.draft_request(draft), sheet=self.sheet)

    def _series_command(self, line: str) -> Command | None:
        command = series_command(line) if self.sender else None
        is_stranger = self.sender and not self.seats  # a player's `join` may be an order for infantry
        if not command and is_stranger and self._is_terse and self.known_series.is_try_to_join(line):
            return Command("join", "")
        meant = command and self.known_series.is_meant(command, self._is_terse, bool(self.seats))
        return command if meant else None

    @cached_property
    def _is_terse(self) -> bool:
        """Whether the mail answers no report, and has little more than a greeting and a signature."""
        typed = re.split(r"^-- ?$", self.texts.unquoted, maxsplit=1, flags=re.M)[0]
        return not self.codes and len("".join(typed.split())) <= _TERSE and "://" not in typed

    @property
    def display_name(self) -> str:
        """The sender's name in the From line; or "" if it has none, or one that is made from the address."""
        try:
            name = str(
                policy.default.header_fetch_parse("subject", parseaddr(self.envelope.header("from"))[0])
            )
        except ValueError:  # an encoded word that spells half a character
            return ""
        name, local = visible(name).strip("'\" "), self.sender.partition("@")[0]
        is_address = "@" in name or name == local or (name.lower() == local and not name.isalpha())
        return "" if is_address else name[:_LONGEST_NAME].strip()

    @property
    def is_about_a_series(self) -> bool:
        """Whether the mail says `join` or `standings`."""
        return any(command.word in SERIES_WORDS for command in self.commands)

    @property
    def commands(self) -> list[Command]:
        return self.writing.commands

    @cached_property
    def sheet(self) -> Sheet:
        sheet = self.writing.sheet  # first, as reading the texts is what finds them unreadable
        return self._unreadable or sheet

    @cached_property
    def tries_orders(self) -> bool:
        """Whether the mail holds orders, or may. If so, they must be answered even beside a command."""
        return bool(
            self.writing.may_hold_orders
            or self._unreadable
            or self._asks_for_rolls
            or any(unread.kind != PICTURE for unread in self.texts.unread)
        )

    @cached_property
    def _asks_for_rolls(self) -> bool:
        if not any(is_dice_table(self._db, seat.game) for seat in self.seats):
            return False
        from pbem.messages.table_lines import asks_of_table

        return asks_of_table(self.texts)

    @property
    def why_unreadable(self) -> str | None:
        return self.sheet.problems[0].message if self.sheet is self._unreadable else None

    @property
    def typed_code(self) -> str | None:
        """The reply code in the sheet's `orders` line, if it has one."""
        return self.sheet.header.code if self.sheet.header else None

    @cached_property
    def proof(self) -> ReplyCode | None:
        """The sender's reply code that the mail is judged by, or None. It works unless it has `ended`.

        A code in the sheet's own first line decides, since it shows which turn the orders were written for.
        Otherwise the first code names the seat, and that seat's present code counts wherever it stands.
        """
        if self.typed_code:
            return next((code for code in self.own_codes if code.code == self.typed_code), None)
        for_seat = [code for code in self.own_codes if code.seat == self.own_codes[0].seat]
        return min(for_seat, key=lambda code: code.ended is not None, default=None)

    @property
    def proven(self) -> bool:
        """Whether the mail carries a working reply code of its sender's."""
        return self.proof is not None and not self.proof.ended

    @cached_property
    def named(self) -> list[Seat]:
        """The sender's seats that the mail points to, by a code or else by a game's name."""
        if self.own_codes:
            return [(self.proof or self.own_codes[0]).seat]
        header = self.sheet.header
        in_subject = re.findall(r"[\w-]+", self.envelope.subject.lower())
        names = {header.game} if header and header.game else set(in_subject)
        return [seat for seat in self.seats if seat.name in names]

    @cached_property
    def surely_gives_orders(self) -> bool:
        """Whether the mail holds an order or a request that no program would have written by chance."""
        return (
            bool(game_commands_among(self.commands))
            or self.writing.speaks_of_draft
            or self._asks_for_rolls
            or self.writing.has_sure_order
        )

    @property
    def is_away_notice(self) -> bool:
        """Whether the body reads as an out-of-office notice. This catches those that no header marks."""
        return not (self.commands or self.tries_orders) and self._speaks_of_absence

    @property
    def is_bulk_from_a_person(self) -> bool:
        """Whether the mail tries an order or a command, and at most its Precedence header says it is bulk."""
        by_program = self.envelope.is_by_program or self._speaks_of_absence
        return not by_program and bool(self.commands or self.tries_orders)

    @property
    def _speaks_of_absence(self) -> bool:
        return bool(_AWAY.search(self.texts.unquoted[:1_000]))

    @cached_property
    def request(self) -> str:
        """The line most likely to be what the sender wants: the first after any greeting, or the subject."""
        lines = filter(None, (visible(line[:300]) for line in self.texts.unquoted.splitlines()[:50]))
        return next(
            (line for line in lines if not _PLEASANTRY.match(line)), bare_subject(self.envelope.subject)
        )

    @property
    def _tries_a_command(self) -> bool:
        """Whether the request may be a mistyped command: it is very short, or uses the game's words."""
        terse = re.fullmatch(r"\S+|\S+(?: \S+){1,3}(?<![.?!,])", self.request)
        return bool(terse or _JUDGES_BUSINESS.search(f"{self.envelope.subject} {self.request}"))

    @property
    def is_about_a_game(self) -> bool:
        """Whether the mail seems to be about a game.

        A player may also write to the host at this mailbox, about other things.
        """
        if self.codes or self.links or not self.seats:
            return bool(self.codes or self.links)
        return bool(
            self.commands
            or self.writing.speaks_of_draft
            or self.sheet.orders
            or self.sheet.header
            or any(problem.line for problem in self.sheet.problems)
            or self.named
            or self._asks_for_rolls
            or self._tries_a_command
        )
