"""People who play together, game after game."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.keys import new_code, new_key
from games.models.users import User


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
    removed = models.ManyToManyField(User, related_name="+")  # the link no longer admits them

    next_game_at = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, blank=True)  # in which that time was chosen
    remind_at = models.DateTimeField(null=True, db_index=True)  # until the reminder has gone
    # By these two, a calendar tells a game that has moved from the one after it.
    next_game_code = models.CharField(max_length=10, blank=True)
    times_moved = models.PositiveIntegerField(default=0)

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


class Score(models.Model):
    """A person's totals in a group's games, added to at each end. It outlasts a membership."""

    COUNTS = ("games", "town_wins", "mafia_wins", "other_wins", "right_guesses")

    group = models.ForeignKey(Group, models.CASCADE, related_name="scores")
    user = models.ForeignKey("User", models.CASCADE, related_name="scores")
    games = models.PositiveIntegerField(default=0)
    town_wins = models.PositiveIntegerField(default=0)
    mafia_wins = models.PositiveIntegerField(default=0)
    other_wins = models.PositiveIntegerField(default=0)  # in a variant with no sides
    right_guesses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_score_each")]

    def add(self, other: "Score") -> None:
        for count in self.COUNTS:
            setattr(self, count, getattr(self, count) + getattr(other, count))
