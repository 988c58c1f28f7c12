"""Reasons that the site gives by itself. They are stored as keys, unlike those that people type."""

from django.db import models
from django.utils.translation import gettext_lazy

from engine.fields import Json


class Cause(models.TextChoices):
    OVERDUE = "overdue", gettext_lazy("Overdue.")
    OPERATOR = "operator", gettext_lazy("By the site's operator.")
    LEAD_GONE = "lead_gone", gettext_lazy("The lead mod has gone.")
    ONLY_MOD_GONE = "only_mod_gone", gettext_lazy("Its only mod has gone.")
    DEVICE_GONE = "device_gone", gettext_lazy("Its one device has left the site.")
    MAJORITY = "majority", gettext_lazy("A majority of the players asked.")
    MORE_TIME = "more_time", gettext_lazy("The host added a minute.")
    LEFT = "left", gettext_lazy("They left the table.")
    TABLE_ENDED = "table_ended", gettext_lazy("The table chose to end it.")
    LONG_PAUSE = "long_pause", gettext_lazy("A pause lasts a week at most.")
    LEAD_QUIET = "lead_quiet", gettext_lazy("The mod has gone quiet.")
    BY_LINK = "by_link", gettext_lazy("Followed the mod's link.")


def stored_reason(reason: str) -> Json:
    return {"cause": reason.value} if isinstance(reason, Cause) else {"reason": reason}


def worded_reason(stored: Json) -> str:
    cause = stored.get("cause")
    return str(Cause(cause).label if cause else stored.get("reason", ""))
