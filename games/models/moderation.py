"""Mods, and their paperwork."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.models.keys import new_key
from games.zones import short_date


class Moderator(models.Model):
    class Role(models.TextChoices):
        LEAD = "lead", pgettext_lazy("role on the team", "mod")
        CO = "co", pgettext_lazy("role on the team", "co-mod")
        BACKUP = "backup", pgettext_lazy("role on the team", "backup mod")
        # They have seen the secrets, and so can never take a seat.
        FORMER = "former", pgettext_lazy("role on the team", "former mod")

    game = models.ForeignKey("Game", models.CASCADE, related_name="moderators")
    user = models.ForeignKey("User", models.CASCADE, related_name="moderating")
    role = models.CharField(max_length=8, choices=Role)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="one_role_each"),
            models.UniqueConstraint(fields=["game"], condition=Q(role="lead"), name="one_lead_mod"),
        ]


class Invitation(models.Model):
    """A link that works once: for an open seat, a place among the mods, or the graveyard."""

    GUEST = "guest"

    game = models.ForeignKey("Game", models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    seat = models.OneToOneField("Seat", models.CASCADE, null=True, related_name="+")
    role = models.CharField(
        max_length=8,
        choices=[*Moderator.Role.choices, (GUEST, gettext_lazy("graveyard guest"))],
        blank=True,
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(seat__isnull=False, role="") | (Q(seat__isnull=True) & ~Q(role="")),
                name="invited_to_one_thing",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.key])


class UsedInvitation(models.Model):
    """So that a link still leads its own user to the game."""

    key = models.CharField(max_length=32, primary_key=True)
    game = models.ForeignKey("Game", models.CASCADE, related_name="+")
    user = models.ForeignKey("User", models.CASCADE, related_name="+")


class Waiting(models.Model):
    """Someone who would take over a seat."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="waiting")
    user = models.ForeignKey("User", models.CASCADE, related_name="waiting")
    name = models.CharField(max_length=30)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="wait_once")]


class Message(models.Model):
    """Between a seat and the mods. There are none between players."""

    class Kind(models.TextChoices):
        TO_MODS = "to_mods", gettext_lazy("Private message")
        FROM_MODS = "from_mods", gettext_lazy("The mod")
        CALL = "call", gettext_lazy("@Mod in the thread")
        REPORT = "report", pgettext_lazy("noun", "Report")

    seat = models.ForeignKey("Seat", models.CASCADE, related_name="messages")
    tenure = models.PositiveSmallIntegerField(default=0)  # who held the seat at the time
    kind = models.CharField(max_length=10, choices=Kind)
    # It stays with whoever that was. Any other message goes with the seat.
    is_personal = models.BooleanField(default=False, db_default=False)
    is_warning = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    away = models.JSONField(null=True)  # in place of a text: the dates of a private absence
    post = models.ForeignKey("Post", models.CASCADE, null=True, related_name="+")
    is_open = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    @property
    def wording(self) -> str:
        if not self.away:
            return self.text
        # Translators: "V/LA" is forum players' term for being away.
        return gettext("V/LA from {first} to {last}.").format(
            first=short_date(self.away["first"]), last=short_date(self.away["last"])
        )
