"""Kenneth Peters' optional rules for miniatures, adapted to hexes."""

from pbem.rules.variants.peters import (  # noqa: F401 (each registers its modifiers)
    buildings,
    charging,
    clearing,
    coherency,
    disabling,
    engineers,
    falling,
    hulk_cover,
    hulks,
    kamikaze,
    lost_orders,
    overrunning,
    ramming,
    recovery,
    riding,
    road_fire,
    roads,
    stray_fire,
    tacnukes,
    water,
)
