"""Reading a campaign file, and finding all that is wrong with it before anything starts."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pbem.errors import InputError, suggestion
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.tables import Count
from pbem.judge.games.start import plan_game
from pbem.judge.series.campaigns.plan import DRAW, END, Battle, Branch, Campaign, Role
from pbem.judge.series.campaigns.survivors import enters, scenario_with_survivors
from pbem.rules.public_scenario import public_scenario
from pbem.rules.setup.veterans import REPAIR_COSTS
from pbem.text import listed
from pbem.toml_files.read import opened, parse, shipped, shipped_names
from pbem.toml_files.records import convert, lower_keys

_WORD = re.compile(r"[^\W_][\w-]{0,29}")
_ANY_LEVELS = ("victory", "draw", "victory by resignation", "victory by forfeit", "draw by agreement")


class _BattleTable(Struct):
    """One `[[battles]]` table of a campaign file."""

    name: str
    scenario: str
    options: tuple[str, ...] = ()
    changes: dict[str, Any] = {}
    sides: dict[str, Role] = {}
    worth: Annotated[float, Meta(ge=0, le=999)] = 1
    next: tuple[Branch, ...] = ()


class _File(Struct):
    """The top level of a campaign file."""

    sides: Annotated[tuple[str, ...], Meta(min_length=2)]
    battles: Annotated[tuple[_BattleTable, ...], Meta(min_length=1, max_length=50)]
    title: str = ""
    summary: str = ""
    repair_costs: dict[str, Count] = {}


def campaign_ids() -> list[str]:
    """Return the ids of the campaigns that come with pbem."""
    return shipped_names("campaigns")


def is_campaign(name: str) -> bool:
    """Return whether the name is a shipped campaign's id, or the path of a file that has battles."""
    if name.lower() in campaign_ids():
        return True
    if name.lower() in scenario_ids() or not (path := Path(name)).is_file():
        return False
    with opened(path) as text:
        return "battles" in lower_keys(parse(text))


def load_campaign(name: str | Path, maps: Iterable[Path] = ()) -> Campaign:
    """Load and check a shipped campaign by its id, or a TOML file by its path."""
    path = Path(name)
    if isinstance(name, str) and name.lower() in campaign_ids():
        return _build(shipped(f"campaigns/{name.lower()}"), name.lower(), None, tuple(maps))
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise InputError(f"There is no campaign `{name}`. Give a file, or {listed(campaign_ids(), 'or')}.")
    with opened(path) as text:
        return _build(parse(text), path.stem, path.parent, tuple(maps))


def _build(table: dict[str, Any], id: str, near: Path | None, maps: tuple[Path, ...]) -> Campaign:
    table = lower_keys(table)
    if "battles" not in table and table.keys() & {"rules", "extends", "map"}:
        raise InputError("This is a scenario, and a campaign needs [[battles]]. `pbem new` plays a scenario.")
    if isinstance(table.get("battles"), list):
        table["battles"] = list(map(_in_full, table["battles"]))
    typed = convert(table, _File)
    sides = _names(typed.sides, "side", DRAW)
    names = _names((battle.name for battle in typed.battles), "battle", END)
    costs = lower_keys(typed.repair_costs)
    for part in costs:
        _known(part, REPAIR_COSTS, "part")
    battles: list[Battle] = []
    for name, one in zip(names, typed.battles, strict=True):
        try:
            scenario = load_scenario(_source(one.scenario, near), one.options, maps, one.changes)
            battle = Battle(
                name,
                msgspec.json.encode(scenario).decode(),
                _roles(one.sides, sides, scenario, first=not battles),
                one.worth,
                _branches(one.next, names, sides, scenario),
            )
            _try_out(battle, costs)
        except InputError as error:
            raise InputError(f"In the battle `{name}`: {error}") from None
        battles.append(battle)
    campaign = Campaign(id, typed.title or id, typed.summary, sides, costs, tuple(battles))
    _check_course(campaign)
    return campaign


def _in_full(battle: Any) -> Any:
    """Expand a battle's short forms, `next = "raid"` and `sides.red = "ogre"`, into tables."""
    if not isinstance(battle, dict):
        return battle
    battle = lower_keys(battle)
    if isinstance(battle.get("next"), str):
        battle["next"] = [{"battle": battle["next"]}]
    if isinstance(roles := battle.get("sides"), dict):
        battle["sides"] = {name: {"plays": r} if isinstance(r, str) else r for name, r in roles.items()}
    return battle


def _source(scenario: str, near: Path | None) -> str | Path:
    """Return a battle's scenario as a shipped id, or as a path from the campaign file's folder."""
    path = Path(scenario.strip().replace("\\", "/"))
    return near / path if near and (path.suffix or len(path.parts) > 1) else scenario.strip()


def _names(typed: Iterable[str], what: str, reserved: str) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in typed)
    for name in names:
        if not _WORD.fullmatch(name) or name == reserved:
            rule = f"one word of at most 30 letters or digits, and not {reserved}"
            raise InputError(f"`{name}` cannot name a {what}. It must be {rule}.")
        if names.count(name) > 1:
            raise InputError(f"The {what} `{name}` is used twice; each must be different.")
    return names


def _known(typed: str, names: Iterable[str], what: str) -> str:
    """Return the typed name in lower case, or raise `InputError` if it is not among `names`."""
    if (name := typed.strip().lower()) not in (names := [name.lower() for name in names]):
        hint = suggestion(name, names) or f" Choose {listed(dict.fromkeys(names), 'or')}."
        raise InputError(f"There is no {what} `{typed}`.{hint}")
    return name


def _roles(
    typed: dict[str, Role], sides: tuple[str, ...], scenario: Scenario, first: bool
) -> dict[str, Role]:
    given = {_known(name, sides, "campaign side"): role for name, role in typed.items()}
    roles = {}
    for name in sides:
        role = given.get(name, Role())
        if not role.plays and name not in scenario.side_names:
            choice = f"The scenario has {listed(scenario.side_names)}."
            raise InputError(f'Say what {name} plays, as sides.{name} = "{scenario.side_names[0]}". {choice}')
        side = scenario.side(role.plays.strip() or name)
        if first and (role.repair or role.forces == "survivors"):
            raise InputError(f"It is the first, so {name} has no survivors to bring or to repair.")
        brings = not first and role.forces != "fresh"
        if (brings or role.replacements) and not (enters(side) or side.setup):
            raise InputError(
                f"{side.name} has no edge to `enter` by and no `setup`, so nothing can join it. Give it one "
                'in `changes`, or say forces = "fresh".'
            )
        roles[name] = replace(role, plays=side.name)
    if sorted(role.plays for role in roles.values()) != sorted(scenario.side_names):
        raise InputError(
            f"Each of {listed(scenario.side_names)} must be played by one of the campaign's sides."
        )
    return roles


def _branches(
    typed: tuple[Branch, ...], battles: tuple[str, ...], sides: tuple[str, ...], scenario: Scenario
) -> tuple[Branch, ...]:
    levels = [*(level.level for level in scenario.victory), *_ANY_LEVELS]
    branches = tuple(
        Branch(
            _known(one.battle, (*battles, END), "battle"),
            one.winner and _known(one.winner, (*sides, DRAW), "winner"),
            one.level and _known(one.level, levels, "level"),
        )
        for one in typed
    )
    always = [not (one.winner or one.level) for one in branches]
    if any(always[:-1]):
        raise InputError("In `next`, the branch with no `winner` or `level` must be the last.")
    covered = {one.winner for one in branches if not one.level}
    if branches and not always[-1] and (open := [name for name in (*sides, DRAW) if name not in covered]):
        result = "a draw" if open[0] == DRAW else f"a win for {open[0]}"
        advice = f'End it with {{ battle = "NAME" }}, or with {{ battle = "{END}" }}.'
        raise InputError(f"`next` does not say what follows {result}. {advice}")
    return branches


def _try_out(battle: Battle, costs: dict[str, int]) -> None:
    """Raise `InputError` if the battle's scenario has secrets of its own, or could not start as a game."""
    scenario = battle.scenario
    if public_scenario(scenario) != scenario:
        raise InputError(
            "Its file hides units or mines, but a campaign's battles are published at its start. "
            "Let the side hide them in its `setup`."
        )
    plan_game(
        "trial",
        scenario_with_survivors(battle, {}, costs),
        ((side, "bot") for side in scenario.side_names),
        None,
    )


def _check_course(campaign: Campaign) -> None:
    """Raise `InputError` if the battles form a loop, or if one of them can never be reached."""
    reached: set[str] = set()

    def walk(name: str, path: tuple[str, ...]) -> None:
        if name in path:
            loop = " > ".join((*path[path.index(name) :], name))
            raise InputError(
                f"The battle `{name}` leads back to itself ({loop}), so the campaign may not end."
            )
        if name != END and name not in reached:
            reached.add(name)
            for branch in campaign.battle(name).next:
                walk(branch.battle, (*path, name))

    walk(campaign.battles[0].name, ())
    for battle in campaign.battles:
        if battle.name not in reached:
            raise InputError(f"Nothing leads to the battle `{battle.name}`. Name it in another's `next`.")
