import json

import pytest

from engine.variants import variant_named
from games.markup.pasted_choices import read_choices
from tests.records import VECTORS

NAMES = ["Ada", "Bo", "Cy", "Will", "Marianne", "Dan Smith", "Dan Jones", "Ghost", "Cop Rock"]
BOTH = {("Ada", "kill"): "Bo", ("Ada", "investigate"): "Cy"}


def read(text, keys=("kill", "investigate"), variant="superposition", names=NAMES):
    verbs = {key: words.verbs for key, words in variant_named(variant).question_words.items()}
    pasted = read_choices(text, dict.fromkeys(names, keys), verbs, night=1)
    return {(wish.actor, wish.key): wish.target for wish in pasted.wishes}, pasted.flags


@pytest.mark.parametrize(
    "text",
    [
        "Ada: kill Bo, investigate Cy",
        "ada - kills bo; checks cy",
        "\ufeffNight 1 actions\r\n\r\n1. @Ada → kill @Bo → check @Cy.\r\n",
        "- **Ada**: kill: Bo / inv -> Cy",
        "Ada\nKill: Bo\nInvestigate: Cy",
        "Ada:\n\n* kill Bo\n* check Cy",
        "Ada is going to kill Bo and investigate Cy",
        '[quote="Ada, post: 12, member: 3"]Hi!\n[b]Kill: Bo[/b]\n\nI will check Cy[/quote]',
        "[quote author=Ada link=topic=1 date=2]kill Bo, check Cy[/quote]",
        "Ada wrote:\n> I'll kill Bo\n> and check Cy, thanks",
        "From: Ada\nSent: Monday\nSubject: Night 1\n\nkill Bo\ncheck Cy",
        "Ada — Today at 9:14 PM\nkill Bo, check Cy",
        "[21:14] Ada: kill Bo check Cy",
        "Player\tKill\tInvestigate\nAda\tBo\tCy",
        "Ada: kill Bo\nAda: check Cy\nAda: kill Bo",
        "Hi mod,\nkill Bo\ncheck Cy\nThanks,\nAda",
        "From: Ada\nSubject: Re: Night 0\n\nN1: kill Bo, check Cy\n- Ada",
        "Ada's kill: Bo\nAda (Night 1) check Cy",
        '[quote="In [url=https://forum.example/#p1]post 1[/url], Ada"]kill Bo, check Cy[/quote]',
        '```csv\nPlayer,Notes,Kill,Check\nAda,"two\nlines",Bo,Cy\n```',
        "Player,Action,Target\nAda,kill,Bo\nAda,check,Cy",
        "Name\tN0 check\tN1 kill\tN1 check\tResult\nAda\tWill\tBo\tCy\ttown\nBo\t\t\t",
    ],
)
def test_choices_are_read_as_people_type_them(text):
    assert read(text) == (BOTH, [])


@pytest.mark.parametrize(
    "text",
    [
        "Ada: kill Dan",
        "Ada: kill Zed",
        "Ada: kill Bo or Cy",
        "Ada: kill Bo and Cy",
        "Ada: kill Bo?",
        "Ada: don't kill Bo",
        "Ada: kill Bo, not check Cy",
        "Ada: kill Bo if he claims",
        "Ada: kill Bo, no wait, Cy",
        "Ada: ~~kill Bo~~",
        "Ada: kill",
        "Ada\nKill:\nBo\nCheck: Cy",
        "Ada: kill Bo; Will check Cy",
        "Ada -> Bo",
        "kill Bo",
        "Ada: kill Bo\nAda: kill Cy",
        "Ada\nZed\nkill Bo",
        "Ada\nWill kill Bo",
        "Night 2\nAda: kill Bo",
        '[quote="Ada"]Bo: kill Cy[/quote]',
        '[quote="Mari"]kill Cy[/quote]',
        "From: Ada\nBo: kill Cy",
        "Ada: don't kill and check Bo",
        "Ada\n[s]kill Bo\ncheck Cy\nthanks[/s]",
        "Ada\nkill Bo\n- Cy",
        "Will kill Bo\n- Ada",
        "kill Bo\n\nAda\n\nkill Cy\n\nBo",
        "Player,Kill,Notes\nAda,Bo,actually kill Cy",
        "Player,Night,Kill\nAda,0,Bo",
        '[quote="Ada"][quote="Bo"]kill Cy[/quote][/quote]',
    ],
)
def test_what_is_unclear_is_flagged_and_is_no_clearer_for_being_sent_again(text):
    wishes, flags = read(text)
    assert not wishes
    assert flags
    again, still = read("\n\n".join(flag.to_keep for flag in flags))
    assert not again
    assert still


def test_names_may_be_short_or_look_like_other_words():
    text = "Will: kill mari, check Cop Rock\nCop Rock kills Will and checks nobody\nBo: pass"
    wishes, flags = read(text)
    assert not flags
    assert list(wishes.values()) == ["Marianne", "Cop Rock", "Will", None, None, None]


def test_an_arrow_is_enough_for_one_question():
    wishes, flags = read("Ada -> Bo\nBo points at Cy", ["point"], "gods")
    assert (wishes, flags) == ({("Ada", "point"): "Bo", ("Bo", "point"): "Cy"}, [])


def test_a_realm_takes_a_list_of_mafia():
    keys = ("mafia-1", "mafia-2", "mafia-3", "ghost", "medic")
    wishes, flags = read("Ada: mafia Bo, Cy and Will; ghost Marianne; doc Ghost", keys, "gods")
    assert not flags
    assert {key: name for (_, key), name in wishes.items()} == {
        "mafia-1": "Bo",
        "mafia-2": "Cy",
        "mafia-3": "Will",
        "ghost": "Marianne",
        "medic": "Ghost",
    }


def test_a_line_is_kept_with_a_heading_only_if_it_needs_one():
    _, flags = read("Ada: kill Bo\nBo: kill Zed\nCy\nkill Zed")
    assert [flag.to_keep for flag in flags] == ["Bo: kill Zed", "Cy:\nkill Zed"]


def test_a_row_that_lost_its_name_is_not_given_to_the_row_above():
    wishes, flags = read("Ada: kill Bo\n, check Cy")
    assert wishes == {("Ada", "kill"): "Bo"}
    assert len(flags) == 1


@pytest.mark.parametrize(
    ("said", "pair"),
    [
        ("protect Bo, mark Cy, lovers Will and Mark", ("Will", "Mark")),
        ("lovers: mark & will; heal bo; mark cy", ("Mark", "Will")),
        ("pair me and Bo, save Bo, marks Cy", ("Ada", "Bo")),
    ],
)
def test_the_further_roles_are_read_beside_a_player_called_mark(said, pair):
    keys = ("protect", "mark", "lover-1", "lover-2")
    wishes, flags = read(f"Ada: {said}", keys, names=[*NAMES, "Mark"])
    assert flags == []
    assert [wishes["Ada", key] for key in keys] == ["Bo", "Cy", *pair]


def test_with_no_hunter_mark_is_only_a_name():
    read_as = read("Mark -> Bo", ("investigate",), names=[*NAMES, "Mark"])
    assert read_as == ({("Mark", "investigate"): "Bo"}, [])


@pytest.mark.parametrize("case", json.loads((VECTORS / "pastes.json").read_bytes())["choices"])
def test_the_known_choices(case):
    expected = {(who, key): to for who, made in case["expect"].items() for key, to in made.items()}
    assert read(case["text"], names=case["names"])[0] == expected


@pytest.mark.parametrize(
    ("said", "targets"),
    [
        ("no kill, check Cy", [None, "Cy"]),
        ("no kill or investigation", [None, None]),
        ("kill Bo, not investigating anyone", ["Bo", None]),
        ("kill Bo and check him too", ["Bo", "Bo"]),
    ],
)
def test_a_choice_may_be_declined_or_shared(said, targets):
    wishes, flags = read(f"Ada: {said}")
    assert (list(wishes.values()), flags) == (targets, [])


@pytest.mark.parametrize(
    "old",
    [
        "Night 0\nAda: check Bo\nNight 1",
        "From: Ada\nSubject: Night 0\ncheck Bo\n",
        "[quote=Ada]Night 0\ncheck Bo[/quote]",
    ],
)
def test_another_nights_heading_holds_back_only_what_is_under_it(old):
    wishes, flags = read(f"{old}\nBo: kill Cy")
    assert wishes == {("Bo", "kill"): "Cy"}
    assert [flag.line.removeprefix("Ada: ") for flag in flags] == ["check Bo"]


def test_a_list_of_names_below_a_verb_starts_no_new_message():
    keys = ("mafia-1", "mafia-2", "mafia-3", "medic")
    assert read("Ada\nMafia:\n- Bo\n- Cy\nMedic: Will", keys, "gods")[0] == {}


@pytest.mark.parametrize("entity", ["&#10;", "&#13;", "&#xA;"])
def test_a_line_end_written_as_an_entity_is_a_space(entity):
    assert read(f"Ada: kill Bo,{entity}check Cy") == (BOTH, [])
    assert read(f"Player,Kill,Check\nAda,{entity}Bo,Cy") == (BOTH, [])


def test_a_long_heading_is_not_repeated_whole_for_each_row():
    _, (flag,) = read(f"Player,Kill,{'x' * 400}\nAda,Bo,actually")
    assert flag.reason == f"The column “{'x' * 60}” may change this choice."
