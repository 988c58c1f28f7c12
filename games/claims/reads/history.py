"""What a game has told everyone. It needs `variant.has_claims`."""

from engine.contract import News
from engine.superposition.claims.history import History, history_of, public_setup
from games.reads.loaded import LoadedGame


def public_history(loaded: LoadedGame) -> History:
    preset = loaded.game.preset
    setup = public_setup(preset.size, preset.options, preset.house_rules)
    prefix = f"{loaded.variant.key}/"
    told = loaded.game.posts.filter(topic__startswith=prefix).values_list("topic", "data")
    news = (News("everyone", topic.removeprefix(prefix), data) for topic, data in told)
    return history_of(setup, news)
