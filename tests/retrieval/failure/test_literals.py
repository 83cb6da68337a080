import random

import re2
from hypothesis import given
from hypothesis import strategies as st

from retrieval.failure.literals import required_strings

ATOMS = st.sampled_from(
    ["abc", "b", "cab", "[ab]", "[a-c]", "[^a]", ".", r"\.", r"\w", r"\b", r"\x61", "(?i)", r"\Qa.\E"]
)
PATTERNS = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, min_size=2, max_size=4).map("".join)
        | st.builds("(?:{}|{})".format, inner, inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["", "?", "*", "+", "{2}", "{0,2}", "+?"]))
    ),
)


@given(PATTERNS)
def test_every_match_holds_a_required_string(pattern):
    text = "".join(random.Random(0).choices(["abc", "cab", "a", "b", ".", " "], k=400))
    strings = required_strings(pattern) or {""}

    assert all(any(part in match[0] for part in strings) for match in re2.finditer(pattern, text))


def test_required_strings_are_as_long_as_the_pattern_allows():
    assert required_strings(r"(?i)\bWorld[ _]size=(\d+)") == {"world size=", "world_size="}
