"""One transaction on one group.

Locks are taken in one order: a person's, a group's, and then a game's. So nothing that holds a
game's lock may ask for a group's, unless it has just made that group, which nobody else can see.
Of a group's games, the newer is locked first.

A group's key is changed after every game's lock is taken. On PostgreSQL that change shuts out
new rows that refer to the group, such as the scores of a game that is ending.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext

from games.models import Group
from games.refusals import Code, Refusal


@contextmanager
def locked(group_id: int) -> Iterator[Group]:
    """The group as it now is. Whoever changes one of its fields saves that field."""
    with transaction.atomic():  # on SQLite, this takes the one write lock
        group = Group.objects.select_for_update(no_key=True).filter(pk=group_id).first()
        if group is None:
            raise Refusal(Code.NOT_FOUND, gettext("This group has been closed."))
        yield group
