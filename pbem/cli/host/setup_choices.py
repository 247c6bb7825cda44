"""Collects a host's choices for `pbem setup`, and turns them into the text of judge.toml."""

import textwrap
from contextlib import suppress
from pathlib import Path

import click
from msgspec import Struct
from msgspec.structs import asdict

from pbem.cli.shared.console import show
from pbem.errors import InputError
from pbem.mail.transport.providers import PROVIDERS, Provider, Table, provider_of, server_table, settings_text
from pbem.players import read_address
from pbem.settings import load_web, read_settings
from pbem.text import expanded

_EXAMPLE = "judge@example.org"


class MailboxChoices(Struct):
    """The mailbox settings that a host gives to `pbem setup`, as options or as answers to its questions."""

    address: str = ""
    host_address: str = ""
    provider: str = ""
    folder: str = ""
    imap: str = ""
    smtp: str = ""
    imap_security: str = ""
    smtp_security: str = ""
    user: str = ""
    no_login: bool = False
    password_env: str = ""
    client_id: str = ""
    watch: str = ""
    ca_file: str = ""


def ask() -> MailboxChoices:
    """Ask the host for the choices at the terminal."""
    try:
        return _ask()
    except click.Abort:
        raise InputError(
            "Nothing was written. `pbem setup --help` lists options to give in place of answers."
        ) from None


def settings_and_advice(choices: MailboxChoices, home: Path) -> tuple[str, str]:
    """Return the text of judge.toml for these choices, and any advice about the password."""
    top: Table = {"address": choices.address, "host": choices.host_address}
    if choices.folder or choices.provider == "folder":
        plain = MailboxChoices(choices.address, choices.host_address, choices.provider, choices.folder)
        if choices != plain or choices.provider not in ("", "folder"):
            raise InputError(
                "A folder serves in place of servers. Give it only --address and --host-address."
            )
        top |= {"address": choices.address or _EXAMPLE, "folder": _whole(choices.folder) or "mailbox"}
        return settings_text(top, _kept(home)), ""
    if not choices.address:
        raise InputError(
            "Give the judge's own mail address with --address, or run `pbem setup` alone to be asked."
        )
    name = choices.provider or ("other" if choices.imap or choices.smtp else provider_of(choices.address))
    provider = PROVIDERS[name]
    if choices.client_id and not provider.oauth2:
        raise InputError(
            "--client-id is for gmail and outlook. For another provider, write [oauth2] by hand."
        )
    if not choices.client_id and provider.app_password is None:
        raise InputError(f"{name} takes only OAuth2. Register an application there and give its --client-id.")
    tables = _servers(choices, provider, home)
    if choices.client_id and provider.oauth2:
        tables["oauth2"] = asdict(provider.oauth2) | {"client_id": choices.client_id}
    advice = "" if choices.client_id or choices.no_login else _advice(provider)
    return settings_text(top, tables | _kept(home)), advice


def _kept(home: Path) -> dict[str, Table]:
    """Return the `[web]` of the file that is being replaced: without it, no player's link would work."""
    with suppress(InputError):
        if web := load_web(home):
            return {"web": asdict(web)}
    return {}


def _servers(choices: MailboxChoices, provider: Provider, home: Path) -> dict[str, Table]:
    login: Table = {"user": choices.user or _address(choices.address)}
    login |= {} if choices.client_id else {"password_env": choices.password_env or "PBEM_PASSWORD"}
    tables = {}
    for name, typed, security in (
        ("imap", choices.imap or provider.imap, choices.imap_security),
        ("smtp", choices.smtp or provider.smtp, choices.smtp_security),
    ):
        if typed:
            # Read back, so that the file spells out the port and the security that it would get anyway.
            text = settings_text({"address": _EXAMPLE}, {name: server_table(typed) | {"security": security}})
            server = getattr(read_settings(text, home), name)
            table: Table = {"host": server.host, "port": server.port, "security": server.security}
            table |= {} if choices.no_login else login
            tables[name] = table | {"ca_file": _whole(choices.ca_file)}
    if not tables:
        raise InputError(
            f"The servers of {choices.address} are not known. Give --imap and --smtp, or a --provider."
        )
    if "imap" in tables:
        tables["imap"]["folder"] = choices.watch or "INBOX"
    return tables


def _whole(path: str) -> str:
    """Make a path absolute, since judge.toml's paths are relative to the home, not the working folder."""
    return path and str(expanded(path).absolute())


def _address(typed: str) -> str:
    return typed.strip() and read_address(typed)


def _advice(provider: Provider) -> str:
    return textwrap.fill(
        "Use an app password: one that the provider makes for a single program, and that you can withdraw "
        f"without changing the account's own. Most providers accept no other. {provider.app_password}",
        width=100,
    )


def _ask() -> MailboxChoices:
    show("The judge needs a mailbox, best one of its own. To look around with no account, answer `folder`.")
    typed = click.prompt("The judge's mail address", value_proc=_checked)
    if typed == "folder":
        return MailboxChoices(provider="folder", folder=_optional("Which folder (Enter for one in the home)"))
    names = click.Choice(list(PROVIDERS), case_sensitive=False)
    choices = MailboxChoices(typed, provider=click.prompt("Provider", provider_of(typed), type=names))
    provider = PROVIDERS[choices.provider]
    if not provider.imap:
        choices.imap = _optional("IMAP server, as imap.example.org:993 (Enter if mail comes by `deliver`)")
        choices.smtp = click.prompt("SMTP server, as smtp.example.org:587")
        choices.user = click.prompt("Login", typed)
    if provider.imap or choices.imap:
        choices.watch = click.prompt("Folder to watch", "INBOX")
    question = "Your own address, to hear of trouble (Enter for none)"
    choices.host_address = click.prompt(question, "", show_default=False, value_proc=_checked_or_none)
    if provider.app_password is None:
        show(
            "This provider takes only OAuth2, for which you register an application: "
            "see docs/hosting/mailbox.md."
        )
        choices.client_id = click.prompt("The application's client id")
    else:
        show(_advice(provider))
    return choices


def _optional(question: str) -> str:
    return str(click.prompt(question, "", show_default=False)).strip()


def _checked(typed: str) -> str:
    if typed.strip(" `").lower() == "folder":
        return "folder"
    if not (address := _checked_or_none(typed)):
        raise click.UsageError("Give a mail address, or `folder`.")
    return address


def _checked_or_none(typed: str) -> str:
    try:
        return _address(typed)
    except InputError:
        raise click.UsageError(f"That is not a mail address, such as {_EXAMPLE}.") from None
