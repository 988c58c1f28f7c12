"""Reading a thread. Pages go by post number, so that a long game costs no more than a short one."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Game, Post
from games.reads.loaded import LoadedGame

PAGE = 50


@dataclass
class Slice:
    posts: list[Post]
    has_earlier: bool
    has_later: bool


def posts_of(game: Game) -> QuerySet[Post]:
    return game.posts.select_related("phase", "user").defer("words")


def latest_posts(game: Game) -> list[Post]:
    return list(posts_of(game).filter(number__range=(game.last_post - PAGE + 1, game.last_post)))


def page_of(number: int) -> int:
    return max(number - 1, 0) // PAGE + 1


def page(game: Game, number: int) -> Slice:
    posts = posts_of(game).filter(number__range=((number - 1) * PAGE + 1, number * PAGE))
    return Slice(list(posts), number > 1, number < page_of(game.last_post))


def headline_of(loaded: LoadedGame) -> Post | None:
    """The announcement that led to this phase."""
    if loaded.phase is None or not loaded.game.in_play:
        return None
    post = posts_of(loaded.game).filter(number=loaded.phase.first_post).first()
    return post if post and "/" in post.topic else None
