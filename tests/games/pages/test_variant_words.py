from types import SimpleNamespace

from engine.variants import variant_named
from games.pages import clipboard
from games.templatetags import wording
from tests.playing import unindented


def test_a_story_has_a_space_between_its_sentences():
    loaded = SimpleNamespace(variant=variant_named("gods"), names=["Ada", "Bo"])
    happenings = [{"what": "quiet"}, {"what": "undead_fell", "seats": [1]}]
    assert unindented(wording.story(loaded, happenings)) == (
        "Nobody died or rose. With the necromancer dead, the undead fell: Bo."
    )


def test_a_name_in_a_story_stays_text():
    loaded = SimpleNamespace(variant=variant_named("gods"), names=["<b>{job}"])
    assert "&lt;b&gt;{job}" in wording.narrated(loaded, {"what": "modkilled", "seat": 0})


def test_a_copied_scoreboard_has_the_columns_of_its_variant():
    loaded = SimpleNamespace(variant=variant_named("superposition"))
    row = {"dead": {"text": "0%"}, "mafia": {"text": "25%"}, "town": {"text": "75%"}}
    assert clipboard.scoreboard_as_text(loaded, [row])["Markdown"].splitlines() == [
        "| Town | Mafia | Dead |",
        "|--:|--:|--:|",
        "| 75% | 25% | 0% |",
    ]
