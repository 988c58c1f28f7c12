"""What a request is told when the line is full. No middleware has run, and no query may."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from games.callers import is_for_the_api
from games.refusals import Code, Refusal
from games.views.access import is_scripted
from games.views.errors import as_json


def too_busy(request: HttpRequest, wait: int) -> HttpResponse:
    refusal = Refusal(
        Code.BUSY, gettext("The site is too busy just now. Try again in a few seconds.")
    )
    headers = {"Retry-After": wait}
    if is_scripted(request) or is_for_the_api(request):
        return JsonResponse(as_json(refusal), status=503, headers=headers)
    is_a_form = request.method == "POST"
    if not is_a_form:
        headers["Refresh"] = wait
    page = render_to_string("busy.html", {"is_a_form": is_a_form})
    return HttpResponse(page, status=503, headers=headers)
