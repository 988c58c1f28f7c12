"""What a game has told everyone. It needs `variant.has_claims`."""

from django.db.models import QuerySet

from engine.contract import News
from engine.superposition.claims.history import History, history_of, public_setup
from games.models import Post
from games.reads.loaded import LoadedGame


def events_told(loaded: LoadedGame) -> QuerySet[Post]:
    """An announcement for each move."""
    return loaded.game.posts.filter(topic__startswith=f"{loaded.variant.key}/")


def public_history(loaded: LoadedGame) -> History:
    preset = loaded.game.preset
    setup = public_setup(preset.size, preset.options, preset.house_rules)
    prefix = f"{loaded.variant.key}/"
    told = events_told(loaded).values_list("topic", "data")
    news = (News("everyone", topic.removeprefix(prefix), data) for topic, data in told)
    return history_of(setup, news)
