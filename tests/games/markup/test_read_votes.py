import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.markup import calls_mod, escape, fixes_for, is_bare_vote, mentioned, read_votes
from tests.records import vector

KNOWN = vector("votes.json")
NAMES = KNOWN["names"]
OWL = ["vote:TheOwl"]
UNCLEAR = ["unclear"]


def read(text, names=NAMES):
    return [f"vote:{r.target}" if r.kind == "vote" else r.kind for r in read_votes(text, names)]


@pytest.mark.parametrize("case", KNOWN["cases"], ids=lambda case: case["text"])
def test_known_answers(case):
    assert read(case["text"]) == case["expect"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("__vote: TheOwl__", OWL),
        ("***vote: TheOwl***", OWL),
        ("**vote: TheOwl **", OWL),
        ("[VOTE] the owl [/VOTE]", OWL),
        ("[b][vote]TheOwl[/vote][/b]", OWL),
        ("[vote][b]TheOwl[/b][/vote]", OWL),
        ("[vote]Vote: TheOwl[/vote]", OWL),
        ("[b]vote:TheOwl[/b]", OWL),
        ("[b]vote - TheOwl[/b]", OWL),
        ("[b]/vote TheOwl[/b]", OWL),
        ("[b]vote:\u00a0TheOwl!!![/b]", OWL),
        ("[b]vote: TheOwl (L-1)[/b]", OWL),
        ("[b]vote: Owl, obviously[/b]", OWL),
        ("[b]vote: TheOwl obviously[/b]", OWL),
        ("[b]Enough. Vote: TheOwl[/b]", OWL),
        ("[b][color=blue]vote: TheOwl[/b][/color]", OWL),
        ("[b]vote: [s]Al[/s] TheOwl[/b]", OWL),
        ("so[b]vote: TheOwl[/b]because", OWL),
        ("- **vote: TheOwl**", OWL),
        ("[quote][spoiler]x[/quote][b]vote: TheOwl[/b]", OWL),
        ("> old\n\n**vote: TheOwl**", OWL),
        ("2 * 3 and a_b, **vote: TheOwl**", OWL),
        ("[b]vote: TheOwl for that vote on Al[/b]", OWL),
        ("[b]unvote and vote TheOwl[/b]", ["unvote", *OWL]),
        ("[b]Unvote Al vote TheOwl[/b]", ["unvote", *OWL]),
        ("[UNV]Al[/UNV][V]Owl[/V]", ["unvote", *OWL]),
        ("[b]##unvote[/b]", ["unvote"]),
        ("[b]vote: ZOË[/b]", ["vote:Zoë"]),
        ("[b]vote: Zoe\u0308[/b]", ["vote:Zoë"]),
        ("[b]vote: Ald[/b]", ["vote:Alder"]),
        ("[b]vote: salt and vinegar[/b]", ["vote:Salt & Vinegar"]),
        ("[b]vote: Dr. Peperpot[/b]", ["vote:Dr. Pepperpot"]),
        ("[b]vote: barn[/b]", ["vote:BigRedBarn"]),
        ("[b]vote: quill 42[/b]", ["vote:quill42"]),
        ("[b]vote no lynch[/b]", ["no_lynch"]),
        ("[b]vote nobody out[/b]", ["no_lynch"]),
        ("[b]unvote, vote: Nobody out[/b]", ["unvote", "no_lynch"]),
        ("[b]vote: nobody[/b]", UNCLEAR),
        ("[b]vote out TheOwl[/b]", OWL),
        ("[b]Vote out: TheOwl[/b]", OWL),
        ("[b]vote: quill43[/b]", UNCLEAR),
        ("[b]vote: BigRedBird[/b]", UNCLEAR),
        ("[b]vote: Nolen[/b]", UNCLEAR),
        ("[b]vote: no[/b]", UNCLEAR),
        ("[b]vote: no one[/b]", UNCLEAR),
        ("[b]vote: Big mistake[/b]", UNCLEAR),
        ("[b]vote: Dr. Who[/b]", UNCLEAR),
        ("[b]vote: Al Capone[/b]", UNCLEAR),
        ("[b]vote: Al or TheOwl[/b]", UNCLEAR),
        ("[b]vote: TheOwl's friend[/b]", UNCLEAR),
        ("[b]I might vote TheOwl[/b]", UNCLEAR),
        ("Do not [b]vote TheOwl[/b]", UNCLEAR),
        ("vote: [b]TheOwl[/b]", UNCLEAR),
        ("[b]vote[/b]: TheOwl", UNCLEAR),
        ("[vote][/vote]", UNCLEAR),
        ("[vote]TheOwl", UNCLEAR),
        ("[b]vote: TheOwl", UNCLEAR),
        ("**vote: TheOwl", UNCLEAR),
        ("*vote: TheOwl*", UNCLEAR),
        ("<b>vote: TheOwl</b>", UNCLEAR),
        ("<b>vote: Alder</b>", UNCLEAR),
        ("<strong>unvote</strong>", UNCLEAR),
        ("**voting for TheOwl**", UNCLEAR),
        ("[b]Lynch TheOwl![/b]", UNCLEAR),
        ("[b]voet: TheOwl[/b]", UNCLEAR),
        ("[b]unvote, revote: TheOwl[/b]", ["unvote", *UNCLEAR]),
        ("[b]vote: TheOwl. Lynch TheOwl![/b]", OWL),
        ("[b]Not voting: TheOwl[/b]", []),
        ("[b]Voting TheOwl was a mistake[/b]", []),
        ("Vote TheOwl", UNCLEAR),
        ("unvote", UNCLEAR),
        ("[b]no lynch[/b]", UNCLEAR),
        ("[b]vote: TheOwl[/b][/quote]", UNCLEAR),
        ("[spoiler][b]vote: TheOwl[/b]", UNCLEAR),
        ("[code][b]vote: TheOwl[/b]", UNCLEAR),
        ("```\n**vote: TheOwl**", UNCLEAR),
        ("    **vote: TheOwl**", UNCLEAR),
        ("> old\n**vote: TheOwl**", UNCLEAR),
        ("[quote][quote]a[/quote][v]TheOwl[/v]", UNCLEAR),
        ("[b]Vote count[/b]", []),
        ("Please [b]vote[/b] today.", []),
        ("[b]Don't unvote[/b]", []),
        ("[b]Votes: TheOwl[/b]", []),
        ("[b]your vote is bad[/b]", []),
        ("I won't unvote.", []),
        ("`**vote: TheOwl**`", []),
        ("```\n**vote: TheOwl**\n```", []),
        ("~~**vote: TheOwl**~~", []),
        ("**~~vote: TheOwl~~**", []),
        ("||**vote: TheOwl**||", []),
        ("[b][quote]vote: TheOwl[/quote][/b]", []),
        ("[b][s]vote: TheOwl[/b][/s]", []),
        ('[QUOTE="A [x] B" post=3][v]Al[/v][/QUOTE]', []),
        ("[spoiler=Look][v]Al[/v][/spoiler]", []),
        (">> [v]Al[/v]", []),
        (">**vote: Al**", []),
        ("> 99% town. **vote: Al**", []),
    ],
)
def test_other_spellings(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "**Do NOT, under any circumstances, vote TheOwl**",
        "Do not, I beg you, **vote TheOwl**",
        "**Never, ever, vote: TheOwl**",
        "**Don’t... vote TheOwl**",
        "**Nobody, and I mean nobody, vote TheOwl**",
        "**Vote TheOwl? No way.**",
        "**If I die tonight, vote TheOwl.**",
        "If I die tonight, [v]TheOwl[/v]",
        "**If Al is lying, vote: TheOwl**",
        "**Unless Al objects - vote TheOwl**",
        "**Once Al flips, vote TheOwl**",
        "**Tomorrow, vote TheOwl**",
        "**I might, in the end, vote TheOwl**",
        "**Vote TheOwl if Al is town**",
        "**Vote TheOwl** if I die tonight.",
        "**vote TheOwl tomorrow**",
        "**If he claims, unvote**",
        "**Al said: vote TheOwl**",
        'He typed "**vote: TheOwl**" and left.',
        ">99% town here. **vote: TheOwl**",
        ">_< [v]TheOwl[/v]",
        "Hm.\n>:( **unvote**",
        "I don`t know, **vote: TheOwl** it`s him",
    ],
)
def test_a_vote_that_may_not_be_meant_is_queried_and_can_be_fixed(text):
    (reading,) = read_votes(text, NAMES)
    assert reading.kind == "unclear" and reading.why
    (fix,) = fixes_for(text, reading, NAMES)
    assert read(fix.text) == (["unvote"] if "unvote" in text else OWL)


@pytest.mark.parametrize(
    "text",
    [
        "**I don't buy it, vote TheOwl**",
        "**No, vote TheOwl**",
        "**Why not, vote: TheOwl**",
        "**Not convinced, vote: TheOwl**",
        "**Never mind, vote TheOwl**",
        "**You're town and he's not, vote TheOwl**",
        "Al wants to wait but I don't, **vote: TheOwl**",
        "**If I die, so be it. Vote TheOwl**",
        "**If you insist, vote TheOwl**",
        "If he won't talk, **vote: TheOwl**",
        "**I don't care if he claims, vote: TheOwl**",
        "**When in doubt, vote TheOwl**",
        "**After rereading, vote: TheOwl**",
        "**I'm away tomorrow, vote: TheOwl**",
        "**That said, vote: TheOwl**",
        "**Like Al said, vote TheOwl**",
        "**vote: TheOwl, if only for pressure**",
        "**vote: TheOwl, if he flips town lynch me**",
        "**vote: TheOwl** if I die tonight you know why",
        "**vote: TheOwl, not Al**",
        "**vote: TheOwl unless he explains**",
        "**vote: TheOwl?**",
        'So much for "town" **vote: TheOwl**',
        "I'm >99% sure. **vote: TheOwl**",
    ],
)
def test_chatter_beside_a_real_vote_is_no_doubt(text):
    assert read(text) == OWL


@pytest.mark.parametrize(
    "name", ["[/b]x", "**a**", "__x__", "For Real", "Vote Pedro", "Al, unvote", "`a`", "http://a.b"]
)
def test_an_awkward_name_can_be_voted_for(name):
    assert read(f"[b]vote: {escape(name)}[/b]", [name, "Al", "Pedro"]) == [f"vote:{name}"]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Hm.\nvote: TheOwl", ["Hm.\n[b]vote: TheOwl[/b]"]),
        ("[b]vote:[/b] Owl, sorry", ["[b]vote: TheOwl[/b], sorry"]),
        ("[b]vote: TheOwl", ["[b]vote: TheOwl[/b]"]),
        ("[v]TheOwl", ["[b]vote: TheOwl[/b]"]),
        ("**vote: quill** now", ["[b]vote: quill42[/b] now", "[b]vote: Quillon[/b] now"]),
        ("[b]vote: Nolen[/b]", ["[b]vote: Nolan[/b]"]),
        ("[quote]a [b]vote: Al[/b]", ["[b]vote: Al[/b]\n\n[quote]a"]),
        ("unvote", ["[b]unvote[/b]"]),
        (">99% town. **vote: Al**", ["\\>99% town. **vote: Al**"]),
        ("So. <b>vote: Alder</b>", ["So. [b]vote: Alder[/b]"]),
        ("**hammer: Owl**", ["[b]vote: TheOwl[/b]"]),
    ],
)
def test_an_unclear_vote_comes_with_its_fixes(text, mended):
    (reading,) = read_votes(text, NAMES)
    assert reading.why
    assert [fix.text for fix in fixes_for(text, reading, NAMES)] == mended


PIECES = "[b] [/b] ** * _ [i] [/i] [v] [/v] [uv] vote: unvote Al [list] [*] [/list] - x".split()
SOUP = st.lists(st.sampled_from([*PIECES, " ", "\n", "\n\n"]), max_size=12).map("".join)


@given(SOUP, SOUP, SOUP, st.sampled_from(["quote", "spoiler", "code", "s"]), st.integers(0, 2))
def test_a_shielded_vote_never_counts_even_with_broken_tags(a, b, c, tag, broken):
    opener = "" if broken == 1 else f"[{tag}]"
    closer = "" if broken == 2 else f"[/{tag}]"
    assert "vote:TheOwl" not in read(f"{a}{opener}{b}[b]vote: TheOwl[/b]{c}{closer}")


@pytest.mark.parametrize(
    ("text", "is_bare"),
    [
        ("[b]Unvote: Al, and vote for: owl.[/b]", True),
        ("[uv][/uv]\n[color=red][v]The Owl[/v][/color]", True),
        ("__unvote__ **##vote no lynch**", True),
        ("**vote: Salt & Vinegar**", True),
        ("[v]Al[/v] I'm cop", False),
        ("**vote: Al is scum**", False),
        ("**unvote cop, vote Al**", False),
        ("[v]Al[/v] 👮", False),
        ("[v]Al[/v][spoiler=I am the cop][/spoiler]", False),
        ("[url=https://i.am/cop][v]Al[/v][/url]", False),
    ],
)
def test_a_bare_vote_says_nothing_else(text, is_bare):
    assert is_bare_vote(text, ["Al", "TheOwl", "Salt & Vinegar"], {}) == is_bare


def test_mentions():
    text = "@Dr. Pepperpot and @owl, look. a@Al.example [quote]@Nolan[/quote] @quill @Zoë's turn"
    assert mentioned(text, NAMES) == {"Dr. Pepperpot", "TheOwl", "Zoë"}


def test_only_a_bold_call_of_ones_own_reaches_the_mod():
    assert calls_mod("**@Mod: a count, please**")
    assert not calls_mod("@Mod hello")
    assert not calls_mod("[quote][b]@Mod[/b][/quote]")
    assert not calls_mod("[b]@Modesty[/b]")
