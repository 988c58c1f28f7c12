"""Vote counts as pages and announcements show them, now or at any post."""

from engine.fields import Json
from engine.voting import NO_LYNCH, Count
from games.models import Post, Vote
from games.table import Table


def count_now(table: Table) -> Json:
    return _shown(table.count, table.last_vote, table.phase.title if table.phase else "")


def count_at(table: Table, post: Post) -> Json:
    votes = Vote.objects.filter(phase_id=post.phase_id, post_id__lte=post.pk)
    vote = votes.order_by("post_id").last()
    living = [
        seat
        for seat in table.seats.values()
        if seat.out_since_post is None or seat.out_since_post > post.number
    ]
    return _shown(table.count_after(vote, living), vote, post.phase.title)


def _shown(count: Count, vote: Vote | None, title: str) -> Json:
    posts, votes = vote.posts if vote else {}, count.votes
    return {
        "title": title,
        "living": len(count.living),
        "majority": count.thresholds.majority,
        "at_deadline": count.thresholds.at_deadline,
        "not_voting": [seat for seat in count.living if seat not in votes],
        "wagons": [
            {
                "candidate": wagon.candidate,
                "no_lynch": wagon.candidate == NO_LYNCH,
                "needed": count.needed(wagon.candidate),
                "votes": [{"voter": voter, "post": posts[voter]} for voter in wagon.voters],
            }
            for wagon in count.wagons
        ],
    }
