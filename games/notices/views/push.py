"""What a browser asks of the site for Web Push."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.models import User
from games.notices.actions import subscriptions
from games.notices.delivery.push.waiting import call_off
from games.refusals import Code, Forbidden

_MOST_SHOWN = 100


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not under /static/, as a worker reaches only the pages below its own address."""
    script = (settings.ASSETS / "static/js/notices/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    sent = [request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")]
    is_new = subscriptions.subscribe(_person(request), request.session.session_key or "", *sent)
    return JsonResponse({"is_new": is_new})


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(_person(request), request.session.session_key or "")
    return JsonResponse({})


@require_POST
def shown(request: HttpRequest) -> HttpResponse:
    """A page has shown these to someone who was looking at it."""
    user = _person(request)
    limits.READ_MARKS.spend(user.pk)
    call_off(user, re.findall(r"[\w-]+", request.POST.get("pushes", ""))[:_MOST_SHOWN])
    return JsonResponse({})


def _person(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise Forbidden(
            Code.NOT_ALLOWED, gettext("Notifications are for players. Join a game or sign in.")
        )
    return request.user
