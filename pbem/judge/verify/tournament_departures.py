"""Checking what a tournament's file says of withdrawals, substitutes and stand-ins against its games."""

from pbem.judge.series.directions import WITHHELD
from pbem.judge.series.tournaments.charter import FORFEIT, Statement, TournamentCharter
from pbem.judge.series.tournaments.history import History
from pbem.judge.verify.readjudicate import Readjudication
from pbem.store.series import Fixture
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import ModerationRecord


def check_departures(charter: TournamentCharter, statement: Statement) -> None:
    """Raise `Fault` unless each name is one player's, and each who leaves is in it at the time."""
    names = [*charter.players, *(one.substitute for one in statement.departures if one.substitute)]
    if len(set(names)) != len(names) or not all(name.isprintable() for name in names):
        raise Fault("form", "Two players have one name, or a name is not plain text.")
    present, round, games = set(charter.players), 1, {one.game for one in statement.games}
    for one in statement.departures:
        if one.player not in present or one.round < round or not games.issuperset(one.games):
            raise Fault("ruling", f"{quoted(one.player)} cannot have left the tournament as it says.")
        present, round = present - {one.player} | ({one.substitute} if one.substitute else set()), one.round


def check_game_of_leavers(history: History, fixture: Fixture, replay: Readjudication) -> None:
    """Raise `Fault` unless the game's own entries bear out what is said of those who left it."""
    acts = [act for act in replay.interventions.values() if isinstance(act, ModerationRecord)]
    forfeit = next((act for act in acts if act.act == "end" and act.reason.startswith(FORFEIT)), None)
    name, sides = quoted(fixture.game), history.players_of(fixture)
    if not {act.side for act in acts if act.act == "replace"}.issuperset(fixture.stand_ins or ()):
        raise Fault("ruling", f"The game {name} is credited to a stand-in, but that side had no new player.")
    gone = {one.player for one in history.departures if not one.substitute}
    if forfeit and not gone.issuperset(player for player, side in sides.items() if side != forfeit.side):
        raise Fault(
            "ruling", f"The game {name} was forfeited by a withdrawal that the standings do not list."
        )
    reasons = [WITHHELD, *(one.reason for one in history.departures if fixture.game in one.games)]
    if forfeit and reasons[1:] and forfeit.reason.removeprefix(FORFEIT) not in reasons:
        raise Fault("ruling", f"The game {name} gives another reason for the withdrawal.")
    seated = set(fixture.sides)
    for one in history.departures:
        listed, who = fixture.game in one.games, quoted(one.player)
        if listed and (one.round != fixture.round or one.player not in seated):
            raise Fault("ruling", f"{who} was not playing the game {name} on leaving.")
        if not listed and one.player in seated and not fixture.outcome:
            raise Fault("ruling", f"{who} is said to have left, but still plays the game {name}.")
        if listed and one.substitute:
            seated = seated - {one.player} | {one.substitute}
        # Only a sheet that was waiting for the beacon can come between a withdrawal and its forfeit.
        elif listed and not forfeit and not replay.has_beacon:
            raise Fault("ruling", f"{who} is said to have forfeited the game {name}, which did not end so.")
