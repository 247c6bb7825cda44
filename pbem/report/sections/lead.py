"""The top of a report: its headline, what the enemy did, the losses, and what to do and by when."""

from pbem.game import events as ev
from pbem.game.trains import REAR
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, Item, Paragraph
from pbem.text import capital, counted, listed

_NAMED = 2  # the most units or hexes that the summary names; more are counted


def headline(briefing: Briefing) -> str:
    """Return the report's headline. The reader of replies finds a report by this wording."""
    view, side = briefing.view, briefing.side
    if (turn := briefing.past_turn) is not None:
        return f"History: {f'turn {turn}' if turn else 'the set-up'}, as it ended."
    if result := view.result:
        if result.winner is None:
            return f"Game over: {result.level}."
        won = side is not None and view.scenario.allied(side, result.winner)
        return f"Game over: {result.level}. " + ("You win!" if won else f"The winner is {result.winner}.")
    if briefing.halt:
        return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: the game is on hold."
    if side in view.awaiting:
        return f"Turn {view.turn}: your move as {side}." if view.turn else f"Your set-up as {side}."
    awaited = listed(view.awaiting)
    return f"Turn {view.turn}: waiting for {awaited}." if view.turn else f"Waiting for {awaited} to set up."


def enemy_deeds(briefing: Briefing) -> list[Block]:
    """Return an item for each enemy that has played, which sums up what it did. A spectator gets none."""
    reader, scenario = briefing.side, briefing.view.scenario
    deeds: dict[str, list[ev.Event]] = {}
    for chapter in briefing.chapters:
        if reader and chapter.side and not scenario.allied(reader, chapter.side):
            deeds.setdefault(chapter.side, []).extend(chapter.events)
    summaries = ((side, _summary(briefing, side, events)) for side, events in deeds.items())
    return [Item(f"{capital(side)} {words}.") for side, words in summaries if words]


def _summary(briefing: Briefing, side: str, events: list[ev.Event]) -> str:
    """Return what a side did in these events of its own sheets, as in 'moved O1 to 0911 and fired twice'."""
    units = briefing.view.units
    ends = {e.unit: e.hex for e in events if isinstance(e, ev.Moved) and not e.unit.endswith(REAR)}
    rammed = [e.target for e in events if isinstance(e, ev.Rammed | ev.Reduced)]
    volleys = [
        event
        for event in events
        if isinstance(event, ev.Attacked | ev.Shelled | ev.GroundAttacked | ev.Fired)
        if event.shots and event.kind == "fire"
    ]
    launches = sum(isinstance(event, ev.Launched) for event in events)
    kinds = set(map(type, events))
    played = ev.Played in kinds
    deeds = [
        "set up"
        * (played and not briefing.before.turn and side not in briefing.before.played)
        * bool(briefing.view.scenario.side(side).setup),
        _some("moved", [f"{unit} to {hex}" for unit, hex in ends.items()], "unit"),
        _some("left the map with", [e.unit for e in events if isinstance(e, ev.Escaped)], "unit"),
        _some("rammed", [unit for unit in rammed if unit not in units or units[unit].side != side], "unit"),
        _some("overran", [e.hex for e in events if isinstance(e, ev.OverrunBegan)], "hex", "hexes"),
        f"made {counted(len(volleys), 'attack')}" * bool(volleys),
        f"launched {counted(launches, 'cruise missile')}" * bool(launches),
        "offered a ceasefire" * (ev.CeasefireOffered in kinds),
        "gave up" * (ev.Resigned in kinds),
    ]
    done = [*filter(None, deeds)] or ["neither moved nor fired"] * played
    return listed(done + ["sent a message"] * (ev.Said in kinds))


def _some(verb: str, names: list[str], noun: str, plural: str = "") -> str:
    names = list(dict.fromkeys(names))
    if not names:
        return ""
    return f"{verb} {listed(names) if len(names) <= _NAMED else counted(len(names), noun, plural)}"


def next_step(briefing: Briefing) -> list[Block]:
    """Return a paragraph on what the reader is to do, and by when."""
    view, side = briefing.view, briefing.side
    if briefing.past_turn is not None:
        return [Paragraph("The game has gone on since. For the position now, see the newest report.")]
    if view.result:
        return []
    if briefing.halt:
        return [Paragraph(briefing.halt)]
    sentences = []
    if side in view.awaiting:
        if view.phase in ("fire", "second movement"):
            sentences.append(f"Your turn goes on from its {view.phase} phase.")
        sentences.append(f"{'Reply with' if briefing.code else 'Send'} your orders.")
        if briefing.offers_hint:
            sentences.append(
                f'For a suggestion, {"reply" if briefing.code else "use the command"} "hint" first.'
            )
    elif side:
        sentences.append(f"You play {side}, and have nothing to send yet.")
    if briefing.deadline:
        sentences.append(f"Deadline: {briefing.deadline}")
    return [Paragraph(" ".join(sentences))] if sentences else []
