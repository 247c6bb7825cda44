"""The line lexer gives the tokens that Lark's basic lexer would."""

from hypothesis import given, settings
from hypothesis import strategies as st
from lark import UnexpectedCharacters
from lark.lexer import BasicLexer, LexerThread

from pbem.orders.building.line_parser import compiled_grammar
from pbem.orders.lexer import LineLexer
from pbem.orders.parser import keywords, parse_line

CONF = compiled_grammar().lexer_conf
OURS, LARKS = LineLexer(CONF), BasicLexer(CONF)
NAMES = "HVY1 O1 hvy MARK-III mk 3 12 822 G1-0822 2b the THE Move moved K é"
PIECES = sorted(keywords()) + NAMES.split()
GAPS = ["", " ", " ", " ", ", ", ". ", ":", "-", "->", "<=", ">", "(", "/", "?", "\n"]
LINES = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join)).map("".join)


def read(tokens):
    found = []
    try:
        for token in tokens:
            found.append((token.type, token.value, token.start_pos))
    except UnexpectedCharacters as error:
        found.append(error.pos_in_stream)
    return found


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["", "say ", "standing ", "orders ", "orders a code ", "split ", "move hvy "]), LINES)
def test_it_agrees_with_the_basic_lexer(start, rest):
    line = start + rest
    assert read(OURS.lex(line)) == read(LexerThread.from_text(LARKS, line).lex(None))


IDS = st.builds(
    "{}{}".format,
    st.sampled_from(sorted(filter(str.isalpha, {*keywords(), "O", "x", "hex"}))),
    st.integers(0, 99),
)
MOVES = st.builds(
    "{}move {} {}".format,
    st.sampled_from(["", "second ", "Second "]),
    IDS,
    st.lists(st.integers(0, 9999).map("{:04}".format), min_size=1).map(" ".join),
)
PARTS = ["", " main", " Secondary", " AP", " missile"]
COUNTS = st.sampled_from(["", "", " 0", " 1", " 2", " 12"])
TARGETS = st.builds("{}{}".format, IDS, st.sampled_from([*PARTS, " treads"]))
ATTACKS = st.builds(
    "Fire {} at {}".format,
    st.lists(IDS, min_size=1).map(", ".join)
    | st.builds("{}{}{}".format, IDS, COUNTS, st.sampled_from([*PARTS[1:], " gun"])),
    st.lists(TARGETS, min_size=1, max_size=3).map(" else ".join),
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(MOVES | ATTACKS)
def test_a_line_read_whole_gives_the_order_that_its_words_do(line):
    assert repr(parse_line(line)) == repr(parse_line(f"{line}."))
