"""Odds in templates. A plain game rounds them, and leaves out the rows of those who are out."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.fields import Json
from games.models import Seat
from games.pages import odds as shown
from games.pages.notebook import scoreboard
from games.reads.mornings import still_in
from games.reads.replays import Story, story_of_game

register = template.Library()
register.simple_tag(shown.night_story, name="night_story")
register.filter("still_in", still_in)
register.filter(scoreboard)


def _is_plain(context: template.Context) -> bool:
    """An uploaded record has no game."""
    loaded = context.get("loaded")
    return bool(loaded and loaded.game.kind.is_plain)


@register.simple_tag(takes_context=True)
def percent(context: template.Context, odds: Json) -> SafeString:
    return shown.figure(odds, _is_plain(context))


@register.simple_tag(takes_context=True)
def bar(context: template.Context, kind: str, odds: Json, exact: bool = False) -> SafeString:
    return _drawn_bar(kind, odds["permille"], odds["text"], _is_plain(context) and not exact)


@lru_cache(maxsize=4096)
def _drawn_bar(kind: str, permille: int, text: str, is_plain: bool) -> SafeString:
    """A dawn has hundreds, and most are alike."""
    return format_html(
        '<span class="bar {}"> <span>{}</span>'
        ' <progress max="1000" value="{}" aria-hidden="true"></progress> </span>',
        kind,
        shown.figure({"permille": permille, "text": text}, is_plain),
        permille,
    )


@register.simple_tag(takes_context=True)
def points_moved(context: template.Context, before: Json, odds: Json) -> str:
    """In percentage points, with the sign. Empty if the odds haven't moved."""
    if _is_plain(context):
        moved = float(shown.nearest_percent(odds) - shown.nearest_percent(before))
    else:
        moved = (odds["permille"] - before["permille"]) / 10
    return f"{moved:+g}".replace("-", "\N{MINUS SIGN}") if moved else ""


@register.simple_tag(takes_context=True)
def rows_to_show(context: template.Context, rows: list[Json]) -> list[Json]:
    return still_in(rows) if _is_plain(context) else rows


@register.filter
def matching_places(rows: list[Json]) -> list[int]:
    return [place for place, row in enumerate(rows) if row["matches"]]


@register.simple_tag(takes_context=True)
def odds_of_seat(context: template.Context, seat: Seat | None) -> shown.FaceOdds | None:
    """What its face carries. The board is read once for all the faces of a page."""
    loaded = context.get("loaded")
    if not loaded or not isinstance(seat, Seat):
        return None
    kept: dict[Any, Any] = context.render_context.dicts[0]
    if "odds_on_faces" not in kept:
        kept["odds_on_faces"] = loaded.once(shown.odds_on_faces)
    by_seat: dict[int, shown.FaceOdds] = kept["odds_on_faces"]
    return by_seat.get(seat.number)


@register.simple_tag(takes_context=True)
def odds_of_row(context: template.Context, row: Json) -> shown.FaceOdds:
    return shown.FaceOdds.of(row, _is_plain(context))


@register.simple_tag(takes_context=True)
def game_story(context: template.Context) -> Story:
    story: Story = context["loaded"].once(story_of_game)
    return story
