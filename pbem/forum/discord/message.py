"""Wording a turn for Discord, within its limits."""

from itertools import accumulate, takewhile

from msgspec.structs import replace

from pbem.forum.discord.webhook import MAP_FILE
from pbem.judge.games.masking import masked
from pbem.report.briefing import Briefing
from pbem.report.compose import news
from pbem.report.document.blocks import Block, Item, sanitized
from pbem.report.document.markup import code_span
from pbem.report.document.posts import posts
from pbem.report.document.vocabulary import own_words, reworded

_DESCRIPTION = 3_900  # of the 4,096 that an embed takes
_LONGEST_QUOTE = 300
_LONGEST_NAMES = 1_000
_CUT = "\n… The rest is too long for this channel."


def message_for(briefing: Briefing, replay: str | None) -> dict[str, object]:
    """Return the message that tells a spectator's briefing. `replay` is the address of the game's page."""
    document = masked(reworded(news(briefing), own_words(briefing.view, briefing.game)))
    sections = [replace(one, blocks=[*map(_quoted, one.blocks)]) for one in document.sections]
    text = posts(replace(document, lead=[*map(_quoted, document.lead)], sections=sections), "markdown")[0]
    headline, _, story = text.strip().partition("\n")
    embed: dict[str, object] = {"title": briefing.game.replace("_", r"\_")}
    embed |= {"description": _shortened(story.strip())} if story.strip() else {}
    embed |= {"url": replay} if replay else {}
    embed |= {"image": {"url": f"attachment://{MAP_FILE}"}}
    embed |= {"footer": {"text": f"head {briefing.head}"}}
    players = "; ".join(f"{side}: {name}" for side, name in masked(briefing.players).items())
    names = code_span(_without_ticks(sanitized(f"{briefing.game}; {players}".rstrip("; "))[:_LONGEST_NAMES]))
    return {"content": f"{headline[:500]}\n{names}", "embeds": [embed]}


def _quoted(block: Block) -> Block:
    """Return the block with a player's words made fit for Discord's code spans, which end at any backtick."""
    if not isinstance(block, Item) or not block.quote:
        return block
    quote = block.quote[:_LONGEST_QUOTE] + "…" * (len(block.quote) > _LONGEST_QUOTE)
    return replace(block, quote=_without_ticks(quote))


def _without_ticks(text: str) -> str:
    return text.replace("`", "'")


def _shortened(text: str) -> str:
    """Return as many whole lines as fit. No markup spans two."""
    lines = text.splitlines(keepends=True)
    sizes = accumulate(len(line.encode("utf-16-le")) // 2 for line in lines)
    fitting = len(list(takewhile(lambda size: size <= _DESCRIPTION, sizes)))
    return "".join(lines[:fitting]) + _CUT * (fitting < len(lines))
