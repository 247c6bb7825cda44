"""Reading `join NAME` and `standings`, the commands that are about a tournament or a campaign."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.messages.commands import SERIES_WORDS, Command

_POLITE = (
    r"(?:(?:hi|hello|hey|dear)(?: \w+)?[,.!:]+ )?(?:please,? )?"
    r"(?:(?:can|may|could) i |i(?:['’]d| would) (?:like|love) to |i want to |i )?"
)
_THANKS = lazy_regex(r"(?:[,.!?]* (?:please|thanks|thank you|cheers))*[ .!?]*$", re.I)
_NAME = (
    r"""(?:the )?(?P<kind>tournament |campaign )?["'“‘]?(?P<name>\w[\w-]*)["'”’]?(?: tournament| campaign)?"""
)
_JOIN = lazy_regex(rf"{_POLITE}join:? {_NAME}(?:,? as (?P<public>.+))?", re.I)
_STANDINGS = lazy_regex(
    rf"{_POLITE}(?:send (?:me )?(?:the )?)?standings(?::? (?:(?:of|for|in) )?{_NAME})?", re.I
)
_TALK = lazy_regex(
    "us|me|in|up|on|now|today|tonight|tomorrow|soon|later|again|too|here|there|them|him|her|you|it|this|that"
    "|one|all|forces|battle|everyone|anyway|please|thanks|fun|party|meeting|call"
)
_LONGEST = 200


def series_command(line: str) -> Command | None:
    """Return the command that a whole line gives, whether or not any tournament has the name in it.

    A list, as in the order `join INF1, INF9`, is never a name.
    """
    if len(line) > _LONGEST or line.startswith(("#", "=")):  # a report's heading
        return None
    if not any(word in line.lower() for word in SERIES_WORDS):
        return None
    words = _THANKS.sub("", line.strip("*_`-• "), count=1)
    if not (match := _JOIN.fullmatch(words) or _STANDINGS.fullmatch(words)):
        return None
    name = (match["name"] or "").lower()
    if _TALK.fullmatch(name) and not match["kind"]:
        return None
    if match.re.pattern == _STANDINGS.pattern:
        return Command("standings", name)
    return Command("join", name, (match["public"] or "").strip("\"'“”‘’ "))
