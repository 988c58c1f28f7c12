"""Replays that have been worked out. They are a cache: any of them can be made again."""

from django.db import models
from django.utils import timezone


class StoredReplay(models.Model):
    key = models.CharField(max_length=64, primary_key=True)
    version = models.PositiveSmallIntegerField()
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")
    is_upload = models.BooleanField()
    packed_record = models.BinaryField()  # emptied when it is built
    is_built = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now)


class ReplayPart(models.Model):
    """Compressed JSON. A page loads only the parts that it shows."""

    replay = models.ForeignKey(StoredReplay, models.CASCADE, related_name="parts", db_index=False)
    name = models.CharField(max_length=20)
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["replay", "name"], name="one_part_a_name")]
