"""The graveyard. Its tables and numbers are its own, so that no query of the thread can meet it."""

from django.db import models

from games.models.rendered import RenderedText


class GraveReader(models.Model):
    """Someone who has been in the graveyard, and so can never take a seat."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="grave_readers")
    user = models.ForeignKey("User", models.CASCADE, related_name="graveyards")
    is_guest = models.BooleanField(default=False)  # until a mod shows them out
    name = models.CharField(max_length=30, blank=True)  # a guest's
    read_up_to = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_visit_each")]


class GravePost(RenderedText):
    class Kind(models.TextChoices):
        PLAYER = "player"
        MOD = "mod"
        GUEST = "guest"

    game = models.ForeignKey("Game", models.CASCADE, related_name="grave_posts")
    number = models.PositiveIntegerField()
    # Writing, hiding or showing a post gives it the graveyard's next. Open pages follow these.
    change = models.PositiveIntegerField()
    phase = models.ForeignKey("Phase", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=6, choices=Kind)
    created_at = models.DateTimeField()

    reader = models.ForeignKey(GraveReader, models.SET_NULL, null=True, related_name="posts")
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="+")
    tenure = models.PositiveSmallIntegerField(default=0)
    text = models.TextField()
    hidden_because = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="grave_posts_in_one_order"),
            models.UniqueConstraint(fields=["game", "change"], name="grave_changes_in_one_order"),
        ]
