"""The `topic` command, which hands a game or a series to the judge's account on Discourse."""

import time

import click

from pbem.cli.shared.console import home_path, show
from pbem.errors import InputError
from pbem.forum.discourse import linking
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.settings import Discourse, load_settings
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics
from pbem.store.games import game_id
from pbem.store.series import Series, fixtures_of, series_meant, series_of
from pbem.text import counted

_NO_FORUM = "judge.toml has no [discourse]. Give it the forum's `url`, the judge's `user` and `key_env`."


@click.command()
@click.argument("name", metavar="GAME|SERIES")
@click.argument("typed", metavar="[TOPIC]", required=False)
@click.option("--stop", is_flag=True, help="Read and post no more. `pbem post` and `pbem submit` still work.")
@click.pass_context
def topic(ctx: click.Context, name: str, typed: str | None, stop: bool) -> None:
    """Have `pbem serve` run a game on Discourse, with no moderator.

    TOPIC is a topic's address or number, or "new". Without it the judge opens one, as it does for each game
    of a campaign or tournament; or, for a game that has a topic, shows how things stand.
    """
    if stop and typed:
        ctx.fail("Give either TOPIC or --stop.")
    forum = None if stop else load_settings(home_path(ctx)).discourse
    if not (forum or stop):
        raise InputError(_NO_FORUM)
    with Judge(home_path(ctx)) as judge, judge.home.transaction(write=True) as db:
        series = series_meant(db, name)
        if series and typed:
            raise InputError(f"Each game of {series.name} gets a topic of its own. Leave TOPIC out.")
        if not forum:
            lines = _stop(db, series, name)
        elif series:
            lines = _link_series(db, series, forum)
        else:
            lines = _link(db, Game(db, name), typed, forum)
    show("\n".join(lines))


def _link(db: Database, game: Game, typed: str | None, forum: Discourse) -> list[str]:
    linking.link(db, game, typed, forum, time.time())
    found, waiting = topics.topic_of(db, game.id), post_queue.posts_waiting(db, game.id)
    where = (
        f"in {linking.topic_address(forum, found.topic)}"
        if found and found.topic
        else "in a topic that it will open"
    )
    lines = [f"`pbem serve` runs {game.name} {where}"]
    lines += [f"  {side}: @{member}" for side, member in linking.members_in(game).items()]
    if waiting:
        lines.append(f"  {counted(len(waiting), 'post')} to be sent, or sent again.")
    return lines + [f"  The last try: {post.error}" for post in waiting if post.error]


def _link_series(db: Database, series: Series, forum: Discourse) -> list[str]:
    topics.set_series_topics(db, series.id, True)
    games = [Game(db, one.game) for one in fixtures_of(db, series) if not one.outcome]
    lines = [line for game in games if linking.members_in(game) for line in _link(db, game, None, forum)]
    return [*lines, f"Each later game of {series.name} that has a forum player gets a topic too."]


def _stop(db: Database, series: Series | None, name: str) -> list[str]:
    if series:
        topics.set_series_topics(db, series.id, False)
    elif not topics.topic_of(db, game_id(db, name)):
        raise InputError(f"{name} is not run on Discourse.")
    elif (whole := series_of(db, name.strip().lower())) and topics.is_run_on_discourse(db, whole.name):
        raise InputError(f"Every game of {whole.name} gets a topic. Stop the whole {whole.kind} first.")
    for game in [one.game for one in fixtures_of(db, series)] if series else [name]:
        topics.drop_topic(db, game_id(db, game))
    return [f"The judge no longer reads or posts on Discourse for {name.strip().lower()}."]
