"""What each face of the die would do in an attack, from the rules' own forecast of it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pbem.game.events import Shot
from pbem.game.state import State
from pbem.report.table.answers import Block, DieResult, Odds, Words
from pbem.report.table.fire.battery import Battery
from pbem.report.table.fire.marks import Mark, is_built_up
from pbem.report.table.wording import plain_notes
from pbem.rules.combat.attack import modified_results
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground, can_be_harmed, point_blank
from pbem.rules.combat.firers import force_of
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Forecast
from pbem.text import capital, counted

_MISS = DieResult((), "miss", "miss")


def chances(battery: Battery, mark: Mark, shots: tuple[Shot, ...], trial: Play) -> list[Block]:
    """Return the odds of the attack that `trial` has checked, and then what else bears on it."""
    target = battery.met(mark, shots) or mark.found
    forecasts = [one for one in trial.forecasts if not one.fallback]
    own = [one for one in forecasts if one.target == target.name]
    blocks: list[Block] = [_odds(battery.state, target, shots, own)] if own else []
    if own and own[0].defense_from:
        blocks.append(
            Words(f"{'Defense: ' * (mark.part != 'treads')}{capital(own[0].defense_from)}.", "aside")
        )
    if isinstance(target, Defender) and (riders := target.riders):
        for one in (one for one in forecasts if one.target == riders.name):
            blocks += [
                Words("The same die hits its riders:", "aside"),
                _odds(battery.state, riders, shots, [one]),
            ]
    notes = plain_notes(trial.notes, line=1)
    return [*blocks, *(Words(note, "aside" if own else "plain") for note in notes)]


def _odds(
    state: State, target: Defender | Ground, shots: tuple[Shot, ...], rolls: Sequence[Forecast]
) -> Odds:
    first = rolls[0]
    strengths = f"{first.attack:g} vs {first.defense:g}"
    if isinstance(target, Ground):
        return Odds(first.odds, strengths, _runs(_on_ground(state, target, shots, first)))
    if target.part == "treads":
        least, most = (int(bound(one.attack for one in rolls)) for bound in (min, max))
        kill = counted(most, "tread") if least == most else f"{least}-{most} treads"
        strengths = counted(len(rolls), "roll") if rolls[1:] else f"strength {first.attack:g}"
    else:
        kill = "destroyed"
    hit = DieResult((), kill, "kill")
    harm = DieResult((), "1 squad lost" if target.squads else "disabled", "harm") if first.harm else hit
    force = force_of(state, shots[:1] if target.part == "treads" else shots, target.unit)
    faces = modified_results(state, force, first.odds, target)
    return Odds(first.odds, strengths, _runs({"NE": _MISS, "D": harm, "X": hit}[face] for face in faces))


def _on_ground(state: State, target: Ground, shots: tuple[Shot, ...], forecast: Forecast) -> list[DieResult]:
    if target.feature not in ("terrain", "road"):
        worst = lesser = "destroyed"
    elif is_built_up(state, target.place) and not point_blank(state, shots, target):
        worst, lesser = "rubble", "rubble" if state.damage_at(target.place) == "damaged" else "damaged"
    else:
        worst = lesser = "cut" if can_be_harmed(state, target.place) else "no effect"
    kills, harms = round(6 * forecast.kill), round(6 * forecast.harm)
    hit = DieResult((), worst, "kill")
    harm = hit if lesser == worst else DieResult((), lesser, "harm")
    return [_MISS] * (6 - kills - harms) + [harm] * harms + [hit] * kills


def _runs(faces: Iterable[DieResult]) -> tuple[DieResult, ...]:
    """Return one outcome for each run of faces with the same result."""
    runs = groupby(enumerate(faces, 1), lambda face: face[1])
    return tuple(DieResult(tuple(face for face, _ in run), one.text, one.tone) for one, run in runs)
