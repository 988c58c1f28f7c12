"""Opening a link whose key comes after `#`, where no proxy sees it.

The page at /link/ posts what follows the `#`, which is a path with a key in it. The key goes into
a cookie, and the browser to that same path with a handle in the key's place.
"""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext

from games import links
from games.refusals import Code, Refusal
from games.views.access import done, is_scripted

COOKIE = "qm_key"
_KEYED_PATH = re.compile(
    r"/(?P<kind>go|seat|join|join-group|invitation|unsubscribe|confirm-email|reset/[\w-]{1,30})"
    r"/(?P<key>[\w.-]{0,200}[\w-])/?(?P<query>\?[\w%/=&.-]{1,1000})?",
    re.ASCII,
)
_KEPT = timedelta(days=30)
_SIGN_IN_KEPT = timedelta(minutes=10)  # it must not wait for the browser's next user


def open_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return follow_link(request, unquote(request.POST.get("link", "")).rpartition("#")[2])
    return render(request, "open_link.html")


def follow_link(request: HttpRequest, path: str) -> HttpResponse:
    """Whether the key is good is for the page that it leads to."""
    found = _KEYED_PATH.search(path)
    if found is None:
        problem = gettext(
            "Part of this link was lost in copying. Open the whole of it, or ask for it again."
        )
        raise Refusal(Code.LINK_GONE, problem)
    kind = found["kind"]
    key = found["key"]
    place = f"/{kind}/{links.handle(key)}/"
    # A seat's page is bookmarked and passed to other browsers, so its address stays a whole link.
    rest = f"#/seat/{key}/" if kind == "seat" else found["query"] or ""
    response = done(request, place + rest, go=True)
    # For its own path alone, so one browser can hold several seats.
    response.set_cookie(
        COOKIE,
        key,
        max_age=_SIGN_IN_KEPT if kind.startswith(("go", "reset")) else _KEPT,
        path=place,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def key_behind(in_path: str, cookies: dict[str, str]) -> str:
    """Empty for a handle whose key this browser lacks. An older link has the key itself."""
    return cookies.get(COOKIE, "") if links.is_handle(in_path) else in_path


def keyed(
    view: Callable[..., HttpResponseBase], argument: str = "key"
) -> Callable[..., HttpResponseBase]:
    """Gives a view the key that its path has, or stands for."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if key := key_behind(kwargs[argument], request.COOKIES):
            return view(request, **kwargs | {argument: key})
        if is_scripted(request):
            raise Http404
        return render(request, "open_link.html")

    return wrapped
