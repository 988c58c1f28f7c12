"""Keeping the totals behind the standings, so that no page reads a group's whole history."""

from games.groups.reads.scores import scores_in
from games.models import Group, Score, User
from games.reads.loaded import LoadedGame


def add_to_standings(ended: LoadedGame) -> None:
    """Once, as the game ends. It runs under the game's lock, and so not under the group's."""
    game = ended.game
    if game.group_id is not None and not game.predates_group:
        _add(game.group_id, scores_in([game], ended.seats.values()))


def move_score(group: Group, old: User, new: User) -> None:
    for score in group.scores.select_for_update().filter(user=old):
        score.delete()
        _add(group.pk, {new.pk: score})


def _add(group_id: int, gained: dict[int, Score]) -> None:
    for so_far in Score.objects.select_for_update().filter(group=group_id, user__in=gained):
        gained[so_far.user_id].add(so_far)
    for user_id, score in gained.items():
        score.group_id = group_id
        score.user_id = user_id
    Score.objects.bulk_create(
        gained.values(),
        update_conflicts=True,
        update_fields=Score.COUNTS,
        unique_fields=["group", "user"],
    )
