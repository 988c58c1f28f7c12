"""Odds on faces, the story of a night, and a party's whole percentages."""

import re

import pytest
from django.utils.html import strip_tags

from engine.odds import odds
from games.models import Guess, StoredReplay
from games.pages.odds import night_story, odds_on_faces, whole_percent
from tests.games.pages.test_scoreboards import boards, on_day_two
from tests.playing import Party


@pytest.mark.parametrize(
    ("part", "shown"),
    [(0, "0%"), (1, "<1%"), (99, "1%"), (2540, "25%"), (9960, ">99%"), (10_000, "100%")],
)
def test_a_whole_percentage_is_none_or_all_only_when_exact(part, shown):
    assert whole_percent(odds(part, 10_000)) == shown


@pytest.mark.parametrize("scoreboard", ["shuffled", "numbered", "named"])
def test_only_a_named_board_puts_odds_on_faces_and_names_in_the_story(clock, scoreboard):
    party = on_day_two(clock, scoreboard)
    is_named = scoreboard == "named"
    for page in (party.stranger().page("screen/"), party["Ada"].page()):
        assert ('class="face-odds"' in page) == is_named
        (dying,) = re.findall(r"(?s)Nearest to death</h3>(.*?)</section>", page)[:1]
        assert any(name in strip_tags(dying) for name in party.loaded.names) == is_named
        assert ("Most likely mafia" in page) == (scoreboard == "shuffled")


def test_faces_keep_the_odds_of_dawn_through_a_flip(clock):
    party = Party(8, scoreboard="named").to_day()
    at_dawn = odds_on_faces(party.loaded)
    party.wagon("Hal")
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    del at_dawn[party.number("Hal")]
    assert odds_on_faces(party.loaded) == at_dawn
    party.finish_forms()
    today = {seat: face.mafia for seat, face in odds_on_faces(party.loaded).items()}
    assert today == {seat: boards(party)[-1][seat]["mafia"]["permille"] for seat in today}


def test_the_story_is_of_those_who_are_still_in(clock):
    party = Party(5, mafia=1, scoreboard="named").to_day()
    rows = [
        {"seat": seat, "mafia": odds(mafia, 100), "dead": odds(dead, 100)}
        for seat, (mafia, dead) in enumerate([(0, 100), (5, 10), (30, 34), (32, 34), (33, 0)])
    ]
    story = night_story(party.loaded, {"day": 1, "scoreboard": rows})
    assert [(row["seat"], row["before"]["text"]) for row in story["moved"].rows] == [(1, "20%")]
    assert [row["seat"] for row in story["dying"].rows] == [2, 3]


def test_a_party_has_fewer_numbers(clock):
    party = Party(8, party=True).to_day()
    party.wagon("Hal")
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    party.finish_forms()
    for path in ("", "screen/", "thread/", "notebook/"):
        page = party["Ada"].page(path)
        assert 'class="percent"' in page
        assert not re.search(r"\d\.\d%", re.sub(r"<[^>]*>", "", page))
        assert ">Town<" not in page
    rows = party["Ada"].page("thread/").count('<th scope="row" class="whose">')
    assert rows == 8 + len(party.living)


def test_the_odds_on_the_screen_are_the_same_whoever_is_signed_in(clock):
    party = Party(8, party=True).to_day()
    tv = party.stranger().arrive()
    own, public = (who.page("catch-up", page="screen") for who in (party["Ada"], tv))
    assert own == public and "face-odds" in own


def test_a_story_is_not_built_before_the_end(clock):
    party = Party(5, mafia=1).to_day()
    assert party["Ada"].get("catch-up", only="story").json() == {"ready": True}
    assert not StoredReplay.objects.exists()


def test_the_end_names_the_turning_point_and_the_best_guesser(clock):
    party = Party(5, mafia=1).start().play_to_the_end(clock)
    game = party.game
    (mafia,) = game.variant.mafia_at_end(game.ending_facts)
    Guess.objects.create(seat=game.seats.get(name="Eli"), tenure=0, phase=party.phase, target=mafia)
    party["Ada"].get("catch-up", only="story")
    for page in (party.stranger().page("screen/"), party["Ada"].page()):
        assert "The turning point" in page
        assert "Eli" in re.search(r"(?s)Best guesser</h3>(.*?)</p>", page)[1]


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_the_last_moment_offers_a_player_the_next_game(clock, variant):
    party = Party(8, variant=variant).start().play_to_the_end(clock)
    for person, is_offered in ((party["Ada"], True), (party.stranger(), False)):
        moment = re.search(r"(?s)moment-ending(.*?)</template>", person.page())[1]
        assert (f"{party.url}play-again" in moment) == is_offered
