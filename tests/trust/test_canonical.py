"""The canonical form is RFC 8785's, whichever way it is worked out."""

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.trust.hashing import canonical

TEXTS = st.text(st.characters(max_codepoint=0x7F), max_size=4) | st.text(max_size=2)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.floats(-1e30, 1e30) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES)
@example("".join(map(chr, range(0x80))))
@example({"\U0001f600": 1, "\uffff": 2})
@example([2.0, -0.0, 1e21, 1e-7, 10**15])
def test_it_is_what_the_library_gives(value):
    assert canonical(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [2**53, -(2**53), float("inf"), float("nan"), "\ud800"])
def test_a_value_with_no_canonical_form_is_refused(value):
    for holder in (value, {"a": value}, [1, value]):
        with pytest.raises(ValueError):
            canonical(holder)
