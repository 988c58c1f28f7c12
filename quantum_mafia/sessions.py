"""Sessions that last as long as they are used. A guest may have nothing else."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import disk
from games.models import User
from games.models.rows import row_of
from games.models.sessions import LastingSessionStore

_RENEW_AFTER = timedelta(days=1)
_OLD_KEY_KEPT = timedelta(hours=1)


class SessionStore(LastingSessionStore):
    stored_expiry: datetime | None = None

    def _get_session_from_db(self) -> Any:
        """As Django's, but by fixed SQL, as every request reads it."""
        row: Any = row_of(self.model, "session_key = %s", self.session_key)
        if row is None or row.expire_date <= timezone.now():
            self._session_key = None
            self.stored_expiry = None
            return None
        self.stored_expiry = row.expire_date
        return row

    def cycle_key(self) -> None:
        """A visitor's old key keeps its invitations, in case the new one never reaches them."""
        if SESSION_KEY in self:
            super().cycle_key()
            return
        old = self.model.objects.filter(pk=self.session_key)
        old.update(expire_date=timezone.now() + _OLD_KEY_KEPT)
        self.create()

    def renew(self) -> bool:
        """Only the date is written, so as not to undo what another request has just stored."""
        expiry = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        if self.stored_expiry is None or expiry - self.stored_expiry < _RENEW_AFTER:
            return False
        if SESSION_KEY not in self:  # it may be a visitor's old key, and must not displace the new
            return False
        return bool(self.model.objects.filter(pk=self.session_key).update(expire_date=expiry))


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session = request.session
        if session.modified or response.status_code >= 500:
            return response
        # Signing in changes the session's key. Django answers a request that was already on its
        # way by deleting the cookie, which would cost a new guest their seat.
        response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        with disk.if_there_is_room():
            if isinstance(session, SessionStore) and session.renew():
                _renew_cookie(session, response)
                # Guests who have no game are cleaned up by this date.
                guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True)
                guest.update(last_login=timezone.now())
        return response


def _renew_cookie(session: SessionStore, response: HttpResponse) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        str(session.session_key),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
