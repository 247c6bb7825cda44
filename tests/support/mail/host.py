"""A host with real servers, and players who only press Reply."""

import email
import email.policy
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

import pytest

from pbem.cli import main
from pbem.judge.judge import Judge
from support import hosting

JUDGE, HOST = "judge@example.org", "host@example.org"
RED, BLUE = hosting.PLAYERS["red"], hosting.PLAYERS["blue"]
PASSWORD = "correct-horse-battery"


def parsed(data):
    return email.message_from_bytes(data, policy=email.policy.default)


def text_of(data):
    return parsed(data).get_body(["plain"]).get_content()


def written(sender, subject, text):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, JUDGE, subject
    mail["Message-ID"] = make_msgid(domain="example.org")
    mail.set_content(text)
    return mail


def reply(data, orders):
    report = parsed(data)
    quoted = "\n".join(f"> {line}" for line in text_of(data).splitlines())
    mail = written(
        report["To"], f"Re: {report['Subject']}", f"{orders}\n\nOn Monday, the judge wrote:\n{quoted}"
    )
    mail["In-Reply-To"] = report["Message-ID"]
    return mail.as_bytes(policy=email.policy.SMTP)


def until(condition, patience=60):
    end = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return result


def sheets(home):
    """Return the records of the sheets played so far in the game `duel`."""
    with Judge(Path(home)) as judge:
        return [record for _, record in judge.open("duel").sheets()]


def configure(*tables, top=""):
    Path("home").mkdir(exist_ok=True)
    Path("home/judge.toml").write_text("\n".join([f'address = "{JUDGE}"\nhost = "{HOST}"\n{top}', *tables]))


def table(name, port, security, **more):
    keys = {"host": "127.0.0.1", "security": security, "user": JUDGE, "password_env": "MAIL_SECRET"}
    keys |= {"ca_file": "../ca.pem"} | more
    return "\n".join(
        [f"[{name}]\nport = {port}", *(f'{key} = "{value}"' for key, value in keys.items() if value)]
    )


class Host(hosting.Terminal):
    """A terminal with the test authority's certificate in ca.pem and the password in MAIL_SECRET."""

    def __init__(self, folder, monkeypatch, capsys, authority):
        super().__init__(folder, monkeypatch, capsys)
        authority.cert_pem.write_to_path("ca.pem")
        monkeypatch.setenv("MAIL_SECRET", PASSWORD)

    def start(self, *more):
        return self(f"new --game duel --player red={RED} --player blue={BLUE}", hosting.SKIRMISH, *more)

    def said(self, line, status=0):
        """Run a command and return all that it printed, asserting that the password is not there."""
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = "".join(self._capsys.readouterr())
        assert stopped.value.code == status, printed
        assert PASSWORD not in printed
        return printed

    def once(self, status=0):
        return self.said("serve --once", status)

    @contextmanager
    def serving(self, log="serve.log"):
        command = [sys.executable, "-m", "pbem", "serve"]
        with Path(log).open("w") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, env=os.environ | {"PBEM_DEBUG": ""})
        try:
            yield process
        finally:
            process.kill()
            process.wait()
            print(Path(log).read_text())


class Mailbox:
    """The judge's mailbox on a Dovecot server."""

    def __init__(self, server):
        self.server = server

    def client(self):
        return self.server.client(JUDGE)

    def put(self, data, folder="INBOX", **more):
        with self.client() as client:
            client.append(folder, data, **more)

    def table(self, **more):
        return table("imap", **{"port": self.server.port, "security": "tls"} | more)
