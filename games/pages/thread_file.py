"""A finished game's thread as one file, made a few posts at a time."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string

from games.graveyard import reads as graveyard
from games.reads import threads
from games.reads.loaded import LoadedGame

_BATCH = 100
_PLACE_FOR_POSTS = "<!-- posts -->"


def pieces_of(loaded: LoadedGame) -> Iterator[str]:
    game = loaded.game
    context = {"loaded": loaded, "game": game, "standalone": True, "embeds_files": True}
    frame = render_to_string("thread/file.html", context)
    head, tail = frame.split(_PLACE_FOR_POSTS)
    yield head
    for posts in _in_batches(threads.posts_of(game)):
        yield render_to_string("thread/file_posts.html", context | {"posts": posts})
    for place, posts in enumerate(_in_batches(graveyard.posts_of(game))):
        batch = {"grave_posts": posts, "opens_the_graveyard": place == 0}
        yield render_to_string("thread/file_posts.html", context | batch)
    yield tail


def _in_batches(posts: QuerySet[Any]) -> Iterator[list[Any]]:
    """A query for each, as a cursor would keep its connection for as long as a slow reader."""
    after = 0
    while batch := list(posts.filter(number__gt=after)[:_BATCH]):
        yield batch
        after = batch[-1].number
