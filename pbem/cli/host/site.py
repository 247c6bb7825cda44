"""The `site` and `publish` commands, which write the club's public pages and say what is on them."""

import re
from pathlib import Path

import click

from pbem.cli.shared.console import home_path, progress, show
from pbem.errors import InputError
from pbem.text import counted


@click.command()
@click.option(
    "-o", "--output", "folder", required=True, type=Path, metavar="DIR", help="The folder for the pages."
)
@click.option(
    "--url", default="", metavar="URL", help="Where DIR will be served, for link previews' pictures."
)
@click.pass_context
def site(ctx: click.Context, folder: Path, url: str) -> None:
    """Write the club's public pages as static files.

    Run it again to bring them up to date. It changes or removes only the files that it wrote itself.
    """
    from pbem.cli.host.site_folder import SiteFolder
    from pbem.club.club import Club, Survey
    from pbem.settings import load_settings
    from pbem.store.home import Home

    if url and not re.fullmatch(r"https?://[^\s/?#@]+(?:/[^\s?#]*)?", url, re.I):
        raise InputError(f"--url must be a web address such as https://example.org/club, and {url!a} is not.")
    home = Home(home_path(ctx))
    ctx.call_on_close(home.close)
    output = SiteFolder(folder, home.folder)
    club = Club(load_settings(home.folder).club, url.rstrip("/"), home.transaction, _warn)
    # A club may want its pages before its first game. But a mistyped home must not empty a site.
    is_new = not (home.file.exists() or home.folder.is_file() or output.has_games)
    survey = Survey([], []) if is_new and home.may_be_made_to_serve() else club.survey()
    edition = club.edition(survey, lambda games: progress(games, len(games), "Reading games"))
    output.begin(edition.files)
    for name, file in progress(edition.files.items(), len(edition.files), "Writing pages"):
        with club.leaving_out(name):
            output.put(name, file)
    output.finish()
    pages = edition.pages
    games = counted(len(pages.games), "public game")
    show(f"The club's pages have {games}. {output.account()} Open {folder / 'index.html'}.")
    if not pages.games and not pages.series:
        show("`pbem new --public` starts a public game, and `pbem publish GAME` makes one public.")
    for game in pages.games.values():
        if game.withheld:
            _warn(f"The transcript of {game.name} is left out, as it holds a mail address or a code.")


@click.command()
@click.argument("name", metavar="NAME")
@click.option("--remove", is_flag=True, help="Make it private again.")
@click.pass_context
def publish(ctx: click.Context, name: str, remove: bool) -> None:
    """Put a game, a campaign or a tournament on the club's pages, or take it off."""
    from pbem.club.listing import set_listed
    from pbem.judge.judge import Judge

    with Judge(home_path(ctx)) as judge, judge.home.transaction(write=True) as db:
        games = set_listed(db, name, not remove)
    name = name.strip().lower()
    also = f", with its {counted(len(games), 'game')}" * (games not in ([], [name]))
    what = "is private" if remove else "is public"
    show(f"{name} {what}{also}. Live pages show that now, and static ones after the next `pbem site`.")


def _warn(line: str) -> None:
    show(line, err=True)
