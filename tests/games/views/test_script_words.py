import re

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from games.languages import offered
from games.markup.mentions import calls_mod
from tests.playing import Party

pytestmark = pytest.mark.django_db


def address_in(page):
    return re.search(r'src="(/words/[^"]+)"', page.content.decode())[1]


@pytest.mark.parametrize("language", offered())
def test_a_page_names_its_scripts_words_which_are_kept_for_good(
    client, language, django_assert_num_queries
):
    address = address_in(client.get("/rules/", headers={"Accept-Language": language}))
    assert re.fullmatch(rf"/words/{language}\.\w+\.js", address)
    with django_assert_num_queries(0):
        script = client.get(address, headers={"Accept-Language": "es"})
    assert "immutable" in script["Cache-Control"]
    assert not script.cookies
    assert script.content == client.get(address, headers={"Accept-Language": "ja"}).content
    assert b"Available %s" not in script.content  # the admin's


def test_another_releases_address_is_answered_but_not_kept(client):
    script = client.get("/words/ja.0123456789ab.js")
    assert (script.status_code, script["Cache-Control"]) == (200, "no-store")
    assert client.get("/words/xx.0123456789ab.js").status_code == 404


def test_the_screens_scripts_speak_the_games_language(clock):
    party = Party(people=2)
    type(party.game).objects.update(language="ja")
    assert address_in(party.host.get("screen/")).startswith("/words/ja.")


@pytest.mark.parametrize("language", sorted(set(offered()) - {"en"}))
def test_the_composer_offers_a_word_that_calls_mod(language):
    path = settings.LOCALE_PATHS[0] / to_locale(language) / "LC_MESSAGES/djangojs.po"
    words = {entry.msgctxt: entry.msgstr for entry in polib.pofile(path)}
    assert calls_mod(f"[b]@{words.get('after an @') or 'Mod'}[/b] hello")
