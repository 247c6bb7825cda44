"""The panel of one attack: its target, its guns, its odds, and the button that rolls it."""

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.orders.model import UnitTarget
from pbem.report.checks.advice import named
from pbem.report.document.phrases import attackers
from pbem.report.table.answers import Block, Choice, Choices, DieResult, Odds, Offer, Path, Pick, Shade, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import settling
from pbem.report.table.fire.battery import Battery, battery_of
from pbem.report.table.fire.chances import chances
from pbem.report.table.fire.defaults import likeliest, proposed, still_able
from pbem.report.table.fire.intent import Intent, fire_line, intent_of
from pbem.report.table.fire.marks import Mark, enemy_marks, ground_marks
from pbem.report.table.fire.planning import Provisos
from pbem.report.table.fire.risks import friends_hit, warnings_for
from pbem.report.table.fire.switches import GunSwitches, blind_parts, parts_if_ogre, target_strips
from pbem.report.table.movement import offers as movement
from pbem.report.table.movement.movers import has_moved
from pbem.report.table.wording import why_refused
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.names import on_map
from pbem.rules.engine.odds import AUTOMATIC
from pbem.rules.engine.play import Play
from pbem.text import counted

# It keeps the place of the odds, so that no button moves.
_NO_ODDS = Odds("\N{EN DASH}", "no odds", (DieResult((1, 2, 3, 4, 5, 6), "no effect", "miss"),))


def attack_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer an `Intent`'s pick. The offer is empty if the target is gone, or is not worth another shot."""
    intent, battery = intent_of(pick), battery_of(draft)
    hex = draft.hex(intent.hex)
    if intent.short:
        marks = enemy_marks(battery.best_case, hex)[:1] if battery.out_of_range(hex) else []
        return attack_panel(draft, replace(intent, target=marks[0].name), marks) if marks else Offer()
    marks = marks_in_reach(battery, hex)
    mark = next((mark for mark in marks if mark.name == intent.target), None)
    if not mark or (intent.again and not _worth_another(battery, mark)):
        name = intent.target.split()[0]
        # An Ogre has other parts, and a counter that a shot has turned up may have a new name.
        same = [one for one in marks if one.unit and name in (one.unit.id, one.unit.alias)]
        same = [one for one in same if (one.part or not mark) and _worth_another(battery, one)]
        if not same:
            return Offer()
        mark = likeliest(battery, same)
    return attack_panel(draft, replace(intent, target=mark.name), marks)


def marks_in_reach(battery: Battery, hex: Hex) -> list[Mark]:
    """Return all in the hex that some gun can be fired at."""
    play = battery.best_case
    return [mark for mark in (*enemy_marks(play, hex), *ground_marks(play, hex)) if battery.able(mark)]


def _worth_another(battery: Battery, mark: Mark) -> bool:
    """Return whether guns that the player would hardly save can hurt the mark."""
    guns = [shot for shot in battery.able(mark) if battery.is_spare(shot) and shot.weapon not in MISSILES]
    return bool(mark.unit) and any(battery.met(mark, pool) for pool in battery.pools(guns))


def attack_panel(draft: Draft, intent: Intent, marks: list[Mark]) -> Offer:
    """Return the panel for an attack on the one of a hex's marks that the intent names."""
    battery, mark = battery_of(draft), next(mark for mark in marks if mark.name == intent.target)
    able = battery.out_of_range(mark.hex) if intent.short else battery.able(mark)
    shots = still_able(intent.shots or (), able)
    if not (shots or intent.shots == () or intent.short):
        shots = still_able(proposed(battery, mark, intent.hand), able)
    chosen = replace(intent, shots=shots, again=False)
    guns, provisos = GunSwitches(draft, battery, chosen, able), Provisos(draft, battery, chosen, mark)
    main, outlook = _button(draft, battery, chosen, mark, provisos)
    origins = sorted({on_map(battery.state.units[shot.unit]) for shot in shots})
    taps = guns.taps()
    shades: dict[Hex, Shade] = {parts[0].hex: "target" for parts in battery.targets}
    shades |= {hex: "helper" if hex in origins else "open" for hex in taps}
    strip = guns.strip()
    strip = replace(strip, choices=(*_all_at_treads(battery, chosen, mark), *strip.choices))
    first, *strips = *target_strips(draft, battery, intent, marks), strip
    # A row of their own would push the guns or the odds out of sight.
    assaults = (replace(one, detail="instead") for one in movement.assaults_on(draft, mark.hex))
    asides = [block for block in outlook if isinstance(block, Words) and block.tone == "aside"]
    ranging = () if intent.short else ranging_button(battery, mark.hex)
    extras = (*_disabling(battery, chosen, mark), *ranging)
    return Offer(
        title=f"Fire short of {mark.hex}" if intent.short else f"Fire at {mark.words}",
        subtitle=_subtitle(draft, battery, shots, main),
        blocks=[
            replace(first, choices=(*assaults, *first.choices)),
            *strips,
            *(block for block in outlook if block not in asides),
            *blind_parts(battery, chosen, mark),
            *guns.shares(),
            *asides,
            *provisos.blocks(),
            *[Choices(extras)] * bool(extras),
        ],
        taps=taps,
        firm=True,
        shades=shades | {mark.hex: "chosen"},
        paths=[Path((origin, mark.hex), "shot") for origin in origins if origin != mark.hex],
        focus=[mark.hex],
        main=main,
    )


def _subtitle(draft: Draft, battery: Battery, shots: tuple[Shot, ...], main: Choice) -> str:
    """Say why there can be no attack; or that it ends some units' chance to move; or who fires."""
    if main.off:
        return main.detail
    if still := _yet_to_move(draft):
        return f"Firing ends your moves: {counted(len(still), 'unit')} not moved"
    return f"With {attackers(battery.state, shots)}"


def _yet_to_move(draft: Draft) -> list[str]:
    units = draft.state.force(draft.side) if draft.phase == "movement" else ()
    return [
        unit.id for unit in units if not (has_moved(unit) or unit.riding) and movement.can_move(draft, unit)
    ]


def _button(
    draft: Draft, battery: Battery, intent: Intent, mark: Mark, provisos: Provisos
) -> tuple[Choice, list[Block]]:
    """Return the button that makes the attack, and the blocks that say what it would do or why it cannot."""
    verb, shots = "Roll" if draft.live else "Add attack", intent.shots or ()
    if not shots:
        return Choice(verb, "Tap the units that are to fire.", off=True), [_NO_ODDS]
    firers = [shot.unit for shot in shots]
    guard, caveat = settling.unless_bogged(settling.may_bog(battery, firers) if draft.live else [])
    disable = intent.disable and _may_disable(battery, mark)
    aim = mark
    if mark.unit and intent.part in parts_if_ogre(battery, mark):
        aim = replace(mark, typed=UnitTarget(mark.unit.id, intent.part))
    line = fire_line(battery.state, shots, [aim, *provisos.fallbacks], guard or provisos.condition, disable)
    trial = battery.tried(line)
    if trial.problems:
        why = why_refused(trial.problems[0].message)
        if trial.problems[0].rule == "7.10":
            return Choice(verb, "Worse than 1-2. Add more guns.", off=True), [_NO_ODDS, Words(why, "aside")]
        return Choice(verb, "This attack cannot be made.", off=True), [Words(why, "warning")]
    blocks = chances(battery, mark, shots, trial)
    if first := settling.step_before(draft, battery, intent.pick):
        return replace(first, detail=""), [*blocks[:1], Words(first.detail, "warning"), *blocks[1:]]
    friends = friends_hit(battery, trial, set(firers))
    veiled = [unit for unit in battery.state.at(mark.hex) if is_unknown(battery.play, unit)]
    veil = "A face-down counter here may change the odds." * bool(veiled and trial.forecasts)
    harm = f"This may also hit your own {named(friends)}." * bool(friends)
    cautions = [settling.runs_first(draft, battery), caveat, veil, harm]
    blocks[1:1] = [Words(text, "warning") for text in cautions if text]
    if not draft.live and not all(one.certain for one in trial.forecasts[:1]):
        blocks.append(Words("Earlier dice may change this attack, or call it off.", "aside"))
    still = _yet_to_move(draft) if draft.live else []
    forfeit = [f"Firing ends your moves, and {named(still)} will not have moved."] if still else []
    button = Choice(
        _label(mark, shots, trial, blocks) if draft.live else verb,
        pick=Intent(intent.hex, intent.target, again=True).pick,
        add=(line,),
        sends="part" if draft.live else None,
        warnings=(*warnings_for(battery, trial, (line,), friends), *forfeit),
        tone="go",
    )
    return button, blocks


def _label(mark: Mark, shots: tuple[Shot, ...], trial: Play, blocks: list[Block]) -> str:
    odds = next((block.odds for block in blocks if isinstance(block, Odds)), "")
    if mark.part == "treads" and trial.forecasts[1:]:
        return f"Roll {len(trial.forecasts)} at {odds}"
    scarce = ", missile" * any(shot.weapon in MISSILES for shot in shots)  # it does not come back
    return f"{'Fire' if odds in ('', AUTOMATIC) else 'Roll'} {odds}".strip() + scarce


def _all_at_treads(battery: Battery, intent: Intent, mark: Mark) -> list[Choice]:
    """Return the switch that takes in every gun, as each rolls on treads by itself (7.132)."""
    guns = [shot for shot in battery.able(mark) if battery.is_spare(shot) and shot.weapon not in MISSILES]
    rolls = sum(1 if gun.weapon == "squad" else gun.count for gun in guns)
    if mark.part != "treads" or rolls < 2 or intent.short:
        return []
    on = set(guns) <= set(intent.shots or ())
    return [Choice(f"All {rolls}", pick=replace(intent, shots=None if on else tuple(guns)).pick, on=on)]


def _may_disable(battery: Battery, mark: Mark) -> bool:
    whole = mark.unit and not mark.part and "peters-disabling" in battery.state.scenario.options
    return bool(whole) and not battery.tried(f"disable {mark.name}").problems


def _disabling(battery: Battery, intent: Intent, mark: Mark) -> list[Choice]:
    pick, why = replace(intent, disable=not intent.disable).pick, "An X is then likelier to be only a D"
    return [Choice("Fire to disable", why, pick=pick, on=intent.disable)] * _may_disable(battery, mark)


def ranging_button(battery: Battery, hex: Hex) -> list[Choice]:
    """Return the button for ranging fire toward the enemy in a hex, if there can be any."""
    if not (battery.out_of_range(hex) and enemy_marks(battery.best_case, hex)):
        return []
    return [Choice("Ranging fire", "By guns that fall short of it", pick=Intent(hex, "", short=True).pick)]
