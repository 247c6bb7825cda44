"""Well-known providers' settings, and the text of a first judge.toml."""

import json
import re

from msgspec import Struct

from pbem.errors import InputError
from pbem.settings import OAuth2, Settings

Table = dict[str, str | int]

_GOOGLE = OAuth2(
    token_url="https://oauth2.googleapis.com/token",
    client_id="",
    client_secret_env="PBEM_CLIENT_SECRET",
    auth_url="https://accounts.google.com/o/oauth2/v2/auth",
    scope="https://mail.google.com/",
)
_MICROSOFT = OAuth2(
    token_url="https://login.microsoftonline.com/common/oauth2/v2.0/token",
    client_id="",
    auth_url="https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
    scope="https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send"
    " offline_access",
)


class Provider(Struct, frozen=True):
    """A mail provider's domains and servers, and how to sign in there."""

    domains: tuple[str, ...] = ()
    imap: str = ""
    smtp: str = ""
    # Advice on getting an app password; None if only OAuth2 will do.
    app_password: str | None = "Look for one in the account's security settings."
    oauth2: OAuth2 | None = None


PROVIDERS = {
    "gmail": Provider(
        ("gmail.com", "googlemail.com"),
        "imap.gmail.com:993",
        "smtp.gmail.com:465",
        "Turn on 2-Step Verification, then make one at https://myaccount.google.com/apppasswords.",
        _GOOGLE,
    ),
    "outlook": Provider(
        ("outlook.com", "hotmail.com", "live.com", "msn.com"),
        "outlook.office365.com:993",
        "smtp-mail.outlook.com:587",
        None,
        _MICROSOFT,
    ),
    "fastmail": Provider(
        ("fastmail.com", "fastmail.fm"),
        "imap.fastmail.com:993",
        "smtp.fastmail.com:465",
        "Make one under Settings, Privacy & Security, with access to IMAP and SMTP. "
        "The Basic plan has neither.",
    ),
    "icloud": Provider(
        ("icloud.com", "me.com", "mac.com"),
        "imap.mail.me.com:993",
        "smtp.mail.me.com:587",
        "Make one at https://account.apple.com, under Sign-In and Security.",
    ),
    "yahoo": Provider(
        ("yahoo.com", "ymail.com"),
        "imap.mail.yahoo.com:993",
        "smtp.mail.yahoo.com:465",
        "Make one on the Account Security page. Yahoo may not offer it to a new account.",
    ),
    "other": Provider(),
}


def provider_of(address: str) -> str:
    """Return the key in `PROVIDERS` for an address's domain, or "other"."""
    domain = address.rpartition("@")[2].strip(" >").lower()
    return next((name for name, provider in PROVIDERS.items() if domain in provider.domains), "other")


def check_dkim(settings: Settings) -> None:
    """Raise `InputError` if the settings require DKIM and the mailbox is at Microsoft.

    Microsoft rewrites the mail that it stores, so the signature on an honest mail would fail.
    """
    server = settings.imap.host.lower().rstrip(".") if settings.imap else ""
    at_microsoft = provider_of(settings.address) == "outlook" or server.endswith(
        ("office365.com", "outlook.com")
    )
    if settings.dkim and at_microsoft:
        raise InputError(
            "Outlook.com rewrites the mail that it stores, so `dkim = true` would refuse honest turns. "
            "Take that line out of judge.toml, or give the judge a mailbox elsewhere."
        )


def server_table(typed: str) -> Table:
    """Return the `host` and `port` settings for a typed HOST or HOST:PORT."""
    match = re.fullmatch(r"(\[.*\]|[^:]*):([0-9]{1,9})", typed.strip())
    return {"host": match[1], "port": int(match[2])} if match else {"host": typed.strip()}


def settings_text(top: Table, tables: dict[str, Table]) -> str:
    """Return the text of a judge.toml with these top-level keys and tables. Empty values are left out."""

    def lines(table: Table) -> list[str]:
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items() if value]

    blocks = [["# After a change, run `pbem setup --test` and restart `pbem serve`.", *lines(top)]]
    blocks += [[f"[{name}]", *lines(table)] for name, table in tables.items()]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
