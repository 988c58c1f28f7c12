"""Seeded jumbles of what each reader looks for. It always answers, and names no stranger."""

import random

import pytest

from engine.variants import variant_named
from games import markup
from games.delivery.paste import FORMATS, parts_of, read_html
from games.delivery.paste.parts import length
from games.markup.day_votes import read_day
from games.markup.pasted_choices import read_choices
from games.markup.targets import NO_LYNCH
from games.reads.rosters import read_roster

pytestmark = pytest.mark.slow

NAMES = ["Ada", "Bo", "Cy Young", "Will", "Cop Rock", "[x]_Di?", "İpek", "7", "דן"]
VARIANT = variant_named("superposition")
ASKED = dict.fromkeys(NAMES, ("kill", "investigate"))
VERBS = {key: words.verbs for key, words in VARIANT.question_words.items()}

COMMON = [
    *NAMES,
    *" \n\t,;:|.-\"'()[]@#*_?/\\>=~&a1" * 2,
    *("\n", "\n", "\n\n", "\r", " ", " ", ", ", ": ", " - ", " and ", "->", "~~", "**", "||", "`"),
    *("[b]", "[/b]", "[s]", "[/s]", "[quote=Ada]", "[quote]", "[/quote]", '[quote="', "[b="),
    *(
        "[spoiler=a]",
        "[spoiler]",
        "[/spoiler]",
        "[list]",
        "[*]",
        "[/list]",
        "\n1. ",
        "\n- ",
        "\n> ",
    ),
    *("[table][tr][td]", "[td]", "[/td]", "[tr]", "[/table]", "https://a.b/", "12:30", "(2)"),
    *("&#10;", "&#13;", "&#00;", "&amp;", "\0", "\x02", "\x05", "\x1c", "\x85", "\u2009", "\u200b"),
    *("\u0301", "\u0336", "\ue000", "\ue100", "²", "٣", "ß", "ſ", "ı", "K", "ﷺ", "💀", "\ufe0f"),
]
POST = [
    *("vote", "vote: ", "**vote: ", "[b]vote ", "unvote", "[v]", "[/v]", "[uv]", "for ", "lynch "),
    *("no lynch", "if ", "not ", " or ", "count", "said: ", "@mod", "[code]", "[/code]", "```"),
    *("[url]", "[/url]", "[a](", "\n# ", "\n|-|-|\n", "[area=a]", "[/area]", "[hr]", ">!", "!<"),
    *(
        "投票",
        "に投票",
        "投",
        "さん",
        "取消投票",
        "弃票",
        "voto a ",
        "＊＊",
        "［ｂ］",
        "［／ｂ］",
        "：",
        "、",
    ),
]
ROSTER = [
    *("参加者：", "１．", "、", "（見学）", "①", " y "),
    *("Players", "Mod: ", "Dead:", "Backups", "Name", "Timestamp", "Playing?", "Total", "yes"),
    *(" replaced by ", " replacing ", "Town Cop", " killed Night 1", "/in", "open", " (now "),
    *("\n2. ", "\n3) ", "Ada — Today at 1:00\n", "<@1>", "<li>", "[size=5]", "[u]", "Jr.", "✅"),
]
CHOICES = [
    *("kill ", " kill ", "KİLL ", " check ", "investigate", "no ", "nobody", "me", "I will ", "N1"),
    *("Night 1", "Night 2", "From: ", " wrote:", "Subject: ", "Re: ", "thanks, ", "\nAda: ", "him"),
    *("Player,Kill,Check\n", "Name\tAction\tTarget\tNight\n", "Player", "Kill", "Notes", "hi "),
    *("襲撃", "を占う", "は", "と", "恋人", "不刀", "しない", "第一夜", "mata a ", "：", "、"),
]
VOTES = [
    *("に投票", "は", "投", "（2票）", "投票結果", "2日目", " vota a ", "未投票："),
    *("vote: ", " votes ", " unvotes ", "Not voting", "No lynch", "Vote count", "Day 1", "Day 2"),
    *(
        "Voter,Vote\n",
        "Target\tVotes\tVoters\n",
        "\nBo (2): ",
        "\nAda: ",
        "L-1",
        "<-",
        " voted by ",
    ),
    *(
        "Ada — Today at 1:00\n",
        " wrote:",
        "[post]1[/post]",
        "[v]",
        "[/v]",
        "none",
        " from ",
        " to ",
    ),
]


def jumbles(pieces):
    draw = random.Random(1)
    for _ in range(3000):
        few = draw.sample(pieces, 5) + draw.sample(COMMON, 10) + ["\n", "Ada", "Bo"]
        yield "".join(draw.choices(few, k=draw.randint(1, 30)))


def check_post(text):
    readings = markup.read_votes(text, NAMES)
    assert {reading.target for reading in readings} <= {*NAMES, None}
    assert markup.mentioned(text, NAMES) <= set(NAMES)
    for unclear in [reading for reading in readings if reading.kind == "unclear"][:1]:
        assert all(fix.text != text for fix in markup.fixes_for(text, unclear, NAMES))
    blocks = read_html(markup.render(text))
    for format in FORMATS:
        sizes = list(map(length, parts_of(blocks, format)))
        assert format.limit is None or max(sizes, default=0) <= format.limit


def check_roster(text):
    roster = read_roster(text, VARIANT)
    assert roster.problems or len(set(roster.names)) in VARIANT.sizes


def check_choices(text):
    pasted = read_choices(text, ASKED, VERBS, night=1)
    assert all(wish.actor in NAMES and wish.target in (*NAMES, None) for wish in pasted.wishes)
    assert all(flag.reason for flag in pasted.flags)


def check_votes(text):
    ballots = read_day(text, NAMES, day=1).ballots
    assert all(each.voter in NAMES and each.target in (*NAMES, NO_LYNCH, None) for each in ballots)


READERS = [
    (check_post, POST),
    (check_roster, ROSTER),
    (check_choices, CHOICES),
    (check_votes, VOTES),
]


@pytest.mark.parametrize(("check", "pieces"), READERS, ids=["post", "roster", "choices", "votes"])
def test_any_jumble_is_read(check, pieces):
    for text in jumbles(pieces):
        try:
            check(text)
        except Exception as error:
            error.add_note(f"The text was {text!r}")
            raise
