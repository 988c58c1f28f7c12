"""One transaction around a write, its session and its receipt: all are stored, or none is."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve

from games.callers import is_for_the_api
from games.delivery import bursts
from games.models.site import Receipt
from games.refusals import Code, Refusal
from games.views.access import View, is_scripted
from games.views.errors import as_json
from games.views.once import receipts
from games.views.once.requests import Intent, intent_of

_LATE = "games.once.late"
HARMLESS = {"preview", "estimate", "mark-read", "show-turn", "upload"}
"""Routes that do no harm when repeated. They are sent often, or wait too long to hold a lock."""


class CountOnce:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or _is_harmless(request):
            return self.get_response(request)
        with bursts.writing():
            intent = intent_of(request)
            return self._once(request, intent) if intent else self.get_response(request)

    def _once(self, request: HttpRequest, intent: Intent) -> HttpResponse:
        with transaction.atomic():
            # A twin that arrives meanwhile waits here: on this key, or on SQLite's one lock.
            receipt, is_first = receipts.claim(intent)
            if is_first:
                return self._carry_out(request, intent, receipt)
        response = receipts.first_answer(intent, receipt)
        if response is None:
            request.META[_LATE] = True
            response = self.get_response(request)
        response["Idempotent-Replayed"] = "true"
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        """A late repeat is stopped only here, where its page can know who is signed in."""
        if _LATE not in request.META:
            return None
        if is_for_the_api(request):
            done = Refusal(Code.ALREADY_SO, "This request was carried out earlier, and only once.")
            return JsonResponse(as_json(done), status=done.status)
        if is_scripted(request):
            return JsonResponse({"go": False, "already": True})
        return render(request, "already.html", status=409)

    def _carry_out(self, request: HttpRequest, intent: Intent, receipt: Receipt) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code >= 500:
            transaction.set_rollback(True)
        elif _went_through(response):
            receipts.keep(intent, response)
        else:
            receipt.delete()  # it may succeed next time, and what it spent of a limit stands
        return response


def _is_harmless(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).url_name in HARMLESS
    except Resolver404:
        return True


def _went_through(response: HttpResponse) -> bool:
    """A write is answered by a redirect or by data. A page is its form again, with the errors."""
    is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
    return response.status_code < 400 and not is_page
