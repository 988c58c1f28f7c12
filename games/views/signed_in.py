"""Who is signed in. Nearly every request asks, so the usual case is read by fixed SQL."""

from functools import partial
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user, middleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.models import User
from games.models.rows import row_of


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: Any) -> None:
        request.user = SimpleLazyObject(partial(user_of, request))


def user_of(request: Any) -> User | AnonymousUser:
    """Who the request arrived as. It is no proxy, as `request.user` is, and so quicker to read."""
    if not hasattr(request, "_cached_user"):
        request._cached_user = _in_good_standing(request) or get_user(request)
    user: User | AnonymousUser = request._cached_user
    return user


def _in_good_standing(request: HttpRequest) -> User | None:
    """Django deals with the rest: visitors, bans, and sessions that a new password has ended."""
    session = request.session
    if SESSION_KEY not in session:
        return None
    user = row_of(User, "id = %s AND is_active", int(session[SESSION_KEY]))
    stored_hash = session.get(HASH_SESSION_KEY, "")
    if user and constant_time_compare(stored_hash, user.get_session_auth_hash()):
        return user
    return None
