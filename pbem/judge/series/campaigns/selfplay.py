"""Plays a whole campaign with the computer on every side, and with no home."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from pbem.bot.selfplay import play_game
from pbem.judge.series.campaigns.course import Course
from pbem.judge.series.campaigns.plan import Campaign
from pbem.judge.series.scoring import SCORING


class PlayedCampaign(NamedTuple):
    """A campaign that the computer played on every side."""

    course: Course  # its `battle` is the one that could not be finished, if any
    refused: int  # 1 if a refused sheet stopped that battle, or else 0


def play_campaign(campaign: Campaign, seed: int, strong: Collection[str] = ()) -> PlayedCampaign:
    """Play a campaign until it ends or a battle stays unfinished. The same seed gives the same battles.

    `strong` names those of the campaign's own sides that have the strong player.
    """
    course, seeds = Course(campaign, SCORING), Random(f"campaign {seed}")
    while battle := course.battle:
        seats = [battle.seats[side] for side in strong]
        game = play_game(course.scenario(battle), seeds.getrandbits(64), strong=seats)
        if not game.state.result:
            return PlayedCampaign(course, game.refused)
        course.note(game.state)
    return PlayedCampaign(course, 0)
