"""What each person has been told."""

from django.db import models
from django.db.models import Q


class Notice(models.Model):
    """It belongs to a person, and not to a seat. `games.notices.reads.topics` words it."""

    user = models.ForeignKey("User", models.CASCADE, related_name="notices")
    # It is about one of these two.
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")
    group = models.ForeignKey("Group", models.CASCADE, null=True, related_name="+")
    topic = models.CharField(max_length=30)
    data = models.JSONField(default=dict)
    created_at = models.DateTimeField()
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["user"], condition=Q(is_read=False), name="unread_notices")]

    @property
    def about(self) -> str:
        """The game's title, or the group's name."""
        return str(self.game or self.group)
