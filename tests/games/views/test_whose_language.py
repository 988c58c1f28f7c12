"""Each reader gets their own language, and what is for the whole table gets the game's."""

import json
import re

import pytest
from django.core import mail
from django.test import Client

from engine.phases import phase_title
from games.delivery import bursts
from games.delivery.frames import table_group
from games.delivery.words import announced
from games.desk.pages.outbox import Outbox
from games.jobs import sweeps
from games.languages import Wording, worded
from games.models import Game, User
from tests.openings import first_day
from tests.playing import Party
from tests.records import NAMES
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")

KANA = re.compile("[ぁ-ヿ]")


def day_one(language):
    with worded(Wording(language, "mafia")):
        return phase_title({"kind": "day", "number": 1})


def reads(person, language):
    person.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return person


def language_of(page):
    return re.search(r'<html lang="([^"]+)"', page)[1]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja-JP,ja;q=0.9,en;q=0.8", "ja"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("zh-TW", "zh-hans"),
        ("es-419", "es"),
        ("fr,es;q=0.5", "es"),
        ("fr", "en"),
        ("", "en"),
    ],
)
def test_a_page_is_in_the_browsers_language(db, header, language):
    assert (
        language_of(Client().get("/rules/", headers={"Accept-Language": header}).text) == language
    )


def test_the_switch_outranks_the_browser_and_leads_only_back_here(db):
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "es"})
    assert client.post("/language", {"language": "ja", "next": "/rules/"}).url == "/rules/"
    assert language_of(client.get("/rules/").text) == "ja"
    assert client.post("/language", {"language": "xx", "next": "https://x.example/"}).url == "/"
    assert language_of(client.get("/").text) == "ja"


def test_readers_at_one_table_have_their_own_languages_and_its_theme():
    party = first_day()
    japanese = reads(party["Ada"], "ja")
    assert "量子マフィア" in japanese.page()
    assert day_one("es") in reads(party["Bo"], "es").page()
    Game.objects.update(theme="werewolf")
    assert "量子人狼" in japanese.page()
    assert "Quantum Werewolf" in party["Cy"].page()
    assert "Quantum Mafia" in party["Cy"].client.get("/").text
    assert KANA.search(japanese.refused.post(""))


def test_numbers_that_a_browser_reads_keep_their_point():
    page = reads(first_day()["Ada"], "es").page()
    assert re.search(r'="0\.\d+"', page)
    assert not re.search(r'="-?\d+,\d+%?"', page)


def test_a_frame_is_in_its_groups_language_whoever_caused_it(monkeypatch):
    party = Party().start()
    Game.objects.update(languages_in_use={"es": 0, "ja": 0})
    sent = []
    monkeypatch.setattr(bursts, "publish", lambda frames, _: sent.extend(frames))
    reads(party["Ada"], "zh-hans")
    party.finish_forms()
    reads(party["Bo"], "ja").vote("Cy")

    def frames(language):
        return [text for group, text in sent if group == table_group(party.game.pk, language)]

    assert len(frames("es")) == len(frames("ja")) > 0
    assert not frames("en")
    assert not KANA.search("".join(frames("es")))
    assert KANA.search(frames("ja")[-1])
    assert json.loads(frames("es")[-1])["cursors"] == json.loads(frames("ja")[-1])["cursors"]


def test_the_shared_screen_is_in_the_games_language():
    party = first_day()
    Game.objects.update(language="es")
    viewer = reads(party["Ada"], "ja")
    assert language_of(viewer.page("screen/")) == "es"
    caught_up = viewer.get("catch-up", page="screen").json()
    assert day_one("es") in caught_up["panels"]["status"]
    assert language_of(viewer.page()) == "ja"


def test_the_outboxs_letters_are_in_the_games_language_and_its_list_in_the_mods():
    party = RosterGame("mod_run", NAMES[:6], "superposition")
    Game.objects.update(language="ja")
    outbox = Outbox(party.loaded, "https://mafia.example")
    step = outbox.step(outbox.steps[0]["number"])
    assert step["title"].isascii()
    assert all(KANA.search(message["texts"]["plain"][0]) for message in step["messages"])


def test_mail_is_in_the_language_of_its_readers_last_page(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    party = Party().to_day()
    User.objects.filter(name="Ada").update(email="ada@example.com")
    reads(party["Ada"], "ja").page()
    reads(party["Bo"], "es").post("@Ada, ¿y tú?")
    sweeps.sweep_mail()
    (sent,) = mail.outbox
    assert KANA.search(sent.subject)
    assert not re.search(r"[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}", sent.body)


def test_search_finds_an_announcement_by_the_words_that_its_reader_sees():
    party = first_day()
    morning = party.game.posts.get(topic="superposition/morning")

    def heading(language):
        with worded(Wording(language, "mafia")):
            return announced(party.loaded, morning)[:8]

    def finds(language, words):
        page = reads(party["Ada"], language).page("thread/", q=f'"{words}"')
        return f'id="post-{morning.number}"' in page

    for _ in range(2):  # the second time from the cache
        assert finds("en", heading("en"))
        assert finds("ja", heading("ja"))
        assert not finds("en", heading("ja"))
        assert not finds("ja", heading("en"))
