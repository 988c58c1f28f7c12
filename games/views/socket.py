"""The socket that a game's pages listen on. A page sends only heartbeats and read marks."""

import json
import time
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import DatabaseError
from django.http import Http404, HttpRequest
from django.http.request import split_domain_port, validate_host
from pydantic import BaseModel, Field, ValidationError
from redis import RedisError

from games import languages
from games.actions.languages import note_language
from games.actions.reading import move_marks_on
from games.delivery.listening import give_place_back, groups_of, take_place
from games.models.sessions import LastingSessionStore
from games.reads.visibility import Listener, Viewer, viewer_of

FORBIDDEN = 4403
TOO_MANY = 4429
_SHORTEST_HEARTBEAT = 1.0
_SECONDS_BETWEEN_MARKS = 3  # which keeps all of a user's sockets within limits.READ_MARKS
_TRUST_SECONDS = 300  # then the session is read again, in case of a sign-out


class Marks(BaseModel):
    post: int = Field(0, ge=0, lt=2**31)
    moment: int = Field(0, ge=0, lt=2**63)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class GameConsumer(AsyncWebsocketConsumer):
    counted_as: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    last_heartbeat = 0.0
    last_marks = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            give_place_back(self.counted_as)
            for group in self.joined:
                with suppress(Exception):  # Redis may be down
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def connect(self) -> None:
        listener = await self.identify() if _is_same_origin(dict(self.scope["headers"])) else None
        if listener is None:
            await self.close(FORBIDDEN)
            return
        self.listener = listener
        self.identified_at = time.monotonic()
        self.counted_as = take_place(self.scope, listener)
        if not self.counted_as:
            await self.accept()  # a browser shows the reason only for an accepted socket
            await self.close(TOO_MANY)
            return
        self.joined = groups_of(listener, [self.language])
        for group in self.joined:
            # With Redis down the socket still opens, and its heartbeat carries the page.
            with suppress(RedisError, OSError):
                await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.joined:
            return
        if time.monotonic() - self.identified_at > _TRUST_SECONDS:
            await self.check_still_welcome()
        if text_data and text_data.startswith("{"):
            await self.save_marks(text_data)
        else:
            await self.answer_heartbeat()

    async def answer_heartbeat(self) -> None:
        """With the numbers that the page should have reached."""
        if time.monotonic() - self.last_heartbeat < _SHORTEST_HEARTBEAT:
            return
        self.last_heartbeat = time.monotonic()
        with suppress(DatabaseError):  # with no answer, the page says that it is offline
            cursors = await database_sync_to_async(self.listener.cursors)()
            await self.send(json.dumps({"cursors": cursors}))

    async def save_marks(self, sent: str) -> None:
        """A request would cost five times the queries. With no answer, the page keeps them."""
        user_id = self.listener.user_id
        if user_id is None or time.monotonic() - self.last_marks < _SECONDS_BETWEEN_MARKS:
            return
        self.last_marks = time.monotonic()
        # Not on the shared thread, where a wait to write would hold up every heartbeat.
        save = database_sync_to_async(move_marks_on, thread_sensitive=False)
        with suppress(ValidationError, DatabaseError):
            marks = Marks.model_validate_json(sent)
            await save(user_id, self.listener.game_id, marks.post, marks.moment)
            await self.send(json.dumps({"marked": marks.model_dump()}))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would tidy database connections before each frame, which triples its cost.
        if message["type"] != "frame":
            await super().dispatch(message)
        elif self.joined:
            if message["recheck"]:
                await self.check_still_welcome()
            await self.send(message["text"])

    async def check_still_welcome(self) -> None:
        listener = await self.identify()
        if listener is None or listener.user_id != self.listener.user_id:
            await self.close(FORBIDDEN)
            raise StopConsumer
        self.listener = listener
        self.identified_at = time.monotonic()

    @property
    def language(self) -> str:
        """Its page's, which on a shared screen isn't the browser's."""
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        return asked if asked in languages.offered() else settings.LANGUAGE_CODE

    @database_sync_to_async
    def identify(self) -> Listener | None:
        try:
            viewer = self.viewer()
        except Http404:
            return None
        note_language(viewer.loaded.game, self.language)
        return self.listener_for(viewer)

    def viewer(self) -> Viewer:
        """From the session as it is now, and not as it was when the socket opened."""
        request = HttpRequest()
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = LastingSessionStore(key)
        code = self.scope["url_route"]["kwargs"]["code"]
        return viewer_of(code, get_user(request), request.session)

    def listener_for(self, viewer: Viewer) -> Listener:
        return Listener(
            viewer.loaded.game.pk,
            viewer.user.pk if viewer.user else None,
            bool(viewer.mod),
            in_graveyard=viewer.in_graveyard,
        )


def _is_same_origin(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the page must be one of ours."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    try:
        ours = origin == settings.SITE_URL or urlsplit(origin).netloc == host
    except ValueError:
        return False
    return ours and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
