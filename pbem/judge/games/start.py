"""Starting a game: its name, its dice and its first entry."""

import re
import secrets
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

import msgspec

from pbem.errors import InputError
from pbem.game.events import encode_events
from pbem.game.scenario.model import Scenario
from pbem.judge.games.concealment import public_record
from pbem.judge.games.host_conflicts import NO_HOST, Host, remedy_for
from pbem.judge.policy.stored_scenario import key_orders
from pbem.players import Player, read_address, seat_players
from pbem.rules import adjudicate as rules
from pbem.rules.engine.dice import RandomDice
from pbem.rules.public_scenario import public_scenario
from pbem.store.database import Database
from pbem.store.games import Access, add_game_row
from pbem.store.ledger import Ledger
from pbem.trust.beacon import require_bls
from pbem.trust.chain import new_chain
from pbem.trust.dice import SeededDice
from pbem.trust.hashing import canonical
from pbem.trust.records import FORMAT, GameRecord, ModerationRecord, Stage, Terms, faces_field

_NAME = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")
_LONGEST_NAME = 40
_HEADER_WORDS = ("turn", "code")


class Plan(NamedTuple):
    """The settings of a new game, checked but not yet stored in a home."""

    name: str
    scenario: Scenario
    players: dict[str, Player]
    terms: Terms | None
    observers: tuple[str, ...]
    notice: int | None  # with beacon dice, the seconds from a notice to its round
    stage: Stage | None = None  # the game's place in a campaign or a tournament
    host_plays: bool = False
    ranked: bool = False  # its result counts in a tournament, so no turn is taken back against the computer
    access: Access = "private"
    pause: ModerationRecord | None = None  # it starts paused, since its series is


def plan_game(
    name: str,
    scenario: Scenario,
    addresses: Iterable[tuple[str, str]],
    terms: Terms | None,
    observers: Iterable[str] = (),
    notice: int | None = None,
    host: Host = NO_HOST,
) -> Plan:
    """Check the settings of a new game and return its plan. Raises `InputError` if any is wrong."""
    if notice:
        require_bls()
    name = game_name(name)
    players = seat_players(scenario, addresses)
    plain_scenario(scenario)
    rules.opening(scenario, RandomDice(Random()))  # a trial run, to refuse a bad option or unit id
    watching, host_plays = (
        tuple(map(read_address, observers)),
        host.plays(players.values(), remedy_for(notice)),
    )
    return Plan(name, scenario, players, terms, watching, notice, host_plays=host_plays)


def add_game(
    db: Database, name: str, scenario: str, terms: Terms | None = None, access: Access = "private"
) -> Ledger:
    """Add a game with no entries to the home, and return the ledger for writing to it."""
    return Ledger(db, add_game_row(db, name, scenario, terms, access), name)


def start_game(db: Database, plan: Plan) -> None:
    """Store a planned game with its players, observers and first entry, and queue the first reports."""
    ledger = add_game(db, plan.name, plan.scenario.id, plan.terms, plan.access)
    for side, player in plan.players.items():
        ledger.seat(side, player)
    for address in plan.observers:
        ledger.add_observer(address)
    _begin(ledger, plan)
    ledger.queue_reports({})


def _begin(ledger: Ledger, plan: Plan) -> None:
    """Make the game's chain and the secret for its secret dice, and append the first entry."""
    scenario, public = plan.scenario, public_scenario(plan.scenario)
    ledger.keep_chain(chain := new_chain())
    private: dict[str, Any] = {"secret": secrets.token_hex(32)}
    dice = SeededDice(chain.anchor, private["secret"])
    opening = rules.opening(scenario, dice)
    if scenario.has_secrets:
        private |= {"sides": plain_scenario(scenario)["sides"], "events": encode_events(opening.events)}
    record = GameRecord(
        format=FORMAT,
        game=plan.name,
        key=ledger.key,
        dice="beacon" if plan.notice else "referee",
        notice=plan.notice,
        anchor=chain.anchor,
        commitment=ledger.commit(private),
        options=scenario.options,
        scenario=plain_scenario(public),
        key_orders=key_orders(public),
        revision=rules.REVISION,
        events=[],
        terms=plan.terms,
        campaign=plan.stage,
        host_plays=plan.host_plays,
        computer=tuple(
            side for side in scenario.side_names if plan.players[side].kind == "bot" and not plan.ranked
        ),
        rolls=tuple(dice.rolls),
        faces=faces_field(dice.faces),
    )
    ledger.append(public_record(ledger, record, opening.events, scenario.has_secrets))
    ledger.settle(opening.state, None)
    ledger.close_if_over(opening.state)
    if plan.pause and not opening.state.result:
        ledger.append(plan.pause)
        ledger.halt(plan.pause.at)


def plain_scenario(scenario: Scenario) -> dict[str, Any]:
    """Return the scenario as the plain JSON data that is signed."""
    try:
        plain: dict[str, Any] = msgspec.json.decode(canonical(msgspec.to_builtins(scenario)))
    except ValueError as error:
        raise InputError(f"This scenario cannot be signed: {error}.") from None
    return plain


def game_name(typed: str) -> str:
    """Return a typed game name in lower case, or raise `InputError` if it cannot name a game.

    Players type the name in `orders GAME turn 3` and `resign GAME`, so it must be one plain word.
    """
    name = typed.strip().lower()
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise InputError(
            f"`{typed}` cannot name a game. Use at most {_LONGEST_NAME} letters (a to z) and digits, "
            "with hyphens between words, as ridge-run."
        )
    if name in _HEADER_WORDS:
        raise InputError(f"`{name}` cannot name a game, as it has a meaning in a sheet's first line.")
    return name
