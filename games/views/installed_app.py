"""The site as an app on a home screen: its manifest, and signing in there."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.accounts import guests
from games.callers import address_of
from games.languages import wording
from games.views.access import next_path
from games.views.keyed_links import follow_link

_NIGHT = "#150f20"  # the dark theme's page, and the icons' ground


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
        "lang": wording().language,
        "name": gettext("Quantum Mafia"),
        # Translators: The site's name under its icon on a home screen: 12 letters at most.
        "short_name": gettext("Q Mafia"),
        "description": gettext("Mafia, where nobody has a role. Yet."),
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_POST
def paste_link(request: HttpRequest) -> HttpResponse:
    """An installed site has no address bar, and on an iPhone it has cookies of its own."""
    limits.SIGN_INS.spend(address_of(request))
    found = re.search(r"/go/([\w-]{1,32})(?![\w-])", request.POST.get("link", ""), re.ASCII)
    guest = guests.owner_of_link(found[1] if found else "")
    return follow_link(request, guest.sign_in_path(next_path(request)))
