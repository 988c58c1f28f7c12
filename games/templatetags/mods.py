"""Lets a mod's other pages include parts of the dashboard."""

from django import template

from games.pages.dashboard import Dashboard
from games.pages.entered_day import EnteredDay
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer

register = template.Library()
_MOST_IN_A_MENU = 15


@register.simple_tag(takes_context=True)
def dashboard_of(context: template.Context, viewer: Viewer) -> Dashboard:
    return context.get("dashboard") or Dashboard(viewer)


@register.simple_tag
def entered_day(loaded: LoadedGame) -> EnteredDay:
    return EnteredDay(loaded)


@register.simple_tag(takes_context=True)
def has_full_menus(context: template.Context) -> bool:
    """With every name in every cell, a page grows as the square of the players."""
    is_asked_for = context["request"].GET.get("menus") == "full"
    return is_asked_for or len(context["loaded"].living) <= _MOST_IN_A_MENU
