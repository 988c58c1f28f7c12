import re
from html import escape as html_escape
from html.parser import HTMLParser

import pytest
import webcolors
from hypothesis import given, settings
from hypothesis import strategies as st

from games.markup import escape, normalise, parse, read_votes, render

LINK = '<a href="https://a.example/b_c" rel="nofollow noopener noreferrer ugc">{}</a>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[b]a *b*[/b] ~~c~~", "<strong>a <em>b</em></strong> <s>c</s>"),
        ("**a [i]b[/i]**\nc", "<strong>a <em>b</em></strong><br>c"),
        ("[b][i]a[/b][/i]", "<strong><em>a</em></strong>"),
        ("<script>a</script>", "&lt;script&gt;a&lt;/script&gt;"),
        ("a_b_c, 2*3*4 [I think] [b]", "a_b_c, 2*3*4 [I think] [b]"),
        ("> a\n> b\n\nc", "<blockquote>a<br>b</blockquote>c"),
        (
            '[quote="Al" post=7]\na\n[/quote]',
            '<blockquote><cite><span translate="no">Al</span> wrote '
            '<a href="#post-7">in #7</a></cite>a</blockquote>',
        ),
        ("[spoiler]a[/spoiler]", '<details><summary class="untitled">Spoiler</summary>a</details>'),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("[list=1]\n[*]a\n[*]b\n[/list]", "<ol><li>a</li><li>b</li></ol>"),
        ("`[b]`", "<code>[b]</code>"),
        ("```py\n**a**\n```", "<pre><code>**a**</code></pre>"),
        ("[color=#c00]a[/color]", '<span class="ink-red">a</span>'),
        ("[color=#00f]a[/color]", "[color=#00f]a[/color]"),
        ("[a](https://a.example/b_c)", LINK.format("a")),
        ("[url=https://a.example/b_c]a[/url]", LINK.format("a")),
        ("https://a.example/b_c.", LINK.format("https://a.example/b_c") + "."),
        ("![a](https://a.example/b_c)", LINK.format("a")),
        ("[img]https://a.example/b_c[/img]", LINK.format("https://a.example/b_c")),
        ("[url=javascript:a]b[/url]", "[url=javascript:a]b[/url]"),
        ("[x](javascript:a)", "[x](javascript:a)"),
        (
            "[v]Al[/v] [uv][/uv]",
            '<strong translate="no">VOTE: Al</strong> <strong translate="no">UNVOTE</strong>',
        ),
        ("＊＊あ＊＊［ｂ］い［／ｂ］［注］", "<strong>あ</strong><strong>い</strong>［注］"),
        ("> **太郎に投票**", '<blockquote><strong translate="no">太郎に投票</strong></blockquote>'),
        ("@Dr. Who is a@b", '<span translate="no">@Dr. Who</span> is a@b'),
        ("＠太郎さんは？", '<span translate="no">＠太郎</span>さんは？'),
    ],
)
def test_markup(text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    ("before", "url", "after"),
    [
        ("", "https://a.example/Mafia_(game)", ""),
        ("(see ", "https://a.example/Mafia_(game)", ")."),
        ("(", "https://a.example/b", ")and"),
        ("", "https://a.example/a_(b_(c))_d", ","),
        ("“", "https://a.example/b", "”, she said"),
        ("‘", "https://a.example/It’s", "’."),
        ("«", "https://a.example/é", "»"),
        ("", "https://a.example/b", "。好"),
        ("", "https://a.example/b", "\xa0next"),
        ("", "https://a.example/b", "…"),
        ("", "https://a.example/b", "—no"),
    ],
)
def test_where_a_bare_link_ends(before, url, after):
    link = f'<a href="{url}" rel="nofollow noopener noreferrer ugc">{url}</a>'
    assert render(before + url + after) == before + link + after


@pytest.mark.parametrize(
    "text", ["([a](https://a.example/b_(c)))", "[url=“https://a.example/b_(c)”]a[/url]"]
)
def test_a_labelled_link_keeps_its_brackets(text):
    assert 'href="https://a.example/b_(c)"' in render(text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("1. a\n2. b", "<ol><li>a</li><li>b</li></ol>"),
        ("1. a\n\n2. b", '<ol><li>a</li></ol><ol start="2"><li>b</li></ol>'),
        ("3) a\n7) b\n8) c", '<ol start="3"><li>a</li><li value="7">b</li><li>c</li></ol>'),
        ("0. a", '<ol start="0"><li>a</li></ol>'),
        ("[list=4][*]a[*]b[/list]", '<ol start="4"><li>a</li><li>b</li></ol>'),
    ],
)
def test_numbered_lines_keep_their_numbers(text, html):
    assert render(text) == html


def test_right_to_left_names_are_set_apart():
    assert "<bdi>שרה</bdi></span> wrote" in render('[quote="שרה" post=7]a[/quote]')
    assert "vote: <bdi>שרה כהן</bdi> (2 to go)" in render(
        "**vote: שרה כהן (2 to go)**", counted=[0]
    )
    assert render("- שלום") == '<ul dir="auto"><li>שלום</li></ul>'


def test_no_shade_of_blue_is_available():
    blues = [name for name in webcolors.names() if "blue" in name]
    for blue in [*blues, "navy", "teal", "cyan", "indigo", "#07f", "#3355EE", "rgb(0,0,255)"]:
        assert render(f"[color={blue}]a[/color]") == f"[color={blue}]a[/color]"


def test_a_counted_vote_is_marked():
    text = "[b]hm[/b] [b]vote: Al[/b]"
    counted = [reading.span[0] for reading in read_votes(text, ["Al"])]
    assert render(text, counted=counted).endswith(
        'hm</strong> <strong translate="no" class="counted">vote: Al</strong>'
    )


def test_ten_levels_are_allowed_and_eleven_are_not():
    assert not parse("[quote]" * 10 + "*a" + "[/quote]" * 10).too_deep
    assert parse("[quote]" * 11 + "a" + "[/quote]" * 11).too_deep
    assert parse(">" * 5000).too_deep


class Structure(HTMLParser):
    TAGS = set(
        "a bdi blockquote br cite code details em li ol pre s span strong summary u ul".split()
    ) | set("div h3 hr p table td th tr".split())

    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attrs):
        assert tag in self.TAGS
        assert tag != "li" or self.open[-1] in ("ul", "ol")
        assert tag != "a" or "a" not in self.open
        for name, value in attrs:
            assert (
                name in ("href", "rel", "class", "start", "value", "dir", "translate")
                or tag == "div"
            )
            assert tag != "div" or name in ("class", "tabindex", "role", "aria-label")
            assert name != "href" or re.match(r"https?://|#post-\d+$", value, re.IGNORECASE)
        assert tag != "tr" or self.open[-1] == "table"
        assert tag not in ("td", "th") or self.open[-1] == "tr"
        if tag not in ("br", "hr"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


TAGS = "b i s quote spoiler code url img list color v uv size h1 hr area table tr td".split()
PIECES = [
    *(f"[{tag}]" for tag in TAGS),
    *(f"[/{tag}]" for tag in TAGS),
    *"[*] [url= [quote= [color= [spoiler= ] ]( ) [ ** * _ ~~ || ` ``` > >! !< \\ \" ' &".split(),
    *"javascript:alert(1) https://a.example <script> </div> onclick= red post=1 vote: Al".split(),
    *["|", "[area=", "[table][tr][td]", "\n# ", "\n|-|-|\n", "\n---\n"],
    *["\n", "\n\n", " ", "\n- ", "\n1. ", "\n7) ", "\n> ", "\0", "שרה"],
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_no_input_yields_script_an_unsafe_link_or_broken_structure(text):
    checker = Structure()
    checker.feed(render(text))
    checker.close()
    assert checker.open == []
    assert all(0 <= r.span[0] <= r.span[1] for r in read_votes(text, ["Al"]))


@given(st.lists(st.sampled_from([p for p in PIECES if "\n" not in p]), max_size=8).map("".join))
def test_escaped_text_comes_out_as_it_went_in(text):
    assert render("a " + escape(normalise(text))) == "a " + html_escape(normalise(text))
