"""A replay's charts, and its table as a file."""

from collections.abc import Sequence
from math import ceil, log10

from django.utils.translation import pgettext

from engine.contract import ReviewStep
from engine.fields import Json
from engine.phases import short_title
from engine.words import grouped
from games.languages import ENGLISH, worded
from games.pages import charts, spreadsheets
from games.reads.replays import Replay


def as_csv(replay: Replay) -> bytes:
    """In English, for the programs that read its headings and values."""
    with worded(ENGLISH):
        return spreadsheets.as_csv(replay.variant.spreadsheet(replay.review))


def worlds_chart(replay: Replay) -> Json:
    logs = [log10(count) for count in replay.variant.worlds_left(replay.review)]
    every = ceil(ceil(max(logs)) / 4) or 1
    powers = range(0, ceil(max(logs)) + every, every)
    ticks = {float(p): grouped(10**p) if p < 6 else f"1e{p}" for p in powers}
    return charts.line_chart(_labels(replay.review["steps"]), {"worlds": logs}, ticks)


def player_charts(replay: Replay) -> list[Json]:
    steps = replay.review["steps"]
    each = []
    for number, seat in enumerate(replay.variant.odds_by_seat(replay.review)):
        odds = seat["steps"]
        chart = charts.odds_chart(_labels(steps), odds, list(odds[0]))
        rows = [{**row, "step": step} for row, step in zip(odds, steps, strict=True)]
        each.append({"seat": number, "name": seat["name"], "chart": chart, "rows": rows})
    return each


def _labels(steps: Sequence[ReviewStep]) -> list[str]:
    """The ticks are the ends of the phases, so a modkill's point lies between two of them."""
    labels = []
    for step in steps:
        if step["phase"] is None:
            labels.append(pgettext("the first point of a chart", "Start"))
        else:
            labels.append(short_title(step["phase"]) if step["modkills"] is None else "")
    return labels
