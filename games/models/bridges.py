"""A program that lets a group play in a chat, and the people whom it seats."""

from django.db import models

OUTSIDE_ID_LENGTH = 100


class Bridge(models.Model):
    group = models.OneToOneField("Group", models.CASCADE, related_name="bridge")
    # It ends when they leave the group, or are removed.
    runner = models.OneToOneField("Member", models.CASCADE, related_name="+")
    outside_id = models.CharField(max_length=OUTSIDE_ID_LENGTH, blank=True)  # the channel's
    memo = models.TextField(default="{}")  # JSON, as text: PostgreSQL's own type refuses a NUL


class OutsidePlayer(models.Model):
    """A guest whom only a bridge can act for. Nobody is ever given their private link."""

    user = models.OneToOneField("User", models.CASCADE, related_name="outside")
    group = models.ForeignKey("Group", models.CASCADE, related_name="outside_players")
    # The one person whom they trusted with their secrets. Another's bridge has its own players.
    runner = models.ForeignKey("User", models.SET_NULL, null=True, related_name="+")
    outside_id = models.CharField(max_length=OUTSIDE_ID_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["runner", "outside_id", "group"], name="an_outside_id_once"
            )
        ]
