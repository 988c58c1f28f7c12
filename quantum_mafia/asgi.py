import gc
import os
from importlib import import_module
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quantum_mafia.settings")
django.setup(set_prefix=False)

from games.api.streams import end_streams_on_signals, keep_streams_open  # noqa: E402
from games.desk.views.socket import SeatLinkConsumer  # noqa: E402
from games.jobs.lifespan import lifespan  # noqa: E402
from games.views.socket import GameConsumer, NoSuchSocket  # noqa: E402
from quantum_mafia.handler import OneHopHandler  # noqa: E402
from quantum_mafia.request_size import limit_request_size  # noqa: E402
from quantum_mafia.sqlite.base import keeping_connections  # noqa: E402


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    # Each full collection walks every open socket, and holds up all requests meanwhile.
    import_module(settings.ROOT_URLCONF)  # and with it the views, so that they are frozen too
    gc.freeze()
    gc.set_threshold(20_000)
    with keeping_connections():
        await lifespan(scope, receive, send)


_pages = OneHopHandler()
_sockets = URLRouter(
    [
        path("games/<slug:code>/socket", GameConsumer.as_asgi()),
        path("games/<slug:code>/graveyard/socket", GameConsumer.as_asgi()),
        path("seat/<slug:key>/socket", SeatLinkConsumer.as_asgi()),
        re_path("", NoSuchSocket.as_asgi()),
    ]
)
application = ProtocolTypeRouter(
    {
        "http": limit_request_size(keep_streams_open(_pages)),
        "websocket": CookieMiddleware(_sockets),
        "lifespan": end_streams_on_signals(_lifespan),
    }
)
