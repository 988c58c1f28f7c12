"""Only prose follows the asked language and the game's theme. What programs compare never does."""

import json
import re

import pytest
from django.test import Client
from django.utils.translation import trans_real

from games import languages
from games.api.streams import FEED
from games.models import Game
from tests import database
from tests.callers import Caller, api_reads
from tests.games.api.scenes import scenes
from tests.playing import Party

MARKS = {"mafia": "♠", "werewolf": "♣"}
FRENCH = {"Accept-Language": "fr-CH, fr;q=0.9, en;q=0.8"}
PROSE = (
    "problem",
    "items.text",
    "post.text",
    "notice.text",
    "posts/{number}.text",
    "phase.label",
    *(f"questions.{field}" for field in ("label", "help", "blank")),
    *(f"cells.{field}" for field in ("label", "blank")),
    *(f"{rules}.{field}" for rules in ("options", "house_rules") for field in ("label", "help")),
)


@pytest.fixture
def french(monkeypatch):
    """A language that marks every message by its theme. No other test has it, or its caches."""

    def mark(catalogue, message):
        language, theme = catalogue.wording
        return MARKS[theme] + message.rpartition("\x04")[2] if language == "fr" else message

    def mark_plural(catalogue, singular, plural, number):
        return mark(catalogue, singular if number == 1 else plural)

    monkeypatch.setattr(languages._Catalogue, "gettext", mark)
    monkeypatch.setattr(languages._Catalogue, "ngettext", mark_plural)
    # Overriding the setting would have Django replace the place where the wording is kept.
    monkeypatch.setitem(trans_real.get_languages(), "fr", "Français")
    yield
    trans_real._get_supported_language_variant.cache_clear()


def strings(value, place):
    """Each with the keys that lead to it, leaving out those that are numbers."""
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, list):
        for item in value:
            yield from strings(item, place)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{place} (a key)", key
            yield from strings(item, place if key.isdecimal() else f"{place}.{key}")


def read_everything(scene):
    client = Client(headers=scene.headers | FRENCH)
    values = {"group": "none", "key": scene.sensible.get("/api/v1/join/{key}", "a")}
    values |= {"room": "0", "number": 1} | scene.sensible
    for path in api_reads():
        if scene.suits(path) and not path.endswith("/stream"):
            answer = client.get(f"/api/v1{path.format(**values)}", {"limit": 200, "candidate": 1})
            yield from strings(answer.json(), path)


@pytest.mark.slow
def test_only_prose_is_translated_in_any_read(clock, settings, french):
    settings.LIMIT_SCALE = 1000
    description = Client().get("/api/v1/openapi.json", headers=FRENCH).json()
    assert "♠" not in str(description)
    marked = set()
    wrong = {}
    for scene in list(scenes(clock)):
        database.empty()
        scene.rows.load()
        Game.objects.update(theme="werewolf")
        for place, text in read_everything(scene):
            marks = set(text) & set(MARKS.values())
            theme = "mafia" if place.startswith("/variants") else "werewolf"
            is_in_theme = marks <= {MARKS[theme]} or place.endswith("problem")
            if marks:
                marked.add(place)
            is_prose = place.endswith((*PROSE, "questions.warnings"))  # no scene has one yet
            if (marks and not is_prose) or not is_in_theme:
                wrong[place] = text
            if re.search(r"\{\w+\}", text):
                wrong[place] = text
    assert not wrong, "\n".join(map(str, wrong.items()))
    assert [field for field in PROSE if not any(each.endswith(field) for each in marked)] == []


def test_what_belongs_to_no_game_is_mafias_and_a_cookie_counts_for_nothing(clock, french):
    client = Client()
    assert client.get("/api/v1/games/none", headers=FRENCH).json()["problem"][0] == "♠"
    client.cookies["qm_language"] = "fr"
    assert client.get("/api/v1/games/none").json()["problem"].startswith("That")


def test_writes_and_the_stream_are_in_the_asked_language_and_the_games_theme(
    clock, french, monkeypatch
):
    party = Party().to_day()
    Game.objects.update(theme="werewolf")
    ada = Caller(party, party.people[0])
    scope = {}
    monkeypatch.setattr("django.core.handlers.wsgi.WSGIRequest.scope", scope, raising=False)
    refused = ada.post("vote", FRENCH, phase=0, candidate=1).json()
    made = ada.post("/games", FRENCH).json()
    ada.client.get(ada.url("events/stream"), {"after": "0.0.0"}, headers=FRENCH)
    streamed = scope[FEED].read().text
    assert (refused["code"], refused["problem"][0]) == ("too_late", "♣")
    assert (made["language"], made["theme"]) == ("en", "mafia")
    assert "♠" not in str(made)
    events = [json.loads(data) for data in re.findall("^data: (.*)", streamed, re.MULTILINE)]
    said = list(strings(events, ""))
    assert {place for place, text in said if "♣" in text} == {".post.text", ".notice.text"}
    assert (".post.phase.title", "Night 0") in said


def test_a_picks_meaning_stops_short_of_its_targets(clock):
    party = Party(size=7, cupid="on").start()
    for person in party.people:
        caller = Caller(party, person)
        questions = caller.get("form").json()["questions"]
        choice = {each["key"]: each["options"][n] for n, each in enumerate(questions)}
        caller.post("form", phase=party.phase.index, choice=choice, lock=True)
    clock.wait(minutes=1)
    (pick,) = caller.get("card").json()["card"]["picks"]
    assert pick["meaning"] == "If you are Cupid, the lovers are"
