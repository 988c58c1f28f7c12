"""Reasons that the site gives by itself. They are stored as keys, unlike those that people type."""

from django.db import models

from engine.fields import Json


class Cause(models.TextChoices):
    OVERDUE = "overdue", "Overdue."
    OPERATOR = "operator", "By the site's operator."
    LEAD_GONE = "lead_gone", "The lead mod has gone."
    ONLY_MOD_GONE = "only_mod_gone", "Its only mod has gone."
    DEVICE_GONE = "device_gone", "Its one device has left the site."
    MAJORITY = "majority", "A majority of the players asked."
    MORE_TIME = "more_time", "The host added a minute."
    LEFT = "left", "They left the table."
    TABLE_ENDED = "table_ended", "The table chose to end it."
    LONG_PAUSE = "long_pause", "A pause lasts a week at most."


def stored_reason(reason: str) -> Json:
    return {"cause": reason.value} if isinstance(reason, Cause) else {"reason": reason}


def worded_reason(stored: Json) -> str:
    cause = stored.get("cause")
    return str(Cause(cause).label if cause else stored.get("reason", ""))
