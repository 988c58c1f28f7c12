"""What every response gets, and one thing that none may."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
View = Callable[[HttpRequest], HttpResponse]


def headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        # Pages hold secrets, which must not outlive a sign-out or a replacement in any cache.
        response.setdefault("Cache-Control", "no-store")
        # Signing in changes the session's key. Django answers a request that was already on its
        # way by deleting the cookie, which would cost a new guest their seat.
        if not (hasattr(request, "session") and request.session.modified):
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return middleware
