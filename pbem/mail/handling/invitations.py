"""Starting a game by mail: the request, the invitations, and the replies to them.

A From line can be forged, so nobody else is invited until the sender has replied to an invitation too.
"""

import re
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from pbem.errors import InputError
from pbem.judge.games.host_conflicts import Host
from pbem.judge.upkeep.host_alerts import safe_for_log, tell_host
from pbem.lazy_regex import lazy_regex
from pbem.mail.handling.answer import MailAnswer
from pbem.mail.handling.incoming import IncomingMail
from pbem.mail.handling.replies import may_start
from pbem.messages.subjects import bare_subject
from pbem.orders.clean import visible
from pbem.players import mailbox, new_code
from pbem.report.document.templating import template
from pbem.settings import Settings
from pbem.store import invitations
from pbem.store.database import Database
from pbem.store.games import first_free_name
from pbem.store.outbox import Note, queue_note
from pbem.store.seats import seats_of
from pbem.text import fill, listed
from pbem.times import DAY
from pbem.toml_files.read import FileError

if TYPE_CHECKING:
    from pbem.judge.games.start import Plan

_OPEN_DAYS = 14
_MOST_A_DAY = 5  # games that one address may ask for
_NEW = lazy_regex(r"new (?:game )?([\w-]+)(?: ([\w-]++)(?!=))?((?: [\w-]+=\S+)*)", re.I)
_LINKS = lazy_regex(r" ?<mailto:[^>]*>|(?<==)<|>(?= |$)")
_YES = lazy_regex(r"\W*(?:yes\W*)?(?:i )?(?:yes|accept(?:ed)?|join|confirm)\W*(?:thanks?(?: you)?\W*)?", re.I)
_NO = lazy_regex(r"\W*(?:i )?(?:no|decline)\W*(?:thanks?(?: you)?\W*)?", re.I)
_TERMS = ("deadline", "on-deadline", "grace", "vacation")
_SOURCE = ("dice", "notice")
_HOST_PLAYS = "Add dice=beacon, which nobody can foresee; or host-plays=yes, which is told to every player."


class _Request(Struct, frozen=True):
    """A `new` command: the game that a mail asks for."""

    scenario: str
    name: str
    pairs: list[tuple[str, str]]  # sides and settings, as typed

    def plan(self, maps: tuple[Path, ...], settings: Settings) -> "Plan":
        """Check the request, and return the plan of its game. Raises `InputError` if it cannot be played."""
        from pbem.game.loading.load import load_scenario, scenario_ids
        from pbem.judge.games.start import plan_game
        from pbem.judge.play.beacon_notices import read_notice_time
        from pbem.judge.policy.terms import read_terms

        if self.scenario not in scenario_ids():  # never a path on the host's machine
            raise InputError(f"There is no scenario {self.scenario}. Choose {listed(scenario_ids(), 'or')}.")
        options = [value for key, value in self.pairs if key == "option"]
        scenario = load_scenario(self.scenario, options, maps)
        players = [
            (key, value)
            for key, value in self.pairs
            if key not in (*_TERMS, *_SOURCE, "option", "host-plays")
        ]
        if unnamed := set(scenario.side_names).difference(key for key, _ in players):
            raise InputError(f"Nobody plays {min(unnamed)}. Add {min(unnamed)}=ADDRESS, =me or =bot.")
        typed = dict(self.pairs).get
        terms, notice = read_terms(*map(typed, _TERMS)), read_notice_time(*map(typed, _SOURCE))
        plan = plan_game(self.name, scenario, players, terms, notice=notice)
        if any(player.kind == "forum" for player in plan.players.values()):
            raise InputError("A game started by mail needs a mail address, me or bot for each side.")
        host = Host((settings.host, settings.address), (typed("host-plays") or "").lower() in ("yes", "true"))
        return plan._replace(host_plays=host.plays(plan.players.values(), None if notice else _HOST_PLAYS))


class Lobby:
    """The handler of a mail that asks for a new game, or replies to an invitation."""

    def __init__(
        self, db: Database, settings: Settings, maps: tuple[Path, ...], mail: IncomingMail, now: float
    ) -> None:
        self._db, self._settings, self._maps, self._mail, self._now = db, settings, maps, mail, now
        self.started: str | None = None  # the name of the game that this mail started
        self._request = _request(mail) if may_start(settings, mail.sender) else None
        mine = invitations.invitations_to(db, mail.sender)
        self._invitation = next((row for row in mine if row[0] in mail.tokens), None)

    @property
    def is_addressed(self) -> bool:
        """Whether the mail asks for a game or replies to an invitation.

        A mail with orders for a game is about that game, so that no turn is lost here.
        """
        if self._request:
            return not (self._mail.seats and self._mail.sheet.orders)
        return bool(self._invitation) and not self._mail.own_codes

    def handle(self) -> str:
        """Act on the request or the reply, queue the answer, and return a line for the log."""
        answer = MailAnswer(self._db, self._mail.sender, "no code", self._now)
        try:
            done = self._propose(self._request, answer) if self._request else self._reply(answer)
        except _Refusal as why:
            done = "no game started"
            answer.add(done, fill(str(why)))
        answer.queue(self._now)
        return f"{self._mail.sender}: {done}"

    def _propose(self, request: _Request, answer: MailAnswer) -> str:
        """Store a request for a game, and invite its sender to confirm it."""
        db, sender = self._db, self._mail.sender
        plan = self._plan(request)
        if sender not in _people(plan):
            raise _Refusal(f"Play one side yourself, as in {plan.scenario.side_names[0]}=me.")
        if invitations.proposals_since(db, sender, self._now - DAY) >= _MOST_A_DAY or not answer.spend():
            raise _Refusal(f"One address may ask for {_MOST_A_DAY} games a day. Try again tomorrow.")
        proposal = invitations.add_proposal(db, sender, msgspec.json.encode(request), self._now)
        self._invite(proposal, plan, sender, sender)
        return f"asked for {plan.name}"

    def _reply(self, answer: MailAnswer) -> str:
        """Act on a yes or a no to an invitation. The last yes starts the game."""
        assert self._invitation
        db, sender, (code, proposal) = self._db, self._mail.sender, self._invitation
        lines = [visible(line)[:80] for line in self._mail.texts.unquoted.splitlines() if line.strip()][:5]
        yes, no = (any(map(word.fullmatch, lines)) for word in (_YES, _NO))
        if yes == no:
            return "neither accepted nor declined an invitation"
        starter, at, request, closed = invitations.proposal(db, proposal)
        is_open = not closed and self._now <= at + _OPEN_DAYS * DAY
        # The plan is checked before the acceptance is stored, so that a refused one can be sent again.
        plan = self._plan(msgspec.json.decode(request, type=_Request)) if is_open else None
        again = not (yes and invitations.accept(db, code))
        if not plan:
            if no:
                return "declined a closed invitation"
            raise _Refusal("That invitation is closed: the game has begun, was called off, or lapsed.")
        if no:
            invitations.close_proposal(self._db, proposal)
            text = f"{sender} has declined, so {plan.name} will not begin."
            queue_note(db, starter, f"{plan.name} declined", Note(fill(text)), self._now)
            return f"declined {plan.name}"
        if sender == starter and not again:
            self._invite_the_rest(proposal, plan, starter)
        if awaited := invitations.yet_to_accept(db, proposal):
            answer.add(f"{plan.name} accepted", fill(f"The game begins once {listed(awaited)} has accepted."))
            return f"accepted {plan.name}"
        invitations.close_proposal(self._db, proposal)
        self.started = self._free_name(plan.name)
        from pbem.judge.games.start import start_game

        start_game(db, plan._replace(name=self.started))
        return f"started {self.started}"

    def _plan(self, request: _Request) -> "Plan":
        try:
            return request.plan(self._maps, self._settings)
        except FileError as error:  # The error names the host's files, which only the host can mend.
            text = f"A game could not be started by mail: {safe_for_log(str(error))}"
            tell_host(self._db, self._settings, "a map has a fault", text, self._now)
            raise _Refusal("The host's map has a fault. Send this again once it is put right.") from None
        except InputError as error:
            raise _Refusal(str(error)) from None

    def _invite_the_rest(self, proposal: int, plan: "Plan", starter: str) -> None:
        others = [address for address in _people(plan) if address != starter]
        for address in others:
            if invitations.ignored_last_invitation(self._db, address) and not seats_of(self._db, address):
                invitations.close_proposal(self._db, proposal)
                raise _Refusal(
                    f"{address} has not accepted an earlier invitation, so the judge will not write there "
                    "again. They can accept that one, even late, or ask for the game themselves."
                )
        for address in others:
            self._invite(proposal, plan, address, starter)

    def _invite(self, proposal: int, plan: "Plan", address: str, starter: str) -> None:
        from pbem.judge.policy.terms import terms_in_words

        code = new_code()
        invitations.add_invitation(self._db, code, proposal, address)
        text = template("mail/invitation.txt.j2").render(
            plan=plan,
            starter=None if address == starter else starter,
            terms=fill(f"Deadline: {terms_in_words(plan.terms) if plan.terms else 'none'}.")
            + "\nThe dice draw on the drand beacon." * bool(plan.notice)
            + "\nThe host of this judge is one of the players." * plan.host_plays,
            code=code,
            days=_OPEN_DAYS,
        )
        queue_note(self._db, address, f"invitation to {plan.name}", Note(text, code=code), self._now)

    def _free_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted[:34].rstrip('-_')}-{number}" for number in count(1))
        return first_free_name(self._db, names)


class _Refusal(Exception):
    """No game can be started. The message tells the sender why."""

    pass


def _people(plan: "Plan") -> list[str]:
    """Return the distinct mail addresses of a planned game's players."""
    return list(dict.fromkeys(mailbox(each.address) for each in plan.players.values() if each.address))


def _request(mail: IncomingMail) -> _Request | None:
    """Find `new SCENARIO NAME SIDE=ADDRESS...` in a mail. The command may run on over several lines."""
    typed = [*mail.texts.unquoted.splitlines()[:200], bare_subject(mail.envelope.subject)]
    lines = [re.sub(" ?= ?", "=", _LINKS.sub("", visible(line[:500]))) for line in typed if line.strip()]
    for at, line in enumerate(lines):
        below = takewhile(lambda more: "=" in more, lines[at + 1 : at + 30])
        if not (match := _NEW.match(" ".join([line, *below]))):
            continue
        from pbem.game.loading.load import scenario_ids

        if match[3] or (match.end() == len(line) and match[1].lower() in scenario_ids()):
            pairs = (pair.rstrip(".,;").partition("=")[::2] for pair in match[3].split())
            named = [(key.lower(), mail.sender if value.lower() == "me" else value) for key, value in pairs]
            return _Request(match[1].lower(), match[2] or match[1], named)
    return None
