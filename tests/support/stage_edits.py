"""Changes to a staged game's position that no order could make."""

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.apply import apply


def edit(stage, *events):
    """Change the position for everybody, as earlier turns might have."""
    for state in (stage.state, *stage._views.values()):
        for event in events:
            apply(state, event)


def put(stage, id, hex, **changes):
    edit(stage, ev.Placed(replace(stage.state.units[id], hex=hex, **changes)))


def wipe_out(stage, side, but=()):
    edit(
        stage,
        *(ev.Destroyed(unit.id, unit.hex) for unit in list(stage.state.force(side)) if unit.id not in but),
    )
