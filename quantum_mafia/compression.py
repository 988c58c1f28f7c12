"""Compressing answers, without their length telling what is in them. See docs/internals.md."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.crypto import salted_hmac

_PAGES_AND_DATA = ("text/html", "application/json")  # both may end in any number of spaces
_OTHER_TEXT = ("text/css", "text/csv", "text/javascript", "text/plain", "image/svg+xml")
_GZIP_HEADER = 10  # bytes, after which Django has begun a file name that no reader uses
_LEAST_STEP = 1024
_TOO_SHORT = 200  # for Django to compress


class Compression(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Compressing makes a file's ETag weak, and WhiteNoise knows only its strong one."""
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        kind = response.get("Content-Type", "").partition(";")[0]
        if kind not in _PAGES_AND_DATA + _OTHER_TEXT or response.has_header("Content-Range"):
            return response
        if request.path.startswith(settings.STATIC_URL) and response.streaming:
            return super().process_response(request, response)
        if not isinstance(response, HttpResponse) or len(response.content) < _TOO_SHORT:
            return response
        # Another site can have a browser ask as often as it likes, with its guess in the address.
        if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
            if kind in _PAGES_AND_DATA:
                _pad(request, response, at=len(response.content))
        elif super().process_response(request, response).get("Content-Encoding") == "gzip":
            _pad(request, response, at=_GZIP_HEADER)
        return response


def _pad(request: HttpRequest, response: HttpResponse, at: int) -> None:
    """Round the length up to a step, after adding two amounts of less than a step.

    The random one hides a change of a few bytes, even at a step's edge. The reader's own is the
    same each time, so no average of many answers lets two readers' lengths be compared.
    """
    body = response.content
    step = max(_LEAST_STEP, 2 ** len(body).bit_length() // 8)
    least = len(body) + secrets.randbelow(step) + _readers_own(request) % step
    padding = least + -least % step - len(body)
    response.content = body[:at] + b" " * padding + body[at:]
    response["Content-Length"] = len(response.content)


def _readers_own(request: HttpRequest) -> int:
    """It differs by path, so that it can't be learnt from a page whose length is known."""
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    reader = f"{session} {request.headers.get('Authorization', '')} {request.path}"
    return int.from_bytes(salted_hmac("compression", reader, algorithm="sha256").digest())
