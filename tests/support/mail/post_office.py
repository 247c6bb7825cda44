"""A postroom with a clock that tests move, and players who press Reply."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid

from pbem.game.loading.load import load_scenario
from pbem.judge.play.submit import play
from pbem.judge.verify.transcript import verify
from pbem.mail.postroom import Postroom
from pbem.orders.sheet import read_sheet
from pbem.settings import Settings, Web
from support.hosting import PLAYERS, SKIRMISH

JUDGE, HOST = "judge@example.org", "host@example.org"
RED, BLUE = PLAYERS["red"], PLAYERS["blue"]
HOUR, DAY = 3_600, 86_400
START = 1_800_000_000  # Fri 15 Jan 2027, 08:00 UTC
WEB = Web("https://ogre.example.org/club")


def read(data):
    return message_from_bytes(data, policy=policy.default)


def text(mail):
    """Return a mail's plain text, with its lines joined into one."""
    return " ".join(mail.get_body(("plain",)).get_content().split())


def code(mail):
    return (found := re.search(r"code (\w+)", mail["Subject"])) and found[1]


def link(mail):
    return (found := re.search(r"https://\S+", text(mail))) and found[0]


def at_table(office, side, orders):
    """Play a sheet as the web server does, but by the office's clock."""
    with office.judge.home.transaction(write=True) as db:
        game = office.judge.games.open(db, "duel")
        verdict = play(db, game, side, read_sheet(orders), office.now, at_table=True)
    assert verdict.check.accepted, verdict.check.problems


def write(sender, body, subject="Hello", **headers):
    mail = EmailMessage()
    usual = {"From": sender, "To": JUDGE, "Subject": subject, "Message-ID": make_msgid(domain="example.org")}
    for name, value in (usual | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        mail[name] = value
    mail.set_content(body)
    return bytes(mail)


def reply(to, body, quote=True, **headers):
    earlier = to.get_body(("plain",)).get_content().splitlines()
    quoted = "\n".join(["", "On Friday at 08:00, the judge wrote:", *(f"> {line}" for line in earlier)])
    headers = {"Subject": f"Re: {to['Subject']}", "In_Reply_To": to["Message-ID"]} | headers
    return write(to["To"], f"{body}\n{quoted if quote else ''}", **headers)


def bounce(report, action, number=0):
    return (
        f"From: relay@example.net\nSubject: Notice {number}\nContent-Type: multipart/report; boundary=b\n\n"
        f"--b\nContent-Type: message/delivery-status\n\nAction: {action}\n"
        f"Diagnostic-Code: smtp; 550 no such\n    user {code(report)}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {report['Message-ID']}\n\n--b--\n"
    ).encode()


class Office:
    def __init__(self, judge, dnsfunc=None, **settings):
        self.judge, self.now, self.newest = judge, START, {}
        settings = Settings(**{"address": JUDGE, "host": HOST} | settings)
        self.room = Postroom(judge, settings, lambda: self.now, dnsfunc)

    def start(self, terms=None, name="duel", observers=(), **players):
        self.judge.new_game(name, load_scenario(SKIRMISH), PLAYERS | players, terms, observers)
        return self.post()

    def post(self):
        """Send the queued mails, and return them."""
        mails = []
        for letter in self.room.due():
            mails.append(read(letter.data))
            self.newest[letter.recipient] = mails[-1]
            self.room.sent(letter)
        return mails

    def take(self, raw):
        summary = self.room.take(raw).summary
        assert "poisonous" not in summary, summary
        return self.post()

    def reply(self, address, body, **headers):
        """Answer the newest mail to that address."""
        return self.take(reply(self.newest[address], body, **headers))

    def wait(self, seconds):
        self.now += seconds
        log = self.room.tick(self.now)
        assert not any("stuck" in line for line in log), log
        return self.post()

    @property
    def game(self):
        return self.judge.open("duel")

    def sheets(self, name="duel"):
        return [(record.side, record.orders) for _, record in self.judge.open(name).sheets()]

    def acts(self):
        return [entry.record.act for entry in self.game.entries if hasattr(entry.record, "act")]

    def verified(self):
        found = verify(self.judge.export(self.game))
        assert found.ok, found.failure
        return found
