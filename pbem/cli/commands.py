"""The table of `pbem`'s subcommands. Each subcommand's module is imported only when it is run."""

import gc
from importlib import import_module
from pathlib import Path

import click

from pbem.errors import suggestion
from pbem.warm_start.unused import stop_putting_off

# Each command's module, under the heading that the help gives it.
_GROUPS = {
    "Look around": {
        "demo": "look.demo",
        "scenarios": "look.practice",
        "options": "look.practice",
        "try": "look.practice",
        "draw": "look.draw",
        "autoplay": "look.autoplay",
    },
    "Play": {
        "play": "play.table",
        "new": "play.new",
        "report": "play.reports",
        "map": "play.reports",
        "link": "play.table",
        "pad": "play.pad",
        "hint": "play.hint",
        "check": "play.turns",
        "submit": "play.turns",
        "games": "play.games",
    },
    "Play in other ways": {
        "peer": "other_ways.peers",
        "campaign": "other_ways.series",
        "tournament": "other_ways.tournament",
        "roll": "other_ways.dice_table",
        "result-table": "other_ways.dice_table",
    },
    "Check a game": {
        "export": "check.transcripts",
        "verify": "check.transcripts",
        "replay": "check.replay",
        "luck": "check.luck",
    },
    "Moderate": {
        "post": "moderate.post",
        "timeout": "moderate.acts",
        "undo": "moderate.acts",
        "correct": "moderate.acts",
        "replace": "moderate.acts",
        "extend": "moderate.acts",
        "pause": "moderate.acts",
        "resume": "moderate.resume",
        "end": "moderate.acts",
    },
    "Host": {
        "setup": "host.setup",
        "serve": "host.serve",
        "deliver": "host.deliver",
        "status": "host.status",
        "observe": "host.status",
        "topic": "host.topic",
        "site": "host.site",
        "publish": "host.site",
        "key": "host.backups",
        "backup": "host.backups",
        "restore": "host.backups",
    },
}
_MODULES = {name: module for group in _GROUPS.values() for name, module in group.items()}


class _Commands(click.Group):
    """The group of subcommands, which imports each one on demand and lists them under headings."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _MODULES:
            ctx.fail(f"There is no command `{cmd_name}`.{suggestion(cmd_name, _MODULES)}")
        members = vars(import_module(f"pbem.cli.{_MODULES[cmd_name]}")).values()
        return next(found for found in members if isinstance(found, click.Command) and found.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args == ["help"]:
            click.echo(ctx.get_help())
            ctx.exit()
        if args[0] == "help":
            args = [*args[1:], "--help"]
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for heading, names in _GROUPS.items():
            rows = [
                (name.ljust(width), self.get_command(ctx, name).get_short_help_str(200)) for name in names
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> object:
        """Run the subcommand, and say what to type after a misplaced --home or a missing option."""
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name == "--home":
                ctx.fail(f"--home goes before the command: pbem --home DIR {ctx.invoked_subcommand} ...")
            raise
        except click.MissingParameter as error:
            if isinstance(option := error.param, click.Option):
                hint = f"Add {option.opts[0]} {option.metavar}. {option.help or ''}"
                raise click.UsageError(f"Missing option '{option.opts[0]}'.\n{hint}", error.ctx) from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the games are kept. Otherwise PBEM_HOME, or this user's data directory.",
)
@click.version_option(package_name="pbem")
@click.pass_context
def pbem(ctx: click.Context, home: Path | None) -> None:
    """A play-by-email judge for Ogre and G.E.V.

    To begin, try `pbem play`. `pbem help COMMAND` says more of each command.

    Exit status 0 is done, 1 is refused, and 2 is wrong use or an unreadable file.
    """
    ctx.obj = home
    if ctx.invoked_subcommand in ("serve", "play"):  # they have threads, and run for days
        gc.set_threshold(700)
        stop_putting_off()
