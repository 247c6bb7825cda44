"""Answering `join` and `standings`, which need no reply code and may come from a stranger.

A From line can be forged. So a mail can enter only its own sender, who is always told; it can neither rename
nor withdraw anyone; and the answers to strangers are capped.
"""

from pbem.errors import InputError, suggestion
from pbem.judge.games.host_conflicts import Host
from pbem.judge.organizer import sign_up
from pbem.judge.series.overview import standings_lines
from pbem.judge.series.tournaments.settings import settings_of
from pbem.mail.handling.answer import MailAnswer
from pbem.mail.handling.incoming import IncomingMail
from pbem.mail.handling.series_requests import KnownSeries
from pbem.messages.commands import SERIES_WORDS, Command
from pbem.players import untagged
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.series import Series
from pbem.text import fill, listed

MOST_SERIES = 5  # commands that are answered in one mail, and series in one answer
_HOW = 'You are not entered. Write one line, such as "join spring as Ann", with the tournament and your name.'


class SeriesMail:
    """The handler of a mail's `join` and `standings` commands. Its words go into `answer`."""

    def __init__(self, db: Database, settings: Settings, mail: IncomingMail, answer: MailAnswer) -> None:
        self._db, self._settings, self._mail, self._answer = db, settings, mail, answer
        self._known = mail.known_series
        self.entered = False

    def handle(self) -> list[str]:
        """Carry out the commands, and return a few words on each for the log."""
        # The subject and the body may both ask, and only one of them give a name to play under.
        asked = sorted(self._mail.commands, key=lambda one: bool(one.public_name))
        commands = {(one.word, one.argument): one for one in asked if one.word in SERIES_WORDS}
        if any(word == "standings" and name for word, name in commands):
            commands.pop(("standings", ""), None)
        done = []
        for command in [commands[key] for key in sorted(commands)][:MOST_SERIES]:
            heading, *paragraphs = self._join(command) if command.word == "join" else self._standings(command)
            self._answer.add(heading, *paragraphs)
            done.append(heading)
        return done

    def _join(self, command: Command) -> list[str]:
        db, sender, settings = self._db, self._mail.sender, self._settings
        if not (series := self._known.named_in(command)):
            public = [one.name for one in sign_up.open_tournaments(db) if one.name in self._known.visible]
            hint = suggestion(command.argument, self._known.visible) or (
                f" You can join {listed(public[:MOST_SERIES], 'or')}."
                if public
                else " Ask the host for its name." * bool(command.argument)
            )
            fault = f"There is no tournament called {command.argument[:40]}." if command.argument else _HOW
            return ["not entered", fill(fault + hint)]
        if name := sign_up.entered_as(db, series, sender):
            words = f"You are entered in {series.name} already, as {name}, and this mail changed nothing."
            return [f"entered in {series.name} already", fill(words)]
        if self._answer.capped:  # nobody is entered without being told
            return ["not entered"]
        name = command.public_name or self._mail.display_name
        try:
            name = sign_up.join(db, series, name, sender, Host((settings.host, settings.address)))
        except InputError as why:
            return ["not entered", fill(f"You are not entered. {self._name_taken(series, name) or why}")]
        self.entered, self._known = True, KnownSeries(db, sender)  # which now has one more
        words = (
            f"You are entered in {series.name} as {name}. Others see that name, and never your address. Your "
            f'first report comes when the tournament starts. Until then, "standings {series.name}" tells who '
            "has entered."
        )
        host = f", {settings.host}" if settings.host and settings.host != settings.address else ""
        leaving = f"If you did not ask for this, or want to leave or change your name, tell the host{host}."
        return [f"entered in {series.name}", fill(words), fill(leaving)]

    def _name_taken(self, series: Series, name: str) -> str:
        """Return how to enter, if another entrant has this name; or else ""."""
        is_open = sign_up.is_open(self._db, series)
        if not (is_open and name and settings_of(series).name_of(name) and "@" not in name):
            return ""
        return (
            f"Another player in {series.name} is called {name}, so that name is taken. Write "
            f'"join {series.name} as" and then another name, all on one line.'
        )

    def _standings(self, command: Command) -> list[str]:
        known = self._known
        if not command.argument:
            found = self._nearest()
        elif series := known.named_in(command):
            found = [series]
        else:  # a private series gets the same words as one that does not exist
            words = f"The judge has no standings of {command.argument[:40]} that it can send to this address."
            return ["no standings", fill(words + suggestion(command.argument, known.visible))]
        if not found:
            words = 'You are in no tournament or campaign, and none is public. "status" lists your games.'
            return ["no standings", fill(words)]
        tables = ["\n".join(map(fill, standings_lines(self._db, series))) for series in found[:MOST_SERIES]]
        if more := [series.name for series in found[MOST_SERIES:]]:
            tables.append(
                fill(f'For {listed(more[: 4 * MOST_SERIES], "or")}, write "standings" and the name.')
            )
        return ["standings", *tables]

    def _nearest(self) -> list[Series]:
        """Return what `standings` alone means: the sender's own series, or else the public ones."""
        return self._known.own or [*self._known.visible.values()]


def answer_stranger(db: Database, settings: Settings, mail: IncomingMail, arrived: float, now: float) -> str:
    """Answer the `join` or `standings` of someone who has no game, and return a line for the log."""
    # One mailbox has any number of tagged addresses, and a forger any number of mailboxes to aim at.
    answer = MailAnswer(db, mail.sender, "no code", now, counted_as=untagged(mail.sender))
    is_entrant = bool(mail.known_series.own)
    done = ", ".join((series_mail := SeriesMail(db, settings, mail, answer)).handle())
    everyone = MailAnswer(db, "strangers", "all strangers", now)
    if answer.capped or not (is_entrant or series_mail.entered or everyone.spend()):
        return f"{mail.sender}: {done} (too many answers, so none is sent)"
    answer.queue(arrived)
    return f"{mail.sender}: {done}"
