"""The `deliver` command, which takes one mail from standard input."""

import sys

import click

from pbem.cli.shared.console import home_path, show
from pbem.judge.judge import Judge
from pbem.messages.limits import MAIL_BYTES

_DRAINED = 15  # read and drop up to this many times the size limit: more than any mail server passes on


@click.command()
@click.pass_context
def deliver(ctx: click.Context) -> None:
    """Take one mail on standard input, and queue the replies.

    This is for .forward or procmail. The exit status is 0 once the mail is taken in, played or not.
    `pbem serve` sends the replies.
    """
    from pbem.mail.postroom import Postroom
    from pbem.settings import load_settings

    home = home_path(ctx)
    with Judge(home) as judge:
        outcome = Postroom(judge, load_settings(home)).take(_read_mail())
    show(outcome.summary)


def _read_mail() -> bytes:
    """Read the mail from standard input, keeping at most one byte past the size limit.

    The rest is read and dropped, because procmail bounces a mail that is left unread.
    """
    mail = sys.stdin.buffer.read(MAIL_BYTES + 1)
    for _ in range(_DRAINED if len(mail) > MAIL_BYTES else 0):
        sys.stdin.buffer.read(MAIL_BYTES)
    return mail
