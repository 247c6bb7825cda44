"""Offering a ceasefire. The offer ends the turn, since a paused sheet cannot hold it alone."""

from pbem.report.table.answers import Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.wording import why_refused
from pbem.rules.turn.ceasefire import quiet_enough
from pbem.rules.turn.victory import one_team, sides_in_play
from pbem.text import counted

CEASEFIRE = "ceasefire"


def _alone(draft: Draft) -> bool:
    return one_team(draft.view, sides_in_play(draft.view))


def ceasefire_button(draft: Draft) -> list[Choice]:
    if _alone(draft):
        return [Choice("Stop playing on", pick=(CEASEFIRE,))]
    return [Choice("Offer a ceasefire", pick=(CEASEFIRE,))] * bool(draft.view.scenario.ceasefire)


def ceasefire_picked(draft: Draft, pick: Pick) -> Offer:
    if not ceasefire_button(draft):
        return Offer()
    quiet = counted(draft.view.scenario.ceasefire or 0, "turn")
    words = f"If every side offers one, and each has had {quiet} without combat, the game ends on points."
    words = "No enemy is left, so the game ends at once." if _alone(draft) else words
    main = Choice(
        "Offer, end turn",
        add=(CEASEFIRE,),
        sends="turn",
        warnings=("This may end the game, with the points as they stand.",)
        * quiet_enough(draft.view, draft.side),
        tone="go",
    )
    if problems := draft.check(CEASEFIRE, ends=True).problems:
        main = Choice(main.label, why_refused(problems[0].message), off=True)
    return Offer(
        title="Ceasefire",
        subtitle="This ends your turn, so give your orders first.",
        blocks=[Words(main.detail or words, "warning" if main.off else "plain")],
        main=main,
    )
