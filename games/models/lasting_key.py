"""The key of all that must outlast a change of SECRET_KEY.

That is sign-ins, the push keys, receipts and unsubscribe links. It is kept in the database, so it
is the same in every process and comes back with any backup.
"""

from functools import lru_cache

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac


class LastingKey(models.Model):
    """Its one row is written by its migration."""

    key = models.TextField()


def lasting_key() -> str:
    return _read(settings.SECRET_KEY)


@lru_cache(maxsize=1)
def _read(secret_key: str) -> str:
    row = LastingKey.objects.first()
    if row is None:  # the database was flushed, so this is a new site
        return salted_hmac("lasting key", "", secret_key, algorithm="sha256").hexdigest()
    return row.key
