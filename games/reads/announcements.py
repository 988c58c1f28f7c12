"""The game's own posts and private news. They are stored as data, and worded by templates."""

import json
from functools import lru_cache
from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from engine.fields import Json
from games.models import Event, Post
from games.models.causes import worded_reason
from games.reads.loaded import LoadedGame
from games.zones import days_away


def words(loaded: LoadedGame, post: Post) -> str:
    then = loaded.as_of(post.number)
    context = {"loaded": then, "game": loaded.game, "data": post.data, "brief": True}
    return _plain(render_to_string(f"announcements/{post.topic}.html", context))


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


def welcome_words(loaded: LoadedGame, event: Event) -> str:
    """Every post is compared with these. They name nobody, so a table's seats share them."""
    context = {"game": {"options": loaded.game.options}, "data": event.data}
    return _welcome_words(loaded.variant.key, json.dumps(context))


@lru_cache(maxsize=1024)
def _welcome_words(variant: str, context: str) -> str:
    return _plain(render_to_string(f"news/{variant}/welcome.html", json.loads(context)))


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())
