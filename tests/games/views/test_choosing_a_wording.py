"""How a game gets its language and its theme, and what they leave alone."""

import json
import re

import pytest
from django.test import Client

from games import languages
from games.groups.actions.founding import create_group
from games.groups.reads.next_settings import next_settings
from games.languages import ENGLISH, Wording
from games.models import Event, Game, User
from games.reads.records import playable_record
from tests.callers import Caller
from tests.playing import Party

JAPANESE = Wording("ja", "werewolf")
SPANISH_WOLVES = Wording("es", "werewolf")
IN_JAPANESE = {"Accept-Language": "ja"}
NEW = Party.DEFAULTS | {"name": "Ada", "size": 6}


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("/party", {"name": "Ada"}),
        ("/practice", {}),
        ("/new/", NEW),
        ("/new/", NEW | {"mode": "mod_run", "roster": "Al, Bo, Cy, Di, Ed, Flo"}),
    ],
)
def test_a_game_starts_from_its_hosts_wording(clock, page, fields):
    assert Client(headers=IN_JAPANESE).post(page, fields).status_code == 302
    assert Game.objects.get().wording == JAPANESE


def test_a_groups_first_game_starts_from_its_organisers(clock):
    organiser = Party(people=1).host.user
    group = create_group(organiser, own_name="Ada")
    User.objects.filter(pk=organiser.pk).update(language="ja")
    assert next_settings(group)[1].wording == JAPANESE


def test_the_form_is_drawn_in_the_theme_that_it_will_send(client, db):
    page = client.get("/new/?theme=werewolf").text
    assert '<input type="hidden" name="theme" value="werewolf">' in page
    assert client.get("/new/?theme=pirates").status_code == 404


def test_a_lobbys_lesson_stays_in_its_theme(clock):
    party = Party(theme="werewolf")
    [lesson] = re.findall(r'href="(/learn/[^"]*)"', party["Bo"].page())
    assert "?theme=werewolf&amp;steps=" in Client().get(lesson).text


def test_the_host_changes_both_in_the_lobbys_settings(clock):
    party = Party(people=2)
    was = party.host.get("settings/").context["form"].was.model_dump_json()
    fields = NEW | {"was": was, "language": "es", "theme": "werewolf"}
    assert party.host.client.post(party.url + "settings/", fields).status_code == 302
    assert party.game.wording == SPANISH_WOLVES
    for page in (party["Bo"].page("rules/"), Client().get("/").text):
        assert "Theme: Werewolf." in page
        assert "language: Español." in page


def test_a_partys_host_chooses_with_one_tap_and_open_pages_hear_of_it(clock):
    party = Party(party=True)
    assert "Only the host" in party["Bo"].refused.do("choose-theme", theme="werewolf")
    assert "in the settings" in party.host.refused.do("choose-theme", theme="pirates")
    assert "zh-hans" in party.host.refused.do("choose-language", language="xx")
    party.host.do("choose-theme", theme="werewolf")
    party.host.do("choose-language", language="es")
    assert Event.objects.filter(audience="everyone").latest("number").kind == "refresh"
    assert party["Bo"].get("catch-up").json()["wording"] == "en werewolf"
    assert party["Bo"].get("catch-up", page="screen").json()["wording"] == "es werewolf"


def test_after_the_start_only_the_language_changes(clock):
    party = Party().start()
    assert "has started" in party.host.refused.do("choose-theme", theme="werewolf")
    assert "choose-language" in party.host.page("rules/")
    assert "choose-language" not in party["Bo"].page("rules/")
    party.host.do("choose-language", language="es")
    assert party.game.wording == Wording("es", "mafia")


def test_no_change_of_language_shows_which_aliases_are_bots(clock):
    party = Party(is_anonymous="on").start()
    assert "no longer change" in party.host.refused.do("choose-language", language="es")


def test_playing_again_keeps_both(clock):
    party = Party(size=5, mafia=1, language="es", theme="werewolf").start().play_to_the_end(clock)
    Caller(party, party["Bo"]).post("play-again")
    assert party.next_game.wording == SPANISH_WOLVES


def test_practising_again_keeps_both(clock):
    party = Party(people=1)
    caller = Caller(party, party.host)
    code = caller.post("/practice", language="es", theme="werewolf").json()["code"]
    Game.objects.filter(code=code).update(status="ended")
    again = caller.post(f"/games/{code}/play-again").json()
    assert again["code"] != code
    assert (again["language"], again["theme"]) == SPANISH_WOLVES


@pytest.mark.parametrize("route", ["/games", "/practice"])
def test_the_api_makes_what_is_asked_for_whatever_its_caller_reads(clock, route):
    party = Party(people=1)
    caller = Caller(party, party.host)
    made = caller.post(route, headers=IN_JAPANESE).json()
    assert (made["language"], made["theme"]) == ENGLISH
    made = caller.post(route, language="es", theme="werewolf").json()
    assert (made["settings"]["language"], made["settings"]["theme"]) == SPANISH_WOLVES
    assert "mafia, werewolf" in caller.post(route, theme="wolf").json()["problem"]
    assert ", ".join(languages.offered()) in caller.post(route, language="jp").json()["problem"]


def keys_in(value):
    if isinstance(value, dict):
        return {key: keys_in(inner) for key, inner in value.items()}
    return [keys_in(inner) for inner in value] if isinstance(value, list) else None


def test_a_theme_changes_no_record_and_no_key(clock):
    party = Party(size=5, mafia=1).start().play_to_the_end(clock)
    caller = Caller(party, party.host)

    def seen_as(theme):
        Game.objects.update(theme=theme)
        answers = [caller.get(path).json() for path in ("", "card", "news", "posts", "events")]
        downloaded = json.loads(party.host.get("replay/record.json").content)
        return (
            playable_record(party.loaded),
            downloaded,
            caller.get("record").json(),
            keys_in(answers),
        )

    assert seen_as("werewolf") == seen_as("mafia")


def test_a_language_that_is_no_longer_offered_reads_as_english(clock):
    party = Party()
    Game.objects.update(language="tlh")
    assert party.game.wording == ENGLISH
    party.host.page("settings/")
    party.to_day()
    assert '<html lang="en">' in party.host.page("screen/")
