"""The `draw` command, which checks a map or a scenario and draws it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random

import click

from pbem.board.connections import feature_counts, likely_typos
from pbem.board.map import Board, board_of
from pbem.cli.shared.console import home_path, show
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError, suggestion
from pbem.game.loading.load import load_scenario, scenario_ids, without_sides
from pbem.game.loading.map_files import MapFinder
from pbem.game.loading.map_folders import map_folders
from pbem.game.loading.map_needs import is_needed, unmet_needs
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.text import counted, listed
from pbem.toml_files.read import opened, parse, shipped_text
from pbem.toml_files.records import lower_keys

_SCENARIO_KEYS = {"rules", "extends", "sides"}
_LABELS = re.compile(r"^(?:# \S|title|stand_in).*\n", re.M)  # lines that would be untrue of an owner's copy


@click.command("draw")
@click.argument("name", metavar="FILE-OR-ID")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write a picture: .png, .svg or .txt.")
@click.option("--width", type=click.IntRange(min=200), metavar="PIXELS", help="Shrink a .png to this width.")
@click.option("--source", is_flag=True, help="Print a shipped map's file, as a start for your own.")
@click.pass_context
def draw(ctx: click.Context, name: str, output: Path | None, width: int | None, source: bool) -> None:
    """Check a map or a scenario, and draw it.

    A map named g1, g2 or s1 must also have what the shipped scenarios need: exit status 1 if it falls short.
    """
    if width and not (output and output.suffix.lower() == ".png"):
        raise InputError("--width needs a picture whose name ends in .png.")
    if source:
        show(_source(name))
        return
    atlas = MapFinder(map_folders(home_path(ctx)), Path())
    scenario, file = _open(name, atlas)
    board = board_of(scenario.map)
    if output:
        _picture(output, width, scenario)
    lines = [f"{scenario.title or scenario.id}{f', from {file}' if file else ''}", feature_counts(board)]
    if scenario.sides:
        lines.append(f"Sides: {listed(scenario.side_names)}.")
    if board.spec.stand_in:
        lines.append("This is drawn on a stand-in, not on the printed board.")
    lines += [f"Check: {oddity}" for oddity in likely_typos(board)]
    faults = []
    if not scenario.sides and is_needed(scenario.id):
        folders = (file.parent, *atlas.folders) if file else atlas.folders
        faults = list(_shortfalls(scenario.id, board, folders))
        lines += faults or [f"It has all that the shipped scenarios need of {scenario.id.upper()}."]
    show("\n".join(lines), err=str(output) == "-")
    ctx.exit(1 if faults else 0)


def _source(name: str) -> str:
    if name.lower() not in (names := MapFinder().names()):
        raise InputError(f"--source takes a shipped map: {listed(names, 'or')}.")
    return _LABELS.sub("", shipped_text(f"maps/{name.lower()}"))


def _open(name: str, atlas: MapFinder) -> tuple[Scenario, Path | None]:
    """Load a scenario, or a map as a scenario with no sides. Also return its file, unless it is shipped."""
    path = Path(name)
    if name.lower() in scenario_ids():
        return load_scenario(name, maps=atlas.folders), None
    if name.lower() in atlas.names():
        return without_sides(name.lower(), atlas.load(name)), atlas.own(name)
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        hint = suggestion(name, [*scenario_ids(), *atlas.names()])
        raise InputError(f"There is no map or scenario `{name}`.{hint}")
    with opened(path) as text:
        keys = lower_keys(parse(text)).keys()
    if keys & _SCENARIO_KEYS:
        return load_scenario(path, maps=atlas.folders), path
    return without_sides(path.stem.lower(), atlas.load_file(path)), path


def _shortfalls(name: str, board: Board, folders: tuple[Path, ...]) -> Iterator[str]:
    """Yield lines that say why this map cannot serve the shipped scenarios that use its name."""
    if missing := unmet_needs(name, board):
        yield f"To serve as {name.upper()} it lacks:"
        yield from (f"  {lack}" for lack in missing)
        return
    broken = defaultdict(list)
    for id in scenario_ids():
        try:
            load_scenario(id, maps=folders)
        except InputError as error:
            broken[str(error)].append(id)
    for why, ids in broken.items():
        yield f"{counted(len(ids), 'scenario')} cannot start ({', '.join(ids)}):\n  {why}"


def _picture(output: Path, width: int | None, scenario: Scenario) -> None:
    from pbem.cli.shared.map_files import write_map
    from pbem.judge.memory_game import Table
    from pbem.report import maps
    from pbem.report.briefing import Briefing
    from pbem.rules.engine.dice import RandomDice

    if scenario.sides:
        briefing = Table(scenario, RandomDice(Random(0))).briefing(None)
    else:
        view = State(scenario)
        briefing = Briefing(game=scenario.id, side=None, before=view, chapters=(), view=view)
    if width:
        write_output(output, _shrunk(maps.png_map(briefing), width))
    else:
        write_map(output, briefing)


def _shrunk(png: bytes, width: int) -> bytes:
    from PIL import Image

    picture, out = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
    picture.thumbnail((width, picture.height), Image.Resampling.BOX)
    picture.quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(out, "PNG", optimize=True)
    return out.getvalue()
