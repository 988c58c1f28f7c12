"""Drawing the graveyard's posts."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from games.graveyard import reads
from games.models import GravePost

register = template.Library()
register.filter("grave_writer", reads.writer_name)


@register.simple_tag(takes_context=True)
def grave_words(context: template.Context, post: GravePost) -> SafeString:
    """A quote's number leads to the graveyard's post of that number, and not to the table's."""
    home = reverse("graveyard", args=[context["game"].code])
    post_url = "#grave-{}" if context.get("standalone") else home + "posts/{}/"
    return mark_safe(post.as_html(post_url))
