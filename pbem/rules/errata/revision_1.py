"""The mistakes of revision 1 of the rules.

docs/reference/revisions.md lists each mistake beside its correction.
"""

from collections.abc import Callable

from pbem.board.hexes import Edge, Hex
from pbem.game import ground
from pbem.game.events import Shot
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, id_order
from pbem.orders.members import members_of
from pbem.orders.model import Fire, Order
from pbem.rules import sheet
from pbem.rules.combat import ap_fire, demolition, firers, infantry
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.engine import ids
from pbem.rules.engine.hiding import as_seen
from pbem.rules.engine.hooks import ERRATA
from pbem.rules.engine.play import Play
from pbem.rules.groups.cross_checks import LineIndex
from pbem.rules.movement import overrun_fire, ramming, riding, terrain, toward, train
from pbem.rules.movement.routes import Route
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.terrain import StepTerrain
from pbem.rules.turn import last_buildings

_IN_FORCE = f"{ERRATA} 1"
_Groups = list[tuple[str, ...]]


@terrain.step_terrain.modify(_IN_FORCE)
def _rails_served_only_gevs_and_infantry(
    rule: Callable[..., StepTerrain],
    state: State,
    unit: Unit,
    origin: Hex | None,
    hex: Hex,
    dive: bool = False,
) -> StepTerrain:
    """Make every unit but GEVs and infantry pay for the terrain along a railroad (2.03)."""
    if (step := rule(state, unit, origin, hex, dive)) != terrain.BY_RAIL:
        return step
    return terrain.onto_bridge(state, origin, hex) or terrain.off_road(state, unit, origin, hex, paved=True)


@terrain.step_terrain.modify(_IN_FORCE)
def _a_fallen_bridge_barred_superheavies(
    rule: Callable[..., StepTerrain],
    state: State,
    unit: Unit,
    origin: Hex | None,
    hex: Hex,
    dive: bool = False,
) -> StepTerrain:
    """Keep Superheavies out of a fallen bridge's hex (3.01, 13.021)."""
    step = rule(state, unit, origin, hex, dive)
    if (
        step.barred
        or state.type_of(unit).kind in ("ogre", "infantry")
        or not ground.fallen_bridge(state, hex)
    ):
        return step
    return StepTerrain(
        rule="13.021", barred=f"The bridge in {hex} is down, and only Ogres and infantry can enter"
    )


@infantry.rank_groups.modify(_IN_FORCE)
def _a_counter_meant_one_group(rule: object, state: State, unit: Unit, found: _Groups) -> _Groups:
    """Offer only the group with most of the counter's squads, or the smaller of two such groups (7.121)."""
    return [max(found, key=lambda group: (group.count(unit.id), -len(group)))]


@ap_fire.strafe.modify(_IN_FORCE)
def _ap_guns_attacked_a_counter_once(
    rule: object, play: Play, force: AttackStrength, target: Defender
) -> None:
    """Let AP guns attack a counter only once, however many groups its squads are in (7.051, 7.121)."""
    attack(play, force, target)


@overrun_fire.riders_singly.modify(_IN_FORCE)
def _riders_were_one_group_in_an_overrun(
    rule: object, state: State, riders: Defender, cover: bool
) -> Defender:
    """Let a vehicle's riders defend together in an overrun (7.121, 8.04)."""
    return riders


@ramming.parted_by_water.modify(_IN_FORCE)
def _water_stopped_no_ram(
    rule: object, state: State, unit: Unit, target: Unit, ordered_step: OrderedStep
) -> bool:
    """Let submerged units ram and be rammed (7.144)."""
    return False


@train.run_into_enemy.modify(_IN_FORCE)
def _the_train_passed_armed_enemies(rule: object, play: Play, half: Unit) -> None:
    """Let the train enter an armed enemy's hex with no overrun (9.04)."""


@riding.bulk.modify(_IN_FORCE)
def _every_vehicle_was_one_unit_of_cargo(rule: object, state: State, unit: Unit) -> float:
    """Count any vehicle on the train as one armor unit (9.07)."""
    return unit.squads or COUNTER_SQUADS


@demolition.bridges_shaken.modify(_IN_FORCE)
def _explosions_spared_a_river_bridges_ends(
    rule: Callable[[State, Hex], list[Ground]], state: State, hex: Hex
) -> list[Ground]:
    """Let an explosion reach a river bridge only in its centre hex (10.04, 13.021, 13.04)."""
    return [bridge for bridge in rule(state, hex) if hex in bridge.place]


@last_buildings.besieged.modify(_IN_FORCE)
def _nobody_played_on_against_buildings(rule: object, state: State, side: str, turn: int) -> list[Unit]:
    """Put a side out of the game as soon as it has only buildings (the scenario Nuts!)."""
    return []


@firers.hits_under_water.modify(_IN_FORCE)
def _marines_hit_the_submerged_from_anywhere(
    rule: Callable[[State, Shot], bool], state: State, shot: Shot
) -> bool:
    """Let Marines hit submerged units without being submerged themselves (the option peters-water)."""
    marines = state.type_of(state.units[shot.unit]).mobility == "marine"
    return rule(state, shot) or (marines and "peters-water" in state.scenario.options)


@ids.next_id.modify(_IN_FORCE)
def _a_new_id_stepped_round_hidden_ones(
    rule: Callable[..., str], play: Play, code: str, by_code: bool = False
) -> str:
    """Number a new unit after every id that the sender knows, and skip any id held in secret (13.05)."""
    units, (prefix, _, _) = play.state.units, id_order(rule(play, code, by_code))
    kind = play.scenario.tables.units[code]
    stems = ("O" if kind.kind == "ogre" else code, kind.stem)
    known = (id_order(as_seen(play, unit).id) for unit in units.values())
    number = max((number for stem, number, _ in known if stem in stems), default=0) + 1
    while f"{prefix}{number}" in units:
        number += 1
    return f"{prefix}{number}"


@ids.is_taken.modify(_IN_FORCE)
def _a_hidden_enemys_id_was_taken(rule: Callable[[Play, str], bool], play: Play, id: str) -> bool:
    """In play, count the secret id of a face-down enemy as taken (13.05)."""
    return rule(play, id) or (not play.checking and id in play.state.units)


@ids.make_way.modify(_IN_FORCE)
def _no_counter_gave_up_its_id(rule: object, play: Play, id: str) -> None:
    """Never rename a face-down counter to free its id (13.05)."""


@toward.route_off.modify(_IN_FORCE)
def _no_unit_found_its_way_off(rule: object, play: Play, unit: Unit, edge: Edge) -> Route:
    """Let a unit leave the map only if it is on that edge already (5.12)."""
    return Route(0, ())


@sheet.fire_above.modify(_IN_FORCE)
def _a_gev_fired_under_another_name(
    rule: Callable[..., list[Order]], state: State, index: LineIndex, line: Order, unit_id: str
) -> list[Order]:
    """Overlook a fire line that names the GEV neither by its id nor as its move does (5.05)."""
    above = (one for one in rule(state, index, line, unit_id) if isinstance(one, Fire))
    return [one for one in above if any(firer.unit in (unit_id, *members_of(line)) for firer in one.firers)]
