"""The socket that a game's pages listen on. Nothing is ever written through it."""

import json
import time
from collections import Counter
from contextlib import suppress
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import Http404
from django.http.request import split_domain_port, validate_host

from games import limits
from games.live.frames import table_group, user_group
from games.visibility import viewer_of

FORBIDDEN, TOO_MANY = 4403, 4429
_SHORTEST_HEARTBEAT = 1.0

open_sockets: Counter[str] = Counter()
"""In this process, by user and by address."""


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class GameConsumer(AsyncWebsocketConsumer):
    counted_as: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    last_heartbeat = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            for who in self.counted_as:
                open_sockets[who] -= 1
                if not open_sockets[who]:
                    del open_sockets[who]
            for group in self.joined:
                with suppress(Exception):  # Redis may be down
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def connect(self) -> None:
        seen = await self.look() if _is_same_origin(dict(self.scope["headers"])) else None
        if seen is None:
            await self.close(FORBIDDEN)
            return
        game_id, self.user_id, _ = seen
        most = {f"address {(self.scope.get('client') or [''])[0]}": limits.SOCKETS_PER_ADDRESS}
        groups = [table_group(game_id)]
        if self.user_id:
            most[f"user {self.user_id}"] = limits.SOCKETS_PER_USER
            groups.append(user_group(game_id, self.user_id))
        if any(open_sockets[who] >= n * settings.LIMIT_SCALE for who, n in most.items()):
            await self.accept()  # a browser shows the reason only for an accepted socket
            await self.close(TOO_MANY)
            return
        self.counted_as, self.joined = tuple(most), tuple(groups)
        open_sockets.update(self.counted_as)
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answer a heartbeat with the numbers that the page should have reached."""
        if time.monotonic() - self.last_heartbeat < _SHORTEST_HEARTBEAT or not self.joined:
            return
        self.last_heartbeat = time.monotonic()
        seen = await self.look()
        if seen is None or seen[1] != self.user_id:
            await self.close(FORBIDDEN)
        else:
            await self.send(json.dumps({"cursors": seen[2]}))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would tidy database connections before each frame, which triples its cost.
        if message["type"] == "frame":
            await self.send(message["text"])
        else:
            await super().dispatch(message)

    async def look(self) -> tuple[int, int | None, dict[str, int]] | None:
        """The game, the user and their cursors, from the session as it is now."""
        store = import_module(settings.SESSION_ENGINE).SessionStore
        session = store(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = await get_user({"session": session})

        def read() -> tuple[int, int | None, dict[str, int]] | None:
            try:
                viewer = viewer_of(self.scope["url_route"]["kwargs"]["code"], user, session)
            except Http404:
                return None
            return viewer.table.game.pk, user.pk, viewer.cursors

        seen: tuple[int, int | None, dict[str, int]] | None = await database_sync_to_async(read)()
        return seen


def _is_same_origin(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the page must be one of ours."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    try:
        ours = origin == settings.SITE_URL or urlsplit(origin).netloc == host
    except ValueError:
        return False
    return ours and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
