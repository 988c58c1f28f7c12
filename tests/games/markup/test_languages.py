"""Text as players of Japanese, Chinese and Spanish type it."""

import random
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize

import polib
import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

import games
from games.markup import (
    ballot,
    calls_mod,
    escape,
    fixes_for,
    is_bare_vote,
    mentioned,
    read_votes,
    typed,
)
from games.markup.day_votes import read_day
from games.markup.folding import bare_letters, fold
from games.markup.questions import address
from games.markup.roster import read_entries
from games.markup.searching import folded, terms
from games.markup.targets import NO_LYNCH
from games.models import Post
from games.names import look_alike
from games.pages.search import filtered
from tests.games.markup.test_pasted_choices import read as read_choices
from tests.games.markup.test_read_votes import read
from tests.openings import first_day
from tests.records import vector

VOTES = vector("votes-languages.json")
PASTES = vector("pastes-languages.json")
NAMES = VOTES["names"]
KEYS = {
    "superposition": ("kill", "investigate", "protect", "mark", "lover-1", "lover-2"),
    "gods": ("point", "ghost", "medic"),
}


def by_text(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["text"])


@by_text(VOTES["cases"])
def test_votes(case):
    assert read(case["text"], case.get("names", NAMES)) == case["expect"]


@by_text(PASTES["choices"])
def test_choices(case):
    variant = case.get("variant", "superposition")
    wishes, flags = read_choices(case["text"], KEYS[variant], variant, PASTES["names"])
    entered = [f"{actor} {key} {target}" for (actor, key), target in wishes.items()]
    if case["expect"] == "flagged":
        assert flags and not entered
    else:
        assert (entered, flags) == (case["expect"], [])


@by_text(PASTES["rosters"])
def test_rosters(case):
    entries = read_entries(case["text"])
    assert [entry.text for entry in entries if not entry.left_out] == case["names"]
    assert [entry.text for entry in entries if entry.left_out == "unclear"] == case.get(
        "unclear", []
    )


@by_text(PASTES["days"])
def test_a_days_votes(case):
    pasted = read_day(case["text"], PASTES["names"], day=2)
    assert {each.voter: each.target for each in pasted.ballots} == case["votes"]
    assert bool(pasted.flags) != bool(case["votes"])


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("投票：太郎", ["[b]投票：太郎[/b]"]),
        ("**投票先：太朗**", ["[b]投票先：太郎[/b]"]),
        ("うーん。太郎に投票します", ["うーん。[b]投票：太郎[/b]"]),
        ("Votar a Bo", ["[b]Votar: Bo[/b]"]),
        ("retiro mi voto", ["[b]retiro mi voto[/b]"]),
        ("**弃票**", ["[b]取消投票[/b]", "[b]投票：无人出局[/b]"]),
    ],
)
def test_a_fix_keeps_the_writers_language(text, mended):
    (reading,) = read_votes(text, NAMES)
    assert [fix.text for fix in fixes_for(text, reading, NAMES)] == mended


def test_a_player_called_nobody_can_be_told_from_nobody():
    text = "**voto: nadie**"
    (reading,) = read_votes(text, ["Nadie"])
    fixes = fixes_for(text, reading, ["Nadie"])
    assert [read(fix.text, ["Nadie"]) for fix in fixes] == [["vote:Nadie"], ["no_lynch"]]


@pytest.mark.parametrize("language", typed.LANGUAGES)
def test_the_sites_own_ballots_are_read_back(language):
    with translation.override(translation.to_language(language)):
        text = ballot("Bo", unvote_first=True) + ballot(None) + ballot(NO_LYNCH) + ballot("太郎")
    assert read(text, NAMES) == ["unvote", "vote:Bo", "unvote", "no_lynch", "vote:太郎"]


TRANSLATED = [language for language in typed.LANGUAGES if language != typed.ENGLISH]
EXAMPLE = re.compile(r"\*\*[^*]+\*\*|\[(?:b|vote)\].+?\[/\w+\]|@\w+")


def examples_in(message):
    """What each example would do, whatever name it has."""
    for example in EXAMPLE.findall(message):
        if example.startswith("@"):
            yield calls_mod(f"**{example}**")
        else:
            names = ["Ada", *re.findall(r"[:：] ?(\w+)\*", example)]
            yield [reading.kind for reading in read_votes(example, sorted(set(names)))]


@pytest.mark.parametrize("language", TRANSLATED)
def test_what_the_site_says_to_type_is_read_back(language):
    folder = Path(games.__file__).parent / "locale" / language
    telling = [
        entry
        for file in folder.rglob("*.po")
        for entry in polib.pofile(file).translated_entries()
        if re.search(r"\*\*(?:un)?vote|@Mod", entry.msgid)
    ]
    assert len(telling) >= 3
    for entry in telling:
        assert list(examples_in(entry.msgstr)) == list(examples_in(entry.msgid)), entry.msgstr


@pytest.mark.parametrize("language", typed.LANGUAGES)
@pytest.mark.parametrize("verb", ["kill", "investigate", "protect", "mark", "ghost", "medic"])
def test_the_desks_sample_is_read_back(language, verb):
    variant = "superposition" if verb in KEYS["superposition"] else "gods"
    text = f"Bo: {typed.verb_in(language, verb)} 太郎"
    assert read_choices(text, KEYS[variant], variant, NAMES) == ({("Bo", verb): "太郎"}, [])


@pytest.mark.parametrize("language", typed.LANGUAGES)
def test_a_language_has_only_keys_that_english_explains(language):
    for section, lists in typed.FILES[language].items():
        assert set(lists) <= set(typed.FILES["en"][section])


STEMS = [
    *"太郎 さくら サクラ バン パン ハン 小明 明 はな な なし 投手".split(),
    *"Nadie Voto Bo A Al 私 我 ＊＊".split(),
]
ENDINGS = ["", "", "", *"さん 丸 くん で に の 吧 子 ね".split()]
SAYINGS = [
    *(
        "投票：{}",
        "投票{}",
        "{}に投票",
        "{}に投票します",
        "私は{}に投票",
        "投票：「{}」",
        "vote: {}",
    ),
    *("投{}", "我投{}", "投票给{}", "voto a {}", "voto: {}", "voto por {} porque sí"),
]
DENIALS = ["{}に投票しない", "不投{}", "no voto a {}", "¿voto a {}?", "{}に投票するかも", "投{}吗"]


def test_no_post_is_a_vote_for_the_wrong_player():
    rng = random.Random(1)
    counted = 0
    for _ in range(60):
        drawn = [stem + rng.choice(ENDINGS) for stem in rng.sample(STEMS, 4) for _ in range(3)]
        names = list({bare_letters(name): name for name in drawn if fold(name)}.values())
        for name in names:
            assert read(f"[b]vote: {escape(name)}[/b]", names) == [f"vote:{name}"]
            for saying in rng.sample(SAYINGS, 4):
                text = f"[b]{saying.format(escape(name))}[/b]"
                readings = read(text, names)
                assert readings in ([f"vote:{name}"], ["unclear"]), (text, names)
                counted += readings != ["unclear"]
            denial = f"[b]{rng.choice(DENIALS).format(escape(name))}[/b]"
            assert set(read(denial, names)) <= {"unclear"}, (denial, names)
    assert counted > 1500


def test_names_that_differ_in_kana_may_share_a_table():
    assert not look_alike("サクラ", ["さくら", "ザクラ"])
    assert look_alike("ｻｸﾗ", ["サクラ"])


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("@太郎さん、どう？", {"太郎"}),
        ("ねえ＠サクラさんはどう思う", {"さくら"}),
        ("@山田さん、", {"山田太一"}),
        ("@Boさん", {"Bo"}),
        ("@小明你呢", {"小明"}),
        ("@みなさん", set()),
    ],
)
def test_mentions(text, called):
    assert mentioned(text, [*NAMES, "みなみ"]) == called


def test_the_mod_is_called_in_any_language():
    assert all(map(calls_mod, ["**＠ＧＭ 質問です**", "**@法官请计票**", "**@moderador**"]))


def test_a_bare_vote_says_nothing_else():
    for text in (
        "＊＊投票：太郎＊＊",
        "**太郎さんに投票します。**",
        "**voto a Bo**",
        "**取消投票**",
    ):
        assert is_bare_vote(text, NAMES, {}), text
    assert not is_bare_vote("**投票：太郎、私は占い師**", NAMES, {})


@pytest.mark.parametrize(
    ("text", "to", "topics", "nights", "target"),
    [
        ("太郎さん、誰を占いましたか？", "太郎", "cop", (), None),
        ("＠太郎　1日目の夜は誰を噛んだ？", "太郎", "kill", (1,), None),
        ("誰が次郎さんを襲撃した？", "", "kill", (), "次郎"),
        ("小明你第二晚验了谁", "小明", "cop", (2,), None),
        ("谁刀了小红？", "", "kill", (), "小红"),
        ("Bo, ¿a quien investigaste la noche 1?", "Bo", "cop", (1,), None),
        ("¿Quién mató a Bo?", "", "kill", (), "Bo"),
        ("Bo, who did you see?", "Bo", "cop", (), None),
        ("Bo who did you eat n1", "Bo", "kill", (1,), None),
    ],
)
def test_bots_hear_questions(text, to, topics, nights, target):
    (it,) = address(text, NAMES, "Al").questions
    assert (" ".join(it.to), " ".join(it.topics), it.nights, it.target) == (
        to,
        topics,
        nights,
        target,
    )


@pytest.mark.parametrize(
    "text",
    [
        "私は太郎を占いました。",
        "今夜は誰を噛むべき？",
        "我验了小明",
        "Investigué a Bo.",
        "did you see that?",
    ],
)
def test_bots_hear_no_question(text):
    assert not address(text, NAMES, "Al").questions


@pytest.mark.parametrize(
    ("query", "post", "is_found"),
    [
        ("占い", "私は占い師です", True),
        ("さくら　怪しい", "ｻｸﾗが怪しい", True),
        ("「バン」", "ばんに投票", True),
        ("ＢＯ", "Boに投票", True),
        ("たか", "たがわ", False),
        ("¿quien?", "¿Quién?", True),
        ("狼人，小明", "小明是狼人", True),
        ("“狼人，小明”", "小明是狼人", False),
        ("votación", "la votacion", True),
    ],
)
def test_search(query, post, is_found):
    assert all(term in folded(post) for term in terms(query)) == is_found


def test_posts_stored_before_are_found_in_either_kana(clock):
    party = first_day(size=8)
    party["Ada"].post("バンが怪しい")
    Post.objects.filter(text="バンが怪しい").update(words=normalize("NFKD", "バンが怪しい"))
    migration = import_module("games.migrations.0057_search_either_kana")
    migration.fold_again(apps, SimpleNamespace(connection=connection))
    assert [post.text for post in filtered(party.game, [], "ばん")] == ["バンが怪しい"]
