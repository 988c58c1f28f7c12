"""Each reader's own language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from games.languages import usual_wording, worded

View = Callable[[HttpRequest], HttpResponse]


def in_the_readers_language(get_response: View) -> View:
    """Django's own middleware knows no themes, and leaves its language in force afterwards."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with worded(usual_wording(get_language_from_request(request))):
            return get_response(request)

    return middleware
