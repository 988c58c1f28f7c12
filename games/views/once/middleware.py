"""One transaction around a write, its session and its receipt: all are stored, or none is."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve

from games.callers import is_for_the_api
from games.delivery import bursts
from games.locks.transactions import RequestTransaction
from games.refusals import Code, Refusal
from games.views.access import View, is_scripted
from games.views.errors import as_json
from games.views.once import receipts
from games.views.once.requests import Intent, intent_of

_LATE = "games.once.late"
_DONE_EARLIER = "This request was carried out earlier, and only once."
HARMLESS = {"preview", "estimate", "mark-read", "show-turn", "upload"}
"""Routes that do no harm when repeated. They are sent often, or wait for a task."""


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
        receipt = receipts.find(intent)
        if receipt is None:
            response, counted = self._carry_out(request, intent)
            # A twin may have got in first, and then be the reason for a refusal.
            receipt = None if counted else receipts.find(intent)
            if receipt is None:
                return response
        repeat = receipts.first_answer(intent, receipt)
        if repeat is None:
            request.META[_LATE] = True
            repeat = self.get_response(request)
        repeat["Idempotent-Replayed"] = "true"
        return repeat

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        """A late repeat is stopped only here, where its page can know who is signed in."""
        if _LATE not in request.META:
            return None
        if is_for_the_api(request):
            done = Refusal(Code.ALREADY_SO, _DONE_EARLIER)
            return JsonResponse(as_json(done), status=done.status)
        if is_scripted(request):
            return JsonResponse({"go": False, "already": True})
        return render(request, "already.html", status=409)

    def _carry_out(self, request: HttpRequest, intent: Intent) -> tuple[HttpResponse, bool]:
        """Also says whether it counted. Twins may both be carried out, but only one commits."""
        counted = False

        def claim_early() -> None:
            nonlocal counted
            counted = receipts.claim(intent)
            if not counted:
                raise Refusal(Code.ALREADY_SO, _DONE_EARLIER)

        with RequestTransaction(seal=claim_early) as writing:
            response = self.get_response(request)
            if writing.has_ended:
                if _went_through(response):
                    receipts.add_answer(intent, response)
            elif response.status_code >= 500:
                transaction.set_rollback(True)
            elif _went_through(response):
                counted = receipts.claim(intent, response)
                transaction.set_rollback(not counted)
        return response, counted


def _is_harmless(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).url_name in HARMLESS
    except Resolver404:
        return True


def _went_through(response: HttpResponse) -> bool:
    """A write is answered by a redirect or by data. A page is its form again, with the errors."""
    is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
    return response.status_code < 400 and not is_page
