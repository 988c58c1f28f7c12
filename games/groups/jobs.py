"""Reminders of a group's next game."""

from contextlib import suppress

from django.utils import timezone

from games.groups.actions.locking import locked
from games.groups.actions.next_game import remind
from games.jobs import outages
from games.models import Group
from games.refusals import Refusal

_BATCH = 200


def sweep_reminders() -> None:
    due = Group.objects.filter(remind_at__lte=timezone.now()).order_by("remind_at")
    group_ids = list(due.values_list("pk", flat=True)[:_BATCH])
    if not group_ids or outages.site_is_down():
        return
    for group_id in group_ids:
        with suppress(Refusal), locked(group_id) as group:  # unless it has just been closed
            remind(group)
