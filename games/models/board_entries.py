"""What players enter on their private boards."""

from django.db import models


class BoardEntry(models.Model):
    """One answer of one player on one night. A replacement doesn't inherit it.

    A guess lies on top of what was said, so that trying a change loses nothing.
    """

    class Source(models.TextChoices):
        SAID = "said"
        GUESS = "guess"

    seat = models.ForeignKey("Seat", models.CASCADE, related_name="board_entries")
    tenure = models.PositiveSmallIntegerField()
    # Null for a player with no account. Their entries are none of the device's owner's business.
    user = models.ForeignKey("User", models.CASCADE, null=True, related_name="board_entries")

    night = models.PositiveSmallIntegerField()
    player = models.PositiveSmallIntegerField()  # a seat's number, as is each target
    question = models.CharField(max_length=20)
    targets = models.JSONField(default=list)  # with none, the answer is "nobody"
    result = models.CharField(max_length=8, blank=True)
    source = models.CharField(max_length=8, choices=Source)

    class Meta:
        ordering = ["night", "player", "question"]
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "tenure", "night", "player", "question", "source"],
                name="one_entry_a_cell",
            )
        ]
