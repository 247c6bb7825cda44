"""A dice table's report."""

from typing import Any

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.judge.dice_table.rolls import TableRoll
from pbem.judge.dice_table.table import rolls_of
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.judge.policy.act_rules import anchor_in_words
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, Section
from pbem.report.sections.proof import about_the_dice, dice_warnings, proof_section
from pbem.text import counted, listed
from pbem.trust.records import AnchorRecord


def chosen_rolls(game: Game, number: int | None) -> list[TableRoll]:
    """Return the table's roll with this number, or with None all of its rolls."""
    rolls = rolls_of(game)
    if number is not None and not 1 <= number <= len(rolls):
        raise InputError(f"{game.name} has no roll {number}. It has {counted(len(rolls), 'roll')}.")
    return rolls if number is None else [rolls[number - 1]]


def roll_item(roll: TableRoll) -> Item:
    """Return a roll as a report words it. `verify` checks a report's rolls against these same words."""
    details = [
        f"{throw.dice}: {throw.working}" + f" = {throw.total}" * (throw.working != str(throw.total))
        for throw in roll.throws
    ]
    if len(details) > 1:
        details.append(f"In all: {roll.total}")
    details.append(f"This is entry {roll.seq} of the transcript.")
    return Item(f"#{roll.number}: {roll.side} rolls {roll.request.dice} for", details, roll.request.purpose)


def headline(rolls: list[TableRoll]) -> str:
    """Sum up the rolls in a few words, for a mail's subject."""
    if len(rolls) != 1:
        return f"rolls {rolls[0].number} to {rolls[-1].number}" if rolls else "a dice table"
    totals = ", ".join(str(throw.total) for throw in rolls[0].throws)
    return f"{rolls[0].side} gets {totals} on {rolls[0].request.dice} (roll {rolls[0].number})"


def table_document(
    game: Game, rolls: list[TableRoll], side: str | None = None, code: str | None = None
) -> Document:
    """Return the report of these rolls. Give the reply `code` only for mail to the side's own address."""
    blocks: list[Block] = [roll_item(roll) for roll in rolls]
    if any("(" in throw.working for roll in rolls for throw in roll.throws):
        blocks.append(Paragraph("A die in brackets was not kept."))
    for roll in rolls:
        if roll.request.salt is not None:
            said = f"The salt from {roll.side}, exactly as hashed, is between the quotes:"
            blocks += [Paragraph(said), CodeBlock([f'"{roll.request.salt}"'], exact=True)]
    made, end = sum(1 for _ in game.sheets()), len(game.entries)
    briefing = brief(game, None, range(end - 1, end))
    has_rolled = any(record.side == side for _, record in game.sheets())
    sections = [
        Section("Rolls", blocks),
        _how(game, side, code),
        Section("The dice", [] if has_rolled else about_the_dice(briefing)),
        proof_section(briefing),
    ]
    return Document(
        title=f"{game.name}: a dice table for {listed(game.players)}",
        headline=f"{counted(made, 'roll')} so far." if made else "Nobody has rolled yet.",
        lead=[*dice_warnings(replace(briefing, has_played=has_rolled)), *map(Paragraph, _notes(game))],
        sections=[section for section in sections if section.blocks],
    )


def table_json(game: Game, rolls: list[TableRoll]) -> dict[str, Any]:
    made = [roll.as_json() for roll in rolls]
    dice = {"dice_source": game.dice_source, "host_plays": game.host_plays}
    return {"game": game.name, "sides": list(game.players), "rolls": made, **dice, "head": game.head}


def _notes(game: Game) -> list[str]:
    restores = (entry.record for entry in game.entries if isinstance(entry.record, AnchorRecord))
    return [*map(anchor_in_words, restores), *filter(None, [game.halt])]


def _how(game: Game, side: str | None, code: str | None) -> Section:
    """Return the section that tells a player how to ask for a roll; it is empty without a reply code.

    No line of it may read as a request for a roll, since a reply can carry this text back unquoted.
    """
    if not code:
        return Section("")
    blocks: list[Block] = [
        Paragraph(f"You are {side}. Reply to your newest mail from this table, with a line for each roll:"),
        Item('"roll 2d6+1 for the attack on Minsk"'),
        Item('"roll d%, 4d6kh3, 2d20kl1 for the weather" (kh and kl keep the highest or lowest)'),
    ]
    if not any(record.side == side for _, record in game.sheets()):
        why = "With your first roll only, add words of your own, so that nobody can have chosen the dice:"
        blocks += [Paragraph(why), Item('"salt any words you like"')]
    blocks += [
        Paragraph("Leave out the quotes. If you write a new mail instead, begin it with this line:"),
        CodeBlock([f"orders {game.name} code {code}"], exact=True),
    ]
    return Section("To ask for a roll", blocks)
