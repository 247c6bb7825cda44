"""The `demo` command, which plays a whole game from turn mails."""

import base64
import re
import secrets
import tempfile
from collections.abc import Iterator
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from importlib.resources import files
from pathlib import Path
from random import Random

import click

from pbem.bot.plain import write_sheet
from pbem.cli.shared.console import read_orders, show
from pbem.cli.shared.output_files import write_whole
from pbem.errors import InputError
from pbem.game.events import Attacked, Destroyed, Rammed
from pbem.game.figures import printed_strength
from pbem.game.loading.load import load_scenario
from pbem.judge.games.game import Game
from pbem.judge.judge import MOST_BOT_SHEETS, Judge
from pbem.judge.verify.transcript import verify
from pbem.report.maps import png_map
from pbem.report.render import render_report
from pbem.text import counted

_SCENARIO = "basic"
_OWN_FILES = re.compile(r"turn-[0-9]+(-\w+\.eml|\.(png|txt|html))")


@click.command()
@click.option("--out", type=Path, default="demo-game", metavar="DIR", help="Where to leave the files.")
@click.pass_context
def demo(ctx: click.Context, out: Path) -> None:
    """Play a whole game from turn mails, and verify it.

    A defense from a netmail game of 1983 meets a Mark III. The computer writes both sides' turns.
    """
    _clear(out)
    scenario = load_scenario(_SCENARIO)
    show(f"{scenario.title}: the netmail defense of 1983 against a Mark III, with fresh dice.")
    click.echo()
    with tempfile.TemporaryDirectory() as home, Judge(Path(home)) as judge:
        game = judge.new_game("demo", scenario, {side: f"{side}@example.org" for side in scenario.side_names})
        for turn in _play(judge, game, out / "mails"):
            _write_report(judge, game, turn, out)
            show(_account(game, turn))
        write_whole(transcript := out / "demo.jsonl", judge.export(game))
    found = verify(transcript.read_bytes(), game.key, game.head)
    show(f"\nResult: {game.state.result.level if game.state.result else 'none'}.")
    if found.failure:
        show(f"The transcript FAILED at entry {found.failure.entry}. {found.failure.reason}")
        ctx.exit(1)
    dice = counted(found.dice, "die", "dice")
    show(f"Verified the signatures, {dice} and the rulings of {found.sheets} sheets.\n\nThe game's files:")
    for what in ("mails", "reports", "maps"):
        show(f"  {what:<11} {out / what}")
    show(f"  transcript  {transcript}  (check it with: pbem verify {transcript})")


def _clear(out: Path) -> None:
    """Make the folders, and take out what an earlier demo left. Other files stay."""
    for name in ("mails", "reports", "maps"):
        (out / name).mkdir(parents=True, exist_ok=True)
        for old in (out / name).iterdir():
            if _OWN_FILES.fullmatch(old.name):
                old.unlink()


def _play(judge: Judge, game: Game, folder: Path) -> Iterator[int]:
    """Play each sheet from a mail on disk, and yield each turn's number as it is completed."""
    rng = Random()
    while (side := game.state.to_move) and len(game.entries) < MOST_BOT_SHEETS:
        turn = game.state.turn
        if turn:
            orders = write_sheet(game.view(side), side, rng)
        else:
            orders = files("pbem.scenarios").joinpath("demo/defense.txt").read_text(encoding="utf-8")
        if side not in game.state.played:
            orders = f"salt {secrets.token_hex(4)}\n{orders}"
        write_whole(path := folder / f"turn-{turn:02}-{side}.eml", _mail(game, side, orders))
        receipt = judge.submit(game, side, read_orders(str(path)))
        if not receipt.accepted:
            raise InputError(f"{path} was refused: {receipt.verdict.check.problems[0].message}")
        if game.state.turn != turn or game.state.result:
            yield turn


def _mail(game: Game, side: str, orders: str) -> bytes:
    mail = EmailMessage()
    mail["From"] = game.players[side].address
    mail["To"] = "judge@example.org"
    mail["Subject"] = f"Re: {game.name} turn {game.state.turn}"
    mail["Date"] = formatdate()
    mail["Message-ID"] = make_msgid(domain="example.org")
    header = f"orders {game.name} turn {game.state.turn}"
    mail.set_content(f"{header}\n{orders.strip()}\nend\n\nSent from my phone\n\n> It is your turn.\n")
    return bytes(mail)


def _write_report(judge: Judge, game: Game, turn: int, out: Path) -> None:
    briefing = judge.briefing(game, game.state.to_move, turn)
    picture = png_map(briefing)
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    write_whole(out / f"maps/turn-{turn:02}.png", picture)
    write_whole(out / f"reports/turn-{turn:02}.txt", render_report(briefing, "text").encode())
    write_whole(out / f"reports/turn-{turn:02}.html", render_report(briefing, "html", source).encode())


def _account(game: Game, turn: int) -> str:
    """Return a one-line summary of a turn."""
    state = game.state
    ogre = next(unit for unit in state.units.values() if state.type_of(unit).kind == "ogre")
    if not turn:
        defenders = list(state.enemies(ogre.side))
        strength = sum(printed_strength(state, unit) for unit in defenders)
        return f"Set-up   {len(defenders)} counters, with {strength} points of attack strength"
    events = [event for entry in game.entries if entry.turn == turn for event in entry.events]
    fights = sum(isinstance(event, Attacked | Rammed) for event in events)
    lost = [event.unit for event in events if isinstance(event, Destroyed)]
    where = f"in {ogre.hex}" if ogre.hex else ogre.status
    line = f"Turn {turn:<3} Ogre {where}, {counted(ogre.treads, 'tread')}; {counted(fights, 'attack')}"
    return line + (f"; lost: {' '.join(lost)}" if lost else "")
