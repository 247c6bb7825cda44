"""Recovery by a roll at the end of the owner's turn, in place of 7.11's timing.

A unit's `disabled_until` is kept at the first turn in which it could act, and is put off after each failed
roll, so the rulebook's own recovery never applies. A unit hit by reaction fire keeps that rule's shorter
time, and recovers before any roll.
"""

from collections.abc import Callable
from functools import partial

from pbem.game.events import Disabled, Event, MarkerSet, OptionApplied, Recovered
from pbem.game.markers import marker_key, words_at
from pbem.game.units import Unit, id_order
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.rules.turn import sequence

OPTION = "peters-recovery"
NEEDS = 5
_ROLL = "recovery roll"


@attack.modify(OPTION)
def _attack(rule: Callable[..., None], play: Play, force: AttackStrength, target: Defender) -> None:
    with play.during(force.kind):
        rule(play, force, target)


@damage.recovery_turn.modify(OPTION)
def _earliest_turn(rule: Callable[[Play, Unit], int], play: Play, unit: Unit) -> int:
    return rule(play, unit) if "reaction" in play.under_way else damage.next_turn(play, unit.side) + 1


def _teller(play: Play, unit: Unit) -> Callable[[Event], None]:
    """Return the function that emits events about the unit: as secrets, if it is face down."""
    return partial(play.emit_secret, unit.side) if unit.hidden else play.emit


def _roll_due(unit: Unit, needs: int | None) -> MarkerSet:
    """Return the event that sets the roll that the unit needs to recover, or clears it if `needs` is None."""
    return MarkerSet(marker_key(_ROLL, unit.id), None if needs is None else (f"{needs}+",))


@sequence.recover.modify(OPTION)
def _begin_turn(rule: Callable[[Play, str], None], play: Play, side: str) -> None:
    state = play.state
    for unit in [unit for unit in state.force(side) if not unit.crippled]:
        if unit.disabled_until == state.turn == 1:  # a position has it disabled from the start
            _teller(play, unit)(Disabled(unit.id, 2))
        if play.unit(unit.id).disabled_until == state.turn + 1 and not words_at(state, _ROLL, unit.id):
            _teller(play, unit)(_roll_due(unit, NEEDS))
    rule(play, side)


@sequence.before_victory_check.modify(OPTION)
def _end_turn(rule: Callable[[Play], None], play: Play) -> None:
    rule(play)
    state = play.state
    for unit in sorted(state.force(play.side), key=lambda unit: id_order(unit.id)):
        if (due := words_at(state, _ROLL, unit.id)) and unit.disabled_until == state.turn + 1:
            try_to_recover(play, unit, int(due[0].removesuffix("+")))


@hook
def try_to_recover(play: Play, unit: Unit, needs: int) -> None:
    """Roll for a disabled unit, which recovers on `needs` or more. After a failure it needs 1 less."""
    if play.dice is None:
        play.note(f"{unit.id} recovers at the end of this turn on {needs}+.")
        return
    tell, recovers = _teller(play, unit), True
    if needs > 1:
        roll = None if unit.hidden else play.roll()
        recovers = (roll.total if roll else play.dice.secret()) >= needs
        text = f"{unit.id} needs {needs}+ to recover, and {'succeeds' if recovers else 'fails'}."
        tell(OptionApplied(OPTION, text, roll))
    tell(_roll_due(unit, None if recovers else needs - 1))
    tell(Recovered(unit.id) if recovers else Disabled(unit.id, play.state.turn + 2))
