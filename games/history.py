"""The history of the votes, as a table and as a timeline of wagons."""

from collections import defaultdict
from collections.abc import Sequence

from engine.fields import Json
from games.models import Phase, Vote
from games.table import Table

_TIMELINE_WIDTH, _LANE = 1000, 40


def day_history(table: Table, day: Phase) -> Json:
    votes = list(
        day.votes.select_related("post").defer("post__words", "post__text").order_by("post_id")
    )
    standing: dict[int, int | None] = {}
    rows = []
    for vote in votes:
        sizes = {wagon.candidate: len(wagon.voters) for wagon in vote.wagons}
        rows.append(
            {
                "post": vote.post.number,
                "voter": table.seat_by_id(vote.voter_id),
                "old": standing.get(vote.voter_id),
                "new": vote.candidate,
                "size": sizes.get(vote.candidate) if vote.candidate is not None else None,
                "overridden": bool(vote.post.topic),
            }
        )
        standing[vote.voter_id] = vote.candidate
    return {"day": day, "rows": rows, "lanes": _lanes(votes)}


def _lanes(votes: Sequence[Vote]) -> list[Json]:
    """For each candidate, the outline of their wagon's size from one vote to the next."""
    sizes: dict[int, list[int]] = defaultdict(lambda: [0] * len(votes))
    for place, vote in enumerate(votes):
        for wagon in vote.wagons:
            sizes[wagon.candidate][place] = len(wagon.voters)
    top = max(map(max, sizes.values()), default=1)
    lanes = []
    for candidate, series in sorted(sizes.items(), key=lambda item: (-item[1][-1], -max(item[1]))):
        steps = "".join(
            f"V{_LANE * (1 - size / top):.1f}H{_TIMELINE_WIDTH * (place + 1) / len(votes):.1f}"
            for place, size in enumerate(series)
        )
        outline = f"M0 {_LANE}{steps}V{_LANE}Z"
        lanes.append(
            {"candidate": candidate, "path": outline, "peak": max(series), "end": series[-1]}
        )
    return lanes
