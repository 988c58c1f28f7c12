"""Each reader's own language."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from games import disk
from games.callers import is_for_the_api
from games.languages import Theme, Wording, usual_wording, worded
from games.models import User

View = Callable[[HttpRequest], HttpResponse]


def in_the_readers_language(get_response: View) -> View:
    """Django's own middleware knows no themes, and leaves its language in force afterwards."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_for_the_api(request):
            with worded(Wording(_asked_in_a_header(request), Theme.MAFIA.value)):
                return get_response(request)
        language = get_language_from_request(request)
        with worded(usual_wording(language)):
            response = get_response(request)
        if _is_a_page(response) and _names_a_language(request):
            _remember(getattr(request, "user", None), language)
        return response

    return middleware


def _asked_in_a_header(request: HttpRequest) -> str:
    """Cookies count for nothing in the API."""
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return get_language_from_request(without_cookies)


def _is_a_page(response: HttpResponse) -> bool:
    return response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")


def _names_a_language(request: HttpRequest) -> bool:
    return "Accept-Language" in request.headers or settings.LANGUAGE_COOKIE_NAME in request.COOKIES


def _remember(user: object, language: str) -> None:
    """Mail and pushes are in the language of the last page that their reader opened."""
    if isinstance(user, User) and user.language != language:
        with disk.if_there_is_room():
            User.objects.filter(pk=user.pk).update(language=language)
