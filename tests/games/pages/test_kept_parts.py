"""What is drawn once and kept never reaches a reader of other words."""

from django.template import engines
from django.utils import translation

from games.languages import ENGLISH, Wording, worded, wording
from games.reads.boards import board_now
from games.reads.rush import Rush
from games.templatetags import boards
from tests.playing import Party

OTHERS = (Wording("es", "mafia"), Wording("en", "werewolf"))


def test_tiles_and_shared_fragments_are_kept_for_each_wording(clock, monkeypatch, request):
    party = Party().to_day()
    party["Ada"].vote("Bo")
    boards._drawn.cache_clear()  # the vote's frame has drawn them in real words
    request.addfinalizer(boards._drawn.cache_clear)
    rush = Rush(party.game)
    context = {"loaded": rush, "board": board_now(rush), "open_places": []}
    tiles = "{% places board open_places %}"
    fragment = (
        "{% load fragments %}"
        "{% same_for %}{% blocktranslate %}Vote{% endblocktranslate %}{% endsame_for %}"
    )
    monkeypatch.setattr(translation, "gettext", lambda _: "+".join(wording()))

    for source in (tiles, fragment):
        template = engines["django"].from_string(source)
        for words in (ENGLISH, *OTHERS):
            with worded(words):
                assert "+".join(words) in template.render(context)
