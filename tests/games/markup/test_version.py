"""Posts store their HTML, so a change to it needs a new version."""

import hashlib
import random
import re

from games.markup import html, render

# Add a line for each new version, and never change an old one.
DIGESTS = {
    1: "3bd362b96a9fdad9",
    2: "2cd3f5fdaf016cde",
}
_TAGS = "b i u s em quote spoiler code list table tr td th h1 h3 h5 area box vote unvote v url img"
_PIECES = [
    *(form.format(tag) for tag in _TAGS.split() for form in ("[{}]", "[/{}]", "[{0}]a[/{0}]")),
    *("[color=red]", "[color=#00f]", "[/color]", "[list=1]", "[*]", "[hr]", "[size=9]"),
    *('[quote="Al" post=7]', "[quote=דן;3]", "[spoiler=Why]", "[area=Rules]", "[url=https://a.b]"),
    *("[table][tr][th]a[/th][td]b[/td][/tr][/table]", "\n| a | b |\n|:-|-:|\n| 1 | 2 |\n"),
    *("**", "*", "_", "__", "~~", "||", "`", "```", "\\", "[a](https://a.b/c)", "https://a.b/c"),
    *("\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n3. ", "\n## ", "\n---\n", "**vote: דן**"),
    *(" ", "word", "two words", "<&>\"'", "שלום", '<a href="#post-7">'),
]


def texts():
    draw = random.Random(1).random  # the one method whose results Python promises to keep
    for number in range(3000):
        yield "".join(_PIECES[int(draw() * len(_PIECES))] for _ in range(1 + number % 14))


def test_the_html_changes_only_with_its_version():
    drawn = [render(text, counted=range(0, len(text), 2)) for text in texts()]
    digest = hashlib.sha256("\0".join(drawn).encode()).hexdigest()[:16]
    assert DIGESTS.get(html.VERSION) == digest, "raise html.VERSION, and add its digest"


def test_those_texts_reach_every_tag():
    tags = {tag for text in texts() for tag in re.findall(r"<(\w+)", render(text))}
    inline = "a bdi br code em s span strong u"
    blocks = "blockquote cite details div h3 hr li ol p pre summary table td th tr ul"
    assert tags == {*inline.split(), *blocks.split()}


def test_stored_html_is_relinked_as_it_would_have_been_drawn():
    url = "/games/a/posts/{}/"
    for text in texts():
        assert html.relinked(render(text), url) == render(text, url)
