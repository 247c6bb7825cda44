"""The `export` and `verify` commands, which write a game's transcript and check one."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbem.cli.shared.console import (
    home_path,
    json_object_flag,
    read_transcript_file,
    show,
    show_json,
)
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.text import counted

if TYPE_CHECKING:
    from pbem.judge.verify.evidence.exhibits import Exhibit
    from pbem.judge.verify.evidence.signed import Signed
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
    A dice table's mails and posts can also be checked alone, with no transcript.
    """
    import msgspec

    if files.count("-") > 1:
        raise InputError("Only one of the files can be standard input.")
    found, words, more = _checked([(name, read_transcript_file(name)) for name in files], key, head, explain)
    if as_json:
        show_json(msgspec.to_builtins(found) | more)
    else:
        show(more.get("explain") or words)
    ctx.exit(0 if found.ok else 1)


def _checked(
    files: list[tuple[str, bytes]], key: str | None, head: str | None, explain: str | None
) -> tuple["Verification", str, dict[str, Any]]:
    """Return the result of checking these names and contents, that in words, and any more for the JSON."""
    from pbem.judge.verify.evidence.signed import signed_entries
    from pbem.judge.verify.reading import begins_dice_table
    from pbem.judge.verify.transcript import verify
    from pbem.trust.transcript import read_transcript

    if len(files) == 1 and (data := files[0][1]).startswith(b"{"):  # spared the loading of the mail's readers
        found = verify(data, key, head)
    else:
        from pbem.cli.check.exhibits import sort_files
        from pbem.judge.verify.evidence.exhibits import verify_with

        transcript, exhibits = sort_files(files)
        if transcript is None:
            return _checked_alone(exhibits, key, head, explain)
        data = transcript
        found = verify_with(data, exhibits, key, head) if exhibits else verify(data, key, head)
    if found.failure:
        return found, _failure_in_words(found), {}
    is_table = begins_dice_table(next(read_transcript(data)))
    more = {} if explain is None else _script(signed_entries(data), explain, is_table)
    return found, _in_words(found, is_table), more


def _checked_alone(
    exhibits: list["Exhibit"], key: str | None, head: str | None, explain: str | None
) -> tuple["Verification", str, dict[str, Any]]:
    from pbem.judge.verify.evidence.alone import verify_alone

    found, entries, proved = verify_alone(exhibits, key, head)
    if found.failure:
        return found, _failure_in_words(found), {"proved": []}
    right = "the signatures, the dice and the words" if found.dice else "the signatures and the words"
    lines = [f"Verified {counted(found.entries, 'entry', 'entries')} of {found.game}: {right} are right."]
    lines += ["", *(f"- {one}" for one in proved), "", *_beside(found), *_ending(found)]
    more = {} if explain is None else _script(entries, explain, is_table=True)
    return found, "\n".join(lines), {"proved": proved, **more}


def _script(entries: list["Signed"], wanted: str, is_table: bool) -> dict[str, str]:
    """Return, as a field of the JSON, the shell commands that redo the dice which --explain names."""
    from pbem.judge.verify.evidence.roll_script import explain

    return {"explain": explain(entries, wanted, is_table)}


def _beside(found: "Verification") -> list[str]:
    return [f"{one.file}: {one.finding}" for one in found.beside]


def _ending(found: "Verification") -> list[str]:
    keys = [f"Key of {side}: {key}" for side, key in found.peers.items()] or [f"Key:  {found.key}"]
    gaps = [f"- {gap}" for gap in found.not_proved]
    return [*keys, f"Head: {found.head}", *["", "Not proved:"] * bool(gaps), *gaps]


def _failure_in_words(found: "Verification") -> str:
    assert found.failure
    lines = [line for line in _beside(found) if line != found.failure.reason]
    return "\n".join([f"FAILED at entry {found.failure.entry}. {found.failure.reason}", *lines])


def _in_words(found: "Verification", is_table: bool) -> str:
    counts = (
        f"{counted(found.entries, 'entry', 'entries')}, {counted(found.sheets, 'sheet')} "
        f"and {counted(found.dice, 'die', 'dice')}"
    )
    if found.closed:
        later = (
            "Draws that involve hidden cards are checked when the table ends."
            if is_table
            else "Rulings that rest on secrets are checked when the game is over."
        )
        lines = [f"Verified {found.game} so far: {counts}. The signatures, links and dice are right. {later}"]
    else:
        lines = [f"Verified {found.game}: {counts}. The signatures, links, dice and rulings are right."]
    if any(one.kind == "game" for one in found.beside):
        lines.append("The pairings and the standings follow from the games.")
    if not is_table:  # a table's revision is that of its notation, which no reader need know
        lines += _revisions_in_words(found)
    if found.result:
        lines.append(f"Result: {found.result.level}.")
    lines += _beside(found)
    if found.standings:
        from pbem.judge.series.standings import in_columns

        lines += ["", *in_columns(list(found.standings)), ""]
    return "\n".join(lines + _ending(found))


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
