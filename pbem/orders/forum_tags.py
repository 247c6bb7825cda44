"""The patterns of forum markup within a line: that of phpBB, XenForo, BoardGameGeek and Discourse."""

import re

from pbem.lazy_regex import lazy_regex

_NAMES = (
    r"b|i|u|c|o|tt|pre|i?code|php|html|plain|noparse|color|bgcolor|highlight|size|font|sub|sup|heading|h[1-6]"
    r"|i?spoiler|details|wrap|grid|o?list|li|ul|ol|\*|table|tr|td|th|hr|url|geekurl|email|user|mention"
    r"|center|left|right|justify|align|indent|floatleft|floatright|clear"
)
_VALUE = r'(?:"[^"]{0,200}"|[^\]]){0,200}+'  # a quoted value may hold a bracket

TAG = rf"\[/?(?:{_NAMES})(?::\w{{1,12}})?(?:(?: \w{{1,20}})?={_VALUE})?\]"
"""A tag that only dresses the text inside it, as [b], [CODE=text] and [CODE lang="text"] do."""

PICTURE = lazy_regex(
    r"\[(?:img|attach|attachment|media|youtube)(?:[= ][^\]]{0,400})?\][^\[]{0,600}"
    r"\[/(?:img|attach|attachment|media|youtube)\]"
    r"|\[imageid=[^\]]{0,60}\]"
    r"|!\[[^\]]{0,300}\]\([^)]{0,600}\)|\[[^\]]{0,300}\]\(upload://[^)]{0,200}\)(?: \([\d.]{1,9} \w{1,5}\))?",
    re.IGNORECASE,
)
"""A picture or an attached file, with its caption and address."""

MENTIONS = lazy_regex(
    r"^(?:(?:@[\w.-]{1,60}+|\[(?:user|mention)(?:=[^\]]{0,60})?\][^\[]{0,80}\[/(?:user|mention)\]"
    r"|\[username=[^\]]{0,60}\])[,:]? ?){1,5}+",
    re.IGNORECASE,
)
"""The members whom a line begins by calling on."""
