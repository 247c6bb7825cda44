"""The `peer` commands, for games with no referee: `start`, `join`, `turn` and `file`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pbem.cli.shared.catching_up import command_prefix
from pbem.cli.shared.console import home_path, read_input, read_orders, show
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, option_flag
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.game.scenario.model import FACE_UP
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.games.peer_seats import awaited, keys_of, opponent, own_side
from pbem.judge.judge import Judge
from pbem.judge.peers import exchange
from pbem.judge.verify.not_proved import scenario_gaps
from pbem.orders.model import Sheet
from pbem.report.render import blank_sheet, render_check, render_report
from pbem.text import fill, listed
from pbem.trust.keys import fingerprint, signed_by

_OUTPUT = click.option(
    "-o", "--output", type=Path, metavar="FILE", help="The file to send. Otherwise GAME-to-SIDE.jsonl."
)
_ORDERS = click.argument("orders", required=False)
_FACE_UP = (
    "This game is played FACE UP. The sides set up in turn, and each sees all that the other places or "
    "chooses, mines and turns of entry too. There is no camouflage, and there are no dummies. You agree to "
    "that by sending your file."
)


@click.group()
def peer() -> None:
    """Play with no referee: two players pass one file a turn."""


@peer.command()
@click.argument("scenario")
@click.option("--game", "name", required=True, metavar="NAME", help="The new game's name, as ridge-run.")
@click.option("--side", required=True, metavar="SIDE", help="The side that you play.")
@option_flag
@handicap_flag
@_OUTPUT
@click.pass_context
def start(
    ctx: click.Context,
    scenario: str,
    name: str,
    side: str,
    options: tuple[str, ...],
    handicaps: tuple[str, ...],
    output: Path | None,
) -> None:
    """Start a game, and write the invitation for your opponent."""
    loaded = chosen_scenario(ctx, scenario, options, handicaps)
    with Judge(home_path(ctx)) as judge:
        game = exchange.start_game(judge.home, name, loaded, side)
        _introduce(game, "Started")
        _write(ctx, judge, game, output)


@peer.command()
@click.argument("file")
@_ORDERS
@_OUTPUT
@click.pass_context
def join(ctx: click.Context, file: str, orders: str | None, output: Path | None) -> None:
    """Accept an invitation. If you move first, send ORDERS with your answer."""
    data, sheet = _read(file, orders)
    with Judge(home_path(ctx)) as judge, _refusals(ctx):
        taken = exchange.join_game(judge.home, data)
        if taken.new:
            _introduce(taken.game, "Joined")
        _go_on(ctx, judge, taken, sheet, output)


@peer.command()
@click.argument("file", metavar="FILE|GAME")
@_ORDERS
@_OUTPUT
@click.pass_context
def turn(ctx: click.Context, file: str, orders: str | None, output: Path | None) -> None:
    """Take your opponent's file, see what happened, and reply.

    With no ORDERS file, a terminal offers the blank sheet in your editor. Give the game's name in place of
    FILE to send orders for a file that you took earlier.
    """
    with Judge(home_path(ctx)) as judge, _refusals(ctx):
        if file == "-" or Path(file).is_file() or Path(file).suffix:
            data, sheet = _read(file, orders)
            if not orders and b"{" not in data:
                how = (
                    f"If it holds your orders, name the game too: {command_prefix(ctx)} peer turn GAME {file}"
                )
                raise InputError(f"{file} is not a file from your opponent. {how}")
            _go_on(ctx, judge, exchange.take_file(judge.home, data), sheet, output)
            return
        game = exchange.open_game(judge.home, file)
        if not orders:
            show(render_report(judge.briefing(game, own_side(game))) + "\n ")
        _reply(ctx, judge, game, read_orders(orders) if orders else None, None, output)


@peer.command("file")
@click.argument("name", metavar="GAME")
@_OUTPUT
@click.pass_context
def write_again(ctx: click.Context, name: str, output: Path | None) -> None:
    """Write the file for your opponent again, just as it was."""
    with Judge(home_path(ctx)) as judge:
        _write(ctx, judge, exchange.open_game(judge.home, name), output)


@contextmanager
def _refusals(ctx: click.Context) -> Iterator[None]:
    """Turn a refusal of the exchange into a printed message and exit status 1."""
    try:
        yield
    except exchange.Refused as why:
        show(str(why))
        ctx.exit(1)


def _read(file: str, orders: str | None) -> tuple[bytes, Sheet | None]:
    """Read the opponent's file and any orders, so that an unreadable one fails before anything is stored."""
    if file == orders == "-":
        raise InputError("Only one of the two files can be standard input.")
    return read_input(file), read_orders(orders) if orders else None


def _introduce(game: Game, verb: str) -> None:
    scenario, side = game.scenario, own_side(game)
    options = f", with {listed(scenario.options)}" if scenario.options else ""
    show(f"{verb} {game.name}: {scenario.title or scenario.id}{options}. You play {side}.")
    if FACE_UP in scenario.options:
        show(fill(_FACE_UP))
    _show_keys(game)
    for gap in scenario_gaps(scenario, False) if verb == "Joined" else ():
        show(f"Check for yourself t{gap[1:]}")


def _show_keys(game: Game) -> None:
    for side, key in keys_of(game).items():
        show(f"  The key of {side}{' (yours)' * (side == own_side(game))}: {fingerprint(key)}")
    if len(game.entries) > 1:
        show("Compare these with your opponent once, by another way than the file came.")


def _go_on(
    ctx: click.Context, judge: Judge, taken: exchange.Taken, sheet: Sheet | None, output: Path | None
) -> None:
    """Report what was new in the opponent's file, and then reply."""
    game = taken.game
    if taken.new.start == 1 and taken.new:
        show(f"Your opponent has joined {game.name}.")
        _show_keys(game)
    if taken.new:
        # From the first entry when one joins, so that the report has the rules in brief.
        told = range(0 if taken.new.start < 3 else taken.new.start, taken.new.stop)
        if sheet is None or any(entry.events for entry in game.entries[max(told.start, 1) :]):
            show(render_report(briefings.brief(game, own_side(game), told)) + "\n ")
    elif sheet is None:
        show("This file has nothing new, so nothing was changed.")
    _reply(ctx, judge, game, sheet, taken.length, output)


def _reply(
    ctx: click.Context, judge: Judge, game: Game, sheet: Sheet | None, seen: int | None, output: Path | None
) -> None:
    """Sign the sheet, or offer the editor. Then write any file to send, say what comes next, and exit."""
    side, sent = own_side(game), True
    try:
        if sheet is not None:
            sent = _send(judge, game, sheet, seen)
        elif awaited(game) == side and _at_terminal():
            _edit(judge, game)
    finally:  # An answer is owed even if the orders that came with it are refused.
        newest = game.entries[-1].signed
        if awaited(game) == side:
            show(f"It is your move. Write your orders in a file, and look or play with:\n{_steps(ctx, game)}")
        elif signed_by(game.signer.key, newest.sig, newest.body):
            _write(ctx, judge, game, output)
        elif not game.state.result:
            show(f"{game.name} is waiting for {opponent(game, side)}. You have nothing to send.")
    ctx.exit(0 if sent else 1)


def _send(judge: Judge, game: Game, sheet: Sheet, seen: int | None) -> bool:
    verdict = exchange.send_sheet(judge.home, game, sheet, seen)
    if not verdict.check.accepted:
        show(render_check(verdict.view, verdict.side, verdict.sheet, verdict.check))
        return False
    show(f"Signed your sheet as entry {len(game.entries) - 1}.")
    remarks = [
        *verdict.check.notes,
        *(f"Not sent, as it is below your pause: {line}" for line in verdict.sheet.unplayed),
        *(f"Taken for a greeting or a sign-off: {line}" for line in verdict.sheet.ignored),
    ]
    for remark in remarks:
        show(f"- {remark}")
    return True


def _at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _edit(judge: Judge, game: Game) -> None:
    """Let the player edit and check orders until a sheet is sent, or is saved as a draft for later."""
    from pbem.orders.sheet import read_sheet

    side = own_side(game)
    text = blank = blank_sheet(judge.briefing(game, side))
    while click.confirm("Write your orders now?" if text == blank else "Edit them again?", default=True):
        text = click.edit(text) or text
        verdict = judge.check(game, side, sheet := read_sheet(text))
        show(render_check(verdict.view, side, verdict.sheet, verdict.check))
        signs = verdict.check.accepted and click.confirm("Sign them? They cannot be taken back.")
        if signs and _send(judge, game, sheet, None):
            return
    if text != blank:
        write_output(draft := Path(f"{game.name}-draft.txt"), text.encode(), private=True)
        show(f"Your orders so far are in {draft}.")


def _steps(ctx: click.Context, game: Game) -> str:
    name, side = game.name, own_side(game)
    steps = [
        f"map {name} --side {side} -o map.png",
        f"check {name} orders.txt --side {side}",
        f"peer turn {name} orders.txt",
    ]
    return "\n".join(f"  {command_prefix(ctx)} {step}" for step in steps)


def _write(ctx: click.Context, judge: Judge, game: Game, output: Path | None) -> None:
    other = opponent(game, own_side(game))
    output = output or Path(f"{game.name}-to-{other}.jsonl")
    try:
        write_output(output, judge.export(game))
    except InputError as error:
        again = f"{command_prefix(ctx)} peer file {game.name} -o FILE"
        raise InputError(f"{error} The game itself is stored: write the file with `{again}`.") from None
    verb = "join" if len(game.entries) == 1 else "turn"
    show(f"Send {output} to {other}, who runs: pbem peer {verb} {output.name}", err=str(output) == "-")
