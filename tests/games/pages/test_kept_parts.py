"""What is drawn once and kept never reaches a reader of other words."""

from django.template import engines

from games.languages import ENGLISH, Wording, worded
from games.reads.boards import board_now
from games.reads.rush import rush_of
from tests.playing import Party

WORDINGS = (ENGLISH, Wording("es", "mafia"), Wording("ja", "mafia"))


def test_tiles_and_shared_fragments_are_kept_for_each_language(clock):
    party = Party().to_day()
    party["Ada"].vote("Bo")
    game = party.game
    board = board_now(party.loaded)  # the same for all, so that only the templates' words differ
    tiles = "{% places board board.places %}"
    fragment = "{% load fragments %}{% same_for %}{% translate 'Rules' %}{% endsame_for %}"
    for source in (tiles, fragment):
        template = engines["django"].from_string(source)
        drawn = set()
        for words in WORDINGS:
            with worded(words):
                drawn.add(template.render({"loaded": rush_of(game), "board": board}))
        assert len(drawn) == len(WORDINGS)
