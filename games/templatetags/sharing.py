"""Links that people share, and their Open Graph tags."""

from django import template
from django.conf import settings
from django.templatetags.static import static

from games import links
from games.models import Invitation
from games.pages import art
from games.pages.previews import preview_of

register = template.Library()
register.filter("sendable", links.sendable)
register.filter("handle", links.handle)


@register.filter
def link_from(invitation: Invitation, site: str) -> str:
    return site + links.sendable(invitation.get_absolute_url())


@register.inclusion_tag("parts/link_preview.html", takes_context=True)
def link_preview(context: template.Context) -> dict[str, object]:
    # An error page may have no request, or one for a host that isn't ours.
    picture = settings.SITE_URL + static(art.themed("preview.png"))
    preview = context.get("shared_as") or preview_of(context.get("game"))
    return {"preview": preview, "picture": picture}
