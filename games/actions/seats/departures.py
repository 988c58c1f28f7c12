"""Keeping someone from being given a place while their account is being deleted or banned.

A departure waits for the seatings under way, shuts the account, and then looks for its games. A
seating holds a game's lock, so it doesn't wait for the account: it gives up. SQLite runs one
transaction at a time anyway.
"""

from django.db import connection
from django.utils.translation import gettext

from games.models import User
from games.refusals import Code, Refusal


def begin_departure(user: User) -> None:
    """Wait for the seatings that are under way, and allow no more in this transaction's time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s::bigint)", [user.pk])


def hold_account(user: User) -> bool:
    """Whether the account is in use. If so, it stays so until this transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s::bigint)", [user.pk])
            if not cursor.fetchone()[0]:
                return False
    with connection.cursor() as cursor:  # fixed SQL, as a hundred may be seated at once
        cursor.execute("SELECT 1 FROM games_user WHERE id = %s AND is_active", [user.pk])
        return cursor.fetchone() is not None


def check_still_here(user: User) -> None:
    if not hold_account(user):
        raise Refusal(Code.ACCOUNT_GONE, gettext("That account has been deleted or banned."))
