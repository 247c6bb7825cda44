"""The `setup` command, which writes judge.toml, signs in, and tests the mailbox."""

import os
import shlex
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pbem.cli.host.setup_choices import MailboxChoices, ask, settings_and_advice
from pbem.cli.shared.console import home_path, show
from pbem.cli.shared.output_files import write_whole
from pbem.credentials import Secrets, plain_line
from pbem.errors import InputError
from pbem.mail.transport.interfaces import TransportError
from pbem.mail.transport.providers import PROVIDERS, check_dkim
from pbem.settings import Settings, load_settings, read_settings
from pbem.store.home import SETTINGS_NAME

_SECURITY = click.Choice(["tls", "starttls", "none"], case_sensitive=False)


@click.command()
@click.option("--address", metavar="ADDRESS", help="The judge's own mail address.")
@click.option("--host-address", metavar="ADDRESS", help="Your address, to hear of trouble.")
@click.option(
    "--provider",
    type=click.Choice([*PROVIDERS, "folder"], case_sensitive=False),
    help="Otherwise guessed from the address. `folder` needs no account.",
)
@click.option("--folder", metavar="DIR", help="A folder to serve as the mailbox.")
@click.option("--imap", metavar="HOST[:PORT]", help="The server to fetch from.")
@click.option("--smtp", metavar="HOST[:PORT]", help="The server to send through.")
@click.option("--imap-security", type=_SECURITY, help="Otherwise the usual one for the port.")
@click.option("--smtp-security", type=_SECURITY, help="Otherwise the usual one for the port.")
@click.option("--user", metavar="NAME", help="The login, if it is not the address.")
@click.option("--no-login", is_flag=True, help="The servers need no login.")
@click.option("--password-env", metavar="NAME", help="The variable for the password; else PBEM_PASSWORD.")
@click.option("--client-id", metavar="ID", help="Use OAuth2 with this application, in place of a password.")
@click.option("--watch", metavar="FOLDER", help="The IMAP folder to watch, if not INBOX.")
@click.option("--ca-file", metavar="FILE", help="The certificate of the servers' private authority.")
@click.option("--force", is_flag=True, help="Replace an existing judge.toml.")
@click.option("--no-test", is_flag=True, help="Write the file and connect to nothing.")
@click.option("--test", is_flag=True, help="Only test the existing judge.toml.")
@click.option("--sign-in", is_flag=True, help="Only sign in with OAuth2, and test.")
@click.pass_context
def setup(ctx: click.Context, /, force: bool, no_test: bool, test: bool, sign_in: bool, **given: Any) -> None:
    """Give the judge a mailbox, and test it.

    With no options it asks. The exit status is 1 if a test fails.
    """
    home = home_path(ctx)
    path = home / SETTINGS_NAME
    pbem = f"pbem --home {shlex.quote(str(home))}" if ctx.find_root().obj else "pbem"
    choices = MailboxChoices(**{name: value for name, value in given.items() if value})
    asking = choices == MailboxChoices() and not (test or sign_in)
    if test or sign_in:
        if choices != MailboxChoices() or no_test or force:
            raise InputError("--test and --sign-in use judge.toml as it is, and take no other option.")
        if not path.exists():
            raise InputError(f"There is no {path} yet. `{pbem} setup` writes it.")
        check_dkim(settings := load_settings(home))
    else:
        if path.exists() and not force and not (asking and _agreed(f"Replace {path}?")):
            raise InputError(
                f"{path} exists, and is unchanged. Test it with --test, or replace it with --force."
            )
        settings = _write(path, ask() if asking else choices, explain=not asking)
        sign_in = bool(settings.oauth2)
        if no_test or (not asking and (sign_in or _unset(settings))):
            _show_secrets(_unset(settings))
            show(f"Next: {pbem} setup {'--sign-in' if sign_in else '--test'}")
            return
    unset = _unset(settings)
    if asking or sys.stdin.isatty():
        for variable in unset:
            os.environ[variable] = click.prompt(
                f"{variable}, for this test only (not shown)", hide_input=True
            )
    if not _works(home, settings, sign_in):
        show(f"Put that right, in {path} if need be. Then: {pbem} setup --test", err=True)
        ctx.exit(1)
    _show_secrets(unset)
    show(f"Next, start a game with `{pbem} new`, and run `{pbem} serve`.")


def _agreed(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        return False


def _write(path: Path, choices: MailboxChoices, explain: bool) -> Settings:
    text, advice = settings_and_advice(choices, path.parent)
    settings = read_settings(text, path.parent)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, text.encode())
    show(f"Wrote {path}.")
    if explain and advice:
        show(advice)
    return settings


def _unset(settings: Settings) -> list[str]:
    """Return the environment variables for secrets that the settings name but that are not set."""
    names = [server.password_env for server in (settings.imap, settings.smtp) if server]
    names += [settings.oauth2.client_secret_env] if settings.oauth2 else []
    return [name for name in dict.fromkeys(names) if name and not os.environ.get(name)]


def _show_secrets(variables: list[str]) -> None:
    for variable in variables:
        show(f"The judge reads {variable} from its environment, and never stores it. To set it in a shell:")
        show(f"  read -rs {variable} && export {variable}")


def _works(home: Path, settings: Settings, sign_in: bool) -> bool:
    """Test the mail routes, after signing in if asked. Print each result, and return whether all passed."""
    from pbem.mail.reading.dkim import require_dkimpy
    from pbem.mail.transport.routes import open_routes
    from pbem.mail.transport.saved_state import SavedState
    from pbem.store.home import Home

    if settings.dkim:
        require_dkimpy()
    with closing(Home(home)) as made, made.transaction(create=made.may_be_made_to_serve()):
        pass
    if sign_in and not _sign_in(home, settings):
        return False
    inbox, outlet = open_routes(settings, SavedState(home))
    if not inbox:
        show("There is no [imap], so mail comes only by `pbem deliver`.")
    if not outlet:
        show("There is no [smtp], so mail waits in the queue.")
    works = True
    for route in filter(None, dict.fromkeys((inbox, outlet))):
        try:
            show(plain_line(route.test()))
        except TransportError as trouble:
            show(plain_line(str(trouble)), err=True)
            works = False
        finally:
            route.close()
    return works


def _sign_in(home: Path, settings: Settings) -> bool:
    from pbem.mail.transport.oauth2 import Tokens
    from pbem.mail.transport.saved_state import SavedState

    if not settings.oauth2:
        raise InputError("--sign-in is for OAuth2, and judge.toml has no [oauth2].")
    tokens = Tokens(settings.oauth2, memory := SavedState(home), Secrets())
    show(f"Open this in a browser on any machine, and sign in as {settings.address}:")
    show(f"\n{tokens.sign_in_url()}")
    show("\nThe browser ends at a localhost page that does not load. That is as it should be.")
    address = click.prompt("Paste that page's whole address")
    try:
        with memory.tokens_lock():
            tokens.sign_in(address)
    except TransportError as trouble:
        show(plain_line(str(trouble)), err=True)
        return False
    show("Signed in. The judge keeps the token in its home, and renews it.")
    return True
