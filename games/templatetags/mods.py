"""Lets a mod's other pages include parts of the dashboard."""

from django import template

from games.pages.dashboard import Dashboard
from games.pages.entered_day import EnteredDay
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer

register = template.Library()


@register.simple_tag(takes_context=True)
def dashboard_of(context: template.Context, viewer: Viewer) -> Dashboard:
    return context.get("dashboard") or Dashboard(viewer)


@register.simple_tag
def entered_day(loaded: LoadedGame) -> EnteredDay:
    return EnteredDay(loaded)
