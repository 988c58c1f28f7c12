"""Known rosters and choices, laid out at random. What is read is right or flagged, never wrong."""

from random import Random

import pytest

from games.markup.roster import read_entries
from tests.games.markup.test_pasted_choices import read

SEEDS = range(10)
ROUNDS = 60
NAMES = [
    *("Ada", "Al", "Al's Mom", "O'Brien", "Will", "Ghost", "Cop Rock", "Mafia Mike", "Zoë", "2Pac"),
    *("50 Cent", "Mr. T", "the worst", "xX_Kit_Xx", "Jean-Luc", "Legend", "Not Known 15", "小明"),
]
OTHERS = ["Zed", "Yan Wyn", "Xan99"]

STYLES = [
    *("{}", "{}", "@{}", "[b]{}[/b]", "**{}**", "[color=#0a0]{}[/color]", "[user]{}[/user]"),
    *("[url=https://forum.example/u?a=1]{}[/url]", "[{}](https://forum.example/u/1)"),
    *("[USER=7]@{}[/USER]", '<a href="/u/1">{}</a>', "[glow=red]{}[/glow]"),
]
REPLACEMENTS = [
    *("{new} [s]{old}[/s]", "[s]{old}[/s] {new}", "~~{old}~~ {new}", "{new}[strike]{old}[/strike]"),
    *("{new} (replacing {old})", "{new} rep. {old}", "{new} replaces [s]{old}[/s]"),
    *("{old} (replaced by {new})", "[s]{old}[/s] replaced by {new} on Day 2"),
    *("{new} [size=85](sub for {old})[/size]", "<s>{old}</s> → {new}"),
]
NOTES = [
    *(
        "*",
        " **",
        " ✓",
        " ✅",
        " /in",
        " (confirmed)",
        " (SE)",
        " [IC]",
        " (she/her)",
        " they/them",
    ),
    *(" - V/LA until Friday", " (hydra of Zed and Xan99)", " (Zed + Xan99)", " (2 prods)"),
    *(", [color=green]Vanilla Townie[/color], lynched Day 1", " - Mafia Goon - killed N2"),
]
DOUBTS = ["{old}/{new}", "{old} -> {new}", "{new} (maybe)", "{new} + {old}"]
MARKERS = ["{}", "{n}. {}", "{n}) {}", "{n} - {}", "- {}", "• {}", "[*]{}", "{n}.\t{}"]
ABOVE = [
    *("", "Players:\n", "[b][u]Living players (9/13)[/u][/b]\n\n", "## Sign-ups\n", "Co-mod:\n\n"),
    *("[b][u]The Crew[/u][/b]\n", "The Crew (13/13)\n"),
    *("Mod: Zed\n\n", "Mod:\nZed\n\nPlayer list\n", "Welcome to the game, all of you!\n\n"),
    *("[spoiler=Spectators]Zed\nXan99[/spoiler]\n", "Rules:\n1. Be kind\n2. No edits\n\nAlive:\n"),
]
BELOW = [
    *("", "\nBackup: Zed", "\n\nReplacement list:\nZed\nXan99", "\n\n* denotes a prod"),
    *("\n\nSpectators (2)\n1. Zed\n2. Xan99", "\n[area=Dead]Zed, Town Cop, killed Night 1[/area]"),
    *("\n\nGood luck, all!", "\n\nRules:\n1. Be kind\n2. No edits\n3. Vote in bold"),
]


def a_list(rng, names, doubts):
    marker = rng.choice(MARKERS)
    style = rng.choice(STYLES)
    items = []
    for name in names:
        item = style.format(name)
        if rng.random() < 0.3:
            item = rng.choice(REPLACEMENTS + doubts).format(new=item, old=rng.choice(OTHERS))
        items.append(item + (rng.choice(NOTES) if rng.random() < 0.3 else ""))
    items += rng.sample(["open", "[open]", "???", "[s]Zed[/s]", "Zed (backup)"], rng.randrange(3))
    lines = [marker.format(item, n=n) for n, item in enumerate(items, 1)]
    return rng.choice(ABOVE) + "\n".join(lines) + rng.choice(BELOW)


def a_sheet(rng, columns, rows):
    """`columns` has each heading's cell for every row. Others are put in among them."""
    extra = {"Timestamp": "3/1/2026 10:00:11", "Email": "a@example.com", "Paid": "yes", "Notes": ""}
    columns |= {key: [extra[key]] * rows for key in rng.sample(list(extra), rng.randint(1, 3))}
    order = rng.sample(list(columns), len(columns))
    table = [order, *zip(*(columns[heading] for heading in order), strict=True)]
    row, between = rng.choice([("{}", "\t"), ("{}", ","), ('"{}"', '";"'), ("| {} |", " | ")])
    return "\n".join(row.format(between.join(cells)) for cells in table)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("doubts", [[], DOUBTS], ids=["clear", "doubtful"])
def test_a_roster_is_right_or_flagged(seed, doubts):
    rng = Random(seed)
    for _ in range(ROUNDS):
        names = rng.sample(NAMES, rng.randint(5, 13))
        heading = rng.choice(["Player", "Discord name", "What's your username?", "Participant"])
        is_sheet = rng.random() < 0.2
        text = (
            a_sheet(rng, {heading: names}, len(names)) if is_sheet else a_list(rng, names, doubts)
        )
        entries = read_entries(text.replace("\n", rng.choice(["\n", "\r\n"])))
        seated = [entry.text for entry in entries if not entry.left_out]
        unclear = " ".join(entry.text for entry in entries if entry.left_out == "unclear")
        assert seated == [name for name in names if name in seated], text
        assert all(name in seated or (doubts and name in unclear) for name in names), text


WORDINGS = [
    "kill {kill}, investigate {investigate}",
    "Kill: {kill}\nInvestigate: {investigate}",
    "[b]Check: {investigate}[/b]\n[b]NK: {kill}[/b]",
    "I'll shoot @{kill} and check @{investigate}",
]
MESSAGES = [
    *("{who}: {said}", "{who}\n{said}", "{who}:\n{said}", "{said}\n- {who}"),
    *("Hi mod,\n{said}\nThanks,\n{who}", "From: {who}\nSubject: Re: Night 0\n\n{said}"),
    *("{who} — Today at 9:14 PM\n{said}", "{who} wrote:\n{said}\n~{who}"),
    '[quote="{who}" post_id=7 user_id=3]{said}[/quote]',
    '[QUOTE="{who}, post: 12, member: 4"]\n{said}\n[/QUOTE]',
]
DOUBTFUL_MESSAGES = [
    *("{said}", "Zed\n{said}", "{said}\n- Zed", "{said}\n\n- {who}", "{said}\nsee you\n{who}"),
    *("{who}\nsorry, I was away\n{said}", "[quote=Zed]{said}[/quote]", "{said}\n{who}"),
]


def some_choices(rng):
    names = rng.sample(NAMES, 8)
    keys = ("kill", "investigate")
    return names, {who: {key: rng.choice(names) for key in keys} for who in rng.sample(names, 5)}


def by_question(choices):
    return {(who, key): to for who, made in choices.items() for key, to in made.items()}


def messages(rng, choices, layouts):
    return [
        rng.choice(layouts).format(who=who, said=rng.choice(WORDINGS).format(**made))
        for who, made in choices.items()
    ]


def choices_sheet(rng, actors, choices):
    columns = {
        rng.choice(["Player", "Username", "Your name"]): actors,
        rng.choice(["Kill", "Kill target", "N1 kill"]): [c["kill"] for c in choices.values()],
        rng.choice(["Check", "Who do you investigate?"]): [
            c["investigate"] for c in choices.values()
        ],
    }
    return a_sheet(rng, columns, len(actors))


@pytest.mark.parametrize("seed", SEEDS)
def test_clear_choices_are_all_read(seed):
    rng = Random(seed)
    for _ in range(ROUNDS):
        names, choices = some_choices(rng)
        text = "\n\n".join(messages(rng, choices, MESSAGES))
        if rng.random() < 0.3:
            text = choices_sheet(rng, list(choices), choices)
        assert read(text, names=names) == (by_question(choices), []), text


@pytest.mark.parametrize("seed", SEEDS)
def test_doubtful_choices_are_right_or_flagged_however_often_they_are_sent(seed):
    rng = Random(seed)
    for _ in range(ROUNDS):
        names, choices = some_choices(rng)
        layouts = MESSAGES + DOUBTFUL_MESSAGES
        text = rng.choice(
            [
                "\n\n".join(messages(rng, choices, layouts)),
                "\n".join(messages(rng, choices, [rng.choice(layouts)])),
                choices_sheet(rng, [rng.choice([who, ""]) for who in choices], choices),
            ]
        )
        right = by_question(choices)
        wishes, flags = read(text, names=names)
        assert wishes.items() <= right.items(), text
        assert flags or wishes == right, text
        again, _ = read("\n\n".join(flag.to_keep for flag in flags), names=names)
        assert again.items() <= right.items(), text
