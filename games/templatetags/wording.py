"""Filters that every template has. Stored data refers to seats by number, and these name them."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from engine.fields import Json
from engine.lists import in_a_row
from engine.phases import phase_title
from engine.words import grouped
from games import markup, paces, zones
from games.models import AuditEntry, Event, FormerPlayer, Game, Message, Post, Seat
from games.models.audit import LogWording
from games.models.causes import worded_reason
from games.pages import charts, clipboard, replays
from games.reads import announcements
from games.reads.loaded import LoadedGame
from games.reads.openings import changes_to
from games.templatetags.lists import as_names

register = template.Library()
register.filter("grouped", grouped)
register.filter("spelled", paces.spelled)
register.filter("phase_title", phase_title)
register.filter("reason", worded_reason)
register.filter("short_date", zones.short_date)
register.filter("worlds_chart", replays.worlds_chart)
register.filter("player_charts", replays.player_charts)
register.filter("changes", changes_to)
register.filter("count_as_text", clipboard.count_as_text)
register.filter("scoreboard_as_text", clipboard.scoreboard_as_text)


@register.filter
def name(loaded: LoadedGame, candidate: int) -> str:
    return loaded.name_of(candidate)


@register.filter
def as_of(loaded: LoadedGame, post_number: int) -> LoadedGame:
    return loaded.as_of(post_number)


@register.filter
def held_by(loaded: LoadedGame, data: Json) -> str:
    """The name that a seat had at the time."""
    return loaded.holder(loaded.seats[data["seat"]], data["tenure"]).name


@register.filter
def held_before(loaded: LoadedGame, data: Json) -> str:
    return held_by(loaded, data | {"tenure": data["tenure"] - 1})


@register.filter
def author(loaded: LoadedGame, post: Post | Message) -> Seat | FormerPlayer | None:
    seat = loaded.seat_by_id(post.seat_id)
    return loaded.holder(seat, post.tenure) if seat else None


@register.filter
def earlier_holders(loaded: LoadedGame, seat: Seat) -> list[FormerPlayer]:
    return loaded.earlier_holders(seat)


@register.filter
def seat_at(loaded: LoadedGame, number: int) -> Seat:
    return loaded.seats[number]


@register.filter
def seat_of(loaded: LoadedGame, seat_id: int | None) -> Seat | None:
    return loaded.seat_by_id(seat_id)


@register.simple_tag(takes_context=True)
def marked_up(context: Any, text: str) -> SafeString:
    return mark_safe(markup.render(text, post_url(context)))


@register.simple_tag(takes_context=True)
def post_words(context: Any, post: Post) -> SafeString:
    return mark_safe(post.as_html(post_url(context)))


def post_url(context: Any) -> str:
    game: Game = context["game"]
    return "#post-{}" if context.get("standalone") else f"{game.get_absolute_url()}posts/{{}}/"


@register.filter
def scene_text(loaded: LoadedGame, data: Json) -> str:
    """The mod's death scene, with the flip filled in."""
    words = {}
    for death in data.get("deaths", [])[:1]:
        words = {"player": name(loaded, death["seat"]), "role": role_title(loaded, death)}
    return re.sub(r"\{(player|role)\}", lambda m: markup.escape(words.get(m[1], "")), data["scene"])


@register.filter
def announcement(post: Post) -> str:
    return f"announcements/{post.topic}.html"


@register.filter
def news(loaded: LoadedGame, event: Event) -> list[str]:
    return announcements.news_templates(loaded, event)


@register.filter
def narrated(loaded: LoadedGame, happening: object) -> SafeString:
    return story(loaded, [happening])


@register.filter
def story(loaded: LoadedGame, happenings: Iterable[object]) -> SafeString:
    names = as_names(loaded.names)
    sentences = (loaded.variant.narrate(happening, names) for happening in happenings)
    return mark_safe(in_a_row(sentences))


@register.filter
def role_title(loaded: LoadedGame, told: Json) -> str:
    return loaded.game.role_title(told["role_key"])


@register.filter
def question_label(loaded: LoadedGame, key: str) -> str:
    return loaded.variant.question_words[key].label


@register.filter
def part(loaded: LoadedGame, part_name: str) -> str:
    """The variant's own template for a part of a page."""
    return f"variants/{loaded.variant.key}/{part_name}.html"


@register.filter
def seconds(amount: float) -> str:
    size = abs(round(amount))
    return paces.spelled(timedelta(seconds=size if size < 120 else round(size / 60) * 60))


@register.filter
def chance(odds: Json) -> str:
    """From 0 to 1, for a picture."""
    return f"{odds['permille'] / 1000:g}"


@register.filter
def day_and_month(day: date) -> str:
    return dateformat.format(day, pgettext("date format", "j M"))


@register.filter
@register.simple_tag
def when(moment: datetime) -> SafeString:
    """The page's script rewrites it in the reader's zone. In a message, it is used as a filter."""
    shown = dateformat.format(moment, pgettext("date format", "j M H:i"))
    return format_html('<time datetime="{}">{} UTC</time>', moment.isoformat(), shown)


@register.simple_tag
def own_odds_chart(mornings: Sequence[Json], *keys: str) -> Json:
    start = pgettext("the first point of a chart", "Start")
    days = (morning["day"] for morning in mornings)
    labels = [phase_title({"kind": "day", "number": day}) if day else start for day in days]
    return charts.odds_chart(labels, mornings, keys)


@register.simple_tag
def worded_log(game: Game, entries: Iterable[AuditEntry]) -> list[Json]:
    wording = LogWording(game)
    return [
        {
            "entry": entry,
            "about": wording.holder(entry.seat.number, entry.tenure) if entry.seat else "",
            "before": wording.detail(entry.old),
            "after": wording.detail(entry.new),
        }
        for entry in entries
    ]


@register.filter
def sign_in_url(request: HttpRequest | str) -> str:
    """Signing in leads back to this page. An error page may have no request."""
    url = reverse("sign-in")
    if not isinstance(request, HttpRequest):
        return url
    places = ("/games/", "/groups/", "/invitation/", "/join-group/", "/new/", "/people/")
    leads_back = request.path.startswith(places)
    back = request.GET.get("next") or (request.get_full_path() if leads_back else "")
    if not back or request.method != "GET":
        return url
    return f"{url}?{urlencode({'next': back}, safe='/')}"
