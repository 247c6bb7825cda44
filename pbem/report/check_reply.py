"""The reply to a checked sheet: why it is refused, or the odds of its attacks if it is legal."""

from pbem.game.state import State
from pbem.orders.model import Problem, Sheet
from pbem.report.briefing import OnHold
from pbem.report.compose import ignored_lines_warning, unplayed_sections
from pbem.report.document.blocks import Block, Document, Item, Paragraph, Section
from pbem.rules.engine.ruling import Check, Forecast
from pbem.text import counted


def check_reply(view: State, side: str, sheet: Sheet, check: Check) -> Document:
    """Return the reply to a check: the sheet's problems, or else its attacks' odds and any notes."""
    whose = f"{side}, turn {view.turn}" if view.turn else f"{side}, set-up"
    if not check.accepted:
        texts = {order.line: order.text for order in sheet.orders}
        problems = sorted(check.problems, key=lambda problem: problem.line or 0)
        nothing = Paragraph("Nothing was played and no die was rolled.")
        if all(_is_untimely(view, side, problem) for problem in problems):
            reasons = [Paragraph(problem.message) for problem in problems]
            return Document(headline=f"Refused ({whose}).", lead=[nothing, *reasons])
        return Document(
            headline=f"Refused ({whose}): {counted(len(problems), 'problem')}.",
            lead=[nothing, *ignored_lines_warning(sheet.ignored)],
            sections=[
                *(Section("", [_problem(problem, texts)]) for problem in problems),
                *unplayed_sections((), sheet.ignored),
                Section("", [Paragraph("Put that right, and send the whole sheet again.")]),
            ],
        )
    attacks: list[Block] = [_forecast(view, forecast) for forecast in check.forecasts]
    if not all(forecast.certain for forecast in check.forecasts):
        attacks.append(Paragraph("* An earlier die or a condition may change or cancel this attack."))
    sections = [
        Section("As worked out", [Item(f"Line {line}: {text}") for line, text in check.came_to]),
        Section("Attacks", attacks),
        Section("Notes", [Item(note) for note in check.notes]),
        *unplayed_sections(sheet.unplayed, sheet.ignored),
    ]
    lead: list[Block] = [Paragraph("This was only a check: nothing was played and no die was rolled.")]
    return Document(
        headline=f"These orders are legal ({whose}).",
        lead=lead + ignored_lines_warning(sheet.ignored),
        sections=[section for section in sections if section.blocks],
    )


def _is_untimely(view: State, side: str, problem: Problem) -> bool:
    """Return whether the problem is only when the sheet was sent, so that no change to it would help."""
    closed = view.result is not None or side not in view.awaiting
    return isinstance(problem, OnHold) or (closed and not problem.line and problem.kind == "illegal")


def _problem(problem: Problem, texts: dict[int, str]) -> Item:
    where = f"Line {problem.line}" if problem.line else "The sheet"
    rule = f" (rule {problem.rule})" if problem.rule else ""
    quote = problem.text or texts.get(problem.line or 0, "")
    return Item(f"{where} is {problem.kind}{rule}:", [problem.message], quote, "warning")


def _forecast(view: State, forecast: Forecast) -> Item:
    name, _, part = forecast.target.partition(" ")
    unit = view.units.get(name)
    if part == "treads":
        against, chances = "on treads", f"{forecast.kill:.0%} to hit"
    else:
        against, chances = f"against {forecast.defense:g}", f"{forecast.kill:.0%} to kill"
    if forecast.harm:
        lesser = "take a squad" if unit and view.type_of(unit).kind == "infantry" else "disable"
        chances += f", {forecast.harm:.0%} to {lesser}"
    odds = f"Strength {forecast.attack:g} {against}, odds {forecast.odds}: {chances}."
    line = f"Line {forecast.line}, fallback" if forecast.fallback else f"Line {forecast.line}"
    return Item(
        f"{line}: {forecast.attackers} at {forecast.target}{'' if forecast.certain else ' *'}", [odds]
    )
