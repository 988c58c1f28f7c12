"""Moments: the announcements that get the whole screen, one after another.

They are read off the thread, so a page that was closed finds them when it opens. Each has a
place, and a seat's holder is shown those after the last place that they have seen.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.fields import Json
from games.models import Post, ReadMark
from games.reads.loaded import LoadedGame
from games.reads.threads import PAGE
from games.reads.visibility import Viewer

_STEPS = ReadMark.MOMENTS_IN_A_POST

# The kind and the template of the moment that follows an announcement's flips, by its topic.
_AFTER_THE_FLIPS = {
    "voting_ended": ("hammer", "hammer"),
    "superposition/death_scene": None,
    "superposition/modkill": None,
    "superposition/no_lynch": ("dusk", "no_lynch"),
    "superposition/morning": ("dawn", "morning"),
    "gods/cals": ("dawn", "cals"),
    "gods/dusk": ("dusk", "recount"),
    "gods/dawn": ("dawn", "pointing"),
    "gods/modkill": ("flip", "modkill"),
    "closing": ("ending", "ending"),
}
# The same words stay on the table after these, so they pass unless the reader holds them.
_SECONDS = {"hammer": 4, "lot": 5, "dusk": 7, "dawn": 14}


@dataclass(frozen=True)
class Moment:
    kind: str
    name: str
    post: Post
    step: int
    details: Json = field(default_factory=dict)

    @property
    def place(self) -> int:
        return self.post.number * _STEPS + self.step

    @property
    def template(self) -> str:
        return f"moments/{self.name}.html"

    @property
    def seconds(self) -> int | None:
        """None for one that stays until it has been read."""
        return _SECONDS.get(self.kind)

    @property
    def is_in_the_thread(self) -> bool:
        """Whether every game page that is up to date shows its post."""
        return self.post.number > self.post.game.last_post - PAGE


def waiting_for(viewer: Viewer) -> list[Moment]:
    """Without a seat, these are the present ones, and the page knows which it has shown."""
    loaded = viewer.loaded
    if loaded.phase is None:
        return []
    if viewer.seat:
        seen = viewer.read_mark.moment if viewer.read_mark else 0
    else:
        seen = max(loaded.phase.first_post - 1, 0) * _STEPS - 1
    posts = loaded.once(_announcements_from, seen // _STEPS)
    unseen = [each for post in posts for each in _moments_of(post) if each.place > seen]
    since = _present_since(loaded, posts)
    missed = [each for each in unseen if each.post.number < since and each.name == "flip"]
    present = [each for each in unseen if _is_present(each, loaded, since)]
    # A mod may have undone an earlier hammer.
    undone = [each for each in present if each.kind == "hammer"][:-1]
    present = [each for each in present if each not in undone]
    return _folded(missed) + present if viewer.seat else present


def _announcements_from(loaded: LoadedGame, number: int) -> list[Post]:
    return list(loaded.game.posts.filter(topic__in=_AFTER_THE_FLIPS, number__gte=number))


def _moments_of(post: Post) -> Iterator[Moment]:
    deaths = post.data.get("deaths", ())
    if post.data.get("by_lot"):
        yield Moment("lot", "lot", post, -1)  # the place before its flip's
    for step, death in enumerate(deaths):
        yield Moment("flip", "flip", post, step, {"death": death, "of": len(deaths)})
    if last := _AFTER_THE_FLIPS[post.topic]:
        yield Moment(*last, post, len(deaths))


def _present_since(loaded: LoadedGame, posts: list[Post]) -> int:
    """The first post of what led to this phase, or to the end."""
    assert loaded.phase is not None
    if loaded.game.in_play:
        return loaded.phase.first_post
    moves = [post.number for post in posts if "/" in post.topic]
    return max(moves, default=posts[-1].number if posts else 0)


def _is_present(moment: Moment, loaded: LoadedGame, since: int) -> bool:
    post = moment.post
    phase = loaded.phase
    assert phase is not None
    if moment.kind == "hammer":
        if post.data["chosen"] is None:
            return False
        if not post.data["twilight"]:  # the day's result follows at once
            return post.number >= since - 1
        return post.phase_id == phase.pk and loaded.game.in_play and not phase.is_open
    if moment.kind == "ending":
        return bool(loaded.game.result)
    return post.number >= since and (moment.kind in ("lot", "flip") or loaded.game.in_play)


def _folded(flips: list[Moment]) -> list[Moment]:
    """Somebody who has been away gets the old flips on one screen."""
    if len(flips) < 2:
        return flips
    deaths = [flip.details["death"] for flip in flips]
    return [Moment("flip", "missed", flips[-1].post, flips[-1].step, {"deaths": deaths})]
