"""The game's own posts and private news. They are stored as data, and worded by templates."""

from engine.fields import Json
from games.models import Event, Post
from games.models.causes import worded_reason
from games.reads.loaded import LoadedGame
from games.zones import days_away


def public_data(loaded: LoadedGame, post: Post) -> Json:
    """For the API, which gives the words beside their keys."""
    data = dict(post.data)
    if post.topic == "seat_open":
        data.pop("why", None)  # only the mods are told
    if post.topic == "away":
        data["dates"] = days_away(data)
    if "cause" in data:
        data["reason"] = worded_reason(data)
    return loaded.variant.with_titles(data)


def news_templates(loaded: LoadedGame, event: Event) -> list[str]:
    return [f"news/{loaded.variant.key}/{event.kind}.html", f"news/{event.kind}.html"]
