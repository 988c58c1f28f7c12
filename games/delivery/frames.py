"""What an update sends to open pages.

Public posts and panels are rendered once for each language in use. A private frame holds only a
number: the page then fetches its panels, and its rights are checked again at that moment.
"""

import json
import logging
from collections.abc import Collection, Sequence
from typing import Literal

from django.template.loader import render_to_string

from engine.fields import Json
from games.delivery import shared_panels, texts
from games.languages import Wording, worded
from games.models import Event, Post
from games.reads.loaded import LoadedGame
from games.reads.tallies import tally_of

log = logging.getLogger(__name__)

Part = Literal["seats", "chat", "confirmed", "ending"]
"""What a frame can show by itself, besides posts, votes, points and lock-ins."""

Frame = tuple[str, str]
"""A group, and the text for its sockets."""


def table_group(game_id: int, language: str) -> str:
    return f"game.{game_id}.{language}"


def user_group(game_id: int, user_id: int) -> str:
    """By user and not by seat, so that a replaced player's sockets fall silent by themselves."""
    return f"game.{game_id}.user.{user_id}"


def link_group(game_id: int, seat_id: int) -> str:
    return f"game.{game_id}.link.{seat_id}"


def token_group(token_id: int) -> str:
    return f"token.{token_id}"


def rendered_posts(loaded: LoadedGame, posts: Sequence[Post]) -> list[Json]:
    context = {"loaded": loaded, "game": loaded.game}
    return [
        {
            "number": post.number,
            "html": texts.unindented(
                render_to_string("thread/post.html", context | {"post": post})
            ),
        }
        for post in posts
    ]


def frames_for(
    loaded: LoadedGame,
    events: Sequence[Event],
    posts: Sequence[Post],
    before: LoadedGame | None,
    stale: Collection[int],
) -> list[Frame]:
    game = loaded.game
    frames = []
    if public := [event for event in events if event.audience == Event.Audience.EVERYONE]:
        for language in game.languages_in_use or [game.wording.language]:
            with worded(Wording(language, game.theme)):
                frame = _public_frame(loaded, public, posts, before)
            frames.append((table_group(game.pk, language), texts.as_json(frame)))
    if _is_a_refresh(public):
        events = ()  # every page fetches anyway, and needs no number of its own
    if game.kind.has_desk:
        latest = {event.seat_id: event.number for event in events if event.seat_id}
        for seat_id, number in latest.items():
            frames.append((link_group(game.pk, seat_id), json.dumps({"cursors": {"seat": number}})))
    private: dict[int, Json] = {user_id: {"refresh": True} for user_id in stale}
    for event in events:
        if event.seat and event.seat.user_id and event.seat.user_id not in stale:
            private[event.seat.user_id] = {"cursors": {"seat": event.number}}
        elif event.audience == Event.Audience.MODS:
            private |= {mod.user_id: {"cursors": {"mods": event.number}} for mod in loaded.mods}
    return frames + [(user_group(game.pk, user), json.dumps(f)) for user, f in private.items()]


def _is_a_refresh(public: Sequence[Event]) -> bool:
    return any(event.kind == "refresh" and "part" not in event.data for event in public)


def _public_frame(
    loaded: LoadedGame, events: Sequence[Event], posts: Sequence[Post], before: LoadedGame | None
) -> Json:
    numbers = {"after": events[0].number - 1, "cursors": {"everyone": events[-1].number}}
    try:
        return numbers | _rendered(loaded, events, posts, before)
    except Exception:
        log.exception("game %s has a frame that can't be rendered", loaded.game.pk)
        return {"refresh": True}  # the pages then fetch what they missed


def _rendered(
    loaded: LoadedGame, events: Sequence[Event], posts: Sequence[Post], before: LoadedGame | None
) -> Json:
    kinds = {event.kind for event in events}
    redrawn = [event.data for event in events if event.kind == "refresh"]
    parts = {data.get("part") for data in redrawn}
    frame: Json = {"panels": {}, "refresh": _is_a_refresh(events)}
    board: dict[str, str] = {}
    if frame["refresh"]:
        # These wait for the page's own panels, so that it never shows half of each phase.
        if loaded.phase:
            frame["shared"] = texts.as_rows(
                shared_panels.of_the_table(loaded, shared_panels.AFTER_A_REFRESH)
            )
        return frame | {"posts": _shortened(loaded, posts, None)}
    if kinds & {"count", "pointed"}:
        board = _moved_by_a_vote(loaded)
        frame["patches"] = _patches(board, _moved_by_a_vote(before) if before else {})
    elif "locked" in kinds or "confirmed" in parts:
        frame["tally"] = tally_of(loaded)
    if "seats" in parts:
        frame["panels"] = shared_panels.of_the_lobby(loaded)
    if parts & {"seats", "chat"}:
        ids = {data["line"] for data in redrawn if "line" in data}
        seats = {data["seat"] for data in redrawn if "seat" in data}
        frame["lines"] = shared_panels.chat_lines(loaded, ids, seats)
    if "ending" in parts:
        frame["ending"] = True
    if any(post.is_claim for post in posts):
        frame["claimed"] = True
    return frame | {"posts": _shortened(loaded, posts, board.get("count"))}


def _moved_by_a_vote(loaded: LoadedGame) -> dict[str, str]:
    panels = shared_panels.of_the_table(loaded, shared_panels.AFTER_A_VOTE)
    return panels | {"tally": texts.as_json(tally_of(loaded))}


def _patches(new: dict[str, str], old: dict[str, str]) -> Json:
    changed = [name for name in new if new[name] != old.get(name)]
    return {name: texts.as_patch(new[name], old.get(name, "")) for name in changed}


def _shortened(loaded: LoadedGame, posts: Sequence[Post], count: str | None) -> list[Json]:
    """Announcements grow with the table. One that repeats the count is copied from that panel."""
    drawn = rendered_posts(loaded, posts)
    for post, each in zip(posts, drawn, strict=True):
        if count and "count" in post.data:
            each["from_count"] = texts.as_patch(each.pop("html"), count)
        elif "/" in post.topic:  # a phase's result
            each["rows"] = texts.as_rows({"html": each.pop("html")})
    return drawn
