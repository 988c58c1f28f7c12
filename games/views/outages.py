"""What a request is told while the disk is full or the site is held, and after an outage."""

import sys

from django.core.signals import got_request_exception
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from games import disk
from games.callers import is_for_the_api
from games.jobs import outages
from games.reads.hold import is_held
from games.refusals import Code, Refusal
from games.views.access import View, is_scripted
from games.views.errors import as_json

_FOUND_NO_ROOM = "games.found_no_room"


def mind_outages(get_response: View) -> View:
    """It stands outside the request's transaction, whose commit is what usually fails."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            try:
                outages.end_any_outage()
            except DatabaseError as error:
                if not disk.is_the_cause(error):
                    raise
                return _no_room(request)
        request.META["disk_problem"] = gettext(disk.PROBLEM) if disk.seen_full.is_set() else ""
        # Asked again, as the operator may have ended the hold since the last pulse.
        request.META["is_held"] = outages.last_pulse.was_held and is_held()
        stamp = _stamp(request.META["is_held"])
        request.META["site_stamp"] = stamp
        if request.GET.get("site_stamp", stamp) != stamp:
            return JsonResponse({"reload": True})
        response = get_response(request)
        return _no_room(request) if _FOUND_NO_ROOM in request.META else response

    return middleware


def _stamp(held: bool) -> str:
    """A page with another may show posts that a restore has undone, or a hold that is over."""
    restored_at = outages.last_pulse.restored_at
    return f"{restored_at.timestamp() if restored_at else 0}-{held:d}"


@receiver(got_request_exception)
def _look_at_the_cause(request: HttpRequest | None, **_: object) -> None:
    if request is not None and disk.is_the_cause(sys.exc_info()[1]):
        request.META[_FOUND_NO_ROOM] = True


def _no_room(request: HttpRequest) -> HttpResponse:
    disk.note_full()
    refusal = Refusal(Code.DISK_FULL, gettext(disk.PROBLEM))
    headers = {"Retry-After": "30"}
    if is_scripted(request) or is_for_the_api(request):
        return JsonResponse(as_json(refusal), status=503, headers=headers)
    typed = request.POST.get("text") or request.POST.get("reason", "")
    # Without the request, whose session may not have been read.
    page = render_to_string("refused.html", {"refusal": refusal, "typed": typed})
    return HttpResponse(page, status=503, headers=headers)
