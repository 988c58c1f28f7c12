"""HTML as BBCode, as Discord's Markdown and as plain text."""

import random
import re

import pytest
from django.utils.html import escape

from games import markup
from games.delivery.paste import BBCODE, DISCORD, FORMATS, PLAIN, parts_of, read_html

SAMPLE = """
    <h3>Day 1</h3>
    <p><strong> Ada is out, </strong> and <em>loses</em>.<svg><path d="M0"/></svg></p>
    <ul><li>One</li> <li><a href="https://example.org/a_b/">https://example.org/a_b/</a></li></ul>
    <table><tr><th>Town</th><th>Dead</th></tr><tr><td>83.3%</td><td>0%</td></tr></table>
"""
TABLE = " Town  Dead\n83.3%    0%"
AWKWARD = ["@everyone", "@here", "<@1>", "<@&1>", "[/b][img]x", "**a", "a_ _b", "||a", "`a", "a\\"]
AWKWARD += ["http://a.b", "[a](http://b.c)", "~~a", "# a", "> a"]


def written(html, format):
    return parts_of(read_html(html), format)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def test_each_format_has_its_own_marks():
    link = "https://example.org/a_b/"
    assert written(SAMPLE, BBCODE) == [
        "[b]Day 1[/b]\n[b]Ada is out,[/b] and loses.\n\n"
        f"• One\n• [url]{link}[/url]\n\n[code]\n{TABLE}\n[/code]"
    ]
    assert written(SAMPLE, DISCORD) == [
        f"**Day 1**\n**Ada is out,** and loses.\n\n- One\n- <{link}>\n\n```\n{TABLE}\n```"
    ]
    assert written(SAMPLE, PLAIN) == [
        f"Day 1\nAda is out, and loses.\n\n• One\n• {link}\n\n{TABLE}"
    ]


@pytest.mark.parametrize(
    ("post", "bbcode", "discord", "plain"),
    [
        (
            "Due ~~**5** May~~ 6 May",
            "Due [s][b]5[/b] May[/s] 6 May",
            "Due ~~**5** May~~ 6 May",
            "Due (struck out: 5 May) 6 May",
        ),
        (
            "It is ||Bo||.",
            "It is [spoiler]Bo[/spoiler].",
            "It is ||Bo||.",
            "It is (spoiler: Bo).",
        ),
        (
            "[spoiler=Roles]Cop\n||Doctor||[/spoiler]",
            "Roles\n[spoiler]Cop\n[spoiler]Doctor[/spoiler][/spoiler]",
            "Roles\n||Cop\nDoctor||",
            "Roles\n(Spoiler)\nCop\n(spoiler: Doctor)\n(End of spoiler)",
        ),
        ("3. a\n4. b", "3. a\n4. b", "3. a\n4. b", "3. a\n4. b"),
        ("1. a\n7. b", "1. a\n7. b", "1\\. a\n7\\. b", "1. a\n7. b"),
        (
            "[list=1][*]a[list][*]b[/list][*]c[/list]",
            "1. a\n  • b\n2. c",
            "1. a\n  - b\n2. c",
            "1. a\n  • b\n2. c",
        ),
        (
            "```\n[b]a[/b]\n\n  b\n```",
            "[code]\n[b]a[/b]\n\n  b\n[/code]",
            "```\n[b]a[/b]\n\n  b\n```",
            "[b]a[/b]\n\n  b",
        ),
        ("> a\n> b", "[quote]a\nb[/quote]", "> a\n> b", "> a\n> b"),
        ("[s][list][*]a[/list][/s]", "• [s]a[/s]", "- ~~a~~", "• (struck out: a)"),
        ("# ~~a~~", "[s][b]a[/b][/s]", "~~**a**~~", "(struck out: a)"),
        (
            "| a | b |\n|-|-|\n| ~~c~~ |",
            "a · b\n[s]c[/s]",
            "a · b\n~~c~~",
            "a · b\n(struck out: c)",
        ),
    ],
)
def test_a_post_keeps_its_meaning_in_every_format(post, bbcode, discord, plain):
    assert [written(markup.render(post), format) for format in FORMATS] == [
        [bbcode],
        [discord],
        [plain],
    ]


def test_any_post_goes_out_whole_and_in_parts_that_fit():
    rng = random.Random(1)
    tags = "b s quote spoiler code list h2 area table tr td".split()
    pieces = [*(f"[{slash}{tag}]" for tag in tags for slash in ("", "/")), "[*]", "~~", "||", "\n"]
    pieces += [
        "\n1. ",
        "\n> ",
        "[table][tr][td]",
        "😀" * 1200,
        "a\n" * 700,
        "*" * 900,
        *[" Ω "] * 8,
    ]
    for _ in range(300):
        inner = "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        html = markup.render("[{0}]{1}[/{0}]".format(rng.choice(tags), inner))
        assert all(units(part) <= 2000 for part in written(html, DISCORD)), inner
        assert "".join(written(html, BBCODE)).count("Ω") == html.count("Ω"), inner


def test_a_long_spoiler_stays_hidden_in_each_part():
    parts = written(markup.render("[spoiler]" + "secret words\n" * 400 + "[/spoiler]"), DISCORD)
    assert len(parts) > 1
    assert all(re.fullmatch(r"(\|\|[^|]+\|\|\s*)+", part) for part in parts)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_is_no_markup_and_pings_nobody(name):
    html = f"<p>{escape(name)} and <strong>{escape(name)}</strong></p>"
    for format in FORMATS:
        assert not re.search(r"@[\w&]", written(html, format)[0])
    for format in (BBCODE, DISCORD):
        shown = markup.render(written(html, format)[0], "{}")
        assert [tag for tag in re.findall(r"<(\w+)", shown) if tag != "p"] == ["strong"]
    unescaped = re.sub(r"\\(.)", r"\1", written(html, DISCORD)[0]).replace("\u200b", "")
    assert unescaped == f"{name} and **{name}**"


def test_a_long_line_is_cut_between_names():
    names = [f"{'😀' * 25} *{number}" for number in range(100)]
    parts = written(f"<h3>In</h3><p><strong>{', '.join(names)}</strong></p>", DISCORD)
    assert len(parts) > 1
    assert max(map(units, parts)) <= 2000
    for line in "\n".join(parts).split("\n"):
        assert not line or re.fullmatch(r"\*\*.*\*\*", line)
    assert all(any(name.replace("*", "\\*") in part for part in parts) for name in names)


def test_a_word_with_no_spaces_is_cut_too():
    parts = written(f"<p>{'*' * 5000}</p>", DISCORD)
    assert max(map(units, parts)) <= 2000
    assert "".join(parts).replace("\n", "") == "\\*" * 5000


def test_each_part_of_a_long_table_has_its_head_and_its_fence():
    rows = "".join(f"<tr><td>{number}</td><td>100.0%</td></tr>" for number in range(400))
    parts = written(f"<table><tr><th>Row</th><th>Town</th></tr>{rows}</table>", DISCORD)
    assert max(map(units, parts)) <= 2000
    assert all(part.startswith("```\nRow    Town\n") and part.endswith("\n```") for part in parts)
    assert re.findall(r"(\d+)  100.0%", "".join(parts)) == [str(n) for n in range(400)]
