"""Posts and welcomes as plain text, for search, for the API and for spotting a quote."""

import json
from functools import lru_cache
from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.languages import Wording, worded, wording
from games.markup import parse, plain_text
from games.markup.searching import folded
from games.models import Event, Post
from games.reads.loaded import LoadedGame


def words_of(loaded: LoadedGame, post: Post) -> str:
    """What search looks through."""
    return folded(announced(loaded, post) if post.topic else plain_text(parse(post.text).root))


def announced(loaded: LoadedGame, post: Post) -> str:
    then = loaded.as_of(post.number)
    context = {"loaded": then, "game": loaded.game, "data": post.data, "brief": True}
    return _plain(render_to_string(f"announcements/{post.topic}.html", context))


def welcome_words(loaded: LoadedGame, event: Event) -> str:
    """Every post is compared with these. They name nobody, so a table's seats share them."""
    context = {"game": {"options": loaded.game.options}, "data": event.data}
    return _welcome_words(loaded.variant.key, json.dumps(context), wording())


@lru_cache(maxsize=4096)
def _welcome_words(variant: str, context: str, wanted: Wording) -> str:
    with worded(wanted):
        return _plain(render_to_string(f"news/{variant}/welcome.html", json.loads(context)))


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())
