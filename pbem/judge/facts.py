"""The JSON of `check` and `submit`, which the command line prints and the web API answers with."""

from typing import Any

from pbem.judge.games.game import Game
from pbem.judge.judge import Receipt
from pbem.judge.play.acceptance import Verdict
from pbem.report.json_view import dice_facts, summary


def verdict_facts(verdict: Verdict) -> dict[str, Any]:
    """Return the unchanged view, with the sheet's problems, odds and advice."""
    from pbem.report.checks.advice import advice_facts, advice_for

    advice = advice_for(verdict.view, verdict.side, verdict.sheet, verdict.check)
    return summary(verdict.view, verdict.check) | advice_facts(advice)


def receipt_facts(game: Game, receipt: Receipt) -> dict[str, Any]:
    """Return the view after a sheet that was accepted, or the verdict on one that was refused."""
    if not (briefing := receipt.briefing):
        return verdict_facts(receipt.verdict)
    events = [event for chapter in briefing.chapters for event in chapter.events]
    return (
        summary(briefing.view, receipt.verdict.check, receipt.dice_used, events)
        | dice_facts(briefing)
        | {"head": briefing.head}
        | ({"round": game.notice.round} if game.notice else {})
    )
