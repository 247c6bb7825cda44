"""Regular expressions that are compiled on first use. A turn imports over a hundred, and uses few of them."""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a stand-in for `re.compile(pattern, flags)`, which has its methods and attributes.

    It is not the pattern itself: `re`'s functions refuse it, and it is no match's `re`.
    """
    return cast(re.Pattern[AnyStr], _Uncompiled(pattern, flags))
