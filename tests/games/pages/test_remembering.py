"""The tags that remember draw what Django's own do."""

import pytest
from django.template import Context, Engine, engines
from django.urls import NoReverseMatch

from games import languages
from games.languages import Wording, worded
from games.templatetags import remembering

CATALOGUE = {
    "Vote": "Voto",
    "noun\x04Vote": "El voto",
    "100%% dead": "100%% muerto",
    "%(name)s is out": "<b>%(name)s</b> sale",
    "%(name)s won": "%(nombre)s gana",
}
SOURCES = [
    '{% translate "Vote" %} {% translate "Vote" context "noun" %} {% translate "A & <b>B</b>" %}',
    '{% translate "100% dead" %} {% translate "Vote" as word %}{{ word }}',
    '{% translate name %} {% translate "Vote"|lower %} {% translate "Vote" context about %}',
    "{% blocktranslate %}{{ name }} is out{% endblocktranslate %}",
    "{% blocktranslate trimmed with name=name|upper %}\n{{ name }} is\nout{% endblocktranslate %}",
    "{% blocktranslate asvar said %}{{ name }} is out{% endblocktranslate %}{{ said }}",
    "{% blocktranslate %}{{ name }} won{% endblocktranslate %}",
    "{% blocktranslate %}{{ missing }} is 100% out{% endblocktranslate %}",
    "{% blocktranslate count n=2 %}{{ n }} vote{% plural %}{{ n }} votes{% endblocktranslate %}",
    "{% url 'permalink' 'abc' 7 %} {% url 'permalink' 'abc' 8 %} {% url 'game' code='abc' %}",
    "{% url 'game' 'abc' as page %}{{ page }} {% url 'game' name as nowhere %}[{{ nowhere }}]",
]


@pytest.fixture
def spanish(monkeypatch):
    wording = Wording("es", "mafia")
    catalogue = languages._catalogue(wording)
    monkeypatch.setattr(catalogue, "gettext", lambda message: CATALOGUE.get(message, message))
    remembering._translated.cache_clear()
    yield wording
    remembering._translated.cache_clear()


@pytest.mark.parametrize("source", SOURCES)
def test_each_draws_what_djangos_does_in_each_language(source, spanish):
    values = {"name": "<Ada> & 5%", "about": "noun"}
    ours = engines["django"].from_string(source)
    djangos = Engine(builtins=["django.templatetags.i18n"]).from_string(source)
    for wording in (languages.ENGLISH, spanish) * 2:
        with worded(wording):
            assert ours.render(dict(values)) == djangos.render(Context(dict(values)))


def test_a_page_that_does_not_exist_is_still_an_error():
    with pytest.raises(NoReverseMatch):
        engines["django"].from_string("{% url 'nowhere' %}").render()
