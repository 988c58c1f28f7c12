"""Where a game's announcements are relayed, and how far they have got."""

from django.db import models


class Webhook(models.Model):
    """The thread is its queue. A new address is a new row, which an old task can't write to."""

    game = models.OneToOneField("Game", models.CASCADE, related_name="+")
    address = models.CharField(max_length=500)  # a secret: whoever has it can post in the channel

    is_greeted = models.BooleanField(default=False)
    last_post = models.PositiveIntegerField()  # nothing up to this number is still to be sent
    parts_sent = models.PositiveSmallIntegerField(default=0)  # of the next announcement

    due_at = models.DateTimeField()
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    is_refusing = models.BooleanField(default=False)  # it rejected the last message that it read
