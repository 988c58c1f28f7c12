"""Words that must stay text, stay in one reader's language, or give nothing away."""

import re
from html import unescape
from itertools import product

import pytest
from django.test import Client

from games import languages
from games.delivery.letters import public_blocks
from games.delivery.paste import BBCODE, MARKDOWN, parts_of
from games.groups.pages.chat_texts import count_blocks
from games.languages import Theme, Wording, worded
from games.markup.fixes import fixes_for
from games.markup.readings import read_votes
from games.models import Game, Seat
from games.notices.reads import topics
from games.pages.clipboard import count_as_text
from games.reads import rush
from games.reads.counts import count_now
from games.reads.letters import public_letter
from tests.openings import first_day
from tests.playing import Party

JAPANESE = Wording("ja", "werewolf")
EVERY_WORDING = [Wording(each, theme) for each in languages.offered() for theme in Theme.values]
LIKE_VOTES = [
    "Voto a Bo",
    "投票：太郎",
    "太郎に投票",
    "投太郎",
    "Vote Bo",
    "ｖｏｔｅ：太郎",
    "取消投票",
    "Bo",
    "太郎",
]


def reading_in(language, person):
    person.client.cookies["qm_language"] = language
    return person


def test_a_pasted_count_or_letter_never_reads_as_a_vote(clock):
    party = first_day(size=len(LIKE_VOTES), names=LIKE_VOTES)
    for voter, candidate in zip(LIKE_VOTES[1:], LIKE_VOTES, strict=False):
        party[voter].vote(candidate)
    day = party.loaded
    for wording in EVERY_WORDING:
        with worded(wording):
            texts = [*count_as_text(day, count_now(day)).values()]
            texts += parts_of(count_blocks(day), BBCODE)
        for text in texts:
            assert read_votes(text, LIKE_VOTES) == [], text

    party.play_to_the_end(clock)
    loaded = party.loaded
    letters = [public_letter(loaded, post) for post in loaded.game.posts.exclude(topic="")]
    for language, letter in product(languages.offered(), letters):
        with worded(languages.usual_wording(language)):
            [text] = parts_of(public_blocks(loaded, letter, "https://a.example"), MARKDOWN)
        assert [name for name in LIKE_VOTES[:-2] if name in text] == [], text
        # A bold sentence such as 太郎被放逐 may be queried.
        assert {reading.kind for reading in read_votes(text, LIKE_VOTES)} <= {"unclear"}, text


def test_a_quote_doesnt_show_its_writers_language(clock):
    party = first_day(mod=True)
    party.mod.order("post", text="Play nicely")
    path = f"posts/{party.game.last_post}/quote"
    assert reading_in("ja", party["Ada"]).get(path).json() == party["Bo"].get(path).json()


def test_a_fix_doesnt_show_a_language_that_wasnt_typed():
    text = "**me abstengo**"
    [unclear] = read_votes(text, ["Ada"])
    fixes = fixes_for(text, unclear, ["Ada"])
    with worded(JAPANESE):
        assert [fix.text for fix in fixes_for(text, unclear, ["Ada"])] == [f.text for f in fixes]


def test_a_screen_joins_the_rush_of_the_games_language(clock, monkeypatch):
    party = first_day(language="es")
    monkeypatch.setattr(rush, "_rushes", {})
    tv = reading_in("ja", party.stranger())
    tv.page("catch-up", page="screen", only="own", everyone=party.game.last_event)
    assert list(rush._rushes) == [(party.game.pk, "es")]


def test_the_buttons_vote_needs_no_verdict_in_any_language(clock):
    party = first_day(language="ja")
    party["Ada"].vote("Bo")
    assert re.findall(r'class="verdict( unseen)?"', party["Cy"].page("thread/")) == [" unseen"]


@pytest.mark.parametrize("anonymous", ["", "on"])
def test_a_default_title_follows_the_lobbys_wording(clock, anonymous):
    party = Party(people=1, is_anonymous=anonymous)
    party.host.do("choose-language", language="ja")
    party.host.do("choose-theme", theme="werewolf")
    alike = Party(people=1, is_anonymous=anonymous, language="ja", theme="werewolf")
    assert party.game.title == alike.game.title


def test_a_typed_title_stays(clock):
    party = Party(people=1, title="Friday")
    party.host.do("choose-language", language="ja")
    assert party.game.title == "Friday"


@pytest.mark.parametrize("page", ["/rules/", "/puzzle/", "/puzzle/learn/", "/puzzle/learn/3/"])
def test_links_to_lessons_and_puzzles_keep_the_theme(db, page):
    main = Client().get(page, {"theme": "werewolf"}).text.partition("<main")[2]
    links = re.findall(r'(?:href|data-url)="(/(?:learn|puzzle)/[^"]*)"', unescape(main))
    assert links and [link for link in links if "theme=werewolf" not in link] == []


def test_a_lessons_practice_game_keeps_the_theme(clock):
    Client().post("/practice", {"theme": "werewolf"})
    assert Game.objects.get().theme == "werewolf"


def test_a_modkill_is_told_in_the_readers_language():
    seat = Seat(game=Game(), is_modkilled=True)
    assert seat.fate == "modkilled"
    with worded(JAPANESE):
        assert not seat.fate.isascii()


def test_a_minimum_of_one_post_is_singular():
    missed = {"posts": 0, "minimum": 1, "phase": "day", "number": 1}
    assert (
        topics.sentence(None, "too_few_posts", missed) == "You made 0 of the 1 post due in Day 1."
    )
