"""Refusals and warnings for a host with a stake in a game, since a host can foresee dice and read secrets."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.players import Player, untagged

_REMEDY = "Start it with --dice beacon, or play with no referee (`pbem peer --help`)."


class Host(NamedTuple):
    """The host's mail addresses, from the settings, and whether the host has declared that they play."""

    addresses: tuple[str, ...] = ()
    declared: bool = False

    def seats_in(self, players: Iterable[Player]) -> list[Player]:
        """Return the players whose address is one of the host's."""
        own = {untagged(address) for address in self.addresses if address}
        return [player for player in players if untagged(player.address) in own]

    def plays(self, players: Collection[Player], remedy: str | None) -> bool:
        """Return whether the game's record must say that the host plays.

        If the host plays against other people without declaring it, this raises `InputError` with `remedy` as
        the advice. Pass None as `remedy` where no declaration is needed, as with beacon dice.
        """
        seats = self.seats_in(players)
        opposed = any(player.kind != "bot" and player not in seats for player in players)
        if seats and opposed and remedy and not self.declared:
            raise InputError(
                f"{seats[0].address} is the host, who can foresee these dice, and so cannot play against "
                f"other people unless they are told. {remedy}"
            )
        return self.declared or bool(seats and opposed)


NO_HOST = Host()
SAY_SO = "Add --host-plays, which is signed and told to every player."


def remedy_for(notice: int | None) -> str | None:
    """Return the advice for a host who plays in a new game undeclared. With beacon dice there is none."""
    return None if notice else f"Use --dice beacon, which nobody can foresee. Or a{SAY_SO[1:]}"


def host_warning(game: Game, host: Host, watched: bool) -> str | None:
    """Return a warning of what the host can see in a game just begun, or None if none is needed.

    `watched` is whether the game has observers.
    """
    seats, secrets = host.seats_in(game.players.values()), game.scenario.has_secrets
    people = {untagged(each.address) or each.name for each in game.players.values() if each.kind != "bot"}
    contested = len(people) > 1 or (watched and bool(people))
    if game.notice_time:
        return (
            "Warning: you host and play. No beacon stops a host reading secrets."
            if seats and secrets and contested
            else None
        )
    sees = "foresee its dice" + " and read its secrets" * secrets
    if game.host_plays:
        return f"Every report will say that the host plays in this game, and can {sees}."
    if seats:
        return (
            f"Warning: you host this game, and a host can {sees}. If others care who wins, use --dice beacon."
        )
    if contested and any(player.kind == "bot" for player in game.players.values()):
        return (
            f"Warning: the computer plays on the host's machine, and a host can {sees}. If the host has a "
            "stake in the result, start the game with --dice beacon."
        )
    if contested and not any(host.addresses):
        remedy = "Start it with --dice beacon for the dice; only a neutral host keeps the secrets."
        return f"Are you one of these players? A host can {sees}. {remedy if secrets else _REMEDY}"
    return None
