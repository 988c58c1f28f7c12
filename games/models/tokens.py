"""Tokens for the API. Only a hash is stored, so a backup can't be played with."""

import hashlib

from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy


class ApiToken(models.Model):
    class Purpose(models.TextChoices):
        PLAY = "play", pgettext_lazy("what a token is for", "Playing")
        MOD = "mod", pgettext_lazy("what a token is for", "Modding")
        BRIDGE = "bridge", pgettext_lazy("what a token is for", "A bridge")

    user = models.ForeignKey("User", models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    purpose = models.CharField(max_length=6, choices=Purpose)
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")  # its only one
    # Its only one. With none, a token for a bridge works in all that its owner runs.
    bridge = models.ForeignKey("Bridge", models.CASCADE, null=True, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def is_for_a_bridge(self) -> bool:
        return self.purpose == self.Purpose.BRIDGE

    @property
    def handle(self) -> str:
        """How a page names it. An id could pass to a later token, in a restored database."""
        return self.digest[:16]

    @staticmethod
    def digest_of(secret: str) -> str:
        """A secret is long and random, so it needs no salt and no slow hash."""
        return hashlib.sha256(secret.encode()).hexdigest()
