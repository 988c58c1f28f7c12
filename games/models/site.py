"""The site's own bookkeeping."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from games.models.keys import new_key


class Mail(models.Model):
    """An email still to be sent. It is kept here because Redis may lose a task.

    A notice has a subject, and a game or a group. The others have an address, and a link that is
    made only as they are sent.
    """

    RESET = "reset"
    CONFIRMATION = "confirm"

    user = models.ForeignKey("User", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)  # one of the above, or the notice's
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")
    group = models.ForeignKey("Group", models.CASCADE, null=True, related_name="+")
    subject = models.CharField(max_length=200, blank=True)
    path = models.CharField(max_length=200, blank=True)  # of what it is about, if not just the game
    address = models.EmailField(blank=True)
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind"],
                condition=models.Q(game=None, group=None),
                name="one_link_of_a_kind",
            )
        ]


class Receipt(models.Model):
    """A request that has been counted. Only the same request can find it, or open its answer."""

    KEPT = timedelta(days=30)
    ANSWER_KEPT = timedelta(minutes=10)

    key = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64, blank=True, db_index=True)
    answer = models.TextField(blank=True)  # encrypted, and erased long before the receipt
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=~models.Q(answer=""), name="with_answer")
        ]


class Usage(models.Model):
    """How often someone has done a limited thing, in the window that ends at `until`."""

    key = models.CharField(max_length=100, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)


class Site(models.Model):
    """One row, by which a backup says which site it is of."""

    key = models.CharField(max_length=32, primary_key=True, default=new_key)


class Pulse(models.Model):
    """When a part of the site was last seen alive, a job was leased, or something befell it all."""

    WEB = "web"
    HELD = "held"
    RESTORED = "restored"
    LONG_OUTAGE = "long outage"

    part = models.CharField(max_length=20, primary_key=True)
    seen_at = models.DateTimeField()
    padding = models.BinaryField(default=b"")  # written once, to see that a full disk has room

    @classmethod
    def last(cls, part: str) -> datetime | None:
        return cls.objects.filter(part=part).values_list("seen_at", flat=True).first()


class Estimate(models.Model):
    """The balance of one set-up, as bots played it. `result` is null until they have."""

    key = models.CharField(max_length=64, primary_key=True)
    set_up = models.JSONField()
    result = models.JSONField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)


class Upload(models.Model):
    """A record that someone is stepping through. It is kept for a day."""

    code = models.CharField(max_length=32, primary_key=True, default=new_key)
    packed = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)
