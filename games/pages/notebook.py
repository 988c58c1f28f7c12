"""The notebook's scoreboards: one for each day, with the rows that could be the reader's."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from engine.fields import Json
from games.models import Post
from games.pages.charts import odds_chart

Card = Mapping[str, Any] | None
_ODDS = ("town", "mafia", "dead")
_ROWS_ON_A_PAGE = 400


def pages_of_days(story: Sequence[Post], size: int) -> list[list[Json]]:
    """The mornings, with the latest on the first page. An ordinary game has only one page."""
    mornings = _mornings(story)
    most = _ROWS_ON_A_PAGE // size
    return [mornings[max(end - most, 0) : end] for end in range(len(mornings), 0, -most)]


def scoreboards(
    story: Sequence[Post], mornings: Sequence[Json], card: Card, labels: Mapping[int, str]
) -> list[Json]:
    """A number that has got its name has it on the earlier days too."""
    boards = [scoreboard(morning, card) for morning in mornings]
    seats = _seats_by_row(story)
    for board in boards:
        for row in board["rows"]:
            if row.get("number") in seats:
                row["seat"] = seats[row["number"]]
            elif row.get("number") in labels:
                row["label"] = labels[row["number"]]
    return boards


def scoreboard(morning: Json, card: Card) -> Json:
    own = _own_row(morning, card)
    rows = [
        row | {"matches": bool(own) and own.items() <= row.items()} for row in morning["scoreboard"]
    ]
    return {"day": morning["day"], "rows": rows, "matches": sum(row["matches"] for row in rows)}


def numbered_rows(story: Sequence[Post], card: Card, labels: Mapping[int, str]) -> list[Json]:
    """Each row of a numbered scoreboard, from day to day. Other scoreboards have none."""
    mornings = _mornings(story)
    if not mornings or "number" not in mornings[0]["scoreboard"][0]:
        return []
    days = [gettext("Day {number}").format(number=morning["day"]) for morning in mornings]
    seats = _seats_by_row(story)
    rows = []
    for history in zip(*(morning["scoreboard"] for morning in mornings), strict=True):
        number = history[0]["number"]
        rows.append(
            {
                "number": number,
                "seat": seats.get(number),
                "is_own": bool(card and card.get("row_number") == number),
                "label": labels.get(number, ""),
                "today": history[-1],
                "chart": odds_chart(days, history, ("mafia", "dead")),
            }
        )
    return rows


def _mornings(story: Sequence[Post]) -> list[Json]:
    return [post.data for post in story if "scoreboard" in post.data]


def _seats_by_row(story: Sequence[Post]) -> dict[int, int]:
    deaths = [death for post in story for death in post.data.get("deaths", ())]
    return {death["row_number"]: death["seat"] for death in deaths if "row_number" in death}


def _own_row(morning: Json, card: Card) -> Json:
    """What the seat knows of it. Shuffled rows are matched on the rounded odds that it was told."""
    first = morning["scoreboard"][0]
    if not card:
        return {}
    if "number" in first:
        return {"number": card["row_number"]}
    if "seat" in first:
        return {}  # it has a name already
    told = (odds for odds in card["history"] if odds["day"] == morning["day"])
    return {column: odds[column] for odds in told for column in _ODDS}
