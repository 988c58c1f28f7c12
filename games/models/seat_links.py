"""A private link that stands in for an account, in a game that a mod or a bridge runs."""

from django.db import models
from django.urls import reverse

from games.models.keys import new_key


class SeatLink(models.Model):
    """A mod gives every seat one, or none. The key is kept, as it may be sent again."""

    seat = models.OneToOneField("Seat", models.CASCADE, related_name="link")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    # A link that a bridge asked for ends with the bridge, or with the token that has seen it.
    bridge = models.ForeignKey("Bridge", models.CASCADE, null=True, related_name="+")
    token = models.ForeignKey("ApiToken", models.CASCADE, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("seat-link", args=[self.key])
