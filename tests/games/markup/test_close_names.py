"""Names that are easily taken for each other, for a word, or for markup."""

import random
from types import SimpleNamespace

import pytest

from engine.variants import variant_named
from games.markup import escape, fixes_for, mentioned, quote_of, read_votes
from games.markup.folding import fold
from games.pages import clipboard
from tests.records import vector


def read(text, names, spellings=None):
    readings = read_votes(text, names, spellings)
    return [f"vote:{r.target}" if r.kind == "vote" else r.kind for r in readings]


@pytest.mark.parametrize(
    "case", vector("votes-close-names.json")["cases"], ids=lambda case: case["text"]
)
def test_known_answers(case):
    assert read(case["text"], case["names"]) in (case["expect"], case.get("or"))
    if "offer" in case:
        (reading,) = read_votes(case["text"], case["names"])
        offer = case["offer"].replace("No lynch", "Nobody out")
        assert reading.may_mean[0] == offer
        assert fixes_for(case["text"], reading, case["names"])[0].name == offer


@pytest.mark.parametrize(
    ("typed", "names", "meant"),
    [
        ("Dan. A liar", ["Dan", "Dana"], "Dan"),
        ("Dan - a liar", ["Dan", "Dan A"], "Dan"),
        ("Dan a liar", ["Dan", "Dana"], None),
        ("Dan S", ["Dan", "Dan Smith"], None),
        ("Dan Smith, a liar", ["Dan", "Dan Smith"], "Dan Smith"),
        ("Mr. Flint", ["MrFlint", "Eve"], "MrFlint"),
        ("B.R.B.", ["BigRedBarn", "Eve"], "BigRedBarn"),
        ("P12", ["Player 1", "Player 12"], "Player 12"),
        ("Mari's", ["Marisa", "Eve"], None),
        ("for Eve", ["Forever", "Eve"], "Eve"),
        ("Eve or Mari, who knows", ["Marigold", "Eve"], None),
        ("Eve, liar", ["unfamiliar", "Eve"], "Eve"),
        ("mari obviously", ["Marigold", "Eve"], "Marigold"),
        ("Marigold L-1", ["Marigold", "Eve"], "Marigold"),
        ("MARIGOLD IS SCUM", ["Marigold", "Eve"], "Marigold"),
        ("Skip", ["Skip", "Eve"], "Skip"),
        ("pass", ["compass", "Passerby"], None),
        ("no, lynch Eve", ["Bo", "Eve"], None),
        ("m00nshine", ["Moonshine", "Eve"], "Moonshine"),
        ("red barn", ["BigRedBarn", "Eve"], "BigRedBarn"),
        ("baker5", ["jtbaker4", "Eve"], None),
        ("Eric", ["BlueRice", "Eve"], None),
        ("Anna", ["Hannah", "Ana"], None),
        ("Andy", ["candyman", "Andrew"], None),
        ("Lamp", ["TheLamplighter", "Lambert"], "TheLamplighter"),
        ("other", ["bigbrother", "Eve"], None),
        ("early", ["pearlygates", "Eve"], None),
        ("town", ["downtowner", "Eve"], None),
    ],
)
def test_what_counts(typed, names, meant):
    assert read(f"**vote: {typed}**", names) == [f"vote:{meant}" if meant else "unclear"]


TABLE = [
    *"Marigold goodevening quietlittleowl xXShadowCatXx Robert77 phantomlimb Ke$tr3l".split(),
    *["The Paper Crane", "Tam Lindqvist", "Bo", "saltandvinegar", "Gecko Prime"],
]


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("owl", "quietlittleowl"),
        ("S&V", "saltandvinegar"),
        ("PC", "The Paper Crane"),
        ("Mrai", "Marigold"),
        ("mrgld", "Marigold"),
        ("Goldie", "Marigold"),
        ("dlogiram", "Marigold"),
        ("Bob", "Robert77"),
        ("Robert78", "Robert77"),
        ("fantom", "phantomlimb"),
        ("kestrel", "Ke$tr3l"),
        ("Shaddy", "xXShadowCatXx"),
        ("Lindquist", "Tam Lindqvist"),
        ("that liar Marigold", "Marigold"),
        ("skip today", "Nobody out"),
        ("no lnych", "Nobody out"),
    ],
)
def test_the_likely_name_is_offered_first(typed, offer):
    (reading,) = read_votes(f"[v]{typed}[/v]", TABLE)
    assert (reading.kind, reading.may_mean[0]) == ("unclear", offer)


@pytest.mark.parametrize("text", ["[v]{}, who lied[/v]", "**vote: {} for lying**"])
def test_a_fix_keeps_the_reason(text):
    typed = text.format("Tammy")
    (reading,) = read_votes(typed, TABLE)
    assert fixes_for(typed, reading, TABLE)[0].text == text.format("Tam Lindqvist")


@pytest.mark.parametrize(
    "text",
    ["**Vote Count 1.2**", "**Vote-count**", "**Vote** history", "Vote tally", "**VOTE LOG**"],
)
def test_a_heading_is_no_vote(text):
    assert read(text, ["Count", "Historybuff", "Tallyho", "Logan"]) == []


def test_a_fix_takes_the_place_of_tags_that_a_name_broke():
    text = "[b]vote: [S] Rin[/b]"
    (reading,) = read_votes(text, ["[S] Rin"])
    assert fixes_for(text, reading, ["[S] Rin"])[0].text == r"[b]vote: \[S] Rin[/b]"


def test_a_name_may_start_like_a_heading():
    assert read("**Vote Count Orlok**", ["Count Orlok"]) == ["vote:Count Orlok"]


def test_a_vote_for_unvote_is_an_unvote():
    assert read("[v]Unvote[/v]", TABLE) == ["unvote"]


def test_a_remembered_spelling_yields_to_names():
    spellings = {"tammy": "Bo"}
    assert read("[v]TAMMY, again[/v]", ["Bo"], spellings) == ["vote:Bo"]
    assert read("[v]Tam, my friend[/v]", ["Bo"], spellings) == ["unclear"]
    assert read("[v]Tammy[/v]", ["Bo", "Tammy"], spellings) == ["vote:Tammy"]
    assert read("[v]Tammy[/v]", ["Bo", "Tammy Lee"], spellings) == ["unclear"]


CALLED = ["Dan", "Dana", "Ada", "Bo", "__init__", "[S] Rin", "Big", "Big_Red", "李明", "Modesty"]


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("@Dan, a question", {"Dan"}),
        ("@Dan a question", {"Dan"}),
        ("@dana?", {"Dana"}),
        ("@Ada and Bo", {"Ada"}),
        ("@Ada, Bo?", {"Ada"}),
        ("@Ada/Bo", {"Ada"}),
        ("@Ada/@Bo", {"Ada", "Bo"}),
        ("@Ada Why Not", {"Ada"}),
        ("@__init__ and @[S] Rin and @Bo", {"__init__", "[S] Rin", "Bo"}),
        ("@rin, @init", {"[S] Rin", "__init__"}),
        ("@big red, hello", {"Big_Red"}),
        ("**@Ada** @**Bo**", {"Ada", "Bo"}),
        ("你好@李明你好", {"李明"}),
        ("**@Mod** @Da @everyone https://a.example/@Ada `@Bo`", set()),
    ],
)
def test_mentions(text, called):
    assert mentioned(text, CALLED) == called


STEMS = "Dan Jon Sam Bo Al Count Countess Tally Skip For No Dr Big Player Zoë 李 שרה Day".split()
WORDS = "a as I is the liar promised think to go D 1 2 12 Red Smith for and so lynch".split()
GAPS = [" ", " ", " ", ", ", ". ", " - ", " (", " :", "! ", "; ", "... ", " [", "? "]
AWKWARD = [
    *"**vote:Bo** __vote_Bo__ [v]Bo[/v] [b]vote [/b] ** __".split(),
    *"[/quote] [/code] ``` ` \\ > unvote".split(),
    *["vote: Bo", "Vote Bo", "count, Day 1", "[S] Rin", '"]', "[uv][/uv]", "~~", "||", "@Bo"],
]


def close_roster(rng, extras=()):
    """Names that start alike, and go on as a reason might. The site lets no two fold alike."""
    names = {}
    for stem in rng.sample(STEMS, 3):
        endings = [rng.choice(["", "", " ", "_", ". ", ", "]) + rng.choice(WORDS) for _ in range(4)]
        for name in [stem, *(stem + ending for ending in endings)]:
            names.setdefault(fold(name), name)
    for extra in rng.sample(extras, min(len(extras), 5)):
        name = rng.choice([extra, f"{extra} x", f"x {extra}"])
        names.setdefault(fold(name), name)
    return [name for letters, name in names.items() if letters not in ("", "nolynch", "unvote")]


def test_a_whole_name_and_a_reason_never_count_for_another_seat():
    rng = random.Random(1)
    counted = 0
    for _ in range(150):
        names = close_roster(rng)
        for name in names:
            assert read(f"[b]vote: {escape(name)}[/b]", names) == [f"vote:{name}"]
            typed = name
            together = {fold(name)}
            for _ in range(rng.randint(1, 4)):
                typed += rng.choice(GAPS) + rng.choice(WORDS)
                together.add(fold(typed))
            for reading in read_votes(f"[b]vote: {escape(typed)}[/b]", names):
                if reading.kind == "vote":
                    counted += 1
                    assert fold(reading.target) in together, (typed, names)
    assert counted > 1000


def test_a_completed_name_always_notifies_its_seat():
    rng = random.Random(2)
    for _ in range(60):
        names = close_roster(rng, AWKWARD)
        for name in names:
            assert mentioned(f"Well, @{name} what now?", names) == {name}, names


def test_a_copied_count_holds_no_vote():
    rng = random.Random(3)
    for _ in range(200):
        names = close_roster(rng, AWKWARD)
        seats = rng.sample(range(len(names)), len(names))
        wagons = [
            {"candidate": rng.choice(seats), "votes": [{"voter": s} for s in seats[at : at + 3]]}
            for at in (0, 3, 6)
        ]
        count = {"wagons": wagons, "not_voting": seats[9:], "phase": {"kind": "day", "number": 1}}
        loaded = SimpleNamespace(name_of=names.__getitem__)
        for text in clipboard.count_as_text(loaded, count | {"living": 9, "majority": 5}).values():
            assert read(text, names) == [], text
            assert read(f"{text}\n\n[v]{escape(names[0])}[/v]", names) == [f"vote:{names[0]}"], text


def test_a_copied_scoreboard_holds_no_vote():
    row = {key: {"text": "33%"} for key in ("town", "mafia", "dead")}
    loaded = SimpleNamespace(variant=variant_named("superposition"))
    for text in clipboard.scoreboard_as_text(loaded, [row, row]).values():
        assert read(text, ["Town", "Mafia", "Dead", "33"]) == []


def test_a_copied_quote_holds_no_vote():
    rng = random.Random(4)
    pieces = [*AWKWARD, *"[quote] [code] [spoiler] [s] [/s] [list] [*] ~~~ ( ) ] >!".split()]
    pieces += ["\n", "\n\n", "\n> ", " ", "[b]vote: Bo[/b]", "https://a.example", "[quote="]
    for _ in range(1500):
        posts = ["".join(rng.choices(pieces, k=rng.randint(1, 10))) for _ in range(2)]
        text = "".join(quote_of(rng.choice(AWKWARD), 7, post) for post in posts)
        assert read(text, ["Bo"]) == [], text
