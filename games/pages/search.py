"""Searching a thread, and reading one player's posts."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, QuerySet

from games import disk
from games.delivery.words import words_of
from games.languages import wording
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
        wanted = terms(query)
        written = Q(*(Q(words__contains=term) for term in wanted), topic="")
        announced = [
            number
            for number, words in _announcements(game)
            if all(term in words for term in wanted)
        ]
        posts = posts.filter(written | Q(number__in=announced), hidden_because="")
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


def _announcements(game: Game) -> Iterator[tuple[int, str]]:
    """Each one's number, and its words as this reader sees them.

    Its `words` are a cache, with a line for each language that has been searched in. It starts
    empty, and is emptied when a name must go.
    """
    loaded = LoadedGame(game)
    start = f"\n{' '.join(wording())}\t"
    for post in game.posts.filter(topic__gt=""):
        if start not in post.words:
            as_read = game.posts.filter(pk=post.pk, words=post.words)
            post.words += start + words_of(loaded, post)
            with disk.if_there_is_room():
                as_read.update(words=post.words)
        yield post.number, post.words.partition(start)[2].partition("\n")[0]
