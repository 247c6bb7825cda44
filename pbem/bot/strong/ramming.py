"""Lists an Ogre's possible moves in a game with ramming, and applies the one that the search chooses."""

from collections.abc import Iterator, Mapping
from itertools import islice

from pbem.bot.ogre_paths import OgrePath, OgrePaths
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.exchange import Prey
from pbem.bot.strong.missions.errands import Mission
from pbem.bot.strong.ogre_parts import part_worths
from pbem.bot.strong.search import OFF, PossibleMove
from pbem.bot.targets import TREAD_WORTH
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.routes import allowance

_MOST_PATHS = 2000
_SPENT = 0.8  # the cost of a tread spent on a ram, where one that is shot away costs 1


def ramming_options(
    aims: Aims, ogre: Unit, mission: Mission, prey: Mapping[str, Prey]
) -> Iterator[PossibleMove]:
    """Yield an option for each hex that the Ogre could end in and each choice of rams, shortest first."""
    plan, seen = aims.view, set()
    tread = _SPENT * part_worths(aims, ogre)["treads"]
    one_blow = "peters-ramming" in plan.scenario.options  # a ram then ends the move, and replaces fire
    gevs_elude = "peters-skimmers" in plan.scenario.options
    paths = OgrePaths(aims, ogre, mission.exits, set()).paths(OgrePath(ogre, 0, 0))
    for path in sorted(islice(paths, _MOST_PATHS), key=lambda path: len(path.words)):
        hex, spent = path.ogre.hex or OFF, ogre.treads - path.ogre.treads
        victims = [plan.units[event.unit] for event in path.harm]
        if (key := (hex, spent, *sorted(foe.id for foe in victims))) in seen or not (hex or path.words):
            continue
        if path.rams and one_blow and not _ends_with_its_ram(plan, path):
            continue
        if gevs_elude and any(plan.type_of(foe).mobility == "gev" for foe in victims):
            continue
        seen.add(key)
        slowed = allowance(plan, ogre, False) - allowance(plan, path.ogre, False)
        gain = sum(aims.worth(foe) / foe.squads for foe in victims if foe.squads) - tread * (spent + slowed)
        if spent and not victims:
            gain += _collision(aims, path, spent)
        rammed = tuple(prey[foe.id] for foe in victims if foe.id in prey and not foe.squads)
        rests = [(mission[hex] if hex else mission.gone, hex)]
        yield PossibleMove(
            hex, path.words, gain, rests, bool(hex) and not (path.rams and one_blow), rammed, path
        )


def _ends_with_its_ram(plan: State, path: OgrePath) -> bool:
    return not any(plan.enemies_at(hex, path.ogre.side) for hex in path.words[:-1])


def _collision(aims: Aims, path: OgrePath, spent: int) -> float:
    """Return the gain from ramming an Ogre or a building, which the path has at the plain rates."""
    ogres = [foe for foe in aims.view.enemies_at(path.words[-1], aims.side) if foe.treads]
    rate = part_worths(aims, ogres[0])["treads"] / TREAD_WORTH if ogres else 1
    return rate * (path.gain + TREAD_WORTH * spent)


def words_left(plan: State, path: OgrePath) -> tuple[str, ...]:
    """Return the path's words, less any repeat of a hex that an earlier Ogre has cleared (6.02, 6.06)."""
    words: list[str] = []
    start = plan.units[path.ogre.id].hex
    for word in path.words:
        stays = word == (words[-1] if words else start)
        victims = sum(foe.squads or 1 for foe in plan.enemies_at(word, path.ogre.side)) if stays else 0
        if not stays or words.count(word) < victims:
            words.append(word)
    return tuple(words)


def follow(plan: State, path: OgrePath) -> None:
    """Apply an Ogre's move to the plan, with the least harm that it does."""
    apply(plan, ev.Placed(path.ogre))
    for event in path.harm:
        if (victim := plan.units[event.unit]).hex:  # another Ogre may have been over the same counter
            last = isinstance(event, ev.SquadsLost) and victim.squads == 1
            apply(plan, ev.Destroyed(victim.id, victim.hex) if last else event)
