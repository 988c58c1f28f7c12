"""Searching a thread, and reading one player's posts."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games import disk
from games.delivery.words import words_of
from games.markup.searching import terms
from games.models import Game, Post, Seat
from games.reads.loaded import LoadedGame
from games.reads.threads import PAGE, Slice, posts_of


def filtered(game: Game, seats: Sequence[Seat], query: str) -> QuerySet[Post]:
    """An ISO, a search, or both."""
    posts = posts_of(game)
    if seats:
        posts = posts.filter(seat__in=seats)
    if query:
        _restore_words(game)
        for term in terms(query):
            posts = posts.filter(words__contains=term, hidden_because="")
    return posts


def matching(
    game: Game, seats: Sequence[Seat], query: str, after: int | None, before: int | None
) -> Slice:
    posts = filtered(game, seats, query)
    if before is not None:
        found = list(posts.filter(number__lt=before).reverse()[: PAGE + 1])
        return Slice(found[:PAGE][::-1], len(found) > PAGE, before <= game.last_post)
    found = list(posts.filter(number__gt=after or 0)[: PAGE + 1])
    return Slice(found[:PAGE], bool(after), len(found) > PAGE)


def _restore_words(game: Game) -> None:
    """An announcement's words are a cache. It starts empty, and is emptied when a name must go."""
    loaded = LoadedGame(game)
    with disk.if_there_is_room():
        for post in game.posts.filter(topic__gt="", words=""):
            post.words = words_of(loaded, post)
            post.save(update_fields=["words"])
