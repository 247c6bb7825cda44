"""Forum posts, as real Markdown and BBCode parsers render them."""

import html
import re

import bbcode
import pytest
from markdown_it import MarkdownIt

from pbem.report.document.blocks import CodeBlock, Document, Item, Paragraph, RecordSheet, Section, Track
from pbem.report.document.posts import posts

HOSTILE = [
    "**bold** _it_ ~~gone~~ `code` $x$ | a | b |",
    "[click](https://evil.example) ![x](//evil.example/x.png) <https://evil.example>",
    "www.evil.com evil.com/path https://evil.example bob@evil.com //localhost/x",
    "@everyone @admin :smile:",
    "[/code][url=http://evil.example]x[/url][img]http://evil.example/x[/img][/i][/b][quote][b]",
    "[/c][o]x[/o][-]y[/-]",
    "```",
    "`` ` ```` ~~~",
    "<script>alert(1)</script><b>x</b> &lt;b&gt; <!",
    "# heading #",
    "1. one",
    "> quote \\",
    "===",
    "- - -",
    "[ref]: http://evil.example",
    "two\n\nlines",
]
SMILEYS = (
    r":) :-) ;) ;-) ;D :P :-/ :'( :| :$ :?: :cool: 8) 8-) 8-O B) B-) xD XD x-( o_O O.o ^_^ ^^ -_- >.< <3 </3 "
    r"(y) (n) =) =D =( >:( O:) \o/"
)
GEEK = bbcode.Parser(replace_cosmetic=False)
GEEK.add_simple_formatter("c", "<code>%(value)s</code>")
PARSERS = {
    "markdown": MarkdownIt("gfm-like").render,
    "bbcode": bbcode.Parser(replace_cosmetic=False).format,
    "bgg": GEEK.format,
}


def page_with(words):
    blocks = [
        Paragraph(words),
        Item(words, [words, words], words),
        CodeBlock([words, "end"], exact=True),
        RecordSheet(words, [Track(words, 1, 2, words)]),
    ]
    return Document(title=words, subtitle=words, headline=words, sections=[Section(words, blocks)])


def shown(rendered):
    text = html.unescape(re.sub("<[^>]*>", " ", rendered))
    return " ".join(text.replace("\u2060", "").replace("＜", "<").split())


@pytest.mark.parametrize("format", PARSERS)
@pytest.mark.parametrize("words", HOSTILE)
def test_hostile_text_stays_text(format, words):
    rendered, plain = (PARSERS[format](*posts(page_with(text), format)) for text in (words, "plain"))
    assert re.findall("<[^>]*>", rendered) == re.findall("<[^>]*>", plain)
    assert shown(rendered) == shown(plain).replace("plain", " ".join(words.split()))
    live = re.sub("<code.*?</code>", "", rendered, flags=re.S) if format == "markdown" else rendered
    assert not re.search(r"@\w|:\w+:", live)


@pytest.mark.parametrize("format", PARSERS)
def test_no_smiley_is_left_whole_and_each_still_reads_the_same(format):
    for smiley in SMILEYS.split():
        words = f"well {smiley} (was {smiley}"
        (post,) = posts(page_with(words), format)
        rendered = re.sub(
            "<pre>.*?</pre>", "", PARSERS[format](post), flags=re.S
        )  # Markdown's fences are safe
        assert smiley not in html.unescape(re.sub("<[^>]*>", " ", rendered))
        assert shown(rendered).count(words) >= 10


@pytest.mark.parametrize("format", PARSERS)
def test_a_long_page_is_split_with_its_markup_and_words_whole(format):
    many = [f"w{number}" for number in range(600)]
    long = " ".join(f"{word} [b]*`" for word in many)
    blocks = [
        Paragraph(long),
        Item("said", many, long),
        CodeBlock(many, exact=True),
        CodeBlock([long.replace("w", "")]),
    ]
    parts = posts(Document(subtitle=long, headline="Turn 1", sections=[Section("All", blocks)]), format, 1000)
    assert all(len(part) + part.count("\n") <= 1000 for part in parts)
    assert parts[1].startswith(f"(Part 2 of {len(parts)})")
    text = " ".join(shown(PARSERS[format](part)) for part in parts)
    assert re.findall(r"w\d+", text) == many * 5
    assert text.count("`") == text.count("*") == 600 * 4
    assert not re.search(r"\[/?(code|c|i)\]", text)
