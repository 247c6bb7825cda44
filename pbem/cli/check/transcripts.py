"""The `export` and `verify` commands, which write a game's transcript and check one."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.console import (
    home_path,
    json_object_flag,
    read_transcript_file,
    show,
    show_json,
)
from pbem.cli.shared.output_files import write_output
from pbem.text import counted

if TYPE_CHECKING:
    from pbem.judge.verify.results import Verification


@click.command()
@click.argument("name", metavar="GAME")
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="As game.jsonl; - prints it.")
@click.pass_context
def export(ctx: click.Context, name: str, output: Path) -> None:
    """Write a game's signed transcript, for anyone to verify. GAME may name a campaign or tournament."""
    from pbem.cli.shared.catching_up import caught_up
    from pbem.judge.judge import Judge
    from pbem.store.series import series_meant

    with Judge(home_path(ctx)) as judge:
        with judge.home.transaction() as db:
            series = series_meant(db, name)
        if series:
            from pbem.cli.shared.series_output import write_series

            write_series(judge, series.name, series.kind, output)
            return
        game = caught_up(judge, name, bots=False)
        write_output(output, judge.export(game))
    if str(output) != "-":
        show(f"Wrote {counted(len(game.entries), 'entry', 'entries')} to {output}. The head is {game.head}.")


@click.command()
@click.argument("files", metavar="FILE [MORE]...", nargs=-1, required=True)
@click.option("--key", metavar="HEX", help="The referee's key, or its fingerprint from a report.")
@click.option("--head", metavar="HEX", help="The head from a report, which must be in this history.")
@click.option("--explain", metavar="ENTRY[:DIE]", help="Print shell commands that redo these dice.")
@json_object_flag
@click.pass_context
def verify(
    ctx: click.Context,
    files: tuple[str, ...],
    key: str | None,
    head: str | None,
    explain: str | None,
    as_json: bool,
) -> None:
    """Check every signature, die and ruling in a transcript. It needs no home.

    MORE files are compared with it: report mails (.eml), saved reports, pasted posts, or another transcript.
    """
    import msgspec

    from pbem.judge.verify.transcript import verify

    if len(files) == 1:
        found = verify(data := read_transcript_file(files[0]), key, head)
    else:
        from pbem.cli.check.exhibits import read_exhibits
        from pbem.judge.verify.evidence.exhibits import verify_with

        data, exhibits = read_exhibits(files)
        found = verify_with(data, exhibits, key, head)
    script = _script(data, explain) if explain is not None and not found.failure else None
    if as_json:
        show_json(msgspec.to_builtins(found) | ({"explain": script} if script else {}))
    elif script:
        show(script)
    else:
        show(_in_words(found))
    ctx.exit(0 if found.ok else 1)


def _script(data: bytes, wanted: str) -> str:
    """Return the shell commands that redo the dice which --explain names."""
    from pbem.judge.verify.evidence.roll_script import explain
    from pbem.judge.verify.evidence.signed import signed_entries

    return explain(signed_entries(data), wanted)


def _in_words(found: "Verification") -> str:
    beside = [f"{one.file}: {one.finding}" for one in found.beside]
    if failure := found.failure:
        lines = [line for line in beside if line != failure.reason]
        return "\n".join([f"FAILED at entry {failure.entry}. {failure.reason}", *lines])
    counts = (
        f"{counted(found.entries, 'entry', 'entries')}, {counted(found.sheets, 'sheet')} "
        f"and {counted(found.dice, 'die', 'dice')}"
    )
    if found.closed:
        lines = [
            f"Verified {found.game} so far: {counts}. The signatures, links and dice are right. "
            "Rulings that rest on secrets are checked when the game is over."
        ]
    else:
        lines = [f"Verified {found.game}: {counts}. The signatures, links, dice and rulings are right."]
    if any(one.kind == "game" for one in found.beside):
        lines.append("The pairings and the standings follow from the games.")
    lines += _revisions_in_words(found)
    if found.result:
        lines.append(f"Result: {found.result.level}.")
    keys = [f"Key of {side}: {key}" for side, key in found.peers.items()] or [f"Key:  {found.key}"]
    if found.standings:
        from pbem.judge.series.standings import in_columns

        beside += ["", *in_columns(list(found.standings)), ""]
    lines += [*beside, *keys, f"Head: {found.head}", *["", "Not proved:"] * bool(found.not_proved)]
    return "\n".join(lines + [f"- {gap}" for gap in found.not_proved])


def _revisions_in_words(found: "Verification") -> list[str]:
    """Return a line that lists the game's revisions of the rules, or none if it used only the present one."""
    from pbem.rules.adjudicate import REVISION

    if all(change.revision == REVISION for change in found.revisions):
        return []
    changes = (
        f"revision {one.revision} from entry {one.entry}" + (f" of battle {one.battle}" if one.battle else "")
        for one in found.revisions
    )
    return [f"Rules: {', then '.join(changes)}. The present revision is {REVISION}."]
