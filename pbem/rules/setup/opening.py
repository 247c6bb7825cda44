"""The start of a game: the scenario's own units, each side's set-up sheet, and the first turn.

In a screened set-up the sides set up at the same time, and none sees another's until all have finished.
"""

from msgspec.structs import replace

from pbem.game.events import Event, MarkerSet, OrderRolled, Placed, Scheduled, Secret, SetupBegan, Unsealed
from pbem.game.markers import marker_key
from pbem.game.scenario.forces import Setup
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.trains import halves, train_id
from pbem.orders import model
from pbem.rules.engine.hiding import face_down, place_hidden
from pbem.rules.engine.names import own_unit
from pbem.rules.engine.option_orders import run_special
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.sure_lines import run_once
from pbem.rules.setup.budgets import RULE
from pbem.rules.setup.deployment import deploy
from pbem.rules.setup.placement import SideSetup
from pbem.rules.turn.sequence import begin_turn
from pbem.rules.turn.victory import end_if_over, sides_in_play, sides_with_turns

_SCREEN = "set-up"


def begin_game(play: Play) -> None:
    """Place the scenario's markers, units and mines, and then await the first set-up or turn."""
    in_force = (option for id, option in catalogue().items() if id in play.scenario.options)
    for name in (name for option in in_force for name in option.markers):
        for hex in play.scenario.markers.get(name, "").split():
            play.emit(MarkerSet(marker_key(name, hex), 1))
    for side in play.scenario.sides:
        deploy(play, side)
    next_setup(play)


def next_setup(play: Play) -> None:
    """Await the next side's set-up, or begin turn 1 if every side has set up.

    Unless the scenario says otherwise, the side that moves last sets up first.
    """
    state, scenario = play.state, play.scenario
    sides = sides_in_play(state)
    order = dict.fromkeys((*scenario.setup_order, *reversed(scenario.side_names)))
    waiting = tuple(
        name for name in order if name in sides and scenario.side(name).setup and name not in state.played
    )
    if waiting:
        play.emit(SetupBegan(waiting if scenario.screened else waiting[:1]))
        return
    if scenario.screened:
        _lift_screen(play)
    end_if_over(play)
    if sides and not state.result:
        if scenario.roll_for_first:
            _roll_for_first(play, sides)
        begin_turn(play, sides_with_turns(state, 1)[0], 1)


def _roll_for_first(play: Play, sides: list[str]) -> None:
    """Roll for which side moves first. The sides share the faces evenly, and spare faces are rerolled."""
    share = max(6 // len(sides), 1)
    while roll := play.roll():
        first = (roll.total - 1) // share
        play.emit(OrderRolled((*sides[first:], *sides[:first]) if first < len(sides) else (), roll))
        if first < len(sides):
            return


def _lift_screen(play: Play) -> None:
    """Show every side's screened set-up to the others. Face-down units stay face down."""
    play.emit(Unsealed(_SCREEN))
    play.emit(MarkerSet(_SCREEN))
    for unit in sorted(play.state.units.values(), key=lambda unit: play.state.order.index(unit.side)):
        if unit.hidden:
            play.emit_secret(unit.side, Placed(unit), Placed(face_down(play.state, unit)))
        else:
            play.emit(Placed(unit))


def set_up(play: Play, orders: list[model.Order], readable: bool) -> None:
    """Carry out or check a set-up sheet.

    `readable` is False if some line could not be parsed. Nothing is then reported as missing, since that line
    may have supplied it.
    """
    before, told = play.state.copy(), len(play.events)
    run_once(play, orders, lambda: run_setup_lines(play, orders, readable))
    if play.checking:
        return
    camouflaged = (play.scenario.side(play.side).setup or Setup()).camouflaged
    if camouflaged or play.scenario.screened:
        events, play.state = play.events[told:], before
        del play.events[told:]
        _place_unseen(play, events, camouflaged)
    next_setup(play)


def run_setup_lines(play: Play, orders: list[model.Order], readable: bool) -> SideSetup:
    """Run a set-up's lines in the open, and return what the side has then spent and still owes."""
    side_setup = SideSetup(play)
    chosen: set[str] = set()
    # Public orders run first, so that their events give away no secret: a train's turn, or a gap in ids.
    for order in sorted(orders, key=lambda order: not _is_open(order)):
        if isinstance(order, model.Place):
            play.run(order, side_setup.place)
        elif isinstance(order, model.Reserve):
            play.run(order, side_setup.reserve)
        elif isinstance(order, model.Schedule):
            chosen.add(order.unit)
            play.run(order, _schedule)
        elif isinstance(order, model.Special) and order.verb == "repair" and side_setup.setup.carried:
            play.run(order, side_setup.veterans.repair)
        elif isinstance(order, model.Special):
            play.run(order, run_special)
        elif isinstance(order, model.Arm):
            play.run(order, lambda play, order: _arm(play, order, side_setup))
        elif isinstance(order, model.SampleSetup):
            advice = "To change it, copy its lines from your report."
            play.fail(Illegal(RULE, f"The sample is a whole set-up, and stands alone. {advice}"), order)
            readable = False
        elif not isinstance(order, model.Pass):
            play.fail(
                Illegal(RULE, "This is the set-up, which takes only `place` and `reserve` lines."), order
            )
    if readable:
        side_setup.check_complete(play)
        for spec in play.scenario.side(play.side).units:
            if spec.latest and not chosen & {spec.id, spec.type}:
                advice = f"Add a line such as: schedule {spec.id} turn {spec.turn or 1}"
                play.fail(Illegal(RULE, f"Choose the turn on which {spec.id} enters. {advice}"), None)
    return side_setup


def _is_open(order: model.Order) -> bool:
    """Return whether the enemy is told of this set-up order even when placements are hidden."""
    repairs = isinstance(order, model.Special) and order.verb == "repair"
    return repairs or isinstance(order, model.Arm | model.Reserve)


def _place_unseen(play: Play, events: list[Event], camouflaged: bool) -> None:
    """Emit a set-up's events again in hidden form: face down under aliases (13.05), screened, or both."""
    told, hidden = len(play.events), []
    for event in events:
        on_map = isinstance(event, Placed) and event.unit.hex and event.unit.id not in play.start.units
        if camouflaged and on_map and isinstance(event, Placed):
            hidden.append(event.unit)
        else:
            play.emit(event)
    place_hidden(play, hidden, rename=True)
    if play.scenario.screened:  # so that even a set-up with no face-up unit has a seal
        play.emit(MarkerSet(_SCREEN))
    team = play.scenario.team_of(play.side)
    for index, event in enumerate(play.events[told:], told) if play.scenario.screened else ():
        if isinstance(event, Placed | MarkerSet):
            play.events[index] = Secret(team, event, seal=_SCREEN)
        elif isinstance(event, Secret):
            play.events[index] = replace(event, cover=None)


def _schedule(play: Play, order: model.Schedule) -> None:
    """Carry out a `schedule` line, which chooses a unit's turn of entry: in secret, unless face up."""
    unit = own_unit(play, order.unit)
    spec = next((spec for spec in play.scenario.side(play.side).units if spec.id == unit.id), None)
    if not (spec and spec.latest):
        raise Illegal(RULE, f"{unit.id} has no turn of entry for you to choose.")
    if not (spec.turn or 1) <= order.turn <= spec.latest:
        raise Illegal(RULE, f"{unit.id} enters on a turn from {spec.turn or 1} to {spec.latest}.")
    if play.claimed[unit.id, "schedule"]:
        raise Illegal(RULE, f"{unit.id} is scheduled twice. Keep one line.")
    play.claimed[unit.id, "schedule"] += 1
    event, team = Scheduled(unit.id, order.turn), play.scenario.team_of(play.side)
    play.emit(Secret(team, event, seal=unit.id) if play.scenario.has_secrets else event)


def _arm(play: Play, order: model.Arm, side_setup: SideSetup) -> None:
    """Carry out an `arm` line: each armor unit spent puts a gun on each half of the train (9.031)."""
    train, most = own_unit(play, order.unit), side_setup.setup.train_guns
    if play.state.type_of(train).kind != "train" or not most:
        raise Illegal("9.031", f"This scenario does not let you arm {train.id}.")
    if not 0 < order.guns <= most - train.weapons["gun"]:
        raise Illegal("9.031", f"Each half of {train_id(train)} may have 1 to {most} guns.")
    side_setup.budgets.spend_armor(order.guns)
    for half in halves(play.state, train):
        play.emit(Placed(replace(half, weapons={"gun": half.weapons["gun"] + order.guns})))
