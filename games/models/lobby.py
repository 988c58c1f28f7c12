"""Talk before the start. It is no part of the thread, and points at no seat."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy


class LobbyLine(models.Model):
    class Topic(models.TextChoices):
        """What the site itself says."""

        START_MISSED = (
            "start_missed",
            gettext_lazy("Seats were empty at the start time, so the game waits."),
        )
        START_MOVED = (
            "start_moved",
            gettext_lazy("The site was down at the start time, which has moved."),
        )

    game = models.ForeignKey("Game", models.CASCADE, related_name="lobby_lines")
    user = models.ForeignKey("User", models.CASCADE, null=True, related_name="lobby_lines")
    name = models.CharField(max_length=30, blank=True)
    text = models.TextField(blank=True)
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    is_hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
