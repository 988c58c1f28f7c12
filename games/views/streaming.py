"""A long answer, sent as it is made."""

from collections.abc import AsyncIterator, Iterator

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse

from games.languages import Wording, worded, wording


def streamed(request: HttpRequest, pieces: Iterator[str]) -> StreamingHttpResponse:
    """Under ASGI, Django would read a plain iterator to its end before it sent any of it."""
    pieces = _each_worded(pieces, wording())
    is_asgi = isinstance(request, ASGIRequest)
    return StreamingHttpResponse(_one_by_one(pieces) if is_asgi else pieces)


def _each_worded(pieces: Iterator[str], wanted: Wording) -> Iterator[str]:
    """They are made after the middleware has ended, and perhaps each in another thread."""
    while True:
        with worded(wanted):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


async def _one_by_one(pieces: Iterator[str]) -> AsyncIterator[str]:
    @database_sync_to_async  # which gives the connection back after each piece
    def next_piece() -> str | None:
        return next(pieces, None)

    while (piece := await next_piece()) is not None:
        yield piece
