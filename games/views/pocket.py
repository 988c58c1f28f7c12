"""The site in a pocket: installing it, signing in there, and Web Push."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.accounts import guests, subscriptions
from games.callers import address_of
from games.delivery.push.waiting import call_off
from games.models import User
from games.refusals import Code, Forbidden
from games.views.access import next_path
from games.views.keyed_links import follow_link

_NIGHT = "#150f20"  # the dark theme's page, and the icons' ground
_MOST_SHOWN = 100


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"art/app/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Quantum Mafia",
        "short_name": "Q Mafia",
        "description": "Mafia, where nobody has a role. Yet.",
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not under /static/, as a worker reaches only the pages below its own address."""
    script = (settings.ASSETS / "static/js/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_POST
def paste_link(request: HttpRequest) -> HttpResponse:
    """An installed site has no address bar, and on an iPhone it has cookies of its own."""
    limits.SIGN_INS.spend(address_of(request))
    found = re.search(r"/go/([\w-]{1,32})(?![\w-])", request.POST.get("link", ""), re.ASCII)
    guest = guests.owner_of_link(found[1] if found else "")
    return follow_link(request, guest.sign_in_path(next_path(request)))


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
        raise Forbidden(Code.NOT_ALLOWED, "Notifications are for players. Join a game or sign in.")
    return request.user
