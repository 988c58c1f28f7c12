"""Refusals, as the script and as a plain browser need them."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.defaults import page_not_found

from engine.fields import Json
from games.refusals import Code, Refusal
from games.views.access import is_scripted


class Refusals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if error.code == Code.NOT_A_MOD:  # dismissed while waiting for the lock
            return page_not_found(request, Http404())
        return refused(request, error, error.status)


def as_json(refusal: Refusal) -> Json:
    fixes = [{"label": fix.label, "text": fix.text} for fix in refusal.fixes]
    return {
        "problem": str(refusal),
        "code": refusal.code,
        "fixes": fixes,
        "override": refusal.override,
    }


def refused(request: HttpRequest, refusal: Refusal, status: int) -> HttpResponse:
    if is_scripted(request):
        return JsonResponse(as_json(refusal), status=status)
    typed = request.POST.get("text") or request.POST.get("reason", "")
    return render(request, "refused.html", {"refusal": refusal, "typed": typed}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = gettext(
        "This page is from before you last signed in or out, or cookies are turned off."
        " Reload it and try again."
    )
    return refused(request, Refusal(Code.STALE, message), 403)
