"""Odds as people see them: as figures, on faces, and as the story of a night."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from engine.fields import Json
from engine.odds import odds as odds_of
from games.reads.loaded import LoadedGame
from games.reads.mornings import latest_named_rows, rows_of_day, still_in

_MOST_NAMED = 2  # of those who tie


def whole_percent(odds: Json) -> str:
    """0% and 100% only when they are exact."""
    permille = odds["permille"]
    if 0 < permille < 10:
        return "<1%"
    if 990 < permille < 1000:
        return ">99%"
    return f"{nearest_percent(odds)}%"


def nearest_percent(odds: Json) -> int:
    return int(odds["permille"] + 5) // 10


def figure(odds: Json, is_plain: bool) -> SafeString:
    """A whole percentage keeps its tenths in its title, where static/js/tenths.js finds them."""
    if not is_plain:
        return escape(odds["text"])
    return format_html(
        '<span class="percent" title="{}"><span>{}</span></span>', odds["text"], whole_percent(odds)
    )


class FaceOdds(NamedTuple):
    mafia: int  # in thousandths
    dead: int
    mafia_figure: SafeString
    dead_figure: SafeString

    @classmethod
    def of(cls, row: Json, is_plain: bool) -> "FaceOdds":
        mafia = row["mafia"]
        dead = row["dead"]
        figures = figure(mafia, is_plain), figure(dead, is_plain)
        return cls(mafia["permille"], dead["permille"], *figures)


def odds_on_faces(loaded: LoadedGame) -> dict[int, FaceOdds]:
    """By seat, for those who are still in."""
    return {
        row["seat"]: FaceOdds.of(row, loaded.game.kind.is_plain)
        for row in latest_named_rows(loaded)
        if not loaded.seats[row["seat"]].is_out
    }


class Lead(NamedTuple):
    """The rows that share a first place."""

    rows: list[Json]
    more: int


def night_story(loaded: LoadedGame, morning: Json) -> dict[str, Lead | None]:
    """A shuffled row can't be followed from day to day, so that board has `likeliest` instead."""
    rows = morning["scoreboard"]
    story = {"dying": _lead(still_in(rows), lambda row: row["dead"]["permille"])}
    if "seat" not in rows[0] and "number" not in rows[0]:
        return story | {"likeliest": _lead(still_in(rows), lambda row: row["mafia"]["permille"])}
    pairs = zip(rows, _mafia_odds_before(loaded, morning), strict=True)
    followed = still_in([row | {"before": before} for row, before in pairs])
    if loaded.game.kind.is_plain:
        followed = [r for r in followed if whole_percent(r["mafia"]) != whole_percent(r["before"])]
    followed.sort(key=lambda row: -row["mafia"]["permille"])  # in a tie, a rise is the better story
    moved = _lead(followed, lambda row: abs(row["mafia"]["permille"] - row["before"]["permille"]))
    return story | {"moved": moved}


def _mafia_odds_before(loaded: LoadedGame, morning: Json) -> list[Json]:
    if morning["day"] > 1:
        return [row["mafia"] for row in loaded.once(rows_of_day, morning["day"] - 1)]
    size = len(morning["scoreboard"])
    return [dict(odds_of(loaded.game.options["mafia"], size))] * size


def _lead(rows: list[Json], measure: Callable[[Json], int]) -> Lead | None:
    most = max(map(measure, rows), default=0)
    if not most:
        return None
    tied = [row for row in rows if measure(row) == most]
    shown = tied[: _MOST_NAMED if "seat" in tied[0] or "number" in tied[0] else 1]
    return Lead(shown, len(tied) - len(shown))
