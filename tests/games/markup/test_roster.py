import json

import pytest

from games.markup.roster import as_pasted, read_entries
from tests.records import VECTORS

NAMES = ["50 Cent", "2Pac", "J. R.", "Mr. T", "_ada_b_", "[TAG]Bo", "Zoë O'Neil", "3.14", "Cy"]


def each(pattern, between="\n"):
    return between.join(pattern.format(name=name, n=n) for n, name in enumerate(NAMES, 1))


def names(pasted):
    return [entry.text for entry in read_entries(pasted) if not entry.left_out]


def left_out(pasted):
    return {entry.text: entry.left_out for entry in read_entries(pasted) if entry.left_out}


PASTES = [
    *(each("{name}", between) for between in ("\n", "\r\n", "\r", "\n\n", ", ", ",", ";", "\t")),
    *(each(marker + "{name}") for marker in ("{n}. ", "{n}) ", "({n}) ", "{n} - ", "#{n} ")),
    *(each(marker + "{name}") for marker in ("{n} ", "{n}: ", "{n}.\t", "- ", "* ", "• ", "•\t")),
    *(each(marker + "{name}") for marker in ("@", "{n}. @", "- [x] ", "> ", "\xa0 ", "{n},")),
    each("{name}", ",\n"),
    each("@{name}", " "),
    each("{n}. {name}", ", "),
    each('"{name}"', ","),
    each("{n}. **{name}**"),
    each("**{n}. {name}**"),
    each("* `{name}`"),
    each("<b>{name}</b>&nbsp;"),
    "Name,Notes\n" + each('{name},"two\nlines"'),
    each("[{name}](https://forum.example/u/{n})"),
    "[B][U]Players[/U][/B]\n[LIST=1]" + each("[*][USER={n}]@{name}[/USER]", "") + "[/LIST]",
    "[list]\n" + each("[*][b][color=#f00]{name}[/color][/b]") + "\n[/list]",
    each("[mention]{name}[/mention]", " "),
    "[table]" + each("[tr][td]{n}[/td][td]{name}[/td][/tr]") + "[/table]",
    "\ufeffLiving players (9)\n-----\n" + each("{name}"),
    "## Friday\n" + each("{name}"),
    "Who is in:\n" + each("{name}"),
    "Friday night game\n\n" + each("{name}"),
    "Morgan — Today at 8:15 PM\n" + each("@{name}"),
    "Players: " + each("{name}", ", "),
    ", ".join(NAMES[:-1]) + " and Cy.",
    "Sign-up sheet\nTime zone\tName\n" + each("CET\t{name}"),
    "Name,Email\n" + each("{name},p{n}@example.com"),
    each("{n}\t{name}\tyes"),
    "| # | Player |\n|---|---|\n" + each("| {n} | {name} |"),
]


@pytest.mark.parametrize("pasted", PASTES, ids=lambda pasted: pasted[:24])
def test_every_way_of_writing_a_list_gives_the_same_names(pasted):
    assert names(pasted) == NAMES


@pytest.mark.parametrize(
    "name",
    [
        "Mafia Mike",
        "Player 1",
        "A. Smith",
        "Tom and Jerry",
        "-x-",
        "Sam (tall)",
        "Al, Jr.",
        "47",
    ],
)
def test_a_name_that_looks_like_something_else_stays_whole(name):
    assert names(f"{name}\nAda\nBo\n{name}") == [name, "Ada", "Bo", name]


def test_a_comma_in_a_numbered_line_is_part_of_the_name():
    assert names("1. Lovelace, Ada\n2. Bo\n3. Cy") == ["Lovelace, Ada", "Bo", "Cy"]


def test_what_is_left_out_of_a_sign_up_post_is_said():
    post = (
        "Welcome, all!\nMod: Morgan\n\n1. Ada (she/her)\n2. [s]Bo[/s] Cy\n3. [open]\n4.\nDi\n\n"
        "Good luck\n\nReplacements:\n1. Ed"
    )
    assert names(post) == ["Ada", "Cy", "Di"]
    assert left_out(post) == {
        "Welcome, all!": "outside_the_list",
        "Mod: Morgan": "not_playing",
        "(she/her)": "note",
        "Bo": "struck_out",
        "[open]": "empty_seat",
        "Good luck": "outside_the_list",
        "Replacements:": "heading",
        "Ed": "not_playing",
    }


def test_a_sheets_other_columns_are_said():
    assert left_out("Ada\tCET\nBo\tEST") == {"CET, EST": "other_columns"}


@pytest.mark.parametrize("case", json.loads((VECTORS / "pastes.json").read_bytes())["rosters"])
def test_the_known_rosters(case):
    assert names(case["text"]) == case["names"]


@pytest.mark.parametrize(
    "item",
    [
        "Zed/Cy",
        "Kirk - Cy",
        "Kirk: Cy",
        "Cy (maybe)",
        "Cy^",
        "[b]Cy[/b] Zed",
        "[s]Zed Cy",
        "2026-03-01 10:00",
    ],
)
def test_an_item_that_may_be_read_two_ways_seats_nobody(item):
    pasted = f"1. Ada\n2. Bo\n3. {item}\n4. Di"
    assert names(pasted) == ["Ada", "Bo", "Di"]
    assert list(left_out(pasted).values()) == ["unclear"]


def test_arrows_lead_from_the_first_holder_of_a_seat_to_the_last():
    assert names("Zed -> Yan -> Ada\nBo <- Xan\nCy -> Town Cop") == ["Ada", "Bo", "Cy"]


def test_the_dead_are_left_out_and_a_second_list_adds_nobody_twice():
    pasted = "Players\nAda\nBo\nCy\n\nAlive (2)\nAda\nCy\n\nDead\nZed, Town Cop, killed Night 1"
    assert names(pasted) == ["Ada", "Bo", "Cy"]
    assert left_out(pasted)["Zed, Town Cop, killed Night 1"] == "dead"


def test_a_chat_seats_those_who_said_that_they_are_in():
    said = {"Ada": "/in", "Bo": "I'm in!", "Zed": "not this time", "Cy": "in"}
    chat = "\n".join(f"{name} — Today at 8:15 PM\n{words}" for name, words in said.items())
    assert names(chat) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize(
    "name", ["Cy", "Open", "Dead", "AC/DC", "Sam (tall)", "Cy*", 'Al "Ace" Li', "Li, Al", "1. Cy"]
)
def test_a_games_own_names_can_be_pasted_again(name):
    assert names(as_pasted(["Ada", name, "Bo"])) == ["Ada", name, "Bo"]


@pytest.mark.parametrize("marker", ["", "- "])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "pattern", ["Ada {} of the long name", "Ada {} of the very much longer name"]
)
def test_a_list_of_names_as_long_as_sentences_is_asked_about(pattern, between, marker):
    long = [pattern.format(number) for number in range(6)]
    assert left_out(between.join(marker + name for name in long)) == dict.fromkeys(long, "unclear")


@pytest.mark.parametrize(
    ("place", "name"),
    [*((place, "Al of the Isle of Man") for place in (0, 2, 4)), (2, "Good Luck Chuck")],
)
def test_one_name_like_a_remark_is_asked_about_and_then_seated(place, name):
    listed = ["Ada", "Bo", "Cy", "Di"]
    listed.insert(place, name)
    assert left_out("\n".join(listed)) == {name: "unclear"}
    assert names("\n".join(listed).replace(name, f'"{name}"')) == listed


def test_a_heading_may_have_the_first_number_on_its_line():
    entries = read_entries("Players: 1.\n2. Ada")
    assert [entry.text for entry in entries if not entry.left_out] == ["Ada"]
