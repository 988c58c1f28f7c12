"""Web Push: the browsers that asked for it, and what is still to be sent to them."""

from django.db import models
from django.utils import timezone

from games.models.keys import new_key


class PushSubscription(models.Model):
    """One browser, for as long as its sign-in lasts."""

    user = models.ForeignKey("User", models.CASCADE, related_name="push_subscriptions")
    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)  # the browser's public key
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)


class Push(models.Model):
    """A notice on its way to one browser. It is kept here because Redis may lose a task."""

    # Its owner sees the key, and a gap in a count would tell of what others were sent.
    key = models.CharField(max_length=32, primary_key=True, default=new_key)
    # With a constraint, a sign-out at the wrong moment would roll a game's update back.
    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, related_name="+", db_constraint=False
    )
    notice = models.ForeignKey("Notice", models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)
