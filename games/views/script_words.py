"""The scripts' catalogue, at an address that changes whenever its words do."""

import hashlib
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.languages import offered, usual_wording, worded

_FOR_GOOD = "public, max-age=31536000, immutable"


@require_safe
def catalogue(request: HttpRequest, language: str, checksum: str) -> HttpResponse:
    if language not in offered():
        raise Http404
    response = HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
    # During an upgrade, a page may ask for another release's. It gets these words, just once.
    if checksum == _checksum(language):
        response["Cache-Control"] = _FOR_GOOD
    return response


def catalogue_address(language: str) -> str:
    return reverse("script-words", args=[language, _checksum(language)])


@cache
def _script(language: str) -> bytes:
    with worded(usual_wording(language)):
        return JavaScriptCatalog(packages=["games"]).get(HttpRequest()).content


@cache
def _checksum(language: str) -> str:
    return hashlib.sha256(_script(language)).hexdigest()[:12]
