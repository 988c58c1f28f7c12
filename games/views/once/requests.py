"""What makes two requests the same one: their client, `once`, path and content."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.callers import is_for_the_api, outside_id_of
from games.models.lasting_key import lasting_key

FIELD = "once"
HEADER = "Idempotency-Key"
FORM_PREFIX = "form-"  # of a `once` that came with the page, and so may be used for several intents
# A page renews these by itself, so a retry may well carry newer ones.
_NOT_CONTENT = {FIELD, "csrfmiddlewaretoken", "seen"}
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


@dataclass(frozen=True)
class Intent:
    """Nothing here is stored, so the database alone can't lead back to an answer."""

    once: str
    authorization: str
    cookies: dict[str, str]
    path: str
    content: str

    @property
    def key(self) -> str:
        return self._digest("key", self.path, self.content).hex()

    @property
    def secret(self) -> bytes:
        return self._digest("secret", self.path, self.content)

    @property
    def form(self) -> str:
        """The same for every use of one drawn form. Blank for a `once` that the client made."""
        return self._digest("form").hex() if self.once.startswith(FORM_PREFIX) else ""

    def after(self, response: HttpResponse) -> "Intent":
        """The same request, as its client would send it once it has the response's cookies."""
        cookies = {
            name: response.cookies[name].value if name in response.cookies else value
            for name, value in self.cookies.items()
        }
        return replace(self, cookies=cookies)

    def _digest(self, purpose: str, *more: str) -> bytes:
        parts = json.dumps([self.once, self.authorization, self.cookies, *more])
        return salted_hmac(f"once.{purpose}", parts, lasting_key(), algorithm="sha256").digest()


def intent_of(request: HttpRequest) -> Intent | None:
    """None without a `once`, or with nothing to tell this client from any other."""
    if is_for_the_api(request):
        return _intent_of_a_program(request)
    once = request.headers.get(HEADER) or request.POST.get(FIELD)
    authorization = request.headers.get("Authorization", "")
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    cookies = {name: request.COOKIES.get(name, "") for name in names}
    if not once or not (authorization or any(cookies.values())):
        return None
    return Intent(once, authorization, cookies, request.get_full_path(), _content(request))


def _intent_of_a_program(request: HttpRequest) -> Intent | None:
    """The API reads no cookie and no form, so neither can make a retry a new request."""
    key = request.headers.get(HEADER)
    authorization = request.headers.get("Authorization")
    if not key or not authorization:
        return None
    content = hashlib.sha256(request.body).hexdigest() + outside_id_of(request)
    # The prefix keeps a program's key from being taken for a form's.
    return Intent(f"api-{key}", authorization, {}, request.get_full_path(), content)


def _content(request: HttpRequest) -> str:
    """A form is compared by its fields, as each sending has its own multipart boundary."""
    if request.content_type not in _FORM_TYPES:
        return hashlib.sha256(request.body).hexdigest()
    fields = {name: values for name, values in request.POST.lists() if name not in _NOT_CONTENT}
    files = {name: list(map(_file_digest, sent)) for name, sent in request.FILES.lists()}
    return json.dumps([fields, files], sort_keys=True)


def _file_digest(file: Any) -> str:
    digest = hashlib.file_digest(file.file, "sha256").hexdigest()
    file.seek(0)
    return digest
