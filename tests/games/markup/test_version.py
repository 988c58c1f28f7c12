"""Posts store their HTML, so a change to it needs a new version."""

import hashlib
import random
import re

from games.markup import html, render

# Add a line for each new version, and never change an old one.
DIGESTS = {
    1: "3bd362b96a9fdad9",
    2: "2cd3f5fdaf016cde",
    3: "a901ec5c73c7d3a0",
}
_TAGS = "b i u s em quote spoiler code list table tr td th h1 h3 h5 area box vote unvote v url img"
_PIECES = [
    *(form.format(tag) for tag in _TAGS.split() for form in ("[{}]", "[/{}]", "[{0}]a[/{0}]")),
    *("[color=red]", "[color=#00f]", "[/color]", "[list=1]", "[*]", "[hr]", "[size=9]"),
    *('[quote="Al" post=7]', "[quote=דן;3]", "[spoiler=Why]", "[area=Rules]", "[url=https://a.b]"),
    *("[table][tr][th]a[/th][td]b[/td][/tr][/table]", "\n| a | b |\n|:-|-:|\n| 1 | 2 |\n"),
    *("**", "*", "_", "__", "~~", "||", "`", "```", "\\", "[a](https://a.b/c)", "https://a.b/c"),
    *("\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n3. ", "\n## ", "\n---\n", "**vote: דן**"),
    *(" ", "word", "two words", "<&>\"'", "שלום", "@Al B", "＊＊", "［ｂ］", '<a href="#post-7">'),
]


def texts():
    draw = random.Random(1).random  # the one method whose results Python promises to keep
    for number in range(3000):
        yield "".join(_PIECES[int(draw() * len(_PIECES))] for _ in range(1 + number % 14))


def test_the_html_changes_only_with_its_version():
    drawn = [html.wordless(text, counted=range(0, len(text), 2)) for text in texts()]
    digest = hashlib.sha256("\0".join(drawn).encode()).hexdigest()[:16]
    assert DIGESTS.get(html.VERSION) == digest, "raise html.VERSION, and add its digest"


def test_those_texts_reach_every_tag():
    tags = {tag for text in texts() for tag in re.findall(r"<(\w+)", render(text))}
    inline = "a bdi br code em s span strong u"
    blocks = "blockquote cite details div h3 hr li ol p pre summary table td th tr ul"
    assert tags == {*inline.split(), *blocks.split()}


def test_stored_html_has_no_words_of_the_sites_own():
    text = '[quote="甲" post=7]一[/quote][spoiler]二[/spoiler][v]乙[/v][uv][/uv]'
    text += "[table][tr][td]三[/table]"
    stored = re.sub(r"<![^>]*>", "", html.wordless(text))
    assert not re.search(r'aria-label="\w', stored)
    assert re.sub(r"<[^>]*>", "", stored) == "甲一二: 乙三"


def test_every_gap_for_words_is_filled():
    assert not any("<!" in render(text) for text in texts())
