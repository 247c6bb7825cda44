"""Games through real servers over TLS, with the servers and the judge failing along the way."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.hosting import PLAYERS, VOLLEY
from support.mail.host import BLUE, PASSWORD, RED, configure, parsed, reply, sheets, text_of, until

GAME = [
    ("red", f"salt purple heron\n{VOLLEY}"),
    ("blue", "pass"),
    ("red", VOLLEY),
    ("blue", "fire O1 main, 4 secondary at HVY1"),
    ("red", "resign duel"),
]

# Runs `serve --once`, and is killed just before or just after the first call of a method.
KILLED = """
import os, pkgutil, signal, sys
from pbem.cli import main
owner, method, when = sys.argv[1:]
owner = pkgutil.resolve_name(owner)
real = getattr(owner, method)
def fatal(*args, **more):
    if when == "after":
        real(*args, **more)
    os.kill(os.getpid(), signal.SIGKILL)
setattr(owner, method, fatal)
main(["serve", "--once"])
"""
STEPS = {
    "fetched": ("pbem.mail.postroom:Postroom", "take", "before"),
    "rolled but not committed": ("pbem.store.ledger:Ledger", "queue_reports", "after"),
    "committed": ("pbem.mail.postroom:Postroom", "take", "after"),
    "marked as read": ("pbem.mail.postroom:Postroom", "tick", "before"),
    "about to send": ("aiosmtplib:SMTP", "data", "before"),
    "sent but not recorded": ("pbem.mail.postroom:Postroom", "sent", "before"),
    "between two letters": ("pbem.mail.postroom:Postroom", "sent", "after"),
}


def begin(host, mailbox, smtp):
    """Start the game, and keep a copy of the home that has the same dice to come."""
    configure(mailbox.table(), smtp.table(), top="poll_seconds = 3600")
    host.start()
    shutil.copytree("home", "undisturbed")


def assert_played_as_if_undisturbed(host, turns):
    for side, orders in turns:
        Path("orders.txt").write_text(orders)
        host(f"--home undisturbed submit duel orders.txt --side {side}")
    rolls = []
    for home in ("home", "undisturbed"):
        host(f"--home {home} export duel -o {home}.jsonl")
        host(f"verify {home}.jsonl")
        rolls.append([(sheet.side, sheet.link, sheet.rolls, sheet.events) for sheet in sheets(home)])
    assert rolls[0] == rolls[1]
    assert len(rolls[0]) == len(turns)
    assert host.json("verify home.jsonl --json")["dice"] >= 2


def test_a_whole_game_outlives_each_server(host, mailbox, smtp):
    def log():
        return Path("serve.log").read_text()

    begin(host, mailbox, smtp)
    with host.serving() as judge:
        for number, (side, orders) in enumerate(GAME):
            until(lambda expected=2 * number + 2: len(smtp.mails) >= expected)
            if number == 2:
                mailbox.server.stop()
                until(lambda: "Fetching resumes" in log())
                mailbox.server.start()
            if number == 3:
                smtp.stop()
            mailbox.put(reply(smtp.to(PLAYERS[side])[-1], orders))
            if number == 3:
                until(lambda: "Sending resumes" in log())
                smtp.start()
        until(lambda: len(smtp.mails) >= 12)
        judge.send_signal(signal.SIGTERM)
        assert judge.wait(30) == 0
    assert_played_as_if_undisturbed(host, GAME)
    assert host.json("report duel --format json")["result"]["winner"] == "blue"
    assert (len(smtp.to(RED)), len(smtp.to(BLUE))) == (6, 6)
    codes = {code for _, data in smtp.mails for code in re.findall(r"code (\w{10})\b", text_of(data))}
    assert len(codes) >= len(GAME)
    assert not [secret for secret in (PASSWORD, *codes, "[code]", "Traceback") if secret in log()]


@pytest.mark.parametrize("step", STEPS)
def test_killing_the_judge_loses_nothing_and_repeats_nothing(host, mailbox, smtp, step):
    begin(host, mailbox, smtp)
    host.once()
    mailbox.put(reply(smtp.to(RED)[-1], GAME[0][1]))
    assert subprocess.run([sys.executable, "-c", KILLED, *STEPS[step]]).returncode == -signal.SIGKILL
    assert len(sheets("home")) == (step not in ("fetched", "rolled but not committed"))
    host.once()
    assert_played_as_if_undisturbed(host, GAME[:1])
    # SMTP cannot promise exactly once. The one repeat is the same letter, which mail programs fold away.
    letters = {(parsed(data)["Message-ID"], text_of(data)) for _, data in smtp.mails}
    assert len(letters) == 4
    assert len(smtp.mails) == 4 + (step == "sent but not recorded")
