"""What the commands print and write for a campaign or a tournament."""

from pathlib import Path

import click
import msgspec

from pbem.cli.shared.catching_up import catch_up_all, command_prefix
from pbem.cli.shared.console import show, show_json
from pbem.cli.shared.output_files import write_output
from pbem.judge.judge import Judge
from pbem.judge.series.overview import games_in_play, games_of, series_file, status_of
from pbem.judge.series.standings import in_columns
from pbem.store.series import Kind, find_series
from pbem.trust.keys import fingerprint


def show_start(ctx: click.Context, judge: Judge, name: str, kind: Kind) -> None:
    """Print how a series that has just started stands, and how to read its first report."""
    with judge.home.transaction() as db:
        story = status_of(db, series := find_series(db, name, kind)).story()
        first = (games_in_play(db, series) or games_of(db, series)[-1:])[0]
    game = judge.open(first)
    side = f" --side {game.state.to_move}" if game.state.to_move else ""
    show("\n".join(story))
    show(f"The referee's key fingerprint is {fingerprint(game.key)}.")
    show(f"`pbem serve` mails the reports. To read one here:\n  {command_prefix(ctx)} report {first}{side}")


def show_standings(judge: Judge, name: str, kind: Kind, as_json: bool = False) -> None:
    catch_up_all(judge)
    with judge.home.transaction() as db:
        status = status_of(db, series := find_series(db, name, kind))
        table = ["", *in_columns(status.standings)] if games_of(db, series) else []
    if as_json:
        show_json(msgspec.to_builtins(status))
    else:
        show("\n".join([*status.story(), *table]))


def write_series(judge: Judge, name: str, kind: Kind, output: Path) -> None:
    catch_up_all(judge)
    with judge.home.transaction() as db:
        data = series_file(db, find_series(db, name, kind))
    write_output(output, data)
    if str(output) != "-":
        show(f"Wrote the {kind} to {output}.")
