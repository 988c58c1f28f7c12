"""A review's keys, in the reader's words. The `names` given here are HTML, one for each seat."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.safestring import SafeString, mark_safe

from engine.contract import ReviewStep, review
from engine.fields import Json
from engine.gods import narration, titles
from engine.gods.realm import Happening
from engine.superposition import reasons
from engine.superposition.news import with_titles
from engine.superposition.review_shapes import Fate
from engine.superposition.roles.role import Role
from engine.superposition.roles.table import ROLES, plain_role_title, role_title
from games.templatetags.replay import person

register = template.Library()
register.filter("job_title", titles.job_title)
register.filter("side_title", titles.side_title)
register.filter("status_title", titles.status_title)
register.filter("title_of_role", role_title)
register.filter("plain_title_of_role", plain_role_title)


@register.filter
def step_label(step: ReviewStep, names: Sequence[SafeString]) -> SafeString:
    return mark_safe(review.step_label(step, names))


@register.filter
def happening_told(happening: Happening, names: Sequence[SafeString]) -> SafeString:
    return mark_safe(narration.sentence(happening, names))


@register.filter
def fate_told(fate: Fate, names: Sequence[SafeString]) -> SafeString:
    return mark_safe(reasons.sentence(fate, names))


@register.filter
def fate_caption(fate: Fate, names: Sequence[SafeString]) -> SafeString:
    return mark_safe(reasons.caption(fate, names))


@register.filter
def titled(told: Json) -> Json:
    """A flip or a step, with the titles of its roles."""
    return with_titles(told)


@register.simple_tag
def town_role(key: str) -> Role:
    return ROLES[key]


@register.simple_tag(takes_context=True)
def everyone(context: template.Context) -> list[SafeString]:
    """Names with their faces."""
    return [person(context, seat) for seat in range(len(context["shown_names"]))]


@register.filter
def at_seats(names: Sequence[SafeString], seats: Iterable[int]) -> list[SafeString]:
    return [names[seat] for seat in seats]
