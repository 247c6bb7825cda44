"""What a ram or an overrun would cost each side, found by playing it on the reader's view."""

from collections.abc import Iterable, Iterator
from itertools import chain, cycle, groupby, islice
from random import Random
from typing import Literal, TypeAlias

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Move
from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Block, DieResult, Odds, Words
from pbem.rules.engine.play import Play
from pbem.rules.movement.move import move
from pbem.rules.movement.overrun_rounds import fight
from pbem.text import counted, listed

_Losses: TypeAlias = dict[tuple[str, str], int]  # how much, by unit and by what it loses or becomes

_STATES = ("destroyed", "disabled", "stuck")
_FACES = range(1, 7)
_REPEATS = 40
_EFFORT = 400  # events in all the fights of one guess, which bounds its time
_CONTESTS = ((1, 6), (6, 1))  # for a ram in which each side rolls


class _RepeatedDice:
    """Dice that repeat some faces. In the end they show all, or a fight of misses would never stop."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = chain(islice(cycle(faces), _REPEATS), cycle(_FACES))

    def roll(self, sides: int = 6) -> int:
        return min(next(self._faces), sides)

    def secret(self, sides: int = 6) -> int:
        return 1


def _even_dice() -> Iterator[_RepeatedDice]:
    """Yield dice for fight after fight. In six fights each roll shows every face, so few give a fair idea."""
    rng = Random(0)
    while True:
        rolls = [rng.sample(_FACES, len(_FACES)) for _ in range(_REPEATS)]
        yield from map(_RepeatedDice, zip(*rolls, strict=True))


def _played(state: State, side: str, line: str, faces: tuple[int, ...]) -> Play:
    play, (order,) = Play(state, side, _RepeatedDice(faces)), read_sheet(line).orders
    assert isinstance(order, Move)
    play.run(order, move)
    return play


def _losses(play: Play) -> _Losses:
    found: _Losses = {}
    for before in play.start.units.values():
        if (after := play.state.units.get(before.id, before)) is before:
            continue
        if after.fate:
            found[before.id, "destroyed"] = 1
            continue
        amounts = {
            "disabled": after.disabled and not before.disabled,
            "stuck": after.stuck and not before.stuck,
            "tread": before.treads - after.treads + after.worn - before.worn,
            "squad": before.squads - after.squads,
            "structure point": before.sp - after.sp,
        }
        if after.treads:
            amounts["weapon"] = sum(before.weapons.values()) - sum(after.weapons.values())
        found |= {(before.id, what): int(amount) for what, amount in amounts.items() if amount > 0}
    return found


def outcomes(state: State, side: str, line: str) -> tuple[list[Block], set[str]]:
    """Return what a one-step `move` line leads to, and the units that it destroys on every roll."""
    plays = [_played(state, side, line, (face,)) for face in _FACES]
    if any(isinstance(event, ev.OverrunBegan) for play in plays for event in play.events):
        return [Words("An overrun of the other enemies in the hex follows the ram.")], set()
    one_die = all(len(play.rolls) == 1 for play in plays)
    if not one_die:
        plays += [_played(state, side, line, faces) for faces in _CONTESTS]
    runs = [_losses(play) for play in plays]
    sure = {key: amount for key, amount in runs[0].items() if all(run.get(key) == amount for run in runs)}
    unsure = [{key: amount for key, amount in run.items() if key not in sure} for run in runs]
    blocks: list[Block] = [_die(plays[0], unsure)] if one_die and any(unsure) else []
    keys = dict.fromkeys(key for run in ([sure] if blocks else runs) for key in run)
    sentences = [_sentence(id, what, [run.get((id, what), 0) for run in runs]) for id, what in keys]
    blocks += [Words(" ".join(sentences))] if sentences else []
    return blocks, {id for id, what in sure if what == "destroyed"}


def prospects(state: State, units: list[Unit], hex: Hex, wanted: tuple[str, ...], victim: str | None) -> str:
    """Return a rough guess at who wins an overrun, from fighting it a few times with dice of our own."""
    start, side, dice = state.copy(), units[0].side, _even_dice()
    for unit in units:
        apply(start, ev.Moved(unit.id, unit.hex, hex, 0))
    fought = wins = defeats = effort = 0
    while effort < _EFFORT:
        play = Play(start, side, next(dice))
        fight(play, hex, wanted, victim)
        fought, effort = fought + 1, effort + len(play.events) + 1
        wins += all(enemy.sp for enemy in play.state.enemies_at(hex, side))
        defeats += all(play.unit(unit.id).fate for unit in units)
    if wins >= 0.7 * fought:
        return "You should win."
    if defeats >= 0.7 * fought:
        return "You will probably lose."
    return "It could go either way." if 2 * (wins + defeats) > fought else "It may be a stalemate."


def _sentence(id: str, what: str, amounts: list[int]) -> str:
    least, most = min(amounts), max(amounts)
    if what in _STATES:
        return f"{id} {'is' if least else 'may be'} {what}."
    span = "" if least == most else f"{least} to " if least else "up to "
    return f"{id} loses {span}{counted(most, what)}."


def _die(play: Play, runs: list[_Losses]) -> Odds:
    """Return the results of a ram that hangs on one die."""
    units = dict.fromkeys(id for run in runs for id, _ in run)
    faces = groupby(zip(_FACES, runs, strict=True), lambda pair: pair[1])
    results = (
        DieResult(tuple(face for face, _ in alike), _briefly(run, len(units) > 1), _tone(run))
        for run, alike in faces
    )
    attack = next((event for event in play.events if isinstance(event, ev.Attacked)), None)
    return Odds(attack.odds if attack else "Ram", f"on {listed(units)}", tuple(results))


def _briefly(run: _Losses, named: bool) -> str:
    words = (
        f"{id} " * named + (what if what in _STATES else counted(amount, what))
        for (id, what), amount in run.items()
    )
    return ", ".join(words).replace("structure points", "SP").replace("structure point", "SP") or "miss"


def _tone(keys: Iterable[tuple[str, str]]) -> Literal["miss", "harm", "kill"]:
    kinds = {what for _, what in keys}
    return "kill" if "destroyed" in kinds else "harm" if kinds else "miss"
