"""A day's votes, pasted as forums, vote counters and mods write them."""

import random

import pytest

from games.markup import escape
from games.markup.day_votes import read_day

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay"]
VOTES = {"Ada": "Bo", "Cy": "Bo", "Bo": "Di"}


def read(text, names=NAMES):
    pasted = read_day(text, names, day=2)
    return {b.voter: b.target for b in pasted.ballots}, [flag.reason for flag in pasted.flags]


@pytest.mark.parametrize(
    "text",
    [
        "[area=Vote Count 2.3][b]Bo[/b] (2): Ada ([post]12[/post]), Cy [b][E-2][/b]\n"
        "Di (1): [s]Eve[/s], Bo\n\nWith 6 alive, it takes 4 to eliminate.\nDeadline: 3 days[/area]",
        "Day 2 Votecount\nVotes\tTarget\tVoters (Posts in Phase)\n"
        "2\tBo\tAda (41), Cy (7)\n1\tDi\tBo (9)",
        "| Voted | Voters | Votes |\n|---|---|---|\n| Bo | Ada, Cy | 2/4 |\n| Di | Bo | 1/4 |",
        "[table][tr][th]Player[/th][th]Voters[/th][/tr][tr][td]Bo[/td][td]Ada, Cy[/td][/tr]"
        "[tr][td]Di[/td][td]Bo[/td][/tr][/table]",
        "2 votes: Bo (Ada, Cy)\n1 vote: Di (Bo)\nEve: no votes",
        "Re: Day 1\n[12:01] Ada: vote Bo\nCy - vote Bo\nBo\tvote: Di",
        "Bo (2)\nAda\nCy\n\nDi (1)\n- Bo",
        "Bo (2): Ada,\nCy\nDi (1): Bo",
        "```\nBo: Ada, Cy\nDi: Bo\n```",
        "Voter;Vote;Note\nAda&nbsp;;Bo;checked\nCy;Bo;\nBo;Di",
        "Ada: Bo\nCy: Bo\nBo: Di",
        "Timestamp,Voter,Vote\n1/2/2026 10:00,Ada,Bo\n1/2/2026 10:05,Cy,Bo\n,Bo,Di",
        "#3 Ada votes Eve\n#5 Cy voted for Bo\n#8 Ada unvotes Eve and votes Bo\n#9 Bo -> Di",
        "Bo (1): Ada\nDi (2): Bo, Cy\nCy: **unvote, vote: Bo** as promised",
        "Ada — Today at 9:14 PM\nCy voted Eve yesterday\nvote: Bo\nCy — Today at 9:15 PM\n"
        "> vote: Eve\n**vote Bo**\nBo — Today at 9:20 PM\nFine. Vote Di",
        '[quote="Ada"]Hm.\n[v]Bo[/v][/quote]\nCy wrote:\nVOTE: Bo\nBo\nvote: Di',
    ],
)
def test_ways_to_write_the_same_votes(text):
    assert read(text) == (VOTES, [])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Bo (3): Ada, Cy", "Its number is 3"),
        ("Bo (2)\nAda (1)\nCy (1)", "Its number is 2"),
        ("Bo (2): Ada, Zed", "No player is called “Zed”"),
        ("Bo: Ada, (Cy)", "says more than a name"),
        ("Bo: Ada\nDi: Cy", "Who votes for whom?"),
        ("Bo (1): Ada\nDi (1): Ada", "Two lines disagree"),
        ("Bo (1): Ada\nBo (1): Cy", "more than one count"),
        ("Vote count\nBo (1): Ada\nVote count\nDi (1): Cy", "more than one count"),
        ("Vote count 1.9\nBo (1): Ada", "another day"),
        ("Ada votes Bo\nAda votes Zed", "No player is called"),
        ("Ada votes Bo?", "says more than a name"),
        ("Ada: if I die tonight, vote Bo", "depends on something"),
        ("Ada -> ~~Bo", "says more than a name"),
        ("vote: Bo", "Whose vote"),
        ("Ada — 9:14 PM\nhi\nZed — 9:15 PM\nvote: Bo", "No player is called “Zed”"),
        ("[quote=Ada][quote=Cy][v]Bo[/v][/quote][/quote]", "in a quote"),
        ("Voter,Vote\n,Bo", "names no voter"),
        ("Voter,Vote,Note\nAda,Bo,withdrawn", "also says"),
        ("Bo -> Ada, Cy\nDi -> Eve", "An arrow goes from a voter"),
        ("Ada — 9:14 PM\nCy\nlol\nvote Di", "Whose vote"),
        ("Ada — 9:14 PM\nEve Today at 9:15 PM\nvote Di", "says more than a name"),
        ("Ada — 9:14 PM\nCy: vote Di", "may be another's"),
        ("Vote Count 1.4 - Bo is in trouble\nBo (1): Ada", "another day"),
        ("Hello", "No votes were found"),
    ],
)
def test_what_is_not_sure_is_flagged(text, why):
    votes, reasons = read(text)
    assert votes == {}
    assert why in reasons[0]


def test_yesterdays_count_above_todays_is_left_out():
    votes, reasons = read("Day 1 vote count\nBo (1): Eve\nDay 2 vote count\nBo (1): Ada")
    assert votes == {"Ada": "Bo"} and len(reasons) == 1


POOL = [*NAMES, "Dan", "Dan Smith", "Dana", "Salt & Vinegar", "Player 1", "Player 12", "quill42"]
POOL += ["Al, the Great", "__x__", "Zoë", "李明", "Dr. Who", "Vote Pedro", "[TAG] Kim", "Bo (2)"]
POOL += ["Al's Mom", "A-1", "Rock and Roll", "Will", "Count Olaf", "Day", "x -> y"]
WAGONS = [
    "{t} ({n}): {v}",
    "[b]{t}[/b] ({n}) - {v} (L-1)",
    "- **{t}** [{n}]: {v}",
    "{t} ({n} votes): {v} <-- HAMMER",
    "{t} ({n}/7) {v}",
    "{t} - {n} ({v})",
    "{t}: {n} - {v}",
    "({n}) {t}: {v}",
    "{n} {t} ({v})",
    "{n}\t{t}\t{v}",
    "{t}\t{n}\t{v}",
    "{t}: {v}",
    "{t} <- {v}",
    "{t} ({n})\n{v}",
]
MOVES = [
    "{v} -> {t}",
    "1. {v} → {t}",
    "{v} votes {t}",
    "#41 @{v} voted for @{t}.",
    "{v}: **vote: {t}**",
    "{v}: {t}",
    "{v}\t{t}",
    "{v} — Today at 9:14 PM\nwell then\nvote {t}",
    "{v}\n[vote]{t}[/vote]",
]
NOISE = ["", "---", "Deadline: Friday, 18:00", "With 9 alive, it takes 5 to lynch.", "Day 2"]


def laid_out(rng, votes, write):
    if rng.random() < 0.4:
        form = rng.choice(MOVES)
        return [form.format(v=write(v), t=write(t)) for v, t in votes.items()]
    form = rng.choice(WAGONS)
    voter = rng.choice(["{}", "{}", "@{}", "{} (#17)", "[url=https://a.example/1]{}[/url]"])
    lines = []
    for target in dict.fromkeys(votes.values()):
        voters = [voter.format(write(v)) for v in votes if votes[v] == target]
        listed = rng.choice([", ", " and ", "; "]).join(voters)
        lines.append(form.format(t=write(target), n=len(voters), v=listed))
    return lines


@pytest.mark.parametrize("is_spoilt", [False, True])
def test_known_votes_are_read_right_or_flagged_and_never_wrong(is_spoilt):
    rng = random.Random(1)
    clean = 0
    for _ in range(600):
        names = rng.sample(POOL, 9)
        targets = [*rng.sample(names, 3), "Nobody out"]
        votes = {name: rng.choice(targets) for name in rng.sample(names, rng.randint(1, 9))}

        def write(name):
            if is_spoilt and rng.random() < 0.1:
                return rng.choice(["Xqz", f"{name}?", f"not {name}", f"{name} (maybe not)"])
            return rng.choice([name, name, name.upper(), escape(name)])

        lines = [rng.choice(NOISE), *laid_out(rng, votes, write), rng.choice(NOISE)]
        if idle := [name for name in names if name not in votes][: rng.randint(0, 3)]:
            label = rng.choice(["Not voting", f"Not Voting ({len(idle)})", "Yet to vote"])
            lines.append(f"{label}: {', '.join(map(write, idle))}")
            votes |= dict.fromkeys(idle)
        text = rng.choice(["\n", "\r\n", "\n\n"]).join(lines)
        found, flags = read(text, names)
        assert found.items() <= votes.items(), (text, names)
        assert flags or found == votes, (text, names)
        clean += not flags
    assert clean > (150 if is_spoilt else 500)
