"""People who play together, game after game."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.keys import new_code, new_key


class Group(models.Model):
    code = models.CharField(max_length=10, unique=True, default=new_code)
    name = models.CharField(max_length=60)
    # Whose name is in a name that the site made up, so that it can go with their account.
    named_after = models.ForeignKey("User", models.SET_NULL, null=True, related_name="+")
    invite_key = models.CharField(max_length=32, unique=True, default=new_key)
    is_listed = models.BooleanField(default=False)
    # A `Settings`, as JSON. With none, each game starts as the one before it was set up.
    settings = models.JSONField(null=True)
    # A secret. Each of the group's games gets a `Webhook` with it.
    webhook_address = models.CharField(max_length=500, blank=True)
    removed = models.ManyToManyField("User", related_name="+")  # the link no longer admits them
    next_game_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])


class Member(models.Model):
    """Whoever leaves, or is removed, has no row."""

    class Coming(models.TextChoices):
        YES = "yes"
        MAYBE = "maybe"
        NO = "no"

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    user = models.ForeignKey("User", models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=30)  # no two in a group look alike, as at a table
    is_organiser = models.BooleanField(default=False)
    coming = models.CharField(max_length=5, choices=Coming, blank=True)  # to the next game
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["group", "user"], name="a_member_once"),
            models.UniqueConstraint(
                fields=["group"], condition=Q(is_organiser=True), name="one_organiser"
            ),
        ]

    def __str__(self) -> str:
        return self.name
